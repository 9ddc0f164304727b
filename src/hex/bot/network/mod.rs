//! The policy and the value of a position, from a small residual network that fits any size of
//! board. `src/train/hex.rs` computes the same in floating point, to learn the weights.

mod convolution;
pub mod features;

use std::sync::LazyLock;

use fastrand::Rng;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32};

use super::grid::Grid;
use crate::hex::Side;
use crate::hex::board::{DIRECTIONS, transposed};
use crate::network::{Architecture, Dense, Layer, WEIGHT_SCALE, Weights, relu, sigmoid};
use convolution::{CHANNEL_BITS, Convolution};
use features::{FEATURES, Features, taps};

/// How many numbers each cell has between two layers.
pub const CHANNELS: usize = 32;
/// A convolution reads a cell and its neighbours.
pub const TAPS: usize = 1 + DIRECTIONS;
/// What a channel of 1 is held as.
const CHANNEL_SCALE: f32 = (1 << CHANNEL_BITS) as f32;

type Channels = [i16; CHANNELS];

const fn convolution(name: &'static str) -> Layer {
    Layer::new(name, TAPS * CHANNELS, CHANNELS)
}

pub const INPUT: Layer = Layer::new("input", TAPS * FEATURES, CHANNELS);
/// What a block's two layers compute is added to its input.
pub const BLOCKS: [[Layer; 2]; 3] = [
    [convolution("block 1 in"), convolution("block 1 out")],
    [convolution("block 2 in"), convolution("block 2 out")],
    [convolution("block 3 in"), convolution("block 3 out")],
];
pub const POLICY: Layer = Layer::new("policy", CHANNELS, 1);
/// It reads the mean of the cells' channels, and then their mean by importance.
pub const HIDDEN: Layer = Layer::new("hidden", 2 * CHANNELS, CHANNELS);
pub const VALUE: Layer = Layer::new("value", CHANNELS, 1);

pub const ARCHITECTURE: Architecture = Architecture {
    version: 1,
    name: "hex",
    layers: &[
        INPUT,
        BLOCKS[0][0],
        BLOCKS[0][1],
        BLOCKS[1][0],
        BLOCKS[1][1],
        BLOCKS[2][0],
        BLOCKS[2][1],
        POLICY,
        HIDDEN,
        VALUE,
    ],
};

pub struct Prediction {
    /// For each cell, the logit of a move there.
    pub policy: Vec<f32>,
    /// The mover's chance of winning.
    pub value: f32,
}

pub struct Network {
    pub name: String,
    input: Convolution<FEATURES>,
    blocks: [[Convolution<CHANNELS>; 2]; BLOCKS.len()],
    /// A bias would be the same for every move, so it is left out.
    policy: Channels,
    hidden: Dense<{ HIDDEN.inputs }, CHANNELS>,
    value: Dense<CHANNELS, 1>,
}

impl Network {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Network> = LazyLock::new(|| {
            let file = include_bytes!("../../../network/hex.weights");
            Network::new(&Weights::read(ARCHITECTURE, file).expect("tested weights"))
        });
        &BUILT_IN
    }

    pub fn new(weights: &Weights) -> Self {
        Self {
            name: weights.name(),
            input: Convolution::new(weights, INPUT),
            blocks: BLOCKS.map(|block| block.map(|layer| Convolution::new(weights, layer))),
            policy: std::array::from_fn(|channel| weights.numbers_of(POLICY)[channel]),
            hidden: Dense::new(weights, HIDDEN),
            value: Dense::new(weights, VALUE),
        }
    }

    pub fn evaluate(&self, grid: &Grid, mover: Side, rng: &mut Rng) -> Prediction {
        if mover == Side::First {
            return dispatch!(Level::new(), simd => self.evaluate_for_first(simd, grid, rng));
        }
        let Prediction { policy, value } = self.evaluate(&grid.mirrored(), Side::First, rng);
        let mirrored_logit = |spot| policy[transposed(spot, grid.size)];
        Prediction {
            policy: (0..policy.len()).map(mirrored_logit).collect(),
            value,
        }
    }

    #[inline(always)]
    fn evaluate_for_first<S: Simd>(&self, simd: S, grid: &Grid, rng: &mut Rng) -> Prediction {
        let features = Features::of(grid, rng);
        let cells = self.convolve(simd, grid, &features);

        let mut policy = features.base_policy;
        let mut pooled = [0.0; HIDDEN.inputs];
        let (mean, mean_by_importance) = pooled.split_at_mut(CHANNELS);
        let equal_share = 1.0 / grid.cell_count() as f32;
        for (spot, importance) in features.importance.into_iter().enumerate() {
            policy[spot] += self.policy_correction(&cells[spot]);
            for channel in 0..CHANNELS {
                let real = f32::from(cells[spot][channel]) / CHANNEL_SCALE;
                mean[channel] += equal_share * real;
                mean_by_importance[channel] += importance * real;
            }
        }
        let [correction] = self.value.apply(&relu(self.hidden.apply(&pooled)));
        Prediction {
            policy,
            value: sigmoid(features.base_value + correction),
        }
    }

    /// Each cell's channels after the last block.
    #[inline(always)]
    fn convolve<S: Simd>(&self, simd: S, grid: &Grid, features: &Features) -> Vec<Channels> {
        let spots = 0..grid.cell_count();
        // The edges have entries too, which stay zero.
        let mut inputs = vec![[0; FEATURES]; grid.marks.len()];
        let mut cells = vec![[0; CHANNELS]; grid.marks.len()];
        let mut inside_block = cells.clone();
        for (input, reals) in inputs.iter_mut().zip(&features.cells) {
            *input = reals.map(|real| (real * CHANNEL_SCALE + 0.5) as i16);
        }
        for spot in spots.clone() {
            let outputs = self.input.apply(simd, &inputs, &taps(grid, spot));
            cells[spot] = outputs.max(0).to_array();
        }
        for [first, second] in &self.blocks {
            for spot in spots.clone() {
                let outputs = first.apply(simd, &cells, &taps(grid, spot));
                inside_block[spot] = outputs.max(0).to_array();
            }
            for spot in spots.clone() {
                let outputs = second.apply(simd, &inside_block, &taps(grid, spot));
                let sum = outputs.saturating_add(i16x32::load_array(simd, cells[spot]));
                cells[spot] = sum.max(0).to_array();
            }
        }
        cells
    }

    #[inline(always)]
    fn policy_correction(&self, cell: &Channels) -> f32 {
        let mut sum = 0;
        for (&channel, &weight) in cell.iter().zip(&self.policy) {
            sum += i32::from(channel) * i32::from(weight);
        }
        sum as f32 / (CHANNEL_SCALE * WEIGHT_SCALE)
    }
}
