//! What the shell does when its document is a game.

use super::{CellNames, Names, PageRules};
use crate::app::Shell;
use crate::play::{Game, SeatNumber};

impl<R: PageRules> Shell<Game<R>> {
    pub(in crate::app) fn names(&self, cells: CellNames) -> Names<'_, R> {
        Names {
            game: self.document(),
            cells,
            own_seat: self.seat_against_bots(),
        }
    }

    /// The seat of a person at this screen who has only bots to play with.
    pub(super) fn seat_against_bots(&self) -> Option<SeatNumber> {
        let open = self.library.open();
        let game = &open.document;
        let mut people = (1..=game.seat_count()).filter(|&seat| game.seats.bot(seat).is_none());
        let first = people
            .next()
            .filter(|_| game.seat_count() > 1 && !open.has_guests)?;
        people.next().is_none().then_some(first)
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
