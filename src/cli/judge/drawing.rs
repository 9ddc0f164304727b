//! A small part of the board, as text. However large the board is, the drawing fits a terminal.

use std::fmt::Write;

use crate::{Board, Cell, Rect};

/// How many cells are drawn on each side of the focus, at most.
const REACH: u64 = 10;
/// A column is headed by the last two digits of its x.
const HEADING_WIDTH: usize = 2;
const HEADING_MODULUS: u64 = 100;

/// A symbol that draws attention to a cell.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub cell: Cell,
    pub symbol: char,
}

/// Draws the stones around the first of `marks`, or else around the first stone.
pub(super) fn draw(board: &Board, marks: &[Mark]) -> String {
    let window = window(board, marks);
    let last = board.rules().area().max();
    let left = window.min().x;
    let bottom = window.min().y;
    let right = window.max().x.min(last.x);
    let top = window.max().y.min(last.y);

    let stones: Vec<Cell> = board.occupied_in(window).collect();
    let symbol_widths = stones.iter().map(|&cell| symbol(board, marks, cell).len());
    let width = 1 + symbol_widths.fold(HEADING_WIDTH, usize::max);
    let margin = top.to_string().len();

    let mut drawing = String::new();
    for y in (bottom..=top).rev() {
        let cells: String = (left..=right)
            .map(|x| format!("{:>width$}", symbol(board, marks, Cell::new(x, y))))
            .collect();
        let _ = writeln!(drawing, "{y:margin$} |{cells}");
    }
    let headings: String = (left..=right)
        .map(|x| format!("{:width$}", x % HEADING_MODULUS))
        .collect();
    let indent = " ".repeat(margin);
    let _ = writeln!(drawing, "{indent} +{}", "-".repeat(headings.len()));
    let _ = writeln!(drawing, "{indent}  {headings}");
    if right >= HEADING_MODULUS {
        let _ = writeln!(drawing, "x runs from {left} to {right}.");
    }
    let elsewhere = board.stone_count() - stones.len() as u64;
    if elsewhere > 0 {
        let _ = writeln!(drawing, "Stones further away: {elsewhere}.");
    }
    drawing
}

/// The marks and the stones near the focus, with a border that may pass the board's far edges.
fn window(board: &Board, marks: &[Mark]) -> Rect {
    let area = board.rules().area();
    let marked = marks.iter().map(|mark| mark.cell);
    let marked = marked.filter(|&cell| area.contains(cell));
    let first_stone = || board.occupied_in(area).next();
    let first_mark = marked.clone().next();
    let focus = Rect::from(first_mark.or_else(first_stone).unwrap_or_default());

    let surroundings = focus.widened(REACH);
    let near_marks = marked.filter(|&cell| surroundings.contains(cell));
    let mut window = focus;
    for cell in near_marks.chain(board.occupied_in(surroundings)) {
        window = window.union(cell.into());
    }
    window.widened(1)
}

fn symbol(board: &Board, marks: &[Mark], cell: Cell) -> String {
    let mark = marks.iter().find(|mark| mark.cell == cell);
    match (mark, board.owner(cell)) {
        (Some(mark), Some(owner)) => format!("{}{owner}", mark.symbol),
        (Some(mark), None) => mark.symbol.to_string(),
        (None, Some(owner)) => owner.to_string(),
        (None, None) => ".".into(),
    }
}
