//! Gradient descent on the weights, by Adam: the evaluation towards each position's outcome, and
//! the policy towards the chosen move. The weights are real numbers here, and rounded when stored.

use fastrand::Rng;
use filotto::lab::network::{
    ATTACK, COLUMNS, DEFENCE, FEATURES, LINEAR_UNIT, OUTPUT_DIVISOR, OUTPUT_ROW, POLICY_PER_LOGIT,
    ROWS, SCORE_PER_LOGIT, UNITS, Weights, features,
};
use filotto::lab::shape::Pattern;

use crate::games::{CellPatterns, Sample, sigmoid};

const EPOCHS: usize = 8;
const BATCH: usize = 256;
/// What a sum of 1.0 becomes in a unit's 16 bits.
const UNIT_SCALE: f32 = 512.0;
/// The widths of the ranges around zero in which a fresh unit's weights start.
const INITIAL_FEATURE_RANGE: f32 = 0.02;
const INITIAL_OUTPUT_RANGE: f32 = 0.5;

/// The learning rates of the units' weights for the features, and of all the other weights.
const FEATURE_RATE: f32 = 0.001;
const OUTPUT_RATE: f32 = 0.004;
/// The rates are multiplied by this after each epoch.
const RATE_DECAY: f32 = 0.65;
/// Adam's 1 − β₁, 1 − β₂ and ε.
const MEAN_UPDATE: f32 = 0.1;
const SQUARE_UPDATE: f32 = 0.005;
const EPSILON: f32 = 1e-3;

/// A move's logit is capped, so that its odds stay finite.
const HIGHEST_LOGIT: f32 = 40.0;
/// A smaller error in a move's probability is not worth the time to pass back.
const LEAST_POLICY_ERROR: f32 = 1e-4;

type Matrix = [[f32; COLUMNS]; ROWS];
const ZERO: Matrix = [[0.0; COLUMNS]; ROWS];

/// The mean losses over some samples.
#[derive(Default)]
pub struct Losses {
    pub evaluation: f32,
    pub policy: f32,
}

/// How often a feature occurs in a position, for each player.
#[derive(Clone, Copy, Default)]
struct FeatureCount {
    mover: f32,
    opponent: f32,
}

pub struct Learner {
    weights: Matrix,
    /// Adam's running means of the gradient and of its square.
    mean_gradient: Matrix,
    mean_square: Matrix,
    /// The features of each pattern.
    features: Vec<Vec<u8>>,
    rng: Rng,
}

impl Learner {
    pub fn new(stored: &Weights, seed: u64) -> Self {
        let mut weights = ZERO;
        let mut rng = Rng::with_seed(seed);
        for (row, column) in every_weight() {
            // A unit that the score does not use starts afresh.
            let is_unused = column < ATTACK && stored[OUTPUT_ROW][UNITS + column % UNITS] == 0;
            weights[row][column] = if is_unused {
                let range = if row == OUTPUT_ROW {
                    INITIAL_OUTPUT_RANGE
                } else {
                    INITIAL_FEATURE_RANGE
                };
                (rng.f32() - 0.5) * range
            } else {
                f32::from(stored[row][column]) / scale(row, column)
            };
        }
        let features_of = |pattern| features(pattern).map(|row| row as u8).collect();
        Self {
            weights,
            mean_gradient: ZERO,
            mean_square: ZERO,
            features: (0..=Pattern::MAX).map(features_of).collect(),
            rng,
        }
    }

    /// The weights as they are stored.
    pub fn weights(&self) -> Weights {
        let mut stored = [[0; COLUMNS]; ROWS];
        for (row, column) in every_weight() {
            stored[row][column] = (self.weights[row][column] * scale(row, column)).round() as i16;
        }
        stored
    }

    /// Returns the last epoch's losses.
    pub fn learn(&mut self, samples: &[&Sample]) -> Losses {
        let count = samples.len() as f32;
        let mut shuffled = samples.to_vec();
        let mut losses = Losses::default();
        for epoch in 0..EPOCHS {
            self.rng.shuffle(&mut shuffled);
            losses = Losses::default();
            for batch in shuffled.chunks(BATCH) {
                let mut gradient = ZERO;
                for sample in batch {
                    losses.evaluation +=
                        self.add_evaluation_gradient(sample, &mut gradient) / count;
                    losses.policy += self.add_policy_gradient(sample, &mut gradient) / count;
                }
                self.step(&gradient, RATE_DECAY.powi(epoch as i32));
            }
        }
        losses
    }

    fn rows(&self, pattern: Pattern) -> impl Iterator<Item = usize> {
        self.features[usize::from(pattern)]
            .iter()
            .map(|&row| usize::from(row))
    }

