//! The search for any number of players but two: Monte Carlo tree search, in which each plays for
//! their own win, or their own best place. Seat 0 is the bot.
//!
//! Alpha-beta would have to assume that all the others act as one, and then nearly every position
//! looks lost.

use std::cmp::Reverse;
use std::ops::Range;

use fastrand::Rng;

use super::layout::Square;
use super::network::POLICY_PER_LOGIT;
use super::position::Position;
use super::shape::Threat;
use super::turn_order::TurnOrder;
use crate::budget::Meter;

/// The bot's seat.
const BOT: usize = 0;
/// The root's index among the nodes.
const ROOT: usize = 0;

/// Moves are rated by at least so many, even if the time is up.
const LEAST_SIMULATIONS: u32 = 16;
/// It is added to each seat's prizes, so that a few games never look like a certainty.
const PRIZE_PRIOR: f32 = 0.1;
const MOST_CHILDREN: usize = 40;
const MOST_ROOT_CHILDREN: usize = 2 * MOST_CHILDREN;
const VISITS_BEFORE_EXPANDING: u32 = 12;
/// The weight of a move's prior against its results.
const EXPLORATION: f32 = 1.0;
/// Up to this much is added at random to a move's policy before it becomes a prior.
const PRIOR_NOISE: u32 = 8;

const LONGEST_PLAYOUT: usize = 60;
/// How far a playout's moves stray from those that look best.
const PLAYOUT_NOISE: u32 = 16;
/// A result is drawn towards a draw by one part in this many for each move, up to `MOST_DISCOUNT`.
const DISCOUNT_MOVES: f32 = 200.0;
const MOST_DISCOUNT: f32 = 0.5;

/// How often an opponent is taken to make the move that looks best for them alone, instead of the
/// best one.
const GREEDY_SHARE: f32 = 0.8;
/// In an opponent's priors, their own gain counts this many times as much as the policy.
const SELFISHNESS: i32 = 3;
/// In how many simulations the opponents are taken to judge a move by its open windows, and not by
/// its shapes. Nobody knows their taste.
const WINDOW_MODEL_SHARE: f32 = 0.7;
const POLICY_PER_WINDOW: i32 = 16;

#[derive(Clone, Copy, Default)]
struct Node {
    /// The move that leads to it.
    square: Square,
    prior: f32,
    visits: u32,
    /// The prizes of the player who made its move.
    prizes: f32,
    /// Both are 0 until the node is expanded.
    children_start: u32,
    children_end: u32,
}

impl Node {
    fn is_expanded(&self) -> bool {
        self.children_start != 0
    }

    fn children(&self) -> Range<usize> {
        self.children_start as usize..self.children_end as usize
    }

    /// A variant of PUCT: the mean result, counted from one draw, and a bonus for a likely move
    /// that has had few visits.
    fn upper_bound(&self, parent_visits: u32, draw: f32) -> f32 {
        let tries = self.visits as f32 + 1.0;
        let mean = (self.prizes + draw) / tries;
        let decay = tries.sqrt().max(tries / 4.0);
        mean + EXPLORATION * (parent_visits as f32).sqrt() * self.prior / decay
    }
}

/// A node on the way down the tree.
struct Visit {
    node: usize,
    /// Who made its move.
    seat: usize,
}

struct Candidate {
    square: Square,
    policy: i32,
}

/// What the opponents are taken to judge a move by.
#[derive(Clone, Copy)]
enum OpponentModel {
    Shapes,
    OpenWindows,
}

pub struct Mcts<'a, 'b, const SEATS: usize> {
    position: &'a mut Position<'b, SEATS>,
    meter: &'a mut Meter<'b>,
    rng: &'a mut Rng,
    turns_at_root: TurnOrder<SEATS>,
    turns: TurnOrder<SEATS>,
    /// A node's children are next to each other.
    nodes: Vec<Node>,
    /// The moves made since the root.
    ply: usize,
    opponent_model: OpponentModel,
    /// Whether every seat is taken to think as the bot does.
    all_think_alike: bool,
}

