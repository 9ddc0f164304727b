//! What a bot is shown of a board: the places that matter. A survey has a bounded size, whatever
//! the board holds.

mod patches;
mod scout;

pub use scout::Scout;

use crate::{Cell, Player, Rect, Rules};

/// The most cells in each list of [`ImmediateWins`].
pub const WINS_LISTED: usize = 8;
/// The free cells that a patch keeps around its stones, where it can.
const MARGIN: u64 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    pub rules: Rules,
    pub mover: Player,
    /// The parts of the board that are shown. They do not overlap.
    pub patches: Vec<Rect>,
    /// All the stones in the patches.
    pub stones: Vec<(Cell, Player)>,
    /// Whether there is no other stone, and none is near a patch's border.
    pub complete: bool,
    pub wins: ImmediateWins,
    /// Where the mover or the next player would make their longest rows, the longest last. There
    /// are some only for an h too long to search.
    pub row_ends: Vec<RowEnd>,
    /// A free cell, unless the board is full.
    pub free_cell: Option<Cell>,
}

/// Cells anywhere on the board that win at once, by whom they win for. Each list holds only a few.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImmediateWins {
    pub mover: Vec<Cell>,
    pub next_player: Vec<Cell>,
    pub others: Vec<Cell>,
}

/// A free cell, and the length of the row that a stone there would make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowEnd {
    pub cell: Cell,
    pub length: u64,
}

impl Survey {
    /// How many turns after the mover `player` moves.
    pub fn seat_of(&self, player: Player) -> usize {
        let mover = self.mover.number();
        let number = player.number();
        let turns = if number >= mover {
            number - mover
        } else {
            self.rules.players() - mover + number
        };
        usize::try_from(turns).unwrap_or(usize::MAX)
    }
}

impl ImmediateWins {
    /// The three lists, the most urgent first.
    pub fn lists(&self) -> [&[Cell]; 3] {
        [&self.mover, &self.next_player, &self.others]
    }
}
