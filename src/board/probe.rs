//! Measuring a player's runs outward from a cell, on the bitboards.
//!
//! A probe gives up on a run once it is known to be `LONG`, so its cost is bounded.

use super::bits::{
    CENTRE, Mask, RIM, SIDE_COUNT, Side, TileKey, around, bit_of, has_bit, offset, opposite,
};
use super::tiles::Tiles;
use super::{Cell, Player};

/// The length from which a run is too long to measure.
pub(super) const LONG: u64 = 16;

/// For each side and cell, the rest of the tile's cells in that direction, and how many they are.
struct Rays {
    cells: [[Mask; 64]; SIDE_COUNT],
    lengths: [[u8; 64]; SIDE_COUNT],
}

static RAYS: Rays = {
    let mut rays = Rays {
        cells: [[0; 64]; SIDE_COUNT],
        lengths: [[0; 64]; SIDE_COUNT],
    };
    let mut side = 0;
    while side < SIDE_COUNT {
        let mut bit = 0;
        while bit < 64 {
            let ray = ray(side, bit as u32);
            rays.cells[side][bit] = ray;
            rays.lengths[side][bit] = ray.count_ones() as u8;
            bit += 1;
        }
        side += 1;
    }
    rays
};

/// The tile's cells that follow `bit` toward `side`.
const fn ray(side: Side, bit: u32) -> Mask {
    if side == CENTRE {
        return 0;
    }
    let mut cells = 0;
    let mut cell = TileKey { x: 0, y: 0 }.cell(bit).step(offset(side), 1);
    while cell.x < 8 && cell.y < 8 {
        cells |= 1 << bit_of(cell);
        cell = cell.step(offset(side), 1);
    }
    cells
}

/// How many steps toward `side` lead from `bit` to the nearest of `cells`, which lie on that ray.
#[inline(always)]
fn steps_to_nearest(cells: Mask, bit: u32, side: Side) -> u64 {
    let (dx, dy) = offset(side);
    let stride = 8 * dx + dy;
    let bits_away = if stride > 0 {
        cells.trailing_zeros() - bit
    } else {
        bit - cells.ilog2()
    };
    u64::from(bits_away / stride.unsigned_abs() as u32)
}

/// How many of a player's stones come just before and just after a cell, along one axis.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub before: u64,
    pub after: u64,
}

impl Reach {
    /// The length of the run, with the cell itself.
    #[inline(always)]
    pub fn length(self) -> u64 {
        self.before + 1 + self.after
    }
}

/// Measures one player's runs outward from a cell, whatever stands on that cell.
pub(super) struct Probe<'a> {
    tiles: &'a Tiles,
    pub player: Player,
    pub cell: Cell,
    /// The player's stones in the cell's tile.
    own: Mask,
    /// The other tile that was looked up last: three directions often leave through the same side.
    recent_key: TileKey,
    /// The player's stones in that tile.
    recent_stones: Mask,
}

impl<'a> Probe<'a> {
    #[inline(always)]
    pub fn new(tiles: &'a Tiles, player: Player, cell: Cell, own: Mask) -> Self {
        Self {
            tiles,
            player,
            cell,
            own,
            recent_key: TileKey::of(cell),
            recent_stones: own,
        }
    }

    /// Whether the cell touches neither another tile nor a stone of the player.
    #[inline(always)]
    pub fn is_isolated(&self) -> bool {
        let cell = 1 << bit_of(self.cell);
        (self.own & around(cell)) | (RIM & cell) == 0
    }

    /// Each of its counts is exact below `LONG`, and otherwise `LONG` or more.
    #[inline(always)]
    pub fn reach(&mut self, axis: Side) -> Reach {
        Reach {
            before: self.count_toward(opposite(axis)),
            after: self.count_toward(axis),
        }
    }

    #[inline(always)]
    fn count_toward(&mut self, side: Side) -> u64 {
        let mut own = self.own;
        let mut bit = bit_of(self.cell);
        let mut count = 0;
        loop {
            let gaps = RAYS.cells[side][bit as usize] & !own;
            if gaps != 0 {
                return count + steps_to_nearest(gaps, bit, side) - 1;
            }
            // The run reaches the tile's border, and may go on in the next tile.
            count += u64::from(RAYS.lengths[side][bit as usize]);
            let next = self.cell.step(offset(side), count + 1);
            own = self.stones_at(TileKey::of(next));
            bit = bit_of(next);
            if !has_bit(own, bit) || count >= LONG {
                return count;
            }
            count += 1;
        }
    }

    #[inline(always)]
    fn stones_at(&mut self, key: TileKey) -> Mask {
        if self.recent_key != key {
            self.recent_key = key;
            self.recent_stones = self.tiles.mask_at(key, self.player);
        }
        self.recent_stones
    }
}
