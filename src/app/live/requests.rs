//! Sends requests to the server, and takes their answers. A move or a join is sent until it has one.

use super::messages::{Call, Purpose, TableRequest};
use super::{ApiReply, ApiRequest, Credentials, LiveEffect};
use crate::app::{Dialog, Effect, GamePage, Model};
use crate::live::request::{Created, Refused, Reissue, TakebackVote};
use crate::live::{Setup, Table};
use crate::play::history::record::{from_json, to_json};
use crate::text;

pub(super) const RETRY_MS: f64 = 1000.0;

pub(super) enum Outcome {
    /// With its body.
    Done(String),
    /// With its status.
    Refused(u16),
    TooMany,
    /// It may or may not have been carried out.
    Unanswered,
    /// A plain host of files has answered.
    NoServer,
}

impl Outcome {
    fn of(reply: Option<ApiReply>) -> Self {
        let Some(ApiReply { status, body }) = reply else {
            return Self::Unanswered;
        };
        let is_servers_refusal = from_json::<Refused>(&body).is_ok();
        match status {
            200..300 => Self::Done(body),
            429 => Self::TooMany,
            // 501 is how some hosts of files refuse a POST.
            408 | 500 | 502.. => Self::Unanswered,
            _ if is_servers_refusal => Self::Refused(status),
            _ => Self::NoServer,
        }
    }

    pub fn failure(&self) -> &'static str {
        match self {
            Self::Done(_) | Self::NoServer => text::needs_server(),
            Self::Refused(_) => text::request_too_late(),
            Self::TooMany => text::server_is_busy(),
            Self::Unanswered => text::server_unreachable(),
        }
    }
}

impl<P: GamePage> Model<P> {
    /// The route follows the table's own path.
    pub(super) fn send(
        &mut self,
        table: String,
        purpose: Purpose,
        method: &'static str,
        route: &str,
        token: Option<String>,
        body: Option<String>,
    ) {
        let path = match purpose {
            Purpose::Create => "api/games".into(),
            _ => format!("api/games/{table}{route}"),
        };
        let call = Call { table, purpose };
        let request = ApiRequest {
            call,
            method,
            path,
            token,
            body,
        };
        self.emit(Effect::Live(LiveEffect::Request(request)));
    }

    /// Sends a request about the open table, under the seat's token.
    pub(super) fn call(
        &mut self,
        method: &'static str,
        route: &str,
        body: Option<String>,
        purpose: Purpose,
    ) {
        if let Some(session) = self.session() {
            let token = session.credentials.token.clone();
            self.send(session.id.clone(), purpose, method, route, token, body);
        }
    }

    /// The same, under the host's token if this browser has it.
    pub(super) fn call_as_host(
        &mut self,
        method: &'static str,
        route: &str,
        body: Option<String>,
        purpose: Purpose,
    ) {
        if let Some(session) = self.session() {
            let credentials = session.credentials.clone();
            let token = credentials.host_token.or(credentials.token);
            self.send(session.id.clone(), purpose, method, route, token, body);
        }
    }

    pub(super) fn create_table(&mut self, setup: &Setup) {
        let live = self.page.live_mut();
        if !std::mem::replace(&mut live.is_creating, true) {
            live.fault = None;
            let body = Some(to_json(setup));
            self.send(String::new(), Purpose::Create, "POST", "", None, body);
        }
    }

    pub(super) fn ask(&mut self, asked: TableRequest) {
        self.page.live_mut().fault = None;
        let (Some(session), Some(table)) = (self.session(), self.table()) else {
            return;
        };
        match asked {
            TableRequest::Unseat(seat) => self.unseat(seat),
            TableRequest::Reissue(seat) => {
                let route = format!("/seats/{seat}/token");
                let body = to_json(&Reissue { key: None });
                self.call_as_host("POST", &route, Some(body), Purpose::Reissue);
            }
            TableRequest::Start => self.call_as_host("POST", "/start", None, Purpose::Asked),
            TableRequest::Resign => self.call("POST", "/resign", None, Purpose::Asked),
            TableRequest::Takeback { agree } => {
                if let Some(open) = &table.takeback_request {
                    self.vote(open.number, agree);
                }
            }
            TableRequest::Lend(seat) => {
                let waited = session.turn_has_lasted(self.now);
                match session.overview.patience.saturating_sub(waited) {
                    0 => self.call("POST", &format!("/seats/{seat}/lend"), None, Purpose::Asked),
                    left => self.remark(text::lend_later(left.div_ceil(1000))),
                }
            }
            TableRequest::Claim(seat) => {
                self.call(
                    "POST",
                    &format!("/seats/{seat}/claim"),
                    None,
                    Purpose::Asked,
                );
            }
            TableRequest::Rematch => match &table.rematch {
                Some(id) => self.go_to_rematch(id.clone()),
                None => self.call_as_host("POST", "/rematch", None, Purpose::Asked),
            },
        }
    }

    pub(super) fn ask_for_takeback(&mut self) {
        if let Some(number) = self.own_move_to_take_back() {
            self.vote(number, true);
        }
    }

    fn vote(&mut self, number: usize, agree: bool) {
        let vote = TakebackVote {
            number,
            takebacks: self.table().map_or(0, Table::takebacks),
            agree,
        };
        self.call("POST", "/takebacks", Some(to_json(&vote)), Purpose::Asked);
    }

    pub(super) fn on_answer(&mut self, Call { table, purpose }: Call, reply: Option<ApiReply>) {
        let outcome = Outcome::of(reply);
        let is_about_session = self.session().is_some_and(|session| session.id == table);
        match purpose {
            Purpose::Create => self.on_created(&outcome),
            Purpose::ListedStatus { seat } => self.on_listed_status(&table, seat, &outcome),
            Purpose::PollForRematch => self.on_rematch_polled(&table, &outcome),
            Purpose::ResignToLeave(credentials) => self.on_resigned(table, credentials, &outcome),
            Purpose::UnseatToLeave => self.on_left(table, &outcome),
            _ if !is_about_session => {}
            Purpose::FetchOverview { attempt } => self.on_overview(attempt, outcome),
            Purpose::Join => self.on_joined(&outcome),
            Purpose::Move(request) => self.on_move_answered(request, &outcome),
            Purpose::Reissue if let Outcome::Done(body) = &outcome => self.on_reissued(body),
            Purpose::Asked if matches!(outcome, Outcome::Done(_)) => {}
            Purpose::Reissue | Purpose::Asked => self.fail(outcome.failure()),
        }
    }

    fn on_created(&mut self, outcome: &Outcome) {
        self.page.live_mut().is_creating = false;
        // Whoever has closed the form wants the table no more.
        if self.dialog != Some(Dialog::New) {
            return;
        }
        if let Outcome::Done(body) = outcome
            && let Ok(Created { id, host_token }) = from_json(body)
        {
            let credentials = Credentials {
                host_token: Some(host_token),
                ..Credentials::default()
            };
            return self.open_table(id, credentials);
        }
        self.fail(outcome.failure());
    }

    pub(super) fn retry_requests(&mut self) {
        let now = self.now;
        let Some(session) = self.session_mut() else {
            return;
        };
        if session.join_again_at.take_if(|at| *at <= now).is_some() {
            self.send_join();
        }
        self.retry_move();
    }

    /// Says why a request has failed, where its sender is looking.
    pub(super) fn fail(&mut self, why: impl Into<String>) {
        if self.dialog.is_some() {
            self.page.live_mut().fault = Some(why.into());
        } else {
            self.remark(why);
        }
    }
}
