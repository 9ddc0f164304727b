//! The searches, and the choice among them. `docs/internals/bots.md` explains them.
//!
//! A bot sees only an [`Excerpt`]. With the same excerpt, seed and node budget, it gives the same
//! move.

pub mod alpha_beta;
mod forcing;
mod glance;
mod group_rating;
mod hash;
mod last_turns;
pub mod layout;
pub mod line_table;
mod manner;
pub mod mcts;
pub mod network;
pub mod position;
mod proof;
mod rating;
pub mod shape;
pub mod sight;
mod swap2;
#[cfg(test)]
mod tests;
pub mod turn_order;

use std::cell::RefCell;

use fastrand::Rng;

use super::Level;
use super::excerpt::Excerpt;
use crate::search::budget::{Budget, Meter};
use crate::{Cell, Rules};
use alpha_beta::{AlphaBeta, TranspositionTable};
use hash::mix;
use layout::{Layout, Square};
use manner::{Manner, thoughtful_share};
use mcts::Mcts;
use network::{Evaluator, MAX_SEARCHED_SEATS, Network, POLICY_PER_LOGIT};
use position::Position;
use proof::Prover;
use turn_order::TurnOrder;

/// A position with this many seats is faster, and is enough for most games. Three players up to this
/// many are called a group, and more a crowd.
pub const FEW_SEATS: usize = 4;
const MOVES_HINTED: usize = 3;
/// Moves whose scores are this close may be chosen by the seed.
const TIE_BREAK_RANGE: u64 = 16;
/// A transposition table needs no more than this for each node that may be searched.
pub const TABLE_BYTES_PER_NODE: u64 = 32;

/// Up to this much is added to the logits of the tree search's first moves, for variety.
const PRIOR_NOISE: f32 = 0.25;
/// In this share of its simulations, the tree search takes the opponents to be careless.
const CARELESS_SHARE_IN_A_GROUP: f32 = 0.4;
/// It is less likely that a whole crowd is.
const CARELESS_SHARE_IN_A_CROWD: f32 = 0.1;

/// The shares of the budget at which the searches for a two-player hint's moves end.
const HINT_DEADLINES: [f64; MOVES_HINTED] = [0.4, 0.55, 0.7];
/// The share at which the search for any proof then ends. The rest is for proving the best move.
const HINT_PROOF_DEADLINE: f64 = 0.8;
/// The share of the budget in which a proof is sought before a Monte Carlo search.
const MCTS_PROOF_DEADLINE: f64 = 0.1;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice {
    /// The best first. There is none only if no stone can be placed.
    pub moves: Vec<Cell>,
    /// Empty unless a win is proven: then everyone's moves in turn, against the longest defence.
    pub win: Vec<Cell>,
    pub nodes: u64,
}

#[derive(Clone, Copy)]
pub struct Bot<'a> {
    pub level: Level,
    pub seed: u64,
    pub budget: Budget<'a>,
    /// The memory for its transposition table or its tree.
    pub memory_bytes: usize,
    /// Alpha-beta deepens its search no further than this.
    pub most_depth: u32,
    /// What its earlier searches have found. With that, a seed no longer repeats a move.
    pub table: Option<&'a RefCell<TranspositionTable>>,
}

impl<'a> Bot<'a> {
    /// With no limit on its depth, and no memory of earlier searches.
    pub fn new(level: Level, seed: u64, budget: Budget<'a>, memory_bytes: usize) -> Self {
        Self {
            level,
            seed,
            budget,
            memory_bytes,
            most_depth: u32::MAX,
            table: None,
        }
    }

    /// `None` only on a full board, or if every free cell is a foul.
    pub fn choose(self, excerpt: &Excerpt) -> Option<Cell> {
        self.think(excerpt, 1).moves.first().copied()
    }

    /// A hint: the best few moves, and a forced win if it can prove one.
    pub fn advise(self, excerpt: &Excerpt) -> Advice {
        self.think(excerpt, MOVES_HINTED)
    }

