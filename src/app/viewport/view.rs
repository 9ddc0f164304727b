//! A camera, and what it keeps in view as the viewport changes size.

use serde::{Deserialize, Serialize};

use super::{Camera, CameraMove, Point, Tiling};
use crate::{Cell, Rect};

/// Cells of fewer pixels than this are too small to aim at with a mouse.
const AIMABLE: f64 = 4.0;
/// Cells of fewer pixels than this are too small to see what is on them.
const VISIBLE: f64 = 8.0;
const FINGERTIP: f64 = 40.0;
/// The zoom at which stones are comfortable to see and to play.
const COMFORTABLE: f64 = 36.0;
/// The closest zoom at which a small board is fitted.
const WHOLE_BOARD: f64 = 4.0 * COMFORTABLE;
/// The whole of a `u64` is sixty doublings away, so below this zoom a step counts several times.
const EMPTY_ZOOM: f64 = 0.01;
const EMPTY_SPEED: i32 = 4;

/// It is stored with the tab's session.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    camera: Camera,
    /// What was fitted last. It stays fitted until someone moves the camera.
    fitted: Option<Fitted>,
}

/// Version 1 lists the fields of these two by position, so their order must stay.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Fitted {
    area: Edges,
    max_zoom: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Edges {
    left: u64,
    bottom: u64,
    right: u64,
    top: u64,
}

impl From<Rect> for Edges {
    fn from(area: Rect) -> Self {
        Self {
            left: area.min().x,
            bottom: area.min().y,
            right: area.max().x,
            top: area.max().y,
        }
    }
}

impl From<Edges> for Rect {
    fn from(edges: Edges) -> Self {
        let bottom_left = Cell::new(edges.left, edges.bottom);
        Self::spanning(bottom_left, Cell::new(edges.right, edges.top))
    }
}

impl View {
    pub fn new(tiling: Tiling) -> Self {
        let mut camera = Camera::new(1);
        camera.tiling = tiling;
        Self {
            camera,
            fitted: None,
        }
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Takes a stored view over, and returns whether it was sound and of a board of this size.
    pub fn restore(&mut self, mut saved: Self) -> bool {
        saved.camera.tiling = self.camera.tiling;
        saved.camera.is_tight = self.camera.is_tight;
        saved.camera.is_mirrored = self.camera.is_mirrored;
        saved.camera.is_turned = self.camera.is_turned;
        saved.camera.size = self.camera.size;
        let is_usable = saved.camera.is_sound() && saved.camera.side == self.camera.side;
        if is_usable {
            saved.resize(self.camera.size);
            *self = saved;
        }
        is_usable
    }

    pub fn resize(&mut self, size: Point) {
        self.camera.resize(size);
        if let Some(fitted) = self.fitted {
            self.camera.fit(fitted.area.into(), fitted.max_zoom);
        }
    }

    pub fn set_tiling(&mut self, tiling: Tiling) {
        self.camera.tiling = tiling;
        self.resize(self.camera.size);
    }

    pub fn set_mirrored(&mut self, is_mirrored: bool) {
        self.camera.is_mirrored = is_mirrored;
    }

    pub fn set_tight(&mut self, is_tight: bool) {
        if self.camera.is_tight != is_tight {
            self.camera.is_tight = is_tight;
            self.resize(self.camera.size);
        }
    }

    /// The camera, for a move that lets go of what was fitted.
    fn free_camera(&mut self) -> &mut Camera {
        self.fitted = None;
        &mut self.camera
    }

    pub fn set_side(&mut self, side: u64) {
        if self.camera.side != side {
            *self.free_camera() = self.camera.resized(side);
        }
    }

    pub fn fit_board(&mut self) {
        let last = self.camera.side - 1;
        self.fit(Rect::spanning(Cell::default(), Cell::new(last, last)));
    }

    pub fn fit(&mut self, area: Rect) {
        let last = self.camera.side - 1;
        let is_whole_board = area == Rect::spanning(Cell::default(), Cell::new(last, last));
        let max_zoom = if is_whole_board {
            WHOLE_BOARD
        } else {
            COMFORTABLE
        };
        self.camera.fit(area, max_zoom);
        self.fitted = Some(Fitted {
            area: area.into(),
            max_zoom,
        });
    }

    /// Brings a cell into view, close enough to be seen, and moves nothing if it already is.
    pub fn reveal(&mut self, cell: Cell) {
        if self.has_cells_under(VISIBLE) {
            self.fit(cell.into());
        } else if !self.camera.shows(cell.into()) {
            self.free_camera().centre_on(cell.into());
        }
    }

    /// Puts a cell in the middle, close enough to be seen.
    pub fn go_to(&mut self, cell: Cell) {
        self.free_camera().centre_on(cell.into());
        self.reveal(cell);
    }

    /// `target_near` finds what a zoom from afar should home in on.
    pub fn update(
        &mut self,
        camera_move: CameraMove,
        target_near: impl Fn(&Camera, Point) -> Option<Cell>,
    ) {
        let (at, factor) = match camera_move {
            CameraMove::Resize(size) => return self.resize(size),
            CameraMove::Pan(by) => return self.free_camera().pan(by),
            CameraMove::CloseIn(at) => {
                let target = target_near(&self.camera, at).unwrap_or(self.camera.nearest_cell(at));
                return self.fit(target.into());
            }
            CameraMove::Zoom { at, factor } => (at.unwrap_or(self.camera.middle()), factor),
            CameraMove::Pinch { pan, at, factor } => {
                self.free_camera().pan(pan);
                (at, factor)
            }
        };
        let homes_in = factor > 1.0 && self.is_too_far_to_aim();
        let target = homes_in.then(|| target_near(&self.camera, at)).flatten();
        self.zoom(at, factor, target);
    }

    /// Zooms while a target, or else what is at a point, stays where it is.
    pub fn zoom(&mut self, at: Point, factor: f64, target: Option<Cell>) {
        let faster = factor.powi(EMPTY_SPEED);
        let stays_empty = self.camera.zoom * faster.max(1.0) < EMPTY_ZOOM;
        let factor = if stays_empty { faster } else { factor };
        match target {
            Some(cell) => self.free_camera().zoom_on(cell, factor),
            None => self.free_camera().zoom_at(at, factor),
        }
    }

    pub fn shows_whole_board(&self) -> bool {
        let last = self.camera.side - 1;
        [Cell::default(), Cell::new(last, last)]
            .into_iter()
            .all(|corner| self.camera.shows_middle_of(corner))
    }

    pub fn is_too_far_to_aim(&self) -> bool {
        self.has_cells_under(AIMABLE)
    }

    pub fn is_too_far_for_a_finger(&self) -> bool {
        self.has_cells_under(FINGERTIP)
    }

    /// Whether cells that have to be aimed at are smaller than some pixels.
    fn has_cells_under(&self, pixels: f64) -> bool {
        self.camera.zoom < pixels && self.camera.tiling != Tiling::Points
    }
}
