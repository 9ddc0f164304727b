//! Which line of a game's history was played, and so what its outcome is.
//!
//! The history marks that line's end once it matters: when the game ends, is reviewed, or has a
//! move tried out. Without a mark, the line that is shown counts as played. A mark follows the moves
//! that are made in earnest. Once the game has ended, no move from an earlier position shifts it.

use super::Game;
use crate::play::history::StepId;
use crate::play::{Outcome, Rules, Score, Standings, Terms};
use crate::{Cell, Player};

impl<R: Rules> Game<R> {
    /// The last step of the game as played. Until one is marked, that is the shown step.
    pub fn played_end(&self) -> StepId {
        self.history.played_end().unwrap_or(self.history.shown())
    }

    /// How the game has ended, whichever step is shown.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.history.step(self.played_end()).outcome.as_deref()
    }

    pub fn played_standings(&self) -> &Standings {
        &self.history.step(self.played_end()).standings
    }

    /// The shown step has been made in earnest.
    pub(super) fn note_played(&mut self) {
        let Some(end) = self.history.played_end() else {
            return self.mark_ending();
        };
        let shown = self.history.shown();
        let plays_on_from_end = self.history.parent(shown) == Some(end);
        if self.outcome().is_none() || plays_on_from_end {
            self.history.mark_as_played(shown);
        }
    }

    /// Marks the shown line as played, if it ends the game and no other is marked.
    pub(super) fn mark_ending(&mut self) {
        if self.history.played_end().is_none() && self.outcome().is_some() {
            self.history.mark_as_played(self.history.shown());
        }
    }

    /// The steps after this one no longer count as played. They stay in the history, for Redo.
    pub fn take_back_to(&mut self, step: StepId) {
        // The mark moves, and is not dropped: a mere look at the old ending must not count as play.
        if self.history.played_end().is_some() {
            self.history.mark_as_played(step);
        }
    }

    /// Undoes a take-back, once the steps from `from` to the shown one have been redone.
    pub fn bring_back_from(&mut self, from: StepId) {
        let keeps_outcome = self.outcome().is_none() || self.shown().outcome.is_some();
        // A move that is tried out at the end extends the main line, and a take-back shortens that.
        let was_only_tried = self.history.main_end() != from;
        if self.history.played_end() == Some(from) && keeps_outcome && !was_only_tried {
            self.history.mark_as_played(self.history.shown());
        }
        self.mark_ending();
    }

    /// A player's place in the game as played, once that can no longer change.
    pub fn place_of(&self, player: Player) -> Option<u64> {
        let standings = self.played_standings();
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
                let teams = self.terms.teams.as_ref();
                let teams = teams.filter(|teams| teams.count() == outcome.places.len() as u64);
                let players: Vec<Player> = match teams {
                    Some(teams) => (1..).map_while(|seat| teams.of(seat)).collect(),
                    None => (1..=outcome.places.len() as u64)
                        .filter_map(Player::new)
                        .collect(),
                };
                self.terms.score.with_game(
                    players
                        .into_iter()
                        .map(|side| outcome.beaten_by(self.side_of(side))),
                )
            }
            _ => self.terms.score.clone(),
        }
    }

    /// The match's next game, in which someone else starts.
    pub fn rematch(&self) -> Self {
        let terms = Terms {
            teams: self.teams().cloned(),
            ..Terms::new(self.terms.for_places, self.terms.time_control())
        };
        let starter = if self.rules.has_fixed_starter() {
            Player::FIRST
        } else {
            self.rules.after(self.starter())
        };
        let mut next = Self::set_out(self.rules, terms, starter, &self.opening_of_rematch());
        next.seats = self.seats.clone();
        next.continue_match_of(self);
        next
    }

    /// Takes the score over. Where the same side always starts, the people change sides.
    pub fn continue_match_of(&mut self, earlier: &Self) {
        self.terms.score = earlier.score();
        if self.rules.has_fixed_starter() {
            self.exchange_sides();
        }
    }

    /// The same, in which any teams have other members.
    pub fn reshuffled_rematch(&self) -> Self {
        let mut next = self.rematch();
        next.terms.teams = self.teams().map(|teams| teams.shuffled(self.seed()));
        next
    }

    /// The members of teams keep their seats, and so their points.
    fn exchange_sides(&mut self) {
        if let Some(teams) = &mut self.terms.teams {
            teams.exchange_sides();
        } else {
            self.seats.exchange_sides();
            self.terms.score.exchange_sides();
        }
    }

    /// What a rematch leaves to chance follows from the game, so a server and a page agree on it.
    fn seed(&self) -> u64 {
        let games = self.terms.score.games.into();
        self.history.shown_position().with(games).short().into()
    }

    /// Another of the rules' own, or else the one that this game had.
    fn opening_of_rematch(&self) -> Vec<Cell> {
        let has_first_rules = self.history.step(StepId::ROOT).rules == self.rules;
        let own = self
            .opening()
            .filter(|_| has_first_rules)
            .map(|(_, cell)| cell);
        self.rules
            .opening(self.seed())
            .unwrap_or_else(|| own.collect())
    }
}
