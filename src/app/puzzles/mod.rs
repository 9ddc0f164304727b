//! The Puzzles page. Its document is someone's progress, and the puzzle on the board is only a tab's.

mod document;
mod opening;
mod page;
mod shelf;
mod sitting;
mod solving;
mod words;

pub use document::Logbook;
pub use sitting::{Hint, Sitting, Source, Stage};

use crate::app::Memo;
use crate::puzzle::progress::{Difficulty, PuzzleId};
use crate::puzzle::set::{Collection, Day};
use shelf::Shelf;

pub type Model = super::Model<Puzzles>;
pub type Action = super::ActionOf<Puzzles>;
type Shell = super::Shell<Logbook>;

/// What a link has between its `#` and a puzzle's code.
pub const LINK_PREFIX: &str = "#puzzle=";
const MS_PER_DAY: f64 = 86_400_000.0;

#[derive(Default)]
pub struct Puzzles {
    sitting: Option<Sitting>,
    /// What is to be opened, once the progress and its collection are there.
    wanted: Option<Track>,
    pub difficulty: Difficulty,
    /// Those that were left unfinished in this tab, and are not offered again in it.
    skipped: Vec<PuzzleId>,
    shelf: Shelf,
    /// Those of puzzles that are not safely stored yet.
    memos: Vec<Memo>,
    /// The highest rung that the game pages know of.
    rung_in_memos: u8,
    /// It is then asked nothing until someone acts again.
    has_worker_failed: bool,
    /// When the last stone was placed, for its animation.
    pub moved_at: f64,
}

/// Where the next puzzle is to come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Track {
    FirstSteps,
    Daily,
    Collection(Collection),
    Own,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PuzzleAction {
    Choose(Track),
    /// With a link's code.
    OpenLink(String),
    /// These two have the code of one of someone's own.
    OpenOwn(String),
    RemoveOwn(String),
    SetDifficulty(Difficulty),
    Next,
    Retry,
    Hint,
    ShowSolution,
    Study,
}

impl From<PuzzleAction> for Action {
    fn from(action: PuzzleAction) -> Self {
        Self::Page(action)
    }
}

impl Shell {
    /// By the calendar on the wall, so that a streak follows someone's own days.
    pub fn today(&self) -> Day {
        Day(((self.now() + self.utc_offset_ms) / MS_PER_DAY) as u32)
    }
}

impl Puzzles {
    pub fn sitting(&self) -> Option<&Sitting> {
        self.sitting.as_ref()
    }

    pub fn is_loading(&self) -> bool {
        self.wanted.is_some()
    }
}
