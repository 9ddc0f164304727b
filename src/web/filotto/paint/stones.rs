//! Stones seen from close by, and what is drawn around and through them.

use crate::play::Colour;
use crate::web::viewport::Frame;
use crate::{Cell, Player, Rect, Row};

/// In cells.
const RADIUS: f64 = 0.39;
const RADIUS_IN_PLAY: f64 = 0.45;

/// How far a line through a row goes past the middles of its ends, in cells.
const OVERSHOOT: f64 = 0.38;
/// Numbers are drawn from this many pixels a cell.
const NUMBER_ZOOM: f64 = 11.0;

/// A step to the right and a step up.
type Direction = (i64, i64);

const UP: Direction = (0, 1);
const RIGHT: Direction = (1, 0);
const DIAGONALS: [Direction; 2] = [(1, 1), (1, -1)];

/// A player's number, or as much of its end as fits on a stone.
pub fn short_number(player: Player) -> String {
    if player.number() < 10_000 {
        player.to_string()
    } else {
        format!("…{:03}", player.number() % 1000)
    }
}

/// In cells. Study leaves room for the outlines of blocks.
pub fn radius(frame: &Frame) -> f64 {
    if frame.camera.is_tight {
        RADIUS_IN_PLAY
    } else {
        RADIUS
    }
}

/// How the players' stones are told apart.
pub trait Palette {
    fn colour(&self, player: Player) -> Colour;
    /// Otherwise each stone has its player's number.
    fn is_black_and_white(&self) -> bool;
}

/// Stones of one player that come together are drawn together, which is quicker.
pub fn discs(frame: &Frame, stones: &[(Cell, Player)], palette: &dyn Palette, scale: f64) {
    let zoom = frame.camera.zoom;
    let radius = radius(frame) * zoom;
    // Setting a font is slow, and a new size slower, so a number keeps its size while its stone lands.
    let mut font_size = 0.0;
    for of_one_player in stones.chunk_by(|(_, one), (_, other)| one == other) {
        let (_, player) = of_one_player[0];
        let colour = palette.colour(player);
        let centres = Vec::from_iter(
            of_one_player
                .iter()
                .map(|&(cell, _)| frame.camera.centre_of(cell)),
        );
        frame.paint_pieces(&centres, scale * radius, &colour.to_string());
        if zoom < NUMBER_ZOOM || palette.is_black_and_white() {
            continue;
        }
        let size = match player.number() {
            ..100 => (1.1 * radius).min(0.8 * radius + 3.0),
            _ => 0.64 * radius,
        };
        if size != font_size {
            frame.set_font(700, size);
            font_size = size;
        }
        let number = short_number(player);
        frame.pen.set_fill_style_str(&colour.ink().to_string());
        for centre in centres {
            frame.text(&number, centre.moved(0.0, size * 0.05));
        }
    }
}

pub fn ring(frame: &Frame, cell: Cell, radius: f64, colour: &str) {
    frame.pen.begin_path();
    frame.circle(frame.camera.centre_of(cell), radius * frame.camera.zoom);
    frame.stroke(colour, (frame.camera.zoom * 0.04).max(1.0));
}

/// One shape around the cells that touch, which come in order. It is a thick line through them,
/// with a thinner one inside.
pub fn outline(frame: &Frame, cells: &[Cell], edge: &str, inside: &str) {
    let zoom = frame.camera.zoom;
    let border = (zoom * 0.035).clamp(1.0, 2.0);
    for (colour, inset) in [(edge, 0.0), (inside, 2.0 * border)] {
        trace_runs(frame, cells, [UP, RIGHT]);
        frame.stroke(&frame.property(colour), zoom - inset);
        trace_runs(frame, cells, DIAGONALS);
        frame.stroke(&frame.property(colour), zoom * 0.5 - inset);
    }
}

/// Traces each straight run of touching cells as one line. Upward, a lone cell is a run too.
fn trace_runs(frame: &Frame, cells: &[Cell], directions: [Direction; 2]) {
    let has = |cell: Cell| cells.binary_search(&cell).is_ok();
    frame.pen.begin_path();
    for &first in cells {
        for direction in directions {
            if has(first.step(opposite(direction), 1)) {
                continue;
            }
            let others = (1..).map(|steps| first.step(direction, steps));
            let last = others.take_while(|&cell| has(cell)).last();
            if last.is_some() || direction == UP {
                // A line of no length would not be drawn.
                let end = frame
                    .camera
                    .centre_of(last.unwrap_or(first))
                    .moved(0.01, 0.0);
                frame.line(frame.camera.centre_of(first), end);
            }
        }
    }
}

fn opposite((right, up): Direction) -> Direction {
    (-right, -up)
}

/// Lines through rows, `width` cells thick.
pub fn lines(frame: &Frame, rows: &[Row], colour: &str, width: f64) {
    trace_rows(frame, rows, OVERSHOOT);
    frame.stroke(colour, frame.camera.zoom * width);
}

/// `overshoot` is how far a line goes past the middles of its row's ends, in cells.
pub fn trace_rows(frame: &Frame, rows: &[Row], overshoot: f64) {
    let area = frame.camera.visible().widened(2);
    // A row can end a million cells away, further than a canvas draws exactly.
    let end_of_line = |end: Cell, outward: Direction| {
        let in_view = end.step(opposite(outward), steps_outside(area, end));
        let (right, up) = outward;
        let overshoot = (right as f64 * overshoot, -up as f64 * overshoot);
        frame.beside(frame.camera.centre_of(in_view), overshoot)
    };
    frame.pen.begin_path();
    for Row { first, last, .. } in rows {
        let direction = (last.x.cmp(&first.x) as i64, last.y.cmp(&first.y) as i64);
        frame.line(
            end_of_line(*first, opposite(direction)),
            end_of_line(*last, direction),
        );
    }
}

fn steps_outside(area: Rect, cell: Cell) -> u64 {
    let across = cell.x.abs_diff(cell.x.clamp(area.min().x, area.max().x));
    let up = cell.y.abs_diff(cell.y.clamp(area.min().y, area.max().y));
    across.max(up)
}
