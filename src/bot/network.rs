//! What shapes are worth: a very small network, learnt by self-play in `benches/tune`.
//!
//! A free cell has ten features for each player: the shape on each of its lines, and each pair of those.
//! Their weights, summed over the board, are the network's hidden units. So a move updates them by a few additions.

use std::sync::LazyLock;

use super::shape::{Pattern, Shape, Threat, shapes_of};

pub const FEATURES: usize = Shape::COUNT + Shape::COUNT * (Shape::COUNT + 1) / 2;
/// The first unit is linear, and the others are cut off at zero.
pub const UNITS: usize = 8;
/// A feature's weights: the units' when its player is to move, the units' when not, then two for choosing moves.
pub const COLUMNS: usize = 2 * UNITS + 2;
/// The weight of the cell as a move of the feature's player, and as a move of another.
pub const ATTACK: usize = 2 * UNITS;
pub const DEFENCE: usize = ATTACK + 1;

/// One row for each feature, then one with the units' biases and their weights in the score.
pub type Weights = [[i16; COLUMNS]; FEATURES + 1];

/// A score of this much is odds of e to 1.
pub const SCORE_PER_LOGIT: f32 = 200.0;
/// The same for the worth of a move.
pub const APPEAL_PER_LOGIT: f32 = 64.0;
/// The score is the weighted sum of the units, divided by this.
pub const OUTPUT_DIVISOR: i32 = 256;
const HIGHEST_SCORE: i32 = 3_000;

pub type Sums = [i16; 2 * UNITS];

/// What a cell is worth to one player.
#[derive(Clone, Copy, Default)]
pub struct Worth {
    pub units: Sums,
    pub attack: i16,
    pub defence: i16,
    pub threat: Threat,
}

/// The features of a cell. An idle one has none, so that the size of the board does not matter.
pub fn features(cross: Pattern) -> impl Iterator<Item = usize> {
    let shapes = shapes_of(cross);
    let pairs = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].map(|(a, b)| {
        let (low, high) = (shapes[a].min(shapes[b]), shapes[a].max(shapes[b]));
        (high, Shape::COUNT + high * (high + 1) / 2 + low)
    });
    let all = shapes.map(|shape| (shape, shape)).into_iter().chain(pairs);
    all.filter(|&(best, _)| best >= Shape::Two as usize)
        .map(|(_, feature)| feature)
}

pub struct Network {
    /// For each cross, the index of its worth. The order of its lines does not matter, so few are distinct.
    index: Box<[u16; 1 << Pattern::BITS]>,
    worths: Vec<Worth>,
    head: [i16; COLUMNS],
}

impl Network {
    pub fn learnt() -> &'static Self {
        static LEARNT: LazyLock<Network> = LazyLock::new(|| Network::new(&include!("weights.in")));
        &LEARNT
    }

    pub fn new(weights: &Weights) -> Self {
        let (mut index, mut worths) = (Box::new([0; 1 << Pattern::BITS]), Vec::new());
        for cross in (0..=Pattern::MAX)
            .filter(|&cross| shapes_of(cross).iter().all(|&shape| shape < Shape::COUNT))
        {
            let mut shapes = shapes_of(cross);
            shapes.sort_unstable();
            // The least of the crosses with these shapes, which has come before the others.
            let least = shapes.iter().fold(0, |least, &shape| least << 4 | shape);
            if least < usize::from(cross) {
                index[usize::from(cross)] = index[least];
                continue;
            }
            let sum = |column: usize| {
                features(cross).fold(0, |sum: i16, row| sum.saturating_add(weights[row][column]))
            };
            index[least] = worths.len() as u16;
            worths.push(Worth {
                units: std::array::from_fn(sum),
                attack: sum(ATTACK),
                defence: sum(DEFENCE),
                threat: Threat::of(cross),
            });
        }
        Self {
            index,
            worths,
            head: weights[FEATURES],
        }
    }

    #[inline(always)]
    pub fn worth(&self, cross: Pattern) -> &Worth {
        &self.worths[usize::from(self.index[usize::from(cross)])]
    }

    /// For the player to move, from the two players' sums.
    #[inline]
    pub fn score(&self, mover: &Sums, other: &Sums) -> i32 {
        let weighted = (0..UNITS).map(|unit| {
            let input = i32::from(mover[unit])
                + i32::from(other[UNITS + unit])
                + i32::from(self.head[unit]);
            i32::from(self.head[UNITS + unit]) * if unit == 0 { input } else { input.max(0) }
        });
        (weighted.sum::<i32>() / OUTPUT_DIVISOR).clamp(-HIGHEST_SCORE, HIGHEST_SCORE)
    }
}
