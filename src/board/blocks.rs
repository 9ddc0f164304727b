//! Questions about blocks, answered from the forest.
//!
//! The forest is read only while no tile is stale.

use super::arena::Id;
use super::bits::{Mask, Part, bit_of};
use super::forest::{OutOfBudget, PLAYER_BITS};
use super::good::{Support, Surroundings};
use super::grower::Grower;
use super::layers::Layer;
use super::{Board, Cell, Cells, Player, Rect};

const FIRST_SEARCH_BUDGET: usize = 4;
const SEARCH_BUDGET_GROWTH: usize = 4;

/// A maximal set of stones, of any players, connected through sides and corners.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// Its first stone, by x and then y.
    pub first: Cell,
    /// How many stones it has.
    pub size: u64,
    /// The smallest rectangle around it.
    pub bounds: Rect,
    /// Who has a stone in it, in order.
    pub players: Vec<Player>,
}

/// A list of a board's blocks that [`Board::list_blocks`] builds in short steps. It is void after
/// an edit.
#[derive(Clone, Debug, Default)]
pub(crate) struct BlockList {
    next_tile: Id,
    /// The first stones of the blocks found in the tiles before `next_tile`.
    unsorted: Vec<Part>,
    /// After the last tile, those of them that are not yet in `firsts`.
    sorting: Option<Cells>,
    firsts: Vec<Cell>,
}

impl BlockList {
    /// The first stone of each block, in order. The list is whole once `list_blocks` has returned
    /// true.
    pub(crate) fn firsts(&self) -> &[Cell] {
        &self.firsts
    }
}

/// What lies in some area of a block and of its good cells.
#[cfg_attr(
    not(feature = "web"),
    allow(dead_code, reason = "only the painter reads it")
)]
pub(crate) struct BlockInArea {
    pub stones: Cells,
    pub good_cells: Cells,
}

