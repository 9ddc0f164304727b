//! The console: its script, its output, and the runs that connect them.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::debugger::MAX_DEBUGGED_LINES;
use super::work::{Aim, Job};
use super::{Debugger, Request, Script, State};
use crate::game::{Game, MAX_EDITS, MAX_STONES, StepKind};
use crate::script::{Command, Mark, Opening, Run, Status, Transcript, Verb, first_line};
use crate::web::filotto::action::ConsoleAction;
use crate::web::filotto::{text, view::COMPARE};
use crate::web::language::grouped;
use crate::web::shell::{Arrival, Document};

const MAX_OUTPUT_BYTES: usize = 400_000_000;
const PROMPTS_REMEMBERED: usize = 100;
const EXCERPT_LINES: usize = 12;

#[derive(Default)]
pub struct Console {
    pub script: Script,
    /// The one that it has replaced all at once.
    pub earlier: Option<Script>,
    /// Counts the changes to the script, so that it is stored only when it has changed.
    pub script_changes: u64,
    /// For a script too large for the editor: a line's number, and the lines from there.
    pub excerpt: (u64, Vec<String>),
    /// The line that the editor was last sent to, and how many times it has been sent.
    pub sought_line: Option<(u64, u32)>,
    pub transcript: Rc<RefCell<Transcript>>,
    /// Counts the changes to the transcript that are worth storing.
    pub output_changes: u64,
    /// The output lines to scroll to, and how many times some have been.
    pub reveal: (Range<usize>, u32),
    /// Whether the diagnostics are about the prompt, not the script.
    pub prompted: bool,
    /// What was typed at the prompt, oldest first.
    pub prompts: Vec<String>,
}

impl Console {
    pub fn load(&mut self, script: Script) {
        self.script = script;
        self.script_changes += 1;
        self.show_excerpt(1);
    }

    pub(super) fn show_excerpt(&mut self, first: u64) {
        let lines = self
            .script
            .lines_from(first - 1)
            .take(if self.script.editable.is_some() {
                0
            } else {
                EXCERPT_LINES
            });
        self.excerpt = (
            first,
            lines
                .map(|line| line.trim_end().chars().take(200).collect())
                .collect(),
        );
    }
}

pub(super) struct ScriptJob {
    script: Script,
    /// How much of the text the run has been fed.
    fed: u32,
    run: Run,
    /// What the debugger is to do once it has run.
    request: Option<Request>,
}

impl ScriptJob {
    pub fn progress(&self) -> f64 {
        f64::from(self.fed) / f64::from(self.script.text.length().max(1))
    }
}

impl State {
    pub fn apply_to_console(&mut self, action: ConsoleAction) {
        match action {
            ConsoleAction::Load(script) => self.replace_script(script, true),
            ConsoleAction::Type(script) => {
                let all_at_once =
                    script.editable.is_none() || self.page.console.script.editable.is_none();
                self.replace_script(script, all_at_once);
            }
            ConsoleAction::StopDebugging => self.leave_debugger(),
            ConsoleAction::GoToLine(line) => {
                self.page.console.show_excerpt(line);
                self.page.console.sought_line = Some((
                    line,
                    self.page
                        .console
                        .sought_line
                        .map_or(0, |(_, times)| times + 1),
                ));
            }
            ConsoleAction::Clear => {
                self.forget_trace();
                self.page.console.transcript.take();
                self.page.console.output_changes += 1;
            }
            ConsoleAction::Debug(request)
                if self.page.debugger.is_some() && self.page.job.is_none() =>
            {
                self.popup.take_if(|popup| *popup == COMPARE);
                self.grant(request);
            }
            _ if self.is_busy() => self.remark(text::busy()),
            ConsoleAction::Run => self.run_script(None),
            ConsoleAction::Debug(request) => self.run_script(Some(request)),
            ConsoleAction::Prompt(line) => {
                // A question is put to the debugger's board. An edit goes at the end of the run.
                let command = first_line(line.as_bytes()).command;
                let is_edit = matches!(
                    command,
                    Ok(Some(Command {
                        verb: Verb::Create | Verb::Insert | Verb::Erase,
                        ..
                    }))
                );
                let leaves = is_edit && self.page.debugger.is_some();
                if leaves {
                    self.leave_debugger();
                }
                let prompts = &mut self.page.console.prompts;
                prompts.retain(|earlier| *earlier != line);
                prompts.drain(..prompts.len().saturating_sub(PROMPTS_REMEMBERED - 1));
                prompts.push(line.clone());
                self.page
                    .console
                    .transcript
                    .borrow_mut()
                    .forget_diagnostics();
                self.page.console.prompted = true;
                self.start_script(Script::new(line.into(), None), None);
                if leaves {
                    self.remark(text::left_debugger());
                }
            }
        }
    }

