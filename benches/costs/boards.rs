//! Boards of about `size` stones, each of which is hard for some operation.

use filotto::{Board, Cell, Player, Rules};

pub fn player(number: u64) -> Player {
    Player::new(number).expect("players are numbered from 1")
}

/// A board with the cells that an operation may pick from, which all hold a stone.
pub struct Position {
    pub board: Board,
    pub stones: Vec<Cell>,
}

impl Position {
    fn new(n: u64, k: u64, stones: impl Iterator<Item = (u64, Cell)>) -> Self {
        let mut board = Board::new(Rules::new(n, k, 5).expect("n and k are not 0"));
        let mut cells = Vec::new();
        for (number, cell) in stones {
            let placed = board.place(player(number), cell);
            assert_eq!(placed, Ok(true), "the stone on {cell}");
            cells.push(cell);
        }
        Self {
            board,
            stones: cells,
        }
    }
}

fn square_of_area(size: u64) -> impl Iterator<Item = (u64, u64)> {
    let side = size.isqrt();
    (0..side).flat_map(move |x| (0..side).map(move |y| (x, y)))
}

/// Pairs of player 1's stones, each pair in a tile of its own, and one pair of player 2's.
pub fn pairs(size: u64) -> Position {
    let stones = square_of_area(size / 2).flat_map(|(x, y)| {
        let owner = if (x, y) == (0, 0) { 2 } else { 1 };
        [3, 4].map(|step| (owner, Cell::new(8 * x + step, 8 * y + 3)))
    });
    Position::new(u64::MAX, 2, stones)
}

/// Rows of 32 stones with gaps between them.
pub fn runs(size: u64) -> Position {
    let stones = square_of_area(size).filter(|(x, _)| x % 33 != 32);
    Position::new(u64::MAX, 1, stones.map(|(x, y)| (1, Cell::new(x, 2 * y))))
}

/// A full board, so one block with no good cell.
pub fn slab(size: u64) -> Position {
    let stones = square_of_area(size).map(|(x, y)| (1 + (x / 2 + y) % 2, Cell::new(x, y)));
    Position::new(size.isqrt(), 2, stones)
}

/// One block in which every player has two stones.
pub fn dominoes(size: u64) -> Position {
    let side = size.isqrt();
    let places = (0..side).flat_map(|y| (0..side / 2).map(move |x| (3 * x + y % 3 + 5, y)));
    let stones = (1..)
        .zip(places)
        .flat_map(|(owner, (x, y))| [(owner, Cell::new(x, y)), (owner, Cell::new(x + 1, y))]);
    Position::new(u64::MAX, size, stones)
}

/// Two players' rows side by side, on the lines `line - 1` and `line`. `cell` takes a place along
/// them and a line.
pub fn two_rows(size: u64, line: u64, cell: fn(u64, u64) -> Cell) -> Position {
    let stones =
        (1..=size / 2).flat_map(|along| [(1, cell(along, line - 1)), (2, cell(along, line))]);
    Position::new(u64::MAX, 2, stones)
}

pub fn thin(size: u64) -> Position {
    two_rows(size, 1 << 31, Cell::new)
}

/// One thin block: a comb with a tooth on every other line.
pub fn comb(size: u64) -> Position {
    let teeth = square_of_area(size).map(|(x, y)| (x, 2 * y));
    let spine = (0..size.isqrt()).map(|y| (0, 2 * y + 1));
    // No two stones within two steps have the same owner, so no cell is good.
    let stones = teeth
        .chain(spine)
        .map(|(x, y)| (1 + (x + 2 * y) % 5, Cell::new(x, y)));
    Position::new(u64::MAX, 5, stones)
}
