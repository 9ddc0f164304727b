//! The rules in four pictures, the keys and the commands.

use yew::prelude::*;

use super::App;
use super::console::command_table;
use super::highlights::mark_shape;

use crate::app::filotto::CellMark;
use crate::play::Seats;
use crate::text;
use crate::web::runtime::use_app;
use crate::web::shell::{KeyHelp, KeyRow};
use crate::{Board, Cell, Player, Rules};

const SIDE: u64 = 5;
const GRID: &str = "M0 1h5M0 2h5M0 3h5M0 4h5M1 0v5M2 0v5M3 0v5M4 0v5";
const WINNING_ROW: &str = "M1.1 3.9l2.8-2.8";
const WELCOME_BLOCK: &str = "M1.5 3.5l1-1h1";
const BLOCKS: &str = "M.5 1.5h1l1 1M3.5 4.5h1";

#[component]
pub fn Help() -> Html {
    let app: App = use_app();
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
                <Figure title={text::a_row()} caption={text::about_row()}>
                    <path class="win" d={WINNING_ROW} />
                    { stones(&row, seats) }
                </Figure>
                <Figure title={text::a_block()} caption={text::about_block()}>
                    <path class="block-edge" d={BLOCKS} />
                    <path class="block-inside" d={BLOCKS} />
                    { stones(&blocks, seats) }
                </Figure>
                <Figure title={text::a_good_cell()} caption={text::about_good()}>
                    { stones(&good, seats) }
                    { marks(&good, seats) }
                </Figure>
                <Figure title={text::a_bad_cell()} caption={text::about_bad()}>
                    { stones(&bad, seats) }
                    { marks(&bad, seats) }
                </Figure>
            </div>
            <p>{ text::about_moving() }</p>
            <KeyHelp>
                <KeyRow keys="Enter" meaning={text::key_place_or_select()} />
                <KeyRow keys="Delete" meaning={text::key_erase()} />
                <KeyRow keys="h" meaning={text::hint()} />
                <KeyRow keys="a v m" meaning={text::key_review()} />
                <KeyRow keys="w g" meaning={text::key_view()} />
                <KeyRow keys=", ." meaning={text::key_blocks()} />
                <KeyRow keys="e i c" meaning={text::key_panels()} />
                <KeyRow keys="Ctrl+Enter" meaning={text::key_run()} />
            </KeyHelp>
            <h3>{ text::commands() }</h3>
            { command_table() }
        </div>
    }
}

pub fn welcome_figure(seats: &Seats) -> Html {
    let position = board(&[(1, 1), (2, 2)], &[(3, 2)]);
    html! {
        <div class="figures">
            <Figure title="" caption={text::about_welcome_figure()}>
                <path class="block-edge" d={WELCOME_BLOCK} />
                <path class="block-inside" d={WELCOME_BLOCK} />
                { stones(&position, seats) }
                { marks(&position, seats) }
            </Figure>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct FigureProps {
    title: &'static str,
    caption: &'static str,
    /// What is drawn on its grid.
    children: Html,
}

#[component]
fn Figure(props: &FigureProps) -> Html {
    html! {
        <figure>
            <svg class="diagram" viewBox="0 0 5 5" aria-hidden="true">
                <path class="grid" d={GRID} />
                { props.children.clone() }
            </svg>
            <figcaption><b>{ props.title }</b>{ " " }{ props.caption }</figcaption>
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
