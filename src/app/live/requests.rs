//! Sends requests to the server, and takes their answers. A move or a join is sent until it has one.

use super::messages::{Call, Purpose, TableRequest};
use super::{ApiReply, ApiRequest, Credentials, LiveEffect, text};

use crate::app::{Dialog, Effect, GamePage, Model};
use crate::history::record::{from_json, to_json};
use crate::live::request::{Created, Join, Joined, Refused, SeatBot, TakebackVote};
use crate::live::{LONGEST_NAME, Setup};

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

    fn failure(&self) -> &'static str {
        match self {
            Self::Done(_) | Self::NoServer => text::needs_server(),
            Self::Refused(_) => text::too_late(),
            Self::TooMany => text::server_is_busy(),
            Self::Unanswered => text::unreachable(),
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

    pub(super) fn create_table(&mut self, setup: &Setup) {
        let live = self.page.live_mut();
        if !std::mem::replace(&mut live.is_creating, true) {
            live.fault = None;
            let body = Some(to_json(setup));
            self.send(String::new(), Purpose::Create, "POST", "", None, body);
        }
    }

    pub(super) fn sit(&mut self, name: String, key: String) {
        if !(1..=LONGEST_NAME).contains(&name.trim().chars().count()) {
            return self.fail(text::bad_name(LONGEST_NAME));
        }
        self.page.live_mut().fault = None;
        if let Some(session) = self
            .session_mut()
            .filter(|session| session.credentials.joining.is_none())
        {
            session.credentials.joining = Some(Join {
                name,
                key: Some(key),
            });
            self.remember_credentials();
            self.send_join();
        }
    }

    pub(super) fn send_join(&mut self) {
        let join = self
            .session()
            .and_then(|session| session.credentials.joining.as_ref());
        if let Some(body) = join.map(to_json) {
            self.call("POST", "/seats", Some(body), Purpose::Join);
        }
    }

    pub(super) fn ask(&mut self, asked: TableRequest) {
        self.page.live_mut().fault = None;
        let (Some(session), Some(table)) = (self.session(), self.table()) else {
            return;
        };
        if let (TableRequest::Rematch, Some(id)) = (asked, &table.rematch) {
            return self.go_to_rematch(id.clone());
        }
        if let (TableRequest::Lend(_), wait @ 1..) = (asked, self.seconds_until_lending()) {
            return self.remark(text::lend_later(wait));
        }
        let Credentials {
            host_token, token, ..
        } = session.credentials.clone();
        let token = match asked {
            TableRequest::SeatBot { .. }
            | TableRequest::Unseat(_)
            | TableRequest::Start
            | TableRequest::Rematch => host_token.or(token),
            TableRequest::Resign | TableRequest::Takeback { .. } | TableRequest::Lend(_) => token,
        };
        let (method, route, body) = match asked {
            TableRequest::SeatBot { level } => {
                let seat = table.free_seats().next();
                (
                    "POST",
                    "/bots".into(),
                    Some(to_json(&SeatBot { level, seat })),
                )
            }
            TableRequest::Unseat(seat) => ("DELETE", format!("/seats/{seat}"), None),
            TableRequest::Start => ("POST", "/start".into(), None),
            TableRequest::Resign => ("POST", "/resign".into(), None),
            TableRequest::Lend(seat) => ("POST", format!("/seats/{seat}/lend"), None),
            TableRequest::Rematch => ("POST", "/rematch".into(), None),
            TableRequest::Takeback { agree } => {
                let open = table
                    .takeback_request
                    .as_ref()
                    .map(|request| request.number);
                let Some(number) = open.or(self.own_move_to_take_back()) else {
                    return;
                };
                let vote = TakebackVote {
                    number,
                    takebacks: table.takebacks(),
                    agree,
                };
                ("POST", "/takebacks".into(), Some(to_json(&vote)))
            }
        };
        self.send(
            session.id.clone(),
            Purpose::Asked,
            method,
            &route,
            token,
            body,
        );
        if let Some(session) = self.session_mut() {
            session.is_leaving |= session.credentials.seat.map(TableRequest::Unseat) == Some(asked);
        }
    }

    pub(super) fn on_answer(&mut self, Call { table, purpose }: Call, reply: Option<ApiReply>) {
        let outcome = Outcome::of(reply);
        let is_about_session = self.session().is_some_and(|session| session.id == table);
        match purpose {
            Purpose::Create => self.on_created(&outcome),
            Purpose::ListedStatus { seat } => self.on_listed_status(&table, seat, &outcome),
            Purpose::PollForRematch => self.on_rematch_polled(&table, &outcome),
            _ if !is_about_session => {}
            Purpose::FetchOverview { attempt } => self.on_overview(attempt, outcome),
            Purpose::Join => self.on_joined(&outcome),
            Purpose::Move(request) => self.on_move_answered(request, &outcome),
            Purpose::Asked if matches!(outcome, Outcome::Done(_)) => {}
            Purpose::Asked => self.fail(outcome.failure()),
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

    fn on_joined(&mut self, outcome: &Outcome) {
        let again_at = self.now + RETRY_MS;
        let Some(session) = self.session_mut() else {
            return;
        };
        if let Outcome::Unanswered | Outcome::TooMany = outcome {
            session.join_again_at = Some(again_at);
            return;
        }
        session.credentials.joining = None;
        match outcome {
            Outcome::Done(body) if let Ok(Joined { seat, token }) = from_json(body) => {
                session.credentials.seat = Some(seat);
                session.credentials.token = Some(token);
                // The socket has yet to show the token.
                self.connect();
            }
            Outcome::Refused(409) => self.fail(text::table_is_full()),
            Outcome::Refused(422) => self.fail(text::bad_name(LONGEST_NAME)),
            _ => self.fail(outcome.failure()),
        }
        self.remember_credentials();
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
