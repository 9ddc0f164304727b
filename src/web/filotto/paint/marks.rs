//! Marks on cells. Each meaning has a shape of its own, so none depends on colour.

use crate::app::filotto::{CellMark, Scene};
use crate::app::viewport::Point;
use crate::play::Colour;
use crate::web::viewport::Frame;
use crate::{Cell, Player};

#[rustfmt::skip]
const SPOKES: [(f64, f64); 8] = [
    (1.0, 0.0), (0.7, 0.7), (0.0, 1.0), (-0.7, 0.7),
    (-1.0, 0.0), (-0.7, -0.7), (0.0, -1.0), (0.7, -0.7),
];

/// From a lone mark's middle to its corners, in cells and at most in pixels.
pub const MARK_RADIUS: f64 = 0.27;
const LARGEST_MARK: f64 = 24.0;
/// A mark of a smaller radius has no room for its player's number.
const LEAST_NUMBERED_MARK: f64 = 7.5;
/// Where the marks go on a cell that has one, two, three or more, in radii of a lone mark.
const ARRANGEMENTS: [&[(f64, f64)]; 4] = [
    &[(0.0, 0.0)],
    &[(-0.85, 0.0), (0.85, 0.0)],
    &[(-0.85, 0.45), (0.85, 0.45), (0.0, -0.55)],
    &[(-0.85, 0.0), (0.85, 0.0), (0.0, -0.85), (0.0, 0.85)],
];
const SHARED_MARK_SCALE: f64 = 0.76;

fn square(half: f64) -> [(f64, f64); 4] {
    [(-half, -half), (half, -half), (half, half), (-half, half)]
}

fn trace(frame: &Frame, cells: impl IntoIterator<Item = Cell>, corners: &[(f64, f64)]) {
    frame.pen.begin_path();
    for cell in cells {
        frame.polygon(frame.camera.centre_of(cell), corners);
    }
}

/// Diamonds in their players' colours. The marks are in order of their cells.
pub fn good_and_bad(frame: &Frame, marks: &[CellMark], scene: &Scene) {
    let lone_radius = (MARK_RADIUS * frame.camera.zoom).min(LARGEST_MARK);
    for on_one_cell in marks.chunk_by(|one, other| one.cell == other.cell) {
        let places = ARRANGEMENTS[on_one_cell.len().min(ARRANGEMENTS.len()) - 1];
        let scale = if places.len() == 1 {
            1.0
        } else {
            SHARED_MARK_SCALE
        };
        for (mark, &(right, down)) in on_one_cell.iter().zip(places) {
            let centre = frame.camera.centre_of(mark.cell);
            let at = centre.moved(right * lone_radius, down * lone_radius);
            diamond(
                frame,
                mark,
                at,
                scale * lone_radius,
                scene.colour(mark.player),
            );
        }
    }
}

fn diamond(frame: &Frame, mark: &CellMark, at: Point, radius: f64, colour: Colour) {
    let reach = radius / frame.camera.zoom;
    frame.pen.begin_path();
    frame.polygon(
        at,
        &[(0.0, -reach), (reach, 0.0), (0.0, reach), (-reach, 0.0)],
    );
    if mark.is_filled {
        frame.fill(&colour.to_string());
    }
    frame.stroke(&colour.to_string(), (0.2 * radius).clamp(1.0, 3.0));
    if radius >= LEAST_NUMBERED_MARK && mark.player.number() < 100 {
        let size = radius * if mark.player.number() < 10 { 1.05 } else { 0.8 };
        frame.set_font(600, size.round());
        if mark.is_filled {
            frame.pen.set_fill_style_str(&colour.ink().to_string());
        } else {
            frame.use_colour("--text");
        }
        frame.text(&mark.player.to_string(), at.moved(0.0, 0.06 * size));
    }
}

/// A ring of spokes in the colour of whoever wins there. Those of several players take turns round
/// it. The wins are in order.
pub fn threats(frame: &Frame, wins: &[(Cell, Player)], scene: &Scene) {
    let width = (0.07 * frame.camera.zoom).max(1.5);
    for on_one_cell in wins.chunk_by(|(one, _), (other, _)| one == other) {
        for (&(right, down), &(cell, player)) in SPOKES.iter().zip(on_one_cell.iter().cycle()) {
            let centre = frame.camera.centre_of(cell);
            let along_spoke = |reach: f64| frame.beside(centre, (right * reach, down * reach));
            frame.pen.begin_path();
            frame.line(along_spoke(0.38), along_spoke(0.47));
            frame.stroke(&scene.colour(player).to_string(), width);
        }
    }
}

/// A cross on each. Renju's board is wooden in either theme, so one red suits both.
pub fn forbidden(frame: &Frame, cells: &[Cell]) {
    frame.pen.begin_path();
    for &cell in cells {
        let centre = frame.camera.centre_of(cell);
        let [first, second, third, fourth] =
            square(0.22).map(|corner| frame.beside(centre, corner));
        frame.line(first, third);
        frame.line(second, fourth);
    }
    frame.stroke(
        &frame.property("--forbidden"),
        (0.12 * frame.camera.zoom).max(2.0),
    );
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
    frame.badge(sign, corner, radius, "--problem");
}

/// It is at least ten pixels wide, however small the cells are.
pub fn cursor(frame: &Frame, cell: Cell) {
    if frame.camera.visible().contains(cell) {
        trace(frame, [cell], &square((5.0 / frame.camera.zoom).max(0.5)));
        frame.stroke(&frame.property("--text"), 2.0);
    }
}
