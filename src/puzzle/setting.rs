//! The game that a puzzle is from, and its stones as that game's own position.

use super::{MAX_MOVES, MOVES_IN_FULL, Puzzle};
use crate::filotto::Variant;
use crate::hex::Hex;
use crate::play::{Game, Point, Position, Rules, Terms};
use crate::{Board, Cell, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// With no swap2 and no last stone.
    Rows(Variant),
    Hex(Hex),
}

/// Runs the same code with either game's rules.
macro_rules! with_rules {
    ($setting:expr, $rules:ident => $code:expr) => {
        match $setting {
            Setting::Rows($rules) => $code,
            Setting::Hex($rules) => $code,
        }
    };
}

impl Setting {
    /// A code names each line by a letter.
    pub const MAX_SIZE: u64 = Point::LETTERS;
    pub const MAX_PLAYERS: u64 = 4;
    /// The searches see no longer rows under every rule.
    pub const MAX_WIN_LENGTH: u64 = 8;

    pub fn size(self) -> u64 {
        with_rules!(self, rules => rules.size())
    }

    pub fn players(self) -> u64 {
        with_rules!(self, rules => rules.players())
    }

    /// In the solver's moves. A group's defences multiply too fast for a long one.
    pub fn longest_win(self) -> u8 {
        if self.players() > 2 {
            MOVES_IN_FULL
        } else {
            MAX_MOVES
        }
    }

    /// Of a win that is to be stopped. The others in a group, if they work together, always have one in a few moves.
    pub fn longest_threat(self) -> u8 {
        if self.players() > 2 { 1 } else { MAX_MOVES }
    }

    pub fn is_within_limits(self) -> bool {
        let Self::Rows(rules) = self else {
            return true;
        };
        rules.size() <= Self::MAX_SIZE
            && (2..=Self::MAX_PLAYERS).contains(&rules.players())
            && rules.shape.win_length() <= Self::MAX_WIN_LENGTH
    }

    pub fn has_cell(self, cell: Cell) -> bool {
        with_rules!(self, rules => rules.has_cell(cell))
    }

    /// Such as `h8`.
    pub fn name_of(self, cell: Cell) -> String {
        let point = with_rules!(self, rules => rules.point_of(cell));
        point.name().unwrap_or_default()
    }

    pub fn has_winner(self, stones: &[(Player, Cell)]) -> bool {
        with_rules!(self, rules => !rules.winners(&position_of(rules, stones)).is_empty())
    }

    pub fn is_legal(self, stones: &[(Player, Cell)], player: Player, cell: Cell) -> bool {
        let is_free = self.has_cell(cell) && stones.iter().all(|&(_, taken)| taken != cell);
        is_free
            && !with_rules!(self, rules => rules.is_foul(&position_of(rules, stones), player, cell))
    }
}

pub fn position_of<R: Rules>(rules: R, stones: &[(Player, Cell)]) -> R::Position {
    let mut position = rules.empty_position();
    for &(player, cell) in stones {
        position.place(player, cell);
    }
    position
}

impl Puzzle {
    /// The engine's board, after some moves. `rules` are its setting's.
    pub fn board_after(&self, rules: Variant, moves: &[Cell]) -> Board {
        let mut board = Board::new(rules.shape);
        for (player, cell) in self.stones_after(moves) {
            let _ = board.place(player, cell);
        }
        board
    }

    /// Whether the solver's stone does what one of the first steps asks, by the engine's word.
    #[cfg(feature = "bots")]
    pub(super) fn meets_lesson(&self, rules: Variant, cell: Cell) -> bool {
        let mut board = self.board_after(rules, &[]);
        match self.goal {
            super::Goal::GoodCell => board.good_cells(self.solver).any(|good| good == cell),
            super::Goal::BadCell => board.bad_cells(self.solver).any(|bad| bad == cell),
            _ => {
                let _ = board.place(self.solver, cell);
                board
                    .block(cell)
                    .is_some_and(|block| block.size == board.stone_count())
            }
        }
    }

    /// The board of Hex, after some moves.
    pub fn hex_board_after(&self, rules: Hex, moves: &[Cell]) -> crate::hex::Board {
        position_of(rules, &self.stones_after(moves))
    }

    /// A game that is set up as it is, in which some moves have then been made.
    pub fn game<R: Rules>(&self, rules: R, moves: &[Cell]) -> Game<R> {
        let mut game = Game::new(rules, Terms::default());
        // A record of Hex has a step for each side's stones.
        for of_one_player in self.stones.chunk_by(|(one, _), (other, _)| one == other) {
            for &(player, cell) in of_one_player {
                game.place(player, cell);
            }
            game.end_step();
        }
        game.give_turn(self.solver);
        for &cell in moves {
            let _ = game.try_out(cell.into());
        }
        game
    }
}
