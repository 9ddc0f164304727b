//! The order in which a review's positions are searched.

use std::collections::VecDeque;
use std::thread;

use super::{Effort, LosingMove, Review, TooLong};
use crate::play::Game;
use crate::play::analysis::{Analysis, Question};
use crate::worker::protocol::{Searchable, Snapshot};

impl Review {
    /// The entry to search next, for someone who waits to hear of the losing move.
    ///
    /// It glances back from the end until a move seems to have lost, and searches in full before and
    /// after that move. The other positions follow, from the end again.
    pub fn next_to_search(&self) -> Option<(usize, Effort)> {
        let last_needing = |effort| self.entries.iter().rposition(|entry| entry.needs(effort));
        let last = last_needing(Effort::Full)?;
        // A group's mistakes are found only by a full search.
        if self.entries[last].is_of_group() {
            return Some((last, Effort::Full));
        }
        Some(
            match (self.losing_moves().last(), last_needing(Effort::Glance)) {
                (Some(losing), _) => (self.unsearched_beside(losing).unwrap_or(last), Effort::Full),
                (None, Some(unseen)) => (unseen, Effort::Glance),
                (None, None) => (last, Effort::Full),
            },
        )
    }

    /// The position after the move, or else the one before, if it has yet to be searched in full.
    fn unsearched_beside(&self, losing: &LosingMove) -> Option<usize> {
        let before = self
            .entries
            .iter()
            .position(|entry| entry.step == losing.entry.step)?;
        (before..=before + 1).rfind(|&index| self.entries[index].needs(Effort::Full))
    }

    /// The losing moves that can be named already. A later search may yet find another.
    pub fn losing_moves_so_far(&self) -> Vec<LosingMove<'_>> {
        let mut losing_moves = self.losing_moves();
        let is_finished = self.searches_left() == 0;
        losing_moves.retain(|losing| {
            is_finished || (!losing.is_through_others && self.unsearched_beside(losing).is_none())
        });
        losing_moves
    }

    pub fn searches_left(&self) -> usize {
        self.entries
            .iter()
            .filter(|entry| entry.needs(Effort::Full))
            .count()
    }
}

/// Searches all that a review of the game needs, from the end, on so many threads. `search` answers
/// for one position, and is told how many are left at most.
pub fn review_whole<R: Searchable>(
    game: &mut Game<R>,
    threads: usize,
    search: impl Fn(&Snapshot, Question, usize) -> Option<Analysis> + Sync,
) -> Result<Review, TooLong> {
    let mut review = Review::of(game)?;
    let mut cursor = game.clone();
    let mut unvisited = (0..review.entries.len()).rev();
    let search = &search;
    thread::scope(|scope| {
        let mut running = VecDeque::new();
        loop {
            while running.len() < threads
                && let Some(index) =
                    unvisited.find(|&index| review.entries[index].needs(Effort::Full))
            {
                let entry = &review.entries[index];
                cursor.go_to(entry.step);
                let snapshot = Snapshot::take_at_once(&mut cursor, entry.mover);
                let question = entry.question();
                running.push_back((
                    index,
                    scope.spawn(move || search(&snapshot, question, index + 1)),
                ));
            }
            let Some((index, oldest)) = running.pop_front() else {
                return Ok(review);
            };
            let analysis = oldest
                .join()
                .expect("a search panicked")
                .unwrap_or_default();
            game.analyses
                .save(review.entries[index].subject(), analysis);
            review.update_from(index, &game.analyses);
        }
    })
}
