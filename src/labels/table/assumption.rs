//! What a reader has had to assume, which the user is told.

use super::Origin;

/// Some rows, of which a message names only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SomeRows {
    pub first: Origin,
    pub others: usize,
}

impl SomeRows {
    pub(super) fn of(mut origins: impl Iterator<Item = Origin>) -> Option<Self> {
        Some(Self {
            first: origins.next()?,
            others: origins.count(),
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Assumption {
    /// Where no heading is a usual one, the first row is told from the points by its words.
    Headings(Origin),
    NoHeadings(Origin),
    /// Every row is one cell longer than the headings, as R writes them.
    RowNames(Origin),
    StrayQuotes(SomeRows),
    LongCells(SomeRows),
    /// For a number such as `1.234`, whose own column does not show its decimal mark.
    Number {
        origin: Origin,
        found: String,
        value: f64,
    },
    NoPriority(SomeRows),
    UnreadablePriority(SomeRows),
    NoName(SomeRows),
    /// GeoJSON that names a system of coordinates other than WGS 84.
    Degrees {
        system: String,
    },
}

impl Assumption {
    /// `None` if it is about the whole file.
    pub fn rows(&self) -> Option<SomeRows> {
        match *self {
            Self::Headings(origin)
            | Self::NoHeadings(origin)
            | Self::RowNames(origin)
            | Self::Number { origin, .. } => SomeRows::of(std::iter::once(origin)),
            Self::StrayQuotes(rows)
            | Self::LongCells(rows)
            | Self::NoPriority(rows)
            | Self::UnreadablePriority(rows)
            | Self::NoName(rows) => Some(rows),
            Self::Degrees { .. } => None,
        }
    }
}
