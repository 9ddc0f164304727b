//! What lets this browser act at a table. It is kept apart from the game, so no export has it.

use serde::{Deserialize, Serialize};

use super::connection::Connection;
use super::playing::PendingMove;
use super::{LiveEffect, TableSession};
use crate::app::{Dialog, Effect, GamePage, Model};
use crate::live::request::{Join, MakeMove};
use crate::live::{Phase, SeatNumber};
use crate::text;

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
    /// A move that the server has not sent back yet. It outlasts a reload too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moving: Option<MakeMove>,
}

impl Credentials {
    /// The tokens stay valid, but in Hex the same token has the other seat.
    pub(super) fn for_rematch(&self) -> Self {
        Self {
            seat: None,
            moving: None,
            ..self.clone()
        }
    }
}

impl<P: GamePage> Model<P> {
    /// What is stored outranks what is offered, so that no link can take this browser's seat away.
    pub(super) fn on_credentials_loaded(&mut self, table: &str, stored: Credentials) {
        let now = self.now;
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
        session.pending_move = stored.moving.map(|request| PendingMove::due(request, now));
        session.connection = Connection::LoadingGame;
        if session.credentials != stored {
            self.remember_credentials();
        }
        if is_seat_declined {
            self.remark(text::seated_already());
        }
        self.send_join();
    }

    /// A reload would lose the seat, so its link is shown at once.
    pub(super) fn on_not_remembered(&mut self, table: &str, stored: &Credentials) {
        let Some(session) = self.session_mut().filter(|session| session.id == table) else {
            return;
        };
        let own = &session.credentials;
        let is_at_risk = own.token != stored.token || own.host_token != stored.host_token;
        if is_at_risk && !session.is_seat_unsaved {
            session.is_seat_unsaved = true;
            self.dialog = Some(Dialog::Table);
        }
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
        let has_other_token = session.credentials.token.is_some();
        let has_started = session
            .table()
            .is_some_and(|table| table.phase() != Phase::Waiting);
        if has_other_token {
            self.clear_remark();
            self.connect();
        } else if !had_seat {
            self.fail(text::bad_seat_link());
        } else if has_started {
            self.report(text::seat_reissued());
        } else if !has_left {
            self.fail(text::seat_freed());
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
