//! Loading and keeping what lets this browser act at the table.

use super::{Connection, Session, fail};
use crate::app::game::PageRules;
use crate::app::live::{Credentials, LiveEffect};
use crate::app::{Dialog, Effect, Outbox, ScreenAction};
use crate::live::Phase;
use crate::text;

impl<R: PageRules> Session<R> {
    /// What is stored outranks what is offered, so that no link can take this browser's seat away.
    pub(super) fn on_credentials_loaded(&mut self, stored: Credentials, out: &mut Outbox) {
        if self.connection != Connection::LoadingCredentials {
            return;
        }
        let offered = &mut self.offered;
        offered
            .token
            .take_if(|token| Some(&*token) == stored.token.as_ref());
        self.credentials = Credentials {
            host_token: stored.host_token.clone().or(offered.host_token.take()),
            token: stored.token.clone().or_else(|| offered.token.take()),
            ..stored.clone()
        };
        self.move_again_at = Some(out.now);
        self.connection = Connection::LoadingGame;
        if self.credentials != stored {
            self.remember_credentials(out);
        }
        if self.offered.token.is_some() {
            out.remark(text::seated_already());
        }
        self.send_join(out);
    }

    /// A reload would lose the seat, so its link is shown at once.
    pub(super) fn on_not_remembered(&mut self, stored: &Credentials, out: &mut Outbox) {
        let own = &self.credentials;
        let is_at_risk = own.token != stored.token || own.host_token != stored.host_token;
        if is_at_risk && !self.is_seat_unsaved {
            self.is_seat_unsaved = true;
            out.show(ScreenAction::OpenDialog(Dialog::Table));
        }
    }

    pub(super) fn on_token_refused(&mut self, out: &mut Outbox) {
        if self.credentials.token.is_none() {
            return;
        }
        let had_seat = self.credentials.seat.take().is_some();
        self.credentials.token = self.offered.token.take();
        let has_left = std::mem::take(&mut self.is_leaving);
        if self.credentials.token.is_some() {
            out.clear_remark();
            self.connect(out);
        } else if !had_seat {
            fail(text::bad_seat_link(), out);
        } else if self
            .table()
            .is_some_and(|table| table.phase() != Phase::Waiting)
        {
            out.report(text::seat_reissued());
        } else if !has_left {
            fail(text::seat_freed(), out);
        }
        self.remember_credentials(out);
    }

    pub(super) fn remember_credentials(&self, out: &mut Outbox) {
        out.emit(Effect::Live(LiveEffect::Remember {
            table: self.id.clone(),
            credentials: self.credentials.clone(),
        }));
    }
}
