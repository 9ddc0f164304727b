//! The rhombus and its stones. A board's size is always from 1 to [`MAX_SIZE`].

use std::fmt;
use std::str::FromStr;

use crate::play::Point;
use crate::{Cell, Player};

pub const MAX_SIZE: usize = 20;
const USUAL_SIZE: usize = 11;

/// How many neighbours a cell has.
pub const DIRECTIONS: usize = 6;

/// The steps of row and column to a cell's neighbours, in order round it.
const STEPS: [(i64, i64); DIRECTIONS] = [(0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0)];

/// The direction that follows this one round a cell.
#[inline]
pub const fn next_direction(direction: usize) -> usize {
    (direction + 1) % DIRECTIONS
}

#[inline]
pub const fn previous_direction(direction: usize) -> usize {
    (direction + DIRECTIONS - 1) % DIRECTIONS
}

#[inline]
pub const fn opposite_direction(direction: usize) -> usize {
    (direction + DIRECTIONS / 2) % DIRECTIONS
}

/// The first player, Black, joins the first column to the last. The second, White, does so with
/// rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// Any player but the first is taken for the second.
    pub fn of(player: Player) -> Self {
        if player == Player::FIRST {
            Self::First
        } else {
            Self::Second
        }
    }

    pub fn player(self) -> Player {
        Player::new(self as u64 + 1).expect("it is not 0")
    }

    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// A cell's index: row by row from the bottom, from 0.
pub type Spot = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: usize,
    stones: Vec<Option<Side>>,
}

/// A cell of a board of this size, with its row and column exchanged.
pub(super) fn transposed(spot: Spot, size: usize) -> Spot {
    let row = spot / size;
    let column = spot % size;
    column * size + row
}

impl Board {
    /// `None` unless the size is from 1 to [`MAX_SIZE`].
    pub fn new(size: usize) -> Option<Self> {
        (1..=MAX_SIZE).contains(&size).then(|| Self {
            size,
            stones: vec![None; size * size],
        })
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn spots(&self) -> std::ops::Range<Spot> {
        0..self.stones.len()
    }

    pub fn free_spots(&self) -> impl Iterator<Item = Spot> {
        self.spots().filter(|&spot| self.owner(spot).is_none())
    }

    pub fn stones_of(&self, side: Side) -> impl Iterator<Item = Spot> {
        self.spots()
            .filter(move |&spot| self.owner(spot) == Some(side))
    }

    pub fn owner(&self, spot: Spot) -> Option<Side> {
        self.stones[spot]
    }

    pub fn set(&mut self, spot: Spot, stone: Option<Side>) {
        self.stones[spot] = stone;
    }

    /// The cell with the contest's coordinates, which count from 1.
    pub fn at(&self, row: i64, column: i64) -> Option<Spot> {
        Some(self.line_index(row)? * self.size + self.line_index(column)?)
    }

    /// The index from 0 of the row or column with this number, if the board has one.
    fn line_index(&self, number: i64) -> Option<usize> {
        let index = usize::try_from(number).ok()?.checked_sub(1)?;
        (index < self.size).then_some(index)
    }

    pub fn row_and_column(&self, spot: Spot) -> (usize, usize) {
        (spot / self.size + 1, spot % self.size + 1)
    }

    /// A spot as the viewport and the worker's messages give it: x is its column and y its row,
    /// both from 0.
    pub fn cell_of(&self, spot: Spot) -> Cell {
        Cell::new((spot % self.size) as u64, (spot / self.size) as u64)
    }

    pub fn spot_of(&self, cell: Cell) -> Option<Spot> {
        let size = self.size as u64;
        (cell.x < size && cell.y < size).then(|| (cell.y * size + cell.x) as Spot)
    }

    /// A cell's modern name, such as `a1`. The letter is its row from the top.
    pub fn name(&self, spot: Spot) -> String {
        let (row, column) = self.row_and_column(spot);
        let letter = char::from(b'a' + (self.size - row) as u8);
        format!("{letter}{column}")
    }

    /// The cell with this name, in either case.
    pub fn spot_named(&self, name: &str) -> Option<Spot> {
        let point = Point::named(name)?;
        let rows_below = (self.size as u64 - 1).checked_sub(point.letter)?;
        self.spot_of(Cell::new(point.number, rows_below))
    }

    /// Where a swap takes a stone: to the cell with its letter and its number exchanged.
    pub fn swapped_spot(&self, spot: Spot) -> Spot {
        self.stones.len() - 1 - transposed(spot, self.size)
    }

    /// The board after a swap: the same game, from the other side.
    pub fn swapped(&self) -> Self {
        let swapped_stone = |spot| self.owner(self.swapped_spot(spot)).map(Side::other);
        Self {
            size: self.size,
            stones: self.spots().map(swapped_stone).collect(),
        }
    }

    /// How far a cell is from the first of a side's edges.
    pub fn progress(&self, spot: Spot, side: Side) -> usize {
        match side {
            Side::First => spot % self.size,
            Side::Second => spot / self.size,
        }
    }

    /// The six places round a cell. One that is off the board gives the side whose edge it is in.
    pub fn ring(&self, spot: Spot) -> [Result<Spot, Side>; DIRECTIONS] {
        let (row, column) = self.row_and_column(spot);
        STEPS.map(|(up, right)| {
            let column = self.line_index(column as i64 + right).ok_or(Side::First)?;
            let row = self.line_index(row as i64 + up).ok_or(Side::Second)?;
            Ok(row * self.size + column)
        })
    }

    pub fn neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> + use<> {
        self.ring(spot).into_iter().flatten()
    }
}

/// The usual size, 11.
impl Default for Board {
    fn default() -> Self {
        Self::new(USUAL_SIZE).expect("it is within the limit")
    }
}

/// The rows from the top, parted by `/`: `x` is a stone of the first player, `o` one of the second,
/// and `.` is free.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |stone: &Option<Side>| match stone {
            None => '.',
            Some(Side::First) => 'x',
            Some(Side::Second) => 'o',
        };
        let mut rows: Vec<String> = Vec::new();
        for row in self.stones.chunks(self.size).rev() {
            rows.push(row.iter().map(symbol).collect());
        }
        formatter.write_str(&rows.join("/"))
    }
}

