//! Keeps a socket to the table open, and connects again when it breaks or falls silent.

use super::{Connection, Replay, Session, SyncProblem};
use crate::app::game::PageRules;
use crate::app::live::LiveEffect;
use crate::app::live::calls::Answer;
use crate::app::live::messages::Purpose;
use crate::app::live::phrases::words_of;
use crate::app::live::timing::{
    LONG_PAUSE_MS, LONGEST_CONNECTING_MS, LONGEST_SILENCE_MS, PAUSE_MS,
};
use crate::app::{Effect, Outbox};
use crate::live::request::{Greeting, Overview};
use crate::live::{Message, Reaction, Signal};
use crate::play::Game;
use crate::play::history::record::{from_json, to_json};
use crate::play::history::{PositionId, StepId};
use crate::text;

impl<R: PageRules> Session<R> {
    /// It first asks over HTTP, since a browser does not say why a socket was refused.
    pub(super) fn connect(&mut self, out: &mut Outbox) {
        self.disconnect(out);
        self.connection = Connection::Listening {
            deadline: out.now + LONGEST_CONNECTING_MS,
        };
        self.request(
            "GET",
            "",
            Purpose::FetchOverview {
                attempt: self.attempt,
            },
        )
        .send(out);
    }

    fn disconnect(&mut self, out: &mut Outbox) {
        self.attempt = out.random.u64(1..);
        out.emit(Effect::Live(LiveEffect::Disconnect));
    }

    fn disconnect_with(&mut self, problem: SyncProblem, out: &mut Outbox) {
        self.disconnect(out);
        let mut pause = |range| Connection::Pausing {
            until: out.now + f64::from(out.random.u32(range)),
        };
        self.connection = match problem {
            SyncProblem::Lost => pause(PAUSE_MS),
            SyncProblem::NoServer | SyncProblem::TooManyWatchers => pause(LONG_PAUSE_MS),
            SyncProblem::NoSuchTable | SyncProblem::OtherGame | SyncProblem::UnknownEvent => {
                Connection::Ended
            }
        };
        self.problem = Some(problem);
    }

    pub(super) fn on_overview(&mut self, answer: Answer, shown: &Game<R>, out: &mut Outbox) {
        let problem = match answer {
            Answer::Done(body) if let Ok(overview) = from_json(&body) => {
                return self.open_socket(overview, shown, out);
            }
            Answer::Refused(404) => SyncProblem::NoSuchTable,
            // Once a server has answered here, this is only its proxy, or a network's login page.
            Answer::Done(_) | Answer::NoServer if self.table.is_none() => SyncProblem::NoServer,
            _ => SyncProblem::Lost,
        };
        self.disconnect_with(problem, out);
    }

    /// It asks for all the events again, since the server may have gone back to a backup.
    fn open_socket(&mut self, overview: Overview, shown: &Game<R>, out: &mut Outbox) {
        let token = self.credentials.token.clone();
        if overview.is_full_of_watchers && token.is_none() {
            return self.disconnect_with(SyncProblem::TooManyWatchers, out);
        }
        self.overview = overview;
        self.replay = Some(Replay {
            table: None,
            not_yet_reached: self.last_confirmed_in(shown),
        });
        out.emit(Effect::Live(LiveEffect::Connect {
            attempt: self.attempt,
            path: format!("api/games/{}/events", self.id),
            greeting: token.map(|token| to_json(&Greeting { token })),
        }));
    }

    /// The end of the open game, before any move that is still on its way. `None` at its start.
    fn last_confirmed_in(&self, shown: &Game<R>) -> Option<PositionId> {
        let history = shown.history();
        let last = match self.credentials.moving {
            Some(_) => history.parent(history.tip())?,
            None => history.tip(),
        };
        (last != StepId::ROOT).then(|| history.position_id(last))
    }

    pub(super) fn on_socket(&mut self, text: Option<&str>, out: &mut Outbox) {
        self.connection = Connection::Listening {
            deadline: out.now + LONGEST_SILENCE_MS,
        };
        let taken_in = match text.map(Message::read) {
            Some(Ok(Message::Event { seq, event })) => self.on_event(seq, &event, out),
            Some(Ok(Message::Status(status))) => self.on_status(status, out),
            Some(Ok(Message::Signal(Signal::Pointing(pointing)))) => {
                return self.on_pointing(pointing);
            }
            Some(Ok(Message::Signal(Signal::Reaction(Reaction { player, phrase })))) => {
                return out.remark(text::says(self.name_at(player), words_of(phrase)));
            }
            Some(Err(_)) => Err(SyncProblem::UnknownEvent),
            None => Err(SyncProblem::Lost),
        };
        if let Err(problem) = taken_in {
            self.disconnect_with(problem, out);
        }
    }

    /// While no clock runs and nothing is to be sent again, only silence until then needs a timer.
    pub(in crate::app::live) fn quiet_until(&self) -> Option<f64> {
        let Connection::Listening { deadline } = self.connection else {
            return None;
        };
        let is_sending = self.credentials.moving.is_some() || self.credentials.joining.is_some();
        (!is_sending && !self.table()?.is_clock_running()).then_some(deadline)
    }

    pub(super) fn mind_connection(&mut self, out: &mut Outbox) {
        match self.connection {
            Connection::Listening { deadline } if deadline <= out.now => {
                self.disconnect_with(SyncProblem::Lost, out)
            }
            Connection::Pausing { until } if until <= out.now => self.connect(out),
            _ => {}
        }
    }
}
