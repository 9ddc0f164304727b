//! The rules in four pictures, the keys and the commands.

use super::console::command_table;
use super::highlights::mark;
use crate::web::filotto::paint::{BAD, BOTH, GOOD};
use crate::web::filotto::state::State;
use crate::web::filotto::text;
use crate::web::shell::view::keyboard;
use crate::web::widgets::{Tag, tag, tagged};
use crate::{Board, Cell, Player, Rules};

/// Draws stones, given as player, x and y on a 5 × 5 board, over some paths. Without any, the engine
/// adds player 1's good and bad cells.
fn diagram(
    state: &State,
    stones: &[(u8, u8, u8)],
    paths: &[(&'static str, &'static str)],
) -> Option<Tag> {
    let mut board = Board::new(Rules::new(5, 2, 5).ok()?);
    let centre = |cell: Cell| (cell.x as f64 + 0.5, 4.5 - cell.y as f64);
    let mut drawing = tag("svg.diagram")
        .attr("viewBox", "0 0 5 5")
        .attr("aria-hidden", "true")
        .with(tag("path.grid").attr("d", "M0 1h5M0 2h5M0 3h5M0 4h5M1 0v5M2 0v5M3 0v5M4 0v5"))
        .with_all(
            paths
                .iter()
                .map(|&(selector, path)| tag(selector).attr("d", path)),
        );
    for &(number, x, y) in stones {
        let (player, cell) = (Player::new(number.into())?, Cell::new(x.into(), y.into()));
        let (colour, (x, y)) = (state.game().seats.colour(player), centre(cell));
        board.place(player, cell).ok()?;
        let stone = tag("g")
            .attr("transform", format!("translate({x} {y})"))
            .with(
                tag("circle")
                    .attr("r", "0.39")
                    .attr("fill", colour.to_string()),
            )
            .with(
                tagged("text", player.to_string())
                    .attr("y", "0.15")
                    .attr("fill", colour.ink().to_string()),
            );
        drawing = drawing.with(stone);
    }
    let (good, bad): (Vec<Cell>, Vec<Cell>) = (
        board.good_cells(Player::FIRST).collect(),
        board.bad_cells(Player::FIRST).collect(),
    );
    let mark = |cell: &Cell| match (good.contains(cell), bad.contains(cell)) {
        (true, true) => mark("polygon.both", BOTH, centre(*cell)),
        (true, false) => mark("polygon.good", GOOD, centre(*cell)),
        _ => mark("polygon.bad", BAD, centre(*cell)),
    };
    Some(if paths.is_empty() {
        drawing.with_all(good.iter().chain(&bad).map(mark))
    } else {
        drawing
    })
}

fn figures(state: &State) -> Tag {
    let figure = |title: &'static str, caption: &'static str, stones, paths| {
        let caption = tag("figcaption")
            .with(tagged("b", title))
            .with(" ")
            .with(caption);
        tag("figure")
            .with(diagram(state, stones, paths))
            .with(caption)
    };
    const BLOCKS: &str = "M.5 1.5h1l1 1M3.5 4.5h1";
    let (win, blocks) = (
        &[("path.win", "M1.1 3.9l2.8-2.8")],
        &[("path.block-edge", BLOCKS), ("path.block-inside", BLOCKS)],
    );
    tag("div.figures")
        .with(figure(
            text::a_row(),
            text::about_row(),
            &[(1, 1, 1), (1, 2, 2), (1, 3, 3), (2, 3, 1)][..],
            &win[..],
        ))
        .with(figure(
            text::a_block(),
            text::about_block(),
            &[(1, 0, 3), (2, 1, 3), (1, 2, 2), (2, 3, 0), (2, 4, 0)],
            blocks,
        ))
        .with(figure(
            text::a_good_cell(),
            text::about_good(),
            &[(1, 1, 3), (1, 2, 3), (1, 1, 1)],
            &[],
        ))
        .with(figure(
            text::a_bad_cell(),
            text::about_bad(),
            &[(2, 1, 2), (2, 2, 2), (1, 3, 3), (1, 3, 4)],
            &[],
        ))
}

pub fn help(state: &State) -> Tag {
    let keys = [
        ("Enter", text::key_place()),
        ("Delete", text::key_erase()),
        ("h", text::hint()),
        ("w g", text::key_view()),
        (", .", text::key_blocks()),
        ("e i c", text::key_panels()),
        ("Ctrl+Enter", text::key_run()),
    ];
    let help = tag("div.help")
        .with(figures(state))
        .with(tagged("p", text::about_moving()));
    keyboard(help, &keys)
        .with(tagged("h3", text::commands()))
        .with(command_table())
}
