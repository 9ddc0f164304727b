//! The console: its script, the earlier ones, its output and its prompt.

use std::ops::Range;
use std::rc::Rc;

use super::kept_lines::KeptLines;
use super::last_run::LastRun;
use super::{ConsoleAction, DebugRequest, Filotto, LookAction, Model, Script, TheirOutput};
use crate::Rules;
use crate::app::live::Intent;
use crate::app::storage::NamedText;
use crate::app::{Dialog, Download, Effect, Page, ScrollRequest, TextFile};
use crate::judge::{FailureFile, Strictness};
use crate::play::history::record::has_format;
use crate::script::{Transcript, Verb, is_meant_as_script, lines, rejections};
use crate::text;
use crate::{hex, notation};

const PROMPTS_KEPT: usize = 100;
const EARLIER_SCRIPTS_KEPT: usize = 20;
/// The oldest are dropped beyond this in all. The newest stays whatever its size.
const EARLIER_SCRIPTS_BYTES: usize = 20_000_000;
/// An edit that takes more than this out of the script counts as replacing it.
const MAX_BYTES_EDITED_AWAY: usize = 40;
/// A longer output is not stored. Running the script again is quicker than that.
const MAX_OUTPUT_STORED: usize = 2_000_000;

/// In pixels. The console grows to this, to hold two outputs and the reasons.
const HEIGHT_TO_COMPARE: u32 = 340;

const SCRIPT_TEXT: &str = "script";
const OUTPUT_TEXT: &str = "output";
/// It is followed by the script's number and its file's name.
const EARLIER_TEXT: &str = "earlier ";

#[derive(Default)]
pub struct Console {
    pub script: Script,
    /// Scripts that were replaced, the newest last.
    pub earlier: Vec<EarlierScript>,
    /// As they were when the earlier scripts were last listed.
    scripts_of_other_tabs: Vec<Script>,
    /// For a script too large for the editor, the index of the first line that is shown of it.
    pub excerpt_start: usize,
    /// The line of the script to select.
    pub line_sought: Option<ScrollRequest<u64>>,
    pub transcript: Transcript,
    /// The lines of the output to scroll to.
    pub output_sought: ScrollRequest<Range<usize>>,
    /// Whether the diagnostics are about the prompt, not the script.
    pub was_prompted: bool,
    /// What was typed at the prompt, the oldest first.
    pub prompts: Vec<String>,
    /// What the Compare form holds.
    pub their_output: Script,
    /// The last line that ran, if a run was cut short and so has not printed all its output.
    pub stopped_after: Option<u64>,
    pub(super) last_run: Option<LastRun>,
    stored_output: Rc<String>,
    pub(super) is_output_too_long_to_store: bool,
}

pub struct EarlierScript {
    number: u64,
    pub script: Script,
}

impl Console {
    /// How many rejected lines the transcript has no diagnostic for.
    pub fn unlisted_rejections(&self) -> u64 {
        self.transcript.rejected() - self.transcript.diagnostics().len() as u64
    }

    /// What can be brought back: this tab's earlier scripts, the newest first, and then those of
    /// other tabs.
    pub fn scripts_on_offer(&self) -> Vec<&Script> {
        let own = self.earlier.iter().rev().map(|earlier| &earlier.script);
        let mut offered: Vec<&Script> = Vec::new();
        for script in own.chain(&self.scripts_of_other_tabs) {
            let is_the_same = |other: &Script| other.text == script.text;
            if !is_the_same(&self.script) && !offered.iter().copied().any(is_the_same) {
                offered.push(script);
            }
        }
        offered
    }

    pub(super) fn take_other_texts(&mut self, texts: &[NamedText]) {
        let script_in = |stored: &NamedText| match stored.name.as_str() {
            SCRIPT_TEXT => Some(Script::new(stored.text.clone(), None)),
            _ => Some(EarlierScript::from_stored(stored)?.script),
        };
        self.scripts_of_other_tabs = texts.iter().filter_map(script_in).collect();
    }

    /// Whether a reload has lost the output.
    pub fn has_lost_output(&self) -> bool {
        self.is_output_too_long_to_store && self.transcript.line_count() == 0
    }

    /// Keeps the diagnostics of `old`, an earlier form of the script, on their lines.
    pub(super) fn follow_edits_since(&mut self, old: &Script) {
        if !self.was_prompted && *old != self.script && !self.transcript.diagnostics().is_empty() {
            let kept = KeptLines::between(old, &self.script);
            self.transcript
                .renumber_diagnostics(|line| kept.renumber(line));
        }
    }

    /// Adds the script to the earlier ones.
    fn keep_script(&mut self) {
        if self.script.text.trim().is_empty() {
            return;
        }
        let number = self.earlier.last().map_or(0, |newest| newest.number + 1);
        let script = self.script.clone();
        self.earlier
            .retain(|earlier| earlier.script.text != script.text);
        self.earlier.push(EarlierScript { number, script });
        while self.has_too_many_earlier() {
            self.earlier.remove(0);
        }
    }

