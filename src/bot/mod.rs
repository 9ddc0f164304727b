//! Choosing a move, for any n, k and h. `docs/bots.md` explains the searches.
//!
//! A bot sees only a [`Survey`]. With the same survey, seed and node budget, it gives the same
//! move.

pub mod alpha_beta;
#[cfg(feature = "cli")]
pub mod gomocup;
mod hash;
pub mod layout;
mod level;
mod mcts;
pub mod network;
pub mod position;
mod proof;
mod rating;
pub mod shape;
pub mod survey;
#[cfg(test)]
mod tests;
mod turn_order;

pub use level::Level;

use fastrand::Rng;

use crate::budget::{Budget, Meter};
use crate::{Cell, Rules};
use alpha_beta::AlphaBeta;
use hash::mix;
use layout::{Layout, Square};
use mcts::Mcts;
use network::Network;
use position::Position;
use proof::Prover;
use shape::{LONGEST_SEARCHED, Threat};
use survey::Survey;
use turn_order::TurnOrder;

/// The searches model this many players at most. The others' stones only stand in the way.
const MOST_SEATS: usize = 8;
/// A position with this many seats is faster, and is enough for most games.
const FEW_SEATS: usize = 4;
const MOVES_HINTED: usize = 3;
/// Moves whose scores are this close may be chosen by the seed.
const TIE_BREAK_RANGE: u64 = 16;
/// A transposition table needs no more than this for each node that may be searched.
pub const TABLE_BYTES_PER_NODE: u64 = 32;

/// To a beginner, all moves whose policy is above this look alike.
const BEGINNER_POLICY_CAP: i32 = 150;
/// Up to this much is added at random to each move's policy.
const BEGINNER_NOISE: u32 = 200;
const CASUAL_NOISE: u32 = 60;

/// The shares of the budget at which the searches for a two-player hint's moves end.
const HINT_DEADLINES: [f64; MOVES_HINTED] = [0.4, 0.55, 0.7];
/// The share at which the search for any proof then ends. The rest is for proving the best move.
const HINT_PROOF_DEADLINE: f64 = 0.8;
/// The share of the budget in which a proof is sought before a Monte Carlo search.
const MCTS_PROOF_DEADLINE: f64 = 0.1;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice {
    /// The best first. There is none only on a full board.
    pub moves: Vec<Cell>,
    /// Empty unless a win is proven: then everyone's moves in turn, against the longest defence.
    pub win: Vec<Cell>,
}

#[derive(Clone, Copy)]
pub struct Bot<'a> {
    pub level: Level,
    pub seed: u64,
    pub budget: Budget<'a>,
    /// The memory for its transposition table or its tree.
    pub memory_bytes: usize,
}

