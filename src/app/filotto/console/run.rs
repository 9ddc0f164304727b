//! Running a script on the game, a little at a time.

use super::debugger::MAX_DEBUGGED_LINES;
use super::{Console, ConsoleEvent, DebugRequest, Debugger, LastRun, Ran, Script};
use crate::Rules;
use crate::app::work::{Unfinished, Work};
use crate::app::{Outbox, ScreenAction};
use crate::filotto::Game;
use crate::play::history::{PositionId, StepId};
use crate::play::{Deed, MAX_EDITS, MAX_STONES};
use crate::script::{Mark, Opening, Run, Status, Transcript, Verb, lines, rejections};
use crate::text::{self, grouped};

const PROMPTS_KEPT: usize = 100;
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

/// Whether a script that makes its own board should make its own game too. Trying scripts out
/// should not fill the list of games, but neither should it make one history grow without end.
fn needs_own_game(script: &Script, game: &Game) -> bool {
    let history = game.history();
    let was_played = history
        .ids()
        .any(|id| !matches!(history.step(id).deed, Deed::New | Deed::Script));
    let is_large = game.log().edit_count() > MAX_SHARED_GAME_EDITS
        || script.text.len() > MAX_SHARED_SCRIPT_BYTES;
    let is_of_scripts = history.step(StepId::ROOT).deed == Deed::Script && !was_played;
    !is_of_scripts || is_large || !game.title.is_empty()
}

/// Whether a line of it edits a board with these rules, and is not rejected.
fn has_edit(script: &Script, rules: Rules) -> bool {
    let bytes = script.text.as_bytes();
    let rejected = rejections(bytes, rules);
    (1..).zip(lines(bytes)).any(|(number, line)| {
        let verb = line.command.ok().flatten().map(|command| command.verb);
        let is_edit = matches!(verb, Some(Verb::Create | Verb::Insert | Verb::Erase));
        is_edit && rejected.iter().all(|diagnostic| diagnostic.line != number)
    })
}

impl Console {
    /// How far the running script has got, from 0 to 1.
    pub fn run_progress(&self) -> Option<f64> {
        let run = self.run.as_ref()?;
        Some(run.bytes_fed as f64 / run.script.text.len().max(1) as f64)
    }

    /// Runs the script, with a new output.
    pub(super) fn run_script(
        &mut self,
        debug_request: Option<DebugRequest>,
        game: &mut Game,
        out: &mut Outbox,
    ) {
        self.leave_debugger(game);
        self.go_back_before_script(game);
        self.transcript = Transcript::default();
        self.stopped_after = None;
        self.was_prompted = false;
        out.show(ScreenAction::DismissNotice);
        out.show(ScreenAction::CloseDialog);
        self.start_run(self.script.clone(), debug_request, game);
    }

    pub(super) fn prompt(&mut self, typed: String, game: &mut Game, out: &mut Outbox) {
        let script = Script::from(typed);
        // A question is put to the debugger's board. An edit goes at the end of the run.
        if self.debugger.is_some() && has_edit(&script, game.shape()) {
            self.leave_debugger(game);
            out.remark(text::left_debugger());
        }
        for line in script
            .text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .take(PROMPTS_KEPT)
        {
            self.prompts.retain(|earlier| earlier != line);
            self.prompts.push(line.into());
        }
        self.prompts
            .drain(..self.prompts.len().saturating_sub(PROMPTS_KEPT));
        self.transcript.forget_diagnostics();
        self.was_prompted = true;
        self.start_run(script, None, game);
    }

    /// A script that has just run starts again where it started then, and not on its own result.
    fn go_back_before_script(&self, game: &mut Game) {
        if let Some(last_run) = self.last_run
            && last_run.end == game.history().shown_position()
            && let Some(step) = last_run
                .script_start
                .and_then(|start| game.history().find(start))
        {
            game.show(step);
        }
    }

    fn start_run(&mut self, script: Script, debug_request: Option<DebugRequest>, game: &mut Game) {
        let opening = Opening::of(script.text.as_bytes());
        let mut has_own_game = false;
        match opening {
            Opening::Creates(shape) if needs_own_game(&script, game) => {
                self.events.push(ConsoleEvent::NeedsGame(shape));
                has_own_game = true;
            }
            _ => game.begin(Deed::Script),
        }
        if let Opening::Creates(_) = opening {
            self.events.push(ConsoleEvent::MakesBoard);
        }
        let mut run = Run::new(opening);
        run.trace = debug_request.is_some().then(Vec::new);
        self.run = Some(Box::new(ScriptRun {
            script,
            bytes_fed: 0,
            run,
            start: (opening == Opening::UsesShown).then(|| game.history().shown_position()),
            first_output_line: self.transcript.line_count(),
            has_own_game,
            debug_request,
        }));
    }

