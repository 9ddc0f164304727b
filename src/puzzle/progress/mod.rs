//! What someone has done with the puzzles. It only ever grows, so any two copies merge into one,
//! whichever tabs or devices they come from.

mod choice;
mod record;
#[cfg(test)]
mod tests;

pub use choice::{Difficulty, Wish};
pub use record::{FORMAT, OpenError};

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::lessons::Lesson;
use super::set::{Collection, Day};
use crate::filotto::bot::Level;
use crate::play::history::Fingerprint;

/// Low enough for a newcomer, and unsure enough for a club player to leave it in a few puzzles.
const FIRST_RATING: Glicko2Rating = Glicko2Rating {
    rating: 700.0,
    deviation: 450.0,
    volatility: 0.06,
};
/// No puzzle is much easier, so a rating below this would only discourage.
const LOWEST_RATING: f64 = 300.0;
/// The Master's, above the ladder's own bots.
pub const TOP_RUNG: u8 = Level::LADDER.len() as u8 + 1;
/// A puzzle's rating is an estimate, which nobody's results correct.
const DEVIATION_OF_A_PUZZLE: f64 = 150.0;

/// It follows from the puzzle's code, and JavaScript reads it exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PuzzleId(u64);

impl PuzzleId {
    pub fn of(code: &str) -> Self {
        Self(Fingerprint::default().with_text(code).number() >> (u64::BITS - f64::MANTISSA_DIGITS))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Solved,
    /// Solved, with a hint that did not show the move.
    Hinted,
    Missed,
    /// Its solution was asked for.
    Shown,
}

impl Mark {
    pub fn is_solved(self) -> bool {
        matches!(self, Self::Solved | Self::Hinted)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// Milliseconds since 1970.
    pub at: u64,
    pub puzzle: PuzzleId,
    pub collection: Collection,
    /// The puzzle's. One that is not of the set has none, and changes nobody's.
    pub rating: Option<u16>,
    pub mark: Mark,
}

/// A puzzle from a review.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnPuzzle {
    pub code: String,
    /// When it was last added or removed. Of two copies, the later counts.
    at: u64,
    is_removed: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// In order of time.
    attempts: Vec<Attempt>,
    /// Those whose puzzle was solved on the day, in order.
    days: Vec<Day>,
    lessons: Vec<Lesson>,
    own: Vec<OwnPuzzle>,
    /// The highest rung of the ladder whose bot has been beaten.
    rung: u8,
    /// These two follow from the attempts.
    ratings: [Option<Glicko2Rating>; Collection::ALL.len()],
    /// The index of each puzzle's first attempt, and of its last.
    tried: HashMap<PuzzleId, (usize, usize), foldhash::fast::FixedState>,
}

impl Progress {
    /// It comes after every other, even those from a device whose clock is ahead.
    pub fn add_attempt(&mut self, attempt: Attempt) {
        let after_last = self
            .attempts
            .last()
            .map_or(0, |last| last.at.saturating_add(1));
        let at = attempt.at.max(after_last);
        self.attempts.push(Attempt { at, ..attempt });
        self.settle();
    }

    pub fn add_day(&mut self, day: Day) {
        self.days.push(day);
        self.settle();
    }

    pub fn add_lesson(&mut self, lesson: Lesson) {
        self.lessons.push(lesson);
        self.settle();
    }

    pub fn climb_to(&mut self, rung: u8) {
        self.rung = self.rung.max(rung).min(TOP_RUNG);
    }

    /// Adds one of someone's own puzzles, or removes it.
    pub fn set_own(&mut self, code: &str, is_kept: bool, now: u64) {
        // A clock may have gone back since.
        let earlier = self.own.iter().find(|own| own.code == code);
        let at = earlier.map_or(now, |own| now.max(own.at.saturating_add(1)));
        self.own.push(OwnPuzzle {
            code: code.into(),
            at,
            is_removed: !is_kept,
        });
        self.settle();
    }

    pub fn merge(&mut self, other: &Self) {
        self.attempts.extend(&other.attempts);
        self.days.extend(&other.days);
        self.lessons.extend(&other.lessons);
        self.own.extend_from_slice(&other.own);
        self.climb_to(other.rung);
        self.settle();
    }