impl Bot<'_> {
    /// `None` only on a full board.
    pub fn choose(self, survey: &Survey) -> Option<Cell> {
        self.think(survey, 1).moves.first().copied()
    }

    /// A hint: the best few moves, and a forced win if it can prove one.
    pub fn advise(self, survey: &Survey) -> Advice {
        self.think(survey, MOVES_HINTED)
    }

    fn think(self, survey: &Survey, moves_wanted: usize) -> Advice {
        let mut rng = self.rng_for(survey);
        // Half of the time a beginner overlooks the threats, and then may overlook its own win too.
        let is_alert = self.level > Level::Beginner || rng.bool();
        if let Some(&win) = survey.wins.mover.first()
            && (is_alert || rng.bool())
        {
            return Advice {
                moves: survey
                    .wins
                    .mover
                    .iter()
                    .copied()
                    .take(moves_wanted)
                    .collect(),
                win: vec![win],
            };
        }
        let blocks: &[Cell] = if is_alert {
            &survey.wins.next_player
        } else {
            &[]
        };
        if moves_wanted == 1 && blocks.len() == 1 {
            return Advice::without_proof(blocks.to_vec());
        }

        let mut advice = self.search(survey, moves_wanted, rng);
        // The survey knows the whole board, and a search only its patches.
        if !blocks.is_empty() {
            advice.restrict_to(blocks);
        }
        if advice.moves.is_empty()
            && let Some(free_cell) = survey.free_cell
        {
            advice.moves.push(free_cell);
        }
        advice.moves.truncate(moves_wanted);
        advice
    }

    /// Each position draws its own numbers from the seed.
    fn rng_for(self, survey: &Survey) -> Rng {
        let mut hash = mix(self.seed);
        for (cell, _) in &survey.stones {
            hash ^= mix(mix(cell.x) ^ cell.y);
        }
        Rng::with_seed(hash)
    }

    /// Runs the search that suits the rules and the level.
    fn search(self, survey: &Survey, moves_wanted: usize, mut rng: Rng) -> Advice {
        let rules = survey.rules;
        if survey.stones.is_empty() {
            Advice::without_proof(vec![opening_move(rules, &mut rng)])
        } else if rules.win_length() > LONGEST_SEARCHED {
            self.extend_longest_row(survey, rng)
        } else if self.level <= Level::Casual {
            self.greedy(survey, rng)
        } else if survey.players_left() == 2 {
            self.alpha_beta(survey, moves_wanted, rng)
        } else if survey.players_left() <= FEW_SEATS as u64 {
            self.mcts::<FEW_SEATS>(survey, moves_wanted, rng)
        } else {
            self.mcts::<MOST_SEATS>(survey, moves_wanted, rng)
        }
    }

    /// Takes the move that looks best, give or take the level's carelessness.
    fn greedy(self, survey: &Survey, mut rng: Rng) -> Advice {
        let position = Position::<FEW_SEATS>::new(survey, Network::learnt());
        let players = survey.players_left().min(FEW_SEATS as u64) as usize;
        let is_beginner = self.level == Level::Beginner;
        let cap = if is_beginner {
            BEGINNER_POLICY_CAP
        } else {
            i32::MAX
        };
        let noise = if is_beginner {
            BEGINNER_NOISE
        } else {
            CASUAL_NOISE
        };
        let candidates = position.squares(0..FEW_SEATS, Threat::Quiet);
        let best = candidates.max_by_key(|&square| {
            position.policy(square, 0, 1..players).min(cap) + rng.u32(..noise) as i32
        });
        Advice::from_squares(&position.layout, best.as_slice(), None)
    }

    /// For an h too long to search: adds to the longest row, or spoils the next player's. Short
    /// rows grow as in a shorter game.
    fn extend_longest_row(self, survey: &Survey, rng: Rng) -> Advice {
        if survey.row_ends.is_empty()
            && let Ok(rules) = Rules::new(
                survey.rules.size(),
                survey.rules.players(),
                LONGEST_SEARCHED,
            )
        {
            let shorter_game = Survey {
                rules,
                ..survey.clone()
            };
            return self.greedy(&shorter_game, rng);
        }
        let longest_first = survey.row_ends.iter().rev();
        Advice::without_proof(longest_first.map(|end| end.cell).collect())
    }

    fn alpha_beta(self, survey: &Survey, moves_wanted: usize, mut rng: Rng) -> Advice {
        let mut position = Position::<2>::new(survey, Network::learnt());
        let mut meter = self.meter();
        let salt = rng.u64(..);
        let tie_break = |square: Square| (mix(salt ^ square as u64) % TIE_BREAK_RANGE) as i32;
        let is_hint = moves_wanted > 1;
        let deadlines: &[f64] = if is_hint { &HINT_DEADLINES } else { &[1.0] };

        let mut search = AlphaBeta::new(&mut position, &mut meter, self.table_bytes());
        let mut best = Vec::new();
        for &deadline in deadlines {
            if let Some(found) = search.best_move(&best, deadline, &tie_break) {
                best.push(found.square);
            }
        }

        let mut win = None;
        if is_hint && let Some(mut prover) = Prover::new(&mut position, &mut meter, survey) {
            win = prover.prove(None, HINT_PROOF_DEADLINE);
            if win.is_none()
                && let Some(&best_move) = best.first()
            {
                win = prover.prove(Some(best_move), 1.0);
            }
        }
        Advice::from_squares(&position.layout, &best, win)
    }

    fn mcts<const SEATS: usize>(
        self,
        survey: &Survey,
        moves_wanted: usize,
        mut rng: Rng,
    ) -> Advice {
        let mut position = Position::<SEATS>::new(survey, Network::learnt());
        let mut meter = self.meter();
        let prover = Prover::new(&mut position, &mut meter, survey);
        let win = prover.and_then(|mut prover| prover.prove(None, MCTS_PROOF_DEADLINE));
        let best = if win.is_some() && moves_wanted == 1 {
            Vec::new()
        } else {
            let players = survey.players_left().min(SEATS as u64) as usize;
            let turns = TurnOrder::new(players, survey.rivalry.is_for_places);
            Mcts::new(&mut position, &mut meter, &mut rng, turns).rank_moves(self.memory_bytes)
        };
        Advice::from_squares(&position.layout, &best, win)
    }

    fn meter(&self) -> Meter<'_> {
        Meter::new(Budget {
            nodes: self.budget.nodes.min(self.level.most_nodes()),
            ..self.budget
        })
    }

    fn table_bytes(self) -> usize {
        let useful = self.level.most_nodes().saturating_mul(TABLE_BYTES_PER_NODE);
        useful.min(self.memory_bytes as u64) as usize
    }
}

impl Advice {
    fn without_proof(moves: Vec<Cell>) -> Self {
        Self {
            moves,
            win: Vec::new(),
        }
    }

    /// The first move of a proven win comes before a search's best moves.
    fn from_squares(layout: &Layout, best: &[Square], win: Option<Vec<Square>>) -> Self {
        let win = win.unwrap_or_default();
        let mut moves = best.to_vec();
        if let Some(&winning_move) = win.first() {
            moves.retain(|&square| square != winning_move);
            moves.insert(0, winning_move);
        }
        Self {
            moves: moves.iter().map(|&square| layout.cell(square)).collect(),
            win: win.iter().map(|&square| layout.cell(square)).collect(),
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
