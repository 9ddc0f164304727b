//! The operations that are timed. Each is given one of the board's stones.
//!
//! The short and long lists are those of the board `pairs`, where player 1 has nearly everything.

use std::hint::black_box;

use filotto::{Board, Cell, Rect};

use crate::boards::player;

fn read(list: impl Iterator) {
    list.for_each(|item| _ = black_box(item));
}

pub fn create(board: &mut Board, _: Cell) {
    *board = Board::new(board.rules());
}

/// Erases the stone and puts it back.
pub fn lift(board: &mut Board, stone: Cell) {
    let owner = board.erase(stone).expect("it is a stone");
    board.place(owner, stone).expect("it was there");
}

pub fn ask_v(board: &mut Board, _: Cell) {
    black_box(board.has_won(player(1)));
}

pub fn short_l(board: &mut Board, _: Cell) {
    read(board.stones(player(2)));
}

pub fn long_l(board: &mut Board, _: Cell) {
    read(board.stones(player(1)));
}

pub fn lift_and_short_s(board: &mut Board, stone: Cell) {
    lift(board, stone);
    read(board.good_cells(player(2)));
}

pub fn lift_and_short_b(board: &mut Board, stone: Cell) {
    lift(board, stone);
    read(board.bad_cells(player(1)));
}

pub fn long_s(board: &mut Board, _: Cell) {
    read(board.good_cells(player(1)));
}

pub fn long_b(board: &mut Board, _: Cell) {
    read(board.bad_cells(player(2)));
}

pub fn ask_t(board: &mut Board, stone: Cell) {
    read(board.block_good_cells(stone).expect("it is a stone"));
}

pub fn lift_and_t(board: &mut Board, stone: Cell) {
    lift(board, stone);
    ask_t(board, stone);
}

/// Reads what the page draws of a square of 16 × 16.
pub fn view(board: &mut Board, stone: Cell) {
    let area = Rect::spanning(stone, Cell::new(stone.x + 15, stone.y + 15));
    read(board.stones_in(area));
    read(board.good_cells_in(player(1), area));
    black_box(board.winning_rows_in(area));
}

pub fn describe_block(board: &mut Board, stone: Cell) {
    black_box(board.block(stone));
}

/// Asks about the free cell to the right of the stone's domino.
pub fn explain(board: &mut Board, stone: Cell) {
    let next = Cell::new(stone.x + 1, stone.y);
    let steps = if board.owner(next).is_some() { 2 } else { 1 };
    black_box(board.reasons(Cell::new(stone.x + steps, stone.y)));
}

pub fn lift_and_bounds(board: &mut Board, stone: Cell) {
    lift(board, stone);
    black_box(board.bounds());
}
