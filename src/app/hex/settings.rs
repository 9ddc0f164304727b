//! How someone has set the page up. A tab stores it as it is.

use serde::{Deserialize, Serialize};

use crate::hex::Side;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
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
