//! The rules in four pictures, the keys and the commands.

use yew::prelude::*;

use super::console::command_table;
use super::highlights::mark;
use crate::web::filotto::paint::{BAD, BOTH, GOOD};
use crate::web::filotto::state::State;
use crate::web::filotto::text;
use crate::{Board, Cell, Player, Rules};

/// Draws stones, given as player, x and y on a 5 × 5 board. With `marks`, the engine adds player 1's good and bad cells.
fn diagram(state: &State, stones: &[(u64, u64, u64)], marks: bool, under: Html) -> Option<Html> {
    let mut board = Board::new(Rules::new(5, 2, 5).ok()?);
    let centre = |cell: Cell| (cell.x as f64 + 0.5, 4.5 - cell.y as f64);
    let mut drawing = Vec::new();
    for &(number, x, y) in stones {
        let (player, cell) = (Player::new(number)?, Cell::new(x, y));
        let (colour, (x, y)) = (state.game().seats.colour(player), centre(cell));
        board.place(player, cell).ok()?;
        drawing.push(html! {
            <g transform={format!("translate({x} {y})")}>
                <circle r="0.39" fill={colour.to_string()} /><text y="0.15" fill={colour.ink().to_string()}>{number}</text>
            </g>
        });
    }
    let (good, bad): (Vec<Cell>, Vec<Cell>) =
        (board.good_cells(Player::FIRST).collect(), board.bad_cells(Player::FIRST).collect());
    for &cell in good.iter().chain(&bad).filter(|_| marks) {
        drawing.push(match (good.contains(&cell), bad.contains(&cell)) {
            (true, true) => mark("both", BOTH, centre(cell)),
            (true, false) => mark("good", GOOD, centre(cell)),
            _ => mark("bad", BAD, centre(cell)),
        });
    }
    Some(html! {
        <svg class="diagram" viewBox="0 0 5 5" aria-hidden="true">
            <path class="grid" d="M0 1h5M0 2h5M0 3h5M0 4h5M1 0v5M2 0v5M3 0v5M4 0v5" />{under}{for drawing}
        </svg>
    })
}

pub fn help(state: &State) -> Html {
    let figure = |title: &'static str, caption: &'static str, stones: &[(u64, u64, u64)], marks, under| {
        html! {
            <figure>{for diagram(state, stones, marks, under)}<figcaption><b>{title}</b>{" "}{caption}</figcaption></figure>
        }
    };
    let blocks = "M.5 1.5h1l1 1M3.5 4.5h1";
    let keys = [
        ("b", text::key_board()),
        ("← ↑ → ↓", text::key_cursor()),
        ("Enter", text::key_place()),
        ("Delete", text::key_erase()),
        ("← → Home End", text::key_moves()),
        ("u r", text::key_undo()),
        ("+ -", text::key_zoom()),
        ("f w g", text::key_view()),
        (", .", text::key_blocks()),
        ("n e i c", text::key_panels()),
        ("Ctrl+Enter", text::key_run()),
        ("Esc", text::key_deselect()),
        ("?", text::help()),
    ];
    let key_row = |(keys, meaning): (&'static str, &'static str)| {
        html! {
            <tr><th scope="row">{for keys.split(' ').map(|key| html! { <kbd>{key}</kbd> })}</th><td>{meaning}</td></tr>
        }
    };
    html! {
        <div class="help">
            <div class="figures">
                {figure(text::a_row(), text::about_row(), &[(1, 1, 1), (1, 2, 2), (1, 3, 3), (2, 3, 1)], false, html! { <path class="win" d="M1.1 3.9l2.8-2.8" /> })}
                {figure(text::a_block(), text::about_block(), &[(1, 0, 3), (2, 1, 3), (1, 2, 2), (2, 3, 0), (2, 4, 0)], false, html! {
                    <><path class="block-edge" d={blocks} /><path class="block-inside" d={blocks} /></>
                })}
                {figure(text::a_good_cell(), text::about_good(), &[(1, 1, 3), (1, 2, 3), (1, 1, 1)], true, Html::default())}
                {figure(text::a_bad_cell(), text::about_bad(), &[(2, 1, 2), (2, 2, 2), (1, 3, 3), (1, 3, 4)], true, Html::default())}
            </div>
            <p>{text::about_moving()}</p>
            <h3>{text::keyboard()}</h3>
            <table>{for keys.into_iter().map(key_row)}</table>
            <h3>{text::commands()}</h3>
            {command_table()}
        </div>
    }
}
