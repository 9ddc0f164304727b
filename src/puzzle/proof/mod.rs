//! Proves puzzles, and judges their answers. One search serves every game, through `Field`.

mod chains;
mod judge;
mod pose;
mod prover;
mod rows;
#[cfg(test)]
mod tests;
mod theme;

pub use judge::Judge;
pub use pose::{of_mistake, position_in_excerpt};

use super::{Puzzle, Setting, Theme};
use crate::Cell;
use chains::Chains;
use rows::Rows;

/// A cell, as a field numbers it.
type Square = usize;

/// Seats count in turn from the solver's.
const SOLVER: usize = 0;

/// A position on which moves can be made and taken back. A *way* is a set of cells that would win
/// for a seat, such as a window of h cells or a chain, and that holds no one else's stone.
trait Field {
    fn square(&self, cell: Cell) -> Square;
    fn cell(&self, square: Square) -> Cell;
    fn play(&mut self, square: Square, seat: usize);
    fn undo(&mut self);
    /// Of the stones.
    fn hash(&self) -> u64;

    /// The free squares of each way that lacks at most one, two or three stones, the most promising
    /// first. Those where the seat would foul may be left out.
    fn on_ways_lacking(&mut self, seat: usize, stones: u8) -> Vec<Square>;
    /// Every free square, the most promising for the seat first.
    fn free(&mut self, seat: usize) -> Vec<Square>;

    /// With fouls, a stone can matter though it lies on nobody's way.
    fn has_fouls(&self) -> bool {
        false
    }

    fn is_foul(&mut self, _: Square, _seat: usize) -> bool {
        false
    }

    /// The double threat that the solver's stone on a free square would make.
    fn double_threat(&mut self, square: Square) -> Option<Theme>;
    /// The name for these moves of the solver, of which each has threatened to win at once.
    fn series(&self, moves: &[Square]) -> Theme;
}

fn field_of(puzzle: &Puzzle) -> Box<dyn Field> {
    const GROUP: usize = Setting::MAX_PLAYERS as usize;
    match puzzle.setting {
        Setting::Hex(rules) => Box::new(Chains::new(puzzle, rules)),
        Setting::Rows(rules) if puzzle.setting.players() == 2 => {
            Box::new(Rows::<2>::new(puzzle, rules))
        }
        Setting::Rows(rules) => Box::new(Rows::<GROUP>::new(puzzle, rules)),
    }
}
