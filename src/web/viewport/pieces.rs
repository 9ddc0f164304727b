//! Stones as pieces with a shadow and a shine, and the marks of those that are new.

use super::Frame;
use crate::Cell;
use crate::app::viewport::Point;

const PREVIEW_OPACITY: f64 = 0.35;
const LANDING_MS: f64 = 160.0;
/// How much larger a stone is when it starts to land.
const LANDING_GROWTH: f64 = 0.4;
const LIGHTING_MS: f64 = 400.0;
/// In cells. It is wider than a stone, so that it shows all round one and hides none.
const GLOW_WIDTH: f64 = 1.14;
/// In pixels. A smaller piece has no rim.
const LEAST_DETAILED: f64 = 5.0;
/// More pieces than this are flat, which is quicker.
const MOST_SHADED: usize = 400;

impl Frame {
    /// The radius is in pixels. They are flat in Study, as in a diagram.
    pub fn paint_pieces(&self, centres: &[Point], radius: f64, colour: &str) {
        let trace = |down: f64| {
            self.pen.begin_path();
            for centre in centres {
                self.circle(centre.moved(0.0, down), radius);
            }
        };
        let is_detailed = radius >= LEAST_DETAILED;
        let is_shaded = is_detailed && self.camera.is_tight && centres.len() <= MOST_SHADED;
        if is_shaded {
            trace(0.11 * radius);
            self.fill("#00000038");
        }
        trace(0.0);
        self.fill(colour);
        if is_detailed {
            self.stroke(&self.property("--stone-rim"), self.hairline());
        }
        if is_shaded {
            self.shine(centres, radius);
        }
    }

    /// Draws faintly, as for a stone that is not placed yet.
    pub fn as_preview(&self, draw: impl FnOnce()) {
        self.pen.set_global_alpha(PREVIEW_OPACITY);
        draw();
        self.pen.set_global_alpha(1.0);
    }

    /// One gradient is moved from piece to piece, since making one is slow.
    fn shine(&self, centres: &[Point], radius: f64) {
        let (left, up) = (-0.35 * radius, -0.45 * radius);
        let Ok(light) = self
            .pen
            .create_radial_gradient(left, up, 0.0, 0.0, 0.0, radius)
        else {
            return;
        };
        for (share, colour) in [
            (0.0, "#ffffff66"),
            (0.5, "#ffffff00"),
            (0.7, "#00000000"),
            (1.0, "#00000026"),
        ] {
            let _ = light.add_color_stop(share, colour);
        }
        self.pen.set_fill_style_canvas_gradient(&light);
        for centre in centres {
            let _ = self.pen.translate(centre.x, centre.y);
            self.pen.begin_path();
            self.circle(Point::default(), radius);
            self.pen.fill();
            let _ = self.pen.translate(-centre.x, -centre.y);
        }
    }

    /// By how much the stone of the last move is enlarged, while it lands.
    pub fn landing_scale(&self, moved_at: f64) -> Option<f64> {
        let height = 1.0 - self.animation(moved_at, LANDING_MS)?;
        Some(1.0 + LANDING_GROWTH * height * height)
    }

    /// Lights the path that has been traced through a winner's stones. They are drawn over it.
    pub fn glow(&self, moved_at: f64) {
        let left = 1.0 - self.animation(moved_at, LIGHTING_MS).unwrap_or(1.0);
        let width = GLOW_WIDTH * self.camera.zoom * (1.0 - 0.5 * left * left);
        self.stroke(&self.property("--glow-edge"), width + 3.0);
        self.stroke(&self.property("--glow"), width);
    }

    /// A ring round each stone, and its place in the order if there are several. The radius is the
    /// stones', in cells.
    pub fn mark_fresh_stones(&self, cells: &[Cell], radius: f64) {
        let zoom = self.camera.zoom;
        let width = (0.07 * zoom).clamp(2.0, 4.0);
        let in_view = (1..)
            .zip(cells)
            .filter(|(_, cell)| self.camera.shows_middle_of(**cell));
        self.pen.begin_path();
        for (_, &cell) in in_view.clone() {
            self.circle(self.camera.centre_of(cell), radius * zoom + width);
        }
        self.stroke(&self.property("--accent"), width);
        if cells.len() < 2 {
            return;
        }
        // The tag is square, so that it is not taken for a small stone.
        let half = (0.17 * zoom).clamp(6.0, 12.0);
        let to_corner = (0.46 * zoom).min(0.7 * radius * zoom + half);
        let has_two_digits = cells.len() > 9;
        self.set_font(700, if has_two_digits { 1.3 } else { 1.6 } * half);
        for (number, &cell) in in_view {
            let at = self.camera.centre_of(cell).moved(to_corner, -to_corner);
            self.use_colour("--accent");
            self.pen
                .fill_rect(at.x - half, at.y - half, 2.0 * half, 2.0 * half);
            self.use_colour("--on-accent");
            self.text(&u64::to_string(&number), at.moved(0.0, 0.1 * half));
        }
    }
}
