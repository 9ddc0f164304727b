//! Why a cell is good, and what a stone there joins or holds together.

use super::bits::{CENTRE, offset};
use super::{Board, Cell, Player, Row};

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
    /// The stones that touch `cell`, with their owners.
    fn stones_beside(&self, cell: Cell) -> Vec<(Cell, Player)> {
        let beside = (0..9)
            .filter(|&side| side != CENTRE)
            .map(|side| cell.step(offset(side), 1));
        beside
            .filter_map(|cell| Some((cell, self.owner(cell)?)))
            .collect()
    }

    /// The first of `stones` in each of their blocks.
    fn one_per_block(&mut self, stones: &mut dyn Iterator<Item = Cell>) -> Vec<Cell> {
        let mut kept: Vec<Cell> = Vec::new();
        for stone in stones {
            if !kept.iter().any(|&other| self.connected(other, stone)) {
                kept.push(stone);
            }
        }
        kept
    }

    /// The rows that anyone would make on `cell`, by player. There are none unless it is free.
    fn rows_on_offer(&self, cell: Cell) -> Vec<Row> {
        let mut players = Vec::new();
        for (_, player) in self.stones_beside(cell) {
            if let Err(place) = players.binary_search(&player) {
                players.insert(place, player);
            }
        }
        players.retain(|_| self.owner(cell).is_none());
        players
            .into_iter()
            .flat_map(|player| self.rows_through(player, cell))
            .collect()
    }

    /// Every reason why `cell` is good for someone, by player.
    pub fn reasons(&mut self, cell: Cell) -> Vec<Reason> {
        let rows = self.rows_on_offer(cell);
        let explain = |row: Row| {
            let blocks = self
                .one_per_block(&mut [row.first, row.last].into_iter().filter(|&end| end != cell));
            Reason {
                row,
                wins: row.length() >= self.rules.win_length(),
                blocks,
            }
        };
        rows.into_iter().map(explain).collect()
    }

    /// A stone of each block that touches `cell`. If the cell is free, a stone there would join them.
    pub(crate) fn blocks_beside(&mut self, cell: Cell) -> Vec<Cell> {
        self.one_per_block(&mut self.stones_beside(cell).into_iter().map(|(stone, _)| stone))
    }

    /// How many blocks the block of the stone on `cell` would become without it: 0 to 4.
    ///
    /// It takes the stone off and puts it back, so it voids an unfinished census.
    pub(crate) fn parts_without(&mut self, cell: Cell) -> Option<usize> {
        let owner = self.erase(cell)?;
        let parts = self.blocks_beside(cell).len();
        self.place(owner, cell).ok()?;
        Some(parts)
    }

    /// Like [`catch_up`](Self::catch_up), but for questions about the blocks that touch `cell`.
    pub(crate) fn prepare_beside(&mut self, cell: Cell, budget: usize) -> bool {
        self.stones_beside(cell)
            .into_iter()
            .all(|(stone, _)| self.prepare_block(stone, budget))
    }
}
