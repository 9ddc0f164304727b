//! What someone does to the camera.

use super::Point;

#[derive(Clone, Copy)]
pub enum CameraMove {
    /// The viewport has this width and height now.
    Resize(Point),
    Pan(Point),
    /// At a point, or else at the middle.
    Zoom {
        at: Option<Point>,
        factor: f64,
    },
    Pinch {
        pan: Point,
        at: Point,
        factor: f64,
    },
    /// Comes close to what is at a point, from too far away to aim at a cell.
    CloseIn(Point),
}

impl CameraMove {
    const ZOOM_STEP: f64 = 1.5;

    pub fn zoom_in(at: Option<Point>) -> Self {
        let factor = Self::ZOOM_STEP;
        Self::Zoom { at, factor }
    }

    pub fn zoom_out(at: Option<Point>) -> Self {
        let factor = 1.0 / Self::ZOOM_STEP;
        Self::Zoom { at, factor }
    }
}