/// A move from the root, as the search has found it.
pub struct RatedMove<const SEATS: usize> {
    /// The move itself, and then the replies that were tried most.
    pub line: Vec<Square>,
    /// Each seat's mean prize.
    pub shares: [f32; SEATS],
}

impl<'a, 'b, const SEATS: usize> Mcts<'a, 'b, SEATS> {
    pub fn new(
        position: &'a mut Position<'b, SEATS>,
        meter: &'a mut Meter<'b>,
        rng: &'a mut Rng,
        turns: TurnOrder<SEATS>,
    ) -> Self {
        Self {
            position,
            meter,
            rng,
            turns_at_root: turns,
            turns,
            nodes: vec![Node::default()],
            ply: 0,
            opponent_model: OpponentModel::Shapes,
            all_think_alike: false,
        }
    }

    /// Searches for the rest of the budget, and returns the moves, best first.
    pub fn rank_moves(mut self, memory_bytes: usize) -> Vec<Square> {
        self.meter.allow_until(1.0);
        self.expand(ROOT, BOT, None);
        let children = self.nodes[ROOT].children();
        let mut path = Vec::new();
        while children.len() > 1 && !self.meter.is_spent() {
            self.simulate(&mut path, memory_bytes);
        }
        let mut ranked = self.nodes[children].to_vec();
        ranked.sort_by_key(|child| Reverse(child.visits));
        ranked.iter().map(|child| child.square).collect()
    }

    /// The same without one move, for an estimate that favours nobody: every seat searches as the
    /// bot does.
    pub fn rate_moves(
        mut self,
        excluded: Option<Square>,
        memory_bytes: usize,
    ) -> Vec<RatedMove<SEATS>> {
        self.all_think_alike = true;
        self.meter.allow_until(1.0);
        self.expand(ROOT, BOT, excluded);
        let children = self.nodes[ROOT].children();
        let mut prizes = vec![[0.0; SEATS]; children.len()];
        let mut path = Vec::new();
        while !children.is_empty()
            && (self.nodes[ROOT].visits < LEAST_SIMULATIONS || !self.meter.is_spent())
        {
            let result = self.simulate(&mut path, memory_bytes);
            let Some(first) = path.first() else { break };
            for (seat, sum) in prizes[first.node - children.start]
                .iter_mut()
                .enumerate()
                .take(result.seats())
            {
                *sum += result.prize_of(seat);
            }
        }
        let mut tried: Vec<_> = self.nodes[children]
            .iter()
            .zip(prizes)
            .filter(|(child, _)| child.visits > 0)
            .collect();
        tried.sort_by_key(|(child, _)| Reverse(child.visits));
        let rated = |(child, prizes): (&Node, [f32; SEATS])| RatedMove {
            line: self.most_tried_line(child),
            shares: prizes.map(|sum| (sum + PRIZE_PRIOR) / child.visits as f32),
        };
        tried.into_iter().map(rated).collect()
    }

    fn most_tried_line(&self, first: &Node) -> Vec<Square> {
        let most_tried = |node: &Node| {
            let replies = self.nodes[node.children()].iter();
            replies
                .filter(|reply| reply.is_expanded())
                .max_by_key(|reply| reply.visits)
                .copied()
        };
        std::iter::successors(Some(*first), most_tried)
            .map(|node| node.square)
            .collect()
    }

    fn thinks_as_bot(&self, seat: usize) -> bool {
        seat == BOT || self.all_think_alike
    }

