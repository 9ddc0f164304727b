//! Which puzzle comes next.

use fastrand::Rng;

use super::{FIRST_RATING, Mark, Progress, PuzzleId};
use crate::puzzle::set::{Collection, Entry};

/// A missed puzzle comes back after so many others, or else after so long.
const ATTEMPTS_BEFORE_A_RETURN: usize = 12;
const MS_BEFORE_A_RETURN: u64 = 12 * 60 * 60 * 1000;
/// Puzzles this far below someone's rating are solved about two times in three.
const EASIER_BY: f64 = 120.0;
/// While a rating is unsure, this share of its deviation is added, since harder puzzles tell more.
const BOLDNESS: f64 = 0.3;
/// The next is one of so many that fit best.
const CANDIDATES: usize = 25;

impl Progress {
    /// Among a collection's puzzles, but for those that are left out. It is a missed one that is due,
    /// though never two of those in a row, or else a new one near the rating.
    pub fn next_puzzle<'a>(
        &self,
        collection: Collection,
        entries: &'a [Entry],
        left_out: &[PuzzleId],
        now: u64,
        random: &mut Rng,
    ) -> Option<&'a Entry> {
        let with_ids = entries
            .iter()
            .map(|entry| (PuzzleId::of(&entry.code), entry));
        let mut offered = Vec::from_iter(with_ids.filter(|(id, _)| !left_out.contains(id)));
        let due = offered
            .iter()
            .filter(|&&(id, _)| self.is_due(id, now) && !self.was_last_a_return());
        if let Some(&(_, oldest)) = due.min_by_key(|&&(id, _)| self.last_attempt_at(id)) {
            return Some(oldest);
        }
        let rating = self.ratings[collection as usize].unwrap_or(FIRST_RATING);
        let target = rating.rating - EASIER_BY + BOLDNESS * rating.deviation;
        // Many puzzles have the same rating.
        random.shuffle(&mut offered);
        offered.sort_by_key(|&(id, entry)| {
            (
                self.last_attempt_at(id),
                (f64::from(entry.rating) - target).abs() as u32,
            )
        });
        offered.truncate(CANDIDATES);
        let has_new = offered
            .first()
            .is_some_and(|&(id, _)| self.last_attempt_at(id).is_none());
        offered.retain(|&(id, _)| !has_new || self.last_attempt_at(id).is_none());
        random.choice(offered).map(|(_, entry)| entry)
    }

    /// Of someone's own: one that is new, or else missed, or else solved longest ago.
    pub fn next_own_puzzle(&self, left_out: &[PuzzleId]) -> Option<&str> {
        let rank = |code: &&str| {
            let id = PuzzleId::of(code);
            (
                left_out.contains(&id),
                self.has_solved(id),
                self.last_attempt_at(id),
            )
        };
        self.own_puzzles().into_iter().min_by_key(rank)
    }

    /// As its index.
    fn last_attempt_at(&self, puzzle: PuzzleId) -> Option<usize> {
        self.tried.get(&puzzle).map(|&(_, last)| last)
    }

    fn is_due(&self, puzzle: PuzzleId, now: u64) -> bool {
        self.last_attempt_at(puzzle).is_some_and(|index| {
            let attempt = self.attempts[index];
            let has_rested = self.attempts.len() - index > ATTEMPTS_BEFORE_A_RETURN
                || now.saturating_sub(attempt.at) >= MS_BEFORE_A_RETURN;
            attempt.mark == Mark::Missed && has_rested
        })
    }

    fn was_last_a_return(&self) -> bool {
        let indices = self
            .attempts
            .last()
            .and_then(|attempt| self.tried.get(&attempt.puzzle));
        indices.is_some_and(|(first, last)| first != last)
    }
}
