//! A list of cells in the order that scripts print: by x, then y.
//!
//! It sorts tiles, not cells. The tiles that share their eight columns form a *strip*, which is
//! read one column at a time.

use super::bits::{Mask, Part, column};
use super::{Cell, Rect};

/// How many tiles are sorted in one go. Longer lists are first split around their median.
const SORTED_AT_ONCE: usize = 1 << 16;

/// Distinct cells, by increasing x and then y.
///
/// It is a snapshot that does not borrow the board. It sorts as it is read, so no single step takes
/// long.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// Tiles in any order. The same tile may come more than once.
    parts: Vec<Part>,
    /// `parts[..sorted]` is in its final order.
    sorted: usize,
    /// Indices beyond `sorted` that no part has to cross to reach its place, the nearest last.
    cuts: Vec<usize>,
    /// The parts that share the current eight columns.
    strip: std::ops::Range<usize>,
    /// The columns of the strip still to be read, one bit each, the current one included.
    columns: u8,
    /// The next part to read in the current column.
    next_part: usize,
    /// The cells still to come from the part before `next_part`.
    pending: Mask,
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

    /// Moves to the next strip, and merges the parts in it that are the same tile. After the last
    /// strip comes an empty one.
    fn load_next_strip(&mut self) {
        let start = self.strip.end;
        let mut end = start;
        let mut all_cells = 0;
        while end < self.parts.len() {
            if end == self.sorted {
                self.sort_more();
            }
            let Part { key, cells } = self.parts[end];
            if key.x != self.parts[start].key.x {
                break;
            }
            if end > start && self.parts[end - 1].key == key {
                self.parts[end].cells |= self.parts[end - 1].cells;
                self.parts[end - 1].cells = 0;
            }
            all_cells |= cells;
            end += 1;
        }
        self.strip = start..end;
        self.columns = 0;
        for x in 0..8 {
            self.columns |= u8::from(all_cells & column(x) != 0) << x;
        }
    }

    /// Moves to the start of the next column that has a cell, and returns whether there is one.
    #[inline(always)]
    fn advance_column(&mut self) -> bool {
        self.columns &= self.columns.wrapping_sub(1);
        while self.columns == 0 {
            self.load_next_strip();
            if self.strip.is_empty() {
                self.next_part = self.strip.end;
                return false;
            }
        }
        self.next_part = self.strip.start;
        true
    }
}

/// A key as one number, which is compared without a branch.
fn order(part: &Part) -> u128 {
    u128::from(part.key.x) << 64 | u128::from(part.key.y)
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.pending == 0 {
            if self.next_part == self.strip.end && !self.advance_column() {
                return None;
            }
            let x = self.columns.trailing_zeros();
            self.pending = self.parts[self.next_part].cells & column(x);
            self.next_part += 1;
        }
        let bit = self.pending.trailing_zeros();
        self.pending &= self.pending - 1;
        Some(self.parts[self.next_part - 1].key.cell(bit))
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
