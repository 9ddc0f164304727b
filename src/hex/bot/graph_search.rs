//! Monte Carlo graph search, guided by the network. It is the tree search of AlphaZero (PUCT), but
//! a position that is reached by two orders of moves has one node.
//!
//! Every position is filled in. One that is visited a few times is also analysed, which solves it
//! or narrows its moves. A node's values are from the view of its side to move.

use std::collections::HashMap;

use fastrand::Rng;
use foldhash::fast::FixedState;

use super::analysis::{Analyser, Verdict};
use super::grid::{Grid, Stones};
use super::inferior::Captured;
use super::network::Network;
use super::set::Set;
use crate::hex::{Side, Spot};
use crate::network::softmax;
use crate::search::budget::Meter;

/// The weight of a move's prior against its results.
const EXPLORATION: f32 = 1.0;
/// An untried move is taken to be worse than its position by up to this much.
const FIRST_PLAY_REDUCTION: f32 = 0.12;
/// The policy's logits are divided by this. It was learnt from short searches, and is too sure.
const POLICY_TEMPERATURE: f32 = 1.6;
const VISITS_BEFORE_ANALYSIS: u32 = 2;
/// It bounds the memory: a search ends once it has evaluated this many cells in all.
const MAX_CELLS: usize = 30_000_000;
/// An evaluation counts as one node of a budget for this many cells.
const CELLS_PER_NODE: usize = 4;

/// In self-play the root's logits are divided by this, and then up to so much is added at random.
const EXPLORING_TEMPERATURE: f32 = 1.1;
const EXPLORING_NOISE: f32 = 1.0;

type NodeId = usize;

const ROOT: NodeId = 0;

/// Its fields are narrow because most of the search's memory is untried moves.
#[derive(Clone, Copy)]
struct Move {
    spot: u16,
    /// As a share of `u16::MAX`.
    prior: u16,
}

impl Move {
    fn spot(self) -> Spot {
        self.spot.into()
    }

    fn prior(self) -> f32 {
        f32::from(self.prior) / f32::from(u16::MAX)
    }
}

/// A move that has been tried.
#[derive(Clone, Copy)]
struct Edge {
    choice: Move,
    child: NodeId,
    /// The child may have had more visits, by way of other parents.
    visits: u32,
    /// Whether the move's refutation has been used to rule out others.
    is_refuted: bool,
}

struct Node<const W: usize> {
    stones: Stones<W>,
    mover: Side,
    /// The network's own value.
    estimate: f32,
    /// The mean of that and of the moves' values, by their visits.
    value: f32,
    visits: u32,
    /// Whether the mover wins, if that is proven.
    wins: Option<bool>,
    /// The free cells that the proof needs, or that have ruled moves out so far.
    carrier: Set<W>,
    is_analysed: bool,
    edges: Vec<Edge>,
    /// The most likely last.
    untried: Vec<Move>,
}

impl<const W: usize> Node<W> {
    fn prove(&mut self, wins: bool, carrier: Set<W>) {
        self.wins = Some(wins);
        self.value = f32::from(wins);
        self.carrier = carrier;
    }

    /// Drops its other moves, which the cells of `carrier` rule out. A refuted one stays, to be
    /// played if all lose.
    fn keep_only(&mut self, moves: Set<W>, carrier: Set<W>) {
        self.carrier = self.carrier | carrier;
        self.edges
            .retain(|edge| edge.is_refuted || moves.contains(edge.choice.spot()));
        self.untried.retain(|choice| moves.contains(choice.spot()));
    }
}

pub struct RankedMove {
    pub spot: Spot,
    /// The mover's chance of winning after it.
    pub value: f32,
    pub visits: u32,
    pub proven_to_win: Option<bool>,
    /// The move itself, and then the best replies.
    pub line: Vec<Spot>,
}

pub struct GraphSearch<'a, const W: usize> {
    network: &'a Network,
    rng: Rng,
    /// Working space.
    grid: Grid,
    analyser: Analyser<W>,
    nodes: Vec<Node<W>>,
    transpositions: HashMap<(Stones<W>, Side), NodeId, FixedState>,
}

