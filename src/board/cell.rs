//! Places on the board: cells, rectangles and rows.

use std::fmt;

use super::Player;

/// A square of the board. `x` grows to the right and `y` upward; cells sort by `x`, then `y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column, from 0 at the left.
    pub x: u64,
    /// The line, from 0 at the bottom.
    pub y: u64,
}

impl Cell {
    /// The cell in column `x` and line `y`.
    pub const fn new(x: u64, y: u64) -> Self {
        Self { x, y }
    }

    /// The cell `times` steps of `(dx, dy)` away. Past either end of `u64` it wraps through
    /// `u64::MAX`, which is on no board, so a walk along stones always stops at the edge.
    #[inline(always)]
    pub(crate) const fn step(self, (dx, dy): (i64, i64), times: u64) -> Self {
        Self {
            x: self.x.wrapping_add((dx as u64).wrapping_mul(times)),
            y: self.y.wrapping_add((dy as u64).wrapping_mul(times)),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A rectangle of at least one cell, with both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    min: Cell,
    max: Cell,
}

impl Rect {
    /// The smallest rectangle that holds both cells.
    pub fn spanning(a: Cell, b: Cell) -> Self {
        Self {
            min: Cell::new(a.x.min(b.x), a.y.min(b.y)),
            max: Cell::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// The bottom left cell.
    pub const fn min(self) -> Cell {
        self.min
    }

    /// The top right cell.
    pub const fn max(self) -> Cell {
        self.max
    }

    /// Whether `cell` is inside.
    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: Cell::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Cell::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// With `margin` more cells on every side, as far as `u64` goes.
    pub(crate) fn widened(self, margin: u64) -> Self {
        Self {
            min: Cell::new(
                self.min.x.saturating_sub(margin),
                self.min.y.saturating_sub(margin),
            ),
            max: Cell::new(
                self.max.x.saturating_add(margin),
                self.max.y.saturating_add(margin),
            ),
        }
    }
}

impl From<Cell> for Rect {
    fn from(cell: Cell) -> Self {
        Self {
            min: cell,
            max: cell,
        }
    }
}

/// Three or more consecutive stones of one player, taken as far as they go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Row {
    /// Whose stones they are.
    pub player: Player,
    /// The end that sorts first.
    pub first: Cell,
    /// The other end.
    pub last: Cell,
}

impl Row {
    /// How many stones it has.
    pub fn length(self) -> u64 {
        let across = self.first.x.abs_diff(self.last.x);
        let up = self.first.y.abs_diff(self.last.y);
        across.max(up) + 1
    }
}
