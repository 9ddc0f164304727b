//! Sets of cells in an 8 × 8 tile, as the bits of a `u64`.
//!
//! Cell (x, y) of a tile is bit `8x + y`, so a byte is a column and the bits come in a list's
//! order.

use super::{Cell, Rect};

pub(super) type Mask = u64;

/// The cells whose y is 0.
pub(super) const BOTTOM_LINE: Mask = 0x0101_0101_0101_0101;
/// The cells whose y is 7.
pub(super) const TOP_LINE: Mask = BOTTOM_LINE << 7;

/// The cells of the lowest `count` lines.
#[inline(always)]
pub(super) const fn bottom_lines(count: u32) -> Mask {
    BOTTOM_LINE * ((1 << count) - 1)
}

/// The cells of the leftmost `count` columns.
#[inline(always)]
pub(super) const fn left_columns(count: u32) -> Mask {
    !Mask::MAX.unbounded_shl(8 * count)
}

/// A tile's place: the coordinates of its cells, divided by 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TileKey {
    pub x: u64,
    pub y: u64,
}

/// Some cells of one tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub key: TileKey,
    pub cells: Mask,
}

impl TileKey {
    #[inline(always)]
    pub const fn of(cell: Cell) -> Self {
        Self {
            x: cell.x >> 3,
            y: cell.y >> 3,
        }
    }

    /// The keys of the tiles that have a cell in `area`, in order.
    #[inline]
    pub fn overlapping(area: Rect) -> impl Iterator<Item = Self> {
        let (low, high) = (Self::of(area.min()), Self::of(area.max()));
        (low.x..high.x + 1).flat_map(move |x| (low.y..high.y + 1).map(move |y| Self { x, y }))
    }

    #[inline(always)]
    pub const fn cell(self, bit: u32) -> Cell {
        Cell::new(
            self.x << 3 | (bit / 8) as u64,
            self.y << 3 | (bit % 8) as u64,
        )
    }

    /// The first cell of `mask`, which is not empty.
    #[inline(always)]
    pub const fn first_cell(self, mask: Mask) -> Cell {
        self.cell(mask.trailing_zeros())
    }

    #[inline(always)]
    pub const fn part(self, cells: Mask) -> Part {
        Part { key: self, cells }
    }

    /// Beyond the ends of `u64` this gives a key that no cell has.
    #[inline(always)]
    pub const fn beside(self, side: Side) -> Self {
        let (dx, dy) = offset(side);
        Self {
            x: self.x.wrapping_add(dx as u64),
            y: self.y.wrapping_add(dy as u64),
        }
    }

    /// The cells of this tile that lie in `area`.
    #[inline]
    pub fn clip(self, area: Rect) -> Mask {
        let Some((left, right)) = clip_range(self.x, area.min().x, area.max().x) else {
            return 0;
        };
        let Some((bottom, top)) = clip_range(self.y, area.min().y, area.max().y) else {
            return 0;
        };
        let columns = (Mask::MAX << (8 * left)) & (Mask::MAX >> (8 * (7 - right)));
        let lines = BOTTOM_LINE * ((2 << top) - (1 << bottom));
        columns & lines
    }

    /// The smallest rectangle around the cells of `mask`, which is not empty.
    pub fn bounds(self, mask: Mask) -> Rect {
        let columns = mask.to_le_bytes();
        let lines = columns.into_iter().fold(0, |all, column| all | column);
        let left = mask.trailing_zeros() / 8;
        let right = mask.ilog2() / 8;
        let bottom = lines.trailing_zeros();
        let top = lines.ilog2();
        Rect::spanning(self.cell(8 * left + bottom), self.cell(8 * right + top))
    }
}

/// Along one axis, the first and the last of a tile's places 0 to 7 that lie in `low..=high`.
#[inline(always)]
fn clip_range(tile: u64, low: u64, high: u64) -> Option<(u64, u64)> {
    if tile < low >> 3 || tile > high >> 3 {
        return None;
    }
    let start = tile << 3;
    Some((low.max(start) % 8, high.min(start | 7) % 8))
}

#[inline(always)]
pub(super) const fn bit_of(cell: Cell) -> u32 {
    (8 * (cell.x % 8) + cell.y % 8) as u32
}

#[inline(always)]
pub(super) const fn has_bit(mask: Mask, bit: u32) -> bool {
    mask >> bit & 1 != 0
}

