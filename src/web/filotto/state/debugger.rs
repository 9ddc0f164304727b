//! Stepping through a script, and comparing its output with another program's.
//!
//! The script has already run to its end. A step only moves the board along the game's log.

use std::ops::Range;

use super::work::Aim;
use super::{Script, State};
use crate::Cell;
use crate::judge::{CellReason, Difference, Fault, Strictness, cell_of, first_difference};
use crate::script::{Command, Mark, ScriptTarget, first_line};
use crate::web::filotto::text;

pub(super) const MAX_DEBUGGED_LINES: u64 = 5_000_000;
const LINES_COMPARED_AT_ONCE: usize = 4096;
const CELLS_EXPLAINED: usize = 50;

/// What someone asked of the debugger.
#[derive(Clone)]
pub enum Request {
    Line(usize),
    Compare(Script),
}

pub struct Debugger {
    /// How far the run had got before its first line, and after each.
    marks: Vec<Mark>,
    /// The board shows the state after this line, or before the first if it is 0.
    pub line: usize,
    pub text: String,
    pub command: Option<Command>,
    pub verdict: Option<Verdict>,
    /// It waits until the view has been fitted to the whole run.
    first_request: Option<Request>,
}

pub enum Verdict {
    /// With how many of its lines are known to agree.
    Reading(Script, usize),
    Same,
    Differs {
        line: usize,
        fault: Fault,
        /// The first of the wrong cells, once the board has reached that line.
        suspects: Option<Vec<Suspect>>,
    },
}

pub struct Suspect {
    pub cell: Cell,
    /// Or else extra.
    pub missing: bool,
    pub why: CellReason,
}

impl Debugger {
    pub(super) fn new(marks: Vec<Mark>, request: Request) -> Self {
        Self {
            marks,
            line: 0,
            text: String::new(),
            command: None,
            verdict: None,
            first_request: Some(request),
        }
    }

    pub fn last_line(&self) -> usize {
        self.marks.len() - 1
    }

    /// The output lines that the current line has printed.
    pub fn printed(&self) -> Range<usize> {
        self.marks[self.line.saturating_sub(1)].printed as usize
            ..self.marks[self.line].printed as usize
    }

    /// The line of the script that has printed an output line.
    pub fn source_of(&self, output_line: usize) -> Option<usize> {
        Some(
            self.marks
                .partition_point(|mark| mark.printed as usize <= output_line),
        )
        .filter(|&line| line <= self.last_line())
    }

    /// The other program's fault, while the board shows the moment of it.
    pub fn fault_on_show(&self) -> Option<&Fault> {
        match &self.verdict {
            Some(Verdict::Differs { line, fault, .. }) if *line == self.line => Some(fault),
            _ => None,
        }
    }
}

impl State {
    pub(super) fn grant(&mut self, request: Request) {
        // A request that is still waiting is older than this one.
        self.page
            .debugger
            .iter_mut()
            .for_each(|debugger| debugger.first_request = None);
        match (request, &mut self.page.debugger) {
            (Request::Line(line), _) => _ = self.step_to(line),
            (Request::Compare(theirs), Some(debugger)) => {
                debugger.verdict = Some(Verdict::Reading(theirs, 0))
            }
            (Request::Compare(_), None) => {}
        }
    }

    fn step_to(&mut self, line: usize) -> Option<()> {
        let debugger = self.page.debugger.as_mut()?;
        debugger.line = line.min(debugger.last_line());
        let (line, printed) = (debugger.line as u64, debugger.printed());
        let typed = line
            .checked_sub(1)
            .and_then(|index| self.page.console.script.lines_from(index).next())
            .unwrap_or_default();
        debugger.command = first_line(typed.as_bytes()).command.ok().flatten();
        debugger.text = typed.trim().chars().take(80).collect();
        self.document.game.rewind(
            (debugger.marks[debugger.last_line()].edits - debugger.marks[debugger.line].edits)
                as usize,
        );

        let first_listed = self
            .page
            .console
            .transcript
            .borrow()
            .lines_from(printed.start)
            .take(printed.len())
            .nth(1)
            .and_then(|line| cell_of(&line));
        self.page.aim = Some(Aim::Line(
            debugger.command.and_then(Command::cell).or(first_listed),
        ));
        self.announcement = text::debugger_status(debugger.line, &debugger.text);
        self.page.console.reveal = (printed, self.page.console.reveal.1 + 1);
        self.page
            .console
            .show_excerpt(line.saturating_sub(2).max(1));
        (self.page.selected, self.cursor) = (None, None);
        Some(())
    }