impl<'a, const W: usize> GraphSearch<'a, W> {
    /// A search among some moves of a position. There must be at least one.
    pub fn new(grid: &Grid, mover: Side, moves: Set<W>, network: &'a Network, rng: Rng) -> Self {
        let mut search = Self {
            network,
            rng,
            grid: grid.clone(),
            analyser: Analyser::default(),
            nodes: Vec::new(),
            transpositions: HashMap::default(),
        };
        let mut root = search.evaluated_node(mover, &Vec::from_iter(moves.iter()));
        root.is_analysed = true;
        search.nodes.push(root);
        search
    }

    /// Makes the root try moves that the network does not favour, so that it can learn of them.
    pub fn add_root_noise(&mut self) {
        let moves = &self.nodes[ROOT].untried;
        let spots: Vec<Spot> = moves.iter().map(|choice| choice.spot()).collect();
        let blurred = |choice: &Move| {
            let prior = choice.prior();
            crate::network::noisy_logit(
                prior,
                EXPLORING_TEMPERATURE,
                EXPLORING_NOISE,
                &mut self.rng,
            )
        };
        let logits = moves.iter().map(blurred).collect();
        self.nodes[ROOT].untried = by_rising_prior(&spots, logits);
    }

    /// The mover's chance of winning.
    pub fn value(&self) -> f32 {
        self.nodes[ROOT].value
    }

    /// Searches until the root is solved or the meter's task ends. It goes on for as long as every
    /// move that it has tried is refuted.
    pub fn grow(&mut self, meter: &mut Meter) {
        let cells = self.grid.cell_count();
        loop {
            let nodes_before = self.nodes.len();
            self.visit(ROOT);
            let evaluated_cells = (self.nodes.len() - nodes_before) * cells;
            let work = 1 + (evaluated_cells / CELLS_PER_NODE) as u64 + self.analyser.take_work();
            let is_full = self.nodes.len() * cells >= MAX_CELLS;
            let must_stop = meter.spend(work) || is_full;
            let root = &self.nodes[ROOT];
            let has_playable_move = root.edges.iter().any(|edge| !edge.is_refuted);
            if root.wins.is_some() || (must_stop && has_playable_move) {
                return;
            }
        }
    }

    /// The moves that have been tried, best first, with lines up to this length.
    pub fn ranking(&self, longest_line: usize) -> Vec<RankedMove> {
        let mut edges = self.nodes[ROOT].edges.clone();
        edges.sort_by(|one, other| self.merit(other).total_cmp(&self.merit(one)));
        let best_reply = |edge: &Edge| {
            let replies = self.nodes[edge.child].edges.iter().copied();
            replies.max_by(|one, other| self.merit(one).total_cmp(&self.merit(other)))
        };
        let ranked = |edge: Edge| RankedMove {
            spot: edge.choice.spot(),
            value: self.value_of(&edge),
            visits: edge.visits,
            proven_to_win: self.nodes[edge.child].wins.map(|wins| !wins),
            line: std::iter::successors(Some(edge), best_reply)
                .take(longest_line)
                .map(|edge| edge.choice.spot())
                .collect(),
        };
        edges.into_iter().map(ranked).collect()
    }

    pub fn evaluations(&self) -> u64 {
        self.nodes.len() as u64
    }

    /// Whether one of the moves is proven to win, or else all of them to lose.
    pub fn proven_to_win(&self) -> Option<bool> {
        self.nodes[ROOT].wins
    }

    /// What moves are ranked by in the end. An open move counts for its visits, weighted by its value
    /// so that one which has lately turned out badly drops back. Proven losses come below zero, and
    /// the best of them took longest to refute.
    fn merit(&self, edge: &Edge) -> f32 {
        let visits = edge.visits as f32;
        match self.nodes[edge.child].wins {
            Some(false) => f32::INFINITY,
            Some(true) => -1.0 / visits,
            None => visits * self.value_of(edge),
        }
    }

