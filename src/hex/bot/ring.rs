//! What lies round a cell, packed into a number that indexes a table of patterns.
//!
//! A stone's mark has exactly one bit set, so a ring has as many ones as stones.

use crate::hex::Side;
use crate::hex::board::DIRECTIONS;

/// What a cell holds: [`FREE`], or a side's [`mark`].
pub type Mark = u8;

pub const FREE: Mark = 0;
pub const BITS_PER_MARK: usize = 2;

pub const fn mark(side: Side) -> Mark {
    side as Mark + 1
}

/// The marks of a cell's neighbours, with the first direction in the lowest bits.
pub type Ring = usize;

/// How many entries a table of patterns has.
pub const RINGS: usize = 1 << (BITS_PER_MARK * DIRECTIONS);

#[inline]
pub const fn mark_at(ring: Ring, direction: usize) -> Mark {
    (ring >> (BITS_PER_MARK * direction) & 0b11) as Mark
}

/// The ring with a stone in a direction that was free.
#[inline]
pub const fn with_stone(ring: Ring, direction: usize, side: Side) -> Ring {
    ring | (mark(side) as Ring) << (BITS_PER_MARK * direction)
}

/// The directions in which a side has a stone, one bit for each.
pub const fn directions_of(ring: Ring, side: Side) -> u8 {
    let mut directions = 0;
    let mut direction = 0;
    while direction < DIRECTIONS {
        if mark_at(ring, direction) == mark(side) {
            directions |= 1 << direction;
        }
        direction += 1;
    }
    directions
}

/// The side with more stones in the ring, or the first if they have as many.
#[inline]
pub fn majority(ring: Ring) -> Side {
    const FIRST_SIDES_BITS: Ring = 0b01_01_01_01_01_01;
    let first_sides_stones = (ring & FIRST_SIDES_BITS).count_ones();
    if 2 * first_sides_stones >= ring.count_ones() {
        Side::First
    } else {
        Side::Second
    }
}
