//! Makes the open document show the table, without losing the player's place or their moves.

use crate::app::storage::OpenDocument;
use crate::app::{Document, Facts, FactsOf, GamePage, Model};
use crate::play::history::{PositionId, StepId};
use crate::text;

impl<P: GamePage> Model<P> {
    /// Someone who is looking at an earlier move stays there, unless it has been withdrawn.
    pub(super) fn show_table(&mut self) {
        let Some(session) = self.session() else {
            return;
        };
        let Some(table) = session.table() else { return };
        let mut game = session.game_with_pending_move(table);
        game.set_title(self.document().title().into());

        let old = self.document().history();
        let has_moved_on = old.position_id(old.tip()) != game.history().shown_position();
        if self.is_looking_back()
            && let Some(step) = game.history().find(old.shown_position())
        {
            game.show(step);
        }
        let before = std::mem::replace(&mut self.open.document, game);
        self.open.has_guests = true;
        self.note_change();
        self.guarding_taps(|model| P::on_game_replaced(model, &before));

        if has_moved_on
            && self.is_looking_back()
            && let Some(session) = self.session_mut()
        {
            session.has_unseen_move = true;
            self.announcement = text::new_move().into();
        }
    }

    pub(super) fn is_looking_back(&self) -> bool {
        let history = self.document().history();
        history.shown() != history.tip()
    }

    pub(super) fn note_latest_move_seen(&mut self) {
        if !self.is_looking_back()
            && let Some(session) = self.session_mut()
        {
            session.has_unseen_move = false;
        }
    }

    /// The end of the open game, before any move that is still on its way. `None` at its start.
    pub(super) fn last_confirmed_position(&self) -> Option<PositionId> {
        let history = self.document().history();
        let last = match self.session()?.pending_move {
            Some(_) => history.parent(history.tip())?,
            None => history.tip(),
        };
        (last != StepId::ROOT).then(|| history.position_id(last))
    }

    /// The server has gone back to a backup, so this browser may have the only copy of some moves.
    pub(super) fn keep_copy_with_lost_moves(&mut self, lost: PositionId) {
        let mut copy = OpenDocument::new(self.open.id.of_copy(lost), self.document().clone());
        copy.has_guests = true;
        copy.mark_unsaved();
        self.library.parked.push(copy);
        self.report(text::server_has_lost_moves(FactsOf::<P>::list_name()));
    }
}
