//! How someone has set the page up, and what a tab stores of it.

use serde::{Deserialize, Serialize};

use super::Filotto;
use super::last_run::LastRun;
use crate::app::storage::NamedText;
use crate::app::{SessionState, review};

/// How much the page shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// The board, the players and the moves.
    Play,
    /// The highlights, the inspector, Edit and the console too.
    Study,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Play,
    Edit,
    Inspect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Highlight {
    Blocks,
    Good,
    Bad,
    Selection,
    Reasons,
    Threats,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub layout: Layout,
    /// The one switch that Play has for the highlights.
    pub assist: bool,
    pub mode: Mode,
    /// A player's number, or `None` for the eraser.
    pub(super) brush: Option<u64>,
    /// A player's number, or `None` for the one to move.
    pub(super) watched: Option<u64>,
    /// Whether every player's good cells are shown alike.
    pub watches_everyone: bool,
    hidden: Vec<Highlight>,
    #[serde(rename = "dock_open")]
    pub is_console_open: bool,
    #[serde(rename = "dock_height")]
    pub console_height: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            // A session from before there were layouts keeps all that it showed.
            layout: Layout::Study,
            assist: false,
            mode: Mode::Play,
            brush: Some(1),
            watched: None,
            watches_everyone: false,
            hidden: Vec::new(),
            is_console_open: true,
            console_height: 220,
        }
    }
}

impl Settings {
    pub fn shows(&self, highlight: Highlight) -> bool {
        match (self.layout, highlight) {
            (Layout::Study, _) => !self.hidden.contains(&highlight),
            (Layout::Play, Highlight::Selection | Highlight::Reasons) => false,
            (Layout::Play, _) => self.assist,
        }
    }

    pub(super) fn toggle(&mut self, highlight: Highlight) {
        if !self.hidden.contains(&highlight) {
            self.hidden.push(highlight);
        } else {
            self.hidden.retain(|&hidden| hidden != highlight);
        }
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredSettings {
    settings: Settings,
    prompts: Vec<String>,
    script_name: Option<String>,
    paused: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_run: Option<LastRun>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped_after: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    output_too_long: bool,
    #[serde(skip_serializing_if = "review::Options::is_default")]
    review: review::Options,
}

impl SessionState for Filotto {
    type Settings = StoredSettings;

    fn settings(&self) -> StoredSettings {
        StoredSettings {
            settings: self.settings.clone(),
            prompts: self.console.prompts.clone(),
            script_name: self.console.script.file_name.clone(),
            paused: self.bots.is_paused,
            review: self.reviewer.options,
            last_run: self.console.last_run,
            stopped_after: self.console.stopped_after,
            output_too_long: self.console.is_output_too_long_to_store,
        }
    }

    fn texts(&self) -> Vec<NamedText> {
        self.console.texts()
    }

    fn restore(&mut self, stored: StoredSettings, texts: &[NamedText]) {
        self.settings = stored.settings;
        self.bots.is_paused = stored.paused;
        self.reviewer.options = stored.review;
        self.console.prompts = stored.prompts;
        self.console.last_run = stored.last_run;
        self.console.stopped_after = stored.stopped_after;
        self.console.is_output_too_long_to_store = stored.output_too_long;
        self.console.restore(texts, stored.script_name);
    }

    fn take_other_texts(&mut self, texts: &[NamedText]) {
        self.console.take_other_texts(texts);
    }
}
