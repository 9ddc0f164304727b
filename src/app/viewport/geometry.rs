//! Points on the screen, the shape of cells, and exact places on the board.

use serde::{Deserialize, Serialize};

/// CSS pixels from the viewport's top left corner. It also serves for a size or a shift.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn moved(self, right: f64, down: f64) -> Self {
        Self::new(self.x + right, self.y + down)
    }

    /// The shift that leads from `origin` to here.
    pub fn minus(self, origin: Self) -> Self {
        self.moved(-origin.x, -origin.y)
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }

    /// The point that is a share of the way to another.
    pub fn toward(self, other: Self, share: f64) -> Self {
        let shift = other.minus(self).scaled(share);
        self.moved(shift.x, shift.y)
    }

    pub fn distance(self, other: Self) -> f64 {
        let shift = other.minus(self);
        (shift.x * shift.x + shift.y * shift.y).sqrt()
    }
}

/// What the cells are like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tiling {
    #[default]
    Squares,
    /// Each row lies half a cell to the left of the one below.
    Hexagons,
    /// Squares that are mere coordinates, which nobody needs to aim at.
    Points,
}

impl Tiling {
    /// How far left each row is from the one below, in cells' widths.
    pub(super) fn lean(self) -> f64 {
        if self == Self::Hexagons { 0.5 } else { 0.0 }
    }

    /// How far up each row is from the one below, in cells' widths.
    pub(super) fn rise(self) -> f64 {
        if self == Self::Hexagons {
            0.75_f64.sqrt()
        } else {
            1.0
        }
    }
}

/// How a board of hexagons lies on the screen. Neither part changes a distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    /// Whether the rhombus is mirrored along its long diagonal, which makes its rows columns.
    pub is_mirrored: bool,
    /// Whether it is then turned a quarter clockwise.
    pub is_turned: bool,
}

impl Orientation {
    /// Where a shift on the plain board points on the screen.
    pub fn apply(self, shift: Point) -> Point {
        let shift = self.mirror(shift);
        if self.is_turned {
            Point::new(-shift.y, shift.x)
        } else {
            shift
        }
    }

    pub fn undo(self, shift: Point) -> Point {
        self.mirror(if self.is_turned {
            Point::new(shift.y, -shift.x)
        } else {
            shift
        })
    }

    fn mirror(self, Point { x, y }: Point) -> Point {
        if !self.is_mirrored {
            return Point::new(x, y);
        }
        // The diagonal lies at 30°, so these are the cosine and the sine of 60°.
        let cosine = 0.5;
        let sine = 0.75_f64.sqrt();
        Point::new(cosine * x + sine * y, sine * x - cosine * y)
    }
}

/// A place along one axis of the board, in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredPlace", into = "StoredPlace")]
pub(super) struct Place {
    pub whole: i128,
    pub fraction: f64,
}

/// The camera's centre is on the board, so it is stored in 64 bits.
#[derive(Serialize, Deserialize)]
struct StoredPlace(u64, f64);

impl From<Place> for StoredPlace {
    fn from(place: Place) -> Self {
        Self(place.whole as u64, place.fraction)
    }
}

impl From<StoredPlace> for Place {
    fn from(StoredPlace(whole, fraction): StoredPlace) -> Self {
        Self {
            whole: whole.into(),
            fraction,
        }
    }
}

impl Place {
    pub fn middle_of(first: u64, last: u64) -> Self {
        let twice = i128::from(first) + i128::from(last) + 1;
        Self {
            whole: twice / 2,
            fraction: (twice % 2) as f64 / 2.0,
        }
    }

    pub fn plus(self, cells: f64) -> Self {
        let sum = self.fraction + cells;
        Self {
            whole: self.whole.saturating_add(sum.floor() as i128),
            fraction: sum - sum.floor(),
        }
    }

    pub fn cells_to(self, whole: i128) -> f64 {
        whole.saturating_sub(self.whole) as f64 - self.fraction
    }

    /// The nearest place on a board of this size.
    pub fn within(self, side: u64) -> Self {
        let end = i128::from(side);
        if (0..end).contains(&self.whole) {
            return self;
        }
        Self {
            whole: self.whole.clamp(0, end),
            fraction: 0.0,
        }
    }
}
