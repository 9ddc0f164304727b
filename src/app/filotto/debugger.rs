//! Stepping through a script.
//!
//! The script has already run to its end. A step only moves the board along the game's log.

use std::ops::Range;

use super::look::ViewTarget;
use super::{Model, TheirOutput, Verdict};
use crate::app::work::{Unfinished, Work};
use crate::app::{Dialog, Travel};
use crate::judge::cell_of;
use crate::play::history::PositionId;
use crate::script::{Command, Mark, first_line};
use crate::text;

pub(super) const MAX_DEBUGGED_LINES: u64 = 5_000_000;
const CHARACTERS_QUOTED: usize = 80;
/// How many lines before the current one are shown of a script too large for the editor.
const LINES_OF_CONTEXT: usize = 2;

pub enum DebugRequest {
    Line(usize),
    Compare(TheirOutput),
}

pub struct Debugger {
    /// How far the run had got before its first line, and after each.
    marks: Vec<Mark>,
    /// The game's position at the end of the run.
    end: PositionId,
    /// The board shows the state after this line, or before the first if it is 0.
    pub line: usize,
    /// That line, as it was typed and as it was read.
    pub text: String,
    pub command: Option<Command>,
    /// What the run is compared with, and what has come of that.
    pub theirs: Option<TheirOutput>,
    pub verdict: Option<Verdict>,
    /// It waits until the view has been fitted to the whole run.
    first_request: Option<DebugRequest>,
}

impl Debugger {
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

    fn edits_after_line(&self) -> usize {
        (self.marks[self.last_line()].edits - self.marks[self.line].edits) as usize
    }
}

impl Model {
    pub fn debugged_command(&self) -> Option<Command> {
        self.page.debugger.as_ref()?.command
    }

    pub(super) fn debug(&mut self, request: DebugRequest) {
        if self.page.debugger.is_some() && !self.has_long_job() {
            self.dialog.take_if(|dialog| *dialog == Dialog::Compare);
            self.carry_out(request);
        } else {
            self.unless_busy(|model| model.run_script(Some(request)));
        }
    }

    pub(super) fn open_debugger(&mut self, marks: Vec<Mark>, request: DebugRequest) {
        self.page.debugger = Some(Debugger {
            marks,
            end: self.document().history().shown_position(),
            line: 0,
            text: String::new(),
            command: None,
            theirs: None,
            verdict: None,
            first_request: Some(request),
        });
    }

    /// Takes the board back to the end of the run.
    pub(super) fn leave_debugger(&mut self) {
        if self.page.debugger.take().is_some() {
            let game = &mut self.open.document;
            game.show(game.history().shown());
        }
    }

    /// Takes another version of the game to the debugger's line, and returns whether that is
    /// possible. If not, the debugger closes.
    pub(super) fn resume_debugger(&mut self) -> bool {
        let game = &mut self.open.document;
        let position = game.history().shown_position();
        self.page
            .debugger
            .take_if(|debugger| debugger.end != position);
        let Some(debugger) = &self.page.debugger else {
            return false;
        };
        game.rewind(debugger.edits_after_line());
        true
    }

    pub(super) fn carry_out(&mut self, request: DebugRequest) {
        let Some(debugger) = &mut self.page.debugger else {
            return;
        };
        // A request that is still waiting is older than this one.
        debugger.first_request = None;
        match request {
            DebugRequest::Line(line) => self.step_to(line),
            DebugRequest::Compare(theirs) => {
                debugger.theirs = Some(theirs);
                debugger.verdict = Some(Verdict::Reading { lines_agreed: 0 });
            }
        }
    }

    pub(super) fn step_to(&mut self, line: usize) {
        let Some(debugger) = &mut self.page.debugger else {
            return;
        };
        let console = &mut self.page.console;
        let line = line.min(debugger.last_line());
        let index = line.checked_sub(1);
        let typed = index.and_then(|index| console.script.lines_from(index).next());
        let typed = typed.unwrap_or_default();
        debugger.line = line;
        debugger.command = first_line(typed.as_bytes()).command.ok().flatten();
        debugger.text = typed.trim().chars().take(CHARACTERS_QUOTED).collect();
        self.open.document.rewind(debugger.edits_after_line());

        // A list's first line is the echo of its command.
        let printed = debugger.printed_by(line);
        let second_line = console
            .transcript
            .lines_from(printed.start)
            .take(printed.len())
            .nth(1);
        let first_listed = second_line.and_then(|text| cell_of(&text));
        let subject = debugger.command.and_then(Command::cell).or(first_listed);
        self.page.view_target = Some(ViewTarget::DebuggedLine(subject));
        console.output_sought.ask_for(printed);
        console.excerpt_start = line.saturating_sub(LINES_OF_CONTEXT + 1);
        self.announcement = text::reasons::debugger_status(line, &debugger.text);
        self.page.selected = None;
        self.cursor = None;
    }

    /// Does a little of what the debugger has been asked.
    pub(super) fn advance_debugger(&mut self) -> Work {
        let debugger = self.page.debugger.as_mut();
        if let Some(request) = debugger.and_then(|debugger| debugger.first_request.take()) {
            self.carry_out(request);
            return Err(Unfinished);
        }
        self.advance_comparison()?;
        self.explain_wrong_cells()
    }
}