    fn has_too_many_earlier(&self) -> bool {
        let bytes: usize = self
            .earlier
            .iter()
            .map(|earlier| earlier.script.text.len())
            .sum();
        let count = self.earlier.len();
        count > EARLIER_SCRIPTS_KEPT || (count > 1 && bytes > EARLIER_SCRIPTS_BYTES)
    }

    fn remember_prompt(&mut self, line: &str) {
        self.prompts.retain(|earlier| earlier != line);
        self.prompts.push(line.into());
        let excess = self.prompts.len().saturating_sub(PROMPTS_KEPT);
        self.prompts.drain(..excess);
    }

    /// The output has reached a state that is worth storing.
    pub(super) fn store_output(&mut self) {
        self.is_output_too_long_to_store = self.transcript.byte_count() > MAX_OUTPUT_STORED;
        self.stored_output = if self.is_output_too_long_to_store {
            Rc::default()
        } else {
            Rc::new(self.transcript.text())
        };
    }

    pub(super) fn texts(&self) -> Vec<NamedText> {
        let earlier = self.earlier.iter().map(|EarlierScript { number, script }| {
            let file_name = script.file_name.as_deref().unwrap_or_default();
            NamedText::unless_empty(format!("{EARLIER_TEXT}{number} {file_name}"), &script.text)
        });
        let script = NamedText::unless_empty(SCRIPT_TEXT, &self.script.text);
        let output = NamedText::unless_empty(OUTPUT_TEXT, &self.stored_output);
        earlier.chain([script, output]).flatten().collect()
    }

    pub(super) fn restore(&mut self, texts: &[NamedText], file_name: Option<String>) {
        self.script = Script::new(NamedText::find(texts, SCRIPT_TEXT), file_name);
        let output = NamedText::find(texts, OUTPUT_TEXT);
        if output.ends_with('\n') {
            self.transcript = Transcript::holding(output.as_bytes().to_vec());
            self.stored_output = output;
        }
        for stored in texts.iter().filter_map(EarlierScript::from_stored) {
            let index = self
                .earlier
                .partition_point(|earlier| earlier.number < stored.number);
            self.earlier.insert(index, stored);
        }
    }
}

impl EarlierScript {
    fn from_stored(stored: &NamedText) -> Option<Self> {
        let (number, file_name) = stored.name.strip_prefix(EARLIER_TEXT)?.split_once(' ')?;
        let file_name = (!file_name.is_empty()).then(|| file_name.into());
        Some(Self {
            number: number.parse().ok()?,
            script: Script::new(stored.text.clone(), file_name),
        })
    }
}

/// Whether one edit has taken so much of a script away that someone may want it back.
fn replaces(old: &Script, new: &Script) -> bool {
    if !old.is_editable || !new.is_editable {
        return true;
    }
    let old = old.text.as_bytes();
    let new = new.text.as_bytes();
    let is_same = |(old, new): &(&u8, &u8)| old == new;
    let same_start = old.iter().zip(new).take_while(is_same).count();
    let ends = old[same_start..]
        .iter()
        .rev()
        .zip(new[same_start..].iter().rev());
    let removed = old.len() - same_start - ends.take_while(is_same).count();
    let is_most_of_it = removed > 1 && removed > old.len() / 2;
    removed > MAX_BYTES_EDITED_AWAY || is_most_of_it
}

impl Model {
    pub(super) fn update_console(&mut self, action: ConsoleAction) {
        match action {
            ConsoleAction::Load(text) => self.load_script(text.into()),
            ConsoleAction::Type(text) => self.type_script(text),
            ConsoleAction::ReplaceLine(index, line) => {
                if let Some(script) = self.page.console.script.with_line(index, &line) {
                    self.set_script(script);
                }
            }
            ConsoleAction::BringBack(script) => {
                self.load_script(script);
                self.dialog = None;
            }
            ConsoleAction::Run if is_record(&self.page.console.script.text) => {
                self.open_typed_record(self.page.console.script.text.clone());
            }
            ConsoleAction::Run => self.unless_busy(|model| model.run_script(None)),
            ConsoleAction::Debug(request) => self.debug(request),
            ConsoleAction::Compare(file) => self.with_text(file, Self::compare_with),
            ConsoleAction::TypeTheirOutput(text) => self.page.console.their_output = text.into(),
            ConsoleAction::CompareTyped => self.compare(Strictness::Lenient, None),
            ConsoleAction::StopDebugging => self.leave_debugger(),
            ConsoleAction::Prompt(line) if is_record(&line) => self.open_typed_record(line.into()),
            ConsoleAction::Prompt(line) => self.unless_busy(|model| model.prompt(line)),
            ConsoleAction::GoToLine(line) => {
                let console = &mut self.page.console;
                let line = line.clamp(1, Filotto::MAX_FILE_BYTES as u64);
                console.excerpt_start = line as usize - 1;
                console.line_sought.get_or_insert_default().ask_for(line);
            }
            ConsoleAction::ClearOutput => {
                self.forget_trace();
                self.page.console.transcript = Transcript::default();
                self.page.console.stopped_after = None;
                self.page.console.store_output();
                if let Some(last_run) = &mut self.page.console.last_run {
                    last_run.first_output_line = 0;
                }
            }
            ConsoleAction::CopyOutput => {
                self.emit(Effect::Copy(self.page.console.transcript.text()))
            }
            ConsoleAction::DownloadOutput => self.emit(Effect::Download(Download {
                name: "output.txt".into(),
                media_type: "text/plain",
                parts: self.page.console.transcript.shared_pages(),
            })),
        }
    }

