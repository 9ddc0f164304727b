//! Blocks, as a forest that is grown on demand and pruned by edits.
//!
//! A leaf, or *piece*, is a connected set of stones in one tile. A node of level L is a connected
//! set of stones in one square of a grid of 4^L × 4^L tiles, and its children are the largest nodes
//! below that level. Each node lists its *exits*, the stones that it touches outside its square; a
//! node without exits is a whole block. Levels at which a node would have one child are skipped.
//!
//! A node depends only on cells within two steps of its stones. So an edit removes the pieces of
//! the tiles near it and their ancestors, and the next question regrows those from what is left.

use std::hash::BuildHasher;

use super::Player;
use super::arena::{Arena, Id, NONE};
use super::bits::{Mask, TileKey, has_bit};

pub(super) type Level = u8;

pub(super) struct OutOfBudget;

/// The `joins_at` of a whole block.
pub(super) const NEVER: Level = Level::MAX;

/// The squares of every level.
///
/// A block that runs along the border of two large squares has an exit in each tile. So the grid is
/// shifted at random, and a block is the less likely to lie on a border the longer that border is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    /// In tiles, and less than 2⁶⁰.
    pub shift: u64,
}

impl Default for Grid {
    fn default() -> Self {
        let random = foldhash::quality::RandomState::default();
        Self {
            shift: random.hash_one(0) >> 4,
        }
    }
}

impl Grid {
    /// The lowest level at which two tiles lie in the same square.
    pub fn common_level(self, one: TileKey, other: TileKey) -> Level {
        let difference = |a: u64, b: u64| (a + self.shift) ^ (b + self.shift);
        let differences = difference(one.x, other.x) | difference(one.y, other.y);
        let differing_bits = u64::BITS - differences.leading_zeros();
        differing_bits.div_ceil(2) as Level
    }
}

/// The stones that a node touches in one tile outside its square.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exit {
    pub tile: Id,
    /// The level at which this exit comes to be inside the square.
    pub level: Level,
    pub stones: Mask,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub parent: Id,
    pub next_sibling: Id,
    /// `NONE` in a piece.
    pub first_child: Id,
    /// The level of its parent, whether or not that has been grown.
    pub joins_at: Level,
    /// The players whose stones here support a cell, as a set of `player_bit`s.
    pub supporters: u64,
    pub exits: Vec<Exit>,
    /// A piece's tile and stones, and the next piece of that tile.
    pub tile: Id,
    pub stones: Mask,
    pub next_in_tile: Id,
}

impl Node {
    /// A node that is not yet linked to any other.
    pub fn new(exits: Vec<Exit>, supporters: u64) -> Self {
        let joins_at = exits.iter().map(|exit| exit.level).min().unwrap_or(NEVER);
        Self {
            parent: NONE,
            next_sibling: NONE,
            first_child: NONE,
            joins_at,
            supporters,
            exits,
            tile: NONE,
            stones: 0,
            next_in_tile: NONE,
        }
    }
}

/// Up to this many players each have a bit of their own in `Node::supporters`.
pub(super) const PLAYER_BITS: u64 = 64;

/// Players who share a bit cost a wasted visit, and never a wrong answer.
pub(super) fn player_bit(player: Player) -> u64 {
    1 << (player.number() % PLAYER_BITS)
}

#[derive(Clone, Debug, Default)]
pub(super) struct Forest {
    pub grid: Grid,
    pub nodes: Arena<Node>,
}

impl Forest {
    /// Removes a tile's pieces, given the head of their list, and every node above them.
    #[inline(always)]
    pub fn prune(&mut self, head: &mut Id) {
        if *head != NONE {
            self.remove_pieces(std::mem::replace(head, NONE));
        }
    }

    fn remove_pieces(&mut self, mut piece: Id) {
        while piece != NONE {
            let mut id = piece;
            piece = self.nodes[piece].next_in_tile;
            while id != NONE {
                self.orphan(self.nodes[id].first_child);
                self.nodes.release(id);
                id = self.nodes[id].parent;
            }
        }
    }

    /// Takes the parent from a node and from the siblings after it.
    pub fn orphan(&mut self, mut sibling: Id) {
        while sibling != NONE {
            self.nodes[sibling].parent = NONE;
            sibling = self.nodes[sibling].next_sibling;
        }
    }

    /// The root above a piece, if it has been grown.
    pub fn root_of(&self, piece: Id) -> Option<Id> {
        let (top, node) = self.nodes.chain(piece, |node| node.parent).last()?;
        (node.joins_at == NEVER).then_some(top)
    }

    /// The pieces of a tile that have been grown, with their stones.
    pub fn pieces_in(&self, head: Id) -> impl Iterator<Item = (Id, Mask)> {
        self.nodes
            .chain(head, |node| node.next_in_tile)
            .map(|(id, node)| (id, node.stones))
    }

    /// The piece that holds `bit` of a tile, if it has been grown.
    pub fn piece_holding(&self, head: Id, bit: u32) -> Option<Id> {
        let mut pieces = self.pieces_in(head);
        let (piece, _) = pieces.find(|&(_, stones)| has_bit(stones, bit))?;
        Some(piece)
    }

    /// The stones of a tile that are in the block of `root`, given the head of the tile's pieces.
    /// Only the pieces that hold a stone of `among` count.
    pub fn stones_under(&self, root: Id, head: Id, among: Mask) -> Mask {
        self.pieces_in(head)
            .filter(|&(piece, stones)| stones & among != 0 && self.root_of(piece) == Some(root))
            .fold(0, |all, (_, stones)| all | stones)
    }

    fn children(&self, node: &Node) -> impl Iterator<Item = Id> {
        let siblings = self.nodes.chain(node.first_child, |node| node.next_sibling);
        siblings.map(|(id, _)| id)
    }

    /// Calls `visit` with the tile and stones of each piece under `id`. The depth is at most the 32
    /// levels.
    pub fn for_each_piece(&self, id: Id, visit: &mut impl FnMut(Id, Mask)) {
        let node = &self.nodes[id];
        if node.first_child == NONE {
            visit(node.tile, node.stones);
        }
        for child in self.children(node) {
            self.for_each_piece(child, visit);
        }
    }

    /// The same, skipping the branches where `player` supports no cell. It gives up after entering
    /// `budget` nodes.
    pub fn for_each_supporting_piece(
        &self,
        id: Id,
        player: Player,
        budget: &mut usize,
        visit: &mut impl FnMut(Id, Mask),
    ) -> Result<(), OutOfBudget> {
        let node = &self.nodes[id];
        if node.supporters & player_bit(player) == 0 {
            return Ok(());
        }
        *budget = budget.checked_sub(1).ok_or(OutOfBudget)?;
        if node.first_child == NONE {
            visit(node.tile, node.stones);
        }
        for child in self.children(node) {
            self.for_each_supporting_piece(child, player, budget, visit)?;
        }
        Ok(())
    }
}
