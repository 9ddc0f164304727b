//! Questions that a page asks between two frames. A `prepare_` method does their upkeep in short
//! steps, and the `prepared_` ones then only read.

use super::arena::Id;
use super::bits::{Mask, bit_of};
use super::clusters::ClusterTree;
use super::{Board, Cell, Cells, Rect};

/// What lies in some area of a block and of its good cells.
pub struct BlockInArea {
    pub stones: Cells,
    pub good_cells: Cells,
}

/// Some stones that lie close together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cluster {
    /// The corner of an 8 × 8 square that holds one of them, where they are thickest.
    pub near: Cell,
    /// How many they are.
    pub size: u64,
}

impl Board {
    /// Like [`catch_up`](Self::catch_up), but for questions about the block that holds `cell`.
    pub(crate) fn prepare_block(&mut self, cell: Cell, budget: usize) -> bool {
        let Some(tile) = self.tiles.holding(cell) else {
            return true;
        };
        self.catch_up(budget) && self.grower(budget).root(tile, bit_of(cell)).is_ok()
    }

    /// The same for [`block_good_cells`](Self::block_good_cells) alone, which needs no tree for a
    /// small block.
    pub(crate) fn prepare_block_good_cells(&mut self, cell: Cell, budget: usize) -> bool {
        let needs_little =
            |board: &Self| board.tiles.all.count() <= budget || board.small_block(cell).is_some();
        self.catch_up(budget) && (needs_little(self) || self.prepare_block(cell, budget))
    }

    /// The root of the block that holds `cell`, if finding it needs no upkeep.
    fn prepared_root(&self, cell: Cell) -> Option<Id> {
        // Until a stale tile is refreshed, the forest keeps the nodes that its edits made wrong.
        if !self.stale.is_empty() {
            return None;
        }
        let tile = &self.tiles.all[self.tiles.holding(cell)?];
        let piece = self.forest.piece_holding(tile.pieces, bit_of(cell))?;
        self.forest.root_of(piece)
    }

    /// The parts of [`block_stones`](Self::block_stones) and of
    /// [`block_good_cells`](Self::block_good_cells) that lie in `area`, at a cost that follows the
    /// area and not the block.
    ///
    /// It is `None` if `cell` is free or upkeep is outstanding. No upkeep is left once
    /// [`prepare_block`](Self::prepare_block) has returned true for `cell`, until the next edit.
    pub(crate) fn prepared_block_in(&self, cell: Cell, area: Rect) -> Option<BlockInArea> {
        let player = self.owner(cell)?;
        let root = self.prepared_root(cell)?;
        let mut stones = Vec::new();
        let mut good = Vec::new();
        // A stone just outside the area may support a cell in it.
        for id in self.tiles.overlapping(area.widened(1)) {
            let tile = &self.tiles.all[id];
            let in_block = self.forest.stones_under(root, tile.pieces, Mask::MAX);
            stones.push(tile.key.part(in_block));
            self.append_supported(&mut good, id, player, in_block);
        }
        Some(BlockInArea {
            stones: Cells::clipped(stones, area),
            good_cells: Cells::clipped(good, area),
        })
    }

    /// Like [`catch_up`](Self::catch_up), but for questions about the blocks that touch `cell`.
    pub(crate) fn prepare_beside(&mut self, cell: Cell, budget: usize) -> bool {
        self.stones_beside(cell)
            .into_iter()
            .all(|stone| self.prepare_block(stone, budget))
    }

    /// A stone of each block that touches `cell`. If the cell is free, a stone there would join
    /// them.
    pub(crate) fn blocks_beside(&mut self, cell: Cell) -> Vec<Cell> {
        self.one_per_block(self.stones_beside(cell))
    }

    /// How many blocks the block of the stone on `cell` would become without it: 0 to 4.
    ///
    /// It takes the stone off and puts it back, which counts as an edit: it voids an unfinished
    /// list of blocks and what the `prepare_` methods have done.
    pub(crate) fn parts_without(&mut self, cell: Cell) -> Option<usize> {
        let owner = self.erase(cell)?;
        let parts = self.blocks_beside(cell).len();
        self.place(owner, cell).ok()?;
        Some(parts)
    }

    /// The stones in and around `area`, counted by aligned squares that have 2 to the power `scale`
    /// cells on a side, and at least 8. The cost follows the number of such squares, not of stones.
    ///
    /// It is `None` if upkeep is outstanding. No upkeep is left once
    /// [`prepare_clusters`](Self::prepare_clusters) has returned true, until the next edit.
    pub(crate) fn prepared_clusters(&self, area: Rect, scale: u32) -> Option<Vec<Cluster>> {
        let tree = self.cluster_tree.as_ref()?;
        tree.queue.is_empty().then(|| tree.clusters(area, scale))
    }
}

impl ClusterTree {
    fn clusters(&self, area: Rect, scale: u32) -> Vec<Cluster> {
        let mut clusters = Vec::new();
        let mut stack = self.start_of_walk();
        while let Some(id) = stack.pop() {
            let node = &self.nodes[id];
            if !node.square().overlaps(area) {
                continue;
            }
            if node.is_leaf() || node.scale() <= scale {
                clusters.push(Cluster {
                    near: node.key.cell(0),
                    size: node.stones,
                });
            } else {
                stack.extend(node.children);
            }
        }
        clusters
    }
}