    /// Up to so many moves. With more than one it also looks for a proof.
    pub fn think(self, excerpt: &Excerpt, moves_wanted: usize) -> Advice {
        let mut rng = self.rng_for(excerpt);
        if thoughtful_share(self.level).is_some_and(|share| rng.f32() < share) {
            let level = Level::Strong;
            return Self { level, ..self }.think(excerpt, moves_wanted);
        }
        let manner = self.manner();
        // It takes no win and makes no block but those that it notices.
        if let Manner::Glance(_) = manner
            && excerpt.is_searched()
        {
            let mut advice = self.search(excerpt, moves_wanted, rng);
            advice.fall_back_on(excerpt.free_cell);
            return advice;
        }
        // A beginner who overlooks the threats may overlook its own win too.
        let is_careful = manner.oversights() == 0.0;
        let is_alert = is_careful || rng.f32() >= manner.oversights();
        if let Some(&win) = excerpt.wins.mover.first()
            && (is_alert || rng.bool())
        {
            return Advice {
                moves: excerpt
                    .wins
                    .mover
                    .iter()
                    .copied()
                    .take(moves_wanted)
                    .collect(),
                win: vec![win],
                nodes: 0,
            };
        }
        if is_careful && let Some(mut advice) = self.play_for_points(excerpt) {
            advice.moves.truncate(moves_wanted);
            return advice;
        }
        let mut blocks = excerpt.wins.next_player.clone();
        blocks.retain(|cell| {
            is_alert && !excerpt.is_block_wasted() && !excerpt.forbidden.contains(cell)
        });
        if moves_wanted == 1 && blocks.len() == 1 {
            return Advice::without_proof(blocks);
        }

        let mut advice = self.search(excerpt, moves_wanted, rng);
        // The excerpt lists the wins of the whole board, but a search sees only its patches.
        if !blocks.is_empty() {
            advice.restrict_to(&blocks);
        }
        advice.fall_back_on(excerpt.free_cell);
        advice.moves.truncate(moves_wanted);
        advice
    }

    /// Each position draws its own numbers from the seed.
    fn rng_for(self, excerpt: &Excerpt) -> Rng {
        let mut hash = mix(self.seed);
        for (cell, _) in &excerpt.stones {
            hash ^= mix(mix(cell.x) ^ cell.y);
        }
        Rng::with_seed(hash)
    }

    /// Runs the search that suits the rules and the level.
    fn search(self, excerpt: &Excerpt, moves_wanted: usize, mut rng: Rng) -> Advice {
        let rules = excerpt.rules;
        if excerpt.stones.is_empty() {
            Advice::without_proof(vec![opening_move(rules, &mut rng)])
        } else if !excerpt.is_searched() {
            Advice::without_proof(excerpt.long_row_moves.clone())
        } else if !matches!(self.manner(), Manner::Search(_)) {
            self.greedy(excerpt, rng)
        } else if excerpt.players_left() == 2 {
            self.alpha_beta(excerpt, moves_wanted, rng)
        } else if excerpt.players_left() <= FEW_SEATS as u64 {
            self.mcts::<FEW_SEATS>(excerpt, moves_wanted, rng)
        } else {
            self.mcts::<MAX_SEARCHED_SEATS>(excerpt, moves_wanted, rng)
        }
    }

    /// Takes the move that looks best, give or take the level's carelessness.
    fn greedy(self, excerpt: &Excerpt, rng: Rng) -> Advice {
        if excerpt.players_left() == 2 {
            self.greedy_with_seats::<2>(excerpt, rng)
        } else if excerpt.players_left() <= FEW_SEATS as u64 {
            self.greedy_with_seats::<FEW_SEATS>(excerpt, rng)
        } else {
            self.greedy_with_seats::<MAX_SEARCHED_SEATS>(excerpt, rng)
        }
    }

    fn greedy_with_seats<const SEATS: usize>(self, excerpt: &Excerpt, mut rng: Rng) -> Advice {
        let mut position = Position::<SEATS>::new(excerpt);
        let players = excerpt.players_left().min(SEATS as u64) as usize;
        let mut candidates = Vec::new();
        position.candidates(&mut candidates);
        candidates.retain(|&square| !position.is_foul(square, 0));
        let (blur, noise) = match self.manner() {
            Manner::Glance(glance) => {
                let best = glance.choose(&position, players, &candidates, &mut rng);
                return Advice::from_squares(&position.layout, best.as_slice(), None, 0);
            }
            Manner::Guess { blur, noise, .. } => (blur, noise),
            Manner::Search(_) => unreachable!("a level that searches is not greedy"),
        };
        let mut evaluator = Evaluator::new(network_for(excerpt), &position);
        evaluator.evaluate(&position, &Vec::from_iter(0..players));
        let policies = evaluator.policies(&candidates);

        let blur = (blur * POLICY_PER_LOGIT) as i32;
        let noise = (noise * POLICY_PER_LOGIT) as u32;
        let cap = policies.iter().max().map_or(0, |best| best - blur);
        let rated = candidates.iter().zip(policies);
        let best = rated.max_by_key(|&(_, &policy)| policy.min(cap) + rng.u32(..noise) as i32);
        let best = best.map(|(&square, _)| square);
        Advice::from_squares(&position.layout, best.as_slice(), None, 0)
    }

    fn alpha_beta(self, excerpt: &Excerpt, moves_wanted: usize, mut rng: Rng) -> Advice {
        let mut position = Position::<2>::new(excerpt);
        let mut meter = self.meter();
        let salt = rng.u64(..);
        let tie_break = |square: Square| (mix(salt ^ square as u64) % TIE_BREAK_RANGE) as i32;
        let is_hint = moves_wanted > 1;
        let deadlines: &[f64] = if is_hint { &HINT_DEADLINES } else { &[1.0] };

        let mut best = Vec::new();
        self.with_alpha_beta(&mut position, &mut meter, excerpt, |search| {
            for &deadline in deadlines {
                if let Some(found) = search.best_move(&best, deadline, Some(&tie_break)) {
                    best.push(found.square);
                }
            }
        });

        let mut win = None;
        if is_hint && let Some(mut prover) = Prover::new(&mut position, &mut meter, excerpt) {
            win = prover.prove(None, HINT_PROOF_DEADLINE);
            if win.is_none()
                && let Some(&best_move) = best.first()
            {
                win = prover.prove(Some(best_move), 1.0);
            }
        }
        Advice::from_squares(&position.layout, &best, win, meter.nodes)
    }

