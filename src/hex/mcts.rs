//! Monte Carlo tree search with RAVE. A position that is visited often is analysed, which solves it
//! or narrows its moves.
//!
//! A node's results are always from the view of the side that made its move.

use std::ops::Range;

use fastrand::Rng;

use super::analysis::{Analyser, Verdict};
use super::grid::Grid;
use super::playout::Playout;
use super::ring::Mark;
use super::set::Set;
use super::{Side, Spot};
use crate::budget::Meter;

const VISITS_BEFORE_EXPANSION: f32 = 12.0;
const VISITS_BEFORE_ANALYSIS: f32 = 80.0;
/// A move's own results and its RAVE results count alike after about this many visits.
const RAVE_EQUIVALENCE: f32 = 800.0;
/// A new move starts as an even chance.
const RAVE_PRIOR: Results = Results {
    visits: 8.0,
    wins: 4.0,
};
const MAX_NODES: usize = 2_000_000;

/// The values of solved moves lie beyond any share of wins.
const PROVEN_WIN_VALUE: f32 = 2.0;
const PROVEN_LOSS_VALUE: f32 = -1.0;
/// In the final ranking, a proven win outweighs any number of won playouts.
const PROVEN_WIN_BONUS: f32 = 1e9;
/// A proven loss forfeits this share of its won playouts. The rest ranks it among other losses.
const PROVEN_LOSS_FORFEIT: f32 = 0.999;

type NodeId = usize;

const ROOT: NodeId = 0;

#[derive(Clone, Copy, Default)]
struct Results {
    visits: f32,
    wins: f32,
}

/// A range of the tree's nodes.
#[derive(Clone, Copy, Default)]
struct Children {
    first: u32,
    end: u32,
}

impl Children {
    fn ids(self) -> Range<NodeId> {
        self.first as NodeId..self.end as NodeId
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    spot: u16,
    /// Once it is analysed, the index of its position, filled in.
    position: Option<u32>,
    /// Whether its move is known to win, or to lose.
    proven_to_win: Option<bool>,
    /// The games that went through it.
    own: Results,
    /// The games through its parent in which its side had its cell at the end.
    rave: Results,
    children: Children,
}

impl Node {
    /// The root is nobody's child, so children never start there.
    fn is_expanded(&self) -> bool {
        self.children.first as NodeId != ROOT
    }

    /// The share of its games that it should win.
    fn value(&self) -> f32 {
        if let Some(wins) = self.proven_to_win {
            return if wins {
                PROVEN_WIN_VALUE
            } else {
                PROVEN_LOSS_VALUE
            };
        }
        let Self { own, rave, .. } = self;
        let rave_weight = rave.visits / (1.0 + rave.visits / RAVE_EQUIVALENCE);
        (own.wins + rave_weight * rave.wins / rave.visits) / (own.visits + rave_weight)
    }

    /// What the root's moves are ranked by in the end: their wins, with the value as a tie break.
    fn merit(&self) -> f32 {
        let merit = self.own.wins + self.value();
        match self.proven_to_win {
            None => merit,
            Some(true) => merit + PROVEN_WIN_BONUS,
            Some(false) => merit - self.own.wins * PROVEN_LOSS_FORFEIT,
        }
    }
}

/// A node on the way down the tree, and the side that is to move there.
#[derive(Clone, Copy)]
struct Step {
    id: NodeId,
    mover: Side,
}

pub struct RankedMove {
    pub spot: Spot,
    /// The share of its games that were won.
    pub value: f32,
    pub proven_to_win: Option<bool>,
    /// The move itself, and then the replies that were tried most.
    pub line: Vec<Spot>,
}

pub struct Tree<'a, const W: usize> {
    mover: Side,
    grid: Grid,
    nodes: Vec<Node>,
    /// The marks of the root and of each analysed node.
    positions: Vec<Vec<Mark>>,
    /// `None` for a player who knows no virtual connections.
    analyser: Option<Analyser<W>>,
    playout: Playout,
    rng: &'a mut Rng,
}

impl<'a, const W: usize> Tree<'a, W> {
    pub fn new(
        grid: &Grid,
        mover: Side,
        moves: Vec<Spot>,
        analyses: bool,
        rng: &'a mut Rng,
    ) -> Self {
        let root = Node {
            position: Some(0),
            ..Node::default()
        };
        let mut tree = Self {
            mover,
            grid: grid.clone(),
            nodes: vec![root],
            positions: vec![grid.marks.clone()],
            analyser: analyses.then(Analyser::default),
            playout: Playout::default(),
            rng,
        };
        tree.expand(ROOT, moves);
        tree
    }

    /// Searches until the root is solved or the meter's task ends. Returns the moves, best first.
    pub fn search(mut self, meter: &mut Meter) -> Vec<RankedMove> {
        let has_choice = self.nodes[ROOT].children.ids().len() > 1;
        if has_choice {
            self.grow(meter);
        }
        self.ranking(1)
    }

    /// The same, but it searches an only move too, and gives lines up to this length.
    pub fn rate(mut self, meter: &mut Meter, longest_line: usize) -> Vec<RankedMove> {
        self.grow(meter);
        self.ranking(longest_line)
    }

