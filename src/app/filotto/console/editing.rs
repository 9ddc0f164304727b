//! Changing the script, and keeping those that it replaces.

use super::kept_lines::KeptLines;
use super::{Console, EarlierScript, MAX_SCRIPT_BYTES, Script};
use crate::app::Outbox;
use crate::filotto::Game;
use crate::text;

const EARLIER_SCRIPTS_KEPT: usize = 20;
/// The oldest are dropped beyond this in all. The newest stays whatever its size.
const EARLIER_SCRIPTS_BYTES: usize = 20_000_000;
/// An edit that takes more than this out of the script counts as replacing it.
const MAX_BYTES_EDITED_AWAY: usize = 40;

impl Console {
    /// Puts another script in place of this one, which can be brought back.
    pub(super) fn load_script(&mut self, script: Script, game: &mut Game) {
        self.keep_script();
        self.earlier
            .retain(|earlier| earlier.script.text != script.text);
        self.excerpt_start = 0;
        // Unless the last run was this script's, it starts from the position shown.
        if !script.is_mended_form_of(&self.script, self.transcript.rejected())
            && let Some(last_run) = &mut self.last_run
        {
            last_run.script_start = None;
        }
        self.set_script(script, game);
    }

    pub(super) fn type_script(&mut self, text: String, game: &mut Game, out: &mut Outbox) {
        if text.len() > MAX_SCRIPT_BYTES {
            return out.report(text::too_large(MAX_SCRIPT_BYTES));
        }
        let script = Script::from(text);
        if replaces(&self.script, &script) {
            self.load_script(script, game);
        } else {
            self.set_script(script, game);
        }
    }

    pub(super) fn replace_line(&mut self, index: usize, line: &str, game: &mut Game) {
        if let Some(script) = self.script.with_line(index, line) {
            self.set_script(script, game);
        }
    }

    fn set_script(&mut self, script: Script, game: &mut Game) {
        self.forget_trace(game);
        let old = std::mem::replace(&mut self.script, script);
        if !self.is_running() {
            self.follow_edits_since(&old);
        }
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