    /// Puts each list in order, with nothing twice, and works out what follows from it.
    fn settle(&mut self) {
        self.attempts
            .sort_by_key(|attempt| (attempt.at, attempt.puzzle, attempt.mark as u8));
        self.attempts
            .dedup_by_key(|attempt| (attempt.at, attempt.puzzle));
        self.days.sort_unstable();
        self.days.dedup();
        self.lessons = Vec::from_iter(
            Lesson::ALL
                .into_iter()
                .filter(|lesson| self.lessons.contains(lesson)),
        );
        // Of the entries for one puzzle the latest stays, and at a tie the one that keeps it.
        self.own
            .sort_by_cached_key(|own| (own.code.clone(), Reverse(own.at), own.is_removed));
        self.own.dedup_by(|one, other| one.code == other.code);

        self.ratings = Default::default();
        self.tried.clear();
        for (index, attempt) in self.attempts.iter().enumerate() {
            let (first, last) = self.tried.entry(attempt.puzzle).or_insert((index, index));
            *last = index;
            // Whoever has seen a puzzle may remember its answer.
            if let Some(of_puzzle) = attempt.rating.filter(|_| *first == index) {
                let rating = self.ratings[attempt.collection as usize].get_or_insert(FIRST_RATING);
                *rating = rating_after(rating, of_puzzle, attempt.mark);
            }
        }
    }

    /// `None` until a puzzle of the collection has been tried.
    pub fn rating(&self, collection: Collection) -> Option<i64> {
        self.ratings[collection as usize].map(|rating| rating.rating.round() as i64)
    }

    /// The same, or else the one that everyone starts with.
    pub fn rating_or_first(&self, collection: Collection) -> i64 {
        self.rating(collection)
            .unwrap_or(FIRST_RATING.rating as i64)
    }

    /// At its last attempt.
    pub fn has_solved(&self, puzzle: PuzzleId) -> bool {
        self.tried
            .get(&puzzle)
            .is_some_and(|&(_, last)| self.attempts[last].mark.is_solved())
    }

    /// Of the set's puzzles in a collection, those whose last attempt has solved them.
    pub fn solved_count(&self, collection: Collection) -> usize {
        let last_attempts = self.tried.values().map(|&(_, last)| self.attempts[last]);
        let of_set = last_attempts
            .filter(|attempt| attempt.collection == collection && attempt.rating.is_some());
        of_set.filter(|attempt| attempt.mark.is_solved()).count()
    }

    /// Whether its solution has been asked for since a time.
    pub fn was_shown_since(&self, puzzle: PuzzleId, time: u64) -> bool {
        let mut recent = self
            .attempts
            .iter()
            .rev()
            .take_while(|attempt| attempt.at >= time);
        recent.any(|attempt| attempt.puzzle == puzzle && attempt.mark == Mark::Shown)
    }

    pub fn has_day(&self, day: Day) -> bool {
        self.days.binary_search(&day).is_ok()
    }

    /// The days in a row up to today. Today's puzzle may still be to come.
    pub fn streak(&self, today: Day) -> usize {
        let last = today.0.saturating_sub(u32::from(!self.has_day(today)));
        (0..=last)
            .rev()
            .take_while(|&day| self.has_day(Day(day)))
            .count()
    }

    pub fn lessons(&self) -> &[Lesson] {
        &self.lessons
    }

    /// The codes of the puzzles that reviews have added, the newest first.
    pub fn own_puzzles(&self) -> Vec<&str> {
        let mut kept = Vec::from_iter(self.own.iter().filter(|own| !own.is_removed));
        kept.sort_by_key(|own| Reverse(own.at));
        kept.into_iter().map(|own| own.code.as_str()).collect()
    }

    pub fn rung(&self) -> u8 {
        self.rung
    }
}

fn rating_after(before: &Glicko2Rating, of_puzzle: u16, mark: Mark) -> Glicko2Rating {
    let puzzle = Glicko2Rating {
        rating: of_puzzle.into(),
        deviation: DEVIATION_OF_A_PUZZLE,
        ..FIRST_RATING
    };
    let outcome = match mark {
        Mark::Solved => Outcomes::WIN,
        Mark::Hinted => Outcomes::DRAW,
        Mark::Missed | Mark::Shown => Outcomes::LOSS,
    };
    let (after, _) = glicko2(before, &puzzle, &outcome, &Glicko2Config::new());
    Glicko2Rating {
        rating: after.rating.max(LOWEST_RATING),
        ..after
    }
}
