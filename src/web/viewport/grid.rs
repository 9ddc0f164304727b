//! The square board under a scene, and the rulers over it.

use std::f64::consts::FRAC_PI_2;

use super::Frame;
use crate::app::viewport::{Point, ticks};

const RULER_WIDTH: f64 = 20.0;
/// From this many pixels a cell, every cell has its lines.
const FULL_GRID_ZOOM: f64 = 7.0;
/// Below that, lines and labels are at least this many pixels apart.
const SPARSE_SPACING: f64 = 70.0;
const DIGIT_WIDTH: f64 = 6.5;

/// The board's edges in pixels, cut off a little outside the viewport.
struct Edges {
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

/// How a ruler is labelled.
struct Scale {
    step: u64,
    /// Of its longest label.
    label_width: f64,
}

impl Frame {
    fn board_edges(&self) -> Edges {
        let camera = &self.camera;
        let cut = |at: f64, size: f64| self.snap(at.clamp(-4.0, size + 4.0));
        Edges {
            left: cut(camera.left_of(0), camera.size.x),
            top: cut(camera.bottom_of(camera.side.into()), camera.size.y),
            right: cut(camera.left_of(camera.side.into()), camera.size.x),
            bottom: cut(camera.bottom_of(0), camera.size.y),
        }
    }

    pub fn paint_board(&self) {
        let camera = &self.camera;
        let Edges {
            left,
            top,
            right,
            bottom,
        } = self.board_edges();
        let width = right - left;
        let height = bottom - top;
        let rim = 2.0 * self.hairline();
        self.clear();
        self.use_colour("--board-edge");
        self.pen
            .fill_rect(left - rim, top - rim, width + 2.0 * rim, height + 2.0 * rim);
        self.use_colour("--board");
        self.pen.fill_rect(left, top, width, height);

        let area = camera.visible();
        let step = if camera.zoom >= FULL_GRID_ZOOM {
            1
        } else {
            ticks::step(camera.zoom, SPARSE_SPACING)
        };
        self.use_colour("--grid");
        for column in ticks::multiples(area.min().x.max(1), area.max().x, step) {
            let x = self.snap(camera.left_of(column.into()));
            self.pen.fill_rect(x, top, self.hairline(), height);
        }
        for line in ticks::multiples(area.min().y.max(1), area.max().y, step) {
            let y = self.snap(camera.bottom_of(line.into()));
            self.pen.fill_rect(left, y, width, self.hairline());
        }
    }

    /// The rulers follow the board's edges, and stay at the viewport's once those are out of view.
    /// With `as_in_gomoku`, the columns have letters and the lines count from 1.
    pub fn paint_rulers(&self, as_in_gomoku: bool) {
        let edges = self.board_edges();
        let left = (edges.left - RULER_WIDTH - 2.0).max(0.0);
        let top = (edges.bottom + 2.0).min(self.camera.size.y - RULER_WIDTH);
        self.use_colour("--ruler");
        self.pen
            .fill_rect(left, edges.top, RULER_WIDTH, top - edges.top);
        self.pen
            .fill_rect(left, top, edges.right - left, RULER_WIDTH);

        self.use_colour("--text-soft");
        self.set_font(500, 11.0);
        let inner_corner = Point::new(left + RULER_WIDTH, top);
        self.label_columns(inner_corner, as_in_gomoku);
        self.label_lines(inner_corner, as_in_gomoku);
    }

    fn label_columns(&self, inner_corner: Point, has_letters: bool) {
        let camera = &self.camera;
        let area = camera.visible();
        let Scale { step, label_width } = self.scale(area.max().x);
        for column in ticks::multiples(area.min().x, area.max().x, step) {
            let x = camera.left_of(column.into()) + camera.zoom / 2.0;
            let room_needed = if column == 0 { 0.0 } else { label_width / 2.0 };
            if x - room_needed > inner_corner.x {
                let at = Point::new(x, inner_corner.y + RULER_WIDTH / 2.0);
                let label = if has_letters {
                    char::from(b'a' + column as u8).into()
                } else {
                    ticks::label(column, step)
                };
                self.text(&label, at);
            }
        }
    }

    fn label_lines(&self, inner_corner: Point, counts_from_one: bool) {
        let camera = &self.camera;
        let area = camera.visible();
        let Scale { step, label_width } = self.scale(area.max().y);
        let x = inner_corner.x - RULER_WIDTH / 2.0;
        // Labels too wide for the ruler lie along it.
        let is_turned = label_width > RULER_WIDTH;
        self.pen.save();
        if is_turned {
            let _ = self.pen.rotate(-FRAC_PI_2);
        }
        for line in ticks::multiples(area.min().y, area.max().y, step) {
            let y = camera.bottom_of(line.into()) - camera.zoom / 2.0;
            let room_needed = if line == 0 { 0.0 } else { label_width / 2.0 };
            if y + room_needed < inner_corner.y {
                let at = if is_turned {
                    Point::new(-y, x)
                } else {
                    Point::new(x, y)
                };
                let label = if counts_from_one {
                    (line + 1).to_string()
                } else {
                    ticks::label(line, step)
                };
                self.text(&label, at);
            }
        }
        self.pen.restore();
    }

    /// One on which labels up to `last` do not collide.
    fn scale(&self, last: u64) -> Scale {
        let label_width = |step: u64| {
            let longest = ticks::label(last - last % step, step);
            DIGIT_WIDTH * longest.chars().count() as f64
        };
        let is_close = self.camera.zoom >= FULL_GRID_ZOOM;
        let spacing = if is_close {
            label_width(1) + 5.0
        } else {
            SPARSE_SPACING
        };
        let step = ticks::step(self.camera.zoom, spacing);
        Scale {
            step,
            label_width: label_width(step),
        }
    }
}
