//! The points that decide a game which reaches its last stone: one for each short row.

use crate::{Board, Cell, Rules};

const DIRECTIONS: [(i64, i64); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// So many stones in a row make a point. A longer row holds several such.
pub fn row_length(shape: Rules) -> u64 {
    (shape.win_length() - 1).clamp(1, 3)
}

/// From player 1 on.
pub fn of_everyone(board: &Board) -> Vec<u64> {
    let shape = board.rules();
    let mut shares = vec![0; shape.players() as usize];
    for (cell, owner) in board.stones_in(shape.area()) {
        let is_own = |other| board.owner(other) == Some(owner);
        shares[owner.number() as usize - 1] += through(shape, cell, is_own);
    }
    // Each of a row's stones has counted it.
    shares
        .iter()
        .map(|share| share / row_length(shape))
        .collect()
}

/// The points that a stone on this cell has a part in.
pub fn through(shape: Rules, cell: Cell, is_own: impl Fn(Cell) -> bool) -> u64 {
    let length = row_length(shape);
    let own_beside = |(dx, dy): (i64, i64)| {
        let at = |steps: i64| {
            let x = cell.x.checked_add_signed(dx * steps)?;
            let y = cell.y.checked_add_signed(dy * steps)?;
            shape.cell(x, y).ok()
        };
        (1..length as i64)
            .map_while(at)
            .take_while(|&other| is_own(other))
            .count() as u64
    };
    let rows_along = |(dx, dy): (i64, i64)| {
        let stones = own_beside((dx, dy)) + 1 + own_beside((-dx, -dy));
        (stones + 1).saturating_sub(length)
    };
    DIRECTIONS.into_iter().map(rows_along).sum()
}
