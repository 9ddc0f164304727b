//! What only the networks for two players have: a deeper look at the value, and a second look at the
//! most promising moves.
//!
//! The second look is a depthwise convolution of 5 × 5 over the cells' channels, cut off at zero. Its
//! product with a query of its own corrects a move's policy. Few moves get it, so it costs little.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x32};

use super::{CHANNELS, Channels, MAX_SEARCHED_SEATS};
use crate::filotto::bot::search::layout::Square;
use crate::network::{Dense, Layer, Weights, relu};

const WIDE_UNITS: usize = 2 * CHANNELS;
pub const WIDE: Layer = Layer::new("wide", CHANNELS, WIDE_UNITS);
pub const DEEP: Layer = Layer::new("deep", WIDE_UNITS, CHANNELS);
pub const DEEP_VALUE: Layer = Layer::new("deep value", CHANNELS, MAX_SEARCHED_SEATS);
/// A row for each of [`RINGS`].
pub const KERNEL: Layer = Layer::new("kernel", RINGS.len(), CHANNELS);
pub const NEAR_QUERY: Layer = Layer::new("near query", CHANNELS, CHANNELS);

/// A move gets the second look if its logit is within this of the best.
pub const SHORTLIST_MARGIN: f32 = 4.0;

/// The terms of a correction are rounded to one part in so many.
const PRECISION: f32 = 4096.0;

/// The steps right and up to the cells that share a weight, since the board's symmetries turn them
/// into each other.
pub const RINGS: [&[(isize, isize)]; 6] = [
    &[(0, 0)],
    &[(1, 0), (0, 1), (-1, 0), (0, -1)],
    &[(1, 1), (-1, 1), (-1, -1), (1, -1)],
    &[(2, 0), (0, 2), (-2, 0), (0, -2)],
    &[(2, 2), (-2, 2), (-2, -2), (2, -2)],
    &[
        (2, 1),
        (1, 2),
        (-1, 2),
        (-2, 1),
        (-2, -1),
        (-1, -2),
        (1, -2),
        (2, -1),
    ],
];

/// The squares of one ring round a square, in an array of this width.
#[inline(always)]
pub fn ring_round(centre: Square, ring: usize, width: usize) -> impl Iterator<Item = Square> {
    RINGS[ring]
        .iter()
        .map(move |&(right, up)| centre.wrapping_add_signed(up * width as isize + right))
}

pub(super) struct Refinement {
    wide: Dense<CHANNELS, WIDE_UNITS>,
    deep: Dense<WIDE_UNITS, CHANNELS>,
    deep_value: Dense<CHANNELS, MAX_SEARCHED_SEATS>,
    kernel: Dense<{ RINGS.len() }, CHANNELS>,
    pub near_query: Dense<CHANNELS, CHANNELS>,
}

impl Refinement {
    pub fn new(weights: &Weights) -> Self {
        Self {
            wide: Dense::new(weights, WIDE),
            deep: Dense::new(weights, DEEP),
            deep_value: Dense::new(weights, DEEP_VALUE),
            kernel: Dense::new(weights, KERNEL),
            near_query: Dense::new(weights, NEAR_QUERY),
        }
    }

    /// What it adds to the players' logits.
    #[inline(always)]
    pub fn values(&self, pooled: &[f32; CHANNELS]) -> [f32; MAX_SEARCHED_SEATS] {
        let wide = relu(self.wide.apply(pooled));
        let deep = relu(self.deep.apply(&wide));
        self.deep_value.apply(&deep)
    }

    /// What it adds to the logit of a move. `channels_at` gives a square's, which `scale` turns into reals.
    #[inline(always)]
    pub fn correction<'a, S: Simd>(
        &self,
        simd: S,
        query: &[f32; CHANNELS],
        (centre, width): (Square, usize),
        channels_at: impl Fn(Square) -> &'a Channels,
        scale: f32,
    ) -> f32 {
        let halves = |reals: &[f32; CHANNELS]| {
            let (low, high) = reals.split_at(CHANNELS / 2);
            [
                f32x16::from_slice(simd, low),
                f32x16::from_slice(simd, high),
            ]
        };
        let mut sums = [f32x16::splat(simd, 0.0); 2];
        for (ring, weights) in self.kernel.weights.iter().enumerate() {
            let mut channels = i16x32::splat(simd, 0);
            for square in ring_round(centre, ring, width) {
                channels =
                    channels.saturating_add(i16x32::load_array_ref(simd, channels_at(square)));
            }
            let (low, high) = channels.widen();
            let weights = halves(weights);
            sums[0] += weights[0] * low.to_float::<f32x16<S>>();
            sums[1] += weights[1] * high.to_float::<f32x16<S>>();
        }
        let (biases, query) = (halves(&self.kernel.biases), halves(query));
        let low = (sums[0] * scale + biases[0]).max(0.0) * query[0];
        let high = (sums[1] * scale + biases[1]).max(0.0) * query[1];
        // As integers, the terms have one sum in any order, and so on any processor.
        ((low + high) * PRECISION)
            .to_int::<fearless_simd::i32x16<S>>()
            .reduce_sum() as f32
            / PRECISION
    }
}
