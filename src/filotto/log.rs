//! Every edit of a game, over all its branches, in the order in which they were made.
//!
//! It is kept in chunks, so growing it copies little and saving it writes little.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::play::history::Fingerprint;
use crate::{Cell, Player, Rules};

/// A change that had an effect, with what is needed to take it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Create(Rules),
    Place(Player, Cell),
    Erase(Player, Cell),
}

impl Edit {
    /// A `Create` has no opposite: it is taken back by building the earlier board again.
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Create(_) => self,
            Self::Place(player, cell) => Self::Erase(player, cell),
            Self::Erase(player, cell) => Self::Place(player, cell),
        }
    }

    #[inline]
    pub(super) fn mixed_into(self, fingerprint: Fingerprint) -> Fingerprint {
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
impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Create(rules) => write!(
                f,
                "c {} {} {}",
                rules.size(),
                rules.players(),
                rules.win_length()
            ),
            Self::Place(player, Cell { x, y }) => write!(f, "i {player} {x} {y}"),
            Self::Erase(_, Cell { x, y }) => write!(f, "e {x} {y}"),
        }
    }
}

const CHUNK_LENGTH: usize = 1 << 14;

/// A stretch of the log that never changes. It is cheap to copy, and displays as lines of a script.
#[derive(Clone, Debug)]
pub struct Chunk(Arc<[Edit]>);

impl Chunk {
    /// Whether one is a copy of the other. A log's full chunks are, from one call to the next.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Display for Chunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|edit| writeln!(f, "{edit}"))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Log {
    full_chunks: Vec<Chunk>,
    /// The edits after those. They are fewer than a chunk.
    tail: Vec<Edit>,
    /// Where each `Create` stands.
    creations: Vec<usize>,
}

impl Log {
    pub(crate) fn len(&self) -> usize {
        self.full_chunks.len() * CHUNK_LENGTH + self.tail.len()
    }

    pub fn get(&self, index: usize) -> Edit {
        match self.full_chunks.get(index / CHUNK_LENGTH) {
            Some(chunk) => chunk.0[index % CHUNK_LENGTH],
            None => self.tail[index % CHUNK_LENGTH],
        }
    }

    #[inline]
    pub(super) fn push(&mut self, edit: Edit) {
        if let Edit::Create(_) = edit {
            self.creations.push(self.len());
        }
        self.tail.push(edit);
        if self.tail.len() == CHUNK_LENGTH {
            self.full_chunks.push(Chunk(self.tail[..].into()));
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
    pub(super) fn last_creation_in(&self, edits: Range<usize>) -> Option<usize> {
        let count = self.creations.partition_point(|&index| index < edits.end);
        let last = *self.creations[..count].last()?;
        edits.contains(&last).then_some(last)
    }

    /// All its edits. Only the last chunk can be shorter than the others.
    pub fn chunks(&self) -> Vec<Chunk> {
        let mut chunks = self.full_chunks.clone();
        if !self.tail.is_empty() {
            chunks.push(Chunk(self.tail[..].into()));
        }
        chunks
    }
}
