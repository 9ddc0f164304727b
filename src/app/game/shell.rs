//! What the shell does when its document is a game.

use super::{CellNames, Names, PageRules};
use crate::app::Shell;
use crate::play::Game;

impl<R: PageRules> Shell<Game<R>> {
    pub(in crate::app) fn names(&self, cells: CellNames) -> Names<'_, R> {
        Names {
            game: self.document(),
            cells,
        }
    }

    pub(in crate::app) fn announce_step(&mut self, cells: CellNames) {
        let announcement = self.names(cells).announcement();
        self.out.announce(announcement);
    }

    /// Makes one step of the edits since the last.
    pub(super) fn end_stroke(&mut self) {
        if self.document().has_edited() {
            self.library.edit(&self.out).end_step();
        }
    }

    /// The board may be of another size now.
    pub(in crate::app) fn fit_parts_to_board(&mut self) {
        let rules = self.document().rules();
        self.pointer.retain(|cell| rules.has_cell(cell));
        self.view.set_side(rules.size());
    }
}
