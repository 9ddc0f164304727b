//! Reviewing a game of Filotto or Hex: everyone's chances, the mistakes, and the losing move.
//! `docs/internals/review.md` explains it.
//!
//! A search rates only the moves that were *not* played. What the played move is worth shows in the
//! next position. So the review is read from the end backwards, and proofs carry over.

mod entry;
mod graph;
mod losing;
mod marks;
mod places;
mod schedule;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod truth_tests;

pub use entry::{Effort, Entry, PlayedMove, final_evaluation};
pub use losing::{LosingMove, Loss};
pub use marks::{Mark, Mistake, is_lost};
pub use schedule::review_whole;

use crate::Player;
use crate::play::analysis::{Analysis, SavedAnalyses};
use crate::play::{Game, Placing, Rules};
use crate::sorting;

/// The most moves in a game that is reviewed.
pub const MAX_MOVES: usize = 2_000;
/// The milliseconds for each position, unless someone chooses otherwise.
pub const USUAL_TIME: u32 = 250;

/// The main line has more than [`MAX_MOVES`].
#[derive(Debug, PartialEq, Eq)]
pub struct TooLong;

#[derive(Clone, Debug, Default)]
pub struct Review {
    /// A move leads from its entry to the next.
    pub entries: Vec<Entry>,
    /// Everyone's place, if the game is over.
    places: Option<Vec<Placing>>,
    glances: SavedAnalyses,
}

impl Review {
    /// As far as the game's saved analyses go.
    pub fn of<R: Rules>(game: &Game<R>) -> Result<Self, TooLong> {
        let mut review = Self::of_main_line(game)?;
        for index in (0..review.entries.len()).rev() {
            review.evaluate(index, &game.analyses);
        }
        Ok(review)
    }

    /// It also gives the next entry any proof that this one has of it.
    fn evaluate(&mut self, index: usize, saved: &SavedAnalyses) {
        let (entry, later) = self.entries[index..]
            .split_first_mut()
            .expect("it is in range");
        entry.look_back_from(later.first_mut(), saved, &self.glances);
    }

    /// Takes in an entry's new search or glance. Earlier entries change only as far as their moves'
    /// values do.
    pub fn update_from(&mut self, index: usize, saved: &SavedAnalyses) {
        self.evaluate(index, saved);
        for earlier in (0..index).rev() {
            let was = self.entries[earlier].clone();
            self.evaluate(earlier, saved);
            if self.entries[earlier].evaluation_after_move() == was.evaluation_after_move() {
                // Evaluating it again has dropped any proof that the entry before had given it.
                self.entries[earlier] = was;
                break;
            }
        }
    }

    pub fn take_glance(&mut self, index: usize, glance: Analysis, saved: &SavedAnalyses) {
        self.glances.save(self.entries[index].subject(), glance);
        self.update_from(index, saved);
    }

    /// With nothing evaluated.
    pub fn of_main_line<R: Rules>(game: &Game<R>) -> Result<Self, TooLong> {
        let history = game.history();
        if history.depth(history.main_end()) > 2 * MAX_MOVES {
            return Err(TooLong);
        }
        let line = history.line_to(history.main_end());
        let mut entries: Vec<Entry> = Vec::new();
        let mut number = 0;
        for pair in line.windows(2) {
            let after = history.step(pair[1]);
            let Some((mover, action)) = after.made() else {
                continue;
            };
            let before = history.step(pair[0]);
            let is_choice = before.swap2.is_some() && action.cell().is_none();
            number += usize::from(!is_choice);
            // Until the colours are settled, a move is not meant to be the best for its colour.
            if is_choice || after.swap2.is_some() {
                continue;
            }
            entries.pop_if(|last| last.step == pair[0] && last.mover == mover);
            let wins = after.standings.winners().len() > before.standings.winners().len();
            entries.push(Entry {
                mover,
                played: Some(PlayedMove {
                    number,
                    step: pair[1],
                    action,
                    evaluation: None,
                    wins,
                    is_counted: after.standings.is_counted(),
                }),
                evaluation: None,
                is_over: false,
                ..Entry::at(game, pair[0])
            });
            let mut next = Entry::at(game, pair[1]);
            if after.is_over() {
                // Whoever has just ended the game still has a part in its result.
                next.retired = before.standings.retired().collect();
            }
            entries.push(next);
        }
        if number > MAX_MOVES {
            return Err(TooLong);
        }
        let end = history.step(history.main_end());
        // The game may have ended with a step that is no move, such as resigning.
        if let Some(last) = entries.last_mut().filter(|_| end.is_over()) {
            last.places = places::Places::at(end);
        }
        let outcome = end.outcome.as_ref().filter(|_| end.is_over());
        let places = outcome.map(|outcome| outcome.places.clone());
        Ok(Self {
            entries,
            places,
            ..Self::default()
        })
    }

    pub fn is_game_over(&self) -> bool {
        self.places.is_some()
    }

    /// The entries that have a move, each with that move.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (&Entry, &PlayedMove)> {
        self.entries
            .iter()
            .filter_map(|entry| Some((entry, entry.played.as_ref()?)))
    }

    /// Those who make a move, by their numbers.
    pub fn players(&self) -> Vec<Player> {
        sorting::distinct(self.entries.iter().map(|entry| entry.mover))
    }
}
