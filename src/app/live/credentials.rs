//! What lets this browser act at a table. It is kept apart from the game, so no export has it.

use serde::{Deserialize, Serialize};

use super::connection::Connection;
use super::{LiveEffect, TableSession, text};
use crate::app::{Effect, GamePage, Model};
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
    /// The tokens stay valid, but in Hex the same token has the other seat.
    pub(super) fn for_rematch(&self) -> Self {
        Self {
            seat: None,
            ..self.clone()
        }
    }
}

impl<P: GamePage> Model<P> {
    /// What is stored outranks what is offered, so that no link can take this browser's seat away.
    pub(super) fn on_credentials_loaded(&mut self, table: &str, stored: Credentials) {
        let is_awaited = |session: &&mut TableSession<_>| {
            session.id == table && session.connection == Connection::LoadingCredentials
        };
        let Some(session) = self.session_mut().filter(is_awaited) else {
            return;
        };
        let offered = &mut session.offered;
        offered
            .token
            .take_if(|token| Some(&*token) == stored.token.as_ref());
        session.credentials = Credentials {
            host_token: stored.host_token.clone().or(offered.host_token.take()),
            token: stored.token.clone().or_else(|| offered.token.take()),
            ..stored.clone()
        };
        let is_seat_declined = offered.token.is_some();
        if session.credentials != stored {
            self.remember_credentials();
        }
        if is_seat_declined {
            self.remark(text::seated_already());
        }
        self.send_join();
        self.connect();
    }

    pub(super) fn on_token_refused(&mut self) {
        let Some(session) = self
            .session_mut()
            .filter(|session| session.credentials.token.is_some())
        else {
            return;
        };
        let had_seat = session.credentials.seat.take().is_some();
        session.credentials.token = session.offered.token.take();
        let has_left = std::mem::take(&mut session.is_leaving);
        if session.credentials.token.is_some() {
            self.connect();
        } else if !had_seat {
            self.fail(text::bad_seat_link());
        } else if !has_left {
            self.fail(text::removed());
        }
        self.remember_credentials();
    }

    pub(super) fn remember_credentials(&mut self) {
        if let Some(session) = self.session() {
            self.emit(Effect::Live(LiveEffect::Remember {
                table: session.id.clone(),
                credentials: session.credentials.clone(),
            }));
        }
    }
}
