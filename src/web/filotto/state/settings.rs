//! How someone has set the page up. It is stored, so a field is never renamed, and a new one needs a default.

use serde::{Deserialize, Serialize};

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
    pub mode: Mode,
    /// A player's number, or `None` for the eraser.
    pub(super) brush: Option<u64>,
    /// A player's number, or `None` for the one to move.
    pub watched: Option<u64>,
    pub(super) hidden: Vec<Highlight>,
    pub dock_open: bool,
    pub dock_height: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mode: Mode::Play,
            brush: Some(1),
            watched: None,
            hidden: Vec::new(),
            dock_open: true,
            dock_height: 220,
        }
    }
}

impl Settings {
    pub fn shows(&self, highlight: Highlight) -> bool {
        !self.hidden.contains(&highlight)
    }
}

/// What a tab stores of this page.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Desk {
    pub settings: Settings,
    pub prompts: Vec<String>,
    pub script_name: Option<String>,
    pub paused: bool,
}
