//! The console: its script, its output and its prompt, the run that is under way, and the debugger.
//!
//! It is handed the game to change, since that is what a script does.

mod action;
mod compare;
mod debugger;
mod editing;
mod kept_lines;
mod last_run;
mod run;
mod script;
mod stepping;
mod stored;

pub use action::{ConsoleAction, ConsoleEvent, Ran};
pub use compare::{CELLS_EXPLAINED, Suspect, TheirOutput, Verdict};
pub use debugger::{DebugRequest, Debugger};
pub use last_run::LastRun;
pub use script::Script;
pub use stored::StoredConsole;

use std::ops::Range;
use std::rc::Rc;

use crate::app::{Download, Effect, Outbox, ScreenAction, ScrollRequest, TextFile};
use crate::filotto::Game;
use crate::judge::{FailureFile, Strictness};
use crate::notation::{self, Reading};
use crate::play::history::PositionId;
use crate::script::{Command, Transcript, is_meant_as_script};
use crate::text;
use run::ScriptRun;

pub const MAX_SCRIPT_BYTES: usize = 200_000_000;

#[derive(Default)]
pub struct Console {
    script: Script,
    /// Scripts that were replaced, the newest last.
    earlier: Vec<EarlierScript>,
    /// As they were when the earlier scripts were last listed.
    scripts_of_other_tabs: Vec<Script>,
    excerpt_start: usize,
    line_sought: Option<ScrollRequest<u64>>,
    transcript: Transcript,
    output_sought: ScrollRequest<Range<usize>>,
    was_prompted: bool,
    prompts: Vec<String>,
    their_output: Script,
    stopped_after: Option<u64>,
    last_run: Option<LastRun>,
    stored_output: Rc<String>,
    is_output_too_long_to_store: bool,
    run: Option<Box<ScriptRun>>,
    debugger: Option<Debugger>,
    events: Vec<ConsoleEvent>,
}

struct EarlierScript {
    number: u64,
    script: Script,
}

impl Console {
    /// No run may start while another game `is_opening`.
    pub(super) fn update(
        &mut self,
        action: ConsoleAction,
        game: &mut Game,
        is_opening: bool,
        out: &mut Outbox,
    ) {
        let may_run = |console: &Self, game: &Game, out: &mut Outbox| {
            out.admit_unless(is_opening || console.is_running() || !game.is_settled())
        };
        let request = match action {
            ConsoleAction::Load(text) => return self.load_script(text.into(), game),
            ConsoleAction::Open(file) => {
                let file_name = Some(file.name).filter(|name| !name.is_empty());
                self.events.push(ConsoleEvent::Opened);
                return self.bring_back(Script::new(file.text, file_name), game, out);
            }
            ConsoleAction::BringBack(script) => return self.bring_back(script, game, out),
            ConsoleAction::Type(text) => return self.type_script(text, game, out),
            ConsoleAction::ReplaceLine(index, line) => {
                return self.replace_line(index, &line, game);
            }
            ConsoleAction::GoToLine(line) => return self.go_to_line(line),
            ConsoleAction::TypeTheirOutput(text) => return self.their_output = text.into(),
            ConsoleAction::CopyScript => {
                return out.emit(Effect::Copy(self.script.text.to_string()));
            }
            ConsoleAction::DownloadScript => return self.download_script(out),
            ConsoleAction::ClearOutput => return self.clear_output(game),
            ConsoleAction::CopyOutput => return out.emit(Effect::Copy(self.transcript.text())),
            ConsoleAction::DownloadOutput => return self.download_output(out),
            ConsoleAction::Stop => return self.stop(game, out),
            ConsoleAction::StopDebugging => return self.leave_debugger(game),
            ConsoleAction::Run if is_record(&self.script.text) => {
                return self.open_typed_record(self.script.text.clone());
            }
            ConsoleAction::Prompt(line) if is_record(&line) => {
                return self.open_typed_record(line.into());
            }
            ConsoleAction::Prompt(line) if may_run(self, game, out) => {
                return self.prompt(line, game, out);
            }
            ConsoleAction::Prompt(_) => return,

            ConsoleAction::Run => None,
            ConsoleAction::Debug(request) => Some(request),
            ConsoleAction::CompareTyped => Some(self.comparison(Strictness::Lenient, None)),
            ConsoleAction::Compare(file) => match self.comparison_with(file, game, out) {
                Ok(request) => Some(request),
                Err(why) => return out.report(why),
            },
        };
        match request {
            Some(request) if self.debugger.is_some() && !is_opening && !self.is_running() => {
                self.carry_out(request, game, out)
            }
            _ if may_run(self, game, out) => self.run_script(request, game, out),
            _ => {}
        }
    }

    pub(super) fn take_events(&mut self) -> Vec<ConsoleEvent> {
        std::mem::take(&mut self.events)
    }

