//! Draws the rhombus, its stones and their highlights.

use super::class_of;
use crate::Cell;
use crate::app::hex::Model;
use crate::app::viewport::Point;
use crate::hex::{Board, Side, Spot};
use crate::web::review::cell_to_preview;
use crate::web::viewport::Frame;

/// In cells' widths, and in the order of a cell's neighbours: the side toward each runs from its
/// corner to the next.
const CORNERS: [(f64, f64); 6] = [
    (0.5, 0.2887),
    (0.5, -0.2887),
    (0.0, -0.5774),
    (-0.5, -0.2887),
    (-0.5, 0.2887),
    (0.0, 0.5774),
];
pub const RADIUS: f64 = 0.4;

pub struct Painter<'a> {
    frame: &'a Frame,
    board: &'a Board,
    zoom: f64,
}

pub fn paint(frame: &Frame, model: &Model) {
    let game = model.document();
    let board = game.position();
    let settings = model.page.own.settings;
    let painter = Painter::new(frame, board);
    painter.empty_board(settings.contest_coordinates);
    if settings.bridges && model.control().may_assist() && !game.is_over() {
        painter.bridges();
    }
    if let Some(&winner) = game.standings().winners().first() {
        painter.trace_chain(Side::of(winner));
        frame.glow(model.page.moved_at);
    }
    for side in Side::BOTH {
        if settings.groups {
            painter.groups(side);
        }
        painter.stones(&Vec::from_iter(board.stones_of(side)), side, 1.0);
    }
    if let Some(spot) = game.last_move().and_then(|cell| board.spot_of(cell))
        && let Some((side, scale)) = board
            .owner(spot)
            .zip(frame.landing_scale(model.page.moved_at))
    {
        painter.stones(&[spot], side, scale);
    }
    frame.mark_fresh_stones(&model.fresh_stones(), RADIUS);
    frame.paint_annotations(model, |player| {
        let side = Side::of(player);
        (painter.colour(side), painter.ink(side))
    });
    if let Some(side) = model.next_stone().map(Side::of)
        && let Some(spot) = cell_to_preview(model).and_then(|cell| board.spot_of(cell))
    {
        frame.as_preview(|| painter.stones(&[spot], side, 1.0));
    }
    if let Some(cell) = model.shell.pointer.cursor() {
        painter.cursor(cell);
    }
}

impl<'a> Painter<'a> {
    pub fn new(frame: &'a Frame, board: &'a Board) -> Self {
        let zoom = frame.camera.zoom;
        Self { frame, board, zoom }
    }

    pub fn empty_board(&self, has_contest_coordinates: bool) {
        self.frame.clear();
        self.cells();
        for side in Side::BOTH {
            self.edges(side);
        }
        self.coordinates(has_contest_coordinates);
    }

    pub fn cursor(&self, cell: Cell) {
        let frame = self.frame;
        frame.pen.begin_path();
        frame.polygon(frame.camera.centre_of(cell), &CORNERS);
        frame.stroke(&frame.property("--text"), 2.0);
    }

    fn centre(&self, spot: Spot) -> Point {
        self.frame.camera.centre_of(self.board.cell_of(spot))
    }

    /// A point that is some cells' widths from a cell's centre.
    fn beside(&self, spot: Spot, shift: (f64, f64)) -> Point {
        self.frame.beside(self.centre(spot), shift)
    }

    /// A point that is some cells' widths from a cell's centre, toward a side's far edge.
    fn toward_edge(&self, spot: Spot, side: Side, distance: f64) -> Point {
        match side {
            Side::First => self.beside(spot, (distance, 0.0)),
            Side::Second => self.beside(spot, (-0.5 * distance, -0.866 * distance)),
        }
    }

    fn colour(&self, side: Side) -> String {
        self.frame.property(&format!("--{}", class_of(side)))
    }

    /// What is drawn on a side's colour.
    fn ink(&self, side: Side) -> String {
        self.frame.property(&format!("--on-{}", class_of(side)))
    }

