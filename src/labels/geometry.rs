//! Rectangles of cells, and the positions of a label around its point. The y axis points up.

use serde::{Deserialize, Serialize};

/// Where a label lies, seen from its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Position {
    TopLeft,
    BottomLeft,
    TopRight,
    BottomRight,
    Right,
    Left,
    Top,
    Bottom,
}

/// How a label lies along one axis, seen from its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    /// To the left, or below.
    Before,
    Centred,
    /// To the right, or above.
    After,
}

impl Position {
    /// In the order in which the greedy of 1997 tries them.
    pub const CORNERS: [Self; 4] = [
        Self::TopLeft,
        Self::BottomLeft,
        Self::TopRight,
        Self::BottomRight,
    ];

    /// In the order in which cartographers prefer them, after Yoeli.
    pub const ALL: [Self; 8] = [
        Self::TopRight,
        Self::TopLeft,
        Self::BottomRight,
        Self::BottomLeft,
        Self::Right,
        Self::Left,
        Self::Top,
        Self::Bottom,
    ];

    pub fn is_corner(self) -> bool {
        Self::CORNERS.contains(&self)
    }

    pub fn horizontal(self) -> Alignment {
        match self {
            Self::TopLeft | Self::Left | Self::BottomLeft => Alignment::Before,
            Self::Top | Self::Bottom => Alignment::Centred,
            Self::TopRight | Self::Right | Self::BottomRight => Alignment::After,
        }
    }

    pub fn vertical(self) -> Alignment {
        match self {
            Self::BottomLeft | Self::Bottom | Self::BottomRight => Alignment::Before,
            Self::Left | Self::Right => Alignment::Centred,
            Self::TopLeft | Self::Top | Self::TopRight => Alignment::After,
        }
    }
}

impl Alignment {
    /// The first cell of a label of this length, which leaves a gap beside the cell `at`.
    pub(super) fn start(self, at: i64, gap: i64, length: i64) -> i64 {
        match self {
            Self::Before => at - gap - length,
            Self::Centred => at - length / 2,
            Self::After => at + gap + 1,
        }
    }
}

/// For each point, the position of its label.
pub type Placing = Vec<Option<Position>>;

/// The cells from `left` to `right` and from `bottom` to `top`, ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
pub struct Area {
    pub left: i64,
    pub bottom: i64,
    pub right: i64,
    pub top: i64,
}

impl Area {
    pub fn new(left: i64, bottom: i64, width: i64, height: i64) -> Self {
        Self {
            left,
            bottom,
            right: left + width - 1,
            top: bottom + height - 1,
        }
    }

    pub fn meets(self, other: Self) -> bool {
        self.left <= other.right
            && other.left <= self.right
            && self.bottom <= other.top
            && other.bottom <= self.top
    }

    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn width(self) -> i64 {
        self.right - self.left + 1
    }

    pub fn height(self) -> i64 {
        self.top - self.bottom + 1
    }

    /// The smallest area that contains both.
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            bottom: self.bottom.min(other.bottom),
            right: self.right.max(other.right),
            top: self.top.max(other.top),
        }
    }
}