    /// Takes the board back to the end of the run.
    pub fn leave_debugger(&mut self) {
        if self.page.debugger.take().is_some() {
            let game = &mut self.document.game;
            game.show(game.history().shown());
        }
    }

    /// Does a little of what the debugger has been asked, and returns `None` if there is nothing left.
    pub(super) fn advance_debugger(&mut self) -> Option<()> {
        let Some(request) = self.page.debugger.as_mut()?.first_request.take() else {
            return self.compare();
        };
        self.grant(request);
        Some(())
    }

    fn compare(&mut self) -> Option<()> {
        let (debugger, board) = (self.page.debugger.as_mut()?, self.document.game.board());
        let (theirs, agreed) = match debugger.verdict.as_mut()? {
            Verdict::Reading(theirs, agreed) => (theirs.clone(), agreed),
            Verdict::Differs {
                line,
                fault: Fault::Cells { missing, extra },
                suspects: suspects @ None,
            } if *line == debugger.line => {
                let found = suspects.insert(Vec::new());
                for (cells, missing) in [(missing, true), (extra, false)] {
                    for &cell in cells.iter().take(CELLS_EXPLAINED) {
                        found.push(Suspect {
                            cell,
                            missing,
                            why: CellReason::of(board, debugger.command?, cell)?,
                        });
                    }
                }
                self.page.aim = Some(Aim::Line(
                    found
                        .iter()
                        .find(|suspect| suspect.why != CellReason::OffBoard)
                        .map(|suspect| suspect.cell),
                ));
                return Some(());
            }
            _ => return None,
        };
        let (transcript, total) = (
            self.page.console.transcript.clone(),
            debugger.marks[debugger.marks.len() - 1].printed as usize,
        );
        let transcript = transcript.borrow();
        let ours = |start: usize| {
            transcript
                .lines_from(start)
                .take(total - start)
                .map(String::from)
        };
        let pairs = ours(*agreed)
            .zip(theirs.lines_from(*agreed as u64))
            .take(LINES_COMPARED_AT_ONCE);
        let count = pairs
            .take_while(|(ours, theirs)| Strictness::Lenient.accepts(ours, theirs))
            .count();
        *agreed += count;
        if count == LINES_COMPARED_AT_ONCE {
            return Some(());
        }
        // The last list that agrees may go on too far in theirs, so it is read again.
        let last_agreed = agreed.saturating_sub(1);
        let start = debugger
            .source_of(last_agreed)
            .map_or(0, |line| debugger.marks[line - 1].printed as usize);
        let Some(Difference { answer, fault }) = first_difference(
            &mut ours(start),
            &mut theirs.lines_from(start as u64),
            Strictness::Lenient,
        ) else {
            debugger.verdict = Some(Verdict::Same);
            return self.step_to(usize::MAX);
        };
        let line = debugger
            .source_of(start + answer)
            .unwrap_or(debugger.last_line());
        let first_missing = if let Fault::Cells { missing, .. } = &fault {
            missing.first().copied()
        } else {
            None
        };
        let row = first_missing
            .and_then(|cell| ours(start + answer).position(|line| cell_of(&line) == Some(cell)));
        debugger.verdict = Some(Verdict::Differs {
            line,
            fault,
            suspects: None,
        });
        self.step_to(line)?;
        if let Some(row) = row {
            self.page.console.reveal.0 = start + answer + row..start + answer + row + 1;
        }
        Some(())
    }
}
