//! A small picture of a stored game.

use yew::prelude::*;

use crate::app::preview::{StonesOfOneColour, Thumbnail};

/// How far apart the rows of a Hex board are, in cells.
const HEX_ROW_HEIGHT: f64 = 0.866;

pub fn thumbnail(picture: &Thumbnail) -> Html {
    over(Html::default(), picture)
}

/// For a picture that is shown large.
pub fn thumbnail_with_grid(picture: &Thumbnail) -> Html {
    let side = f64::from(picture.side);
    let line = |class: Option<&'static str>, from: (f64, f64), to: (f64, f64)| {
        let (x1, y1) = point_at(picture, from.0, from.1);
        let (x2, y2) = point_at(picture, to.0, to.1);
        html! { <line {class} x1={x1.to_string()} y1={y1.to_string()} x2={x2.to_string()} y2={y2.to_string()} /> }
    };
    let lines = (1..picture.side).map(f64::from).flat_map(|at| {
        [
            line(None, (at, 0.0), (at, side)),
            line(None, (0.0, at), (side, at)),
        ]
    });
    let edges = [0.0, side]
        .into_iter()
        .filter(|_| picture.is_hex)
        .flat_map(|at| {
            [
                line(Some("first-edge"), (at, 0.0), (at, side)),
                line(Some("second-edge"), (0.0, at), (side, at)),
            ]
        });
    over(Html::from_iter(lines.chain(edges)), picture)
}

fn point_at(picture: &Thumbnail, column: f64, row: f64) -> (f64, f64) {
    if picture.is_hex {
        // Each row starts half a cell further right than the one above.
        (column + row / 2.0, row * HEX_ROW_HEIGHT)
    } else {
        (column, row)
    }
}

fn over(grid: Html, picture: &Thumbnail) -> Html {
    let side = f64::from(picture.side);
    let point = |column, row| {
        let (x, y) = point_at(picture, column, row);
        format!("{x} {y}")
    };
    let corners = [(0.0, 0.0), (side, 0.0), (side, side), (0.0, side)];
    let outline = corners.map(|(column, row)| point(column, row)).join(" ");
    // A line of no length with round ends is a disc.
    let dot = |&(column, row): &(u8, u8)| {
        let centre = point(f64::from(column) + 0.5, f64::from(row) + 0.5);
        format!("M{centre}h0")
    };
    let dots = |stones: &StonesOfOneColour| stones.cells.iter().map(dot).collect::<String>();
    let view_box = format!("0 0 {}", point(side, side));
    html! {
        <svg class="thumbnail" viewBox={view_box} aria-hidden="true">
            <polygon points={outline} />
            { grid }
            for stones in &picture.stones {
                <path d={dots(stones)} style={format!("stroke:{}", stones.colour)} />
            }
        </svg>
    }
}