    fn mcts<const SEATS: usize>(
        self,
        excerpt: &Excerpt,
        moves_wanted: usize,
        mut rng: Rng,
    ) -> Advice {
        let mut position = Position::<SEATS>::new(excerpt);
        let mut meter = self.meter();
        let prover = Prover::new(&mut position, &mut meter, excerpt);
        let win = prover.and_then(|mut prover| prover.prove(None, MCTS_PROOF_DEADLINE));
        let best = if win.is_some() && moves_wanted == 1 {
            Vec::new()
        } else {
            let players = excerpt.players_left().min(SEATS as u64) as usize;
            let turns = TurnOrder::new(players, excerpt.participants.is_for_places);
            let mut search = Mcts::new(&mut position, network_for(excerpt), turns, None);
            search.add_root_noise(1.0, PRIOR_NOISE, &mut rng);
            search.expect_carelessness(if players <= FEW_SEATS {
                CARELESS_SHARE_IN_A_GROUP
            } else {
                CARELESS_SHARE_IN_A_CROWD
            });
            match search.only_move() {
                Some(square) => vec![square],
                None => {
                    let rated = search.rate_moves(&mut meter, self.memory_bytes);
                    rated.iter().map(|rated| rated.line[0]).collect()
                }
            }
        };
        Advice::from_squares(&position.layout, &best, win, meter.nodes)
    }

    fn manner(&self) -> Manner {
        Manner::of(self.level)
    }

    fn meter(&self) -> Meter<'_> {
        Meter::new(Budget {
            nodes: self.budget.nodes.min(self.manner().most_nodes()),
            ..self.budget
        })
    }

    fn with_alpha_beta<T>(
        self,
        position: &mut Position<2>,
        meter: &mut Meter,
        excerpt: &Excerpt,
        search: impl FnOnce(&mut AlphaBeta) -> T,
    ) -> T {
        let new_table = RefCell::default();
        // The lower levels are meant to see little.
        let kept = self.table.filter(|_| self.level == Level::Master);
        let mut table = kept.unwrap_or(&new_table).borrow_mut();
        let useful = self
            .budget
            .nodes
            .min(self.manner().most_nodes())
            .saturating_mul(TABLE_BYTES_PER_NODE);
        table.fit_into(useful.min(self.memory_bytes as u64) as usize);
        let mut alpha_beta = AlphaBeta::new(position, network_for(excerpt), meter, &mut table);
        alpha_beta.limit_depth(self.most_depth);
        search(&mut alpha_beta)
    }
}

impl Advice {
    fn without_proof(moves: Vec<Cell>) -> Self {
        Self {
            moves,
            ..Self::default()
        }
    }

    /// The first move of a proven win comes before a search's best moves.
    fn from_squares(
        layout: &Layout,
        best: &[Square],
        win: Option<Vec<Square>>,
        nodes: u64,
    ) -> Self {
        let win = win.unwrap_or_default();
        let mut moves = best.to_vec();
        if let Some(&winning_move) = win.first() {
            moves.retain(|&square| square != winning_move);
            moves.insert(0, winning_move);
        }
        Self {
            moves: layout.cells(&moves),
            win: layout.cells(&win),
            nodes,
        }
    }

    fn fall_back_on(&mut self, free_cell: Option<Cell>) {
        if self.moves.is_empty() {
            self.moves.extend(free_cell);
        }
    }

    /// Keeps only the moves that block a win. If the best move does not, the search has missed the
    /// threat, and nothing that it found counts.
    fn restrict_to(&mut self, blocks: &[Cell]) {
        if self.moves.first().is_some_and(|best| blocks.contains(best)) {
            self.moves.retain(|cell| blocks.contains(cell));
        } else {
            *self = Self::without_proof(blocks.to_vec());
        }
    }
}

/// The middle of an empty board, or a cell next to it if there is room.
fn opening_move(rules: Rules, rng: &mut Rng) -> Cell {
    let has_room = rules.size() / 3 >= rules.win_length();
    let radius = u64::from(has_room);
    let lowest = rules.size() / 2 - radius;
    let x = lowest + rng.u64(..=2 * radius);
    let y = lowest + rng.u64(..=2 * radius);
    Cell::new(x, y)
}

fn network_for(excerpt: &Excerpt) -> &'static Network {
    Network::built_in(
        excerpt.players_left(),
        excerpt.rules.win_length(),
        excerpt.row_rule,
    )
}
