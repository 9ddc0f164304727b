//! Steps to undo and redo, for what is small enough to replay from its start.

use serde::{Deserialize, Serialize};

const MAX_STEPS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct History<T> {
    steps: Vec<T>,
    /// How many of them are done. The others are there to redo.
    shown: usize,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self {
            steps: Vec::new(),
            shown: 0,
        }
    }
}

impl<T> History<T> {
    pub fn steps(&self) -> &[T] {
        &self.steps
    }

    pub fn done(&self) -> &[T] {
        &self.steps[..self.shown]
    }

    pub fn show(&mut self, count: usize) {
        self.shown = count.min(self.steps.len());
    }

    /// Whether one that was read from a file can be used.
    pub fn is_sound(&self) -> bool {
        self.shown <= self.steps.len() && self.steps.len() <= MAX_STEPS
    }

    pub fn is_full(&self) -> bool {
        self.shown >= MAX_STEPS
    }

    pub fn push(&mut self, step: T) {
        self.steps.truncate(self.shown);
        self.steps.push(step);
        self.shown += 1;
    }

    /// The step just done, unless there are others after it.
    pub fn last_mut(&mut self) -> Option<&mut T> {
        let is_last = self.shown == self.steps.len();
        self.steps.last_mut().filter(|_| is_last)
    }
}
