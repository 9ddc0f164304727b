//! What the mouse, fingers and the keyboard's cursor do on the viewport.

use super::viewport::{Drag, Gesture, Point};
use super::{Action, BoardInput, CameraMove, Document, Model, Page};
use crate::Cell;
use crate::text;

/// About how long someone needs to notice that the view has moved.
const REACTION_MS: f64 = 400.0;

/// Where there is more of the board to pan to, a finger must rest this long before it slides an aim.
const HOLD_TO_AIM_MS: f64 = 250.0;

/// Voids a tap that was aimed before the view moved by itself.
#[derive(Default)]
pub struct TapGuard {
    view_moved_at: Option<f64>,
    is_press_void: bool,
}

impl<P: Page> Model<P> {
    pub(super) fn note_press(&mut self, aim: Option<Point>) {
        let guard = &mut self.tap_guard;
        guard.is_press_void = guard
            .view_moved_at
            .is_some_and(|at| self.now - at < REACTION_MS);
        if let Some(at) = aim {
            self.aim_at(at);
        }
    }

    pub(super) fn aim_at(&mut self, at: Point) {
        if !self.tap_guard.is_press_void {
            self.aim = Some(at);
            self.hover = None;
            // A finger that has left the viewport is over a cell that nobody can see.
            let camera = self.view.camera();
            let is_inside =
                (0.0..camera.size.x).contains(&at.x) && (0.0..camera.size.y).contains(&at.y);
            self.cursor = camera.cell_at(at).filter(|_| is_inside);
        }
    }

    /// Returns the cell that was aimed at.
    fn drop_aim(&mut self) -> Option<Cell> {
        self.aim.take()?;
        self.cursor.take()
    }

    pub(super) fn end_aim(&mut self) {
        if let Some(cell) = self.drop_aim() {
            let input = BoardInput::Activate {
                cell,
                is_imprecise: false,
            };
            self.unless_busy(|model| P::on_board(model, input));
        }
    }

    pub(super) fn cancel_gesture(&mut self) {
        if self.aim.is_some() {
            self.drop_aim();
        } else if !self.is_busy() {
            P::on_board(self, BoardInput::CancelStroke);
        }
    }

    /// Makes a change that nobody asked for just now, and that may move the view.
    pub(super) fn guarding_taps(&mut self, change: impl FnOnce(&mut Self)) {
        let camera = self.view.camera();
        change(self);
        if self.view.camera() != camera {
            self.tap_guard.view_moved_at = Some(self.now);
            self.tap_guard.is_press_void = true;
            self.drop_aim();
        }
    }

    /// What a gesture means, if anything.
    pub fn action_for_gesture(&self, gesture: Gesture, by_finger: bool) -> Option<Action<P>> {
        let camera = self.view.camera();
        Some(match gesture {
            Gesture::Hover(at) if camera.cell_at(at) == self.hover => return None,
            Gesture::Hover(at) => Action::Hover(camera.cell_at(at)),
            Gesture::Pan(by) => CameraMove::Pan(by).into(),
            Gesture::Pinch { pan, at, factor } => CameraMove::Pinch { pan, at, factor }.into(),
            Gesture::Press { aim } => Action::PressBoard { aim },
            Gesture::Aim(at) => Action::Aim(at),
            Gesture::EndAim => Action::EndAim,
            Gesture::Tap(_) if self.tap_guard.is_press_void => return None,
            Gesture::Tap(at) if self.view.is_too_far_to_aim() => CameraMove::CloseIn(at).into(),
            Gesture::Tap(at) => match camera.cell_at(at) {
                Some(cell) => {
                    let is_imprecise = by_finger && self.view.is_too_far_for_a_finger();
                    BoardInput::Activate { cell, is_imprecise }.into()
                }
                None => Action::Deselect,
            },
            Gesture::Stroke { from, to, is_first } => {
                let cells = camera.cells_along(from, to);
                BoardInput::Stroke { cells, is_first }.into()
            }
            Gesture::EndStroke => BoardInput::EndStroke.into(),
            Gesture::Cancel => Action::CancelGesture,
        })
    }