    fn count_features(&self, sample: &Sample) -> [FeatureCount; FEATURES] {
        let mut counts = [FeatureCount::default(); FEATURES];
        for cell in &sample.cells {
            for row in self.rows(cell.mover) {
                counts[row].mover += 1.0;
            }
            for row in self.rows(cell.opponent) {
                counts[row].opponent += 1.0;
            }
        }
        counts
    }

    fn unit_inputs(&self, counts: &[FeatureCount]) -> [f32; UNITS] {
        let mut inputs: [f32; UNITS] = std::array::from_fn(|unit| self.weights[OUTPUT_ROW][unit]);
        for (row, count) in self.weights.iter().zip(counts) {
            for unit in 0..UNITS {
                inputs[unit] += count.mover * row[unit] + count.opponent * row[UNITS + unit];
            }
        }
        inputs
    }

    /// Returns the squared error of the chance of winning.
    fn add_evaluation_gradient(&self, sample: &Sample, gradient: &mut Matrix) -> f32 {
        let counts = self.count_features(sample);
        let inputs = self.unit_inputs(&counts);
        let output_weights = &self.weights[OUTPUT_ROW][UNITS..];
        // This is 1 for a unit that passes its input on, and 0 for one that is cut off.
        let active: [f32; UNITS] =
            std::array::from_fn(|unit| f32::from(unit == LINEAR_UNIT || inputs[unit] > 0.0));
        let output = |unit: usize| active[unit] * inputs[unit] * output_weights[unit];
        let logit: f32 = (0..UNITS).map(output).sum();
        let error = sigmoid(logit) - sample.win_chance;

        let slopes: [f32; UNITS] =
            std::array::from_fn(|unit| error * active[unit] * output_weights[unit]);
        for unit in 0..UNITS {
            gradient[OUTPUT_ROW][unit] += slopes[unit];
            gradient[OUTPUT_ROW][UNITS + unit] += error * active[unit] * inputs[unit];
        }
        for (row, count) in gradient.iter_mut().zip(counts) {
            for unit in 0..UNITS {
                row[unit] += slopes[unit] * count.mover;
                row[UNITS + unit] += slopes[unit] * count.opponent;
            }
        }
        error * error
    }

    /// Returns the cross-entropy of the chosen move, under a softmax over the cells.
    fn add_policy_gradient(&self, sample: &Sample, gradient: &mut Matrix) -> f32 {
        let Some(chosen) = sample.chosen else {
            return 0.0;
        };
        let odds: Vec<f32> = sample.cells.iter().map(|&cell| self.odds(cell)).collect();
        let total: f32 = odds.iter().sum();
        for (index, cell) in sample.cells.iter().enumerate() {
            let error = odds[index] / total - f32::from(index == chosen);
            if error.abs() > LEAST_POLICY_ERROR {
                for row in self.rows(cell.mover) {
                    gradient[row][ATTACK] += error;
                }
                for row in self.rows(cell.opponent) {
                    gradient[row][DEFENCE] += error;
                }
            }
        }
        -(odds[chosen] / total).ln()
    }

    fn odds(&self, cell: CellPatterns) -> f32 {
        let sum = |pattern, column: usize| -> f32 {
            self.rows(pattern)
                .map(|row| self.weights[row][column])
                .sum()
        };
        let logit = sum(cell.mover, ATTACK) + sum(cell.opponent, DEFENCE);
        logit.min(HIGHEST_LOGIT).exp()
    }

    fn step(&mut self, gradient: &Matrix, rate_factor: f32) {
        for (row, column) in every_weight() {
            let slope = gradient[row][column];
            let mean = &mut self.mean_gradient[row][column];
            let square = &mut self.mean_square[row][column];
            *mean += MEAN_UPDATE * (slope - *mean);
            *square += SQUARE_UPDATE * (slope * slope - *square);
            let rate = if column >= ATTACK || row == OUTPUT_ROW {
                OUTPUT_RATE
            } else {
                FEATURE_RATE
            };
            self.weights[row][column] -= rate_factor * rate * *mean / (square.sqrt() + EPSILON);
        }
    }
}

/// The row and the column of each weight.
fn every_weight() -> impl Iterator<Item = (usize, usize)> {
    (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)))
}

/// What a real weight is multiplied by to give the stored one.
fn scale(row: usize, column: usize) -> f32 {
    match column {
        ATTACK.. => POLICY_PER_LOGIT,
        UNITS.. if row == OUTPUT_ROW => SCORE_PER_LOGIT * OUTPUT_DIVISOR as f32 / UNIT_SCALE,
        _ => UNIT_SCALE,
    }
}
