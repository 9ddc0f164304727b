//! The labels that another program's record puts on cells.

use super::Frame;
use crate::Cell;

/// In cells. Some of a stone shows round it.
const RADIUS: f64 = 0.3;

impl Frame {
    pub fn paint_labels<'a>(&self, labels: impl Iterator<Item = (Cell, &'a str)>) {
        let radius = RADIUS * self.camera.zoom;
        for (cell, text) in labels {
            let at = self.camera.centre_of(cell);
            self.pen.begin_path();
            self.circle(at, radius);
            self.fill(&self.property("--surface"));
            // A longer text is smaller, down to a size that can still be read.
            let size = 3.0 * radius / (1 + text.chars().count()) as f64;
            self.set_font(700, size.max(9.0));
            self.use_colour("--text");
            self.text(text, at.moved(0.0, 0.07 * radius));
        }
    }
}