    /// Goes down the tree, plays on to the end, and credits the result to the nodes on the way. It
    /// returns how that game has ended.
    fn simulate(&mut self, path: &mut Vec<Visit>, memory_bytes: usize) -> TurnOrder<SEATS> {
        // A vector needs three times its size while it grows.
        let may_expand = 3 * size_of_val(&self.nodes[..]) < memory_bytes;
        self.opponent_model = if self.rng.f32() < WINDOW_MODEL_SHARE {
            OpponentModel::OpenWindows
        } else {
            OpponentModel::Shapes
        };
        path.clear();
        self.descend(path, may_expand);
        self.playout();
        self.backpropagate(path);
        for _ in 0..self.ply {
            self.position.undo();
        }
        self.ply = 0;
        self.meter.tick();
        std::mem::replace(&mut self.turns, self.turns_at_root)
    }

    /// Plays the moves from the root to a leaf, and pushes their nodes.
    fn descend(&mut self, path: &mut Vec<Visit>, may_expand: bool) {
        let mut index = ROOT;
        loop {
            self.play_immediate_wins();
            if !self.turns.is_open_for(BOT) {
                break;
            }
            let node = self.nodes[index];
            if !node.is_expanded() && node.visits >= VISITS_BEFORE_EXPANDING && may_expand {
                self.expand(index, self.mover(), None);
            }
            let Some(child) = self.select_child(self.nodes[index]) else {
                break;
            };
            path.push(Visit {
                node: child,
                seat: self.mover(),
            });
            self.play(self.nodes[child].square);
            index = child;
        }
    }

    fn select_child(&mut self, parent: Node) -> Option<usize> {
        let mover = self.mover();
        let mut rng = self.rng.fork();
        if !self.thinks_as_bot(mover) && rng.f32() < GREEDY_SHARE {
            let policy =
                |&child: &usize| self.playout_policy(self.nodes[child].square, mover, &mut rng);
            return parent.children().max_by_key(policy);
        }
        let draw = self.draw_value();
        let bound = |&child: &usize| self.nodes[child].upper_bound(parent.visits, draw);
        // In reverse, a tie goes to the first child.
        parent
            .children()
            .rev()
            .max_by(|one, other| bound(one).total_cmp(&bound(other)))
    }

    /// Gives a node its children: the moves that look best, in that order.
    fn expand(&mut self, index: usize, mover: usize, excluded: Option<Square>) {
        let rate = |square| Candidate {
            square,
            policy: self.tree_policy(square, mover),
        };
        let mut candidates: Vec<Candidate> = self
            .moves(mover)
            .filter(|&square| Some(square) != excluded)
            .map(rate)
            .collect();
        for candidate in &mut candidates {
            candidate.policy += self.rng.u32(..PRIOR_NOISE) as i32;
        }
        candidates.sort_by_key(|candidate| -candidate.policy);
        candidates.truncate(if index == ROOT {
            MOST_ROOT_CHILDREN
        } else {
            MOST_CHILDREN
        });

        // The policy was learnt for two players, so it is trusted only loosely.
        let weight = |candidate: &Candidate| {
            let behind_best = candidates[0].policy - candidate.policy;
            1.0 / (1.0 + behind_best as f32 / POLICY_PER_LOGIT)
        };
        let total: f32 = candidates.iter().map(weight).sum();
        self.nodes[index].children_start = self.nodes.len() as u32;
        self.nodes.extend(candidates.iter().map(|candidate| Node {
            square: candidate.square,
            prior: weight(candidate) / total,
            ..Node::default()
        }));
        self.nodes[index].children_end = self.nodes.len() as u32;
    }

    /// Lets each mover win who can, for as long as the bot's result is open.
    fn play_immediate_wins(&mut self) {
        while self.turns.is_open_for(BOT) && self.position.has(self.mover(), Threat::Five) {
            let winner = self.mover();
            self.turns.retire_mover_as_winner();
            // The winning stone matters only to those who play on.
            if self.turns.is_open_for(BOT) {
                let win = self.position.squares_of(winner, Threat::Five).next();
                self.position.play(win.expect("it has a five"), winner);
                self.ply += 1;
            }
        }
    }

