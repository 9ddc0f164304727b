//! The solver's guesses at a new position: which moves to try first, and its first proof numbers.
//!
//! They decide only how soon a proof is found.

use fastrand::Rng;

use super::grid::Grid;
use super::influence::Floods;
use super::proof_numbers::{ProofNumbers, UNIT};
use super::set::Set;
use crate::hex::{Side, Spot};

/// How much each open move adds to the mover's odds in a random filling.
const ODDS_PER_MOVE: f32 = 0.67;
/// It keeps the odds finite and above zero when one side wins every filling.
const SHARE_MARGIN: f32 = 0.02;
/// How much of a cell's history is left after each new trial.
const HISTORY_DECAY: f32 = 0.98;
/// A cell without a history counts as having won once in four trials.
const PRIOR: History = History {
    wins: 1.0,
    trials: 4.0,
};
const THREAT_FACTOR: u32 = 2;
const SIBLING_WIN_FACTOR: u32 = 3;

/// How a side's move on a cell has done lately.
#[derive(Clone, Copy, Default)]
struct History {
    /// How often it was the winning move.
    wins: f32,
    /// How often it stood to be tried.
    trials: f32,
}

/// A position's open moves, and what speaks for some of them.
pub struct Candidates<const W: usize> {
    pub moves: Set<W>,
    /// The other side's best moves: the keys of its winning semi-connections.
    pub threats: Set<W>,
    /// The moves that have won in sibling positions.
    pub sibling_wins: Set<W>,
}

pub struct Estimate {
    /// The best-looking first.
    pub moves: Vec<Spot>,
    pub numbers: ProofNumbers,
}

pub struct MoveOrder {
    rng: Rng,
    /// For each cell and side.
    history: Vec<[History; 2]>,
}

impl MoveOrder {
    pub fn new(grid: &Grid) -> Self {
        Self {
            rng: Rng::with_seed(0),
            history: vec![[History::default(); 2]; grid.cell_count()],
        }
    }

    pub fn estimate<const W: usize>(
        &mut self,
        grid: &Grid,
        mover: Side,
        candidates: Candidates<W>,
    ) -> Estimate {
        let floods = Floods::sample(grid, &mut self.rng);
        let pivotal_counts = floods.pivotal_counts(grid);
        let score = |spot: Spot| {
            let mut weight = pivotal_counts[spot];
            if candidates.threats.contains(spot) {
                weight *= THREAT_FACTOR;
            }
            if candidates.sibling_wins.contains(spot) {
                weight *= SIBLING_WIN_FACTOR;
            }
            let history = self.history[spot][mover as usize];
            weight as f32 * (history.wins + PRIOR.wins) / (history.trials + PRIOR.trials)
        };
        let mut moves: Vec<Spot> = candidates.moves.iter().collect();
        moves.sort_by(|&one, &other| score(other).total_cmp(&score(one)));
        let numbers = initial_numbers(floods.share_won(grid, mover), moves.len());
        Estimate { moves, numbers }
    }

    pub fn record_trial(&mut self, mover: Side, spot: Spot, has_won: bool) {
        let history = &mut self.history[spot][mover as usize];
        history.wins = history.wins * HISTORY_DECAY + f32::from(has_won);
        history.trials = history.trials * HISTORY_DECAY + 1.0;
    }
}

/// The more random fillings the mover wins, and the more moves it has, the easier a win looks.
fn initial_numbers(share_won: f32, open_moves: usize) -> ProofNumbers {
    let filling_odds = (share_won + SHARE_MARGIN) / (1.0 + SHARE_MARGIN - share_won);
    let odds = filling_odds * ODDS_PER_MOVE * open_moves as f32;
    // This is the power of 3/4, by roots, which are the same on every platform.
    let ease = (odds * odds.sqrt()).sqrt();
    ProofNumbers {
        proof: (UNIT as f32 / ease) as u32 + 1,
        disproof: (UNIT as f32 * ease) as u32 + 1,
    }
}
