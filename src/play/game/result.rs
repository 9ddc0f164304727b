//! Which line of a game's history was played, and so what its outcome is.
//!
//! Until a game ends, the line that was played is the one on which the last move was made in
//! earnest. From then on it is fixed, and only taking moves back undoes that.

use super::Game;
use crate::Player;
use crate::play::history::StepId;
use crate::play::{Outcome, Rules, Score, Terms};

impl<R: Rules> Game<R> {
    /// The last step of the game as played. Until one is marked, that is the shown step.
    pub fn played_end(&self) -> StepId {
        self.history.played_end().unwrap_or(self.history.shown())
    }

    /// How the game has ended, whichever step is shown.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.history.step(self.played_end()).outcome.as_deref()
    }

    /// Whether the shown step is one of the game as played.
    pub fn shows_played_line(&self) -> bool {
        self.history.played_end().is_none() || self.history.is_played(self.history.shown())
    }

    /// The shown step has been made in earnest.
    pub fn note_played(&mut self) {
        let shown = self.history.shown();
        let is_played = match self.history.played_end() {
            None => self.outcome().is_some(),
            Some(end) => self.outcome().is_none() || self.history.parent(shown) == Some(end),
        };
        if is_played {
            self.history.mark_as_played(shown);
        }
    }

    /// Withdraws the steps of the game as played that come after this one.
    pub fn take_back_to(&mut self, step: StepId) {
        if self.history.step(step).outcome.is_some() {
            self.history.mark_as_played(step);
        } else {
            self.history.forget_played();
        }
    }

    /// A player's place in the game as played, once that can no longer change.
    pub fn place_of(&self, player: Player) -> Option<u64> {
        let standings = &self.history.step(self.played_end()).standings;
        match self.outcome() {
            Some(outcome) => outcome.place_of(player),
            None if standings.has_unearned_win() => None,
            None => standings.settled_place_of(player),
        }
    }

    /// The match's score, with this game once it has ended.
    pub fn score(&self) -> Score {
        match self.outcome() {
            Some(outcome) if outcome.places.len() > 1 => {
                self.terms.score.with_game(&outcome.places)
            }
            _ => self.terms.score.clone(),
        }
    }

    /// The match's next game, in which someone else starts.
    pub fn rematch(&self) -> Self {
        let terms = Terms {
            score: self.score(),
            ..Terms::new(self.terms.for_places, self.terms.time_control())
        };
        let mut next = Self::new(self.rules, terms);
        next.seats = self.seats.clone();
        if self.rules.has_fixed_starter() {
            next.seats
                .exchange(Player::FIRST, self.rules.after(Player::FIRST));
            next.terms.score.exchange_sides();
        } else {
            next.give_turn(self.rules.after(self.starter()));
        }
        next
    }
}
