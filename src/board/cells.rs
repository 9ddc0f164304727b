//! A list of cells in the order that scripts print: by x, then y.

use super::bits::{Mask, TileKey};
use super::{Cell, Rect};

/// How many tiles are sorted in one go. Longer lists are first split around their median.
const SORTED_AT_ONCE: usize = 1 << 16;

/// Distinct cells, by increasing x and then y.
///
/// It is a snapshot that does not borrow the board. It sorts as it is read, so no single step takes long.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// Tiles in any order. The same tile may come more than once.
    parts: Vec<(TileKey, Mask)>,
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
    pub(super) fn new(parts: Vec<(TileKey, Mask)>) -> Self {
        Self {
            parts,
            ..Self::default()
        }
    }

    pub(super) fn clipped(mut parts: Vec<(TileKey, Mask)>, area: Rect) -> Self {
        parts
            .iter_mut()
            .for_each(|(key, cells)| *cells &= key.clip(area));
        Self::new(parts)
    }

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

    /// Moves to the next strip of tiles, and merges the parts in it that are the same tile.
    fn next_strip(&mut self) -> Option<()> {
        let start = self.strip.end;
        let (mut end, mut all) = (start, 0);
        while end < self.parts.len() {
            if end == self.sorted {
                self.sort_more();
            }
            let (key, mask) = self.parts[end];
            if key.x != self.parts[start].0.x {
                break;
            }
            if end > start && self.parts[end - 1].0 == key {
                self.parts[end].1 |= std::mem::take(&mut self.parts[end - 1].1);
            }
            all |= mask;
            end += 1;
        }
        self.strip = start..end;
        self.columns = (0..8).fold(0, |columns, x| {
            columns | u8::from(all >> (8 * x) & 0xff != 0) << x
        });
        (end > start).then_some(())
    }
}

fn order(&(key, _): &(TileKey, Mask)) -> u128 {
    u128::from(key.x) << 64 | u128::from(key.y)
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.pending == 0 {
            if self.next_part == self.strip.end {
                self.columns &= self.columns.wrapping_sub(1);
                while self.columns == 0 {
                    self.next_strip()?;
                    self.next_part = self.strip.end;
                }
                self.next_part = self.strip.start;
            }
            self.pending =
                self.parts[self.next_part].1 & 0xff << (8 * self.columns.trailing_zeros());
            self.next_part += 1;
        }
        let bit = self.pending.trailing_zeros();
        self.pending &= self.pending - 1;
        Some(self.parts[self.next_part - 1].0.cell(bit))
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
        let parts = cells
            .iter()
            .map(|&cell| (TileKey::of(cell), 1 << super::super::bits::bit_of(cell)))
            .collect();
        let mut list = Cells::new(parts);
        assert!(list.by_ref().eq(BTreeSet::from_iter(cells)));
        assert_eq!(list.next(), None);
    }
}
