//! How someone has set the review and the bots up.

use serde::{Deserialize, Serialize};

/// The milliseconds that people can choose among.
pub const THINKING_TIMES: [u32; 5] = [250, 1000, 3000, 10_000, 30_000];

/// A tab stores these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Whether the shown position is analysed, while the review is open.
    pub runs_analysis: bool,
    /// For a bot's move and a running analysis. Hints and reviews take their times from it.
    thinking_ms: u32,
    pub numbers_moves: bool,
    /// Whether cells have names such as h8, where the board is small enough.
    pub names_cells: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            runs_analysis: false,
            thinking_ms: 1000,
            numbers_moves: false,
            names_cells: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Analysis(bool),
    MoveNumbers(bool),
    CellNames(bool),
    ThinkingTime(u32),
}

impl Options {
    pub(super) fn set(&mut self, choice: Choice) {
        match choice {
            Choice::Analysis(is_on) => self.runs_analysis = is_on,
            Choice::MoveNumbers(is_on) => self.numbers_moves = is_on,
            Choice::CellNames(is_on) => self.names_cells = is_on,
            Choice::ThinkingTime(milliseconds) => self.thinking_ms = milliseconds,
        }
    }

    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    pub fn thinking_ms(&self) -> u32 {
        self.thinking_ms
            .clamp(THINKING_TIMES[0], THINKING_TIMES[THINKING_TIMES.len() - 1])
    }
}