    /// Runs a little of the script.
    pub(in crate::app::filotto) fn advance_run(
        &mut self,
        game: &mut Game,
        out: &mut Outbox,
    ) -> Work {
        let Some(mut run) = self.run.take() else {
            return Ok(());
        };
        let status = run.run.advance(game, &mut self.transcript);
        if let Some(why) = self.limit_passed(game, run.run.lines_done()) {
            out.report(why);
            self.take_back(&run, game);
            return Err(Unfinished);
        }
        let is_too_long = |trace: &mut Vec<Mark>| trace.len() as u64 > MAX_DEBUGGED_LINES;
        if run.run.trace.take_if(is_too_long).is_some() {
            out.report(text::too_long_to_debug(grouped(MAX_DEBUGGED_LINES)));
        }
        let goes_on = match status {
            Status::Working => true,
            Status::NeedsInput => run.feed(),
            Status::Finished => false,
        };
        if goes_on {
            self.run = Some(run);
        } else {
            self.finish_run(*run, game, out);
        }
        Err(Unfinished)
    }

    fn limit_passed(&self, game: &Game, lines_done: u64) -> Option<String> {
        if !game.has_room_for(0, 0) {
            let edits = grouped(MAX_EDITS as u64);
            return Some(text::too_many_stones(
                grouped(lines_done),
                grouped(MAX_STONES),
                edits,
            ));
        }
        let has_too_much_output = self.transcript.byte_count() > MAX_OUTPUT_BYTES;
        has_too_much_output
            .then(|| text::too_much_output(grouped(lines_done), MAX_OUTPUT_BYTES / 1_000_000))
    }

    fn take_back(&mut self, run: &ScriptRun, game: &mut Game) {
        self.stopped_after = Some(run.run.lines_done());
        self.store_output();
        if game.is_making_first_step() {
            self.events.push(ConsoleEvent::GameAbandoned);
        } else {
            game.abandon_step();
            self.events.push(ConsoleEvent::StepAbandoned);
        }
    }

    fn finish_run(&mut self, mut run: ScriptRun, game: &mut Game, out: &mut Outbox) {
        let last_mark = Mark::of(game, &mut self.transcript);
        self.end_run(&run, game, out);
        if let Some(mut marks) = run.run.trace.take()
            && let Some(request) = run.debug_request
        {
            marks.push(last_mark);
            self.debugger = Some(Debugger::new(
                marks,
                game.history().shown_position(),
                request,
            ));
        }
    }

    pub(super) fn stop(&mut self, game: &mut Game, out: &mut Outbox) {
        if let Some(run) = self.run.take() {
            self.end_run(&run, game, out);
            self.stopped_after = Some(run.run.lines_done());
            out.remark(text::script_stopped(grouped(run.run.lines_done())));
        }
    }

    /// The debugger's marks fit only the script and the output that they were taken from.
    pub(super) fn forget_trace(&mut self, game: &mut Game) {
        self.leave_debugger(game);
        if let Some(run) = &mut self.run {
            run.run.trace = None;
        }
    }

    fn end_run(&mut self, run: &ScriptRun, game: &mut Game, out: &mut Outbox) {
        self.events.push(ConsoleEvent::Ran(Ran {
            has_own_game: run.has_own_game,
            has_edited: game.has_edited(),
            has_made_board: run.run.created,
            placed: run.run.placed,
        }));
        game.end_step();
        self.last_run = Some(self.record_of(run, game.history().shown_position()));
        // The script may have been edited while it ran.
        self.follow_edits_since(&run.script);
        let lines = self.transcript.line_count();
        let first_shown = if self.was_prompted { lines } else { 0 };
        self.output_sought.ask_for(first_shown..first_shown);
        self.store_output();
        out.announce(text::script_done(lines, self.transcript.rejected()));
    }

    /// A prompt carries on from the run before it, if that has ended where the prompt began.
    fn record_of(&self, run: &ScriptRun, end: PositionId) -> LastRun {
        let first_output_line = run.first_output_line;
        if !self.was_prompted {
            return LastRun {
                script_start: run.start,
                end,
                first_output_line,
            };
        }
        match self.last_run.filter(|before| Some(before.end) == run.start) {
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
}
