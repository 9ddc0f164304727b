//! The square board under a scene, and the rulers over it.

use std::f64::consts::FRAC_PI_2;

use super::{Frame, Point, ticks};

const RULER: f64 = 20.0;

impl Frame {
    /// The board's left, top, right and bottom in pixels, cut off a little outside the viewport.
    fn board_edges(&self) -> [f64; 4] {
        let (camera, side) = (&self.camera, self.camera.side.into());
        let (x, y) = (
            |at: f64| at.clamp(-4.0, camera.size.x + 4.0),
            |at: f64| at.clamp(-4.0, camera.size.y + 4.0),
        );
        [
            x(camera.left_of(0)),
            y(camera.bottom_of(side)),
            x(camera.left_of(side)),
            y(camera.bottom_of(0)),
        ]
        .map(|at| self.snap(at))
    }

    pub fn paint_board(&self) {
        let (camera, [left, top, right, bottom]) = (&self.camera, self.board_edges());
        self.clear();
        let edge = 2.0 * self.hairline();
        self.pen.set_fill_style_str(&self.property("--board-edge"));
        self.pen.fill_rect(
            left - edge,
            top - edge,
            right - left + 2.0 * edge,
            bottom - top + 2.0 * edge,
        );
        self.pen.set_fill_style_str(&self.property("--board"));
        self.pen.fill_rect(left, top, right - left, bottom - top);

        let (area, step) = (
            camera.visible(),
            if camera.zoom >= 7.0 {
                1
            } else {
                ticks::step(camera.zoom, 70.0)
            },
        );
        self.pen.set_fill_style_str(&self.property("--grid"));
        for x in ticks::multiples(area.min().x.max(1), area.max().x, step) {
            self.pen.fill_rect(
                self.snap(camera.left_of(x.into())),
                top,
                self.hairline(),
                bottom - top,
            );
        }
        for y in ticks::multiples(area.min().y.max(1), area.max().y, step) {
            self.pen.fill_rect(
                left,
                self.snap(camera.bottom_of(y.into())),
                right - left,
                self.hairline(),
            );
        }
    }

    /// The rulers follow the board's edges, and stay at the viewport's once those are out of view.
    pub fn paint_rulers(&self) {
        let (camera, [left, top, right, bottom]) = (&self.camera, self.board_edges());
        let (area, ruler_left, ruler_top) = (
            camera.visible(),
            (left - RULER - 2.0).max(0.0),
            (bottom + 2.0).min(camera.size.y - RULER),
        );
        self.pen.set_fill_style_str(&self.property("--ruler"));
        self.pen.fill_rect(ruler_left, top, RULER, ruler_top - top);
        self.pen
            .fill_rect(ruler_left, ruler_top, right - ruler_left, RULER);
        self.pen.set_fill_style_str(&self.property("--text-soft"));
        self.set_font(500, 11.0);

        let (step, width) = self.ruler_step(area.max().x);
        for x in ticks::multiples(area.min().x, area.max().x, step) {
            let at = Point {
                x: camera.left_of(x.into()) + camera.zoom / 2.0,
                y: ruler_top + RULER / 2.0,
            };
            if at.x - width / 2.0 > ruler_left + RULER || x == 0 && at.x > ruler_left + RULER {
                self.text(&ticks::label(x, step), at);
            }
        }
        let (step, width) = self.ruler_step(area.max().y);
        // Labels too wide for the ruler lie along it.
        let turned = width > RULER;
        self.pen.save();
        let _ = self.pen.rotate(if turned { -FRAC_PI_2 } else { 0.0 });
        for y in ticks::multiples(area.min().y, area.max().y, step) {
            let at = Point {
                x: ruler_left + RULER / 2.0,
                y: camera.bottom_of(y.into()) - camera.zoom / 2.0,
            };
            if at.y + width / 2.0 < ruler_top || y == 0 && at.y < ruler_top {
                self.text(
                    &ticks::label(y, step),
                    if turned {
                        Point { x: -at.y, y: at.x }
                    } else {
                        at
                    },
                );
            }
        }
        self.pen.restore();
    }

    /// A step at which labels up to `last` do not collide, and the width of the longest.
    fn ruler_step(&self, last: u64) -> (u64, f64) {
        let width = |step: u64| 6.5 * ticks::label(last - last % step, step).chars().count() as f64;
        let spacing = if self.camera.zoom >= 7.0 {
            width(1) + 5.0
        } else {
            70.0
        };
        let step = ticks::step(self.camera.zoom, spacing);
        (step, width(step))
    }
}
