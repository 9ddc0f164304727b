//! Marks on cells. Each meaning has a shape of its own, so none depends on colour.

use crate::web::viewport::Frame;
use crate::{Cell, Cells};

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
    for (cells, others, in_others, shape, colour) in
        [(good, bad, false, GOOD, "--good"), (bad, good, false, BAD, "--bad"), (good, bad, true, BOTH, "--both")]
    {
        trace(frame, cells.iter().copied().filter(|cell| others.binary_search(cell).is_ok() == in_others), shape);
        frame.fill(&frame.property(colour));
    }
}

/// The cells that `t` lists for the selected stone.
pub fn block_good(frame: &Frame, cells: Cells) {
    trace(frame, cells, &square(0.36));
    frame.fill(&frame.property("--selected-block"));
    frame.stroke(&frame.property("--accent"), (frame.camera.zoom * 0.05).clamp(1.0, 2.5));
}

pub fn cursor(frame: &Frame, cell: Cell) {
    if frame.camera.visible().contains(cell) {
        trace(frame, [cell].into_iter(), &square((5.0 / frame.camera.zoom).max(0.5)));
        frame.stroke(&frame.property("--text"), 2.0);
    }
}
