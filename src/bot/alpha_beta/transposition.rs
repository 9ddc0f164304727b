//! The transposition table: what the search has found out about positions that it may meet again.

use crate::bot::layout::Square;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Default)]
pub struct Entry {
    check: u32,
    pub score: i16,
    /// 0, which is a wall, if there is none.
    pub best: u16,
    pub depth: i16,
    pub bound: Bound,
}

pub struct TranspositionTable(Vec<Entry>);

impl TranspositionTable {
    /// It takes at most `bytes`.
    pub fn new(bytes: usize) -> Self {
        Self(vec![
            Entry::default();
            1 << (bytes / size_of::<Entry>()).max(1).ilog2()
        ])
    }

    #[inline]
    fn place(&self, hash: u64) -> (usize, u32) {
        (
            (hash & (self.0.len() as u64 - 1)) as usize,
            (hash >> 32) as u32 | 1,
        )
    }

    #[inline]
    pub fn recall(&self, hash: u64) -> Option<Entry> {
        let (index, check) = self.place(hash);
        Some(self.0[index]).filter(|entry| entry.check == check)
    }

    #[inline]
    pub fn store(&mut self, hash: u64, depth: i32, score: i32, bound: Bound, best: Option<Square>) {
        let (index, check) = self.place(hash);
        let old = &mut self.0[index];
        let best = best.map_or(if old.check == check { old.best } else { 0 }, |spot| {
            spot as u16
        });
        if depth > 0 || old.depth <= 0 {
            *old = Entry {
                check,
                score: score as i16,
                best,
                depth: depth as i16,
                bound,
            };
        }
    }
}
