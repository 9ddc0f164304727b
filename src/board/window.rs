//! Sets of cells that reach across a tile's borders.
//!
//! A `Window` shifts the neighbours' cells into a tile, and a `Halo` shifts a tile's cells out into
//! its neighbours. Neither reaches beyond the eight neighbours.

use std::array::from_fn;
use std::ops::{BitOr, Index, IndexMut};

use super::bits::{
    BOTTOM_LINE, CENTRE, DOWN, DOWN_LEFT, DOWN_RIGHT, EDGE, LEFT, Mask, Part, RIGHT, SIDE_COUNT,
    Side, Sides, TOP_LINE, TileKey, UP, UP_LEFT, UP_RIGHT, bottom_lines, each_side, offset,
    opposite,
};

/// A tile and its eight neighbours, indexed by `Side`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Window([Mask; SIDE_COUNT]);

impl Window {
    #[inline(always)]
    pub fn from_fn(cells_on: impl FnMut(Side) -> Mask) -> Self {
        Self(from_fn(cells_on))
    }

    /// For each cell of the centre, whether the cell `steps` (1 to 7) toward `side` is set.
    #[inline(always)]
    pub fn seen(&self, side: Side, steps: u32) -> Mask {
        let (dx, dy) = offset(side);
        let middle = self.seen_in_column(CENTRE, dy, steps);
        let shift = 8 * steps;
        match dx {
            0 => middle,
            1 => middle >> shift | self.seen_in_column(RIGHT, dy, steps) << (64 - shift),
            _ => middle << shift | self.seen_in_column(LEFT, dy, steps) >> (64 - shift),
        }
    }

    /// The same for the cells of the tile on `middle`, looking straight up or down.
    #[inline(always)]
    fn seen_in_column(&self, middle: Side, dy: i64, steps: u32) -> Mask {
        let above = middle + 1;
        let below = middle - 1;
        let crossing = bottom_lines(steps);
        let staying = bottom_lines(8 - steps);
        match dy {
            0 => self[middle],
            1 => (self[middle] >> steps) & staying | (self[above] & crossing) << (8 - steps),
            _ => (self[middle] & staying) << steps | (self[below] >> (8 - steps)) & crossing,
        }
    }
}

impl Index<Side> for Window {
    type Output = Mask;

    #[inline(always)]
    fn index(&self, side: Side) -> &Mask {
        &self.0[side]
    }
}

impl IndexMut<Side> for Window {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut Mask {
        &mut self.0[side]
    }
}

/// Cells of a tile and of the ring around it.
///
/// Opposite neighbours share a word, as their edges cannot collide. The first index says whether a
/// tile is to the left or right of the centre, and the second whether it is above or below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Halo([[Mask; 2]; 2]);

impl BitOr for Halo {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|i| from_fn(|j| self.0[i][j] | other.0[i][j])))
    }
}

/// Where cells are after the vertical part of their step.
struct VerticalStep {
    /// Those that are still in their tile.
    stayed: Mask,
    /// Those that are in the tile above or below it.
    crossed: Mask,
}

impl VerticalStep {
    #[inline(always)]
    fn of(down: Mask, level: Mask, up: Mask) -> Self {
        Self {
            stayed: level | (up & !TOP_LINE) << 1 | (down & !BOTTOM_LINE) >> 1,
            crossed: (up & TOP_LINE) >> 7 | (down & BOTTOM_LINE) << 7,
        }
    }
}

impl Halo {
    /// The cells that touch a cell of `mask`.
    pub fn around(mask: Mask) -> Self {
        Self::from_steps(&[mask; SIDE_COUNT])
    }

    /// The cells reached when, for each side, the cells of `movers[side]` take one step that way.
    #[inline]
    pub fn from_steps(movers: &[Mask; SIDE_COUNT]) -> Self {
        let left = VerticalStep::of(movers[DOWN_LEFT], movers[LEFT], movers[UP_LEFT]);
        let middle = VerticalStep::of(movers[DOWN], 0, movers[UP]);
        let right = VerticalStep::of(movers[DOWN_RIGHT], movers[RIGHT], movers[UP_RIGHT]);
        let centre = left.stayed >> 8 | middle.stayed | right.stayed << 8;
        let above_and_below = left.crossed >> 8 | middle.crossed | right.crossed << 8;
        let left_and_right = left.stayed << 56 | right.stayed >> 56;
        let corners = left.crossed << 56 | right.crossed >> 56;
        Self([[centre, above_and_below], [left_and_right, corners]])
    }

    /// Its cells in the tile on `side`.
    #[inline(always)]
    fn cells_on(&self, side: Side) -> Mask {
        let (dx, dy) = offset(side);
        self.0[usize::from(dx != 0)][usize::from(dy != 0)] & EDGE[opposite(side)]
    }

    /// Calls `visit` with each tile that it reaches from the tile at `key`.
    #[inline]
    pub fn for_each_part(&self, key: TileKey, mut visit: impl FnMut(Part)) {
        let mut reached = 0;
        for side in 0..SIDE_COUNT {
            reached |= Sides::from(self.cells_on(side) != 0) << side;
        }
        for side in each_side(reached) {
            visit(key.beside(side).part(self.cells_on(side)));
        }
    }

    #[inline]
    pub fn append_to(&self, parts: &mut Vec<Part>, key: TileKey) {
        self.for_each_part(key, |part| parts.push(part));
    }
}