    /// Plays the moves that look best until the bot's result is known.
    fn playout(&mut self) {
        for _ in 0..LONGEST_PLAYOUT {
            let mut rng = self.rng.fork();
            self.play_immediate_wins();
            if !self.turns.is_open_for(BOT) {
                return;
            }
            let mover = self.mover();
            let policy = |&square: &Square| self.playout_policy(square, mover, &mut rng);
            let Some(square) = self.moves(mover).max_by_key(policy) else {
                return;
            };
            self.play(square);
        }
    }

    fn backpropagate(&mut self, path: &[Visit]) {
        let draw = self.draw_value();
        // A later win is worth a little less, and a later loss is a little better.
        let discount = (self.ply as f32 / DISCOUNT_MOVES).min(MOST_DISCOUNT);
        self.nodes[ROOT].visits += 1;
        for visit in path {
            let result = self.turns.prize_of(visit.seat);
            let node = &mut self.nodes[visit.node];
            node.visits += 1;
            node.prizes += result + discount * (draw - result);
        }
    }

    fn mover(&self) -> usize {
        self.turns.mover()
    }

    /// Each player's share of a game that nobody wins.
    fn draw_value(&self) -> f32 {
        self.turns_at_root.prize_of(BOT)
    }

    fn play(&mut self, square: Square) {
        self.position.play(square, self.mover());
        self.turns.pass_turn();
        self.ply += 1;
        self.meter.tick();
    }

    /// The squares that `mover` chooses among: those that stop a win, if that is left to them.
    fn moves(&self, mover: usize) -> impl Iterator<Item = Square> + use<'_, 'b, SEATS> {
        let seats = 0..self.turns.seats();
        if let Some(seat) = self.seat_to_block(mover) {
            self.position.squares(seat..seat + 1, Threat::Five)
        } else if seats
            .clone()
            .any(|seat| self.position.has(seat, Threat::Quiet))
        {
            self.position.squares(seats, Threat::Quiet)
        } else {
            self.position.squares(0..1, Threat::Idle)
        }
    }

    /// The opponents mind only the next player. So the bot also minds anyone with two ways to win,
    /// of which they block one.
    fn seat_to_block(&self, mover: usize) -> Option<usize> {
        let mut rivals = self.turns.rivals_of(mover);
        let next = rivals.next()?;
        if self.position.has(next, Threat::Five) {
            return Some(next);
        }
        // For places, a rival's win may cost less than the turn that it takes to delay it.
        if !self.thinks_as_bot(mover) || self.turns.is_for_places() {
            return None;
        }
        rivals.find(|&seat| self.position.count(seat, Threat::Five) > 1)
    }

    /// How good a move looks when its node is made. An opponent thinks mostly of their own rows.
    fn tree_policy(&self, square: Square, mover: usize) -> i32 {
        let policy = self
            .position
            .policy(square, mover, self.turns.rivals_of(mover));
        if self.thinks_as_bot(mover) {
            return policy;
        }
        let own_gain = self.window_policy(square, mover) + self.position.attack(square, mover);
        (policy + SELFISHNESS * own_gain) / (1 + SELFISHNESS)
    }

    /// How good a move looks to a player who does not think ahead. The opponents are not counted on
    /// to defend.
    fn playout_policy(&self, square: Square, mover: usize, rng: &mut Rng) -> i32 {
        let policy = match self.opponent_model {
            _ if self.thinks_as_bot(mover) => {
                self.position
                    .policy(square, mover, self.turns.rivals_of(mover))
            }
            OpponentModel::OpenWindows => self.window_policy(square, mover),
            OpponentModel::Shapes => self.position.attack(square, mover),
        };
        policy + rng.u32(..PLAYOUT_NOISE) as i32
    }

    fn window_policy(&self, square: Square, mover: usize) -> i32 {
        POLICY_PER_WINDOW * self.position.window_score(square, mover)
    }
}