    /// Opens a failure, a record from elsewhere or a script. While Compare is open, the file is
    /// taken for another program's output.
    pub(super) fn on_file(&mut self, file: TextFile) {
        if FailureFile::is_meant_by(&file.text) {
            self.open_failure(file);
        } else if self.dialog == Some(Dialog::Compare) {
            self.compare_with(file);
        } else if has_format(&file.text, hex::game::FORMAT) {
            self.open_on_page(hex::game::FORMAT, &file);
        } else if notation::has_signature(&file.text) || !is_meant_as_script(&file.text) {
            self.open_notation(&file);
        } else if self.admit(Intent::Study) {
            let file_name = Some(file.name).filter(|name| !name.is_empty());
            self.load_script(Script::new(file.text, file_name));
            self.update_look(LookAction::ShowConsole(true));
            self.dialog = None;
        }
    }

    fn open_typed_record(&mut self, text: Rc<String>) {
        self.open_notation(&TextFile {
            name: String::new(),
            text,
            is_damaged: false,
        });
    }

    /// Loads the failure's script, and stops the debugger at the difference.
    fn open_failure(&mut self, file: TextFile) {
        let failure = match FailureFile::read(&file.text) {
            Ok(failure) => failure,
            Err(error) => return self.report(text::reasons::unreadable_failure(&error)),
        };
        if self.admit(Intent::Study) {
            self.stop_script();
            self.load_script(failure.script.into());
            self.update_look(LookAction::ShowConsole(true));
            self.page.console.their_output = if failure.strict {
                Script::verbatim(failure.output)
            } else {
                failure.output.into()
            };
            self.compare(Strictness::exact_if(failure.strict), Some(failure.verdict));
        }
    }

    fn set_script(&mut self, script: Script) {
        self.forget_trace();
        let old = std::mem::replace(&mut self.page.console.script, script);
        if self.page.run.is_none() {
            self.page.console.follow_edits_since(&old);
        }
    }

    /// Puts another script in place of this one, which can be brought back.
    fn load_script(&mut self, script: Script) {
        let console = &mut self.page.console;
        console.keep_script();
        console
            .earlier
            .retain(|earlier| earlier.script.text != script.text);
        console.excerpt_start = 0;
        // Unless the last run was this script's, it starts from the position shown.
        if !script.is_mended_form_of(&console.script, console.transcript.rejected())
            && let Some(last_run) = &mut console.last_run
        {
            last_run.script_start = None;
        }
        self.set_script(script);
    }

    fn type_script(&mut self, text: String) {
        if text.len() > Filotto::MAX_FILE_BYTES {
            return self.report(text::too_large(Filotto::MAX_FILE_BYTES));
        }
        let script = Script::from(text);
        if replaces(&self.page.console.script, &script) {
            self.load_script(script);
        } else {
            self.set_script(script);
        }
    }

    fn compare_with(&mut self, file: TextFile) {
        if FailureFile::is_meant_by(&file.text) {
            return self.open_failure(file);
        }
        self.page.console.their_output = Script::new(file.text, None);
        self.compare(Strictness::Lenient, None);
    }

    fn compare(&mut self, strictness: Strictness, verdict: Option<String>) {
        let mut theirs = TheirOutput::new(self.page.console.their_output.clone(), strictness);
        theirs.verdict = verdict;
        let height = &mut self.page.settings.console_height;
        *height = HEIGHT_TO_COMPARE.max(*height);
        self.debug(DebugRequest::Compare(theirs));
    }

    fn prompt(&mut self, typed: String) {
        let script = Script::from(typed);
        // A question is put to the debugger's board. An edit goes at the end of the run.
        let closes_debugger =
            self.page.debugger.is_some() && has_edit(&script, self.document().rules());
        if closes_debugger {
            self.leave_debugger();
        }
        let console = &mut self.page.console;
        for line in script
            .text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .take(PROMPTS_KEPT)
        {
            console.remember_prompt(line);
        }
        console.transcript.forget_diagnostics();
        console.was_prompted = true;
        self.start_run(script, None);
        if closes_debugger {
            self.remark(text::left_debugger());
        }
    }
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

/// Whether what is in the console is another program's record. One move alone, such as `s1`, is
/// more likely a mistyped command.
fn is_record(text: &str) -> bool {
    let has_moves = || Model::read_notation(text).is_ok_and(|list| list.move_count() > 1);
    notation::has_signature(text) || (!is_meant_as_script(text) && has_moves())
}
