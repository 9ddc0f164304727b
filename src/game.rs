//! Whole games, with turns, a rule for winning, and bots. It needs the feature `game`.
//!
//! ```
//! use filotto::game::{Bot, Game, Level, Outcome, RowRule, Thinking};
//! use filotto::{Cell, Player, Rules};
//!
//! // Renju: 15 × 15, two players, five in a row. Black is player 1, and starts.
//! let mut game = Game::new(Rules::new(15, 2, 5)?, RowRule::Renju)?;
//! game.play(Cell::new(7, 7))?;
//!
//! let seed = 1;
//! let mut black = Bot::new(Level::Master, Thinking::Nodes(2000), seed);
//! let mut white = Bot::new(Level::Beginner, Thinking::Nodes(2000), seed);
//! while game.outcome().is_none() {
//!     let bot = if game.turn() == Player::FIRST { &mut black } else { &mut white };
//!     match bot.choose(&mut game) {
//!         Some(cell) => game.play(cell)?,
//!         None => game.pass()?,
//!     }
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Won(Player::FIRST)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::filotto::{self, Variant};
use crate::play::{Move, Terms};
use crate::worker::LevelBot;
use crate::{Board, Cell, Player, Rules};

pub use crate::filotto::bot::Level;
pub use crate::filotto::{Misfit, RowRule};
pub use crate::play::Illegal;
pub use crate::worker::Thinking;

/// A game in which the players move in turn, from player 1.
#[derive(Clone, Debug)]
pub struct Game(filotto::Game);

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// By the player who has made a winning row.
    Won(Player),
    /// The board is full, or both players have passed.
    Drawn,
}

impl Game {
    /// An empty board. Renju needs two players, five in a row, and at most 26 cells a side.
    pub fn new(rules: Rules, row_rule: RowRule) -> Result<Self, Misfit> {
        let has_swap2 = false;
        let variant = Variant::new(rules, row_rule, has_swap2)?;
        Ok(Self(filotto::Game::new(variant, Terms::default())))
    }

    /// The stones. A board knows no [`RowRule`], so ask [`Self::outcome`] who has won.
    pub fn board(&self) -> &Board {
        self.0.board()
    }

    /// Who is to move.
    pub fn turn(&self) -> Player {
        self.0.turn()
    }

    /// Places a stone for the player to move. An illegal move changes nothing.
    pub fn play(&mut self, cell: Cell) -> Result<(), Illegal> {
        self.0.play(cell.into())
    }

    /// Only Renju allows it, after the third move.
    pub fn pass(&mut self) -> Result<(), Illegal> {
        self.0.play(Move::Pass)
    }

    /// `None` while the game is on.
    pub fn outcome(&self) -> Option<Outcome> {
        let winner = self.0.outcome()?.winner();
        Some(winner.map_or(Outcome::Drawn, Outcome::Won))
    }
}

/// One of the bots that the pages have. It plays any seat of any game.
pub struct Bot(LevelBot);

impl Bot {
    /// The seed decides between moves that it finds equally good.
    pub fn new(level: Level, thinking: Thinking, seed: u64) -> Self {
        Self(LevelBot::new(level, thinking, seed))
    }

    /// A cell for the player to move. `None` if the game is over, or every free cell is a foul.
    ///
    /// It makes no move. The game is mutable only because it keeps what the bot has read of it.
    pub fn choose(&mut self, game: &mut Game) -> Option<Cell> {
        if game.0.is_over() {
            return None;
        }
        self.0.best_cell(&mut game.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(n: u64, k: u64, h: u64, row_rule: RowRule) -> Game {
        Game::new(Rules::new(n, k, h).unwrap(), row_rule).unwrap()
    }

    #[test]
    fn six_in_a_row_wins_only_in_freestyle_and_is_a_foul_in_renju() {
        for (row_rule, last_move, outcome) in [
            (
                RowRule::Freestyle,
                Ok(()),
                Some(Outcome::Won(Player::FIRST)),
            ),
            (RowRule::Exact, Ok(()), None),
            (RowRule::Renju, Err(Illegal::Foul), None),
        ] {
            let mut game = game(15, 2, 5, row_rule);
            for x in [0, 1, 2, 4, 5] {
                game.play(Cell::new(x, 0)).unwrap();
                game.play(Cell::new(2 * x, 9)).unwrap();
            }
            assert_eq!(game.play(Cell::new(3, 0)), last_move);
            assert_eq!(game.outcome(), outcome);
        }
    }

    #[test]
    fn two_masters_draw_tic_tac_toe_and_then_have_no_move() {
        let mut game = game(3, 2, 3, RowRule::Freestyle);
        let mut bot = Bot::new(Level::Master, Thinking::Nodes(10_000), 1);
        while let Some(cell) = bot.choose(&mut game) {
            game.play(cell).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Drawn));
        assert_eq!(game.play(Cell::new(0, 0)), Err(Illegal::Over));
    }

    #[test]
    fn a_bot_plays_every_seat_of_the_largest_board() {
        let mut game = game(u64::MAX, 5, 4, RowRule::Exact);
        let mut bot = Bot::new(Level::Strong, Thinking::Nodes(50), 1);
        for _ in 0..7 {
            let cell = bot.choose(&mut game).unwrap();
            game.play(cell).unwrap();
        }
        assert_eq!((game.board().stone_count(), game.turn().number()), (7, 3));
        assert_eq!(game.pass(), Err(Illegal::NotOnOffer));
    }
}