/// The numbers of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut mask: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let bit = mask.trailing_zeros();
        mask &= mask - 1;
        Some(bit)
    })
}

/// One of the eight neighbours of a cell or a tile, or `CENTRE`. The side of the step `(dx, dy)` is
/// `3 * (dx + 1) + (dy + 1)`.
pub(super) type Side = usize;

pub(super) const DOWN_LEFT: Side = 0;
pub(super) const LEFT: Side = 1;
pub(super) const UP_LEFT: Side = 2;
pub(super) const DOWN: Side = 3;
pub(super) const CENTRE: Side = 4;
pub(super) const UP: Side = 5;
pub(super) const DOWN_RIGHT: Side = 6;
pub(super) const RIGHT: Side = 7;
pub(super) const UP_RIGHT: Side = 8;
pub(super) const SIDE_COUNT: usize = 9;

/// The step `(dx, dy)` toward a side.
#[inline(always)]
pub(super) const fn offset(side: Side) -> (i64, i64) {
    const OFFSETS: [(i64, i64); SIDE_COUNT] = [
        (-1, -1),
        (-1, 0),
        (-1, 1),
        (0, -1),
        (0, 0),
        (0, 1),
        (1, -1),
        (1, 0),
        (1, 1),
    ];
    OFFSETS[side]
}

/// The side that the step `(dx, dy)` leads toward.
pub(super) const fn side_of(dx: i64, dy: i64) -> Side {
    (3 * (dx + 1) + (dy + 1)) as Side
}

#[inline(always)]
pub(super) const fn opposite(side: Side) -> Side {
    2 * CENTRE - side
}

/// For each side, the cells within `depth` steps of the tile there.
const fn margins(depth: u32) -> [Mask; SIDE_COUNT] {
    let left = left_columns(depth);
    let bottom = bottom_lines(depth);
    let columns = [left, Mask::MAX, left << (64 - 8 * depth)];
    let lines = [bottom, Mask::MAX, bottom << (8 - depth)];
    let mut masks = [0; SIDE_COUNT];
    let mut side = 0;
    while side < SIDE_COUNT {
        masks[side] = columns[side / 3] & lines[side % 3];
        side += 1;
    }
    masks
}

/// The cells that touch the tile on each side.
pub(super) const EDGE: [Mask; SIDE_COUNT] = margins(1);

/// The cells that can share a row of three with a cell of the tile on each side.
pub(super) const MARGIN: [Mask; SIDE_COUNT] = margins(2);

/// The cells that touch another tile.
pub(super) const RIM: Mask = EDGE[LEFT] | EDGE[DOWN] | EDGE[UP] | EDGE[RIGHT];

/// A set of sides, one bit each.
pub(super) type Sides = u16;

/// Every side but `CENTRE`.
pub(super) const NEIGHBOURS: Sides = ((1 << SIDE_COUNT) - 1) & !(1 << CENTRE);

#[inline(always)]
pub(super) fn each_side(sides: Sides) -> impl Iterator<Item = Side> {
    ones(sides.into()).map(|side| side as Side)
}

/// The sides whose margin holds a cell of `mask`.
#[inline]
pub(super) const fn sides_near(mask: Mask) -> Sides {
    let mut sides = 0;
    let mut side = 0;
    while side < SIDE_COUNT {
        let is_near = mask & MARGIN[side] != 0;
        sides |= (is_near as Sides) << side;
        side += 1;
    }
    sides
}

/// The tiles that an edit of a cell can affect.
#[inline(always)]
pub(super) fn affected_by(bit: u32) -> Sides {
    static AFFECTED: [Sides; 64] = {
        let mut sides = [0; 64];
        let mut bit = 0;
        while bit < 64 {
            sides[bit] = sides_near(1 << bit);
            bit += 1;
        }
        sides
    };
    AFFECTED[bit as usize]
}

/// The tile's other cells that touch a cell of `mask`.
#[inline(always)]
pub(super) fn around(mask: Mask) -> Mask {
    let tall = mask | (mask & !TOP_LINE) << 1 | (mask & !BOTTOM_LINE) >> 1;
    (tall | tall << 8 | tall >> 8) & !mask
}

/// The cells of `within` that connect to `seed` without leaving the tile.
pub(super) fn flood(mut seed: Mask, within: Mask) -> Mask {
    loop {
        let grown = (seed | around(seed)) & within;
        if grown == seed {
            return seed;
        }
        seed = grown;
    }
}