    fn bring_back(&mut self, script: Script, game: &mut Game, out: &mut Outbox) {
        self.load_script(script, game);
        out.show(ScreenAction::CloseDialog);
    }

    fn go_to_line(&mut self, line: u64) {
        let line = line.clamp(1, MAX_SCRIPT_BYTES as u64);
        self.excerpt_start = line as usize - 1;
        self.line_sought.get_or_insert_default().ask_for(line);
    }

    fn clear_output(&mut self, game: &mut Game) {
        self.forget_trace(game);
        self.transcript = Transcript::default();
        self.stopped_after = None;
        self.store_output();
        if let Some(last_run) = &mut self.last_run {
            last_run.first_output_line = 0;
        }
    }

    fn download_script(&self, out: &mut Outbox) {
        let name = self.script.file_name.as_deref().unwrap_or("script.txt");
        out.emit(Effect::Download(Download::of_text(
            name,
            "text/plain",
            &self.script.text,
        )));
    }

    fn download_output(&mut self, out: &mut Outbox) {
        out.emit(Effect::Download(Download {
            name: "output.txt".into(),
            media_type: "text/plain",
            parts: self.transcript.shared_pages(),
        }));
    }

    fn open_typed_record(&mut self, text: Rc<String>) {
        self.events
            .push(ConsoleEvent::RecordTyped(TextFile::pasted(text)));
    }

    /// The file is another program's output, or a failure, which brings its script too.
    fn comparison_with(
        &mut self,
        file: TextFile,
        game: &mut Game,
        out: &mut Outbox,
    ) -> Result<DebugRequest, String> {
        if !FailureFile::is_meant_by(&file.text) {
            self.their_output = Script::new(file.text, None);
            return Ok(self.comparison(Strictness::Lenient, None));
        }
        let failure = FailureFile::read(&file.text)
            .map_err(|error| text::reasons::unreadable_failure(&error))?;
        self.stop(game, out);
        self.load_script(failure.script.into(), game);
        self.events.push(ConsoleEvent::Opened);
        self.their_output = if failure.strict {
            Script::verbatim(failure.output)
        } else {
            failure.output.into()
        };
        Ok(self.comparison(Strictness::exact_if(failure.strict), Some(failure.verdict)))
    }

    fn comparison(&mut self, strictness: Strictness, verdict: Option<String>) -> DebugRequest {
        let mut theirs = TheirOutput::new(self.their_output.clone(), strictness);
        theirs.verdict = verdict;
        self.events.push(ConsoleEvent::Comparing);
        DebugRequest::Compare(theirs)
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    /// For a script too large for the editor, the index of the first line that is shown of it.
    pub fn excerpt_start(&self) -> usize {
        self.excerpt_start
    }

    /// The line of the script to select.
    pub fn line_sought(&self) -> Option<&ScrollRequest<u64>> {
        self.line_sought.as_ref()
    }

    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    /// The lines of the output to scroll to.
    pub fn output_sought(&self) -> &ScrollRequest<Range<usize>> {
        &self.output_sought
    }

    /// Whether the diagnostics are about the prompt, not the script.
    pub fn was_prompted(&self) -> bool {
        self.was_prompted
    }

    /// What was typed at the prompt, the oldest first.
    pub fn prompts(&self) -> &[String] {
        &self.prompts
    }

    /// What the Compare form holds.
    pub fn their_output(&self) -> &Script {
        &self.their_output
    }

    /// The last line that ran, if a run was cut short and so has not printed all its output.
    pub fn stopped_after(&self) -> Option<u64> {
        self.stopped_after
    }

    /// How many rejected lines the transcript has no diagnostic for.
    pub fn unlisted_rejections(&self) -> u64 {
        self.transcript.rejected() - self.transcript.diagnostics().len() as u64
    }

    /// Whether a reload has lost the output.
    pub fn has_lost_output(&self) -> bool {
        self.is_output_too_long_to_store && self.transcript.line_count() == 0
    }

    /// Whether a line of the output is of a run that ended in this position.
    pub(super) fn has_printed_for(&self, position: PositionId, output_line: usize) -> bool {
        self.last_run
            .is_some_and(|run| run.end == position && output_line >= run.first_output_line)
    }

    pub(super) fn is_running(&self) -> bool {
        self.run.is_some()
    }

    pub fn debugger(&self) -> Option<&Debugger> {
        self.debugger.as_ref()
    }

    pub fn debugged_command(&self) -> Option<Command> {
        self.debugger()?.command
    }
}

/// Whether what is in the console is another program's record. One move alone, such as `s1`, is
/// more likely a mistyped command.
fn is_record(text: &str) -> bool {
    let reading = Reading::default();
    let has_moves = || notation::read(text, reading).is_ok_and(|list| list.move_count() > 1);
    notation::has_signature(text) || (!is_meant_as_script(text) && has_moves())
}
