//! Keeps a socket to the table open, and takes in what comes on it.

use super::messages::Purpose;
use super::requests::Outcome;
use super::{Credentials, LiveEffect, text};
use crate::app::bots::GamePage;
use crate::app::{Dialog, Effect, Model, Timer};
use crate::history::record::{from_json, to_json};
use crate::live::request::Greeting;
use crate::live::{Event, HEARTBEAT_MS, Message, Phase, Status, Table};

/// With the tick, a link that has died is noticed within five seconds.
const LONGEST_SILENCE_MS: f64 = 2.0 * HEARTBEAT_MS as f64;
const LONGEST_CONNECTING_MS: f64 = 8000.0;
/// The pause before another attempt. It varies, so that a server's clients do not all come at once.
const PAUSE_MS: std::ops::Range<u32> = 500..2000;
/// It also paces the clocks on the screen.
const TICK_MS: u32 = 250;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Link {
    /// It waits for the stored credentials.
    Recalling,
    /// It counts as failed then, unless something is heard first.
    Trying {
        until: f64,
    },
    Pausing {
        until: f64,
    },
    /// The server has no such table.
    Gone,
    /// The pages' host has no interface for live games.
    NoServer,
}

impl Link {
    pub fn is_recalling(self) -> bool {
        self == Self::Recalling
    }

    pub fn has_ended(self) -> bool {
        matches!(self, Self::Gone | Self::NoServer)
    }
}

impl<P: GamePage> Model<P> {
    /// It first asks over HTTP, since a browser does not say why a socket was refused.
    pub(super) fn connect(&mut self) {
        self.hang_up();
        self.set_link(Link::Trying {
            until: self.now + LONGEST_CONNECTING_MS,
        });
        let attempt = self.page.live().attempts;
        self.call("GET", "", None, Purpose::Look { attempt });
    }

    pub(super) fn hang_up(&mut self) {
        self.page.live_mut().attempts += 1;
        self.emit(Effect::Live(LiveEffect::Disconnect));
    }

    fn set_link(&mut self, link: Link) {
        if let Some(visit) = self.visit_mut() {
            visit.link = link;
        }
    }

    fn lose_link(&mut self) {
        self.hang_up();
        let until = self.now + f64::from(self.random.u32(PAUSE_MS));
        if let Some(visit) = self.visit_mut() {
            visit.link = Link::Pausing { until };
            visit.is_lost = true;
        }
    }

    pub(super) fn on_looked(&mut self, attempt: u64, outcome: Outcome) {
        if attempt != self.page.live().attempts {
            return;
        }
        let overview = match outcome {
            Outcome::Done(body) => from_json(&body),
            Outcome::Refused(404) => return self.set_link(Link::Gone),
            Outcome::NoServer => return self.set_link(Link::NoServer),
            Outcome::Refused(_) | Outcome::TooMany | Outcome::Unanswered => {
                return self.lose_link();
            }
        };
        let (Ok(overview), Some(visit)) = (overview, self.visit_mut()) else {
            return self.set_link(Link::NoServer);
        };
        visit.overview = overview;
        let after = visit.table.as_ref().map_or(0, |table| table.events);
        let path = format!("api/games/{}/events?after={after}", visit.id);
        let greeting = visit
            .credentials
            .token
            .clone()
            .map(|token| to_json(&Greeting { token }));
        self.emit(Effect::Live(LiveEffect::Connect {
            attempt,
            path,
            greeting,
        }));
    }

    pub(super) fn on_socket(&mut self, attempt: u64, text: Option<&str>) {
        if attempt != self.page.live().attempts {
            return;
        }
        let Some(text) = text else {
            return self.lose_link();
        };
        self.set_link(Link::Trying {
            until: self.now + LONGEST_SILENCE_MS,
        });
        match Message::read(text) {
            Ok(Message::Event { seq, event }) => self.on_event(seq, &event),
            Ok(Message::Status(status)) => self.on_status(status),
            Err(_) => self.give_up(text::unknown_event()),
        }
    }

