//! Stepping through a script.
//!
//! The script has already run to its end. A step only moves the board along the game's log.

use std::ops::Range;

use super::{Script, TheirOutput, Verdict};
use crate::app::Travel;
use crate::judge::{Difference, Fault, cell_of};
use crate::play::history::PositionId;
use crate::script::{Command, Mark, Transcript, first_line};

pub(super) const MAX_DEBUGGED_LINES: u64 = 5_000_000;

pub enum DebugRequest {
    Line(usize),
    Compare(TheirOutput),
}

pub struct Debugger {
    /// How far the run had got before its first line, and after each.
    marks: Vec<Mark>,
    /// The game's position at the end of the run.
    pub(super) end: PositionId,
    /// The board shows the state after this line, or before the first if it is 0.
    pub line: usize,
    /// That line, as it was typed and as it was read.
    pub text: String,
    pub command: Option<Command>,
    /// What the run is compared with, and what has come of that.
    pub theirs: Option<TheirOutput>,
    pub verdict: Option<Verdict>,
    /// It waits until the view has been fitted to the whole run.
    pub(super) first_request: Option<DebugRequest>,
}

impl Debugger {
    pub(super) fn new(marks: Vec<Mark>, end: PositionId, request: DebugRequest) -> Self {
        Self {
            marks,
            end,
            line: 0,
            text: String::new(),
            command: None,
            theirs: None,
            verdict: None,
            first_request: Some(request),
        }
    }

    pub fn last_line(&self) -> usize {
        self.marks.len() - 1
    }

    /// The lines of the output that a line of the script has printed.
    pub(super) fn printed_by(&self, line: usize) -> Range<usize> {
        let start = self.marks[line.saturating_sub(1)].printed as usize;
        start..self.marks[line].printed as usize
    }

    /// The line of the script that has printed a line of the output.
    pub fn source_of(&self, output_line: usize) -> Option<usize> {
        let line = self
            .marks
            .partition_point(|mark| mark.printed as usize <= output_line);
        (line <= self.last_line()).then_some(line)
    }

    /// The line that a step through the history stands for.
    pub fn line_after(&self, travel: Travel) -> Option<usize> {
        match travel {
            Travel::Back => Some(self.line.saturating_sub(1)),
            Travel::Forward => Some(self.line + 1),
            Travel::ToStart => Some(0),
            Travel::ToEnd => Some(self.last_line()),
            Travel::Undo | Travel::Redo | Travel::To(_) => None,
        }
    }

    pub(super) fn edits_after_line(&self) -> usize {
        (self.marks[self.last_line()].edits - self.marks[self.line].edits) as usize
    }

    /// The other program's fault, while the board shows the moment of it.
    pub fn fault_on_show(&self) -> Option<&Fault> {
        match &self.verdict {
            Some(Verdict::Differs { line, fault, .. }) if *line == self.line => Some(fault),
            _ => None,
        }
    }

    /// Whether a line of their output is an extra cell of the answer that is on show.
    pub fn is_extra_in_theirs(&self, index: usize, text: &str) -> bool {
        let Some(Fault::Cells {
            missing,
            extra,
            off_board,
        }) = self.fault_on_show()
        else {
            return false;
        };
        let right = self.printed_by(self.line);
        let end = right.end - missing.len() + extra.len() + off_board.len();
        (right.start + 1..end).contains(&index)
            && cell_of(text).is_none_or(|cell| extra.binary_search(&cell).is_ok())
    }

    /// The line of the script that is to blame for a difference, and its fault.
    pub(super) fn blame(&self, script: &Script, difference: Difference) -> (usize, Fault) {
        let start = difference.answer.start;
        // The lines that print nothing and come just before the answer are suspects too.
        let first = start
            .checked_sub(1)
            .and_then(|before| self.source_of(before))
            .unwrap_or(0)
            + 1;
        let lines = (first..=self.last_line()).zip(script.lines_from(first - 1));
        let commands = lines.map(|(line, text)| {
            (
                first_line(text.as_bytes()).command.ok().flatten(),
                self.printed_by(line),
            )
        });
        match difference.echo_of_free_cell(commands) {
            Some(offset) => (first + offset, Fault::EchoOfFreeCell),
            None => (
                self.source_of(start).unwrap_or(self.last_line()),
                difference.fault,
            ),
        }
    }

    /// The run's own output from a line on. Questions at the prompt may have added to it since.
    pub(super) fn output_from<'a>(
        &self,
        transcript: &'a Transcript,
        start: usize,
    ) -> impl Iterator<Item = String> + use<'a> {
        let end = self.printed_by(self.last_line()).end;
        transcript
            .lines_from(start)
            .take(end - start)
            .map(String::from)
    }
}
