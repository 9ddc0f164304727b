//! Stones seen from close by, and what is drawn around and through them.

use crate::game::Seats;
use crate::web::viewport::{Frame, Point};
use crate::{Cell, Player, Row};

/// In cells.
const RADIUS: f64 = 0.39;
/// Numbers are drawn from this many pixels a cell.
const NUMBER_ZOOM: f64 = 13.0;

/// A player's number, or as much of its end as fits on a stone.
pub fn short_number(player: Player) -> String {
    if player.number() < 10_000 {
        player.to_string()
    } else {
        format!("…{:03}", player.number() % 1000)
    }
}

/// Stones of one player that come together are drawn together, which is quicker.
pub fn discs(frame: &Frame, stones: &[(Cell, Player)], seats: &Seats) {
    let zoom = frame.camera.zoom;
    let (rim, mut font_size) = (frame.property("--stone-rim"), 0.0);
    for own in stones.chunk_by(|a, b| a.1 == b.1) {
        let (player, centres) = (
            own[0].1,
            own.iter().map(|&(cell, _)| frame.camera.centre_of(cell)),
        );
        frame.pen.begin_path();
        centres
            .clone()
            .for_each(|centre| frame.circle(centre, RADIUS * zoom));
        frame.fill(&seats.colour(player).to_string());
        if zoom < NUMBER_ZOOM {
            continue;
        }
        frame.stroke(&rim, frame.hairline());
        let number = short_number(player);
        let size = zoom * if player.number() < 100 { 0.4 } else { 0.25 };
        if std::mem::replace(&mut font_size, size) != size {
            frame.set_font(600, size);
        }
        frame
            .pen
            .set_fill_style_str(&seats.colour(player).ink().to_string());
        centres.for_each(|centre| {
            frame.text(
                &number,
                Point {
                    y: centre.y + size * 0.05,
                    ..centre
                },
            )
        });
    }
}

pub fn ring(frame: &Frame, cell: Cell, radius: f64, colour: &str) {
    frame.pen.begin_path();
    frame.circle(frame.camera.centre_of(cell), radius * frame.camera.zoom);
    frame.stroke(colour, (frame.camera.zoom * 0.04).max(1.0));
}

/// One shape around the cells that touch, which come in order. It is a thick line through them, with a thinner one inside.
pub fn outline(frame: &Frame, cells: &[Cell], edge: &str, inside: &str) {
    let (camera, has) = (&frame.camera, |cell: Cell| {
        cells.binary_search(&cell).is_ok()
    });
    // Straight runs of touching cells, each as one line.
    let trace = |directions: &[(i64, i64)], with_lone_cells: bool| {
        frame.pen.begin_path();
        for (&first, &(dx, dy)) in cells
            .iter()
            .flat_map(|cell| directions.iter().map(move |direction| (cell, direction)))
        {
            if !has(first.step((-dx, -dy), 1)) {
                let length = (1..)
                    .take_while(|&steps| has(first.step((dx, dy), steps)))
                    .count() as u64;
                let (from, to) = (
                    camera.centre_of(first),
                    camera.centre_of(first.step((dx, dy), length)),
                );
                if length > 0 || with_lone_cells && dx == 0 {
                    frame.line(
                        from,
                        Point {
                            x: to.x + 0.01,
                            ..to
                        },
                    );
                }
            }
        }
    };
    let border = (camera.zoom * 0.035).clamp(1.0, 2.0);
    for (colour, inset) in [(edge, 0.0), (inside, 2.0 * border)] {
        trace(&[(0, 1), (1, 0)], true);
        frame.stroke(&frame.property(colour), camera.zoom - inset);
        trace(&[(1, 1), (1, -1)], false);
        frame.stroke(&frame.property(colour), camera.zoom * 0.5 - inset);
    }
}

/// Lines through rows, `width` cells thick.
pub fn lines(frame: &Frame, rows: &[Row], colour: &str, width: f64) {
    let (camera, area) = (&frame.camera, frame.camera.visible().widened(2));
    frame.pen.begin_path();
    for row in rows {
        // A row can end a million cells away, further than a canvas draws exactly.
        let way = (
            (row.last.x > row.first.x).into(),
            row.last.y.cmp(&row.first.y) as i64,
        );
        let outside = |cell: Cell| {
            let beyond =
                |at: u64, low: u64, high: u64| low.saturating_sub(at).max(at.saturating_sub(high));
            beyond(cell.x, area.min().x, area.max().x).max(beyond(
                cell.y,
                area.min().y,
                area.max().y,
            ))
        };
        let [from, to] = [
            row.first.step(way, outside(row.first)),
            row.last.step((-way.0, -way.1), outside(row.last)),
        ]
        .map(|cell| camera.centre_of(cell));
        let overshoot = Point {
            x: way.0 as f64 * camera.zoom * 0.38,
            y: way.1 as f64 * camera.zoom * -0.38,
        };
        frame.line(
            Point {
                x: from.x - overshoot.x,
                y: from.y - overshoot.y,
            },
            Point {
                x: to.x + overshoot.x,
                y: to.y + overshoot.y,
            },
        );
    }
    frame.stroke(colour, camera.zoom * width);
}
