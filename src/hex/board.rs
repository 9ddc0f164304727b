//! The rhombus and its stones.

use std::fmt;
use std::str::FromStr;

pub const MAX_SIZE: usize = 20;

/// Steps of row and column to a cell's neighbours, in order round it.
pub const RING: [(isize, isize); 6] = [(0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0)];

/// The first player, Black, joins the first column to the last. The second, White, does so with rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// A cell's index: row by row from the bottom, from 0.
pub type Spot = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: usize,
    stones: Vec<Option<Side>>,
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
        let index = |number: i64| {
            usize::try_from(number)
                .ok()?
                .checked_sub(1)
                .filter(|&index| index < self.size)
        };
        Some(index(row)? * self.size + index(column)?)
    }

    pub fn row_and_column(&self, spot: Spot) -> (usize, usize) {
        (spot / self.size + 1, spot % self.size + 1)
    }

    /// Today's name of a cell, such as `a1`.
    pub fn name(&self, spot: Spot) -> String {
        let (row, column) = self.row_and_column(spot);
        format!("{}{column}", char::from(b'a' + (self.size - row) as u8))
    }

    pub fn named(&self, name: &str) -> Option<Spot> {
        let (letter, number) = name
            .split_at_checked(1)
            .filter(|(_, number)| !number.starts_with('+'))?;
        let letter = i64::from(letter.as_bytes()[0].to_ascii_lowercase()) - i64::from(b'a');
        self.at(self.size as i64 - letter, number.parse().ok()?)
    }

    /// The cell with its row and column exchanged.
    pub fn mirrored(&self, spot: Spot) -> Spot {
        spot % self.size * self.size + spot / self.size
    }

    /// Where a swap takes a stone: to the cell with its letter and its number exchanged.
    pub fn swapped_spot(&self, spot: Spot) -> Spot {
        self.stones.len() - 1 - self.mirrored(spot)
    }

    /// The board after a swap: the same game, from the other side.
    pub fn swapped(&self) -> Self {
        Self {
            stones: self
                .spots()
                .map(|spot| self.owner(self.swapped_spot(spot)).map(Side::other))
                .collect(),
            ..*self
        }
    }

    /// How far a cell is from the first of a side's edges.
    pub fn progress(&self, spot: Spot, side: Side) -> usize {
        if side == Side::First {
            spot % self.size
        } else {
            spot / self.size
        }
    }

    /// The six places round a cell. One that is off the board gives the side whose edge it is in.
    pub fn ring(&self, spot: Spot) -> [Result<Spot, Side>; 6] {
        let (row, column) = self.row_and_column(spot);
        RING.map(|(up, right)| {
            let (row, column) = (row as i64 + up as i64, column as i64 + right as i64);
            self.at(row, column).ok_or(if self.at(1, column).is_none() {
                Side::First
            } else {
                Side::Second
            })
        })
    }

    pub fn neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> + use<> {
        self.ring(spot).into_iter().flatten()
    }
}

/// The usual size, 11.
impl Default for Board {
    fn default() -> Self {
        Self {
            size: 11,
            stones: vec![None; 11 * 11],
        }
    }
}

/// The rows from the top, parted by `/`: `x` is a stone of the first player, `o` one of the second, and `.` is free.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |stone: &Option<Side>| stone.map_or('.', |side| ['x', 'o'][side as usize]);
        let rows: Vec<String> = self
            .stones
            .chunks(self.size)
            .rev()
            .map(|row| row.iter().map(symbol).collect())
            .collect();
        f.write_str(&rows.join("/"))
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

/// Reads what `Display` writes, or a size for an empty board. Lines may part the rows too, and space the cells.
impl FromStr for Board {
    type Err = BadPosition;

    fn from_str(text: &str) -> Result<Self, BadPosition> {
        let empty = |size| Self::new(size).ok_or(BadPosition::Size(size));
        if let Ok(size) = text.trim().parse() {
            return empty(size);
        }
        let rows = (1..)
            .zip(text.lines().flat_map(|line| line.split(['/', '\r'])))
            .filter(|(_, row)| !row.trim().is_empty());
        let mut board = empty(rows.clone().count())?;
        for ((line, row), spots) in rows.zip(board.stones.chunks_mut(board.size).rev()) {
            let symbols = row.chars().filter(|symbol| !symbol.is_whitespace());
            for (spot, symbol) in spots.iter_mut().zip(symbols.clone()) {
                *spot = match symbol.to_ascii_lowercase() {
                    '.' => None,
                    'x' => Some(Side::First),
                    'o' => Some(Side::Second),
                    _ => return Err(BadPosition::Symbol { line, symbol }),
                };
            }
            match symbols.count() {
                length if length == board.size => {}
                length => {
                    return Err(BadPosition::Length {
                        line,
                        length,
                        size: board.size,
                    });
                }
            }
        }
        Ok(board)
    }
}
