//! The search for any number of players but two: Monte Carlo tree search, in which each plays for
//! their own win, or their own best place. Seat 0 is the bot. As in AlphaZero, the network gives
//! each move its prior and each leaf its value, so no game is played to its end.
//!
//! Alpha-beta would have to assume that all the others act as one, and then nearly every position
//! looks lost. But a bot that takes the others to be as careful as itself stakes its game on their
//! blocks, and loses to beginners. So after each of the bot's first moves the tree can fork, into
//! one branch with careful opponents and one with careless ones.

pub mod moves;

use std::cmp::Reverse;
use std::ops::Range;

use fastrand::Rng;

use super::FEW_SEATS;
use super::layout::Square;
use super::network::{Evaluator, Network, POLICY_PER_LOGIT};
use super::position::Position;
use super::shape::Threat;
use super::turn_order::{Prizes, TurnOrder};
use crate::network::{noisy_logit, softmax};
use crate::search::budget::Meter;
use moves::{Style, moves, shape_logit};

/// The bot's seat.
const BOT: usize = 0;

/// Moves are rated by at least so many, even if the time is up.
const LEAST_SIMULATIONS: u32 = 4;
const MAX_CHILDREN: usize = 16;
const MAX_ROOT_CHILDREN: usize = 48;
const MAX_CARELESS_CHILDREN: usize = 6;
/// The weight of a move's prior against its results, for each unit of a fair share of the prizes.
const EXPLORATION: f32 = 1.3;
/// An untried move is taken to be worth this share of its position.
const FIRST_PLAY_SHARE: f32 = 0.85;
/// The logits of the crowd's policy are divided by this. It was learnt from short searches, and is
/// too sure.
const CROWD_TEMPERATURE: f32 = 2.0;

type NodeId = usize;

const ROOT: NodeId = 0;

/// Its fields are narrow because most of the tree's memory is edges.
#[derive(Clone, Copy)]
struct Edge {
    square: u16,
    prior: f32,
    /// It is `ROOT` until the move has been tried.
    child: u32,
}

impl Edge {
    fn square(self) -> Square {
        self.square.into()
    }

    fn child(self) -> Option<NodeId> {
        Some(self.child as NodeId).filter(|&child| child != ROOT)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// The mover looks for their best move.
    Choice,
    /// The mover is careless, and the edges are taken in proportion to their priors.
    Chance,
    /// The same, but its two edges are not moves. The first leads to careful opponents, and the
    /// second to careless ones.
    Fork,
}

struct Node<const SEATS: usize> {
    visits: u32,
    /// Their sums over the visits.
    prizes: Prizes<SEATS>,
    /// The most likely first. There is none if the game is over for the bot.
    edges: Range<usize>,
    kind: Kind,
}

impl<const SEATS: usize> Node<SEATS> {
    fn mean_prize(&self, seat: usize) -> f32 {
        self.prizes[seat] / self.visits as f32
    }
}

pub struct Mcts<'a, const SEATS: usize> {
    position: &'a mut Position<SEATS>,
    evaluator: Evaluator<'a, SEATS>,
    turns_at_root: TurnOrder<SEATS>,
    turns: TurnOrder<SEATS>,
    nodes: Vec<Node<SEATS>>,
    edges: Vec<Edge>,
    /// The moves made since the root.
    ply: u64,
    /// The share of the simulations in which the opponents are careless.
    careless_share: f32,
    /// Their style in this one, once it has passed the fork.
    opponents: Option<Style>,
}

/// A move from the root, as the search has found it.
pub struct RatedMove<const SEATS: usize> {
    /// The move itself, and then the replies that were tried most, unless the tree forks.
    pub line: Vec<Square>,
    pub visits: u32,
    /// Each seat's mean prize.
    pub shares: Prizes<SEATS>,
}