    fn give_up(&mut self, why: &str) {
        self.hang_up();
        self.set_link(Link::Gone);
        self.report(why);
    }

    fn on_event(&mut self, seq: u64, event: &Event) {
        let now = self.now;
        let Some(visit) = self.visit_mut() else {
            return;
        };
        let known = visit.table.as_ref().map_or(0, |table| table.events);
        if seq <= known {
            return;
        }
        if seq > known + 1 {
            return self.lose_link();
        }
        let Some(table) = &mut visit.table else {
            visit.table = Table::new(event).ok();
            if visit.table.is_none() {
                self.give_up(text::other_game());
            }
            return;
        };
        let turn = table.turn_id();
        if table.apply(event).is_err() {
            return self.give_up(text::unknown_event());
        }
        if table.turn_id() != turn {
            visit.turn_began_at = now;
            visit.pending_move = None;
        }
        if visit.has_caught_up {
            self.react_to(event);
        }
    }

    /// For an event that has only just happened.
    fn react_to(&mut self, event: &Event) {
        match *event {
            Event::Rematch { ref id } => self.go_to_rematch(id.clone()),
            Event::TakebackRefused { player } => {
                self.remark(text::keeps_move(self.name_at(player)))
            }
            Event::TakebackAgreed { .. } | Event::Lent { .. } | Event::Returned { .. } => {}
            Event::Move { .. } => {
                self.clear_remark();
                self.show_table();
            }
            Event::Started => {
                self.dialog.take_if(|dialog| *dialog == Dialog::Table);
                self.show_table();
            }
            Event::Out { player, why } => {
                self.show_table();
                self.remark(text::exit(&self.name_at(player), why));
            }
            Event::Takeback { number } => {
                self.show_table();
                self.remark(text::taken_back(number));
            }
            Event::Created { .. } | Event::Seated { .. } | Event::Unseated { .. } => {
                self.show_table()
            }
        }
    }

    pub(super) fn go_to_rematch(&mut self, id: String) {
        if let Some(visit) = self.visit() {
            // In Hex the same token has the other seat.
            let credentials = Credentials {
                seat: None,
                ..visit.credentials.clone()
            };
            self.open_table(id, credentials);
        }
    }

    fn on_status(&mut self, status: Status) {
        let now = self.now;
        let Some(visit) = self.visit_mut() else {
            return;
        };
        if visit.table.as_ref().map_or(0, |table| table.events) != status.events {
            // An event was lost, or the server has gone back to a backup.
            visit.table = None;
            visit.has_caught_up = false;
            visit.pending_move = None;
            return self.lose_link();
        }
        visit.is_lost = false;
        visit.connected = status.connected;
        visit.turn_began_at = now - status.thinking as f64;
        let is_first = !std::mem::replace(&mut visit.has_caught_up, true);
        let old_seat = visit.credentials.seat;
        if status.token_refused {
            visit.credentials.token = None;
            visit.credentials.seat = None;
        } else if status.you.is_some() {
            visit.credentials.seat = status.you;
        }
        if visit.credentials.seat != old_seat {
            self.remember_credentials();
        }
        if is_first {
            self.show_table();
            if status.phase == Phase::Waiting {
                self.dialog = Some(Dialog::Table);
            }
        }
    }

    pub(super) fn await_live_tick(&mut self) {
        let is_needed = self.visit().is_some_and(|visit| !visit.link.has_ended());
        if is_needed && !self.page.live().is_tick_awaited {
            self.page.live_mut().is_tick_awaited = true;
            self.set_timer(TICK_MS, Timer::LiveTick);
        }
    }

    pub(super) fn on_tick(&mut self) {
        self.page.live_mut().is_tick_awaited = false;
        match self.visit().map(|visit| visit.link) {
            Some(Link::Trying { until }) if until <= self.now => self.lose_link(),
            Some(Link::Pausing { until }) if until <= self.now => self.connect(),
            _ => {}
        }
        self.retry_requests();
    }
}
