//! A list of cells in the order that scripts print: by x, then y.
//!
//! It sorts tiles, not cells. The tiles that share their eight columns form a *strip*, whose
//! cells are put in order by counting those of each column.

use std::ops::Range;

use super::bits::{Part, TileKey, ones};
use super::{Cell, Rect};

/// How many tiles are sorted by comparing them. More are first dealt into buckets.
const SORTED_AT_ONCE: usize = 48;
/// With more buckets than 2 to this power, dealing misses the cache.
const MOST_BUCKET_BITS: u32 = 11;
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

    /// `parts` is in order already.
    pub(super) fn in_order(parts: Vec<Part>) -> Self {
        Self {
            sorted: parts.len(),
            ..Self::new(parts)
        }
    }

    /// Its parts in order, with each tile once.
    pub(super) fn into_ordered_parts(mut self) -> Vec<Part> {
        let mut ordered = Vec::new();
        while self.next_part < self.parts.len() {
            let strip = self.merge_next_strip();
            ordered.extend(&self.parts[strip]);
        }
        ordered
    }

    /// How many tiles it has, each as often as it was given.
    pub(crate) fn part_count(&self) -> usize {
        self.parts.len()
    }

    /// Puts the next bucket in its final order.
    fn sort_more(&mut self) {
        let start = self.sorted;
        let mut end = self.cuts.pop().unwrap_or(self.parts.len());
        while end - start > SORTED_AT_ONCE
            && let Some(bucket_ends) = deal(&mut self.parts[start..end])
        {
            self.cuts
                .extend(bucket_ends.iter().rev().map(|end| start + end));
            end = self.cuts.pop().unwrap_or(end);
        }
        self.parts[start..end].sort_unstable_by_key(|part| order(part.key));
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

/// Orders parts by the leading bits of their keys, as a radix sort does, and returns where each
/// bucket that is not empty ends. It is `None` if all are of one tile.
fn deal(parts: &mut [Part]) -> Option<Vec<usize>> {
    let mut low = parts[0].key;
    let mut high = low;
    for Part { key, .. } in parts.iter() {
        low.x = low.x.min(key.x);
        low.y = low.y.min(key.y);
        high.x = high.x.max(key.x);
        high.y = high.y.max(key.y);
    }
    if low == high {
        return None;
    }
    // The bits that differ in x come first, and those of y fill what is left.
    let bucket_bits = MOST_BUCKET_BITS.min(parts.len().ilog2() - 1);
    let width_of = |span: u64| u64::BITS - span.leading_zeros();
    let x_width = width_of(high.x - low.x);
    let y_width = width_of(high.y - low.y);
    let x_bits = x_width.min(bucket_bits);
    let y_bits = y_width.min(bucket_bits - x_bits);
    let bucket_of = |part: &Part| {
        let x = (part.key.x - low.x) >> (x_width - x_bits);
        let y = (part.key.y - low.y) >> (y_width - y_bits);
        (x << y_bits | y) as usize
    };

    let mut next_in_bucket = vec![0; 1 << bucket_bits];
    for part in parts.iter() {
        next_in_bucket[bucket_of(part)] += 1;
    }
    let mut start = 0;
    for next in &mut next_in_bucket {
        start += std::mem::replace(next, start);
    }
    let undealt = parts.to_vec();
    for part in undealt {
        let next = &mut next_in_bucket[bucket_of(&part)];
        parts[*next] = part;
        *next += 1;
    }
    let mut ends = next_in_bucket;
    ends.dedup();
    ends.retain(|&end| end > 0);
    Some(ends)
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
#[inline(always)]
pub(super) fn order(key: TileKey) -> u128 {
    u128::from(key.x) << 64 | u128::from(key.y)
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
        for _ in 0..200 {
            // Most cells crowd near one end, at a scale of their own, and some tiles come many times.
            let scales = [rng.u32(..64), rng.u32(..64)];
            let count = rng.usize(..100 * SORTED_AT_ONCE);
            let mut coordinate = |scale| rng.u64(..u64::MAX) >> rng.u32(scale..64);
            let cells: Vec<Cell> = (0..count)
                .map(|_| Cell::new(coordinate(scales[0]), coordinate(scales[1])))
                .collect();
            let parts = cells.iter().map(|&cell| Part::of(cell)).collect();
            let mut list = Cells::new(parts);
            assert!(list.by_ref().eq(BTreeSet::from_iter(cells)));
            assert_eq!(list.next(), None);
        }
    }
}