impl<'a, const SEATS: usize> Mcts<'a, SEATS> {
    /// A search among all the moves but `excluded`.
    pub fn new(
        position: &'a mut Position<SEATS>,
        network: &'a Network,
        turns: TurnOrder<SEATS>,
        excluded: Option<Square>,
    ) -> Self {
        let mut search = Self {
            evaluator: Evaluator::new(network, position),
            position,
            turns_at_root: turns,
            turns,
            nodes: Vec::new(),
            edges: Vec::new(),
            ply: 0,
            careless_share: 0.0,
            opponents: None,
        };
        let mut moves = moves(search.position, &turns, Style::Careful);
        moves.retain(|&square| Some(square) != excluded);
        let prizes = search.evaluate();
        let logits = search.careful_logits(&moves);
        let edges = search.add_edges(&moves, logits, MAX_ROOT_CHILDREN);
        search.nodes.push(Node {
            visits: 1,
            prizes,
            edges,
            kind: Kind::Choice,
        });
        search
    }

    /// Takes the opponents to be careless in this share of the simulations.
    pub fn expect_carelessness(&mut self, share: f32) {
        self.careless_share = share;
    }

    /// Divides the root's logits by `temperature`, and adds up to `noise` to each.
    pub fn add_root_noise(&mut self, temperature: f32, noise: f32, rng: &mut Rng) {
        let edges = &mut self.edges[self.nodes[ROOT].edges.clone()];
        let blurred = |edge: &Edge| noisy_logit(edge.prior, temperature, noise, rng);
        let mut priors: Vec<f32> = edges.iter().map(blurred).collect();
        softmax(&mut priors);
        for (edge, prior) in edges.iter_mut().zip(priors) {
            edge.prior = prior;
        }
        edges.sort_by(|one, other| other.prior.total_cmp(&one.prior));
    }

    pub fn only_move(&self) -> Option<Square> {
        match self.edges[self.nodes[ROOT].edges.clone()] {
            [only] => Some(only.square()),
            _ => None,
        }
    }

