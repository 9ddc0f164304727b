//! Marks on cells. Each meaning has a shape of its own, so none depends on colour.

use crate::game::Seats;
use crate::web::viewport::Frame;
use crate::{Cell, Player};

/// Corners, in cells from the middle.
type Shape = &'static [(f64, f64)];

const TRIANGLE: Shape = &[(0.0, -0.2), (0.19, 0.14), (-0.19, 0.14)];
const DIAMOND: Shape = &[(0.0, -0.22), (0.22, 0.0), (0.0, 0.22), (-0.22, 0.0)];
#[rustfmt::skip]
const CROSS: Shape = &[
    (0.0, -0.06), (0.12, -0.18), (0.18, -0.12), (0.06, 0.0), (0.18, 0.12), (0.12, 0.18),
    (0.0, 0.06), (-0.12, 0.18), (-0.18, 0.12), (-0.06, 0.0), (-0.18, -0.12), (-0.12, -0.18),
];
#[rustfmt::skip]
const SPOKES: Shape = &[
    (1.0, 0.0), (0.7, 0.7), (0.0, 1.0), (-0.7, 0.7),
    (-1.0, 0.0), (-0.7, -0.7), (0.0, -1.0), (0.7, -0.7),
];

/// What a free cell is to the watched player. The legend and the help draw these too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Good,
    Bad,
    Both,
}

impl Mark {
    pub fn corners(self) -> Shape {
        match self {
            Self::Good => TRIANGLE,
            Self::Bad => CROSS,
            Self::Both => DIAMOND,
        }
    }

    /// Its CSS class, which also names its colour.
    pub fn name(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Bad => "bad",
            Self::Both => "both",
        }
    }

    /// Each cell with its mark. Both lists are in order.
    pub fn of_cells(good: &[Cell], bad: &[Cell]) -> impl Iterator<Item = (Cell, Self)> {
        let of_good = good.iter().map(|cell| match bad.binary_search(cell) {
            Ok(_) => (*cell, Self::Both),
            Err(_) => (*cell, Self::Good),
        });
        let only_bad = bad.iter().filter(|cell| good.binary_search(cell).is_err());
        of_good.chain(only_bad.map(|&cell| (cell, Self::Bad)))
    }
}

fn square(half: f64) -> [(f64, f64); 4] {
    [(-half, -half), (half, -half), (half, half), (-half, half)]
}

fn trace(frame: &Frame, cells: impl IntoIterator<Item = Cell>, corners: &[(f64, f64)]) {
    frame.pen.begin_path();
    for cell in cells {
        frame.polygon(frame.camera.centre_of(cell), corners);
    }
}

pub fn good_and_bad(frame: &Frame, good: &[Cell], bad: &[Cell]) {
    for mark in [Mark::Good, Mark::Bad, Mark::Both] {
        let marked = Mark::of_cells(good, bad).filter(|&(_, own)| own == mark);
        trace(frame, marked.map(|(cell, _)| cell), mark.corners());
        frame.fill(&frame.property(&format!("--{}", mark.name())));
    }
}

/// A ring of spokes in the colour of whoever wins there. Those of several players take turns round
/// it. The wins are in order.
pub fn threats(frame: &Frame, wins: &[(Cell, Player)], seats: &Seats) {
    let width = (0.07 * frame.camera.zoom).max(1.5);
    for on_one_cell in wins.chunk_by(|(one, _), (other, _)| one == other) {
        for (&(right, down), &(cell, player)) in SPOKES.iter().zip(on_one_cell.iter().cycle()) {
            let centre = frame.camera.centre_of(cell);
            let along_spoke = |reach: f64| frame.beside(centre, (right * reach, down * reach));
            frame.pen.begin_path();
            frame.line(along_spoke(0.3), along_spoke(0.41));
            frame.stroke(&seats.colour(player).to_string(), width);
        }
    }
}

/// The cells that `t` lists for the selected stone, or that the debugger's line lists.
pub fn listed(frame: &Frame, cells: impl IntoIterator<Item = Cell>, half_side: f64) {
    trace(frame, cells, &square(half_side));
    frame.fill(&frame.property("--selected-block"));
    frame.stroke(
        &frame.property("--accent"),
        (frame.camera.zoom * 0.05).clamp(1.0, 2.5),
    );
}

/// A sign in a disc, on a cell's corner.
pub fn badge(frame: &Frame, cell: Cell, sign: &str) {
    let corner = frame.beside(frame.camera.centre_of(cell), (0.28, -0.28));
    let radius = (0.26 * frame.camera.zoom).max(7.0);
    trace(frame, [cell], &square(0.45));
    frame.stroke(&frame.property("--problem"), 2.0);
    frame.pen.begin_path();
    frame.circle(corner, radius);
    frame.fill(&frame.property("--problem"));
    frame.set_font(700, 1.5 * radius);
    frame.use_colour("--surface");
    frame.text(sign, corner.moved(0.0, 0.1 * radius));
}

/// It is at least ten pixels wide, however small the cells are.
pub fn cursor(frame: &Frame, cell: Cell) {
    if frame.camera.visible().contains(cell) {
        trace(frame, [cell], &square((5.0 / frame.camera.zoom).max(0.5)));
        frame.stroke(&frame.property("--text"), 2.0);
    }
}