    /// What dragging does, for a press that could be a tap and comes at this time.
    pub fn drag_from(&self, from: Point, by_finger: bool, time: f64) -> Drag {
        let camera = self.view.camera();
        if self.view.is_too_far_to_aim() {
            Drag::Pans
        } else if P::takes_strokes(self, camera.cell_at(from)) {
            Drag::Draws
        } else if !by_finger || !self.view.is_too_far_for_a_finger() {
            Drag::Pans
        } else if self.view.shows_whole_board() {
            Drag::AimsFrom(time)
        } else {
            Drag::AimsFrom(time + HOLD_TO_AIM_MS)
        }
    }

    pub(super) fn move_camera(&mut self, camera_move: CameraMove) {
        self.drop_aim();
        match camera_move {
            CameraMove::Resize(size) => self.view.resize(size),
            CameraMove::Pan(by) => self.view.pan(by),
            CameraMove::Zoom { at, factor } => {
                self.zoom(at.unwrap_or(self.view.camera().middle()), factor);
            }
            CameraMove::Pinch { pan, at, factor } => {
                self.view.pan(pan);
                self.zoom(at, factor);
            }
            CameraMove::CloseIn(at) => {
                let nearest = self.view.camera().nearest_cell(at);
                let target = P::zoom_target(self, at).unwrap_or(nearest);
                self.view.fit(target.into());
            }
        }
    }

    fn zoom(&mut self, at: Point, factor: f64) {
        let homes_in = factor > 1.0 && self.view.is_too_far_to_aim();
        let target = homes_in.then(|| P::zoom_target(self, at)).flatten();
        self.view.zoom(at, factor, target);
    }

    /// A cursor that the view has left behind counts for nothing, or Enter would play out of sight.
    pub(super) fn cursor_in_view(&self) -> Option<Cell> {
        self.cursor
            .filter(|&cell| self.view.camera().shows_middle_of(cell))
    }

    pub(super) fn show_cursor(&mut self) {
        let camera = self.view.camera();
        let last_move = self.document().last_move();
        let last_move_in_view = last_move.filter(|&cell| camera.shows(cell.into()));
        let middle = camera.nearest_cell(camera.middle());
        self.put_cursor(
            self.cursor_in_view()
                .or(last_move_in_view)
                .unwrap_or(middle),
        );
    }

    /// The first key only makes the cursor appear.
    pub(super) fn move_cursor(&mut self, direction: Point, cells: i64) {
        let (along_x, along_y) = self.view.camera().step_toward(direction);
        let last = self.view.camera().side - 1;
        let moved = |at: u64, by: i64| at.saturating_add_signed(by).min(last);
        let Some(from) = self.cursor_in_view() else {
            return self.show_cursor();
        };
        let to = Cell::new(
            moved(from.x, along_x * cells),
            moved(from.y, along_y * cells),
        );
        self.view.reveal(to);
        self.put_cursor(to);
    }

    pub(super) fn put_cursor(&mut self, cell: Cell) {
        self.cursor = Some(cell);
        self.hover = None;
        let name = P::name_of_cell(self, cell);
        self.announcement = format!("{name}: {}", P::contents_of_cell(self, cell));
    }

    /// Carries a tap out. An imprecise one only previews its cell, unless that is previewed
    /// already.
    pub(super) fn preview_or(
        &mut self,
        cell: Cell,
        is_imprecise: bool,
        act: impl FnOnce(&mut Self),
    ) {
        if is_imprecise && self.cursor != Some(cell) {
            self.cursor = Some(cell);
            return self.remark(text::tap_again(P::name_of_cell(self, cell)));
        }
        let is_by_keyboard = !is_imprecise && self.cursor == Some(cell);
        if !is_by_keyboard {
            self.cursor = None;
        }
        act(self);
    }
}
