//! The numbers that define a game, checked once.

use super::{Cell, Player, Rect};

/// A board of n × n cells, k players, and h stones in a row to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: u64,
    players: u64,
    win_length: u64,
}

/// Numbers that make no game, or that do not fit the game at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// n is 0.
    #[error("n is 0; expected a board size of 1 or more")]
    NoCells,
    /// k is 0.
    #[error("k is 0; expected 1 player or more")]
    NoPlayers,
    /// h is less than 3.
    #[error("h is {0}; expected a winning length of 3 or more")]
    ShortWin(u64),
    /// A player's number is outside 1..=k.
    #[error("there is no player {number}; expected 1 to {players}")]
    NoSuchPlayer {
        /// The number that was given.
        number: u64,
        /// k.
        players: u64,
    },
    /// A coordinate is n or more.
    #[error("{cell} is off the board; expected x and y from 0 to {}", size.saturating_sub(1))]
    OffBoard {
        /// The cell that was given.
        cell: Cell,
        /// n.
        size: u64,
    },
}

impl Rules {
    /// Checks n ≥ 1, k ≥ 1 and h ≥ 3. h may exceed n.
    pub const fn new(size: u64, players: u64, win_length: u64) -> Result<Self, RuleError> {
        match (size, players, win_length) {
            (0, _, _) => Err(RuleError::NoCells),
            (_, 0, _) => Err(RuleError::NoPlayers),
            (_, _, 0..3) => Err(RuleError::ShortWin(win_length)),
            _ => Ok(Self {
                size,
                players,
                win_length,
            }),
        }
    }

    /// n, the number of cells along each side.
    pub const fn size(self) -> u64 {
        self.size
    }

    /// k, the number of players.
    pub const fn players(self) -> u64 {
        self.players
    }

    /// h, the length of the shortest winning row.
    pub const fn win_length(self) -> u64 {
        self.win_length
    }

    /// Whether a row of this length wins.
    #[inline]
    pub(crate) fn is_long_enough(self, length: u64) -> bool {
        length >= self.win_length
    }

    /// The whole board.
    pub fn area(self) -> Rect {
        Rect::spanning(Cell::new(0, 0), Cell::new(self.size - 1, self.size - 1))
    }

    /// The player with this number, if the game has one.
    #[inline(always)]
    pub fn player(self, number: u64) -> Result<Player, RuleError> {
        match Player::new(number) {
            Some(player) if number <= self.players => Ok(player),
            _ => Err(RuleError::NoSuchPlayer {
                number,
                players: self.players,
            }),
        }
    }

    /// The cell at `(x, y)`, if the board has one.
    #[inline(always)]
    pub fn cell(self, x: u64, y: u64) -> Result<Cell, RuleError> {
        let cell = Cell::new(x, y);
        if x < self.size && y < self.size {
            Ok(cell)
        } else {
            Err(RuleError::OffBoard {
                cell,
                size: self.size,
            })
        }
    }

    /// Who moves after `player`.
    pub fn after(self, player: Player) -> Player {
        self.player(player.number().wrapping_add(1))
            .unwrap_or(Player::FIRST)
    }
}
