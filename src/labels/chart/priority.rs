//! What a point's priority gives it: a size of type, and a weight for the solver.

use super::Chart;
use crate::labels::Weight;

/// The sizes of type, as multiples of the smallest.
const SCALES: [f64; 4] = [1.0, 1.15, 1.35, 1.6];
/// A point gets each larger size if less than this share of the contenders comes before it.
const SHARES_AHEAD: [f64; 3] = [0.3, 0.1, 0.025];
/// Of many points only a few get names, and those should not all be large. So no more count as
/// contenders than this times the square root of their number.
const CONTENDERS_PER_ROOT: f64 = 16.0;
/// The weights of the lowest priority and of the highest, before their sizes are counted.
const LEAST_WEIGHT: f64 = 10.0;
const GREATEST_WEIGHT: f64 = 10_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Importance {
    /// Its size of type, as a multiple of the smallest.
    pub scale: f64,
    pub weight: Weight,
}

/// A weight grows in step with the priority, and doubles with each size of type. So the first point
/// outweighs thousands of the last, whether the priorities are populations or grades from 1 to 3.
pub fn importances(chart: &Chart) -> Vec<Importance> {
    let priorities = priorities(chart);
    let mut ascending = priorities.clone();
    ascending.sort_unstable_by(f64::total_cmp);
    let mut levels = ascending.clone();
    levels.dedup();
    let [lowest, .., highest] = levels[..] else {
        let equal = Importance {
            scale: SCALES[0],
            weight: 1,
        };
        return vec![equal; priorities.len()];
    };

    let count = priorities.len() as f64;
    let contenders = count.min(CONTENDERS_PER_ROOT * count.sqrt());
    let class_of = |priority: f64| {
        let level = levels.partition_point(|&level| level < priority);
        if levels.len() <= SCALES.len() || level == 0 {
            return level;
        }
        let ahead = ascending.len() - ascending.partition_point(|&other| other <= priority);
        let share_ahead = ahead as f64 / contenders;
        SHARES_AHEAD.partition_point(|&share| share_ahead < share)
    };
    let importance_of = |priority: f64| {
        let class = class_of(priority);
        let along = (priority - lowest) / (highest - lowest);
        let weight = LEAST_WEIGHT + along * (GREATEST_WEIGHT - LEAST_WEIGHT);
        Importance {
            scale: SCALES[class],
            weight: (weight.round() as Weight) << class,
        }
    };
    priorities.into_iter().map(importance_of).collect()
}

/// A number for each point, of which the highest matters most.
fn priorities(chart: &Chart) -> Vec<f64> {
    let sign = if chart.lowest_first { -1.0 } else { 1.0 };
    let given = chart
        .points
        .iter()
        .map(|point| Some(sign * point.priority?));
    let lowest = given.clone().flatten().reduce(f64::min).unwrap_or(0.0);
    // A blank ties with the lowest number, unless the numbers are all one, as in a column of ticks.
    let highest = given.clone().flatten().fold(lowest, f64::max);
    let blank = if highest == lowest {
        lowest - 1.0
    } else {
        lowest
    };
    given.map(|priority| priority.unwrap_or(blank)).collect()
}
