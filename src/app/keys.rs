//! What the keys mean. The help lists the same keys.

use super::viewport::Point;
use super::{Action, ActionOf, BoardInput, CameraMove, Dialog, Model, Page, ScreenAction, Travel};

/// How many cells an arrow key moves the cursor with Shift.
const LONG_STRIDE: i64 = 10;

/// A key that was pressed outside any field.
pub struct KeyPress {
    /// As the browser names it, such as `z` or `ArrowLeft`.
    pub key: String,
    /// Ctrl, or ⌘.
    pub with_command: bool,
    pub with_shift: bool,
    pub focus: Focus,
}

/// Where the focus is, as far as that changes what a key means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Board,
    MoveList,
    /// It needs the left and right arrows for itself.
    WidePane,
    Dialog,
    Elsewhere,
}

impl<P: Page> Model<P> {
    pub fn action_for_key(&self, press: &KeyPress) -> Option<ActionOf<P>> {
        // On a slow device, a key can come before a dialog has taken the focus.
        if let Some(dialog) = self.shell.screen.dialog() {
            let is_for_its_field = *dialog == Dialog::GoTo && press.focus != Focus::Dialog;
            if !is_for_its_field || press.with_command {
                return None;
            }
            return press
                .key
                .parse()
                .ok()
                .map(|letter| ScreenAction::TypeAhead(letter).into());
        }
        if press.with_command {
            return undo_or_redo(press).map(Action::Travel);
        }
        let on_board = self.action_on_board(press);
        let stepping = || Some(self.page.action_for_stepping(step_for(press)?));
        on_board
            .or_else(stepping)
            .or_else(|| self.action_anywhere(&press.key))
    }

    fn action_on_board(&self, press: &KeyPress) -> Option<ActionOf<P>> {
        if press.focus != Focus::Board {
            return None;
        }
        let cells = if press.with_shift { LONG_STRIDE } else { 1 };
        let move_cursor = |right, down| Action::MoveCursor {
            direction: Point::new(right, down),
            cells,
        };
        Some(match (press.key.as_str(), self.shell.cursor_in_view()) {
            ("ArrowLeft" | "ArrowRight", None) if self.page.prefers_stepping() => return None,
            ("ArrowLeft", _) => move_cursor(-1.0, 0.0),
            ("ArrowRight", _) => move_cursor(1.0, 0.0),
            ("ArrowUp", _) => move_cursor(0.0, -1.0),
            ("ArrowDown", _) => move_cursor(0.0, 1.0),
            ("Enter" | " ", None) => Action::ShowCursor,
            ("Enter" | " ", Some(cell)) => {
                let is_imprecise = false;
                BoardInput::Activate { cell, is_imprecise }.into()
            }
            ("Delete" | "Backspace", Some(cell)) => BoardInput::Erase(cell).into(),
            _ => return None,
        })
    }

    fn action_anywhere(&self, key: &str) -> Option<ActionOf<P>> {
        let camera = self.shell.view.camera();
        let zoom_centre = self
            .shell
            .cursor_in_view()
            .map(|cell| camera.centre_of(cell));
        // With Caps Lock on, letters come as capitals.
        Some(match key.to_ascii_lowercase().as_str() {
            "u" => Travel::Undo.into(),
            "r" => Travel::Redo.into(),
            "+" | "=" => CameraMove::zoom_in(zoom_centre).into(),
            "-" => CameraMove::zoom_out(zoom_centre).into(),
            "f" => Action::Fit,
            "n" => Dialog::New.into(),
            "?" => Dialog::Help.into(),
            "b" => Action::FocusBoard,
            "escape" => Action::Deselect,
            key => self.page.action_for_key(&self.shell, key)?,
        })
    }
}

fn undo_or_redo(press: &KeyPress) -> Option<Travel> {
    match press.key.as_str() {
        "z" | "Z" if press.with_shift => Some(Travel::Redo),
        "z" | "Z" => Some(Travel::Undo),
        "y" | "Y" => Some(Travel::Redo),
        _ => None,
    }
}

fn step_for(press: &KeyPress) -> Option<Travel> {
    match (press.key.as_str(), press.focus) {
        (_, Focus::WidePane) => None,
        ("ArrowLeft", _) | ("ArrowUp", Focus::MoveList) => Some(Travel::Back),
        ("ArrowRight", _) | ("ArrowDown", Focus::MoveList) => Some(Travel::Forward),
        ("Home", _) => Some(Travel::ToStart),
        ("End", _) => Some(Travel::ToEnd),
        _ => None,
    }
}
