//! Which cell the mouse, a finger or the keyboard's cursor is on.

use super::viewport::{Camera, Point};
use crate::Cell;

/// About how long someone needs to notice that the view has moved.
const REACTION_MS: f64 = 400.0;
/// A press that is shorter is a tap.
const TAP_MS: f64 = 120.0;

/// What someone does on the board itself.
#[derive(Clone)]
pub enum BoardInput {
    /// A click, a tap or Enter. An imprecise one came from a finger that is larger than the cell.
    Activate {
        cell: Cell,
        is_imprecise: bool,
    },
    /// The cells that a drag has just crossed.
    Stroke {
        cells: Vec<Cell>,
        is_first: bool,
    },
    EndStroke,
    /// A second finger or the browser has interrupted a stroke.
    CancelStroke,
    Erase(Cell),
}

impl BoardInput {
    pub fn continues_stroke(&self) -> bool {
        matches!(self, Self::Stroke { is_first, .. } if !is_first)
    }
}

pub enum PointerAction {
    Hover(Option<Cell>),
    /// A pointer has come down on the board, and may be aiming.
    Press {
        aim: Option<Point>,
    },
    Aim(Point),
    /// Activates the cell that is aimed at.
    EndAim,
    Cancel,
}

#[derive(Default)]
pub struct Pointer {
    hover: Option<Cell>,
    cursor: Option<Cell>,
    cell_to_read_out: Option<Cell>,
    aim: Option<Point>,
    pressed_at: f64,
    view_moved_at: Option<f64>,
    /// Whether the press was aimed before the view moved by itself.
    is_press_void: bool,
}

impl Pointer {
    /// Returns what has been done on the board, if anything.
    pub fn update(
        &mut self,
        action: PointerAction,
        camera: &Camera,
        now: f64,
    ) -> Option<BoardInput> {
        match action {
            PointerAction::Hover(cell) => self.hover = cell,
            PointerAction::Press { aim } => {
                self.is_press_void = self.view_moved_at.is_some_and(|at| now - at < REACTION_MS);
                self.pressed_at = now;
                self.aim_at(aim?, camera);
            }
            PointerAction::Aim(at) => self.aim_at(at, camera),
            PointerAction::EndAim => {
                let cell = self.drop_aim()?;
                return Some(BoardInput::Activate {
                    cell,
                    is_imprecise: false,
                });
            }
            PointerAction::Cancel if self.aim.is_some() => _ = self.drop_aim(),
            PointerAction::Cancel => return Some(BoardInput::CancelStroke),
        }
        None
    }

    fn aim_at(&mut self, at: Point, camera: &Camera) {
        if !self.is_press_void {
            self.aim = Some(at);
            self.hover = None;
            // A finger that has left the viewport is over a cell that nobody can see.
            let is_inside =
                (0.0..camera.size.x).contains(&at.x) && (0.0..camera.size.y).contains(&at.y);
            self.cursor = camera.cell_at(at).filter(|_| is_inside);
        }
    }

    /// Returns the cell that was aimed at.
    pub fn drop_aim(&mut self) -> Option<Cell> {
        self.aim.take()?;
        self.cursor.take()
    }

    /// The view has moved, though nobody asked for that just now.
    pub fn void_press(&mut self, now: f64) {
        self.view_moved_at = Some(now);
        self.is_press_void = true;
        self.drop_aim();
    }

    pub fn put_cursor(&mut self, cell: Cell) {
        self.cursor = Some(cell);
        self.hover = None;
    }

    /// Puts the cursor on a cell, which a screen reader then hears of.
    pub fn read_out(&mut self, cell: Cell) {
        self.put_cursor(cell);
        self.cell_to_read_out = Some(cell);
    }

    pub fn take_cell_to_read_out(&mut self) -> Option<Cell> {
        self.cell_to_read_out.take()
    }

    pub fn hide_cursor(&mut self) {
        self.cursor = None;
    }

    /// Another cell may be under the mouse now.
    pub fn forget_hover(&mut self) {
        self.hover = None;
    }

    /// Forgets the cells that do not pass.
    pub fn retain(&mut self, keeps: impl Fn(Cell) -> bool) {
        self.hover.take_if(|cell| !keeps(*cell));
        self.cursor.take_if(|cell| !keeps(*cell));
    }

    /// Whether a tap is to be carried out. An imprecise one only previews its cell, unless that is
    /// previewed already.
    pub fn confirms(&mut self, cell: Cell, is_imprecise: bool) -> bool {
        let is_on_cursor = self.cursor == Some(cell);
        let is_preview = is_imprecise && !is_on_cursor;
        let is_by_keyboard = !is_imprecise && is_on_cursor;
        self.cursor = (is_preview || is_by_keyboard).then_some(cell);
        !is_preview
    }

    pub fn hover(&self) -> Option<Cell> {
        self.hover
    }

    /// The keyboard's cell, or the one that a finger has previewed.
    pub fn cursor(&self) -> Option<Cell> {
        self.cursor
    }

    pub fn pointed_at(&self) -> Option<Cell> {
        self.hover.or(self.cursor)
    }

    /// A cursor that the view has left behind counts for nothing, or Enter would play out of sight.
    pub fn cursor_in_view(&self, camera: &Camera) -> Option<Cell> {
        self.cursor.filter(|&cell| camera.shows_middle_of(cell))
    }

    /// Whether the press has lasted longer than a tap, which needs no magnifier.
    pub fn is_held(&self, now: f64) -> bool {
        now - self.pressed_at >= TAP_MS
    }

    /// Where a finger is, while it chooses the cursor's cell under a magnifier.
    pub fn aim(&self) -> Option<Point> {
        self.aim
    }

    pub fn is_press_void(&self) -> bool {
        self.is_press_void
    }
}
