//! Reading ahead, so that cache misses overlap.
//!
//! On a large board, finding a stone is three reads that each wait for the one before: the hash
//! table's slot, the tile, the layer. Making each of those reads for many tiles in one loop with no
//! branch lets the processor wait for all of them at once. Nothing here affects an answer.

use std::hint::black_box;

use super::bits::{SIDE_COUNT, TileKey};
use super::tiles::Tiles;
use super::{Board, Cell};

/// Fewer tiles or players than these fit the processor's cache anyway.
const WORTHWHILE_TILES: usize = 8_192;
const WORTHWHILE_PLAYERS: u64 = 4_096;
const MAX_KEYS: usize = 128;
/// How many of each tile's layers are read.
const LAYERS_FETCHED: usize = 2;
/// No cell has this key.
const NO_TILE: TileKey = TileKey { x: u64::MAX, y: 0 };

pub(crate) struct Prefetch {
    /// Hashes of tiles' keys, which become the ids of tiles and then of layers.
    targets: [u32; MAX_KEYS],
    count: usize,
    /// The tile of the cell that was added last.
    recent: TileKey,
    /// Depends on every read, so that the compiler cannot drop them.
    checksum: u32,
}

impl Prefetch {
    /// `None` on a board that is too small to gain from it.
    #[inline(always)]
    pub fn worthwhile(board: &Board) -> Option<Self> {
        if board.tiles.all.slots().len() < WORTHWHILE_TILES {
            return None;
        }
        Some(Self {
            targets: [0; MAX_KEYS],
            count: 0,
            recent: NO_TILE,
            checksum: 0,
        })
    }

    #[inline(always)]
    pub(super) fn add_tile(&mut self, tiles: &Tiles, key: TileKey) {
        self.targets[self.count % MAX_KEYS] = tiles.hash(key);
        self.count += 1;
    }

    /// The tile that an edit of `cell` reads. A question after it reads all round the tile.
    #[inline(always)]
    pub fn add_cell(&mut self, board: &Board, cell: Cell, with_question: bool) {
        let key = TileKey::of(cell);
        if key == self.recent {
            return;
        }
        self.recent = key;
        if with_question {
            for side in 0..SIDE_COUNT {
                self.add_tile(&board.tiles, key.beside(side));
            }
        } else {
            self.add_tile(&board.tiles, key);
        }
    }

    /// What it takes to find a player's stones.
    #[inline(always)]
    pub fn add_player(&mut self, board: &Board, number: u64) {
        if board.rules.players() >= WORTHWHILE_PLAYERS {
            self.checksum ^= board.tiles.stones.likely_first_of(number);
        }
    }

    #[inline(always)]
    pub fn fetch(&mut self, board: &Board) {
        let tiles = &board.tiles;
        let count = self.count.min(MAX_KEYS);
        for target in &mut self.targets[..count] {
            *target = tiles.likely_id(*target);
        }
        for target in &mut self.targets[..count] {
            let tile = tiles.all.nearest(*target);
            *target = tile.stones;
            // The key may lie in another cache line.
            self.checksum ^= tile.key.x as u32;
        }
        for _ in 0..LAYERS_FETCHED {
            for target in &mut self.targets[..count] {
                *target = tiles.stones.likely_next(*target);
                self.checksum ^= *target;
            }
        }
        black_box(self.checksum);
    }
}
