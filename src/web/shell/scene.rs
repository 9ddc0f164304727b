//! What the viewport needs of a page.

use super::keeper::Keeper;
use super::{Action, Page, Store, Touch};
use crate::Cell;
use crate::web::viewport::{Camera, Frame, Intent, Point, Scene};

impl<P: Page> Scene for Store<P> {
    fn paint(&self, frame: &Frame) {
        P::paint(frame, &mut self.state_mut());
    }

    fn hear(&self, intent: Intent) {
        self.dispatch(match intent {
            Intent::Hover(cell) if cell == self.state().hover => return,
            Intent::Hover(cell) => Action::Hover(cell),
            Intent::Tap {
                cell: Some(cell),
                unsure,
            } => Touch::Activate { cell, unsure }.into(),
            Intent::Tap { cell: None, .. } => Action::Deselect,
            Intent::Stroke { cells, first } => Touch::Stroke { cells, first }.into(),
            Intent::Lift => Touch::Lift.into(),
        });
    }

    fn takes_strokes(&self, from: Option<Cell>) -> bool {
        P::takes_strokes(&self.state(), from)
    }

    fn magnet(&self, camera: &Camera, point: Point) -> Option<Cell> {
        P::magnet(&mut self.state_mut(), camera, point)
    }

    fn camera_moved(&self) {
        Keeper::wake(self);
    }
}
