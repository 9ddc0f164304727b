//! Sets of cells in an 8 × 8 tile, as the bits of a `u64`.
//!
//! Cell (x, y) of a tile is bit `8x + y`, so a byte is a column and the bits come in a list's order.

use super::{Cell, Rect};

pub(super) type Mask = u64;

const BOTTOM: Mask = 0x0101_0101_0101_0101;
const TOP: Mask = BOTTOM << 7;

/// A tile's place: the coordinates of its cells, divided by 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TileKey {
    pub x: u64,
    pub y: u64,
}

impl TileKey {
    #[inline(always)]
    pub const fn of(cell: Cell) -> Self {
        Self {
            x: cell.x >> 3,
            y: cell.y >> 3,
        }
    }

    #[inline(always)]
    pub const fn cell(self, bit: u32) -> Cell {
        Cell::new(
            self.x << 3 | (bit >> 3) as u64,
            self.y << 3 | (bit & 7) as u64,
        )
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
        let span = |tile: u64, low: u64, high: u64| {
            (low >> 3..=high >> 3)
                .contains(&tile)
                .then(|| (low.max(tile << 3) & 7, high.min(tile << 3 | 7) & 7))
        };
        match (
            span(self.x, area.min().x, area.max().x),
            span(self.y, area.min().y, area.max().y),
        ) {
            (Some((left, right)), Some((bottom, top))) => {
                (Mask::MAX << (8 * left))
                    & (Mask::MAX >> (56 - 8 * right))
                    & (BOTTOM * ((2 << top) - (1 << bottom)))
            }
            _ => 0,
        }
    }

    /// The smallest rectangle around the cells of `mask`, which is not empty.
    pub fn bounds(self, mask: Mask) -> Rect {
        let lines = mask
            .to_le_bytes()
            .into_iter()
            .fold(0, |all, column| all | column);
        Rect::spanning(
            self.cell(mask.trailing_zeros() & 56 | lines.trailing_zeros()),
            self.cell(mask.ilog2() & 56 | lines.ilog2()),
        )
    }
}

#[inline(always)]
pub(super) const fn bit_of(cell: Cell) -> u32 {
    ((cell.x & 7) << 3 | cell.y & 7) as u32
}