    /// The value of a move, for the side that makes it.
    fn value_of(&self, edge: &Edge) -> f32 {
        1.0 - self.nodes[edge.child].value
    }

    /// Goes down from a node to a new position, and updates the values on the way back.
    fn visit(&mut self, id: NodeId) {
        if !self.nodes[id].is_analysed && self.nodes[id].visits >= VISITS_BEFORE_ANALYSIS {
            self.analyse(id);
        }
        if self.nodes[id].wins.is_some() {
            return;
        }
        if let Some(index) = self.select(id) {
            self.nodes[id].edges[index].visits += 1;
            self.visit(self.nodes[id].edges[index].child);
        } else if let Some(choice) = self.nodes[id].untried.pop() {
            self.add_edge(id, choice);
        }
        self.back_up_proofs(id);
        if self.nodes[id].wins.is_none() {
            self.back_up_value(id);
        }
    }

    /// The index of the edge to follow, or `None` if an untried move is more promising.
    fn select(&self, id: NodeId) -> Option<usize> {
        let node = &self.nodes[id];
        let exploration = EXPLORATION * (node.visits as f32).sqrt();
        let tried_prior: f32 = node.edges.iter().map(|edge| edge.choice.prior()).sum();
        let untried_value = node.value - FIRST_PLAY_REDUCTION * tried_prior.sqrt();
        let mut best = None;
        let mut best_bound = match node.untried.last() {
            Some(choice) => untried_value + exploration * choice.prior(),
            None => f32::MIN,
        };
        for (index, edge) in node.edges.iter().enumerate() {
            let bonus = exploration * edge.choice.prior() / (1 + edge.visits) as f32;
            let bound = self.value_of(edge) + bonus;
            if bound > best_bound && self.nodes[edge.child].wins != Some(true) {
                best = Some(index);
                best_bound = bound;
            }
        }
        best
    }

    /// Leaves the position after a move in the grid, filled in, and returns what that has captured.
    fn play(&mut self, id: NodeId, spot: Spot) -> Captured {
        self.grid.load(self.nodes[id].stones);
        self.grid.place(spot, self.nodes[id].mover);
        self.grid.fill_in()
    }

    fn add_edge(&mut self, id: NodeId, choice: Move) {
        let mover = self.nodes[id].mover;
        self.play(id, choice.spot());
        let new_id = self.nodes.len();
        let position = (self.grid.stones(), mover.other());
        let child = *self.transpositions.entry(position).or_insert(new_id);
        if child == new_id {
            let node = self.new_node(mover.other());
            self.nodes.push(node);
        }
        self.nodes[id].edges.push(Edge {
            choice,
            child,
            visits: 1,
            is_refuted: false,
        });
    }

    /// The node of the position in the grid.
    fn new_node(&mut self, mover: Side) -> Node<W> {
        let winner = Side::BOTH.into_iter().find(|&side| self.grid.has_won(side));
        let moves: Vec<Spot> = self.grid.free_spots().collect();
        let mut node = self.evaluated_node(mover, &moves);
        if let Some(winner) = winner {
            node.prove(winner == mover, Set::EMPTY);
            node.is_analysed = true;
        }
        node
    }

    fn evaluated_node(&mut self, mover: Side, moves: &[Spot]) -> Node<W> {
        let prediction = self.network.evaluate(&self.grid, mover, &mut self.rng);
        let logits = moves
            .iter()
            .map(|&spot| prediction.policy[spot] / POLICY_TEMPERATURE)
            .collect();
        Node {
            stones: self.grid.stones(),
            mover,
            estimate: prediction.value,
            value: prediction.value,
            visits: 1,
            wins: None,
            carrier: Set::EMPTY,
            is_analysed: false,
            edges: Vec::new(),
            untried: by_rising_prior(moves, logits),
        }
    }