    fn replace_script(&mut self, script: Script, all_at_once: bool) {
        self.forget_trace();
        if all_at_once && self.page.console.script.text.length() > 0 {
            self.page.console.earlier = Some(self.page.console.script.clone());
        }
        self.page.console.load(script);
    }

    /// The debugger's marks fit only the script and the output that they were taken from.
    fn forget_trace(&mut self) {
        self.leave_debugger();
        if let Some(Job::Script(job)) = &mut self.page.job {
            job.run.trace = None;
        }
    }

    fn run_script(&mut self, request: Option<Request>) {
        self.leave_debugger();
        self.page.console.transcript.take();
        (self.page.console.prompted, self.notice, self.popup) = (false, None, None);
        self.start_script(self.page.console.script.clone(), request);
    }

    fn start_script(&mut self, script: Script, request: Option<Request>) {
        self.forget_remark();
        let (lines, fed) = script.portion(0);
        let opening = Opening::of(&lines);
        match opening {
            Opening::NewBoard(rules) if is_worth_listing(self.game()) => {
                self.arrive(Document::new(Game::for_script(rules)), Arrival::Fresh)
            }
            _ => self.document.game.begin(StepKind::Script),
        }
        let mut run = Run::new(opening);
        run.feed(lines);
        run.trace = request.is_some().then(Vec::new);
        self.page.job = Some(Job::Script(Box::new(ScriptJob {
            script,
            fed,
            run,
            request,
        })));
    }

    /// Runs a little of the script, and returns the job unless it is over.
    pub(super) fn advance_script(&mut self, mut job: Box<ScriptJob>) -> Option<Box<ScriptJob>> {
        let status = job.run.advance(
            &mut self.document.game,
            &mut self.page.console.transcript.borrow_mut(),
        );
        self.view.set_side(self.game().rules().size());
        let (line, output_bytes) = (
            grouped(job.run.lines_done()),
            self.page.console.transcript.borrow().byte_count(),
        );
        if self.game().is_past_limits() {
            self.refuse_script(text::too_many_stones(
                line,
                grouped(MAX_STONES),
                grouped(MAX_EDITS as u64),
            ));
            return None;
        }
        if output_bytes > MAX_OUTPUT_BYTES {
            self.refuse_script(text::too_much_output(line, MAX_OUTPUT_BYTES / 1_000_000));
            return None;
        }
        if job
            .run
            .trace
            .take_if(|trace| trace.len() as u64 > MAX_DEBUGGED_LINES)
            .is_some()
        {
            self.report(text::too_long_to_debug(grouped(MAX_DEBUGGED_LINES)));
        }
        match status {
            Status::Working => {}
            Status::NeedsInput if job.fed < job.script.text.length() => {
                let (lines, fed) = job.script.portion(job.fed);
                job.run.feed(lines);
                job.fed = fed;
            }
            Status::NeedsInput | Status::Finished => {
                self.end_script(&job);
                if let (Some(mut marks), Some(request)) = (job.run.trace, job.request) {
                    marks.push(Mark::of(
                        self.game(),
                        &mut self.page.console.transcript.borrow_mut(),
                    ));
                    self.page.debugger = Some(Debugger::new(marks, request));
                }
                return None;
            }
        }
        Some(job)
    }

    pub(super) fn stop_script(&mut self, job: &ScriptJob) {
        self.end_script(job);
        self.remark(text::stopped(grouped(job.run.lines_done())));
    }

    fn end_script(&mut self, job: &ScriptJob) {
        if self.game().has_edited() {
            // Its output describes this board, so no bot changes that unasked.
            self.page.bots.paused = true;
            self.edited();
        }
        self.document.game.begin(StepKind::Edit);
        match job.run.placed {
            _ if job.run.created => (self.page.selected, self.page.aim) = (None, Some(Aim::Stones)),
            Some(placed) if !self.view.camera().shows(placed) => self.view.fit(placed),
            _ => {}
        }
        let transcript = self.page.console.transcript.borrow();
        let lines = transcript.line_count();
        let first_shown = if self.page.console.prompted { lines } else { 0 };
        self.page.console.reveal = (first_shown..first_shown, self.page.console.reveal.1 + 1);
        self.page.console.output_changes += 1;
        self.announcement = text::ran(lines, transcript.rejected());
    }

    /// Takes the whole run back.
    fn refuse_script(&mut self, why: String) {
        self.report(why);
        self.page.console.output_changes += 1;
        if !self.game().is_making_first_step() {
            self.document.game.abandon_step();
            self.page.aim = Some(Aim::Stones);
        } else {
            // The run has a game to itself.
            self.replace_with_previous_game();
        }
    }
}

/// Whether a script that starts afresh should leave this game in the list. Running one script again and
/// again should not fill the list, but neither should it make one history grow without end.
fn is_worth_listing(game: &Game) -> bool {
    game.history()
        .ids()
        .any(|id| game.history().step(id).kind.is_by_hand())
        || !game.title.is_empty()
        || game.log().len() > 100_000
}
