//! How someone has set the page up, and what a tab stores of it.

use serde::{Deserialize, Serialize};

use crate::app::game::SharedSettings;
use crate::app::review::Options;
use crate::hex::Side;

#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    pub editing: bool,
    /// Whose stones the editor places, or `None` to erase.
    pub brush: Option<Side>,
    pub contest_coordinates: bool,
    pub groups: bool,
    pub bridges: bool,
}

pub enum SettingsAction {
    SetEditing(bool),
    SetBrush(Option<Side>),
    ToggleGroups,
    ToggleBridges,
    ToggleContestCoordinates,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            editing: false,
            brush: Some(Side::First),
            contest_coordinates: false,
            groups: true,
            bridges: true,
        }
    }
}

impl Settings {
    pub(super) fn update(&mut self, action: SettingsAction) {
        match action {
            SettingsAction::SetEditing(editing) => self.editing = editing,
            SettingsAction::SetBrush(brush) => self.brush = brush,
            SettingsAction::ToggleGroups => self.groups = !self.groups,
            SettingsAction::ToggleBridges => self.bridges = !self.bridges,
            SettingsAction::ToggleContestCoordinates => {
                self.contest_coordinates = !self.contest_coordinates
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredSettings {
    editing: bool,
    brush: Option<Side>,
    contest_coordinates: bool,
    groups: bool,
    bridges: bool,
    paused: bool,
    #[serde(skip_serializing_if = "Options::is_default")]
    review: Options,
}

impl Default for StoredSettings {
    fn default() -> Self {
        Self::new(Settings::default(), SharedSettings::default())
    }
}

impl StoredSettings {
    pub(super) fn new(own: Settings, shared: SharedSettings) -> Self {
        let Settings {
            editing,
            brush,
            contest_coordinates,
            groups,
            bridges,
        } = own;
        Self {
            editing,
            brush,
            contest_coordinates,
            groups,
            bridges,
            paused: shared.is_paused,
            review: shared.review,
        }
    }

    pub(super) fn own(self) -> Settings {
        let Self {
            editing,
            brush,
            contest_coordinates,
            groups,
            bridges,
            ..
        } = self;
        Settings {
            editing,
            brush,
            contest_coordinates,
            groups,
            bridges,
        }
    }

    pub(super) fn shared(self) -> SharedSettings {
        SharedSettings {
            is_paused: self.paused,
            review: self.review,
        }
    }
}