    fn grow(&mut self, meter: &mut Meter) {
        let mut path = Vec::new();
        while self.nodes[ROOT].proven_to_win.is_none() && !meter.tick() {
            self.simulate(&mut path);
            if let Some(analyser) = &mut self.analyser {
                meter.spend(analyser.take_work());
            }
        }
    }

    fn ranking<'s>(&'s self, longest_line: usize) -> Vec<RankedMove> {
        let best_reply = |node: &&Node| self.best_reply_to(node.children);
        let mut moves: Vec<&Node> = self.nodes[self.nodes[ROOT].children.ids()].iter().collect();
        moves.sort_by(|one, other| other.merit().total_cmp(&one.merit()));
        let ranked = |node: &'s Node| RankedMove {
            spot: node.spot.into(),
            value: node.value(),
            proven_to_win: node.proven_to_win,
            line: std::iter::successors(Some(node), best_reply)
                .take(longest_line)
                .map(|node| node.spot.into())
                .collect(),
        };
        moves.into_iter().map(ranked).collect()
    }

    /// Among those that were tried often enough to be expanded.
    fn best_reply_to(&self, replies: Children) -> Option<&Node> {
        let tried = self.nodes[replies.ids()]
            .iter()
            .filter(|reply| reply.is_expanded());
        tried.max_by(|one, other| one.merit().total_cmp(&other.merit()))
    }

    /// Goes down the tree, plays on to the end, and credits the result. `path` is working space.
    fn simulate(&mut self, path: &mut Vec<Step>) {
        let mut id = ROOT;
        let mut mover = self.mover;
        let mut last_move = None;
        path.clear();
        loop {
            path.push(Step { id, mover });
            self.enter(id, mover);
            let Some(child) = self.select(id) else {
                break;
            };
            // The best move is solved, so this position is.
            if let Some(wins) = self.nodes[child].proven_to_win {
                self.nodes[id].proven_to_win = Some(!wins);
                break;
            }
            let spot = Spot::from(self.nodes[child].spot);
            self.grid.place(spot, mover);
            id = child;
            mover = mover.other();
            last_move = Some(spot);
        }
        let winner = match self.nodes[id].proven_to_win {
            Some(true) => mover.other(),
            Some(false) => mover,
            None => self.playout.run(&mut self.grid, mover, last_move, self.rng),
        };
        for &step in path.iter() {
            self.back_up(step, winner);
        }
    }

    /// Loads a node's position if it has one, and expands or analyses the node once that is due.
    fn enter(&mut self, id: NodeId, mover: Side) {
        let node = self.nodes[id];
        if let Some(index) = node.position {
            self.grid
                .marks
                .copy_from_slice(&self.positions[index as usize]);
        }
        if !node.is_expanded() {
            if node.own.visits >= VISITS_BEFORE_EXPANSION && self.nodes.len() < MAX_NODES {
                self.expand(id, self.grid.free_spots().collect());
            }
        } else if node.position.is_none() && node.own.visits >= VISITS_BEFORE_ANALYSIS {
            self.analyse(id, mover);
        }
    }

    /// The first child with the highest value. A leaf or a solved node gives none.
    fn select(&self, id: NodeId) -> Option<NodeId> {
        if self.nodes[id].proven_to_win.is_some() {
            return None;
        }
        let mut children = self.nodes[id].children.ids();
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
        let first = self.nodes.len() as u32;
        self.nodes.extend(moves.iter().map(|&spot| Node {
            spot: spot as u16,
            rave: RAVE_PRIOR,
            ..Node::default()
        }));
        let end = self.nodes.len() as u32;
        self.nodes[id].children = Children { first, end };
    }

    fn analyse(&mut self, id: NodeId, mover: Side) {
        let Some(analyser) = &mut self.analyser else {
            return;
        };
        self.grid.fill_in();
        self.nodes[id].position = Some(self.positions.len() as u32);
        self.positions.push(self.grid.marks.clone());
        match analyser.analyse(&self.grid, mover) {
            Verdict::Won { .. } => self.nodes[id].proven_to_win = Some(false),
            Verdict::Lost { .. } => self.nodes[id].proven_to_win = Some(true),
            Verdict::Open { moves, .. } => self.prune(id, moves),
        }
    }

    /// Keeps only the children that make one of these moves.
    fn prune(&mut self, id: NodeId, moves: Set<W>) {
        let range = self.nodes[id].children;
        let children = &mut self.nodes[range.ids()];
        let is_kept = |child: &Node| moves.contains(child.spot.into());
        children.sort_by_key(|child| !is_kept(child));
        // Their own children may be on cells that have just been filled in.
        for child in children.iter_mut() {
            child.children = Children::default();
            child.position = None;
        }
        let kept = children.partition_point(is_kept);
        self.nodes[id].children.end = range.first + kept as u32;
    }

    /// Credits the game in the grid to a node on its way, and to the RAVE results of its children.
    fn back_up(&mut self, Step { id, mover }: Step, winner: Side) {
        let mover_won = f32::from(winner == mover);
        let node = &mut self.nodes[id];
        node.own.visits += 1.0;
        node.own.wins = node.own.wins + 1.0 - mover_won;
        let children = node.children.ids();
        for child in &mut self.nodes[children] {
            // Who has the cell is a toss-up, so this multiplies instead of branching.
            let played = f32::from(self.grid.has_stone(child.spot.into(), mover));
            child.rave.visits += played;
            child.rave.wins += played * mover_won;
        }
    }
}
