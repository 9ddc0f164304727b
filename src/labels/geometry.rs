//! Rectangles of cells, lines, and the positions of a label around its point. The y axis points up.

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
    /// Further off, at the end of a leader line.
    Led(Offset),
    /// Where someone has put it, whatever dots are there. It has a leader if it is far enough off.
    Dragged(Offset),
}

/// The cells from a point to the middle of its label.
pub type Offset = [i32; 2];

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

    /// `None` if it is beside its point.
    pub fn offset(self) -> Option<Offset> {
        match self {
            Self::Led(offset) | Self::Dragged(offset) => Some(offset),
            _ => None,
        }
    }

    pub fn is_dragged(self) -> bool {
        matches!(self, Self::Dragged(_))
    }

    pub fn horizontal(self) -> Alignment {
        match self {
            Self::Led([x, _]) | Self::Dragged([x, _]) => Alignment::towards(x),
            Self::TopLeft | Self::Left | Self::BottomLeft => Alignment::Before,
            Self::Top | Self::Bottom => Alignment::Centred,
            Self::TopRight | Self::Right | Self::BottomRight => Alignment::After,
        }
    }

    pub fn vertical(self) -> Alignment {
        match self {
            Self::Led([_, y]) | Self::Dragged([_, y]) => Alignment::towards(y),
            Self::BottomLeft | Self::Bottom | Self::BottomRight => Alignment::Before,
            Self::Left | Self::Right => Alignment::Centred,
            Self::TopLeft | Self::Top | Self::TopRight => Alignment::After,
        }
    }
}

impl Alignment {
    fn towards(offset: i32) -> Self {
        match offset {
            ..0 => Self::Before,
            0 => Self::Centred,
            1.. => Self::After,
        }
    }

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

/// A straight line between the bottom-left corners of two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub from: [i32; 2],
    pub to: [i32; 2],
}

impl Line {
    pub fn length(self) -> f64 {
        let [across, up] = [0, 1].map(|axis| f64::from(self.to[axis] - self.from[axis]));
        across.hypot(up)
    }

    pub fn bounds(self) -> Area {
        let [from, to] = [self.from, self.to].map(|[x, y]| Area::new(x.into(), y.into(), 1, 1));
        from.union(to)
    }

    /// Whether its extension has some of these points on each side, or touches one.
    fn divides(self, points: &[[i64; 2]]) -> bool {
        let [from, to] = [self.from, self.to].map(|end| end.map(i64::from));
        let side = |&[x, y]: &[i64; 2]| {
            (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0])
        };
        points.iter().any(|point| side(point) >= 0) && points.iter().any(|point| side(point) <= 0)
    }

    pub fn crosses(self, other: Self) -> bool {
        let ends = |line: Self| [line.from, line.to].map(|end| end.map(i64::from));
        self.bounds().meets(other.bounds())
            && self.divides(&ends(other))
            && other.divides(&ends(self))
    }

    pub fn meets(self, area: Area) -> bool {
        let Area { left, bottom, .. } = area;
        let right = area.right + 1;
        let top = area.top + 1;
        self.bounds().meets(area)
            && self.divides(&[[left, bottom], [left, top], [right, bottom], [right, top]])
    }
}

/// All that a labelled point takes up.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub position: Position,
    pub dot: Area,
    pub label: Area,
    pub leader: Option<Line>,
}

impl Footprint {
    /// Whether the two cannot both be labelled so.
    #[inline]
    pub fn clashes_with(&self, other: &Self) -> bool {
        self.label.meets(other.label)
            || self.hides_dot_of(other)
            || other.hides_dot_of(self)
            || self.is_leader_crossed_by(other)
            || other.leader.is_some_and(|leader| leader.meets(self.label))
    }

    #[inline]
    fn hides_dot_of(&self, other: &Self) -> bool {
        self.label.meets(other.dot) && !self.position.is_dragged()
    }

    #[inline]
    pub fn is_leader_crossed_by(&self, other: &Self) -> bool {
        self.leader.is_some_and(|own| {
            own.meets(other.label) || other.leader.is_some_and(|other| own.crosses(other))
        })
    }

    pub fn extent(&self) -> Area {
        self.label.union(self.dot)
    }
}
