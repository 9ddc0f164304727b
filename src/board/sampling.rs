//! What it takes to choose a few patches of a board that is too large to read whole.

use super::bits::TileKey;
use super::{Board, Cell, Rect};

impl Board {
    /// One stone of each tile, the newest tiles first as a rule.
    pub(crate) fn some_stones(&self) -> impl Iterator<Item = Cell> {
        let newest_first = self.tiles.all.slots().iter().rev();
        newest_first
            .filter(|tile| tile.occupied != 0)
            .map(|tile| tile.key.first_cell(tile.occupied))
    }

    /// A free cell, unless the board is full. It passes only over tiles that are full.
    pub(crate) fn some_free_cell(&self) -> Option<Cell> {
        let board = self.rules.area();
        let last = TileKey::of(board.max());
        for x in 0..=last.x {
            for y in 0..=last.y {
                let key = TileKey { x, y };
                let free = key.clip(board) & !self.tiles.occupied_at(key);
                if free != 0 {
                    return Some(key.first_cell(free));
                }
            }
        }
        None
    }
}

impl Rect {
    /// It must be on a board, which has no more than a `u64` counts.
    pub(crate) fn columns(self) -> u64 {
        self.max().x - self.min().x + 1
    }

    pub(crate) fn rows(self) -> u64 {
        self.max().y - self.min().y + 1
    }

    /// The part of it that lies in `other`.
    pub(crate) fn within(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min(), self.max());
        let low = Cell::new(min.x.max(other.min().x), min.y.max(other.min().y));
        let high = Cell::new(max.x.min(other.max().x), max.y.min(other.max().y));
        self.overlaps(other).then(|| Self::spanning(low, high))
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.min().x <= other.max().x
            && other.min().x <= self.max().x
            && self.min().y <= other.max().y
            && other.min().y <= self.max().y
    }
}
