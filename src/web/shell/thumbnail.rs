//! A small picture of a stored game.

use yew::prelude::*;

use crate::app::preview::{StonesOfOneColour, Thumbnail};

/// How far apart the rows of a Hex board are, in cells.
const HEX_ROW_HEIGHT: f64 = 0.866;

pub fn thumbnail(picture: &Thumbnail) -> Html {
    let side = f64::from(picture.side);
    // Each row of a Hex board starts half a cell further right than the one above.
    let (slant, row_height) = if picture.is_hex {
        (0.5, HEX_ROW_HEIGHT)
    } else {
        (0.0, 1.0)
    };
    let point = |column: f64, row: f64| format!("{} {}", column + slant * row, row * row_height);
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
            for stones in &picture.stones {
                <path d={dots(stones)} style={format!("stroke:{}", stones.colour)} />
            }
        </svg>
    }
}
