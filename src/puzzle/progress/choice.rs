//! Which puzzle comes next.

use fastrand::Rng;

use super::{FIRST_RATING, Progress, PuzzleId};
use crate::puzzle::set::{Collection, Entry};

/// A missed puzzle comes back after so many others, or else after so long.
const ATTEMPTS_BEFORE_A_RETURN: usize = 12;
const MS_BEFORE_A_RETURN: u64 = 12 * 60 * 60 * 1000;
/// Puzzles this far below someone's rating are solved about two times in three.
const EASIER_BY: f64 = 120.0;
/// After a success, this share of the rating's deviation is added, so that a strong player soon leaves the first rating.
const BOLDNESS: f64 = 0.5;
/// The next is one of so many that fit best.
const CANDIDATES: usize = 25;

/// How puzzles are to compare with someone's rating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easier,
    #[default]
    Fitting,
    Harder,
}

impl Difficulty {
    fn offset(self) -> f64 {
        match self {
            Self::Easier => -250.0,
            Self::Fitting => 0.0,
            Self::Harder => 500.0,
        }
    }
}

/// What the next puzzle is to be like.
pub struct Wish<'a> {
    pub collection: Collection,
    pub difficulty: Difficulty,
    pub left_out: &'a [PuzzleId],
    pub now: u64,
}

impl Progress {
    /// Among a collection's puzzles, but for those that are left out. It is a missed one that is due,
    /// though never two of those in a row, or else a new one near the rating.
    pub fn next_puzzle<'a>(
        &self,
        Wish {
            collection,
            difficulty,
            left_out,
            now,
        }: Wish,
        entries: &'a [Entry],
        random: &mut Rng,
    ) -> Option<&'a Entry> {
        let with_ids = entries
            .iter()
            .map(|entry| (PuzzleId::of(&entry.code), entry));
        let mut offered = Vec::from_iter(with_ids.filter(|(id, _)| !left_out.contains(id)));
        let due = offered
            .iter()
            .filter(|&&(id, _)| self.is_due(id, now) && !self.was_last_a_return());
        if let Some(&(_, oldest)) = due.min_by_key(|&&(id, _)| self.index_of_last_attempt(id)) {
            return Some(oldest);
        }
        let rating = self.ratings[collection as usize].unwrap_or(FIRST_RATING);
        let last = self
            .attempts
            .iter()
            .rfind(|attempt| attempt.collection == collection);
        let boldness = if last.is_some_and(|attempt| attempt.mark.is_solved()) {
            BOLDNESS
        } else {
            0.0
        };
        let target = rating.rating - EASIER_BY + boldness * rating.deviation + difficulty.offset();
        // Many puzzles have the same rating.
        random.shuffle(&mut offered);
        offered.sort_by_key(|&(id, entry)| {
            (
                self.index_of_last_attempt(id),
                (f64::from(entry.rating) - target).abs() as u32,
            )
        });
        offered.truncate(CANDIDATES);
        let has_new = offered
            .first()
            .is_some_and(|&(id, _)| self.index_of_last_attempt(id).is_none());
        offered.retain(|&(id, _)| !has_new || self.index_of_last_attempt(id).is_none());
        random.choice(offered).map(|(_, entry)| entry)
    }

    /// Of someone's own: one that is new, or else missed, or else solved longest ago.
    pub fn next_own_puzzle(&self, left_out: &[PuzzleId]) -> Option<&str> {
        let rank = |code: &&str| {
            let id = PuzzleId::of(code);
            (
                left_out.contains(&id),
                self.has_solved(id),
                self.index_of_last_attempt(id),
            )
        };
        self.own_puzzles().into_iter().min_by_key(rank)
    }

    fn index_of_last_attempt(&self, puzzle: PuzzleId) -> Option<usize> {
        self.tried.get(&puzzle).map(|&(_, last)| last)
    }

    fn is_due(&self, puzzle: PuzzleId, now: u64) -> bool {
        self.index_of_last_attempt(puzzle).is_some_and(|index| {
            let attempt = self.attempts[index];
            let has_rested = self.attempts.len() - index > ATTEMPTS_BEFORE_A_RETURN
                || now.saturating_sub(attempt.at) >= MS_BEFORE_A_RETURN;
            !attempt.mark.is_solved() && has_rested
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
