//! What lets this browser act at a table. It is kept apart from the game, so no export has it.

use serde::{Deserialize, Serialize};

use super::LiveEffect;
use crate::app::bots::GamePage;
use crate::app::{Effect, Model};
use crate::live::SeatNumber;
use crate::live::request::Join;

/// A field is never renamed, and a new one needs a default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Credentials {
    pub host_token: Option<String>,
    pub token: Option<String>,
    /// The token's, once the server has said so.
    pub seat: Option<SeatNumber>,
    /// A request for a seat that has had no answer. It may have got one, so it outlasts a reload.
    pub joining: Option<Join>,
}

impl Credentials {
    /// Those that came with a link or a rematch outrank the stored ones.
    fn completed_by(self, stored: Self) -> Self {
        let host_token = self.host_token.or(stored.host_token.clone());
        if self.token.is_none() || self.token == stored.token {
            return Self {
                host_token,
                ..stored
            };
        }
        Self { host_token, ..self }
    }
}

impl<P: GamePage> Model<P> {
    pub(super) fn on_recalled(&mut self, table: &str, stored: Credentials) {
        if let Some(seat) = stored
            .seat
            .filter(|_| self.page.live().has_asked_about_list)
        {
            self.ask_if_turn_of(table, seat);
        }
        let Some(visit) = self
            .visit_mut()
            .filter(|visit| visit.id == table && visit.link.is_recalling())
        else {
            return;
        };
        visit.credentials = std::mem::take(&mut visit.credentials).completed_by(stored.clone());
        if visit.credentials != stored {
            self.remember_credentials();
        }
        self.send_join();
        self.connect();
    }

    pub(super) fn remember_credentials(&mut self) {
        if let Some(visit) = self.visit() {
            self.emit(Effect::Live(LiveEffect::Remember {
                table: visit.id.clone(),
                credentials: visit.credentials.clone(),
            }));
        }
    }
}
