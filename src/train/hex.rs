//! Self-play at Hex, and the network of `hex::bot::network` as candle computes it.

use std::sync::Arc;

use anyhow::{Context, Result};
use candle_core::Tensor;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::learner::{Parameters, he_uniform_bound};
use super::operations::{Bags, Targets, binary_cross_entropy, cross_entropy, matrix, sum_bags};
use super::targets::{blend_with_later, draw_by_visits};
use super::{Game, Losses, Match, Task};
use crate::hex::bot::grid::Grid;
use crate::hex::bot::network::features::{FEATURES, Features, taps};
use crate::hex::bot::network::{
    ARCHITECTURE, BLOCKS, CHANNELS, HIDDEN, INPUT, Network, POLICY, TAPS, VALUE,
};
use crate::hex::bot::self_play::search;
use crate::hex::{Board, Side, Spot};
use crate::network::{Architecture, Layer, Weights};
use crate::search::budget::{Budget, Meter};

/// A game has one of these sizes. Small boards are quick to play, and teach most of the same.
const SIZES: [usize; 24] = [
    7, 7, 7, 8, 8, 9, 9, 9, 9, 10, 10, 10, 11, 11, 11, 11, 11, 11, 11, 11, 11, 13, 15, 19,
];
/// The share of the games that start from several random stones. The others start from one.
const SCATTERED_SHARE: f32 = 0.3;
/// Of this many random openings, the one that the champion finds fairest is played.
const OPENINGS_COMPARED: usize = 3;
/// The power of their visits by which moves are drawn, early in a game and then later.
const EARLY_INVERSE_TEMPERATURE: i32 = 1;
const LATE_INVERSE_TEMPERATURE: i32 = 4;
const TD_LAMBDA: f32 = 0.8;
/// A block's second layer starts this much smaller, so that the block at first changes little.
const RESIDUAL_SCALE: f32 = 0.25;

/// A position in which the first side is to move.
#[derive(Serialize, Deserialize)]
pub struct Sample {
    board: String,
    /// The moves that the search tried, each with its visits.
    visits: Vec<(Spot, u32)>,
    value: f32,
}

pub struct Hex;

impl Task for Hex {
    const ARCHITECTURE: Architecture = ARCHITECTURE;
    const BATCH: usize = 32;
    const VALUE_WEIGHT: f64 = 2.0;

    type Network = Network;
    type Sample = Sample;

    fn network(weights: &Weights) -> Network {
        Network::new(weights)
    }

    /// With the last layers at zero, a new network plays by the random completions alone.
    fn initial_range(layer: Layer) -> f32 {
        if layer == POLICY || layer == VALUE {
            0.0
        } else if BLOCKS.iter().any(|&[_, second]| layer == second) {
            he_uniform_bound(layer) * RESIDUAL_SCALE
        } else {
            he_uniform_bound(layer)
        }
    }

    fn play_pair(contest: &Match<Network>, rng: &mut Rng) -> [Game<Sample>; 2] {
        let opening = opening(&contest.champion, rng);
        Side::BOTH.map(|challenger| play(opening.clone(), contest, challenger, rng))
    }

    fn losses(parameters: &Parameters, samples: &[&Sample], rng: &mut Rng) -> Result<Losses> {
        let mut batch = Batch::default();
        let mut policies = Targets::default();
        for sample in samples {
            let (grid, visits) = turned_at_random(sample, rng)?;
            let cells = visits.iter().copied().enumerate();
            policies.push_some(cells.filter(|&(spot, _)| grid.is_free(spot)), visits.len());
            batch.push(&grid, rng);
        }
        let logits = batch.logits(parameters)?;
        let values = samples.iter().map(|sample| sample.value).collect();
        Ok(Losses {
            value: binary_cross_entropy(&logits.values, values)?,
            policy: cross_entropy(&logits.policies, policies)?,
        })
    }
}

/// A board on which the second side is to move.
fn opening(network: &Network, rng: &mut Rng) -> Board {
    let size = SIZES[rng.usize(..SIZES.len())];
    let is_scattered = rng.f32() < SCATTERED_SHARE;
    let stones = if is_scattered {
        // The first side has one stone more.
        rng.usize(2..=size) * 2 - 1
    } else {
        1
    };
    let rated_opening = |_| {
        let mut board = Board::new(size).expect("a size");
        let mut spots: Vec<Spot> = board.spots().collect();
        rng.shuffle(&mut spots);
        for (index, &spot) in spots[..stones].iter().enumerate() {
            board.set(spot, Some(Side::BOTH[index % 2]));
        }
        let value = network.evaluate(&Grid::of(&board), Side::Second, rng).value;
        (board, (value - 0.5).abs())
    };
    let openings = (0..OPENINGS_COMPARED).map(rated_opening);
    let fairest = openings.min_by(|(_, one), (_, other)| one.total_cmp(other));
    fairest.expect("some openings").0
}

