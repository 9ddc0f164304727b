//! What the viewport needs of the game.

use super::action::{GameAction, LookAction};
use super::keeper::Keeper;
use super::paint;
use super::state::Mode;
use super::store::Store;
use crate::script::Table;
use crate::web::viewport::{Camera, Frame, Intent, Point, Scene};
use crate::{Cell, Rect};

/// How many pixels away a mark still draws a zoom to itself.
const MAGNET_REACH: f64 = 32.0;

impl Scene for Store {
    fn paint(&self, frame: &Frame) {
        paint::paint(frame, &mut self.state_mut());
    }

    fn hear(&self, intent: Intent) {
        match intent {
            Intent::Hover(cell) if cell == self.state().hover => {}
            Intent::Hover(cell) => self.dispatch(LookAction::Hover(cell)),
            Intent::Tap { cell: Some(cell), unsure } => self.dispatch(GameAction::Activate { cell, unsure }),
            Intent::Tap { cell: None, .. } => self.dispatch(LookAction::Deselect),
            Intent::Stroke { cells, first } => self.dispatch(GameAction::Stroke { cells, first }),
        }
    }

    fn takes_strokes(&self) -> bool {
        self.state().mode() == Mode::Edit
    }

    fn magnet(&self, camera: &Camera, point: Point) -> Option<Cell> {
        let mut state = self.state_mut();
        let board = state.document.game.board();
        board.prepare_clusters(paint::TILES_PER_FRAME).then_some(())?;
        let corner = |by: f64| camera.nearest_cell(Point { x: point.x + by, y: point.y + by });
        let clusters =
            board.clusters(Rect::spanning(corner(-MAGNET_REACH), corner(MAGNET_REACH)), paint::cluster_scale(camera));
        let distance = |&cell: &Cell| camera.centre_of(cell).distance(point);
        let nearest = |a: &Cell, b: &Cell| distance(a).total_cmp(&distance(b));
        let tile = clusters.iter().map(|cluster| cluster.near).min_by(nearest)?;
        let stones = board.stones_in(Rect::spanning(tile, tile.step((1, 1), 7)));
        stones.map(|(cell, _)| cell).min_by(nearest).filter(|cell| distance(cell) <= MAGNET_REACH)
    }

    fn camera_moved(&self) {
        Keeper::wake(self);
    }
}
