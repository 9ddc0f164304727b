//! What a new game starts with.

use super::LineUp;
use crate::Player;
use crate::play::{Game, Rules, Seats, Terms};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewGame<R> {
    pub rules: R,
    pub starter: Player,
    pub line_up: LineUp,
    pub terms: Terms,
}

impl<R: Rules> NewGame<R> {
    /// `before` are the seats of the game before, if its players are to carry over. The seed
    /// chooses the opening.
    pub fn game(&self, before: Option<&Seats>, seed: u64) -> Game<R> {
        let opening = self.rules.opening(seed).unwrap_or_default();
        let mut game = Game::set_out(self.rules, self.terms.clone(), self.starter, &opening);
        self.line_up.seat_at(&mut game, before);
        game
    }
}
