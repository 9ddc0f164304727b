//! How far storage lags behind something that changes.

/// Changes are counted, and the counts say which of them storage has.
#[derive(Default)]
pub struct SaveState {
    changes: u64,
    /// The count when a write was last started.
    attempted: u64,
    saved: u64,
    /// Since the last write that worked.
    failures: u32,
}

impl SaveState {
    pub fn changes(&self) -> u64 {
        self.changes
    }

    pub fn note_change(&mut self) {
        self.changes += 1;
    }

    pub fn is_saved(&self) -> bool {
        self.saved == self.changes
    }

    pub fn needs_write(&self) -> bool {
        self.attempted != self.changes
    }

    pub fn start_write(&mut self) {
        self.attempted = self.changes;
    }

    pub fn note_success(&mut self) {
        self.saved = self.attempted;
        self.failures = 0;
    }

    /// The first failure is tried again at once, since it is often only a closed connection.
    pub fn note_failure(&mut self) {
        self.failures += 1;
        if !self.is_failing() {
            self.retry();
        }
    }

    pub fn is_failing(&self) -> bool {
        self.failures > 1
    }

    /// No write may be under way.
    pub fn retry(&mut self) {
        self.attempted = self.saved;
    }
}
