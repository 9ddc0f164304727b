//! Questions about blocks, answered from the forest.
//!
//! The forest is read only while no tile is stale.

use super::arena::Id;
use super::bits::{Mask, Part, bit_of};
use super::forest::{OutOfBudget, PLAYER_BITS};
use super::good::{Support, Surroundings};
use super::grower::Grower;
use super::layers::Layer;
use super::small_block::SmallBlock;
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

impl Board {
    pub(super) fn grower(&mut self, budget: usize) -> Grower<'_> {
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

    /// The block that holds `cell`, if it is small and the forest has not begun on it.
    pub(super) fn small_block(&self, cell: Cell) -> Option<SmallBlock> {
        let tile = self.tiles.holding(cell)?;
        let piece = self
            .forest
            .piece_holding(self.tiles.all[tile].pieces, bit_of(cell));
        match piece {
            Some(_) => None,
            None => SmallBlock::around(&self.tiles, tile, bit_of(cell)),
        }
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
        // A large block repeats each player for every tile, which is too many for the shared sort.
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
        self.catch_up(usize::MAX);
        if let Some(block) = self.small_block(cell) {
            let mut parts = Vec::new();
            for share in block.shares() {
                self.append_supported(&mut parts, share.tile, player, share.stones);
            }
            return Some(Cells::new(parts));
        }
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
    pub(super) fn append_supported(
        &self,
        parts: &mut Vec<Part>,
        id: Id,
        player: Player,
        among: Mask,
    ) {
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

    /// Whether both cells hold stones of the same block.
    pub fn connected(&mut self, a: Cell, b: Cell) -> bool {
        self.root(a).is_some_and(|root| self.root(b) == Some(root))
    }
}
