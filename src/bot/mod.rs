//! Choosing a move, for any n, k and h. `docs/bots.md` explains the searches.

pub mod alpha_beta;
#[cfg(feature = "cli")]
pub mod gomocup;
pub mod layout;
mod level;
mod mcts;
pub mod network;
pub mod position;
mod proof;
pub mod shape;
pub mod survey;
#[cfg(test)]
mod tests;

pub use level::Level;

use fastrand::Rng;

use crate::budget::{Budget, Meter};
use crate::{Cell, Rules};
use alpha_beta::AlphaBeta;
use layout::Square;
use mcts::Mcts;
use network::Network;
use position::{Position, mix};
use proof::Prover;
use shape::{LONGEST_SEARCHED, Threat};
use survey::Survey;

/// The searches model this many players at most. The others' stones only stand in the way.
const MOST_SEATS: usize = 8;
const MOVES_HINTED: usize = 3;
/// A larger transposition table would not help a search of so many nodes.
pub const TABLE_BYTES_PER_NODE: u64 = 32;
/// Moves whose scores are this close may be chosen by the seed.
const WHIM: u64 = 16;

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
    /// For its table or its tree.
    pub memory_bytes: usize,
}

impl Bot<'_> {
    /// `None` only on a full board.
    pub fn choose(self, survey: &Survey) -> Option<Cell> {
        self.think(survey, 1).moves.first().copied()
    }

    pub fn advise(self, survey: &Survey) -> Advice {
        self.think(survey, MOVES_HINTED)
    }

    fn think(self, survey: &Survey, wanted: usize) -> Advice {
        // Each position draws its own numbers from the seed.
        let position = survey
            .stones
            .iter()
            .fold(0, |hash, (cell, _)| hash ^ mix(mix(cell.x) ^ cell.y));
        let mut rng = Rng::with_seed(mix(self.seed) ^ position);
        let own_wins = &survey.wins.mover;
        let next_wins = &survey.wins.next_player;
        let alert = self.level > Level::Beginner || rng.bool();
        if let Some(&win) = own_wins.first().filter(|_| alert || rng.bool()) {
            return Advice {
                moves: own_wins.iter().copied().take(wanted).collect(),
                win: vec![win],
            };
        }
        let forced = if alert { &next_wins[..] } else { &[] };
        let mut advice = match survey.rules.players() {
            _ if wanted == 1 && forced.len() == 1 => Advice::default(),
            _ if survey.stones.is_empty() => Advice {
                moves: first_moves(survey.rules, &mut rng),
                win: Vec::new(),
            },
            _ if survey.rules.win_length() > LONGEST_SEARCHED => self.lengthen(survey, rng),
            _ if self.level <= Level::Casual => self.glance(survey, rng),
            2 => self.alpha_beta(survey, wanted, rng),
            ..=4 => self.mcts::<4>(survey, wanted, rng),
            _ => self.mcts::<MOST_SEATS>(survey, wanted, rng),
        };
        // The survey knows the whole board, and a search only its patches.
        if !forced.is_empty()
            && !advice
                .moves
                .first()
                .is_some_and(|best| forced.contains(best))
        {
            advice = Advice {
                moves: forced.to_vec(),
                win: Vec::new(),
            };
        }
        advice
            .moves
            .retain(|cell| forced.is_empty() || forced.contains(cell));
        advice
            .moves
            .extend(survey.spare.filter(|_| advice.moves.is_empty()));
        advice.moves.truncate(wanted);
        advice
    }

    /// Takes the move that looks best, give or take the level's carelessness.
    fn glance(self, survey: &Survey, mut rng: Rng) -> Advice {
        let (field, players) = (
            Position::<4>::new(survey, Network::learnt()),
            survey.rules.players().min(4) as usize,
        );
        let (sight, noise) = if self.level == Level::Beginner {
            (150, 200)
        } else {
            (i32::MAX, 60)
        };
        let looks = |spot| {
            (
                mcts::appeal(&field, spot, 0, players).min(sight) + rng.u32(..noise) as i32,
                spot,
            )
        };
        let best = field.spots(0..4, Threat::Quiet).map(looks).max();
        advice(&field, &Vec::from_iter(best.map(|(_, spot)| spot)), None)
    }

    /// For an h too long to search: adds to the longest row, or spoils the next player's. Short rows grow as in a shorter game.
    fn lengthen(self, survey: &Survey, rng: Rng) -> Advice {
        match (
            survey.row_ends.last(),
            Rules::new(
                survey.rules.size(),
                survey.rules.players(),
                LONGEST_SEARCHED,
            ),
        ) {
            (None, Ok(rules)) => self.glance(
                &Survey {
                    rules,
                    ..survey.clone()
                },
                rng,
            ),
            _ => Advice {
                moves: survey.row_ends.iter().rev().map(|end| end.cell).collect(),
                win: Vec::new(),
            },
        }
    }

    fn meter(&self) -> Meter<'_> {
        Meter::new(Budget {
            nodes: self.budget.nodes.min(self.level.most_nodes()),
            ..self.budget
        })
    }

    fn alpha_beta(self, survey: &Survey, wanted: usize, mut rng: Rng) -> Advice {
        let (mut field, mut meter, salt) = (
            Position::<2>::new(survey, Network::learnt()),
            self.meter(),
            rng.u64(..),
        );
        let whim = |spot: Square| (mix(salt ^ spot as u64) % WHIM) as i32;
        let memory_bytes = self.memory_bytes.min(
            self.level
                .most_nodes()
                .saturating_mul(TABLE_BYTES_PER_NODE)
                .try_into()
                .unwrap_or(usize::MAX),
        );
        let (mut alpha_beta, mut best) = (
            AlphaBeta::new(&mut field, &mut meter, memory_bytes),
            Vec::new(),
        );
        let shares: &[f64] = if wanted == 1 {
            &[1.0]
        } else {
            &[0.4, 0.55, 0.7]
        };
        for &until in shares {
            best.extend(
                alpha_beta
                    .best_move(&best, until, &whim)
                    .map(|(spot, _)| spot),
            );
        }
        let mut prover = Prover::new(&mut field, &mut meter, survey).filter(|_| wanted > 1);
        let win = prover.as_mut().and_then(|prover| {
            prover
                .prove(&[], 0.8)
                .or_else(|| prover.prove(best.get(..1)?, 1.0))
        });
        advice(&field, &best, win)
    }

    fn mcts<const P: usize>(self, survey: &Survey, wanted: usize, mut rng: Rng) -> Advice {
        let (mut field, mut meter) = (Position::<P>::new(survey, Network::learnt()), self.meter());
        let win = Prover::new(&mut field, &mut meter, survey)
            .and_then(|mut prover| prover.prove(&[], 0.1));
        let players = survey.rules.players().min(P as u64) as usize;
        let best = match win {
            Some(_) if wanted == 1 => Vec::new(),
            _ => Mcts::new(&mut field, &mut meter, &mut rng, players).rank(self.memory_bytes),
        };
        advice(&field, &best, win)
    }
}

fn advice<const P: usize>(
    field: &Position<P>,
    best: &[Square],
    win: Option<Vec<Square>>,
) -> Advice {
    let (win, cell) = (win.unwrap_or_default(), |&spot: &Square| {
        field.layout.cell(spot)
    });
    let others = best.iter().filter(|&spot| win.first() != Some(spot));
    Advice {
        moves: win.first().into_iter().chain(others).map(cell).collect(),
        win: win.iter().map(cell).collect(),
    }
}

/// The middle of an empty board, or near it if there is room.
fn first_moves(rules: Rules, rng: &mut Rng) -> Vec<Cell> {
    let (middle, leeway) = (
        rules.size() / 2,
        u64::from(rules.size() / 3 >= rules.win_length()),
    );
    vec![Cell::new(
        middle - leeway + rng.u64(..=2 * leeway),
        middle - leeway + rng.u64(..=2 * leeway),
    )]
}
