//! Stone counts for squares of any size, for a viewport that is zoomed far out.
//!
//! The tiles are the leaves of a binary tree that splits space on x and y in turn, and keeps only
//! the splits that have stones on both sides. Each node counts the stones below it.

use super::arena::{Arena, Id, NONE};
use super::bits::TileKey;
use super::{Board, Cell, Rect};

/// Some stones that lie close together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cluster {
    /// The corner of an 8 × 8 square that holds one of them, where they are thickest.
    pub near: Cell,
    /// How many they are.
    pub size: u64,
}

/// The highest bit in which two keys differ, with y's bits at the odd numbers and x's at the even. 0 for none.
fn split_between(a: TileKey, b: TileKey) -> u32 {
    let width = |difference: u64| u64::BITS - difference.leading_zeros();
    (2 * width(a.x ^ b.x)).max((2 * width(a.y ^ b.y)).saturating_sub(1))
}

fn side_of(key: TileKey, split: u32) -> usize {
    let coordinate = if split.is_multiple_of(2) {
        key.x
    } else {
        key.y
    };
    (coordinate >> ((split - 1) / 2) & 1) as usize
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The leaf that is reached by always taking the fuller child.
    key: TileKey,
    stones: u64,
    /// 0 in a leaf.
    split: u32,
    children: [Id; 2],
}

impl Node {
    /// The aligned square around it has 2 to this power cells on a side.
    fn scale(&self) -> u32 {
        self.split.div_ceil(2) + 3
    }

    fn square(&self) -> Rect {
        let (Cell { x, y }, within) = (self.key.cell(0), u64::MAX >> (u64::BITS - self.scale()));
        Rect::spanning(
            Cell::new(x & !within, y & !within),
            Cell::new(x | within, y | within),
        )
    }
}

#[derive(Clone, Debug)]
pub(super) struct ClusterTree {
    nodes: Arena<Node>,
    root: Id,
    /// The tiles whose count may have changed.
    pub queue: Vec<TileKey>,
}

impl ClusterTree {
    /// Sets a tile's count in the subtree at `id`, and returns the subtree's new root. The depth is at most 122.
    fn set(&mut self, id: Id, key: TileKey, stones: u64) -> Id {
        let leaf = Node {
            key,
            stones,
            split: 0,
            children: [NONE; 2],
        };
        if id == NONE {
            return if stones == 0 {
                NONE
            } else {
                self.nodes.add(leaf)
            };
        }
        let Node {
            split,
            mut children,
            ..
        } = self.nodes[id];
        let apart = split_between(key, self.nodes[id].key);
        if apart > split {
            if stones == 0 {
                return id;
            }
            children = [id; 2];
            children[side_of(key, apart)] = self.nodes.add(leaf);
            return self.join(apart, children);
        }
        self.nodes.release(id);
        if split == 0 {
            return self.set(NONE, key, stones);
        }
        let side = side_of(key, split);
        children[side] = self.set(children[side], key, stones);
        if children[side] == NONE {
            children[1 - side]
        } else {
            self.join(split, children)
        }
    }

    fn join(&mut self, split: u32, children: [Id; 2]) -> Id {
        let [low, high] = children.map(|child| self.nodes[child]);
        let key = if high.stones > low.stones {
            high.key
        } else {
            low.key
        };
        self.nodes.add(Node {
            key,
            stones: low.stones + high.stones,
            split,
            children,
        })
    }

    fn clusters(&self, area: Rect, scale: u32) -> Vec<Cluster> {
        let (mut clusters, mut todo) = (
            Vec::new(),
            Vec::from_iter((self.root != NONE).then_some(self.root)),
        );
        while let Some(id) = todo.pop() {
            let node = &self.nodes[id];
            if !node.square().overlaps(area) {
                continue;
            }
            if node.split == 0 || node.scale() <= scale {
                clusters.push(Cluster {
                    near: node.key.cell(0),
                    size: node.stones,
                });
            } else {
                todo.extend(node.children);
            }
        }
        clusters
    }

    /// The `exact` bounds of the tile nearest one side of the board. `cost` is a rectangle's distance from that side.
    fn outermost(
        &self,
        cost: impl Fn(Rect) -> u64,
        exact: impl Fn(TileKey) -> Rect,
    ) -> Option<Rect> {
        let (mut best, mut todo) = (
            None::<Rect>,
            Vec::from_iter((self.root != NONE).then_some(self.root)),
        );
        while let Some(id) = todo.pop() {
            let node = &self.nodes[id];
            if best.is_some_and(|best| cost(best) <= cost(node.square())) {
                continue;
            }
            if node.split == 0 {
                best = best
                    .into_iter()
                    .chain([exact(node.key)])
                    .min_by_key(|&found| cost(found));
            } else {
                let [a, b] = node.children;
                todo.extend(
                    if cost(self.nodes[a].square()) < cost(self.nodes[b].square()) {
                        [b, a]
                    } else {
                        [a, b]
                    },
                );
            }
        }
        best
    }
}

impl Board {
    /// Like [`catch_up`](Self::catch_up), but for [`clusters`](Self::clusters) and [`bounds`](Self::bounds).
    pub(crate) fn prepare_clusters(&mut self, budget: usize) -> bool {
        let tree = self.cluster_tree.get_or_insert_with(|| ClusterTree {
            nodes: Arena::default(),
            root: NONE,
            queue: self.tiles.all.slots().iter().map(|tile| tile.key).collect(),
        });
        for _ in 0..budget {
            let Some(key) = tree.queue.pop() else { break };
            let stones = self.tiles.find(key).map_or(0, |id| {
                self.tiles.all[id].queued_for_clusters = false;
                self.tiles.all[id].occupied.count_ones()
            });
            tree.root = tree.set(tree.root, key, stones.into());
        }
        tree.queue.is_empty()
    }

    /// Does all the upkeep that [`prepared_clusters`](Self::prepared_clusters) needs, and asks it.
    pub(crate) fn clusters(&mut self, area: Rect, scale: u32) -> Vec<Cluster> {
        self.prepare_clusters(usize::MAX);
        self.prepared_clusters(area, scale).unwrap_or_default()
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

    /// The smallest rectangle around all stones, if there are any.
    pub fn bounds(&mut self) -> Option<Rect> {
        self.prepare_clusters(usize::MAX);
        let exact = |key: TileKey| {
            self.tiles.find(key).map_or(key.cell(0).into(), |id| {
                key.bounds(self.tiles.all[id].occupied)
            })
        };
        let costs: [fn(Rect) -> u64; 4] =
            [|r| r.min().x, |r| r.min().y, |r| !r.max().x, |r| !r.max().y];
        costs
            .into_iter()
            .filter_map(|cost| self.cluster_tree.as_ref()?.outermost(cost, exact))
            .reduce(Rect::union)
    }
}
