//! Why a cell is good, and what a stone there joins or holds together.

use super::bits::{NEIGHBOURS, each_side, offset};
use super::{Board, Cell, Row};
use crate::sorting;

/// Why a free cell is good for a player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// The row that the player's stone would make.
    pub row: Row,
    /// Whether that row would win.
    pub wins: bool,
    /// A stone of each block that the row draws on: one or two.
    pub blocks: Vec<Cell>,
}

impl Board {
    /// The cells that touch `cell` and hold a stone.
    pub(super) fn stones_beside(&self, cell: Cell) -> Vec<Cell> {
        each_side(NEIGHBOURS)
            .map(|side| cell.step(offset(side), 1))
            .filter(|&beside| self.tiles.holding(beside).is_some())
            .collect()
    }

    /// The first of `stones` in each of their blocks.
    pub(super) fn one_per_block(&mut self, stones: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let mut kept: Vec<Cell> = Vec::new();
        for stone in stones {
            if !kept.iter().any(|&other| self.connected(other, stone)) {
                kept.push(stone);
            }
        }
        kept
    }

    /// The rows that anyone would make on `cell`, by player. There are none unless it is free.
    fn possible_rows(&self, cell: Cell) -> Vec<Row> {
        if self.owner(cell).is_some() {
            return Vec::new();
        }
        let stones = self.stones_beside(cell).into_iter();
        sorting::distinct(stones.filter_map(|stone| self.owner(stone)))
            .into_iter()
            .flat_map(|player| self.rows_through(player, cell))
            .collect()
    }

    /// Every reason why `cell` is good for someone, by player.
    pub fn reasons(&mut self, cell: Cell) -> Vec<Reason> {
        let mut reasons = Vec::new();
        for row in self.possible_rows(cell) {
            let end_stones = [row.first, row.last].into_iter().filter(|&end| end != cell);
            reasons.push(Reason {
                row,
                wins: self.rules.is_long_enough(row.length()),
                blocks: self.one_per_block(end_stones),
            });
        }
        reasons
    }
}
