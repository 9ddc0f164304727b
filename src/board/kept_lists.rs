//! Long lists of good or bad cells that are asked for again and again.
//!
//! A cell at the corner of four tiles is gathered four times, and all must then be sorted. So a list
//! that is asked for twice with few edits between is kept in order, and mended near later edits.

use super::cells::order;
use foldhash::HashMap;

use super::bits::{Part, TileKey};
use super::{Board, Cell, Cells, Player, Rect};

/// A list of fewer parts is gathered afresh.
const LONG_LIST_PARTS: usize = 24;
/// Mending a list after one edit costs about as much as gathering and sorting this many parts.
const PARTS_PER_EDIT: usize = 8;
/// All are forgotten when together they have this many parts for each entry of the index.
const KEPT_PARTS_PER_LAYER: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum List {
    Good(Player),
    Bad(Player),
}

impl List {
    /// Whether it has the cells that are good for `supporter`.
    fn includes(self, supporter: Player) -> bool {
        match self {
            Self::Good(player) => supporter == player,
            Self::Bad(player) => supporter != player,
        }
    }
}

#[derive(Clone, Debug)]
struct Asked {
    /// How many of the logged edits came before.
    edits_before: usize,
    /// How many parts it was gathered from.
    gathered: usize,
    /// In order, with each tile once. `None` after the first question.
    parts: Option<Vec<Part>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct KeptLists {
    asked: HashMap<List, Asked>,
    /// The sum of their `gathered`.
    gathered: usize,
    /// The cells that have been edited since the first of them was asked for.
    edits: Vec<Cell>,
}

impl KeptLists {
    #[inline(always)]
    pub fn note_edit(&mut self, cell: Cell) {
        if self.gathered > 0 {
            self.log(cell);
        }
    }

    #[cold]
    fn log(&mut self, cell: Cell) {
        self.edits.push(cell);
        if self.edits.len() > self.gathered {
            *self = Self::default();
        }
    }

    /// Takes a list out, if so few edits have followed it that mending it pays.
    fn take_recent(&mut self, list: List) -> Option<Asked> {
        let asked = self.asked.remove(&list)?;
        self.gathered -= asked.gathered;
        let edits_since = self.edits.len() - asked.edits_before;
        (edits_since * PARTS_PER_EDIT <= asked.gathered).then_some(asked)
    }

    fn keep(&mut self, list: List, gathered: usize, parts: Option<Vec<Part>>) {
        if self.asked.is_empty() {
            self.edits.clear();
        }
        let edits_before = self.edits.len();
        self.gathered += gathered;
        self.asked.insert(
            list,
            Asked {
                edits_before,
                gathered,
                parts,
            },
        );
    }
}

impl Board {
    /// `gather` finds the list's parts in the index of good cells.
    #[inline(always)]
    pub(super) fn list(&mut self, list: List, gather: impl FnOnce(&Self) -> Vec<Part>) -> Cells {
        self.catch_up(usize::MAX);
        let is_keeping = self.kept_lists.gathered > 0;
        let recent = is_keeping
            .then(|| self.kept_lists.take_recent(list))
            .flatten();
        if let Some(Asked {
            edits_before,
            gathered,
            parts: Some(parts),
        }) = recent
        {
            let parts = self.mend(list, parts, &self.kept_lists.edits[edits_before..]);
            return self.keep_in_order(list, gathered, parts);
        }
        let parts = gather(self);
        let gathered = parts.len();
        if gathered < LONG_LIST_PARTS {
            return Cells::new(parts);
        }
        if self.kept_lists.gathered > KEPT_PARTS_PER_LAYER * self.good.count() {
            self.kept_lists = KeptLists::default();
        }
        if recent.is_some() {
            return self.keep_in_order(list, gathered, Cells::new(parts).into_ordered_parts());
        }
        self.kept_lists.keep(list, gathered, None);
        Cells::new(parts)
    }

    fn keep_in_order(&mut self, list: List, gathered: usize, parts: Vec<Part>) -> Cells {
        let cells = Cells::in_order(parts.clone());
        self.kept_lists
            .keep(list, gathered.max(parts.len()), Some(parts));
        cells
    }

    /// Brings ordered parts up to date within two steps of each edit, which is as far as it matters.
    fn mend(&self, list: List, mut parts: Vec<Part>, edits: &[Cell]) -> Vec<Part> {
        let mut fresh = Vec::new();
        for &edit in edits {
            let area = Rect::from(edit).widened(2);
            for key in TileKey::overlapping(area) {
                if let Ok(index) = parts.binary_search_by_key(&order(key), |part| order(part.key)) {
                    parts[index].cells &= !key.clip(area);
                }
            }
            // What this adds beyond the area is right too.
            for tile in TileKey::overlapping(area.widened(1)).filter_map(|key| self.tiles.find(key))
            {
                let tile = &self.tiles.all[tile];
                for layer in self.good.in_tile(tile.good) {
                    if list.includes(layer.player) {
                        layer.value.cells.append_to(&mut fresh, tile.key);
                    }
                }
            }
        }
        united(&parts, &Cells::new(fresh).into_ordered_parts())
    }
}

/// Merges two lists that are in order, and drops the old parts that have no cell.
fn united(mut old: &[Part], fresh: &[Part]) -> Vec<Part> {
    let mut united = Vec::with_capacity(old.len() + fresh.len());
    for &(mut part) in fresh {
        let (before, rest) =
            old.split_at(old.partition_point(|old| order(old.key) < order(part.key)));
        united.extend(before);
        old = rest;
        if let [same_tile, rest @ ..] = old
            && same_tile.key == part.key
        {
            part.cells |= same_tile.cells;
            old = rest;
        }
        united.push(part);
    }
    united.extend(old);
    united.retain(|part| part.cells != 0);
    united
}
