//! Blocks, as a forest that is grown on demand and pruned by edits.
//!
//! A leaf, or *piece*, is a connected set of stones in one tile. A node of level L is a connected set
//! of stones in one aligned square of 4^L × 4^L tiles, and its children are the largest nodes below
//! that level. Each node lists its *exits*, the stones that it touches outside its square; a node
//! without exits is a whole block. Levels at which a node would have one child are skipped.
//!
//! A node depends only on cells within two steps of its stones. So an edit removes the pieces of the
//! tiles near it and their ancestors, and the next question regrows those from what is left.

use super::arena::{Arena, Id, NONE};
use super::bits::{Halo, Mask, TileKey, bit_of, flood};
use super::good::Support;
use super::layers::Layers;
use super::tiles::Tiles;
use super::{Cell, Player};

type Level = u8;

/// The `joins_at` of a whole block.
const NEVER: Level = Level::MAX;

/// The lowest level at which two tiles lie in the same square.
fn common_level(a: TileKey, b: TileKey) -> Level {
    (u64::BITS - ((a.x ^ b.x) | (a.y ^ b.y)).leading_zeros()).div_ceil(2) as Level
}

#[derive(Clone, Copy, Debug)]
struct Exit {
    tile: Id,
    /// The level at which this exit comes to be inside the square.
    level: Level,
    stones: Mask,
}

#[derive(Clone, Debug)]
struct Node {
    parent: Id,
    next_sibling: Id,
    /// `NONE` in a piece.
    first_child: Id,
    /// The level of its parent, whether or not that has been grown.
    joins_at: Level,
    /// The players whose stones here support a cell, as a set of `player_bit`s.
    supporters: u64,
    exits: Vec<Exit>,
    /// A piece's tile and stones, and the next piece of that tile.
    tile: Id,
    stones: Mask,
    next_in_tile: Id,
}

impl Node {
    fn new(exits: Vec<Exit>, supporters: u64) -> Self {
        let joins_at = exits.iter().map(|exit| exit.level).min().unwrap_or(NEVER);
        let (parent, next_sibling, first_child, tile, next_in_tile) =
            (NONE, NONE, NONE, NONE, NONE);
        Self {
            parent,
            next_sibling,
            first_child,
            joins_at,
            supporters,
            exits,
            tile,
            stones: 0,
            next_in_tile,
        }
    }
}

/// Players 64 apart share a bit, which costs a wasted visit and never a wrong answer.
fn player_bit(player: Player) -> u64 {
    1 << (player.number() % 64)
}

#[derive(Clone, Debug, Default)]
pub(super) struct Forest {
    nodes: Arena<Node>,
}

impl Forest {
    /// Removes a tile's pieces, given the head of their list, and every node above them.
    #[inline]
    pub fn prune(&mut self, head: &mut Id) {
        let mut piece = std::mem::replace(head, NONE);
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

    fn orphan(&mut self, mut sibling: Id) {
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
        let (piece, _) = pieces.find(|(_, stones)| stones >> bit & 1 != 0)?;
        Some(piece)
    }

    /// Calls `visit` with the tile and stones of each piece under `id`. Given a player, it skips
    /// the branches where that player supports no cell. The depth is at most the 32 levels.
    pub fn for_each_piece(
        &self,
        id: Id,
        supporter: Option<Player>,
        visit: &mut impl FnMut(Id, Mask),
    ) {
        let node = &self.nodes[id];
        if supporter.is_some_and(|player| node.supporters & player_bit(player) == 0) {
            return;
        }
        if node.first_child == NONE {
            return visit(node.tile, node.stones);
        }
        for (child, _) in self.nodes.chain(node.first_child, |node| node.next_sibling) {
            self.for_each_piece(child, supporter, visit);
        }
    }
}

/// Grows nodes on a board with no stale tile.
pub(super) struct Grower<'a> {
    pub forest: &'a mut Forest,
    pub tiles: &'a mut Tiles,
    pub good: &'a Layers<Support>,
    /// How many more pieces it may make. The nodes finished by then stay, so a later try gets further.
    pub budget: usize,
}

