//! What a tab stores of the console.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Console, EarlierScript, LastRun, Script};
use crate::app::storage::NamedText;
use crate::script::Transcript;

/// A longer output is not stored. Running the script again is quicker than that.
const MAX_OUTPUT_STORED: usize = 2_000_000;

const SCRIPT_TEXT: &str = "script";
const OUTPUT_TEXT: &str = "output";
const THEIR_OUTPUT_TEXT: &str = "their output";
/// It is followed by the script's number and its file's name.
const EARLIER_TEXT: &str = "earlier ";

/// All but its long texts.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredConsole {
    prompts: Vec<String>,
    script_name: Option<String>,
    last_run: Option<LastRun>,
    stopped_after: Option<u64>,
    output_too_long: bool,
}

impl Console {
    pub(in crate::app::filotto) fn stored(&self) -> StoredConsole {
        StoredConsole {
            prompts: self.prompts.clone(),
            script_name: self.script.file_name.clone(),
            last_run: self.last_run,
            stopped_after: self.stopped_after,
            output_too_long: self.is_output_too_long_to_store,
        }
    }

    pub(in crate::app::filotto) fn take_other_texts(&mut self, texts: &[NamedText]) {
        let script_in = |stored: &NamedText| match stored.name.as_str() {
            SCRIPT_TEXT => Some(Script::new(stored.text.clone(), None)),
            _ => Some(EarlierScript::from_stored(stored)?.script),
        };
        self.scripts_of_other_tabs = texts.iter().filter_map(script_in).collect();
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

    pub(in crate::app::filotto) fn texts(&self) -> Vec<NamedText> {
        let earlier = self.earlier.iter().map(|EarlierScript { number, script }| {
            let file_name = script.file_name.as_deref().unwrap_or_default();
            NamedText::unless_empty(format!("{EARLIER_TEXT}{number} {file_name}"), &script.text)
        });
        let script = NamedText::unless_empty(SCRIPT_TEXT, &self.script.text);
        let output = NamedText::unless_empty(OUTPUT_TEXT, &self.stored_output);
        let theirs = NamedText::unless_empty(THEIR_OUTPUT_TEXT, &self.their_output.text);
        let theirs = theirs.filter(|_| self.their_output.text.len() <= MAX_OUTPUT_STORED);
        earlier.chain([script, output, theirs]).flatten().collect()
    }

    pub(in crate::app::filotto) fn restore(&mut self, stored: StoredConsole, texts: &[NamedText]) {
        self.prompts = stored.prompts;
        self.last_run = stored.last_run;
        self.stopped_after = stored.stopped_after;
        self.is_output_too_long_to_store = stored.output_too_long;
        self.script = Script::new(NamedText::find(texts, SCRIPT_TEXT), stored.script_name);
        self.their_output = Script::new(NamedText::find(texts, THEIR_OUTPUT_TEXT), None);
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
