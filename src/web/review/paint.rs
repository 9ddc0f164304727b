//! What a review draws on the board.

use super::controls::class_of;
use crate::app::review::Overlay;
use crate::text;
use crate::web::viewport::Frame;
use crate::{Cell, Player};

/// In cells. It covers whatever else is in the middle of a stone.
const NUMBER_RADIUS: f64 = 0.29;
const BADGE_RADIUS: f64 = 0.24;
/// Numbers are drawn from this many pixels a cell.
const NUMBER_ZOOM: f64 = 13.0;

impl Frame {
    /// `colours` gives a stone's colour and its ink, if that player's stone is still on the cell.
    pub fn paint_overlay(
        &self,
        overlay: &Overlay,
        colours: impl Fn(Cell, Player) -> Option<(String, String)>,
    ) {
        let zoom = self.camera.zoom;
        self.set_font(600, 0.36 * zoom);
        // Where a cell was played twice, the later number covers the earlier.
        for &(cell, player, number) in overlay
            .move_numbers
            .iter()
            .rev()
            .filter(|_| zoom >= NUMBER_ZOOM)
        {
            if let Some((colour, ink)) = colours(cell, player) {
                let at = self.camera.centre_of(cell);
                self.pen.begin_path();
                self.circle(at, NUMBER_RADIUS * zoom);
                self.fill(&colour);
                self.pen.set_fill_style_str(&ink);
                self.text(&number.to_string(), at.moved(0.0, 0.02 * zoom));
            }
        }
        self.paint_hint(&overlay.advice, 1);
        if let Some((cell, mark)) = overlay.mark {
            let radius = (BADGE_RADIUS * zoom).max(8.0);
            let at = self.camera.centre_of(cell).moved(0.38 * zoom, -0.38 * zoom);
            self.pen.begin_path();
            self.circle(at, radius);
            self.fill(&self.property(&format!("--{}", class_of(mark))));
            self.set_font(700, 1.2 * radius);
            self.use_colour("--surface");
            self.text(text::review::symbol(mark), at.moved(0.0, 0.08 * radius));
        }
    }
}