impl Grower<'_> {
    /// The root of the block that holds `bit` of a tile, or `None` if the budget ran out.
    pub fn root(&mut self, tile: Id, bit: u32) -> Option<Id> {
        let piece = self.piece(tile, bit)?;
        self.ancestor_below(piece, NEVER)
    }

    /// Adds the first stone of each block whose leading piece is in this tile, or nothing if the budget ran out.
    pub fn list_blocks_led_from(
        &mut self,
        tile: Id,
        firsts: &mut Vec<(TileKey, Mask)>,
    ) -> Option<()> {
        let (mut led, mut left) = (Vec::new(), self.tiles.all[tile].occupied);
        while left != 0 {
            let piece = self.piece(tile, left.trailing_zeros())?;
            left &= !self.forest.nodes[piece].stones;
            let root = self.ancestor_below(piece, NEVER)?;
            if self
                .forest
                .nodes
                .chain(root, |node| node.first_child)
                .any(|(leader, _)| leader == piece)
            {
                led.push(root);
            }
        }
        for root in led {
            let mut first = Cell::new(u64::MAX, u64::MAX);
            self.forest.for_each_piece(root, None, &mut |tile, stones| {
                first = first.min(self.tiles.all[tile].key.cell(stones.trailing_zeros()));
            });
            firsts.push((TileKey::of(first), 1 << bit_of(first)));
        }
        Some(())
    }

    fn piece(&mut self, id: Id, bit: u32) -> Option<Id> {
        let tile = &self.tiles.all[id];
        if let Some(piece) = self.forest.piece_holding(tile.pieces, bit) {
            return Some(piece);
        }
        self.budget = self.budget.checked_sub(1)?;
        let stones = flood(1 << bit, tile.occupied);
        let mut exits = Vec::new();
        Halo::around(stones).for_each_part(tile.key, |key, touched| {
            if key != tile.key
                && let Some(other) = self.tiles.find(key)
                && let stones @ 1.. = touched & self.tiles.all[other].occupied
            {
                exits.push(Exit {
                    tile: other,
                    level: common_level(tile.key, key),
                    stones,
                });
            }
        });
        let supporting = self
            .good
            .in_tile(tile.good)
            .filter(|(_, layer)| layer.value.stones & stones != 0);
        let supporters =
            supporting.fold(0, |players, (_, layer)| players | player_bit(layer.player));
        let piece = self.forest.nodes.add(Node {
            tile: id,
            stones,
            next_in_tile: tile.pieces,
            ..Node::new(exits, supporters)
        });
        self.tiles.all[id].pieces = piece;
        Some(piece)
    }

    /// The largest node above `id` whose level is less than `level`.
    fn ancestor_below(&mut self, mut id: Id, level: Level) -> Option<Id> {
        while self.forest.nodes[id].joins_at < level {
            id = match self.forest.nodes[id].parent {
                NONE => self.grow_parent(id)?,
                parent => parent,
            };
        }
        Some(id)
    }

    /// Floods from `first` through the exits that open at its parent's level. It recurses only to lower levels.
    fn grow_parent(&mut self, first: Id) -> Option<Id> {
        let parent = self.forest.nodes.add(Node::new(Vec::new(), 0));
        let Some((mut exits, supporters)) = self.adopt_connected(parent, first) else {
            self.forest.orphan(first);
            self.forest.nodes.release(parent);
            return None;
        };
        exits.sort_unstable_by_key(|exit| exit.tile);
        exits.dedup_by(|next, kept| {
            kept.stones |= if next.tile == kept.tile {
                next.stones
            } else {
                0
            };
            next.tile == kept.tile
        });
        self.forest.nodes[parent] = Node {
            first_child: first,
            ..Node::new(exits, supporters)
        };
        Some(parent)
    }

    /// Links `first` and all that it reaches as `parent`'s children, and returns their remaining exits and supporters.
    fn adopt_connected(&mut self, parent: Id, first: Id) -> Option<(Vec<Exit>, u64)> {
        let level = self.forest.nodes[first].joins_at;
        let (mut exits, mut supporters) = (Vec::new(), 0);
        self.adopt(parent, first);
        // The list of children is also the queue of the flood.
        let (mut child, mut last) = (first, first);
        while child != NONE {
            supporters |= self.forest.nodes[child].supporters;
            for index in 0..self.forest.nodes[child].exits.len() {
                let mut exit = self.forest.nodes[child].exits[index];
                if exit.level > level {
                    exits.push(exit);
                    continue;
                }
                while exit.stones != 0 {
                    let piece = self.piece(exit.tile, exit.stones.trailing_zeros())?;
                    exit.stones &= !self.forest.nodes[piece].stones;
                    let neighbour = self.ancestor_below(piece, level)?;
                    if self.forest.nodes[neighbour].parent == NONE {
                        self.adopt(parent, neighbour);
                        self.forest.nodes[last].next_sibling = neighbour;
                        last = neighbour;
                    }
                }
            }
            child = self.forest.nodes[child].next_sibling;
        }
        Some((exits, supporters))
    }

    fn adopt(&mut self, parent: Id, child: Id) {
        let node = &mut self.forest.nodes[child];
        (node.parent, node.next_sibling) = (parent, NONE);
    }
}
