//! Marks on cells. Each meaning has a shape of its own, so none depends on colour.

use crate::game::Seats;
use crate::web::viewport::{Frame, Point};
use crate::{Cell, Player};

/// Corners, in cells from the middle. The legend draws the same shapes.
pub type Shape = &'static [(f64, f64)];

pub const GOOD: Shape = &[(0.0, -0.2), (0.19, 0.14), (-0.19, 0.14)];
pub const BOTH: Shape = &[(0.0, -0.22), (0.22, 0.0), (0.0, 0.22), (-0.22, 0.0)];
#[rustfmt::skip]
pub const BAD: Shape = &[
    (0.0, -0.06), (0.12, -0.18), (0.18, -0.12), (0.06, 0.0), (0.18, 0.12), (0.12, 0.18),
    (0.0, 0.06), (-0.12, 0.18), (-0.18, 0.12), (-0.06, 0.0), (-0.18, -0.12), (-0.12, -0.18),
];

fn square(half: f64) -> [(f64, f64); 4] {
    [(-half, -half), (half, -half), (half, half), (-half, half)]
}

fn trace(frame: &Frame, cells: impl Iterator<Item = Cell>, shape: &[(f64, f64)]) {
    frame.pen.begin_path();
    cells.for_each(|cell| frame.polygon(frame.camera.centre_of(cell), shape));
}

/// Both lists are in order.
pub fn good_and_bad(frame: &Frame, good: &[Cell], bad: &[Cell]) {
    for (cells, others, in_others, shape, colour) in [
        (good, bad, false, GOOD, "--good"),
        (bad, good, false, BAD, "--bad"),
        (good, bad, true, BOTH, "--both"),
    ] {
        trace(
            frame,
            cells
                .iter()
                .copied()
                .filter(|cell| others.binary_search(cell).is_ok() == in_others),
            shape,
        );
        frame.fill(&frame.property(colour));
    }
}

/// A ring of spokes in the colour of whoever wins there. Those of several players take turns round it. The wins are in order.
pub fn threats(frame: &Frame, wins: &[(Cell, Player)], seats: &Seats) {
    const SPOKES: [(f64, f64); 8] = [
        (1.0, 0.0),
        (0.7, 0.7),
        (0.0, 1.0),
        (-0.7, 0.7),
        (-1.0, 0.0),
        (-0.7, -0.7),
        (0.0, -1.0),
        (0.7, -0.7),
    ];
    for same in wins.chunk_by(|a, b| a.0 == b.0) {
        let (Point { x, y }, zoom) = (frame.camera.centre_of(same[0].0), frame.camera.zoom);
        for ((dx, dy), &(_, player)) in SPOKES.iter().zip(same.iter().cycle()) {
            let at = |reach: f64| Point {
                x: x + dx * reach * zoom,
                y: y + dy * reach * zoom,
            };
            frame.pen.begin_path();
            frame.line(at(0.3), at(0.41));
            frame.stroke(&seats.colour(player).to_string(), (0.07 * zoom).max(1.5));
        }
    }
}

/// The cells that `t` lists for the selected stone, or that the debugger's line lists.
pub fn listed(frame: &Frame, cells: Vec<Cell>, half_side: f64) {
    trace(frame, cells.into_iter(), &square(half_side));
    frame.fill(&frame.property("--selected-block"));
    frame.stroke(
        &frame.property("--accent"),
        (frame.camera.zoom * 0.05).clamp(1.0, 2.5),
    );
}

/// A sign in a disc, on a cell's corner.
pub fn badge(frame: &Frame, cell: Cell, sign: &str) {
    let (Point { x, y }, zoom) = (frame.camera.centre_of(cell), frame.camera.zoom);
    let (corner, radius) = (
        Point {
            x: x + 0.28 * zoom,
            y: y - 0.28 * zoom,
        },
        (0.26 * zoom).max(7.0),
    );
    trace(frame, [cell].into_iter(), &square(0.45));
    frame.stroke(&frame.property("--problem"), 2.0);
    frame.pen.begin_path();
    frame.circle(corner, radius);
    frame.fill(&frame.property("--problem"));
    frame.set_font(700, 1.5 * radius);
    frame.pen.set_fill_style_str(&frame.property("--surface"));
    frame.text(
        sign,
        Point {
            y: corner.y + 0.1 * radius,
            ..corner
        },
    );
}

pub fn cursor(frame: &Frame, cell: Cell) {
    if frame.camera.visible().contains(cell) {
        trace(
            frame,
            [cell].into_iter(),
            &square((5.0 / frame.camera.zoom).max(0.5)),
        );
        frame.stroke(&frame.property("--text"), 2.0);
    }
}
