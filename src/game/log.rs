//! Every edit of a game, in order. It is kept in chunks, so growing it copies nothing and saving it writes little.

use std::fmt;

use crate::{Cell, Player, Rules};

/// A change that had an effect, with what is needed to take it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Create(Rules),
    Place(Player, Cell),
    Erase(Player, Cell),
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

const CHUNK: usize = 1 << 14;

#[derive(Clone, Debug, Default)]
pub struct Log {
    chunks: Vec<Vec<Edit>>,
    len: usize,
    /// Where each `Create` stands.
    creations: Vec<usize>,
    /// How many edits, from the first, have not changed since they were stored.
    stored: usize,
}

impl Log {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, index: usize) -> Edit {
        self.chunks[index / CHUNK][index % CHUNK]
    }

    #[inline]
    pub(super) fn push(&mut self, edit: Edit) {
        if let Edit::Create(_) = edit {
            self.creations.push(self.len);
        }
        if self.len.is_multiple_of(CHUNK) {
            self.chunks.push(Vec::with_capacity(self.len.min(CHUNK)));
        }
        self.chunks[self.len / CHUNK].push(edit);
        self.len += 1;
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.chunks.truncate(len.div_ceil(CHUNK));
        if let Some(partial) = self.chunks.get_mut(len / CHUNK) {
            partial.truncate(len % CHUNK);
        }
        self.creations
            .truncate(self.creations.partition_point(|&index| index < len));
        self.len = len;
        if self.stored > len {
            self.stored = len - len % CHUNK;
        }
    }

    /// The index of the `Create` that is in force after `count` edits, which is at least 1.
    pub(super) fn creation_before(&self, count: usize) -> usize {
        self.creations[self.creations.partition_point(|&index| index < count) - 1]
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    /// A chunk's edits as lines of a script.
    pub fn chunk_text(&self, chunk: usize) -> String {
        use fmt::Write;
        self.chunks[chunk]
            .iter()
            .fold(String::new(), |mut text, edit| {
                let _ = writeln!(text, "{edit}");
                text
            })
    }

    /// The number of the first chunk that is not as it was stored. It counts as stored from now on.
    pub fn take_unstored_chunk(&mut self) -> Option<usize> {
        let chunk = (self.stored < self.len).then_some(self.stored / CHUNK)?;
        self.stored = self.len.min((chunk + 1) * CHUNK);
        Some(chunk)
    }

    pub fn set_stored(&mut self, stored: bool) {
        self.stored = if stored { self.len } else { 0 };
    }
}
