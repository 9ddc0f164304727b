//! The evaluation and the move policy: a very small network, learnt by self-play in `benches/tune`.
//!
//! A free cell has ten features for each player: the shape on each of its lines, and each pair of
//! those. Their weights, summed over the board, are the network's hidden units. So, as in NNUE, a
//! move updates them by a few additions.

use std::sync::LazyLock;

use super::shape::{Pattern, SHAPE_BITS, Shape, Threat, shapes_of};

/// One for each shape, and then one for each unordered pair of shapes.
pub const FEATURES: usize = Shape::COUNT + Shape::COUNT * (Shape::COUNT + 1) / 2;
pub const UNITS: usize = 8;
/// This unit is linear, and the others are cut off at zero.
pub const LINEAR_UNIT: usize = 0;

/// A feature's weights: the units' when its player is to move, the units' when not, and then two
/// for the policy.
pub const COLUMNS: usize = 2 * UNITS + 2;
/// The column for the cell as a move of the feature's player.
pub const ATTACK: usize = 2 * UNITS;
/// The column for the cell as a move of another player.
pub const DEFENCE: usize = ATTACK + 1;
/// The row that holds the units' biases, and then their weights in the score.
pub const OUTPUT_ROW: usize = FEATURES;
/// One row for each feature, and then the output row.
pub const ROWS: usize = FEATURES + 1;

pub type Weights = [[i16; COLUMNS]; ROWS];

/// A score of this much is odds of e to 1.
#[cfg(feature = "cli")]
pub const SCORE_PER_LOGIT: f32 = 200.0;
/// The same for a move's policy, which is how good it looks without a search.
pub const POLICY_PER_LOGIT: f32 = 64.0;
/// The score is the weighted sum of the units, divided by this.
pub const OUTPUT_DIVISOR: i32 = 256;
const HIGHEST_SCORE: i32 = 3_000;

/// What one player's features add to the units: first if that player is to move, then if not.
pub type Accumulator = [i16; 2 * UNITS];

/// What a cell with some pattern is worth to one player: the sums of its features' weights.
#[derive(Clone, Copy, Default)]
pub struct PatternValue {
    pub units: Accumulator,
    pub attack: i16,
    pub defence: i16,
    pub threat: Threat,
}

impl PatternValue {
    fn new(pattern: Pattern, weights: &Weights) -> Self {
        let sum = |column: usize| {
            features(pattern).fold(0, |sum: i16, row| sum.saturating_add(weights[row][column]))
        };
        Self {
            units: std::array::from_fn(sum),
            attack: sum(ATTACK),
            defence: sum(DEFENCE),
            threat: Threat::of(pattern),
        }
    }
}

struct Feature {
    row: usize,
    best_shape: usize,
}

/// The rows of a cell's features. An idle cell has none, so that the size of the board does not
/// matter.
pub fn features(pattern: Pattern) -> impl Iterator<Item = usize> {
    const PAIRS_OF_AXES: [(usize, usize); 6] = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
    let shapes = shapes_of(pattern);
    let singles = shapes.map(|shape| Feature {
        row: shape,
        best_shape: shape,
    });
    let pairs = PAIRS_OF_AXES.map(|(one, other)| {
        let low = shapes[one].min(shapes[other]);
        let high = shapes[one].max(shapes[other]);
        Feature {
            row: Shape::COUNT + high * (high + 1) / 2 + low,
            best_shape: high,
        }
    });
    let all = singles.into_iter().chain(pairs);
    all.filter(|feature| feature.best_shape >= Shape::Two as usize)
        .map(|feature| feature.row)
}

pub struct Network {
    /// For each pattern, the index of its value. The order of its lines does not matter, so few
    /// values are distinct.
    value_index: Box<[u16; 1 << Pattern::BITS]>,
    values: Vec<PatternValue>,
    biases: [i16; UNITS],
    output_weights: [i16; UNITS],
}

impl Network {
    /// The network that the bots use.
    pub fn learnt() -> &'static Self {
        static LEARNT: LazyLock<Network> = LazyLock::new(|| Network::new(&include!("weights.in")));
        &LEARNT
    }

    pub fn new(weights: &Weights) -> Self {
        let mut value_index = Box::new([0; 1 << Pattern::BITS]);
        let mut values = Vec::new();
        for pattern in 0..=Pattern::MAX {
            let mut shapes = shapes_of(pattern);
            if shapes.iter().any(|&shape| shape >= Shape::COUNT) {
                continue;
            }
            shapes.sort_unstable();
            // This is the least of the patterns with these shapes, so it comes before the others.
            let canonical = shapes
                .iter()
                .fold(0, |packed, &shape| (packed << SHAPE_BITS) | shape);
            if canonical == usize::from(pattern) {
                value_index[canonical] = values.len() as u16;
                values.push(PatternValue::new(pattern, weights));
            } else {
                value_index[usize::from(pattern)] = value_index[canonical];
            }
        }
        let output = &weights[OUTPUT_ROW];
        Self {
            value_index,
            values,
            biases: std::array::from_fn(|unit| output[unit]),
            output_weights: std::array::from_fn(|unit| output[UNITS + unit]),
        }
    }

    #[inline(always)]
    pub fn value(&self, pattern: Pattern) -> &PatternValue {
        let index = self.value_index[usize::from(pattern)];
        &self.values[usize::from(index)]
    }

    /// The score for the player to move.
    #[inline]
    pub fn evaluate(&self, mover: &Accumulator, other: &Accumulator) -> i32 {
        let mut sum = 0;
        for unit in 0..UNITS {
            let input = i32::from(mover[unit])
                + i32::from(other[UNITS + unit])
                + i32::from(self.biases[unit]);
            let activation = if unit == LINEAR_UNIT {
                input
            } else {
                input.max(0)
            };
            sum += i32::from(self.output_weights[unit]) * activation;
        }
        (sum / OUTPUT_DIVISOR).clamp(-HIGHEST_SCORE, HIGHEST_SCORE)
    }
}
