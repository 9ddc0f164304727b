//! How someone has set the page up. A tab stores it as it is.

use serde::{Deserialize, Serialize};

use crate::Player;
use crate::app::game::Mode;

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
    /// Whether two players have black and white stones, on the lines, in Play.
    pub black_and_white: bool,
    pub mode: Mode,
    /// A player's number, or `None` for the eraser.
    brush: Option<u64>,
    /// A player's number, or `None` for the one to move.
    watched: Option<u64>,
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
            black_and_white: false,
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

#[derive(Clone, Copy)]
pub enum SettingsAction {
    SetLayout(Layout),
    ToggleAssist,
    ToggleBlackAndWhite,
    SetMode(Mode),
    /// Whose stones Edit mode places, or `None` to erase.
    SetBrush(Option<Player>),
    Toggle(Highlight),
    /// Whose good and bad cells are shown, or `None` for the player to move.
    Watch(Option<Player>),
    ToggleWatchingEveryone,
    /// Unfolds the console, or folds it.
    ShowConsole(bool),
    ResizeConsole(u32),
    /// Makes the console at least this high.
    GrowConsole(u32),
}

impl Settings {
    pub(super) fn update(&mut self, action: SettingsAction) {
        match action {
            SettingsAction::SetLayout(Layout::Play) => {
                self.layout = Layout::Play;
                self.mode = Mode::Play;
            }
            SettingsAction::SetLayout(Layout::Study) => self.layout = Layout::Study,
            SettingsAction::ToggleAssist => self.assist = !self.assist,
            SettingsAction::ToggleBlackAndWhite => self.black_and_white = !self.black_and_white,
            SettingsAction::SetMode(Mode::Play) => self.mode = Mode::Play,
            SettingsAction::SetMode(mode) => {
                self.layout = Layout::Study;
                self.mode = mode;
            }
            SettingsAction::SetBrush(player) => self.brush = player.map(Player::number),
            SettingsAction::Toggle(shown) if !self.hidden.contains(&shown) => {
                self.hidden.push(shown)
            }
            SettingsAction::Toggle(shown) => self.hidden.retain(|&hidden| hidden != shown),
            SettingsAction::Watch(player) => self.watched = player.map(Player::number),
            SettingsAction::ToggleWatchingEveryone => {
                self.watches_everyone = !self.watches_everyone
            }
            SettingsAction::ShowConsole(is_open) => {
                self.layout = Layout::Study;
                self.is_console_open = is_open;
            }
            SettingsAction::ResizeConsole(height) => self.console_height = height,
            SettingsAction::GrowConsole(height) => {
                self.console_height = self.console_height.max(height)
            }
        }
    }

    /// Whose stones Edit mode places, or `None` if it erases.
    pub fn brush_under(&self, rules: crate::Rules) -> Option<Player> {
        Some(rules.player(self.brush?).unwrap_or(Player::FIRST))
    }

    /// The player whom someone has chosen to watch.
    pub fn watched_under(&self, rules: crate::Rules) -> Option<Player> {
        let number = self.watched.filter(|_| self.layout == Layout::Study)?;
        rules.player(number).ok()
    }

    pub fn shows(&self, highlight: Highlight) -> bool {
        match (self.layout, highlight) {
            (Layout::Study, _) => !self.hidden.contains(&highlight),
            (Layout::Play, Highlight::Blocks | Highlight::Selection | Highlight::Reasons) => false,
            (Layout::Play, _) => self.assist,
        }
    }
}
