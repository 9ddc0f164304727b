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
#[cfg(test)]
mod tests;
#[cfg(test)]
mod truth_tests;

pub use entry::{Entry, PlayedMove, final_evaluation};
pub use losing::{LosingMove, Loss};
pub use marks::{Mark, Mistake, is_lost};

use crate::Player;
use crate::play::analysis::{Analysis, Question, SavedAnalyses};
use crate::play::{Game, Placing, Rules};
use crate::worker::protocol::{Searchable, Snapshot};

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
}

impl Review {
    /// As far as the game's saved analyses go.
    pub fn of<R: Rules>(game: &Game<R>) -> Result<Self, TooLong> {
        let mut review = Self::of_main_line(game)?;
        let entries = &mut review.entries;
        for index in (0..entries.len()).rev() {
            let (entry, later) = entries[index..].split_first_mut().expect("it is in range");
            entry.look_back_from(later.first_mut(), &game.analyses);
        }
        Ok(review)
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
        Ok(Self { entries, places })
    }

    pub fn is_game_over(&self) -> bool {
        self.places.is_some()
    }

    /// The last position that has yet to be searched.
    pub fn next_to_search(&self, analyses: &SavedAnalyses) -> Option<&Entry> {
        self.entries
            .iter()
            .rfind(|entry| entry.needs_search(analyses))
    }

    pub fn searches_left(&self, analyses: &SavedAnalyses) -> usize {
        self.entries
            .iter()
            .filter(|entry| entry.needs_search(analyses))
            .count()
    }

    /// The entries that have a move, each with that move.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (&Entry, &PlayedMove)> {
        self.entries
            .iter()
            .filter_map(|entry| Some((entry, entry.played.as_ref()?)))
    }

    /// Those who make a move, by their numbers.
    pub fn players(&self) -> Vec<Player> {
        let mut players: Vec<Player> = self.entries.iter().map(|entry| entry.mover).collect();
        players.sort_unstable();
        players.dedup();
        players
    }
}

/// Searches all that a review of the game needs. `search` answers for one position, and is told how
/// many are left.
pub fn review_whole<R: Searchable>(
    game: &mut Game<R>,
    mut search: impl FnMut(&Snapshot, Question, usize) -> Option<Analysis>,
) -> Result<Review, TooLong> {
    let mut cursor = game.clone();
    loop {
        let review = Review::of(game)?;
        let Some(entry) = review.next_to_search(&game.analyses) else {
            return Ok(review);
        };
        cursor.go_to(entry.step);
        let snapshot = Snapshot::take_at_once(&mut cursor, entry.mover);
        let analysis = search(
            &snapshot,
            entry.question(),
            review.searches_left(&game.analyses),
        );
        game.analyses
            .save(entry.subject(), analysis.unwrap_or_default());
    }
}
