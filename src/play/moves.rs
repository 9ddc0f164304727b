//! A move in any game, and the name of a cell.

use serde::{Deserialize, Serialize};

use crate::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Move {
    /// On the cell with this x and y.
    Stone(u64, u64),
    /// In Hex, the second player takes the first move over. In swap2, the mover takes Black.
    Swap,
    /// In swap2, the mover will add two stones, and leave the choice of colour to the other.
    AddTwo,
    Pass,
}

impl From<Cell> for Move {
    fn from(cell: Cell) -> Self {
        Self::Stone(cell.x, cell.y)
    }
}

impl Move {
    pub const WITHOUT_A_CELL: [Self; 3] = [Self::Swap, Self::AddTwo, Self::Pass];

    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Stone(x, y) => Some(Cell::new(x, y)),
            Self::Swap | Self::AddTwo | Self::Pass => None,
        }
    }
}

/// A cell as people and other programs name it. Both count from 0, so `a1` is (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub letter: u64,
    pub number: u64,
}

impl Point {
    /// The most that a letter can count.
    pub const LETTERS: u64 = 26;

    /// From a name such as `h8`, in either case.
    pub fn named(name: &str) -> Option<Self> {
        let (letter, digits) = name.split_at_checked(1)?;
        let letter = letter.as_bytes()[0].to_ascii_lowercase();
        let is_plain =
            letter.is_ascii_lowercase() && digits.bytes().all(|digit| digit.is_ascii_digit());
        let number = digits
            .parse::<u64>()
            .ok()
            .filter(|_| is_plain)?
            .checked_sub(1)?;
        Some(Self {
            letter: u64::from(letter - b'a'),
            number,
        })
    }

    /// `None` beyond the letter z.
    pub fn name(self) -> Option<String> {
        (self.letter < Self::LETTERS).then(|| {
            format!(
                "{}{}",
                char::from(b'a' + self.letter as u8),
                self.number.saturating_add(1)
            )
        })
    }
}
