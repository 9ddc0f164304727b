//! A small part of the board, as text.

use std::fmt::Write;

use crate::{Board, Cell, Rect};

/// How many cells are drawn on each side of the focus, at most.
const REACH: u64 = 10;

/// Draws the stones around the first of `marks`, which are symbols for cells, or else around the first stone.
pub(super) fn draw(board: &Board, marks: &[(Cell, char)]) -> String {
    let area = board.rules().area();
    let marked = || {
        marks
            .iter()
            .map(|&(cell, _)| cell)
            .filter(|&cell| area.contains(cell))
    };
    let focus = marked()
        .chain(board.occupied_in(area))
        .next()
        .unwrap_or_default();
    let window = Rect::from(focus).widened(REACH);
    let shown = marked()
        .filter(|&cell| window.contains(cell))
        .chain(board.occupied_in(window));
    let window = shown
        .map(Rect::from)
        .fold(focus.into(), Rect::union)
        .widened(1);
    let (left, bottom) = (window.min().x, window.min().y);
    let (right, top) = (
        window.max().x.min(area.max().x),
        window.max().y.min(area.max().y),
    );

    let symbol = |cell: Cell| {
        let mark = marks
            .iter()
            .find(|(marked, _)| *marked == cell)
            .map(|(_, mark)| mark);
        match (board.owner(cell), mark) {
            (Some(owner), Some(mark)) => format!("{mark}{owner}"),
            (Some(owner), None) => owner.to_string(),
            (None, mark) => mark.unwrap_or(&'.').to_string(),
        }
    };
    let stones: Vec<Cell> = board.occupied_in(window).collect();
    let width = 1 + stones
        .iter()
        .map(|&cell| symbol(cell).len())
        .max()
        .unwrap_or(0)
        .max(2);
    let (margin, mut drawing) = (top.to_string().len(), String::new());
    for y in (bottom..=top).rev() {
        let cells: String = (left..=right)
            .map(|x| format!("{:>width$}", symbol(Cell::new(x, y))))
            .collect();
        let _ = writeln!(drawing, "{y:margin$} |{cells}");
    }
    let columns: String = (left..=right)
        .map(|x| format!("{:width$}", x % 100))
        .collect();
    let _ = writeln!(
        drawing,
        "{:margin$} +{}\n{:margin$}  {columns}",
        "",
        "-".repeat(columns.len()),
        ""
    );
    if right >= 100 {
        let _ = writeln!(drawing, "x runs from {left} to {right}.");
    }
    if let elsewhere @ 1.. = board.stone_count() - stones.len() as u64 {
        let _ = writeln!(drawing, "Stones further away: {elsewhere}.");
    }
    drawing
}
