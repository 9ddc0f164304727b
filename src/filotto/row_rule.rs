//! Which rows win.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Board, Cell, Player, Rect, Row, Rules};

/// In Renju, whoever has this number starts, and can foul.
pub const BLACK: Player = Player::FIRST;
/// Renju is played on 15 × 15, and its records name a line by a letter.
pub const LARGEST_FOR_RENJU: u64 = 26;

/// Which rows win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RowRule {
    /// A row of h or more wins, as in the exam.
    #[default]
    Freestyle,
    /// Only a row of exactly h wins. A longer one is legal.
    Exact,
    /// Black needs exactly five, and loses by a foul. White wins with five or more.
    Renju,
}

#[doc(hidden)]
impl RowRule {
    pub const ALL: [Self; 3] = [Self::Freestyle, Self::Exact, Self::Renju];

    pub fn is_freestyle(&self) -> bool {
        *self == Self::Freestyle
    }

    /// As records have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Exact => "exact",
            Self::Renju => "renju",
        }
    }

    /// As `INFO rule` and c-gomoku-cli's SGF have it.
    pub fn gomocup_number(self) -> u64 {
        match self {
            Self::Freestyle => 0,
            Self::Exact => 1,
            Self::Renju => 4,
        }
    }

    pub fn with_gomocup_number(number: u64) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|rule| rule.gomocup_number() == number)
    }

    /// Whether it can be played with this n, k and h.
    pub fn suits(self, shape: Rules) -> bool {
        let is_gomoku = (shape.players(), shape.win_length()) == (2, 5);
        self != Self::Renju || (is_gomoku && shape.size() <= LARGEST_FOR_RENJU)
    }

    /// Whether a row of more than h fails to win for this player.
    pub fn is_exact_for(self, player: Player) -> bool {
        self == Self::Exact || self.has_fouls_for(player)
    }

    pub fn has_fouls_for(self, player: Player) -> bool {
        self == Self::Renju && player == BLACK
    }

    pub fn is_winning(self, shape: Rules, player: Player, length: u64) -> bool {
        if self.is_exact_for(player) {
            length == shape.win_length()
        } else {
            shape.is_long_enough(length)
        }
    }

    /// Whether the player's stone on a cell would be in a winning row.
    pub fn wins_at(self, board: &Board, player: Player, cell: Cell) -> bool {
        let mut rows = board.rows_through(player, cell).into_iter();
        rows.any(|row| self.is_winning(board.rules(), player, row.length()))
    }

    /// The winning rows that cross an area.
    pub fn winning_rows_in(self, board: &Board, area: Rect) -> Vec<Row> {
        let mut rows = board.winning_rows_in(area);
        rows.retain(|row| self.is_winning(board.rules(), row.player, row.length()));
        rows
    }

    /// Each cell of an area where someone would win at once, with who would, in order.
    pub fn threats_in(self, board: &Board, area: Rect) -> Vec<(Cell, Player)> {
        let mut threats = board.wins_in(area);
        threats.retain(|&(cell, player)| {
            !self.is_exact_for(player) || self.wins_at(board, player, cell)
        });
        threats
    }
}

/// By the names that records have.
impl FromStr for RowRule {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "freestyle" => Ok(Self::Freestyle),
            "exact" | "standard" => Ok(Self::Exact),
            "renju" => Ok(Self::Renju),
            _ => Err("expected freestyle, exact or renju"),
        }
    }
}
