//! Every edit of a game, over all its branches, in the order in which they were made.
//!
//! It is kept in chunks, so growing it copies little and saving it writes little.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::history::Fingerprint;
use crate::{Cell, Player};

/// A change that had an effect, with what is needed to take it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit<R> {
    /// An empty board, under these rules.
    Create(R),
    Place(Player, Cell),
    Erase(Player, Cell),
}

impl<R: Copy + fmt::Display> Edit<R> {
    /// A `Create` has no opposite: it is taken back by building the earlier board again.
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Create(_) => self,
            Self::Place(player, cell) => Self::Erase(player, cell),
            Self::Erase(player, cell) => Self::Place(player, cell),
        }
    }

    #[inline]
    pub fn mixed_into(self, fingerprint: Fingerprint) -> Fingerprint {
        // No player has the number 0, which keeps the three kinds apart.
        match self {
            Self::Place(player, cell) => {
                fingerprint.with(player.number()).with(cell.x).with(cell.y)
            }
            Self::Erase(_, cell) => fingerprint.with(0).with(1).with(cell.x).with(cell.y),
            Self::Create(_) => fingerprint.with(0).with_text(&self.to_string()),
        }
    }
}

/// The edit's line in a script.
impl<R: fmt::Display> fmt::Display for Edit<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Create(rules) => write!(f, "c {rules}"),
            Self::Place(player, Cell { x, y }) => write!(f, "i {player} {x} {y}"),
            Self::Erase(_, Cell { x, y }) => write!(f, "e {x} {y}"),
        }
    }
}

const CHUNK_LENGTH: usize = 1 << 14;

/// A stretch of the log that never changes. It is cheap to copy, and displays as lines of a script.
pub type Chunk = Arc<dyn fmt::Display>;

#[derive(Debug)]
struct Edits<R>(Vec<Edit<R>>);

impl<R: fmt::Display> fmt::Display for Edits<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|edit| writeln!(f, "{edit}"))
    }
}

#[derive(Clone, Debug)]
pub struct Log<R> {
    full_chunks: Vec<Arc<Edits<R>>>,
    /// The edits after those. They are fewer than a chunk.
    tail: Vec<Edit<R>>,
    /// Where each `Create` stands.
    creations: Vec<usize>,
}

impl<R> Default for Log<R> {
    fn default() -> Self {
        Self {
            full_chunks: Vec::new(),
            tail: Vec::new(),
            creations: Vec::new(),
        }
    }
}

impl<R: Copy + fmt::Display + 'static> Log<R> {
    pub fn edit_count(&self) -> usize {
        self.full_chunks.len() * CHUNK_LENGTH + self.tail.len()
    }

    pub fn get(&self, index: usize) -> Edit<R> {
        match self.full_chunks.get(index / CHUNK_LENGTH) {
            Some(chunk) => chunk.0[index % CHUNK_LENGTH],
            None => self.tail[index % CHUNK_LENGTH],
        }
    }

    pub fn range(&self, indices: Range<usize>) -> impl DoubleEndedIterator<Item = Edit<R>> {
        indices.map(|index| self.get(index))
    }

    #[inline]
    pub fn push(&mut self, edit: Edit<R>) {
        if let Edit::Create(_) = edit {
            self.creations.push(self.edit_count());
        }
        self.tail.push(edit);
        if self.tail.len() == CHUNK_LENGTH {
            self.full_chunks.push(Arc::new(Edits(self.tail.clone())));
            self.tail.clear();
        }
    }

    pub(super) fn truncate(&mut self, len: usize) {
        if let Some(cut) = self.full_chunks.get(len / CHUNK_LENGTH) {
            self.tail = cut.0.to_vec();
        }
        self.full_chunks.truncate(len / CHUNK_LENGTH);
        self.tail.truncate(len % CHUNK_LENGTH);
        let creations_left = self.creations.partition_point(|&index| index < len);
        self.creations.truncate(creations_left);
    }

    /// The index of the last `Create` among some edits.
    pub fn last_creation_in(&self, edits: Range<usize>) -> Option<usize> {
        let count = self.creations.partition_point(|&index| index < edits.end);
        let last = *self.creations[..count].last()?;
        edits.contains(&last).then_some(last)
    }

    /// All its edits. Only the last chunk can be shorter than the others, and those are the same
    /// allocations from one call to the next.
    pub fn chunks(&self) -> Vec<Chunk> {
        let tail = (!self.tail.is_empty()).then(|| Arc::new(Edits(self.tail.clone())));
        let all = self.full_chunks.iter().cloned().chain(tail);
        all.map(|edits| edits as Chunk).collect()
    }
}
