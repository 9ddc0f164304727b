//! Deleting a live game gives its seat up, so that nobody waits for it, and then forgets its tokens.

use super::messages::{CredentialsFor, Purpose};
use super::requests::Outcome;
use super::{Credentials, LiveEffect};
use crate::app::{Effect, GamePage, Model};
use crate::text;

impl<P: GamePage> Model<P> {
    pub(super) fn leave_table(&mut self, table: String) {
        if self.is_listed_as_finished(&table) == Some(true) {
            return self.forget_table(table);
        }
        match self.session().filter(|session| session.id == table) {
            Some(session) => self.give_up_seat(table, session.credentials.clone()),
            None => {
                let load = LiveEffect::LoadCredentials(table, CredentialsFor::Leaving);
                self.emit(Effect::Live(load));
            }
        }
    }

    pub(super) fn give_up_seat(&mut self, table: String, held: Credentials) {
        match held.token.clone() {
            Some(token) => {
                let purpose = Purpose::ResignToLeave(held);
                self.send(table, purpose, "POST", "/resign", Some(token), None);
            }
            None => self.leave_before_start(table, held),
        }
    }

    pub(super) fn on_resigned(&mut self, table: String, held: Credentials, outcome: &Outcome) {
        match outcome {
            Outcome::Refused(409) => self.leave_before_start(table, held),
            _ => self.on_left(table, outcome),
        }
    }

    /// A host frees every seat, since the others may be waiting for them to start the game.
    fn leave_before_start(&mut self, table: String, held: Credentials) {
        let (route, token) = match (held.host_token, held.seat) {
            (Some(host_token), _) => ("/seats".into(), Some(host_token)),
            (None, Some(seat)) => (format!("/seats/{seat}"), held.token),
            (None, None) => return self.forget_table(table),
        };
        self.send(table, Purpose::UnseatToLeave, "DELETE", &route, token, None);
    }

    /// If the server has not heard, the token is kept, since nothing else could end the wait.
    pub(super) fn on_left(&mut self, table: String, outcome: &Outcome) {
        match outcome {
            Outcome::Unanswered | Outcome::TooMany => self.report(text::could_not_leave()),
            Outcome::Done(_) | Outcome::Refused(_) | Outcome::NoServer => self.forget_table(table),
        }
    }

    fn forget_table(&mut self, table: String) {
        self.emit(Effect::Live(LiveEffect::Forget(table)));
    }
}