impl Board {
    fn grower(&mut self, budget: usize) -> Grower<'_> {
        Grower {
            forest: &mut self.forest,
            tiles: &mut self.tiles,
            good: &self.good,
            budget,
        }
    }

    /// The root of the block that holds `cell`, after whatever upkeep that takes.
    fn root(&mut self, cell: Cell) -> Option<Id> {
        let tile = self.tiles.holding(cell)?;
        self.catch_up(usize::MAX);
        self.grower(usize::MAX).root(tile, bit_of(cell)).ok()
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

    /// Like [`catch_up`](Self::catch_up), but for questions about the block that holds `cell`.
    pub(crate) fn prepare_block(&mut self, cell: Cell, budget: usize) -> bool {
        let Some(tile) = self.tiles.holding(cell) else {
            return true;
        };
        self.catch_up(budget) && self.grower(budget).root(tile, bit_of(cell)).is_ok()
    }

    /// The block of the stone on `cell`.
    pub fn block(&mut self, cell: Cell) -> Option<Block> {
        let root = self.root(cell)?;
        let mut block = Block {
            first: cell,
            size: 0,
            bounds: cell.into(),
            players: Vec::new(),
        };
        self.forest.for_each_piece(root, &mut |tile, stones| {
            let tile = &self.tiles.all[tile];
            block.first = block.first.min(tile.key.first_cell(stones));
            block.size += u64::from(stones.count_ones());
            block.bounds = block.bounds.union(tile.key.bounds(stones));
            for layer in self.tiles.stones.in_tile(tile.stones) {
                if layer.value & stones != 0 {
                    block.players.push(layer.player);
                }
            }
        });
        block.players.sort_unstable();
        block.players.dedup();
        Some(block)
    }

    /// The stones of the block that holds `cell`.
    pub fn block_stones(&mut self, cell: Cell) -> Option<Cells> {
        let root = self.root(cell)?;
        let mut parts = Vec::new();
        self.forest.for_each_piece(root, &mut |tile, stones| {
            parts.push(self.tiles.all[tile].key.part(stones));
        });
        Some(Cells::new(parts))
    }

    /// The cells that are good for the owner of the stone on `cell`, with respect to its block.
    pub fn block_good_cells(&mut self, cell: Cell) -> Option<Cells> {
        let player = self.owner(cell)?;
        let root = self.root(cell)?;
        if self.rules.players() <= PLAYER_BITS {
            // The forest's filter is exact, so no visit is wasted.
            return self.search_block(root, player, usize::MAX).ok();
        }
        // Either search may be far the longer, so they take turns with a growing budget.
        let mut budget = FIRST_SEARCH_BUDGET;
        loop {
            let found = self
                .search_layers(root, player, budget)
                .or_else(|OutOfBudget| self.search_block(root, player, budget));
            if let Ok(cells) = found {
                return Some(cells);
            }
            budget = budget.saturating_mul(SEARCH_BUDGET_GROWTH);
        }
    }

    /// Finds `player`'s good cells for a block by going down from its root, through at most `budget`
    /// nodes.
    fn search_block(
        &self,
        root: Id,
        player: Player,
        mut budget: usize,
    ) -> Result<Cells, OutOfBudget> {
        let mut parts = Vec::new();
        let mut visit = |tile, stones| self.append_supported(&mut parts, tile, player, stones);
        self.forest
            .for_each_supporting_piece(root, player, &mut budget, &mut visit)?;
        Ok(Cells::new(parts))
    }

    /// Finds the same cells by going up from each of `player`'s layers that support something, if
    /// there are at most `budget`.
    fn search_layers(&self, root: Id, player: Player, budget: usize) -> Result<Cells, OutOfBudget> {
        if self.good.of_player(player).nth(budget).is_some() {
            return Err(OutOfBudget);
        }
        let mut parts = Vec::new();
        for layer in self.good.of_player(player) {
            let pieces = self.tiles.all[layer.tile].pieces;
            let in_block = self.forest.stones_under(root, pieces, layer.value.stones);
            if in_block != 0 {
                self.append_layer(&mut parts, layer, in_block);
            }
        }
        Ok(Cells::new(parts))
    }

    /// Adds the cells that `player` supports with those of their stones in a tile that are in
    /// `among`.
    fn append_supported(&self, parts: &mut Vec<Part>, id: Id, player: Player, among: Mask) {
        if let Some(layer) = self.good.find(self.tiles.all[id].good, player) {
            self.append_layer(parts, layer, among);
        }
    }

    /// Adds the cells that a layer supports with those of its stones that are in `among`.
    fn append_layer(&self, parts: &mut Vec<Part>, layer: &Layer<Support>, among: Mask) {
        // The index has the answer, unless some of the supporting stones are left out.
        let support = if layer.value.stones & !among == 0 {
            Some(layer.value)
        } else {
            let near = Surroundings::of(&self.tiles, layer.tile, 0);
            near.support(&self.tiles, self.rules.area(), layer.player, among)
        };
        if let Some(support) = support {
            support
                .cells
                .append_to(parts, self.tiles.all[layer.tile].key);
        }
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

    /// Whether both cells hold stones of the same block.
    pub fn connected(&mut self, a: Cell, b: Cell) -> bool {
        self.root(a).is_some_and(|root| self.root(b) == Some(root))
    }

    /// Does about `budget` tiles' worth of listing the blocks, and returns whether the list is
    /// whole.
    pub(crate) fn list_blocks(&mut self, list: &mut BlockList, budget: usize) -> bool {
        if let Some(sorting) = &mut list.sorting {
            let listed = list.firsts.len();
            list.firsts.extend(sorting.take(budget));
            return list.firsts.len() - listed < budget;
        }
        if !self.catch_up(budget) {
            return false;
        }
        let mut grower = self.grower(budget);
        for _ in 0..budget {
            if list.next_tile as usize >= grower.tiles.all.slots().len() {
                list.sorting = Some(Cells::new(std::mem::take(&mut list.unsorted)));
                break;
            }
            match grower.first_stones_led_from(list.next_tile) {
                Ok(firsts) => list.unsorted.extend(firsts),
                Err(OutOfBudget) => break,
            }
            list.next_tile += 1;
        }
        false
    }
}
