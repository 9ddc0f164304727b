//! What someone has said about a table, or what was found out for them.

use super::DecimalMark;
use serde::{Deserialize, Serialize};

/// How a table is to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub columns: Columns,
    /// For a column whose own numbers do not show which it has.
    pub decimal_mark: Option<DecimalMark>,
    pub lowest_first: bool,
    /// Whether the points that lie far from the rest are left out.
    pub skips_strays: bool,
}

impl Reading {
    pub fn of(columns: Columns) -> Self {
        Self {
            columns,
            decimal_mark: None,
            lowest_first: false,
            skips_strays: false,
        }
    }
}

/// The indices of the columns that the points are read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Columns {
    pub name: usize,
    /// Whether x is the longitude, and y the latitude.
    pub is_map: bool,
    pub x: usize,
    pub y: usize,
    pub priority: Option<usize>,
    pub named_if: Option<usize>,
}

impl Columns {
    /// The name, the latitude, the longitude and the population, as the built-in tables have them.
    pub const OF_TOWNS: Self = Self {
        name: 0,
        is_map: true,
        x: 2,
        y: 1,
        priority: Some(3),
        named_if: None,
    };

    pub fn last(self) -> usize {
        let optional = self.priority.max(self.named_if).unwrap_or(0);
        self.name.max(self.x).max(self.y).max(optional)
    }

    pub fn has_axes_of(self, other: Self) -> bool {
        self.axes() == other.axes() && self.is_map == other.is_map
    }

    pub fn axes(self) -> [usize; 2] {
        [self.x, self.y]
    }
}
