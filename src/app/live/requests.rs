//! Sends requests to the server, and takes their answers. A move or a join is sent until it has one.

use super::messages::{Call, Purpose, Wish};
use super::{ApiReply, ApiRequest, Credentials, LiveEffect, text};
use crate::app::bots::GamePage;
use crate::app::preview::Progress;
use crate::app::storage::DocumentId;
use crate::app::{Dialog, Effect, Facts, FactsOf, Listed, Model};
use crate::history::record::{from_json, to_json};
use crate::live::request::{Created, Join, Joined, Overview, Refused, SeatBot, TakebackVote};
use crate::live::{LONGEST_NAME, SeatNumber, Setup};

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
    fn send(
        &mut self,
        call: Call,
        method: &'static str,
        path: String,
        token: Option<String>,
        body: Option<String>,
    ) {
        let request = ApiRequest {
            call,
            method,
            path,
            token,
            body,
        };
        self.emit(Effect::Live(LiveEffect::Request(request)));
    }

    /// Sends a request about the table, under the seat's token.
    pub(super) fn call(
        &mut self,
        method: &'static str,
        route: &str,
        body: Option<String>,
        purpose: Purpose,
    ) {
        let token = self
            .visit()
            .and_then(|visit| visit.credentials.token.clone());
        self.call_with(token, method, route, body, purpose);
    }

    fn call_with(
        &mut self,
        token: Option<String>,
        method: &'static str,
        route: &str,
        body: Option<String>,
        purpose: Purpose,
    ) {
        if let Some(table) = self.visit().map(|visit| visit.id.clone()) {
            let path = format!("api/games/{table}{route}");
            self.send(Call { table, purpose }, method, path, token, body);
        }
    }

    pub(super) fn create_table(&mut self, setup: &Setup) {
        let live = self.page.live_mut();
        if !std::mem::replace(&mut live.is_creating, true) {
            live.fault = None;
            let call = Call {
                table: String::new(),
                purpose: Purpose::Create,
            };
            self.send(call, "POST", "api/games".into(), None, Some(to_json(setup)));
        }
    }

    pub(super) fn sit(&mut self, name: String, key: String) {
        if !(1..=LONGEST_NAME).contains(&name.trim().chars().count()) {
            return self.fail(text::bad_name(LONGEST_NAME));
        }
        self.page.live_mut().fault = None;
        if let Some(visit) = self
            .visit_mut()
            .filter(|visit| visit.credentials.joining.is_none())
        {
            visit.credentials.joining = Some(Join {
                name,
                key: Some(key),
            });
            self.remember_credentials();
            self.send_join();
        }
    }

    pub(super) fn send_join(&mut self) {
        let join = self
            .visit()
            .and_then(|visit| visit.credentials.joining.as_ref());
        if let Some(body) = join.map(to_json) {
            self.call_with(None, "POST", "/seats", Some(body), Purpose::Join);
        }
    }

    pub(super) fn ask(&mut self, wish: Wish) {
        self.page.live_mut().fault = None;
        let (Some(visit), Some(table)) = (self.visit(), self.table()) else {
            return;
        };
        if let (Wish::Rematch, Some(id)) = (wish, &table.rematch) {
            return self.go_to_rematch(id.clone());
        }
        let Credentials {
            host_token, token, ..
        } = visit.credentials.clone();
        let token = match wish {
            Wish::SeatBot { .. } | Wish::Unseat(_) | Wish::Start | Wish::Rematch => {
                host_token.or(token)
            }
            Wish::Resign | Wish::Takeback { .. } | Wish::Lend(_) => token,
        };
        let (method, route, body) = match wish {
            Wish::SeatBot { level } => ("POST", "/bots".into(), Some(to_json(&SeatBot { level }))),
            Wish::Unseat(seat) => ("DELETE", format!("/seats/{seat}"), None),
            Wish::Start => ("POST", "/start".into(), None),
            Wish::Resign => ("POST", "/resign".into(), None),
            Wish::Lend(seat) => ("POST", format!("/seats/{seat}/lend"), None),
            Wish::Rematch => ("POST", "/rematch".into(), None),
            Wish::Takeback { agree } => {
                let open = table
                    .takeback_request
                    .as_ref()
                    .map(|request| request.number);
                let Some(number) = open.or(self.own_move_to_take_back()) else {
                    return;
                };
                let vote = TakebackVote {
                    number,
                    takebacks: table.takebacks,
                    agree,
                };
                ("POST", "/takebacks".into(), Some(to_json(&vote)))
            }
        };
        self.call_with(token, method, &route, body, Purpose::Wish);
    }

    pub(super) fn on_answer(&mut self, Call { table, purpose }: Call, reply: Option<ApiReply>) {
        let outcome = Outcome::of(reply);
        let is_about_visit = self.visit().is_some_and(|visit| visit.id == table);
        match purpose {
            Purpose::Create => self.on_created(&outcome),
            Purpose::AskIfTurnOf(seat) => self.on_turn_told(&table, seat, &outcome),
            _ if !is_about_visit => {}
            Purpose::Look { attempt } => self.on_looked(attempt, outcome),
            Purpose::Join => self.on_joined(&outcome),
            Purpose::Move(request) => self.on_move_answered(request, &outcome),
            Purpose::Wish if matches!(outcome, Outcome::Done(_)) => {}
            Purpose::Wish => self.fail(outcome.failure()),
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
        let Some(visit) = self.visit_mut() else {
            return;
        };
        if let Outcome::Unanswered | Outcome::TooMany = outcome {
            visit.join_again_at = Some(again_at);
            return;
        }
        visit.credentials.joining = None;
        match outcome {
            Outcome::Done(body) if let Ok(Joined { seat, token }) = from_json(body) => {
                visit.credentials.seat = Some(seat);
                visit.credentials.token = Some(token);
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
        let Some(visit) = self.visit_mut() else {
            return;
        };
        if visit.join_again_at.take_if(|at| *at <= now).is_some() {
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

    /// Each time that the list of games opens, finds out which of them wait for this browser.
    pub(super) fn review_listed_tables(&mut self) {
        let listing = self.library.listing.as_ref();
        let Some(listing) = listing.filter(|_| self.dialog == Some(Dialog::Library)) else {
            self.page.live_mut().has_asked_about_list = false;
            return;
        };
        if self.page.live().has_asked_about_list {
            return;
        }
        let unfinished = listing.iter().filter(|listed| is_unfinished::<P>(listed));
        let tables: Vec<String> = unfinished
            .filter_map(|listed| Some(listed.id.table()?.into()))
            .collect();
        let live = self.page.live_mut();
        live.has_asked_about_list = true;
        live.waiting.clear();
        for table in tables {
            self.emit(Effect::Live(LiveEffect::Recall(table)));
        }
    }

    pub(super) fn ask_if_turn_of(&mut self, table: &str, seat: SeatNumber) {
        let call = Call {
            table: table.into(),
            purpose: Purpose::AskIfTurnOf(seat),
        };
        self.send(call, "GET", format!("api/games/{table}"), None, None);
    }

    fn on_turn_told(&mut self, table: &str, seat: SeatNumber, outcome: &Outcome) {
        if let Outcome::Done(body) = outcome
            && from_json::<Overview>(body).is_ok_and(|overview| overview.turn == Some(seat))
        {
            self.page
                .live_mut()
                .waiting
                .push(DocumentId::of_table(table));
        }
    }
}

fn is_unfinished<P: GamePage>(listed: &Listed<FactsOf<P>>) -> bool {
    let preview = listed
        .summary
        .as_ref()
        .and_then(|summary| summary.facts.preview());
    let progress = preview.and_then(|preview| preview.progress.as_ref());
    !matches!(progress, Some(Progress::Won(_) | Progress::Drawn))
}
