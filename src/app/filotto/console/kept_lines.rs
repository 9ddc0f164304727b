//! Where a script's lines are after an edit.

use super::Script;

/// The lines that an edit has left alone.
pub struct KeptLines {
    at_start: u64,
    at_end: u64,
    old_count: u64,
    new_count: u64,
}

impl KeptLines {
    pub fn between(old: &Script, new: &Script) -> Self {
        let (old, new) = (old.text.lines(), new.text.lines());
        let (old_count, new_count) = (old.clone().count(), new.clone().count());
        let is_same = |(old, new): &(&str, &str)| old == new;
        let at_start = old.clone().zip(new.clone()).take_while(is_same).count();
        let ends = old
            .rev()
            .zip(new.rev())
            .take(old_count.min(new_count) - at_start);
        Self {
            at_start: at_start as u64,
            at_end: ends.take_while(is_same).count() as u64,
            old_count: old_count as u64,
            new_count: new_count as u64,
        }
    }

    /// The number that a line has now, unless it was changed or deleted.
    pub fn renumber(&self, line: u64) -> Option<u64> {
        if line <= self.at_start {
            return Some(line);
        }
        let lines_after = self.old_count.checked_sub(line)?;
        (lines_after < self.at_end).then(|| self.new_count - lines_after)
    }
}
