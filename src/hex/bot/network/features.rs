//! What the network is told of a position.
//!
//! A few layers of convolution see only a few cells far. So each cell also gets its part in random
//! completions of the board, which tells how well it is joined to the edges, however far they are.

use fastrand::Rng;

use super::TAPS;
use crate::hex::Side;
use crate::hex::bot::grid::{Edge, Grid};
use crate::hex::bot::influence::{FILLINGS, Floods};
use crate::hex::bot::playout::is_in_bridge;

/// How many numbers describe a cell.
pub const FEATURES: usize = 16;

/// A move's logit starts from the logarithm of its pivotal count, times this.
const PIVOTAL_SHARPNESS: f32 = 2.0;
/// Logarithms are multiplied by this, to be about as large as the other features.
const LOGARITHM_SCALE: f32 = 0.25;

/// The network always takes the first side to be the mover.
const MOVER: Side = Side::First;
const OPPONENT: Side = Side::Second;

pub struct Features {
    pub cells: Vec<[f32; FEATURES]>,
    /// Each cell's share of the pivotal counts: how much the game turns on it.
    pub importance: Vec<f32>,
    /// What the network's policy and value start from. It learns corrections to them.
    pub base_policy: Vec<f32>,
    pub base_value: f32,
}

impl Features {
    /// The first side is to move.
    #[inline(always)]
    pub fn of(grid: &Grid, rng: &mut Rng) -> Self {
        let floods = Floods::sample(grid, rng);
        let pivotal_counts = floods.pivotal_counts(grid);
        let total = pivotal_counts.iter().sum::<u32>().max(1) as f32;
        let most = pivotal_counts.iter().copied().fold(0, u32::max) as f32;
        let wins = floods.first_sides_wins(grid) as f32;
        let base_value = libm::logf((wins + 1.0) / (FILLINGS as f32 - wins + 1.0));

        let mut features = Self {
            cells: Vec::with_capacity(grid.cell_count()),
            importance: Vec::with_capacity(grid.cell_count()),
            base_policy: Vec::with_capacity(grid.cell_count()),
            base_value,
        };
        let share = |count: u32| count as f32 / FILLINGS as f32;
        let nearness_to_edge = |line: usize| 1.0 / (line + 1).min(grid.size - line) as f32;
        for (spot, &pivotal_count) in pivotal_counts.iter().enumerate() {
            let of_most = (pivotal_count as f32 + 1.0) / (most + 1.0);
            let log_of_most = libm::logf(of_most);
            let is_free = grid.is_free(spot);
            let ring = grid.ring(spot);
            features.cells.push([
                f32::from(grid.has_stone(spot, MOVER)),
                f32::from(grid.has_stone(spot, OPPONENT)),
                f32::from(is_free),
                f32::from(is_free && is_in_bridge(ring, MOVER)),
                f32::from(is_free && is_in_bridge(ring, OPPONENT)),
                nearness_to_edge(spot % grid.size),
                nearness_to_edge(spot / grid.size),
                share(floods.reaching(spot, MOVER, Edge::First)),
                share(floods.reaching(spot, MOVER, Edge::Last)),
                share(floods.reaching(spot, OPPONENT, Edge::First)),
                share(floods.reaching(spot, OPPONENT, Edge::Last)),
                share(floods.reaching_both_edges(spot, MOVER)),
                share(floods.reaching_both_edges(spot, OPPONENT)),
                of_most,
                LOGARITHM_SCALE * log_of_most,
                LOGARITHM_SCALE * base_value,
            ]);
            features.importance.push(pivotal_count as f32 / total);
            features.base_policy.push(PIVOTAL_SHARPNESS * log_of_most);
        }
        features
    }
}

/// The cells that a convolution reads for one: itself, and then its neighbours. An index beyond the
/// board's cells is an edge, and reads as zeros.
#[inline(always)]
pub fn taps(grid: &Grid, spot: usize) -> [u16; TAPS] {
    let mut taps = [spot as u16; TAPS];
    taps[1..].copy_from_slice(&grid.neighbours[spot]);
    taps
}
