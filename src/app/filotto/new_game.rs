//! What a new game starts with.

use crate::Player;
use crate::app::game::LineUp;
use crate::filotto::bot::Level;
use crate::filotto::{Game, Preset, Variant};
use crate::play::{Rules, Seats, Terms};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewGame {
    pub rules: Variant,
    pub starter: Player,
    pub line_up: LineUp,
    pub terms: Terms,
}

impl NewGame {
    /// What a first visitor plays.
    pub fn against_the_computer() -> Self {
        Self {
            rules: Preset::Gomoku.rules(),
            starter: Player::FIRST,
            line_up: LineUp::against(Level::Casual.number()),
            terms: Terms::default(),
        }
    }

    /// `before` are the seats of the game before, if its players are to carry over. The seed
    /// chooses the opening.
    pub(super) fn game(&self, before: Option<&Seats>, seed: u64) -> Game {
        let opening = self.rules.opening(seed).unwrap_or_default();
        let mut game = Game::set_out(self.rules, self.terms.clone(), self.starter, &opening);
        self.line_up.seat_at(&mut game, before);
        game
    }
}
