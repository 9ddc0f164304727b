//! A list of cells in the order that scripts print: by x, then y.
//!
//! It sorts tiles, not cells. The tiles that share their eight columns form a *strip*, whose
//! cells are put in order by counting those of each column.

use std::ops::Range;

use super::bits::{Part, ones};
use super::{Cell, Rect};

/// How many tiles are sorted in one go. Longer lists are first split around their median.
const SORTED_AT_ONCE: usize = 1 << 16;
/// Strips are taken until they give this many cells.
const BATCH_CELLS: usize = 128;

/// Distinct cells, by increasing x and then y.
///
/// It is a snapshot that does not borrow the board. It sorts as it is read, so a step handles little
/// more than the cells of eight columns.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// Tiles in any order. The same tile may come more than once.
    parts: Vec<Part>,
    /// `parts[..sorted]` is in its final order.
    sorted: usize,
    /// Indices beyond `sorted` that no part has to cross to reach its place, the nearest last.
    cuts: Vec<usize>,
    /// The first part of the next strip.
    next_part: usize,
    /// The cells of the last few strips, in order.
    batch: Vec<Cell>,
    /// How many of them have been read.
    read: usize,
}

impl Cells {
    pub(super) fn new(parts: Vec<Part>) -> Self {
        Self {
            parts,
            ..Self::default()
        }
    }

    pub(super) fn clipped(mut parts: Vec<Part>, area: Rect) -> Self {
        for part in &mut parts {
            part.cells &= part.key.clip(area);
        }
        Self::new(parts)
    }

    /// Puts up to `SORTED_AT_ONCE` more parts in their final order.
    fn sort_more(&mut self) {
        let mut end = self.cuts.pop().unwrap_or(self.parts.len());
        while end - self.sorted > SORTED_AT_ONCE {
            let half = (end - self.sorted) / 2;
            self.parts[self.sorted..end].select_nth_unstable_by_key(half, order);
            self.cuts.push(end);
            end = self.sorted + half;
        }
        self.parts[self.sorted..end].sort_unstable_by_key(order);
        self.sorted = end;
    }

    /// Moves past the next strip's parts, and returns them with each tile only once.
    #[inline(always)]
    fn merge_next_strip(&mut self) -> Range<usize> {
        let start = self.next_part;
        let mut end = start;
        while self.next_part < self.parts.len() {
            if self.next_part == self.sorted {
                self.sort_more();
            }
            let part = self.parts[self.next_part];
            if part.key.x != self.parts[start].key.x {
                break;
            }
            if end > start && self.parts[end - 1].key == part.key {
                self.parts[end - 1].cells |= part.cells;
            } else {
                self.parts[end] = part;
                end += 1;
            }
            self.next_part += 1;
        }
        start..end
    }

    #[inline(never)]
    fn load_next_batch(&mut self) {
        self.batch.clear();
        // Most parts have a cell or two, so a short list allocates once.
        self.batch.reserve(self.parts.len().min(BATCH_CELLS) * 2);
        self.read = 0;
        while self.batch.len() < BATCH_CELLS && self.next_part < self.parts.len() {
            let strip = self.merge_next_strip();
            append_strip(&self.parts[strip], &mut self.batch);
        }
    }
}

/// Appends a strip's cells in order, given its tiles from the bottom up.
#[inline(always)]
fn append_strip(parts: &[Part], cells: &mut Vec<Cell>) {
    if let [part] = parts {
        cells.extend(ones(part.cells).map(|bit| part.key.cell(bit)));
        return;
    }
    let mut next_in_column = [0; 8];
    let mut end = cells.len();
    for (next, count) in next_in_column.iter_mut().zip(cells_by_column(parts)) {
        *next = end;
        end += count;
    }
    cells.resize(end, Cell::default());
    for part in parts {
        for bit in ones(part.cells) {
            let next = &mut next_in_column[bit as usize / 8];
            cells[*next] = part.key.cell(bit);
            *next += 1;
        }
    }
}

/// How many cells a strip has in each of its columns.
#[inline(always)]
fn cells_by_column(parts: &[Part]) -> [usize; 8] {
    let mut counts = [0; 8];
    for part in parts {
        for (count, column) in counts.iter_mut().zip(part.cells.to_le_bytes()) {
            *count += column.count_ones() as usize;
        }
    }
    counts
}

/// A key as one number, which is compared without a branch.
fn order(part: &Part) -> u128 {
    u128::from(part.key.x) << 64 | u128::from(part.key.y)
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.read == self.batch.len() {
            if self.next_part == self.parts.len() {
                return None;
            }
            self.load_next_batch();
        }
        self.read += 1;
        Some(self.batch[self.read - 1])
    }
}

impl std::iter::FusedIterator for Cells {}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_list_too_long_to_sort_at_once_comes_out_sorted_and_distinct() {
        let mut rng = fastrand::Rng::with_seed(1);
        let cells: Vec<Cell> = (0..3 * SORTED_AT_ONCE)
            .map(|_| Cell::new(rng.u64(..40), rng.u64(..20_000)))
            .collect();
        let parts = cells.iter().map(|&cell| Part::of(cell)).collect();
        let mut list = Cells::new(parts);
        assert!(list.by_ref().eq(BTreeSet::from_iter(cells)));
        assert_eq!(list.next(), None);
    }
}
