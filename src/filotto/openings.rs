//! The stones that a group's game starts with. They make it fair for every seat, and each game another.
//!
//! `openings.tsv` has the ones that `cargo bench --bench matches -- openings` has found.

use crate::play::Point;
use crate::{Cell, Rules};

const BOOK: &str = include_str!("openings.tsv");
/// The ways to turn and mirror a square.
const SYMMETRIES: u64 = 8;

/// Any of the book's for this n, k and h, turned any way.
pub(super) fn choose(shape: Rules, seed: u64) -> Option<Vec<Cell>> {
    let name = format!(
        "{},{},{}",
        shape.size(),
        shape.players(),
        shape.win_length()
    );
    let is_for_shape = |&(game, _): &(&str, &str)| game == name;
    let mut lines = BOOK
        .lines()
        .filter_map(|line| line.split_once('\t'))
        .filter(is_for_shape);
    let index = (seed / SYMMETRIES).checked_rem(lines.clone().count() as u64)?;
    let (_, names) = lines.nth(index as usize)?;
    let cells = names.split(' ').filter_map(Point::named);
    let cells = cells.map(|point| Cell::new(point.letter, point.number));
    Some(cells.map(|cell| turned(shape, cell, seed)).collect())
}

/// The seed chooses one of the board's symmetries.
pub fn turned(shape: Rules, cell: Cell, seed: u64) -> Cell {
    let has_bit = |bit: u64| seed >> bit & 1 == 1;
    let mirrored = |line: u64, bit| {
        if has_bit(bit) {
            shape.size() - 1 - line
        } else {
            line
        }
    };
    let (x, y) = (mirrored(cell.x, 0), mirrored(cell.y, 1));
    if has_bit(2) {
        Cell::new(y, x)
    } else {
        Cell::new(x, y)
    }
}