/// The numbers of the set bits, lowest first.
#[inline(always)]
pub(super) fn ones(mut mask: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// One of the eight neighbours of a cell or a tile, or `CENTRE`: `3 (dx + 1) + (dy + 1)`.
pub(super) type Side = usize;

pub(super) const CENTRE: Side = 4;

#[inline(always)]
pub(super) const fn offset(side: Side) -> (i64, i64) {
    const OFFSETS: [(i64, i64); 9] = [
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

#[inline(always)]
pub(super) const fn opposite(side: Side) -> Side {
    8 - side
}

/// For each side, the cells within `depth` steps of the tile there.
const fn margins(depth: u32) -> [Mask; 9] {
    let (left, bottom) = ((1 << (8 * depth)) - 1, BOTTOM * ((1 << depth) - 1));
    let columns = [left, Mask::MAX, left << (64 - 8 * depth)];
    let lines = [bottom, Mask::MAX, bottom << (8 - depth)];
    let mut masks = [0; 9];
    let mut side = 0;
    while side < 9 {
        masks[side] = columns[side / 3] & lines[side % 3];
        side += 1;
    }
    masks
}

/// The cells that touch the tile on each side.
pub(super) const EDGE: [Mask; 9] = margins(1);

/// The cells that can share a row of three with a cell of the tile on each side.
pub(super) const MARGIN: [Mask; 9] = margins(2);

/// A set of sides, one bit each.
pub(super) type Sides = u16;

/// The sides whose margin holds a cell of `mask`.
#[inline]
pub(super) const fn sides_near(mask: Mask) -> Sides {
    let (mut sides, mut side) = (0, 0);
    while side < 9 {
        sides |= ((mask & MARGIN[side] != 0) as Sides) << side;
        side += 1;
    }
    sides
}

/// The cells that touch another tile.
pub(super) const RIM: Mask = EDGE[1] | EDGE[3] | EDGE[5] | EDGE[7];

/// The tile's other cells that touch a cell of `mask`.
#[inline(always)]
pub(super) fn around(mask: Mask) -> Mask {
    let tall = mask | (mask & !TOP) << 1 | (mask & !BOTTOM) >> 1;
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

/// A tile and its eight neighbours, indexed by `Side`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Window(pub [Mask; 9]);

impl Window {
    /// For each cell of the centre, whether the cell `steps` (1 or 2) toward `side` is set.
    #[inline(always)]
    pub fn seen(&self, side: Side, steps: u32) -> Mask {
        let (dx, dy) = offset(side);
        let middle = self.seen_in_column(CENTRE, dy, steps);
        match dx {
            0 => middle,
            1 => {
                middle >> (8 * steps)
                    | self.seen_in_column(CENTRE + 3, dy, steps) << (64 - 8 * steps)
            }
            _ => {
                middle << (8 * steps)
                    | self.seen_in_column(CENTRE - 3, dy, steps) >> (64 - 8 * steps)
            }
        }
    }

    #[inline(always)]
    fn seen_in_column(&self, middle: Side, dy: i64, steps: u32) -> Mask {
        let (few, rest) = (
            BOTTOM * ((1 << steps) - 1),
            BOTTOM * ((1 << (8 - steps)) - 1),
        );
        match dy {
            0 => self.0[middle],
            1 => (self.0[middle] >> steps) & rest | (self.0[middle + 1] & few) << (8 - steps),
            _ => (self.0[middle] & rest) << steps | (self.0[middle - 1] >> (8 - steps)) & few,
        }
    }
}

/// Cells of a tile and of the ring around it. Opposite neighbours share a word, as their edges cannot collide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Halo([[Mask; 2]; 2]);

impl Halo {
    /// The cells that touch a cell of `mask`.
    pub fn around(mask: Mask) -> Self {
        Self::from_steps(&[mask; 9])
    }

    /// The cells reached when, for each side, the cells of `movers[side]` take one step that way.
    #[inline]
    pub fn from_steps(movers: &[Mask; 9]) -> Self {
        let column = |down: Mask, level: Mask, up: Mask| {
            [
                level | (up & !TOP) << 1 | (down & !BOTTOM) >> 1,
                (up & TOP) >> 7 | (down & BOTTOM) << 7,
            ]
        };
        let left = column(movers[0], movers[1], movers[2]);
        let middle = column(movers[3], 0, movers[5]);
        let right = column(movers[6], movers[7], movers[8]);
        Self([
            [
                left[0] >> 8 | middle[0] | right[0] << 8,
                left[1] >> 8 | middle[1] | right[1] << 8,
            ],
            [
                left[0] << 56 | right[0] >> 56,
                left[1] << 56 | right[1] >> 56,
            ],
        ])
    }

    /// Its cells in the tile on `side`.
    #[inline(always)]
    pub fn part(&self, side: Side) -> Mask {
        let (dx, dy) = offset(side);
        self.0[usize::from(dx != 0)][usize::from(dy != 0)] & EDGE[opposite(side)]
    }

    /// Calls `visit` with each tile that it reaches from the tile at `key`.
    #[inline]
    pub fn for_each_part(&self, key: TileKey, mut visit: impl FnMut(TileKey, Mask)) {
        let reached = (0..9).fold(0, |sides, side| {
            sides | u64::from(self.part(side) != 0) << side
        });
        for side in ones(reached) {
            visit(key.beside(side as Side), self.part(side as Side));
        }
    }

    #[inline]
    pub fn append_to(&self, parts: &mut Vec<(TileKey, Mask)>, key: TileKey) {
        self.for_each_part(key, |key, cells| parts.push((key, cells)));
    }
}
