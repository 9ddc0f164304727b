//! The puzzles that come with the product. Each collection is one file, with a puzzle on a line.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::code::{read_cells, write_cells};
use super::{Puzzle, Setting};
use crate::Cell;
use crate::filotto::RowRule;
use crate::play::history::Fingerprint;

/// The ratings of the daily puzzles: enough to think about, and within most people's reach.
const DAILY_RATINGS: std::ops::RangeInclusive<u16> = 900..=1700;

/// Each has a rating of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Collection {
    #[default]
    Gomoku,
    Exact,
    Renju,
    Groups,
    Hex,
}

impl Collection {
    pub const ALL: [Self; 5] = [
        Self::Gomoku,
        Self::Exact,
        Self::Renju,
        Self::Groups,
        Self::Hex,
    ];

    pub fn of(setting: Setting) -> Self {
        match setting {
            Setting::Hex(_) => Self::Hex,
            Setting::Rows(_) if setting.players() > 2 => Self::Groups,
            Setting::Rows(rules) => match rules.row_rule {
                RowRule::Freestyle => Self::Gomoku,
                RowRule::Exact => Self::Exact,
                RowRule::Renju => Self::Renju,
            },
        }
    }

    pub fn name(self) -> &'static str {
        self.path()
            .trim_start_matches("puzzle-set/")
            .trim_end_matches(".txt")
    }

    /// Among the site's files.
    pub fn path(self) -> &'static str {
        match self {
            Self::Gomoku => "puzzle-set/gomoku.txt",
            Self::Exact => "puzzle-set/exact.txt",
            Self::Renju => "puzzle-set/renju.txt",
            Self::Groups => "puzzle-set/groups.txt",
            Self::Hex => "puzzle-set/hex.txt",
        }
    }

    /// The file itself. A page fetches it instead.
    #[cfg(feature = "cli")]
    pub fn shipped(self) -> &'static str {
        match self {
            Self::Gomoku => include_str!("../web/static/puzzle-set/gomoku.txt"),
            Self::Exact => include_str!("../web/static/puzzle-set/exact.txt"),
            Self::Renju => include_str!("../web/static/puzzle-set/renju.txt"),
            Self::Groups => include_str!("../web/static/puzzle-set/groups.txt"),
            Self::Hex => include_str!("../web/static/puzzle-set/hex.txt"),
        }
    }
}

/// A line of a collection. Its puzzle is read only when it is wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub code: String,
    pub rating: u16,
    pub first_moves: Vec<Cell>,
}

impl Entry {
    /// `None` unless the text is a whole collection, and not a host's page for a missing file.
    pub fn read_all(file: &str) -> Option<Vec<Self>> {
        let entries: Vec<Self> = file.lines().map(Self::read).collect::<Option<_>>()?;
        (!entries.is_empty()).then_some(entries)
    }

    fn read(line: &str) -> Option<Self> {
        let mut words = line.split(' ');
        Some(Self {
            rating: words.next()?.parse().ok()?,
            code: words.next()?.into(),
            first_moves: read_cells(words.next()?)?,
        })
    }

    pub fn puzzle(&self) -> Option<Puzzle> {
        self.code.parse().ok()
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first_moves = write_cells(self.first_moves.iter().copied());
        write!(f, "{} {} {first_moves}", self.rating, self.code)
    }
}

/// A date, as the days since 1 January 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub u32);

impl Day {
    /// Three days have plain gomoku, which needs no rule to be learnt.
    const WEEK: [Collection; 7] = [
        Collection::Gomoku,
        Collection::Groups,
        Collection::Gomoku,
        Collection::Hex,
        Collection::Gomoku,
        Collection::Renju,
        Collection::Exact,
    ];

    pub fn collection(self) -> Collection {
        Self::WEEK[self.0 as usize % Self::WEEK.len()]
    }

    /// Its puzzle, among those of its collection. None comes again until all have had their day.
    pub fn puzzle_among(self, entries: &[Entry]) -> Option<&Entry> {
        let mut suitable = Vec::from_iter(
            entries
                .iter()
                .filter(|entry| DAILY_RATINGS.contains(&entry.rating)),
        );
        suitable.sort_by_cached_key(|entry| Fingerprint::default().with_text(&entry.code));
        let (weeks, weekday) = (
            self.0 as usize / Self::WEEK.len(),
            self.0 as usize % Self::WEEK.len(),
        );
        let turns_in = |days: &[Collection]| {
            days.iter()
                .filter(|&&other| other == self.collection())
                .count()
        };
        let earlier_turns = weeks * turns_in(&Self::WEEK) + turns_in(&Self::WEEK[..weekday]);
        suitable
            .get(earlier_turns.checked_rem(suitable.len())?)
            .copied()
    }
}
