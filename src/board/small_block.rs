//! A block that lies in a few tiles. Flooding it costs less than growing its tree, and no memory.

use super::arena::{Id, NONE};
use super::bits::{Mask, flood};
use super::tiles::Tiles;

/// Enough for any block that fits a square of 8 × 8 cells.
const MOST_TILES: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Share {
    pub tile: Id,
    /// The block's stones in that tile.
    pub stones: Mask,
    /// Those of them whose neighbours have been visited.
    visited: Mask,
}

pub(super) struct SmallBlock {
    shares: [Share; MOST_TILES],
}

impl SmallBlock {
    /// The block of the stone on `bit` of a tile, if it is small.
    pub fn around(tiles: &Tiles, tile: Id, bit: u32) -> Option<Self> {
        let unused = Share {
            tile: NONE,
            stones: 0,
            visited: 0,
        };
        let mut block = Self {
            shares: [unused; MOST_TILES],
        };
        let mut fits = block.add(tile, 1 << bit);
        while fits {
            let is_open = |share: &&mut Share| share.stones != share.visited;
            let Some(share) = block.shares.iter_mut().find(is_open) else {
                return Some(block);
            };
            let tile = &tiles.all[share.tile];
            share.stones = flood(share.stones, tile.occupied);
            share.visited = share.stones;
            tiles.for_each_touched(tile.key.part(share.stones), |neighbour, touched| {
                fits &= block.add(neighbour, touched.cells);
            });
        }
        None
    }

    /// Returns whether there was room for the stones.
    fn add(&mut self, tile: Id, stones: Mask) -> bool {
        let has_room = |share: &&mut Share| share.tile == tile || share.tile == NONE;
        let Some(share) = self.shares.iter_mut().find(has_room) else {
            return false;
        };
        share.tile = tile;
        share.stones |= stones;
        true
    }

    pub fn shares(&self) -> impl Iterator<Item = &Share> {
        self.shares.iter().take_while(|share| share.tile != NONE)
    }
}
