//! Another program's output, and what comes of comparing it with the console's.

use super::Script;
use crate::Cell;
use crate::judge::{CellReason, Difference, Fault, Strictness};

pub const CELLS_EXPLAINED: usize = 50;

/// Another program's output for the script.
#[derive(Clone)]
pub struct TheirOutput {
    pub text: Script,
    pub line_count: usize,
    pub(super) strictness: Strictness,
    /// The judge's, if it comes from a failure's file. Only that tells of a crash.
    pub verdict: Option<String>,
}

impl TheirOutput {
    pub fn new(text: Script, strictness: Strictness) -> Self {
        let line_count = text.lines_from(0).count();
        Self {
            text,
            line_count,
            strictness,
            verdict: None,
        }
    }

    /// The answer's lines count from `start`.
    pub(super) fn missing_last_line_feed(&self, start: usize) -> Option<Difference> {
        if self.strictness == Strictness::Lenient || self.text.text.ends_with('\n') {
            return None;
        }
        let (index, last_line) = self.text.lines_from(start).enumerate().last()?;
        Some(Difference::missing_last_line_feed(index, last_line))
    }
}

pub enum Verdict {
    Reading {
        lines_agreed: usize,
    },
    Same,
    Differs {
        /// Of the script.
        line: usize,
        fault: Fault,
        /// The first of the wrong cells, once the board has reached that line.
        suspects: Option<Vec<Suspect>>,
    },
}

/// A cell that the other program has got wrong.
pub struct Suspect {
    pub cell: Cell,
    /// Or else it is extra.
    pub is_missing: bool,
    pub why: CellReason,
}
