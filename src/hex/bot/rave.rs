//! Monte Carlo tree search with random games and RAVE, in which a game's result also counts for
//! every cell that the mover had at its end. It knows nothing of Hex but bridges. The lower levels
//! use it, and the higher ones once they have lost.
//!
//! A node's results are always from the view of the side that made its move.

use std::ops::Range;

use fastrand::Rng;

use super::grid::Grid;
use super::playout::Playout;
use crate::hex::{Side, Spot};
use crate::search::budget::Meter;

const VISITS_BEFORE_EXPANSION: f32 = 12.0;
/// A move's own results and its RAVE results count alike after about this many visits.
const RAVE_EQUIVALENCE: f32 = 800.0;
/// A new move starts as an even chance.
const RAVE_PRIOR: Results = Results {
    visits: 8.0,
    wins: 4.0,
};
const MAX_NODES: usize = 1_000_000;

type NodeId = usize;

const ROOT: NodeId = 0;

#[derive(Clone, Copy, Default)]
struct Results {
    visits: f32,
    wins: f32,
}

#[derive(Clone, Default)]
struct Node {
    spot: Spot,
    /// The games that went through it.
    own: Results,
    /// The games through its parent in which its side had its cell at the end.
    rave: Results,
    children: Range<NodeId>,
}

impl Node {
    /// The share of its games that it should win.
    fn value(&self) -> f32 {
        let Self { own, rave, .. } = self;
        let rave_weight = rave.visits / (1.0 + rave.visits / RAVE_EQUIVALENCE);
        (own.wins + rave_weight * rave.wins / rave.visits) / (own.visits + rave_weight)
    }

    /// What the root's moves are ranked by in the end: their wins, with the value as a tie break.
    fn merit(&self) -> f32 {
        self.own.wins + self.value()
    }
}

/// A node on the way down the tree, and the side that is to move there.
#[derive(Clone, Copy)]
struct Step {
    id: NodeId,
    mover: Side,
}

struct Tree<'a> {
    /// Working space.
    grid: Grid,
    nodes: Vec<Node>,
    playout: Playout,
    rng: &'a mut Rng,
}

/// Searches some moves until the meter's task ends, and returns them, best first.
pub fn rank_moves(
    grid: &Grid,
    mover: Side,
    moves: Vec<Spot>,
    meter: &mut Meter,
    rng: &mut Rng,
) -> Vec<Spot> {
    let has_choice = moves.len() > 1;
    let mut tree = Tree {
        grid: grid.clone(),
        nodes: vec![Node::default()],
        playout: Playout::default(),
        rng,
    };
    tree.expand(ROOT, moves);
    let mut path = Vec::new();
    while has_choice && !meter.tick() {
        tree.grid.marks.copy_from_slice(&grid.marks);
        tree.simulate(mover, &mut path);
    }
    let mut ranked = tree.nodes[tree.nodes[ROOT].children.clone()].to_vec();
    ranked.sort_by(|one, other| other.merit().total_cmp(&one.merit()));
    ranked.iter().map(|node| node.spot).collect()
}

impl Tree<'_> {
    /// Goes down the tree, plays on to the end, and credits the result. `path` is working space.
    fn simulate(&mut self, mut mover: Side, path: &mut Vec<Step>) {
        let mut id = ROOT;
        let mut last_move = None;
        path.clear();
        loop {
            path.push(Step { id, mover });
            let node = &self.nodes[id];
            let is_due = node.children.is_empty() && node.own.visits >= VISITS_BEFORE_EXPANSION;
            if is_due && self.nodes.len() < MAX_NODES {
                self.expand(id, self.grid.free_spots().collect());
            }
            let Some(child) = self.select(id) else {
                break;
            };
            let spot = self.nodes[child].spot;
            self.grid.place(spot, mover);
            id = child;
            mover = mover.other();
            last_move = Some(spot);
        }
        let winner = self.playout.run(&mut self.grid, mover, last_move, self.rng);
        for &step in path.iter() {
            self.back_up(step, winner);
        }
    }

    /// The first child with the highest value. A leaf gives none.
    fn select(&self, id: NodeId) -> Option<NodeId> {
        let mut children = self.nodes[id].children.clone();
        let mut best = children.next()?;
        let mut best_value = self.nodes[best].value();
        for child in children {
            let value = self.nodes[child].value();
            if value > best_value {
                best = child;
                best_value = value;
            }
        }
        Some(best)
    }

    fn expand(&mut self, id: NodeId, mut moves: Vec<Spot>) {
        self.rng.shuffle(&mut moves);
        let first = self.nodes.len();
        self.nodes.extend(moves.iter().map(|&spot| Node {
            spot,
            rave: RAVE_PRIOR,
            ..Node::default()
        }));
        self.nodes[id].children = first..self.nodes.len();
    }

    /// Credits the game in the grid to a node on its way, and to the RAVE results of its children.
    fn back_up(&mut self, Step { id, mover }: Step, winner: Side) {
        let mover_won = f32::from(winner == mover);
        let node = &mut self.nodes[id];
        node.own.visits += 1.0;
        node.own.wins += 1.0 - mover_won;
        let children = node.children.clone();
        for child in &mut self.nodes[children] {
            // Who has the cell is a toss-up, so this multiplies instead of branching.
            let played = f32::from(self.grid.has_stone(child.spot, mover));
            child.rave.visits += played;
            child.rave.wins += played * mover_won;
        }
    }
}
