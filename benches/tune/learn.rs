//! Gradient descent on the weights: the score toward each position's outcome, and the moves' appeal toward the chosen one.

use filotto::lab::network::{
    APPEAL_PER_LOGIT, ATTACK, COLUMNS, DEFENCE, FEATURES, OUTPUT_DIVISOR, SCORE_PER_LOGIT, UNITS,
    Weights, features,
};
use filotto::lab::shape::Pattern;

use crate::games::Sample;

const EPOCHS: usize = 8;
const BATCH: usize = 256;
/// What a sum of 1.0 becomes in a unit's 16 bits.
const UNIT_SCALE: f32 = 512.0;

type Matrix = [[f32; COLUMNS]; FEATURES + 1];
const ZERO: Matrix = [[0.0; COLUMNS]; FEATURES + 1];

/// What a real weight is multiplied by to give the stored one.
fn scale(row: usize, column: usize) -> f32 {
    match column {
        ATTACK.. => APPEAL_PER_LOGIT,
        UNITS.. if row == FEATURES => SCORE_PER_LOGIT * OUTPUT_DIVISOR as f32 / UNIT_SCALE,
        _ => UNIT_SCALE,
    }
}

pub struct Learner {
    weights: Matrix,
    /// Adam's running means of the gradient and of its square.
    mean: Matrix,
    square: Matrix,
    /// The features of each cross.
    features: Vec<Vec<u8>>,
    rng: fastrand::Rng,
}

impl Learner {
    pub fn new(stored: &Weights, seed: u64) -> Self {
        let (mut weights, mut rng) = (ZERO, fastrand::Rng::with_seed(seed));
        for (row, column) in
            (0..=FEATURES).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)))
        {
            weights[row][column] = f32::from(stored[row][column]) / scale(row, column);
            // A unit that the score does not use starts afresh.
            if column < ATTACK && stored[FEATURES][UNITS + column % UNITS] == 0 {
                weights[row][column] = (rng.f32() - 0.5) * if row == FEATURES { 0.5 } else { 0.02 };
            }
        }
        let features = (0..=Pattern::MAX)
            .map(|cross| features(cross).map(|feature| feature as u8).collect())
            .collect();
        Self {
            weights,
            mean: ZERO,
            square: ZERO,
            features,
            rng,
        }
    }

    pub fn weights(&self) -> Weights {
        std::array::from_fn(|row| {
            std::array::from_fn(|column| {
                (self.weights[row][column] * scale(row, column)).round() as i16
            })
        })
    }

    fn rows(&self, cross: Pattern) -> impl Iterator<Item = usize> {
        self.features[usize::from(cross)]
            .iter()
            .map(|&row| usize::from(row))
    }

    /// Returns the last epoch's mean losses, of the score and of the moves.
    pub fn learn(&mut self, samples: &[&Sample]) -> (f32, f32) {
        let (mut order, mut losses) = (samples.to_vec(), (0.0, 0.0));
        for epoch in 0..EPOCHS {
            self.rng.shuffle(&mut order);
            losses = (0.0, 0.0);
            for batch in order.chunks(BATCH) {
                let mut gradient = ZERO;
                for sample in batch {
                    losses.0 += self.score_gradient(sample, &mut gradient) / samples.len() as f32;
                    losses.1 += self.move_gradient(sample, &mut gradient) / samples.len() as f32;
                }
                self.step(&gradient, 0.65_f32.powi(epoch as i32));
            }
        }
        losses
    }

    fn score_gradient(&self, sample: &Sample, gradient: &mut Matrix) -> f32 {
        let Some(chance) = sample.chance else {
            return 0.0;
        };
        let mut counts = [[0.0_f32; 2]; FEATURES];
        for (side, &cross) in sample
            .cells
            .iter()
            .flat_map(|crosses| crosses.iter().enumerate())
        {
            self.rows(cross).for_each(|row| counts[row][side] += 1.0);
        }
        let head = &self.weights[FEATURES];
        let mut inputs: [f32; UNITS] = std::array::from_fn(|unit| head[unit]);
        for (row, [own, other]) in self.weights.iter().zip(counts) {
            (0..UNITS).for_each(|unit| inputs[unit] += own * row[unit] + other * row[UNITS + unit]);
        }
        let active: [f32; UNITS] =
            std::array::from_fn(|unit| f32::from(unit == 0 || inputs[unit] > 0.0));
        let logit: f32 = (0..UNITS)
            .map(|unit| active[unit] * inputs[unit] * head[UNITS + unit])
            .sum();
        let error = 1.0 / (1.0 + (-logit).exp()) - chance;
        let slopes: [f32; UNITS] =
            std::array::from_fn(|unit| error * active[unit] * head[UNITS + unit]);
        for unit in 0..UNITS {
            gradient[FEATURES][unit] += slopes[unit];
            gradient[FEATURES][UNITS + unit] += error * active[unit] * inputs[unit];
        }
        for (row, [own, other]) in gradient.iter_mut().zip(counts) {
            for unit in 0..UNITS {
                row[unit] += slopes[unit] * own;
                row[UNITS + unit] += slopes[unit] * other;
            }
        }
        error * error
    }

    fn move_gradient(&self, sample: &Sample, gradient: &mut Matrix) -> f32 {
        let Some(chosen) = sample.chosen else {
            return 0.0;
        };
        let sum = |cross, column| {
            self.rows(cross)
                .map(|row| self.weights[row][column])
                .sum::<f32>()
        };
        let odds: Vec<f32> = sample
            .cells
            .iter()
            .map(|&[own, other]| (sum(own, ATTACK) + sum(other, DEFENCE)).min(40.0).exp())
            .collect();
        let total: f32 = odds.iter().sum();
        for (index, &[own, other]) in sample.cells.iter().enumerate() {
            let error = odds[index] / total - f32::from(index == chosen);
            if error.abs() > 1e-4 {
                self.rows(own)
                    .for_each(|row| gradient[row][ATTACK] += error);
                self.rows(other)
                    .for_each(|row| gradient[row][DEFENCE] += error);
            }
        }
        -(odds[chosen] / total).ln()
    }

    fn step(&mut self, gradient: &Matrix, pace: f32) {
        for (row, column) in
            (0..=FEATURES).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)))
        {
            let (slope, mean, square) = (
                gradient[row][column],
                &mut self.mean[row][column],
                &mut self.square[row][column],
            );
            *mean += 0.1 * (slope - *mean);
            *square += 0.005 * (slope * slope - *square);
            let rate = if column >= ATTACK || row == FEATURES {
                0.004
            } else {
                0.001
            };
            self.weights[row][column] -= pace * rate * *mean / (square.sqrt() + 1e-3);
        }
    }
}
