//! A table's clocks. Each player has a running total, so that no move has to read the earlier ones.

use super::{Table, index_of};
use crate::live::SeatNumber;
use crate::play::{Exit, Rules};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    moves: u64,
    /// In milliseconds.
    spent: u64,
}

impl Tally {
    pub fn add(&mut self, spent: u64) {
        self.moves += 1;
        self.spent = self.spent.saturating_add(spent);
    }
}

impl<R: Rules> Table<R> {
    /// The milliseconds that a seat's player has, before whatever they are thinking about now.
    pub fn time_left(&self, seat: SeatNumber) -> Option<u64> {
        let control = self.setup.clock?;
        if self.exit_of(seat) == Some(Exit::OutOfTime) {
            return Some(0);
        }
        let tally = self.tallies[index_of(self.game.side_at(seat)?.number())];
        Some(control.left_after(tally.moves, tally.spent))
    }

    /// Whether the player to move is losing time.
    pub fn is_clock_running(&self) -> bool {
        let Some(mover) = self.turn().filter(|_| self.setup.clock.is_some()) else {
            return false;
        };
        // One player starts a rematch for all, so the others may not be there yet.
        let is_rematch = !self.game.terms.score.is_empty();
        let has_begun = if is_rematch {
            let mut own_moves = self.moves.iter().filter(|made| made.player == mover);
            own_moves.any(|made| !made.is_stand_in())
        } else {
            !self.moves.is_empty()
        };
        has_begun && self.is_in_person(mover)
    }
}
