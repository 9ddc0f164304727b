//! Growing the block forest upward from a stone, within a budget.
//!
//! A node is kept only once it is whole, so the work can stop at any point and go on later.

use super::arena::{Id, NONE};
use super::bits::{Mask, flood};
use super::forest::{Exit, Forest, Level, NEVER, Node, OutOfBudget, player_bit};
use super::good::Support;
use super::layers::Layers;
use super::tiles::{Tile, Tiles};

/// Grows nodes on a board with no stale tile.
pub(super) struct Grower<'a> {
    pub forest: &'a mut Forest,
    pub tiles: &'a mut Tiles,
    pub good: &'a Layers<Support>,
    /// How many more pieces it may make. The nodes finished by then stay, so a later try gets
    /// further.
    pub budget: usize,
}

impl Grower<'_> {
    /// The root of the block that holds `bit` of a tile.
    pub fn root(&mut self, tile: Id, bit: u32) -> Result<Id, OutOfBudget> {
        let piece = self.piece(tile, bit)?;
        self.ancestor_below(piece, NEVER)
    }

    /// The piece that holds `bit` of a tile, which is made if need be.
    pub fn piece(&mut self, id: Id, bit: u32) -> Result<Id, OutOfBudget> {
        let tile = &self.tiles.all[id];
        if let Some(piece) = self.forest.piece_holding(tile.pieces, bit) {
            return Ok(piece);
        }
        if self.budget == 0 {
            return Err(OutOfBudget);
        }
        self.budget -= 1;
        let stones = flood(1 << bit, tile.occupied);
        let exits = self.exits_of(tile, stones);
        let supporters = self.supporters_among(tile, stones);
        let piece = self.forest.nodes.add(Node {
            tile: id,
            stones,
            next_in_tile: tile.pieces,
            ..Node::new(exits, supporters)
        });
        self.tiles.all[id].pieces = piece;
        Ok(piece)
    }

    /// The stones of other tiles that touch `stones`.
    fn exits_of(&self, tile: &Tile, stones: Mask) -> Vec<Exit> {
        let mut exits = Vec::new();
        self.tiles
            .for_each_touched(tile.key.part(stones), |neighbour, touched| {
                exits.push(Exit {
                    tile: neighbour,
                    level: self.forest.grid.common_level(tile.key, touched.key),
                    stones: touched.cells,
                });
            });
        exits
    }

    /// The players who support a cell with one of `stones`, as a set of `player_bit`s.
    fn supporters_among(&self, tile: &Tile, stones: Mask) -> u64 {
        let mut supporters = 0;
        for layer in self.good.in_tile(tile.good) {
            if layer.value.stones & stones != 0 {
                supporters |= player_bit(layer.player);
            }
        }
        supporters
    }

    /// The largest node above `id` whose level is less than `level`.
    pub fn ancestor_below(&mut self, mut id: Id, level: Level) -> Result<Id, OutOfBudget> {
        while self.forest.nodes[id].joins_at < level {
            id = match self.forest.nodes[id].parent {
                NONE => self.grow_parent(id)?,
                parent => parent,
            };
        }
        Ok(id)
    }

    /// Grows the parent of `first`, or else leaves no trace of it. It recurses only to lower
    /// levels.
    fn grow_parent(&mut self, first: Id) -> Result<Id, OutOfBudget> {
        // The children need the parent's id before its contents are known.
        let parent = self.forest.nodes.add(Node::new(Vec::new(), 0));
        let Ok(node) = self.adopt_connected(parent, first) else {
            self.forest.orphan(first);
            self.forest.nodes.release(parent);
            return Err(OutOfBudget);
        };
        self.forest.nodes[parent] = node;
        Ok(parent)
    }

    /// Floods from `first` through the exits that open at its parent's level, links all that it
    /// reaches as `parent`'s children, and returns the node that they make.
    fn adopt_connected(&mut self, parent: Id, first: Id) -> Result<Node, OutOfBudget> {
        let level = self.forest.nodes[first].joins_at;
        let mut remaining_exits = Vec::new();
        let mut supporters = 0;
        self.adopt(parent, first);
        // The list of children is also the queue of the flood.
        let mut child = first;
        let mut last = first;
        while child != NONE {
            supporters |= self.forest.nodes[child].supporters;
            for index in 0..self.forest.nodes[child].exits.len() {
                let exit = self.forest.nodes[child].exits[index];
                if exit.level > level {
                    remaining_exits.push(exit);
                    continue;
                }
                let mut unvisited = exit.stones;
                while unvisited != 0 {
                    let piece = self.piece(exit.tile, unvisited.trailing_zeros())?;
                    unvisited &= !self.forest.nodes[piece].stones;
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
        merge_by_tile(&mut remaining_exits);
        Ok(Node {
            first_child: first,
            ..Node::new(remaining_exits, supporters)
        })
    }

    fn adopt(&mut self, parent: Id, child: Id) {
        let node = &mut self.forest.nodes[child];
        node.parent = parent;
        node.next_sibling = NONE;
    }
}

/// Makes one exit of all those that lead to the same tile.
fn merge_by_tile(exits: &mut Vec<Exit>) {
    exits.sort_unstable_by_key(|exit| exit.tile);
    exits.dedup_by(|next, kept| {
        let same_tile = next.tile == kept.tile;
        if same_tile {
            kept.stones |= next.stones;
        }
        same_tile
    });
}
