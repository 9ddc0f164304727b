//! The square board under a scene, and the rulers over it.

use crate::Cell;
use crate::app::game::Axes;
use crate::app::viewport::ticks::Axis;
use std::f64::consts::FRAC_PI_2;

use super::Frame;
use crate::app::viewport::{Point, ticks};

const RULER_WIDTH: f64 = 20.0;
const THIN_RULER_WIDTH: f64 = 15.0;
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

    /// With `on_the_lines`, the grid runs through the cells' middles, as on a Go board.
    pub fn paint_board(&self, on_the_lines: bool) {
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
        if on_the_lines && step == 1 {
            return self.paint_lines_through_middles();
        }
        for column in ticks::multiples(area.min().x.max(1), area.max().x, step) {
            let x = self.snap(camera.left_of(column.into()));
            self.pen.fill_rect(x, top, self.hairline(), height);
        }
        for line in ticks::multiples(area.min().y.max(1), area.max().y, step) {
            let y = self.snap(camera.bottom_of(line.into()));
            self.pen.fill_rect(left, y, width, self.hairline());
        }
    }

    fn paint_lines_through_middles(&self) {
        let camera = &self.camera;
        let area = camera.visible();
        let drawn = area.widened(1);
        let last = camera.side - 1;
        let from = camera.centre_of(drawn.min());
        let to = camera.centre_of(Cell::new(drawn.max().x.min(last), drawn.max().y.min(last)));
        for column in area.min().x..=area.max().x {
            let x = self.snap(camera.left_of(column.into()) + camera.zoom / 2.0);
            self.pen.fill_rect(x, to.y, self.hairline(), from.y - to.y);
        }
        for line in area.min().y..=area.max().y {
            let y = self.snap(camera.bottom_of(line.into()) - camera.zoom / 2.0);
            self.pen
                .fill_rect(from.x, y, to.x - from.x, self.hairline());
        }
    }

    fn ruler_width(&self) -> f64 {
        if self.camera.is_tight {
            THIN_RULER_WIDTH
        } else {
            RULER_WIDTH
        }
    }

    /// The rulers follow the board's edges, and stay at the viewport's once those are out of view.
    pub fn paint_rulers(&self, axes: Axes) {
        let (across, up) = match axes {
            Axes::None => return,
            Axes::Numbers => (Axis::Numbers, Axis::Numbers),
            Axes::Letters => (Axis::Letters, Axis::FromOne),
            Axes::From(origin) => (Axis::From(origin.x), Axis::From(origin.y)),
        };
        let edges = self.board_edges();
        let width = self.ruler_width();
        let left = (edges.left - width - 2.0).max(0.0);
        let top = (edges.bottom + 2.0).min(self.camera.size.y - width);
        self.use_colour("--ruler");
        // Beside the board a ruler needs no ground, which would cut off what reaches over the edge.
        if left + width > edges.left {
            self.pen.fill_rect(left, edges.top, width, top - edges.top);
        }
        if top < edges.bottom {
            self.pen.fill_rect(left, top, edges.right - left, width);
        }
        self.use_colour("--text-soft");
        self.set_font(500, if self.camera.is_tight { 10.0 } else { 11.0 });

        let inner_corner = Point::new(left + width, top);
        self.label_columns(inner_corner, across);
        self.label_lines(inner_corner, up);
    }

    fn label_columns(&self, inner_corner: Point, axis: Axis) {
        let camera = &self.camera;
        let area = camera.visible();
        let Scale { step, label_width } = self.scale(axis, area.min().x, area.max().x);
        for column in axis.ticks(area.min().x, area.max().x, step) {
            let x = camera.left_of(column.into()) + camera.zoom / 2.0;
            let room_needed = if column == 0 { 0.0 } else { label_width / 2.0 };
            if x - room_needed > inner_corner.x {
                let at = Point::new(x, inner_corner.y + self.ruler_width() / 2.0);
                self.text(&axis.label(column, step), at);
            }
        }
    }

    fn label_lines(&self, inner_corner: Point, axis: Axis) {
        let camera = &self.camera;
        let area = camera.visible();
        let Scale { step, label_width } = self.scale(axis, area.min().y, area.max().y);
        let x = inner_corner.x - self.ruler_width() / 2.0;
        // Labels too wide for the ruler lie along it.
        let is_turned = label_width > self.ruler_width();
        self.pen.save();
        if is_turned {
            let _ = self.pen.rotate(-FRAC_PI_2);
        }
        for line in axis.ticks(area.min().y, area.max().y, step) {
            let y = camera.bottom_of(line.into()) - camera.zoom / 2.0;
            let room_needed = if line == 0 { 0.0 } else { label_width / 2.0 };
            if y + room_needed < inner_corner.y {
                let at = if is_turned {
                    Point::new(-y, x)
                } else {
                    Point::new(x, y)
                };
                self.text(&axis.label(line, step), at);
            }
        }
        self.pen.restore();
    }

    /// One on which the labels from `first` to `last` do not collide.
    fn scale(&self, axis: Axis, first: u64, last: u64) -> Scale {
        let label_width = |step: u64| {
            let labels = axis
                .ticks(first, last, step)
                .map(|tick| axis.label(tick, step));
            let longest = labels.map(|label| label.chars().count()).max();
            DIGIT_WIDTH * longest.unwrap_or(1) as f64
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
