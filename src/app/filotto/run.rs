//! Running a script on the game, a little at a time.

use super::debugger::MAX_DEBUGGED_LINES;
use super::last_run::LastRun;
use super::look::ViewTarget;
use super::{DebugRequest, Filotto, Model, Script};
use crate::app::work::{Unfinished, Work};
use crate::filotto::{Game, MAX_EDITS, MAX_STONES, StepKind};
use crate::play::history::{PositionId, StepId};
use crate::script::{Mark, Opening, Run, Status, Transcript};
use crate::text::{self, grouped};

const MAX_OUTPUT_BYTES: usize = 400_000_000;
/// A game that only scripts have made takes more of them up to these sizes.
const MAX_SHARED_GAME_EDITS: usize = 200_000;
const MAX_SHARED_SCRIPT_BYTES: usize = 600_000;

pub(super) struct ScriptRun {
    script: Script,
    bytes_fed: usize,
    run: Run,
    /// The position that it acts on, unless it makes its own board.
    start: Option<PositionId>,
    /// The output's first line that is its own.
    first_output_line: usize,
    /// Whether the game was made for this run.
    has_own_game: bool,
    /// What the debugger is to do once the run has ended.
    debug_request: Option<DebugRequest>,
}

impl ScriptRun {
    /// Feeds the run its next lines, and returns whether there were any.
    fn feed(&mut self) -> bool {
        let (lines, end) = self.script.portion(self.bytes_fed);
        let has_lines = !lines.is_empty();
        self.run.feed(lines);
        self.bytes_fed = end;
        has_lines
    }
}

impl Filotto {
    /// How far the running script has got, from 0 to 1.
    pub fn run_progress(&self) -> Option<f64> {
        let run = self.run.as_ref()?;
        Some(run.bytes_fed as f64 / run.script.text.len().max(1) as f64)
    }
}

/// Whether a script that makes its own board should make its own game too. Trying scripts out
/// should not fill the list of games, but neither should it make one history grow without end.
fn needs_own_game(script: &Script, game: &Game) -> bool {
    let history = game.history();
    let was_played = history.ids().any(|id| history.step(id).kind.is_by_hand());
    let is_large =
        game.log().len() > MAX_SHARED_GAME_EDITS || script.text.len() > MAX_SHARED_SCRIPT_BYTES;
    let is_of_scripts = history.step(StepId::ROOT).kind == StepKind::Script && !was_played;
    !is_of_scripts || is_large || !game.title.is_empty()
}

impl Model {
    /// Runs the console's script, with a new output.
    pub(super) fn run_script(&mut self, debug_request: Option<DebugRequest>) {
        self.leave_debugger();
        self.go_back_before_script();
        self.page.console.transcript = Transcript::default();
        self.page.console.stopped_after = None;
        self.page.console.was_prompted = false;
        self.notice = None;
        self.dialog = None;
        self.start_run(self.page.console.script.clone(), debug_request);
    }

    /// A script that has just run starts again where it started then, and not on its own result.
    fn go_back_before_script(&mut self) {
        let game = &mut self.open.document;
        if let Some(last_run) = self.page.console.last_run
            && last_run.end == game.history().shown_position()
            && let Some(step) = last_run
                .script_start
                .and_then(|start| game.history().find(start))
        {
            game.show(step);
        }
    }

    pub(super) fn start_run(&mut self, script: Script, debug_request: Option<DebugRequest>) {
        let opening = Opening::of(script.text.as_bytes());
        let shown = self.document().history().shown_position();
        let mut has_own_game = false;
        match opening {
            Opening::Creates(rules) if needs_own_game(&script, self.document()) => {
                self.open_new(Game::for_script(rules));
                has_own_game = true;
            }
            _ => self.open.document.begin(StepKind::Script),
        }
        if matches!(opening, Opening::Creates(_)) {
            // The rulers must agree with the script, which gives cells as numbers from 0.
            self.page.reviewer.options.names_cells = false;
        }
        let mut run = Run::new(opening);
        run.trace = debug_request.is_some().then(Vec::new);
        self.page.run = Some(Box::new(ScriptRun {
            script,
            bytes_fed: 0,
            run,
            start: (opening == Opening::UsesShown).then_some(shown),
            first_output_line: self.page.console.transcript.line_count(),
            has_own_game,
            debug_request,
        }));
    }