/// Plays until the connections show who wins.
fn play(
    mut board: Board,
    contest: &Match<Network>,
    challenger: Side,
    rng: &mut Rng,
) -> Game<Sample> {
    let mut mover = Side::Second;
    let mut positions = Vec::new();
    let mut challengers_chances = Vec::new();
    loop {
        let network = contest.network_of(mover == challenger);
        let mut meter = Meter::new(Budget::of_nodes(contest.nodes));
        let searched = search(&mut board, mover, network, true, &mut meter, rng);
        challengers_chances.push(for_side(challenger, mover, searched.value));

        let tried = searched.moves;
        let visits: Vec<u32> = tried.iter().map(|rated| rated.visits).collect();
        let spots = tried.iter().map(|rated| rated.spot);
        positions.push((
            board.clone(),
            mover,
            Vec::from_iter(spots.zip(visits.clone())),
        ));
        if tried.is_empty() {
            break;
        }
        let is_early = positions.len() <= board.size() / 2;
        let inverse_temperature = if is_early {
            EARLY_INVERSE_TEMPERATURE
        } else {
            LATE_INVERSE_TEMPERATURE
        };
        board.set(
            tried[draw_by_visits(&visits, inverse_temperature, rng)].spot,
            Some(mover),
        );
        mover = mover.other();
    }

    let challengers_points = challengers_chances[challengers_chances.len() - 1];
    blend_with_later(
        challengers_chances.iter_mut(),
        challengers_points,
        TD_LAMBDA,
    );
    let sample = |((board, mover, visits), chance)| {
        Sample::new(board, mover, visits, for_side(mover, challenger, chance))
    };
    Game {
        challengers_points,
        samples: positions
            .into_iter()
            .zip(challengers_chances)
            .map(sample)
            .collect(),
    }
}

/// The chance of `side`, given that of `known`.
fn for_side(side: Side, known: Side, chance: f32) -> f32 {
    if side == known { chance } else { 1.0 - chance }
}

impl Sample {
    fn new(mut board: Board, mover: Side, mut visits: Vec<(Spot, u32)>, value: f32) -> Self {
        if mover == Side::Second {
            for (spot, _) in &mut visits {
                *spot = board.swapped_spot(*spot);
            }
            board = board.swapped();
        }
        Self {
            board: board.to_string(),
            visits,
            value,
        }
    }
}

/// A sample's position, and each cell's visits. Half of the time both are given a half
/// turn, which leaves the game the same.
fn turned_at_random(sample: &Sample, rng: &mut Rng) -> Result<(Grid, Vec<f32>)> {
    let mut grid = Grid::of(&sample.board.parse()?);
    let mut of_cells = vec![0.0; grid.cell_count()];
    for &(spot, visits) in &sample.visits {
        *of_cells.get_mut(spot).context("a move is off its board")? = visits as f32;
    }
    if rng.bool() {
        grid.marks[..of_cells.len()].reverse();
        of_cells.reverse();
    }
    Ok((grid, of_cells))
}

/// The features of some positions. Their cells follow each other.
#[derive(Default)]
pub struct Batch {
    features: Vec<f32>,
    /// For each tap of each cell, the cell that it reads, if that is on the board.
    taps: Bags,
    /// For each position.
    cells: Bags,
    equal_shares: Vec<f32>,
    importance: Vec<f32>,
    base_policies: Vec<f32>,
    base_values: Vec<f32>,
}

pub struct Logits {
    /// A row for each position.
    pub values: Tensor,
    /// A row for each cell.
    pub policies: Tensor,
}

impl Batch {
    pub fn push(&mut self, grid: &Grid, rng: &mut Rng) {
        let start = self.base_policies.len();
        let count = grid.cell_count();
        for tap in (0..count)
            .flat_map(|spot| taps(grid, spot))
            .map(usize::from)
        {
            self.taps.push((tap < count).then_some(start + tap));
        }
        self.cells.push(start..start + count);
        let features = Features::of(grid, rng);
        self.features.extend(features.cells.as_flattened());
        let equal_share = [1.0 / count as f32; CHANNELS];
        for importance in features.importance {
            self.equal_shares.extend(equal_share);
            self.importance.extend([importance; CHANNELS]);
        }
        self.base_policies.extend(features.base_policy);
        self.base_values.push(features.base_value);
    }

    pub fn logits(self, parameters: &Parameters) -> Result<Logits> {
        let taps = Arc::new(self.taps);
        let convolve = |layer: Layer, inputs: &Tensor| {
            let round_each_cell = sum_bags(inputs, &taps)?.reshape((taps.count() / TAPS, ()))?;
            parameters.apply(layer, &round_each_cell)
        };
        let mut channels = convolve(INPUT, &matrix(self.features, FEATURES)?)?.relu()?;
        for [first, second] in BLOCKS {
            let inside_block = convolve(first, &channels)?.relu()?;
            channels = (convolve(second, &inside_block)? + channels)?.relu()?;
        }

        let cells = Arc::new(self.cells);
        let pool = |shares| sum_bags(&(&channels * matrix(shares, CHANNELS)?)?, &cells);
        let pooled = Tensor::cat(&[pool(self.equal_shares)?, pool(self.importance)?], 1)?;
        let hidden = parameters.apply(HIDDEN, &pooled)?.relu()?;
        Ok(Logits {
            values: (parameters.apply(VALUE, &hidden)? + matrix(self.base_values, 1)?)?,
            policies: (parameters.apply(POLICY, &channels)? + matrix(self.base_policies, 1)?)?,
        })
    }
}