    fn cells(&self) {
        let frame = self.frame;
        frame.pen.begin_path();
        for spot in self.board.spots() {
            frame.polygon(self.centre(spot), &CORNERS);
        }
        frame.fill(&frame.property("--board"));
        frame.stroke(&frame.property("--board-edge"), frame.hairline());
    }

    fn edges(&self, side: Side) {
        self.frame.pen.begin_path();
        for spot in self.board.spots() {
            for (direction, neighbour) in self.board.ring(spot).into_iter().enumerate() {
                if neighbour == Err(side) {
                    let next = (direction + 1) % CORNERS.len();
                    self.frame.line(
                        self.beside(spot, CORNERS[direction]),
                        self.beside(spot, CORNERS[next]),
                    );
                }
            }
        }
        self.frame
            .stroke(&self.colour(side), (0.13 * self.zoom).min(9.0));
    }

    fn coordinates(&self, as_in_contest: bool) {
        let size = self.board.size();
        let font_size = (0.42 * self.zoom).clamp(8.0, 14.0);
        let gap = 0.62 + 0.9 * font_size / self.zoom;
        let has_room_for_every_column = self.zoom > 1.6 * font_size;
        self.frame.set_font(500, font_size);
        self.frame.use_colour("--text-soft");
        for index in 0..size {
            let number = (index + 1).to_string();
            let first_of_row = index * size;
            let name = self.board.name(first_of_row);
            let row_label = if as_in_contest { &number } else { &name[..1] };
            self.frame
                .text(row_label, self.beside(first_of_row, (-gap, 0.0)));
            if has_room_for_every_column || index % 2 == 0 {
                let at = if as_in_contest {
                    self.beside(index, (0.5 * gap, 0.95 * gap))
                } else {
                    let last_of_column = (size - 1) * size + index;
                    self.beside(last_of_column, (-0.5 * gap, -0.866 * gap))
                };
                self.frame.text(&number, at);
            }
        }
    }

    fn groups(&self, side: Side) {
        self.frame.pen.begin_path();
        for stone in self.board.stones_of(side) {
            for other in self.board.neighbours(stone) {
                if other > stone && self.board.owner(other) == Some(side) {
                    self.frame.line(self.centre(stone), self.centre(other));
                }
            }
        }
        self.frame.stroke(&self.colour(side), 0.36 * self.zoom);
    }

    /// A dotted line, which runs between the two free cells.
    fn bridges(&self) {
        for bridge in self.board.bridges() {
            let from = self.centre(bridge.stone);
            let [one, other] = bridge.cells.map(|cell| self.centre(cell));
            let to = from.toward(one.toward(other, 0.5), 2.0);
            self.frame.pen.begin_path();
            for share in [0.32, 0.44, 0.56, 0.68] {
                self.frame
                    .circle(from.toward(to, share), (0.055 * self.zoom).max(1.0));
            }
            self.frame.fill(&self.colour(bridge.side));
        }
    }

    /// Each carries a bar that points at its side's edges, so not only its colour tells whose it is.
    pub fn stones(&self, spots: &[Spot], side: Side, scale: f64) {
        let frame = self.frame;
        let centres = Vec::from_iter(spots.iter().map(|&spot| self.centre(spot)));
        frame.paint_pieces(&centres, scale * RADIUS * self.zoom, &self.colour(side));
        frame.pen.begin_path();
        for &spot in spots {
            frame.line(
                self.toward_edge(spot, side, -0.13),
                self.toward_edge(spot, side, 0.13),
            );
        }
        frame.stroke(&self.ink(side), (0.06 * self.zoom).max(1.2));
    }

    /// The winning chain, from edge to edge.
    pub fn trace_chain(&self, side: Side) {
        self.frame.pen.begin_path();
        for spot in self.board.best_chain(side).unwrap_or_default() {
            let centre = self.centre(spot);
            self.frame.pen.line_to(centre.x, centre.y);
        }
    }
}
