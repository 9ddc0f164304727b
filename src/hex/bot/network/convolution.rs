//! A convolution over each cell and its six neighbours, in 16-bit integers.
//!
//! Most of the search's time is spent here. One vector instruction multiplies two inputs by their
//! weights for many outputs and adds the products, so the weights are kept in such pairs.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use super::{CHANNELS, Channels, TAPS};
use crate::network::{Layer, WEIGHT_BITS, Weights};

/// A channel has this many bits after the binary point.
pub const CHANNEL_BITS: u32 = 8;
/// The outputs that one vector of sums holds.
const LANES: usize = 16;
const VECTORS: usize = CHANNELS / LANES;

/// For each of some outputs, its weights for two inputs in a row.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct PairWeights([i16; 2 * LANES]);

pub struct Convolution<const INPUTS: usize> {
    /// For each tap and each pair of inputs.
    weights: Vec<[PairWeights; VECTORS]>,
    /// In the units of a sum of products, with a half added for rounding.
    biases: [[i32; LANES]; VECTORS],
}

impl<const INPUTS: usize> Convolution<INPUTS> {
    pub fn new(weights: &Weights, layer: Layer) -> Self {
        let (rows, biases) = weights.rows_and_biases::<CHANNELS>(layer);
        let interleaved = |pair: &[Channels]| {
            std::array::from_fn(|vector| {
                let weight = |index: usize| pair[index % 2][vector * LANES + index / 2];
                PairWeights(std::array::from_fn(weight))
            })
        };
        let half = 1 << (WEIGHT_BITS - 1);
        let bias = |output: usize| (i32::from(biases[output]) << CHANNEL_BITS) + half;
        Self {
            weights: rows.chunks(2).map(interleaved).collect(),
            biases: std::array::from_fn(|vector| {
                std::array::from_fn(|lane| bias(vector * LANES + lane))
            }),
        }
    }

    /// The outputs of one cell, whose taps are indices of `inputs`.
    #[inline(always)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        inputs: &[[i16; INPUTS]],
        taps: &[u16; TAPS],
    ) -> i16x32<S> {
        let mut low = i32x16::load_array(simd, self.biases[0]);
        let mut high = i32x16::load_array(simd, self.biases[1]);
        for (&tap, weights) in taps.iter().zip(self.weights.chunks_exact(INPUTS / 2)) {
            let (pairs, _) = inputs[usize::from(tap)].as_chunks();
            for (&pair, [low_weights, high_weights]) in pairs.iter().zip(weights) {
                let pair = repeated(simd, pair);
                low += pair_products(simd, pair, low_weights);
                high += pair_products(simd, pair, high_weights);
            }
        }
        (low >> WEIGHT_BITS).saturating_narrow(high >> WEIGHT_BITS)
    }
}

#[inline(always)]
fn repeated<S: Simd>(simd: S, [first, second]: [i16; 2]) -> i16x32<S> {
    let both = i32::from(first.cast_unsigned()) | i32::from(second) << i16::BITS;
    i32x16::splat(simd, both).bitcast()
}

#[inline(always)]
fn pair_products<S: Simd>(simd: S, pair: i16x32<S>, weights: &PairWeights) -> i32x16<S> {
    simd.pairwise_dot_product_i16x32(pair, i16x32::load_array_ref(simd, &weights.0))
}