/// Why a text is not a position. Its lines count from 1 at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPosition {
    #[error("the size is {0}; expected 1 to {MAX_SIZE}")]
    Size(usize),
    #[error("line {line} has {symbol:?}; expected x, o or .")]
    Symbol { line: usize, symbol: char },
    #[error("line {line} has a length of {length}; expected {size}, the number of lines")]
    Length {
        line: usize,
        length: usize,
        size: usize,
    },
}

/// Reads what `Display` writes, or a size for an empty board. Lines may part the rows too, and
/// spaces the cells.
impl FromStr for Board {
    type Err = BadPosition;

    fn from_str(text: &str) -> Result<Self, BadPosition> {
        let empty = |size| Self::new(size).ok_or(BadPosition::Size(size));
        if let Ok(size) = text.trim().parse() {
            return empty(size);
        }
        // Blank lines are skipped, but they count in the numbers that an error gives.
        let lines = text.lines().flat_map(|line| line.split(['/', '\r']));
        let rows = (1..).zip(lines).filter(|(_, row)| !row.trim().is_empty());
        let mut board = empty(rows.clone().count())?;
        let rows_from_top = board.stones.chunks_mut(board.size).rev();
        for ((line, row), stones) in rows.zip(rows_from_top) {
            read_row(row, line, stones)?;
        }
        Ok(board)
    }
}

fn read_row(row: &str, line: usize, stones: &mut [Option<Side>]) -> Result<(), BadPosition> {
    let symbols = row.chars().filter(|symbol| !symbol.is_whitespace());
    for (stone, symbol) in stones.iter_mut().zip(symbols.clone()) {
        *stone = match symbol.to_ascii_lowercase() {
            '.' => None,
            'x' => Some(Side::First),
            'o' => Some(Side::Second),
            _ => return Err(BadPosition::Symbol { line, symbol }),
        };
    }
    let length = symbols.count();
    let size = stones.len();
    if length != size {
        return Err(BadPosition::Length { line, length, size });
    }
    Ok(())
}
