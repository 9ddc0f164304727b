//! The open game's variations, and which of its lines counts as played.

use crate::app::{Document, GamePage, Model};
use crate::play::Contest;
use crate::review::Reviewable;

impl<P: GamePage> Model<P> {
    pub(super) fn return_to_main_line(&mut self) {
        let history = self.document().history();
        let fork = history.last_on_main_line(history.shown());
        // Showing its end leads the line that Redo follows through it.
        self.show_step(history.main_end());
        self.show_step(fork);
    }

    /// Whether the shown step and the move list both keep to the main line.
    pub fn is_on_main_line(&self) -> bool {
        let history = self.document().history();
        let lists_main_line = history.last_on_main_line(history.tip()) == history.main_end();
        lists_main_line && history.last_on_main_line(history.shown()) == history.shown()
    }

    pub fn may_delete_variation(&self) -> bool {
        let history = self.document().history();
        history.start_of_variation(history.shown()).is_some()
    }

    pub(super) fn delete_variation(&mut self) {
        let history = self.document().history();
        if let Some(first) = history.start_of_variation(history.shown())
            && let Some(fork) = history.parent(first)
        {
            self.show_step(fork);
            self.open.document.tree_mut().delete(first);
            self.note_change();
        }
    }

    /// A game counts as played when it first ends. One that was reviewed unfinished may go on.
    pub(super) fn follow_played_game(&mut self) {
        let game = self.document();
        let history = game.history();
        let shown = history.shown();
        if self.is_live() || self.is_busy() || !game.is_move(shown) {
            return;
        }
        let is_played = match history.played_end() {
            None => shown == history.tip() && game.is_over(),
            Some(end) => {
                let is_own_play = !self.reviewer().is_open && !self.open.has_guests;
                is_own_play && history.parent(shown) == Some(end) && !game.moment(end).is_over
            }
        };
        if is_played {
            self.open.document.tree_mut().mark_as_played(shown);
        }
    }

    /// Undo at the end of one's own game takes a move back, so the game has yet to be played to
    /// its end. Until then it has no played line, and no promoted one.
    pub(in crate::app) fn unmark_game_taken_back(&mut self) {
        let history = self.document().history();
        if history.played_end() == Some(history.shown())
            && !self.reviewer().is_open
            && !self.open.has_guests
        {
            self.open.document.tree_mut().forget_played();
        }
    }
}
