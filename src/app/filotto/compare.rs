//! Comparing the console's output with another program's, in the debugger.

use super::look::ViewTarget;
use super::{Debugger, Model, Script};
use crate::Cell;
use crate::app::work::{Unfinished, Work};
use crate::judge::{CellReason, Difference, Fault, Strictness, cell_of, first_difference};
use crate::script::{ScriptTarget, Transcript, first_line};

const LINES_COMPARED_AT_ONCE: usize = 4096;
pub const CELLS_EXPLAINED: usize = 50;

/// Another program's output for the script.
#[derive(Clone)]
pub struct TheirOutput {
    pub text: Script,
    pub line_count: usize,
    strictness: Strictness,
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
    fn missing_last_line_feed(&self, start: usize) -> Option<Difference> {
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

impl Debugger {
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
    fn blame(&self, script: &Script, difference: Difference) -> (usize, Fault) {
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
    fn output_from<'a>(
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

impl Model {
    /// Compares some more lines.
    pub(super) fn advance_comparison(&mut self) -> Work {
        let Some(debugger) = &mut self.page.debugger else {
            return Ok(());
        };
        let (Some(theirs), Some(Verdict::Reading { lines_agreed })) =
            (debugger.theirs.clone(), &debugger.verdict)
        else {
            return Ok(());
        };
        let ours = debugger.output_from(&self.page.console.transcript, *lines_agreed);
        let pairs = ours
            .zip(theirs.text.lines_from(*lines_agreed))
            .take(LINES_COMPARED_AT_ONCE);
        let agree = |(ours, line): &(String, &str)| theirs.strictness.accepts(ours, line);
        let newly_agreed = pairs.take_while(agree).count();
        let lines_agreed = lines_agreed + newly_agreed;
        if newly_agreed == LINES_COMPARED_AT_ONCE {
            debugger.verdict = Some(Verdict::Reading { lines_agreed });
        } else {
            self.give_verdict(&theirs, lines_agreed);
        }
        Err(Unfinished)
    }

    fn give_verdict(&mut self, theirs: &TheirOutput, lines_agreed: usize) {
        let Some(debugger) = &mut self.page.debugger else {
            return;
        };
        let transcript = &self.page.console.transcript;
        // The last list that agrees may go on too far in theirs, so it is read again.
        let last_agreed = debugger.source_of(lines_agreed.saturating_sub(1));
        let start = last_agreed.map_or(0, |line| debugger.printed_by(line).start);
        let difference = first_difference(
            &mut debugger.output_from(transcript, start),
            &mut theirs.text.lines_from(start).map(String::from),
            theirs.strictness,
        );
        let difference = difference.or_else(|| theirs.missing_last_line_feed(start));
        let Some(mut difference) = difference else {
            debugger.verdict = Some(Verdict::Same);
            return self.step_to(usize::MAX);
        };

        let answer_start = start + difference.answer.start;
        difference.answer = answer_start..start + difference.answer.end;
        let (line, fault) = debugger.blame(&self.page.console.script, difference);
        let first_missing = match &fault {
            Fault::Cells { missing, .. } => missing.first().copied(),
            _ => None,
        };
        let offset_of_missing = first_missing.and_then(|cell| {
            let mut answer = debugger.output_from(transcript, answer_start);
            answer.position(|text| cell_of(&text) == Some(cell))
        });
        let suspects = None;
        debugger.verdict = Some(Verdict::Differs {
            line,
            fault,
            suspects,
        });
        self.step_to(line);
        if let Some(offset) = offset_of_missing {
            let row = answer_start + offset;
            self.page.console.output_sought.ask_for(row..row + 1);
        }
    }

    /// Finds the reasons for a list's wrong cells.
    pub(super) fn explain_wrong_cells(&mut self) -> Work {
        let Some(debugger) = &mut self.page.debugger else {
            return Ok(());
        };
        let Some(Verdict::Differs {
            line,
            fault: Fault::Cells { missing, extra, .. },
            suspects: suspects @ None,
        }) = &mut debugger.verdict
        else {
            return Ok(());
        };
        let Some(command) = debugger.command.filter(|_| *line == debugger.line) else {
            return Ok(());
        };
        let board = self.open.document.board_mut();
        let missing = missing
            .iter()
            .take(CELLS_EXPLAINED)
            .map(|&cell| (cell, true));
        let extra = extra
            .iter()
            .take(CELLS_EXPLAINED)
            .map(|&cell| (cell, false));
        let explain = |(cell, is_missing)| {
            let why = CellReason::of(board, command, cell)?;
            Some(Suspect {
                cell,
                is_missing,
                why,
            })
        };
        let explained = suspects.insert(missing.chain(extra).filter_map(explain).collect());
        let on_board = explained
            .iter()
            .find(|suspect| suspect.why != CellReason::OffBoard);
        let subject = on_board.map(|suspect| suspect.cell);
        self.page.view_target = Some(ViewTarget::DebuggedLine(subject));
        Err(Unfinished)
    }
}
