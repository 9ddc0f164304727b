//! The rules in four pictures, the keys and the commands.

use yew::prelude::*;

use super::App;
use super::console::command_table;
use super::highlights::mark_shape;

use crate::app::filotto::CellMark;
use crate::play::Seats;
use crate::text;
use crate::web::shell::key_help;
use crate::{Board, Cell, Player, Rules};

const SIDE: u64 = 5;
const GRID: &str = "M0 1h5M0 2h5M0 3h5M0 4h5M1 0v5M2 0v5M3 0v5M4 0v5";
const WINNING_ROW: &str = "M1.5 3.5l2-2";

const BLOCKS: &str = "M.5 1.5h1l1 1M3.5 4.5h1";

pub fn help(app: &App) -> Html {
    let model = app.model();
    let seats = &model.document().seats;
    let row = board(&[(1, 1), (2, 2), (3, 3)], &[(3, 1)]);
    let blocks = board(&[(0, 3), (2, 2)], &[(1, 3), (3, 0), (4, 0)]);
    let good = board(&[(1, 3), (2, 3), (1, 1)], &[]);
    let bad = board(&[(1, 4)], &[(1, 2), (2, 2)]);
    html! {
        <div class="help">
            <p>{ text::about_filotto() }</p>
            <div class="figures">
                { figure(text::a_row(), text::about_row(), html! { <>
                    <path class="win" d={WINNING_ROW} />
                    { stones(&row, seats) }
                </> }) }
                { figure(text::a_block(), text::about_block(), html! { <>
                    <path class="block-edge" d={BLOCKS} />
                    <path class="block-inside" d={BLOCKS} />
                    { stones(&blocks, seats) }
                </> }) }
                { figure(text::a_good_cell(), text::about_good(), html! { <>
                    { stones(&good, seats) }
                    { marks(&good, seats) }
                </> }) }
                { figure(text::a_bad_cell(), text::about_bad(), html! { <>
                    { stones(&bad, seats) }
                    { marks(&bad, seats) }
                </> }) }
            </div>
            <p>{ text::about_moving() }</p>
            { key_help(&[
                ("Enter", text::key_place_or_select()),
                ("Delete", text::key_erase()),
                ("h", text::hint()),
                ("a v m", text::key_review()),
                ("w g", text::key_view()),
                (", .", text::key_blocks()),
                ("e i c", text::key_panels()),
                ("Ctrl+Enter", text::key_run()),
            ]) }
            <h3>{ text::commands() }</h3>
            { command_table() }
        </div>
    }
}

fn figure(title: &'static str, caption: &'static str, drawing: Html) -> Html {
    html! {
        <figure>
            <svg class="diagram" viewBox="0 0 5 5" aria-hidden="true">
                <path class="grid" d={GRID} />
                { drawing }
            </svg>
            <figcaption>
                <b>{ title }</b>
                { " " }
                { caption }
            </figcaption>
        </figure>
    }
}

/// A figure's position, from the x and y of each of two players' stones.
fn board(first: &[(u64, u64)], second: &[(u64, u64)]) -> Board {
    let rules = Rules::new(SIDE, 2, SIDE).expect("these are valid rules");
    let mut board = Board::new(rules);
    for (player, cells) in [(Player::FIRST, first), (rules.after(Player::FIRST), second)] {
        for &(x, y) in cells {
            board
                .place(player, Cell::new(x, y))
                .expect("the cell is on the board");
        }
    }
    board
}

fn on_cell(cell: Cell, drawing: Html) -> Html {
    let transform = format!("translate({}.5 {}.5)", cell.x, SIDE - 1 - cell.y);
    html! { <g {transform}>{ drawing }</g> }
}

fn stones(board: &Board, seats: &Seats) -> Html {
    let stone = |(cell, player): (Cell, Player)| {
        let colour = seats.colour(player);
        let drawing = html! {
            <>
                <circle r="0.39" fill={colour.to_string()} />
                <text y="0.15" fill={colour.ink().to_string()}>{ player.number() }</text>
            </>
        };
        on_cell(cell, drawing)
    };
    board.stones_in(board.rules().area()).map(stone).collect()
}

/// Player 1's good and bad cells, as the engine finds them. No figure has two marks on a cell.
fn marks(board: &Board, seats: &Seats) -> Html {
    let marks = CellMark::all_in(board, Player::FIRST, board.rules().area());
    let draw = |mark: &CellMark| on_cell(mark.cell, mark_shape(seats, mark.player, mark.is_filled));
    marks.iter().map(draw).collect()
}
