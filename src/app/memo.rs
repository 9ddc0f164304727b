//! What one page leaves in the browser for the others, since each has a database of its own.

use std::fmt;

const CLIMBED: &str = "climbed ";
const PUZZLE: &str = "puzzle ";

/// A memo is never changed, only left or dropped, so tabs cannot overwrite each other's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Memo {
    /// The bot on this rung of the ladder has been beaten.
    Climbed(u8),
    /// The code of a puzzle from a review. The Puzzles page drops it once it has stored it.
    Puzzle(String),
}

impl Memo {
    pub fn read(text: &str) -> Option<Self> {
        match text.strip_prefix(CLIMBED) {
            Some(rung) => rung.parse().ok().map(Self::Climbed),
            None => Some(Self::Puzzle(text.strip_prefix(PUZZLE)?.into())),
        }
    }

    /// The highest rung among some, or 0.
    pub fn highest_rung(memos: &[Self]) -> u8 {
        let rung = |memo: &Self| match memo {
            Self::Climbed(rung) => *rung,
            Self::Puzzle(_) => 0,
        };
        memos.iter().map(rung).max().unwrap_or(0)
    }
}

impl fmt::Display for Memo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Climbed(rung) => write!(f, "{CLIMBED}{rung}"),
            Self::Puzzle(code) => write!(f, "{PUZZLE}{code}"),
        }
    }
}
