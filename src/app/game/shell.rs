//! What the shell does when its document is a game.

use super::{CellNames, Names, PageRules};
use crate::Cell;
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

    pub(in crate::app) fn confirm_tap_on(
        &mut self,
        cell: Cell,
        is_imprecise: bool,
        cells: CellNames,
    ) -> bool {
        let name = self.names(cells).cell(cell);
        self.confirm_tap(cell, is_imprecise, &name)
    }

    /// Makes one step of the edits since the last, and returns whether there were any.
    pub(in crate::app) fn end_stroke(&mut self) -> bool {
        let has_edited = self.document().has_edited();
        if has_edited {
            self.library.edit(&self.out).end_step();
        }
        has_edited
    }

    /// The board may be of another size now.
    pub(in crate::app) fn fit_parts_to_board(&mut self) {
        let rules = self.document().rules();
        self.pointer.retain(|cell| rules.has_cell(cell));
        self.view.set_side(rules.size());
    }
}
