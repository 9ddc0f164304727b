//! The console: its script, its output, and the runs that connect them.

use std::cell::RefCell;
use std::rc::Rc;

use super::work::{Aim, Job};
use super::{Arrival, Document, Script, State};
use crate::game::{Game, MAX_EDITS, MAX_STONES, StepKind};
use crate::script::{Run, Status, Transcript, opening_rules};
use crate::web::filotto::action::ConsoleAction;
use crate::web::filotto::text;
use crate::web::language::grouped;

const MAX_OUTPUT_BYTES: usize = 400_000_000;
const PROMPTS_REMEMBERED: usize = 100;
const EXCERPT_LINES: usize = 12;

#[derive(Default)]
pub struct Console {
    pub script: Script,
    /// Counts the changes to the script, so that it is stored only when it has changed.
    pub script_changes: u64,
    /// For a script too large for the editor: a line's number, and the lines from there.
    pub excerpt: (u64, Vec<String>),
    /// The line that the editor was last sent to, and how many times it has been sent.
    pub sought_line: Option<(u64, u32)>,
    pub transcript: Rc<RefCell<Transcript>>,
    /// The output line to scroll to, and how many runs there have been.
    pub reveal: (usize, u32),
    /// Whether the diagnostics are about the prompt, not the script.
    pub prompted: bool,
    /// What was typed at the prompt, oldest first.
    pub prompts: Vec<String>,
}

impl Console {
    pub fn load(&mut self, script: Script) {
        self.excerpt = (1, if script.editable.is_some() { Vec::new() } else { script.excerpt(1, EXCERPT_LINES) });
        self.script = script;
        self.script_changes += 1;
    }
}

pub(super) struct ScriptJob {
    script: Script,
    /// How much of the text the run has been fed.
    fed: u32,
    run: Run,
}

impl ScriptJob {
    pub fn progress(&self) -> f64 {
        f64::from(self.fed) / f64::from(self.script.text.length().max(1))
    }
}

impl State {
    pub(super) fn apply_to_console(&mut self, action: ConsoleAction) {
        match action {
            ConsoleAction::Load(script) => self.console.load(script),
            ConsoleAction::Clear => drop(self.console.transcript.take()),
            ConsoleAction::GoToLine(line) => {
                if self.console.script.editable.is_none() {
                    self.console.excerpt = (line, self.console.script.excerpt(line, EXCERPT_LINES));
                }
                self.console.sought_line = Some((line, self.console.sought_line.map_or(0, |(_, times)| times + 1)));
            }
            _ if self.is_busy() => self.remark(text::busy()),
            ConsoleAction::Run => {
                self.console.transcript.take();
                self.start_script(self.console.script.clone(), false);
            }
            ConsoleAction::Prompt(line) => {
                let prompts = &mut self.console.prompts;
                prompts.retain(|earlier| *earlier != line);
                prompts.drain(..prompts.len().saturating_sub(PROMPTS_REMEMBERED - 1));
                prompts.push(line.clone());
                self.console.transcript.borrow_mut().forget_diagnostics();
                self.start_script(Script::new(line.into(), None), true);
            }
        }
    }

    fn start_script(&mut self, script: Script, prompted: bool) {
        self.forget_remark();
        self.console.prompted = prompted;
        let (lines, fed) = script.portion(0);
        match opening_rules(&lines).filter(|_| self.document.is_worth_listing()) {
            Some(rules) => self.arrive(Document::new(Game::for_script(rules)), Arrival::Fresh),
            None => self.document.game.begin(StepKind::Script),
        }
        let mut run = Run::default();
        run.feed(lines);
        self.job = Some(Job::Script(Box::new(ScriptJob { script, fed, run })));
    }

    /// Runs a little of the script, and returns the job unless it is over.
    pub(super) fn advance_script(&mut self, mut job: Box<ScriptJob>) -> Option<Box<ScriptJob>> {
        let status = job.run.advance(&mut self.document.game, &mut self.console.transcript.borrow_mut());
        self.view.set_side(self.game().rules().size());
        let (line, output_bytes) = (grouped(job.run.lines_done()), self.console.transcript.borrow().byte_count());
        if self.game().is_past_limits() {
            self.refuse_script(text::too_many_stones(line, grouped(MAX_STONES), grouped(MAX_EDITS as u64)));
            return None;
        }
        if output_bytes > MAX_OUTPUT_BYTES {
            self.refuse_script(text::too_much_output(line, MAX_OUTPUT_BYTES / 1_000_000));
            return None;
        }
        match status {
            Status::Working => {}
            Status::Hungry if job.fed < job.script.text.length() => {
                let (lines, fed) = job.script.portion(job.fed);
                job.run.feed(lines);
                job.fed = fed;
            }
            Status::Hungry | Status::Finished => {
                self.end_script(&job);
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
            self.edited();
        }
        self.document.game.begin(StepKind::Edit);
        match job.run.placed {
            _ if job.run.created => (self.selected, self.aim) = (None, Some(Aim::Stones)),
            Some(placed) if !self.view.camera().shows(placed) => self.view.fit(placed),
            _ => {}
        }
        let transcript = self.console.transcript.borrow();
        let lines = transcript.line_count();
        self.console.reveal = (if self.console.prompted { lines } else { 0 }, self.console.reveal.1 + 1);
        self.announcement = text::ran(lines, transcript.rejected());
    }

    /// Takes the whole run back.
    fn refuse_script(&mut self, why: String) {
        self.report(why);
        if self.document.game.abandon_step() {
            self.aim = Some(Aim::Stones);
        } else {
            // The run has a game to itself.
            self.replace_with_previous_game();
        }
    }
}
