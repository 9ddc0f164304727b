//! Draws the rhombus, its stones and their highlights. It holds no rule of the game.

use super::State;
use crate::hex::{Board, Side, Spot};
use crate::web::viewport::{Frame, Point};
use crate::worker::hex_cell;

/// In cells' widths, in the order of a cell's neighbours: each side of the hexagon runs from one corner to the next.
const CORNERS: [(f64, f64); 6] = [
    (0.5, 0.2887),
    (0.5, -0.2887),
    (0.0, -0.5774),
    (-0.5, -0.2887),
    (-0.5, 0.2887),
    (0.0, 0.5774),
];
const RADIUS: f64 = 0.38;

struct Painter<'a> {
    frame: &'a Frame,
    board: &'a Board,
}

pub fn paint(frame: &Frame, state: &State) {
    let (board, settings, position) = (state.board(), state.page.settings, state.game().position());
    let painter = Painter { frame, board };
    frame.clear();
    painter.cells();
    painter.edges();
    painter.coordinates(state);
    if settings.bridges && state.game().position().winner.is_none() {
        painter.bridges();
    }
    if settings.groups {
        painter.groups();
    }
    board
        .spots()
        .filter_map(|spot| Some((spot, board.owner(spot)?)))
        .for_each(|(spot, side)| painter.stone(spot, side));
    if let Some(side) = state.game().position().winner {
        painter.chain(side);
    } else if let Some(spot) = position.last_move {
        frame.pen.begin_path();
        frame.circle(painter.centre(spot), 0.3 * frame.camera.zoom);
        frame.stroke(
            &painter.ink(board.owner(spot).unwrap_or(position.turn)),
            (frame.camera.zoom * 0.04).max(1.0),
        );
    }
    state.paint_hint(frame, 2);
    let next = if settings.editing {
        settings.brush
    } else {
        state
            .game()
            .position()
            .winner
            .is_none()
            .then_some(position.turn)
    };
    if let (Some(side), Some(spot)) = (
        next,
        state
            .hover
            .or(state.cursor)
            .and_then(|cell| state.spot(cell))
            .filter(|&spot| board.owner(spot).is_none()),
    ) {
        frame.pen.set_global_alpha(0.35);
        painter.stone(spot, side);
        frame.pen.set_global_alpha(1.0);
    }
    if let Some(cell) = state.cursor {
        frame.pen.begin_path();
        frame.polygon(frame.camera.centre_of(cell), &CORNERS);
        frame.stroke(&frame.property("--text"), 2.0);
    }
}

impl Painter<'_> {
    fn centre(&self, spot: Spot) -> Point {
        self.frame.camera.centre_of(hex_cell(self.board, spot))
    }

    /// A point that is some cells' widths from a cell's centre.
    fn beside(&self, spot: Spot, (right, down): (f64, f64)) -> Point {
        let (Point { x, y }, zoom) = (self.centre(spot), self.frame.camera.zoom);
        Point {
            x: x + right * zoom,
            y: y + down * zoom,
        }
    }

    fn colour(&self, side: Side) -> String {
        self.frame.property(["--first", "--second"][side as usize])
    }

    fn ink(&self, side: Side) -> String {
        self.frame
            .property(["--on-first", "--on-second"][side as usize])
    }

    fn cells(&self) {
        self.frame.pen.begin_path();
        self.board
            .spots()
            .for_each(|spot| self.frame.polygon(self.centre(spot), &CORNERS));
        self.frame.fill(&self.frame.property("--board"));
        self.frame
            .stroke(&self.frame.property("--board-edge"), self.frame.hairline());
    }

    fn edges(&self) {
        for side in Side::BOTH {
            self.frame.pen.begin_path();
            for spot in self.board.spots() {
                for (way, _) in self
                    .board
                    .ring(spot)
                    .iter()
                    .enumerate()
                    .filter(|(_, place)| **place == Err(side))
                {
                    self.frame.line(
                        self.beside(spot, CORNERS[way]),
                        self.beside(spot, CORNERS[(way + 1) % 6]),
                    );
                }
            }
            self.frame
                .stroke(&self.colour(side), (0.13 * self.frame.camera.zoom).min(9.0));
        }
    }

    fn coordinates(&self, state: &State) {
        let (size, zoom) = (self.board.size(), self.frame.camera.zoom);
        let font = (0.42 * zoom).clamp(8.0, 14.0);
        let gap = 0.62 + 0.9 * font / zoom;
        self.frame.set_font(500, font);
        self.frame
            .pen
            .set_fill_style_str(&self.frame.property("--text-soft"));
        for index in 0..size {
            let row = if state.page.settings.contest_coordinates {
                (index + 1).to_string()
            } else {
                self.board.name(index * size)[..1].into()
            };
            self.frame
                .text(&row, self.beside(index * size, (-gap, 0.0)));
            if zoom > 1.6 * font || index % 2 == 0 {
                self.frame.text(
                    &(index + 1).to_string(),
                    self.beside(index, (0.5 * gap, 0.95 * gap)),
                );
            }
        }
    }

    fn groups(&self) {
        for side in Side::BOTH {
            self.frame.pen.begin_path();
            for stone in self.board.stones_of(side) {
                let joined = self
                    .board
                    .neighbours(stone)
                    .filter(|&other| other > stone && self.board.owner(other) == Some(side));
                joined.for_each(|other| self.frame.line(self.centre(stone), self.centre(other)));
            }
            self.frame
                .stroke(&self.colour(side), 0.36 * self.frame.camera.zoom);
        }
    }

    /// A dotted line, which runs between the two free cells.
    fn bridges(&self) {
        for bridge in self.board.bridges() {
            let (from, [a, b]) = (
                self.centre(bridge.stone),
                bridge.cells.map(|cell| self.centre(cell)),
            );
            self.frame.pen.begin_path();
            for share in [0.32, 0.44, 0.56, 0.68] {
                let at = Point {
                    x: from.x + share * (a.x + b.x - 2.0 * from.x),
                    y: from.y + share * (a.y + b.y - 2.0 * from.y),
                };
                self.frame
                    .circle(at, (0.055 * self.frame.camera.zoom).max(1.0));
            }
            self.frame.fill(&self.colour(bridge.side));
        }
    }

    /// It carries a bar that points at its side's edges, so its colour is not all that tells whose it is.
    fn stone(&self, spot: Spot, side: Side) {
        let (frame, (dx, dy)) = (self.frame, [(0.13, 0.0), (0.065, 0.113)][side as usize]);
        frame.pen.begin_path();
        frame.circle(self.centre(spot), RADIUS * frame.camera.zoom);
        frame.fill(&self.colour(side));
        frame.pen.begin_path();
        frame.line(self.beside(spot, (-dx, -dy)), self.beside(spot, (dx, dy)));
        frame.stroke(&self.ink(side), (0.06 * frame.camera.zoom).max(1.2));
    }

    fn chain(&self, side: Side) {
        let chain = self.board.best_chain(side).unwrap_or_default();
        let ((Some(&last), Some(&first)), (dx, dy)) = (
            (chain.first(), chain.last()),
            [(0.5, 0.0), (-0.25, -0.433)][side as usize],
        ) else {
            return;
        };
        let points = [self.beside(last, (dx, dy))]
            .into_iter()
            .chain(chain.iter().map(|&spot| self.centre(spot)));
        self.frame.pen.begin_path();
        points
            .chain([self.beside(first, (-dx, -dy))])
            .for_each(|Point { x, y }| self.frame.pen.line_to(x, y));
        self.frame
            .stroke(&self.ink(side), 0.15 * self.frame.camera.zoom);
    }
}
