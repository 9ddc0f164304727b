//! Moving a board from one position of a game to another, by undoing and redoing edits of the log.

use std::ops::Range;

use crate::play::{Edit, Log, Rules};

/// The log's indices of the edits that lead to a position, from the `Create` of its board on.
#[derive(Clone, Debug, Default)]
pub(super) struct Path {
    /// None is empty, and none ends where the next starts.
    runs: Vec<Range<usize>>,
    len: usize,
}

impl Path {
    /// The path through some stretches of edits, which are given from the last to the first.
    pub fn back_through<R: Rules>(
        log: &Log<R>,
        stretches: impl Iterator<Item = Range<usize>>,
    ) -> Self {
        let mut on_this_board = Vec::new();
        for edits in stretches {
            let creation = log.last_creation_in(edits.clone());
            on_this_board.push(creation.unwrap_or(edits.start)..edits.end);
            if creation.is_some() {
                break;
            }
        }
        let mut path = Self::default();
        for edits in on_this_board.into_iter().rev() {
            path.extend(edits);
        }
        path
    }

    #[inline]
    fn extend(&mut self, edits: Range<usize>) {
        self.len += edits.len();
        match self.runs.last_mut() {
            Some(last) if last.end == edits.start => last.end = edits.end,
            _ if edits.is_empty() => {}
            _ => self.runs.push(edits),
        }
    }

    fn pop(&mut self) -> Option<usize> {
        let index = self.runs.last_mut()?.next_back();
        self.runs.pop_if(|last| last.start == last.end);
        self.len -= 1;
        index
    }

    /// How many edits the two start with alike.
    fn common_len(&self, other: &Self) -> usize {
        let mut common = 0;
        for (own, theirs) in self.runs.iter().zip(&other.runs) {
            if own.start == theirs.start {
                common += own.len().min(theirs.len());
            }
            if own != theirs {
                break;
            }
        }
        common
    }

    /// Its edits from the one at `position` on, with the runs in reverse order.
    fn stack_from(&self, mut position: usize) -> Vec<Range<usize>> {
        let mut stack = Vec::new();
        for run in &self.runs {
            if position < run.len() {
                stack.push(run.start + position..run.end);
            }
            position = position.saturating_sub(run.len());
        }
        stack.reverse();
        stack
    }
}

/// Which edits a board has had, and which it must still undo and redo to reach its target.
#[derive(Clone, Debug, Default)]
pub(super) struct Replay {
    applied: Path,
    left_to_undo: usize,
    /// The next run is the last.
    left_to_redo: Vec<Range<usize>>,
}

impl Replay {
    /// For a board that is at the end of this path.
    pub fn at(applied: Path) -> Self {
        Self {
            applied,
            ..Self::default()
        }
    }

    pub fn is_done(&self) -> bool {
        self.left_to_undo == 0 && self.left_to_redo.is_empty()
    }

    /// Notes an edit that was made on the board itself.
    #[inline]
    pub fn note<R>(&mut self, index: usize, edit: &Edit<R>) {
        debug_assert!(self.is_done(), "edited in the middle of a replay");
        if let Edit::Create(_) = edit {
            self.applied = Path::default();
        }
        self.applied.extend(index..index + 1);
    }

    /// Plans the shorter way: back to where the paths part, or from a new board.
    pub fn head_for(&mut self, target: &Path) {
        let mut common = self.applied.common_len(target);
        if self.applied.len - common > common {
            self.applied = Path::default();
            common = 0;
        }
        self.left_to_undo = self.applied.len - common;
        self.left_to_redo = target.stack_from(common);
    }

    /// The next edit to make on the board, unless it has reached its target.
    pub fn next_edit<R: Rules>(&mut self, log: &Log<R>) -> Option<Edit<R>> {
        if self.left_to_undo > 0 {
            self.left_to_undo -= 1;
            return Some(log.get(self.applied.pop()?).opposite());
        }
        let index = self.left_to_redo.last_mut()?.next()?;
        self.left_to_redo.pop_if(|run| run.start == run.end);
        self.applied.extend(index..index + 1);
        Some(log.get(index))
    }
}
