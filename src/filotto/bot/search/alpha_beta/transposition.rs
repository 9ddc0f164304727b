//! The transposition table: what the search has found out about positions that it may meet again.
//!
//! An entry counts the length of a win from its own position, and the search from the root.

use super::node::Node;
use super::{DECIDED, NO_MOVE};
use crate::filotto::bot::search::layout::Square;

/// What an entry's score is to the true one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Default)]
pub struct Entry {
    /// It tells apart the positions that share a slot, and is 0 in an empty one.
    key: u32,
    score: i16,
    evaluation: i16,
    best_move: u16,
    depth: i16,
    pub bound: Bound,
    /// The number of the search that stored it.
    search: u8,
}

impl Entry {
    /// The score of the position when it is met `ply` moves from the root.
    #[inline]
    pub fn score(self, ply: usize) -> i32 {
        hasten_win(self.score.into(), -(ply as i32))
    }

    /// The network's score.
    #[inline]
    pub fn evaluation(self) -> i32 {
        self.evaluation.into()
    }

    /// Only a leaf that is good enough as it stands is stored without a search of its fours.
    #[inline]
    pub fn has_searched_fours(self) -> bool {
        self.depth > 0 || self.bound != Bound::Lower
    }

    /// `NO_MOVE` if there is none.
    #[inline]
    pub fn best_move(self) -> Square {
        self.best_move.into()
    }

    #[inline]
    pub fn depth(self) -> i32 {
        self.depth.into()
    }
}

/// What a search of a node has found.
#[derive(Clone, Copy)]
pub struct Finding {
    pub score: i32,
    pub bound: Bound,
    pub evaluation: i32,
    /// Without one, the position keeps the one that it had.
    pub best_move: Option<Square>,
}

/// It may be kept from one search to the next, even of another game, since a position's hash has its rules.
#[derive(Default)]
pub struct TranspositionTable {
    /// Their number is a power of two, once it has been fitted.
    entries: Vec<Entry>,
    search: u8,
}

impl TranspositionTable {
    /// Makes it take at most `bytes`, but at least one entry. If that changes its size, it is emptied.
    pub fn fit_into(&mut self, bytes: usize) {
        let size = 1 << (bytes / size_of::<Entry>()).max(1).ilog2();
        if size != self.entries.len() {
            // The old entries go first, so that the two never take memory together.
            self.entries = Vec::new();
            self.entries.resize(size, Entry::default());
        }
    }

    pub(super) fn start_search(&mut self) {
        self.search = self.search.wrapping_add(1);
    }

    #[inline]
    pub(super) fn probe(&self, hash: u64) -> Option<Entry> {
        let entry = self.entries[self.slot(hash)];
        (entry.key == key(hash)).then_some(entry)
    }

    #[inline]
    pub(super) fn store(&mut self, hash: u64, node: Node, finding: Finding) {
        let slot = self.slot(hash);
        let entry = &mut self.entries[slot];
        // A leaf does not take the place of a deeper search that is still of use.
        let is_of_use = entry.search == self.search || entry.key == key(hash);
        if node.depth <= 0 && entry.depth > 0 && is_of_use {
            return;
        }
        let best_move = match finding.best_move {
            Some(square) => square,
            None if entry.key == key(hash) => entry.best_move(),
            None => NO_MOVE,
        };
        *entry = Entry {
            key: key(hash),
            score: hasten_win(finding.score, node.ply as i32) as i16,
            evaluation: finding.evaluation as i16,
            best_move: best_move as u16,
            depth: node.depth.max(0) as i16,
            bound: finding.bound,
            search: self.search,
        };
    }

    #[inline]
    fn slot(&self, hash: u64) -> usize {
        (hash & (self.entries.len() as u64 - 1)) as usize
    }
}

/// It is never 0, so an empty entry matches no position.
#[inline]
fn key(hash: u64) -> u32 {
    (hash >> 32) as u32 | 1
}

/// The score of the same win or loss, `plies` moves sooner. Any other score stays as it is.
#[inline]
fn hasten_win(score: i32, plies: i32) -> i32 {
    if score.abs() > DECIDED {
        score + score.signum() * plies
    } else {
        score
    }
}
