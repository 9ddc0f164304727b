//! A magnified copy of the cell that a finger hides.

use super::Frame;
use crate::Cell;
use crate::app::viewport::Point;

const RADIUS: f64 = 52.0;
/// From the finger to the magnifier's middle.
const DISTANCE: f64 = 92.0;
/// How many cells it shows across.
const CELLS_SHOWN: f64 = 2.8;

impl Frame {
    /// It copies what has been painted so far.
    pub fn paint_magnifier(&self, finger: Point, cell: Cell) {
        let Some(canvas) = self.pen.canvas() else {
            return;
        };
        let centre = self.place_for_magnifier(finger);
        let scale = 2.0 * RADIUS / (CELLS_SHOWN * self.camera.zoom);
        let corner = centre.minus(self.camera.centre_of(cell).scaled(scale));
        let size = self.camera.size.scaled(scale);
        self.pen.save();
        self.pen.begin_path();
        self.circle(centre, RADIUS);
        self.pen.clip();
        let _ = self.pen.draw_image_with_html_canvas_element_and_dw_and_dh(
            &canvas, corner.x, corner.y, size.x, size.y,
        );
        // Where the copy ends, at the edge of the canvas, the board beneath must not show through.
        let beyond_the_copy = 2.0 * RADIUS;
        self.pen.begin_path();
        self.pen.rect(
            corner.x - beyond_the_copy / 2.0,
            corner.y - beyond_the_copy / 2.0,
            size.x + beyond_the_copy,
            size.y + beyond_the_copy,
        );
        self.stroke(&self.property("--table"), beyond_the_copy);
        self.pen.restore();
        self.pen.begin_path();
        self.circle(centre, RADIUS);
        self.stroke(&self.property("--accent"), 3.0);
    }

    /// Above the finger, or beside it where there is no room above.
    fn place_for_magnifier(&self, finger: Point) -> Point {
        let width = self.camera.size.x;
        if finger.y >= DISTANCE + RADIUS {
            return Point::new(
                finger.x.min(width - RADIUS).max(RADIUS),
                finger.y - DISTANCE,
            );
        }
        let toward_middle = if finger.x < width / 2.0 {
            DISTANCE
        } else {
            -DISTANCE
        };
        Point::new(finger.x + toward_middle, finger.y.max(RADIUS))
    }
}
