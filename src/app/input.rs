//! What gestures on the viewport mean.

use super::viewport::{Drag, Gesture, Point};
use super::{Action, ActionOf, BoardInput, CameraMove, Model, Page, PointerAction};

/// Where there is more of the board to pan to, a finger must rest this long before it slides an aim.
const HOLD_TO_AIM_MS: f64 = 250.0;

impl<P: Page> Model<P> {
    /// What a gesture means, if anything.
    pub fn action_for_gesture(&self, gesture: Gesture, by_finger: bool) -> Option<ActionOf<P>> {
        let camera = self.shell.view.camera();
        Some(match gesture {
            Gesture::Hover(at) if camera.cell_at(at) == self.shell.pointer.hover() => return None,
            Gesture::Hover(at) => PointerAction::Hover(camera.cell_at(at)).into(),
            Gesture::Pan(by) => CameraMove::Pan(by).into(),
            Gesture::Pinch { pan, at, factor } => CameraMove::Pinch { pan, at, factor }.into(),
            Gesture::Press { aim } => PointerAction::Press { aim }.into(),
            Gesture::Aim(at) => PointerAction::Aim(at).into(),
            Gesture::EndAim => PointerAction::EndAim.into(),
            Gesture::Tap(_) if self.shell.pointer.is_press_void() => return None,
            Gesture::Tap(at) if self.shell.view.is_too_far_to_aim() => {
                CameraMove::CloseIn(at).into()
            }
            Gesture::Tap(at) => match camera.cell_at(at) {
                Some(cell) => {
                    let is_imprecise = by_finger && self.shell.view.is_too_far_for_a_finger();
                    BoardInput::Activate { cell, is_imprecise }.into()
                }
                None => Action::Deselect,
            },
            Gesture::Stroke { from, to, is_first } => {
                let cells = camera.cells_along(from, to);
                BoardInput::Stroke { cells, is_first }.into()
            }
            Gesture::EndStroke => BoardInput::EndStroke.into(),
            Gesture::Cancel => PointerAction::Cancel.into(),
        })
    }

    /// What dragging does, for a press that could be a tap and comes at this time.
    pub fn drag_from(&self, from: Point, by_finger: bool, time: f64) -> Drag {
        let camera = self.shell.view.camera();
        if self.shell.view.is_too_far_to_aim() {
            Drag::Pans
        } else if self
            .page
            .takes_strokes(&self.shell, camera.cell_at(from), by_finger)
        {
            Drag::Draws
        } else if !by_finger || !self.shell.view.is_too_far_for_a_finger() {
            Drag::Pans
        } else if self.shell.view.shows_whole_board() {
            Drag::AimsFrom(time)
        } else {
            Drag::AimsFrom(time + HOLD_TO_AIM_MS)
        }
    }
}
