//! Keeps a socket to the table open, and connects again when it breaks or falls silent.

use super::LiveEffect;
use super::messages::Purpose;
use super::original::POLL_MS;
use super::requests::Outcome;
use crate::app::{Effect, GamePage, Model, Timer};
use crate::live::request::{Greeting, Overview};
use crate::live::{HEARTBEAT_MS, Message};
use crate::play::history::record::{from_json, to_json};
use crate::text;

/// With the tick, a connection that has died is noticed within five seconds.
const LONGEST_SILENCE_MS: f64 = 2.0 * HEARTBEAT_MS as f64;
const LONGEST_CONNECTING_MS: f64 = 8000.0;
/// The pause before another attempt. It varies, so that a server's clients do not all come at once.
const PAUSE_MS: std::ops::Range<u32> = 500..2000;
/// The same, for a problem that is not likely to pass soon.
const LONG_PAUSE_MS: std::ops::Range<u32> = 5000..10_000;
/// It also paces the clocks on the screen.
const TICK_MS: u32 = 250;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Connection {
    /// It waits for the stored credentials.
    LoadingCredentials,
    /// It waits for the stored game, which may have moves that the server has lost.
    LoadingGame,
    /// It is being made, or is open. It counts as broken if nothing is heard by the deadline.
    Listening {
        deadline: f64,
    },
    Pausing {
        until: f64,
    },
    Ended,
}

/// Why a page is not in step with its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SyncProblem {
    Lost,
    /// Something else has answered, such as a plain host of files.
    NoServer,
    TooManyWatchers,
    NoSuchTable,
    OtherGame,
    UnknownEvent,
}

impl SyncProblem {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Lost => text::reconnecting(),
            Self::NoServer => text::needs_server(),
            Self::TooManyWatchers => text::too_many_watchers(),
            Self::NoSuchTable => text::no_such_table(),
            Self::OtherGame => text::table_of_other_game(),
            Self::UnknownEvent => text::unknown_event(),
        }
    }
}

impl<P: GamePage> Model<P> {
    /// It first asks over HTTP, since a browser does not say why a socket was refused.
    pub(super) fn connect(&mut self) {
        self.disconnect();
        self.listen_for(LONGEST_CONNECTING_MS);
        let attempt = self.page.live().attempts;
        self.call("GET", "", None, Purpose::FetchOverview { attempt });
    }

    pub(super) fn disconnect(&mut self) {
        self.page.live_mut().attempts += 1;
        self.emit(Effect::Live(LiveEffect::Disconnect));
    }

    fn listen_for(&mut self, milliseconds: f64) {
        let deadline = self.now + milliseconds;
        if let Some(session) = self.session_mut() {
            session.connection = Connection::Listening { deadline };
        }
    }

    pub(super) fn disconnect_with(&mut self, problem: SyncProblem) {
        self.disconnect();
        let mut pause = |range| Connection::Pausing {
            until: self.now + f64::from(self.random.u32(range)),
        };
        let connection = match problem {
            SyncProblem::Lost => pause(PAUSE_MS),
            SyncProblem::NoServer | SyncProblem::TooManyWatchers => pause(LONG_PAUSE_MS),
            SyncProblem::NoSuchTable | SyncProblem::OtherGame | SyncProblem::UnknownEvent => {
                Connection::Ended
            }
        };
        if let Some(session) = self.session_mut() {
            session.connection = connection;
            session.problem = Some(problem);
        }
    }

    pub(super) fn on_overview(&mut self, attempt: u64, outcome: Outcome) {
        if attempt != self.page.live().attempts {
            return;
        }
        match outcome {
            Outcome::Done(body) if let Ok(overview) = from_json(&body) => {
                self.open_socket(overview);
            }
            Outcome::Refused(404) => self.disconnect_with(SyncProblem::NoSuchTable),
            // Once a server has answered here, this is only its proxy, or a network's login page.
            Outcome::Done(_) | Outcome::NoServer if self.table().is_none() => {
                self.disconnect_with(SyncProblem::NoServer);
            }
            _ => self.disconnect_with(SyncProblem::Lost),
        }
    }

    /// It asks for all the events again, since the server may have gone back to a backup.
    fn open_socket(&mut self, overview: Overview) {
        let attempt = self.page.live().attempts;
        let last_confirmed = self.last_confirmed_position();
        let Some(session) = self.session_mut() else {
            return;
        };
        let token = session.credentials.token.clone();
        if overview.is_full_of_watchers && token.is_none() {
            return self.disconnect_with(SyncProblem::TooManyWatchers);
        }
        session.overview = overview;
        session.replayed = None;
        session.not_yet_replayed = last_confirmed;
        session.has_caught_up = false;
        let path = format!("api/games/{}/events", session.id);
        self.emit(Effect::Live(LiveEffect::Connect {
            attempt,
            path,
            greeting: token.map(|token| to_json(&Greeting { token })),
        }));
    }

    pub(super) fn on_socket(&mut self, attempt: u64, text: Option<&str>) {
        if attempt != self.page.live().attempts {
            return;
        }
        let Some(text) = text else {
            return self.disconnect_with(SyncProblem::Lost);
        };
        self.listen_for(LONGEST_SILENCE_MS);
        let taken_in = match Message::read(text) {
            Ok(Message::Event { seq, event }) => self.on_event(seq, &event),
            Ok(Message::Status(status)) => self.on_status(status),
            Err(_) => Err(SyncProblem::UnknownEvent),
        };
        if let Err(problem) = taken_in {
            self.disconnect_with(problem);
        }
    }

    pub(super) fn await_live_tick(&mut self) {
        let connection = self.session().map(|session| session.connection);
        let delay = match connection {
            Some(connection) if connection != Connection::Ended => TICK_MS,
            _ if self.is_awaiting_rematch() => POLL_MS,
            _ => return,
        };
        if !self.page.live().is_tick_awaited {
            self.page.live_mut().is_tick_awaited = true;
            self.set_timer(delay, Timer::LiveTick);
        }
    }

    pub(super) fn on_tick(&mut self) {
        self.page.live_mut().is_tick_awaited = false;
        match self.session().map(|session| session.connection) {
            Some(Connection::Listening { deadline }) if deadline <= self.now => {
                self.disconnect_with(SyncProblem::Lost);
            }
            Some(Connection::Pausing { until }) if until <= self.now => self.connect(),
            _ => {}
        }
        self.retry_requests();
        self.poll_for_rematch();
    }
}
