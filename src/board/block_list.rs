//! Listing every block of a board, in short steps.

use super::arena::Id;
use super::bits::{Part, TileKey, bit_of};
use super::forest::{Forest, NEVER, OutOfBudget};
use super::grower::Grower;
use super::{Board, Cell, Cells};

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

impl Board {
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

impl Grower<'_> {
    /// The first stone of each block whose leading piece is in this tile. Every block has one such
    /// tile.
    fn first_stones_led_from(&mut self, tile: Id) -> Result<Vec<Part>, OutOfBudget> {
        let mut roots = Vec::new();
        let mut unvisited = self.tiles.all[tile].occupied;
        while unvisited != 0 {
            let piece = self.piece(tile, unvisited.trailing_zeros())?;
            unvisited &= !self.forest.nodes[piece].stones;
            let root = self.ancestor_below(piece, NEVER)?;
            if self.forest.leads(piece, root) {
                roots.push(root);
            }
        }
        let firsts = roots.into_iter().map(|root| self.first_stone(root));
        Ok(firsts.map(Part::of).collect())
    }

    fn first_stone(&self, root: Id) -> Cell {
        let mut first = Cell::new(u64::MAX, u64::MAX);
        self.forest.for_each_piece(root, &mut |tile, stones| {
            first = first.min(self.tiles.all[tile].key.first_cell(stones));
        });
        first
    }
}

impl Forest {
    /// Whether `piece` is the one that is reached from `root` by always taking the first child.
    fn leads(&self, piece: Id, root: Id) -> bool {
        let mut descent = self.nodes.chain(root, |node| node.first_child);
        descent.any(|(id, _)| id == piece)
    }
}

impl Part {
    pub const fn of(cell: Cell) -> Self {
        TileKey::of(cell).part(1 << bit_of(cell))
    }
}