    /// Searches for the rest of the budget, and returns the moves that it tried, best first.
    pub fn rate_moves(mut self, meter: &mut Meter, memory_bytes: usize) -> Vec<RatedMove<SEATS>> {
        meter.allow_until(1.0);
        let mut path = Vec::new();
        while !self.nodes[ROOT].edges.is_empty() {
            // A vector needs three times its size while it grows.
            let bytes = 3 * (size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..]));
            let must_stop = meter.is_spent() || bytes > memory_bytes;
            if must_stop && self.nodes[ROOT].visits > LEAST_SIMULATIONS {
                break;
            }
            self.simulate(&mut path);
            meter.spend(self.ply);
            self.return_to_root();
        }
        let most_tried_reply = |&(_, id): &(Square, NodeId)| {
            let is_fork = self.nodes[id].kind == Kind::Fork;
            self.by_visits(id).first().copied().filter(|_| !is_fork)
        };
        let rated = |(square, id): (Square, NodeId)| RatedMove {
            line: std::iter::successors(Some((square, id)), most_tried_reply)
                .map(|(square, _)| square)
                .collect(),
            visits: self.nodes[id].visits,
            shares: std::array::from_fn(|seat| self.nodes[id].mean_prize(seat)),
        };
        self.by_visits(ROOT).into_iter().map(rated).collect()
    }

    /// A node's tried moves and their nodes, the most visited first.
    fn by_visits(&self, id: NodeId) -> Vec<(Square, NodeId)> {
        let edges = self.edges[self.nodes[id].edges.clone()].iter();
        let tried = edges.filter_map(|edge| Some((edge.square(), edge.child()?)));
        let mut tried: Vec<_> = tried.collect();
        tried.sort_by_key(|&(_, child)| Reverse(self.nodes[child].visits));
        tried
    }

    /// Goes down the tree to a leaf, and credits its prizes to the nodes on the way.
    fn simulate(&mut self, path: &mut Vec<NodeId>) {
        path.clear();
        let mut id = ROOT;
        let prizes = loop {
            path.push(id);
            let Some(index) = self.select(id) else {
                break self.turns.prizes();
            };
            self.follow(id, index);
            if let Some(child) = self.edges[index].child() {
                id = child;
                continue;
            }
            id = self.nodes.len();
            self.edges[index].child = id as u32;
            if let Some(prizes) = self.add_node() {
                path.push(id);
                break prizes;
            }
        };
        for &id in path.iter() {
            let node = &mut self.nodes[id];
            node.visits += 1;
            for (sum, prize) in node.prizes.iter_mut().zip(prizes) {
                *sum += prize;
            }
        }
    }

    /// The index of the edge to follow.
    fn select(&self, id: NodeId) -> Option<usize> {
        let node = &self.nodes[id];
        if node.edges.len() < 2 {
            node.edges.clone().next()
        } else if node.kind == Kind::Choice {
            self.most_promising_edge(node)
        } else {
            self.most_overdue_edge(node)
        }
    }

    /// The edge whose visits are furthest behind its prior.
    fn most_overdue_edge(&self, node: &Node<SEATS>) -> Option<usize> {
        let lead = |&index: &usize| {
            let edge = self.edges[index];
            let visits = edge.child().map_or(0, |child| self.nodes[child].visits);
            // The half makes the likeliest of the untried edges come first.
            (visits as f32 + 0.5) / edge.prior
        };
        let edges = node.edges.clone();
        edges.min_by(|one, other| lead(one).total_cmp(&lead(other)))
    }

    /// The edge with the highest upper bound, by the rule known as PUCT.
    fn most_promising_edge(&self, node: &Node<SEATS>) -> Option<usize> {
        let mover = self.turns.mover();
        let fair_share = self.turns_at_root.prize_of(BOT);
        let exploration = EXPLORATION * fair_share * (node.visits as f32).sqrt();
        let mut best = None;
        let mut best_bound = f32::MIN;
        for index in node.edges.clone() {
            let edge = self.edges[index];
            let child = edge.child().map(|child| &self.nodes[child]);
            let (value, visits) = match child {
                Some(child) => (child.mean_prize(mover), child.visits),
                None => (FIRST_PLAY_SHARE * node.mean_prize(mover), 0),
            };
            let bound = value + exploration * edge.prior / (1 + visits) as f32;
            if bound > best_bound {
                best = Some(index);
                best_bound = bound;
            }
            // The other untried moves are less likely than this one.
            if child.is_none() {
                break;
            }
        }
        best
    }

    /// Adds a node for the position, and returns the network's prizes for it. The network is asked
    /// only where a mover has a choice to think about, since elsewhere the search can go straight on.
    fn add_node(&mut self) -> Option<Prizes<SEATS>> {
        let mut prizes = None;
        let (kind, edges) = if !self.turns.is_open_for(BOT) {
            (Kind::Choice, 0..0)
        } else if self.opponents.is_none() && self.careless_share > 0.0 {
            (Kind::Fork, self.add_fork_edges())
        } else if self.opponents == Some(Style::Careless) && self.turns.mover() != BOT {
            (Kind::Chance, self.add_careless_edges())
        } else {
            let moves = moves(self.position, &self.turns, Style::Careful);
            let logits = if moves.len() > 1 {
                prizes = Some(self.evaluate());
                self.careful_logits(&moves)
            } else {
                vec![0.0; moves.len()]
            };
            (Kind::Choice, self.add_edges(&moves, logits, MAX_CHILDREN))
        };
        self.nodes.push(Node {
            visits: 0,
            prizes: [0.0; SEATS],
            edges,
            kind,
        });
        prizes
    }

    fn evaluate(&mut self) -> Prizes<SEATS> {
        let seats: Vec<usize> = self.turns.in_turn().collect();
        let mut chances = self.evaluator.evaluate(self.position, &seats);
        let chances = &mut chances[..seats.len()];
        softmax(chances);
        self.turns.expected_prizes(chances)
    }

    /// The position must have just been evaluated.
    fn careful_logits(&mut self, moves: &[Square]) -> Vec<f32> {
        let is_crowd = SEATS > FEW_SEATS;
        let temperature = if is_crowd { CROWD_TEMPERATURE } else { 1.0 };
        let policies = self.evaluator.policies(moves).iter();
        let as_logit = |&policy: &i32| policy as f32 / (POLICY_PER_LOGIT * temperature);
        let by_network = policies.map(as_logit).collect();
        // The network has learnt only games that the first win ends. For places, it may be better
        // to let a rival win and to look after one's own rows.
        if self.turns.is_for_places() {
            even_mixture(by_network, self.careless_logits(moves))
        } else {
            by_network
        }
    }

    fn careless_logits(&self, moves: &[Square]) -> Vec<f32> {
        let logit = |&square: &Square| shape_logit(self.position, square, self.turns.mover());
        moves.iter().map(logit).collect()
    }

    fn add_careless_edges(&mut self) -> Range<usize> {
        let moves = moves(self.position, &self.turns, Style::Careless);
        let logits = self.careless_logits(&moves);
        self.add_edges(&moves, logits, MAX_CARELESS_CHILDREN)
    }

    fn add_fork_edges(&mut self) -> Range<usize> {
        let shares = [1.0 - self.careless_share, self.careless_share];
        self.push_edges(shares.into_iter().map(|share| (0, share)))
    }

    /// Adds edges for the most likely of some moves.
    fn add_edges(&mut self, moves: &[Square], logits: Vec<f32>, most: usize) -> Range<usize> {
        let mut best: Vec<(Square, f32)> = moves.iter().copied().zip(logits).collect();
        let likelier_first = |one: &(Square, f32), other: &(Square, f32)| {
            other.1.total_cmp(&one.1).then(one.0.cmp(&other.0))
        };
        if best.len() > most {
            best.select_nth_unstable_by(most, likelier_first);
            best.truncate(most);
        }
        best.sort_unstable_by(likelier_first);
        let (squares, mut priors): (Vec<Square>, Vec<f32>) = best.into_iter().unzip();
        softmax(&mut priors);
        self.push_edges(squares.into_iter().zip(priors))
    }

    fn push_edges(&mut self, priors: impl Iterator<Item = (Square, f32)>) -> Range<usize> {
        let start = self.edges.len();
        self.edges.extend(priors.map(|(square, prior)| Edge {
            square: square as u16,
            prior,
            child: ROOT as u32,
        }));
        start..self.edges.len()
    }

    fn follow(&mut self, id: NodeId, index: usize) {
        let node = &self.nodes[id];
        match node.kind {
            Kind::Fork if index == node.edges.start => self.opponents = Some(Style::Careful),
            Kind::Fork => self.opponents = Some(Style::Careless),
            Kind::Choice | Kind::Chance => self.play(self.edges[index].square()),
        }
    }

    fn play(&mut self, square: Square) {
        let mover = self.turns.mover();
        if self.position.threat(square, mover) == Threat::Five {
            self.turns.retire_mover_as_winner();
        } else {
            self.turns.pass_turn();
        }
        self.position.play(square, mover);
        self.ply += 1;
    }

    fn return_to_root(&mut self) {
        for _ in 0..std::mem::take(&mut self.ply) {
            self.position.undo();
        }
        self.turns = self.turns_at_root;
        self.opponents = None;
    }
}

/// The logits of following either of two policies, with even chances.
fn even_mixture(mut one: Vec<f32>, mut other: Vec<f32>) -> Vec<f32> {
    softmax(&mut one);
    softmax(&mut other);
    let pairs = one.into_iter().zip(other);
    pairs.map(|(one, other)| libm::logf(one + other)).collect()
}