    /// Runs a little of the script.
    pub(super) fn advance_run(&mut self) -> Work {
        let Some(mut run) = self.page.run.take() else {
            return Ok(());
        };
        let status = run
            .run
            .advance(&mut self.open.document, &mut self.page.console.transcript);
        self.view.set_side(self.document().rules().size());
        if let Some(why) = self.limit_passed(run.run.lines_done()) {
            self.page.console.stopped_after = Some(run.run.lines_done());
            self.take_back_run(why);
            return Err(Unfinished);
        }
        let is_too_long = |trace: &mut Vec<Mark>| trace.len() as u64 > MAX_DEBUGGED_LINES;
        if run.run.trace.take_if(is_too_long).is_some() {
            self.report(text::too_long_to_debug(grouped(MAX_DEBUGGED_LINES)));
        }
        let goes_on = match status {
            Status::Working => true,
            Status::NeedsInput => run.feed(),
            Status::Finished => false,
        };
        if goes_on {
            self.page.run = Some(run);
        } else {
            self.finish_run(*run);
        }
        Err(Unfinished)
    }

    fn limit_passed(&self, lines_done: u64) -> Option<String> {
        if self.document().is_past_limits() {
            let edits = grouped(MAX_EDITS as u64);
            return Some(text::too_many_stones(
                grouped(lines_done),
                grouped(MAX_STONES),
                edits,
            ));
        }
        let has_too_much_output = self.page.console.transcript.byte_count() > MAX_OUTPUT_BYTES;
        has_too_much_output
            .then(|| text::too_much_output(grouped(lines_done), MAX_OUTPUT_BYTES / 1_000_000))
    }

    fn finish_run(&mut self, mut run: ScriptRun) {
        let last_mark = Mark::of(&self.open.document, &mut self.page.console.transcript);
        self.end_run(&run);
        if let Some(mut marks) = run.run.trace.take()
            && let Some(request) = run.debug_request
        {
            marks.push(last_mark);
            self.open_debugger(marks, request);
        }
    }

    /// Ends the running script, and keeps what it has done.
    pub(super) fn stop_script(&mut self) {
        if let Some(run) = self.page.run.take() {
            self.end_run(&run);
            self.page.console.stopped_after = Some(run.run.lines_done());
            self.remark(text::script_stopped(grouped(run.run.lines_done())));
        }
    }

    /// The debugger's marks fit only the script and the output that they were taken from.
    pub(super) fn forget_trace(&mut self) {
        self.leave_debugger();
        if let Some(run) = &mut self.page.run {
            run.run.trace = None;
        }
    }

    fn end_run(&mut self, script_run: &ScriptRun) {
        let ScriptRun {
            run, has_own_game, ..
        } = script_run;
        let has_edited = self.document().has_edited();
        self.open.document.end_step();
        if *has_own_game {
            self.identify_open_by_content();
        }
        if has_edited {
            // Its output describes this board, so no bot changes that unasked.
            self.page.bots.is_paused = true;
            self.on_edited();
        }
        if run.created {
            self.page.selected = None;
            self.page.view_target = Some(ViewTarget::Stones);
        } else if let Some(placed) = run.placed.filter(|&area| !self.view.camera().shows(area)) {
            self.view.fit(placed);
        }

        self.page.console.last_run = Some(self.record_of(script_run));
        let console = &mut self.page.console;
        // The script may have been edited while it ran.
        console.follow_edits_since(&script_run.script);
        let lines = console.transcript.line_count();
        let first_shown = if console.was_prompted { lines } else { 0 };
        console.output_sought.ask_for(first_shown..first_shown);
        console.store_output();
        self.announcement = text::script_done(lines, console.transcript.rejected());
    }

    /// A prompt carries on from the run before it, if that has ended where the prompt began.
    fn record_of(&self, run: &ScriptRun) -> LastRun {
        let console = &self.page.console;
        let end = self.document().history().shown_position();
        let first_output_line = run.first_output_line;
        if !console.was_prompted {
            return LastRun {
                script_start: run.start,
                end,
                first_output_line,
            };
        }
        match console
            .last_run
            .filter(|before| Some(before.end) == run.start)
        {
            Some(before) if before.end == end => before,
            Some(before) => LastRun {
                script_start: None,
                end,
                ..before
            },
            None => LastRun {
                script_start: None,
                end,
                first_output_line,
            },
        }
    }

    fn take_back_run(&mut self, why: String) {
        self.report(why);
        self.page.console.store_output();
        if self.document().is_making_first_step() {
            self.discard_open_document();
        } else {
            self.open.document.abandon_step();
            self.page.view_target = Some(ViewTarget::Stones);
        }
    }
}
