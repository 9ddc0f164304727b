//! Stone counts for squares of any size, for a viewport that is zoomed far out.
//!
//! The tiles are the leaves of a binary tree that splits space on x and y in turn, and keeps only
//! the splits that have stones on both sides. Each node counts the stones below it. The counts are
//! right whenever the tree's queue is empty.

use super::arena::{Arena, Id, NONE};
use super::bits::TileKey;
use super::tiles::Tiles;
use super::{Board, Cell, Rect};

/// The `split` of a leaf.
const NO_SPLIT: u32 = 0;

/// The highest bit in which two keys differ, or `NO_SPLIT` if they are equal. The bits of y have
/// the odd numbers, and those of x the even ones.
fn split_between(one: TileKey, other: TileKey) -> u32 {
    let width = |difference: u64| u64::BITS - difference.leading_zeros();
    let x_split = 2 * width(one.x ^ other.x);
    let y_split = (2 * width(one.y ^ other.y)).saturating_sub(1);
    x_split.max(y_split)
}

/// The key's bit at `split`, which says to which child it belongs.
fn side_of(key: TileKey, split: u32) -> usize {
    let coordinate = if split.is_multiple_of(2) {
        key.x
    } else {
        key.y
    };
    let bit = (split - 1) / 2;
    (coordinate >> bit & 1) as usize
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// The leaf that is reached by always taking the fuller child.
    pub key: TileKey,
    pub stones: u64,
    split: u32,
    /// Indexed by `side_of`.
    pub children: [Id; 2],
}

impl Node {
    pub fn is_leaf(&self) -> bool {
        self.split == NO_SPLIT
    }

    /// The aligned square around it has 2 to this power cells on a side.
    pub fn scale(&self) -> u32 {
        const TILE_SCALE: u32 = 3;
        TILE_SCALE + self.split.div_ceil(2)
    }

    pub fn square(&self) -> Rect {
        let Cell { x, y } = self.key.cell(0);
        let low_bits = u64::MAX >> (u64::BITS - self.scale());
        Rect::spanning(
            Cell::new(x & !low_bits, y & !low_bits),
            Cell::new(x | low_bits, y | low_bits),
        )
    }
}

#[derive(Clone, Debug)]
pub(super) struct ClusterTree {
    pub nodes: Arena<Node>,
    root: Id,
    /// The tiles whose count may have changed.
    pub queue: Vec<TileKey>,
}

impl ClusterTree {
    /// An empty tree, with every tile in its queue.
    fn new(tiles: &Tiles) -> Self {
        Self {
            nodes: Arena::default(),
            root: NONE,
            queue: tiles.all.slots().iter().map(|tile| tile.key).collect(),
        }
    }

    /// Sets a tile's count in the subtree at `id`, and returns the subtree's new root. The depth is
    /// at most 122.
    fn set(&mut self, id: Id, key: TileKey, stones: u64) -> Id {
        if id == NONE {
            return self.add_leaf(key, stones);
        }
        let node = self.nodes[id];
        let split = split_between(key, node.key);
        if split > node.split {
            // The tile lies outside this subtree, so it becomes its sibling.
            if stones == 0 {
                return id;
            }
            let mut children = [id; 2];
            children[side_of(key, split)] = self.add_leaf(key, stones);
            return self.add_parent(split, children);
        }
        self.nodes.release(id);
        if node.is_leaf() {
            return self.add_leaf(key, stones);
        }
        let side = side_of(key, node.split);
        let mut children = node.children;
        children[side] = self.set(children[side], key, stones);
        if children[side] == NONE {
            children[1 - side]
        } else {
            self.add_parent(node.split, children)
        }
    }

    /// A tile without stones gets no leaf, but `NONE`.
    fn add_leaf(&mut self, key: TileKey, stones: u64) -> Id {
        if stones == 0 {
            return NONE;
        }
        self.nodes.add(Node {
            key,
            stones,
            split: NO_SPLIT,
            children: [NONE; 2],
        })
    }

    fn add_parent(&mut self, split: u32, children: [Id; 2]) -> Id {
        let [low, high] = children.map(|child| self.nodes[child]);
        let fuller = if high.stones > low.stones { high } else { low };
        self.nodes.add(Node {
            key: fuller.key,
            stones: low.stones + high.stones,
            split,
            children,
        })
    }

    /// The stack with which a walk of the whole tree begins.
    pub fn start_of_walk(&self) -> Vec<Id> {
        if self.root == NONE {
            Vec::new()
        } else {
            vec![self.root]
        }
    }

    /// The bounds of the stones in the tile that reaches nearest to one edge of the board, by
    /// branch and bound. `distance` says how far a rectangle is from that edge.
    fn outermost(&self, tiles: &Tiles, distance: fn(Rect) -> u64) -> Option<Rect> {
        let mut best: Option<Rect> = None;
        let mut stack = self.start_of_walk();
        while let Some(id) = stack.pop() {
            let node = &self.nodes[id];
            let beats_best = |area| best.is_none_or(|best| distance(area) < distance(best));
            if !beats_best(node.square()) {
                continue;
            }
            if node.is_leaf() {
                let bounds = node.key.bounds(tiles.occupied_at(node.key));
                if beats_best(bounds) {
                    best = Some(bounds);
                }
                continue;
            }
            // The nearer child goes on top, so that it is searched first.
            let [low, high] = node.children;
            if distance(self.nodes[low].square()) < distance(self.nodes[high].square()) {
                stack.extend([high, low]);
            } else {
                stack.extend([low, high]);
            }
        }
        best
    }
}

impl Board {
    /// Like [`catch_up`](Self::catch_up), but for the counts of stones, and so for
    /// [`bounds`](Self::bounds).
    pub(crate) fn prepare_clusters(&mut self, budget: usize) -> bool {
        let tree = self
            .cluster_tree
            .get_or_insert_with(|| ClusterTree::new(&self.tiles));
        for _ in 0..budget {
            let Some(key) = tree.queue.pop() else { break };
            let mut stones = 0;
            if let Some(id) = self.tiles.find(key) {
                let tile = &mut self.tiles.all[id];
                tile.queued_for_clusters = false;
                stones = tile.occupied.count_ones();
            }
            tree.root = tree.set(tree.root, key, stones.into());
        }
        tree.queue.is_empty()
    }

    /// The smallest rectangle around all stones, if there are any.
    pub fn bounds(&mut self) -> Option<Rect> {
        self.prepare_clusters(usize::MAX);
        let tree = self.cluster_tree.as_ref()?;
        let left = tree.outermost(&self.tiles, |area| area.min().x)?;
        let bottom = tree.outermost(&self.tiles, |area| area.min().y)?;
        let right = tree.outermost(&self.tiles, |area| u64::MAX - area.max().x)?;
        let top = tree.outermost(&self.tiles, |area| u64::MAX - area.max().y)?;
        Some(left.union(bottom).union(right).union(top))
    }
}
