//! The solver's guesses at a new position: which moves to try first, and how hard it will be to win or to refute.
//!
//! They decide only how soon a proof is found.

use fastrand::Rng;

use super::grid::Grid;
use super::influence::Influence;
use super::set::Set;
use super::{Side, Spot};

/// What a position of no particular promise counts for, in proof numbers.
pub const UNIT: u32 = 16;
/// How much each open move adds to the mover's odds in a random filling.
const ODDS_PER_MOVE: f32 = 0.67;
/// How much of a cell's record is left after each new trial.
const MEMORY: f32 = 0.98;

pub struct Hunches {
    rng: Rng,
    /// For each cell and side, how often lately it was the winning move, and how often it stood to be tried.
    records: Vec<[[f32; 2]; 2]>,
}

impl Hunches {
    pub fn new(grid: &Grid) -> Self {
        Self {
            rng: Rng::with_seed(0),
            records: vec![[[0.0; 2]; 2]; grid.cell_count()],
        }
    }

    /// The moves, best-looking first, and the proof numbers of a win and of a loss.
    ///
    /// `threats` are the other side's best moves, and `replies` those that have won in sibling positions.
    pub fn about<const W: usize>(
        &mut self,
        grid: &Grid,
        mover: Side,
        [moves, threats, replies]: [Set<W>; 3],
    ) -> (Vec<Spot>, [u32; 2]) {
        let look = Influence::sample(grid, &mut self.rng);
        let appeal = |spot: Spot| {
            let [wins, trials] = self.records[spot][mover as usize];
            let bonus = (1 + u32::from(threats.contains(spot)))
                * (1 + 2 * u32::from(replies.contains(spot)));
            (bonus * look.pivotal_counts[spot]) as f32 * (wins + 1.0) / (trials + 4.0)
        };
        let mut moves = Vec::from_iter(moves.iter());
        moves.sort_by(|&a, &b| appeal(b).total_cmp(&appeal(a)));
        let share = look.share_won(mover);
        let odds = (share + 0.02) / (1.02 - share) * ODDS_PER_MOVE * moves.len() as f32;
        // The power of 3/4, by roots, which are the same on every platform.
        let ease = (odds * odds.sqrt()).sqrt();
        (
            moves,
            [UNIT as f32 / ease, UNIT as f32 * ease].map(|number| number as u32 + 1),
        )
    }

    pub fn note(&mut self, mover: Side, spot: Spot, has_won: bool) {
        let [wins, trials] = &mut self.records[spot][mover as usize];
        (*wins, *trials) = (*wins * MEMORY + f32::from(has_won), *trials * MEMORY + 1.0);
    }
}