    fn analyse(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        node.is_analysed = true;
        self.grid.load(node.stones);
        let verdict = self.analyser.analyse(&self.grid, node.mover);
        match verdict {
            Verdict::Won { carrier } => node.prove(true, carrier),
            Verdict::Lost { carrier } => node.prove(false, carrier),
            Verdict::Open { moves, carrier } => node.keep_only(moves, carrier),
        }
    }

    /// Works a node's value out afresh from its children's, since other parents change those too.
    fn back_up_value(&mut self, id: NodeId) {
        let node = &self.nodes[id];
        let mut visits = 1;
        let mut sum = node.estimate;
        // A refuted move will not be played, so its visits say nothing of the value.
        for edge in node.edges.iter().filter(|edge| !edge.is_refuted) {
            visits += edge.visits;
            sum += edge.visits as f32 * self.value_of(edge);
        }
        let node = &mut self.nodes[id];
        node.visits += 1;
        node.value = sum / visits as f32;
    }

    /// Takes in the children that are newly solved. As in the solver, every move outside the carrier
    /// of a refutation loses in the same way.
    fn back_up_proofs(&mut self, id: NodeId) {
        let mover = self.nodes[id].mover;
        while let Some(index) = self.newly_solved_edge(id) {
            let edge = self.nodes[id].edges[index];
            let spot = edge.choice.spot();
            let captured = self.play(id, spot);
            let Node { wins, carrier, .. } = self.nodes[edge.child];
            let node = &mut self.nodes[id];
            if wins == Some(false) {
                return node.prove(true, carrier.with(spot) | captured.cells(mover));
            }
            let refutation = carrier | captured.cells(mover.other());
            node.edges[index].is_refuted = true;
            node.keep_only(refutation, refutation);
        }
        let node = &mut self.nodes[id];
        if node.untried.is_empty() && node.edges.iter().all(|edge| edge.is_refuted) {
            node.prove(false, node.carrier);
        }
    }

    fn newly_solved_edge(&self, id: NodeId) -> Option<usize> {
        let is_new = |edge: &Edge| !edge.is_refuted && self.nodes[edge.child].wins.is_some();
        self.nodes[id].edges.iter().position(is_new)
    }
}

fn by_rising_prior(spots: &[Spot], mut logits: Vec<f32>) -> Vec<Move> {
    softmax(&mut logits);
    let as_move = |(&spot, prior): (&Spot, f32)| Move {
        spot: spot as u16,
        prior: (prior * f32::from(u16::MAX)).ceil() as u16,
    };
    let mut moves: Vec<Move> = spots.iter().zip(logits).map(as_move).collect();
    moves.sort_unstable_by_key(|choice| (choice.prior, choice.spot));
    moves
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hex::Board;
    use crate::search::budget::Budget;

    #[test]
    fn however_soon_it_stops_its_best_move_is_not_refuted_while_another_is_open() {
        let mut rng = Rng::with_seed(1);
        let mut searches_with_a_refutation = 0;
        for _ in 0..300 {
            let mut board = Board::new(5).unwrap();
            for side in [Side::Second, Side::First, Side::Second] {
                board.set(rng.usize(..25), Some(side));
            }
            let grid = Grid::of(&board);
            let moves = grid.free_spots().fold(Set::<1>::EMPTY, Set::with);
            let network = Network::built_in();
            let mut search = GraphSearch::new(&grid, Side::First, moves, network, rng.fork());
            let mut meter = Meter::new(Budget {
                nodes: 0,
                clock: None,
            });
            meter.allow_until(0.0);
            for _ in 0..12 {
                search.grow(&mut meter);
                if search.proven_to_win().is_some() {
                    break;
                }
                let ranking = search.ranking(1);
                assert_eq!(ranking[0].proven_to_win, None, "{board}");
                let is_refuted = |ranked: &RankedMove| ranked.proven_to_win == Some(false);
                searches_with_a_refutation += usize::from(ranking.iter().any(is_refuted));
            }
        }
        assert!(searches_with_a_refutation > 0);
    }
}
