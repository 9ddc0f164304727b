//! What a point's priority gives it: a name, a size of type, a weight, and the right to a leader.

use super::{Chart, MAX_MAGNITUDE};
use crate::labels::{Instance, Weight};
use crate::sorting::highest_first;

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

/// All of the names may be led, or else the first tenth, if they take no more than this share of the sheet.
const ROOM_FOR_THE_LED: f64 = 0.3;
/// So many may be led however little room there is, and no more however much.
const MIN_LED: usize = 100;
const MAX_LED: usize = 1000;
/// In heights of a line: the longest leader of a name that someone has asked for, of one of the
/// first [`MIN_LED`], and of any other.
const REACH_IF_ASKED_FOR: u32 = 48;
const REACH_OF_THE_FIRST: u32 = 12;
const REACH_OF_THE_REST: u32 = 3;
/// A name that may be led weighs so many times more, so that no crowd of lesser ones displaces it.
const BOOST: Weight = 256;
const BOOST_OF_THE_REST: Weight = 16;
/// The lightest of those is worth so many units of cost, which is more than any leader.
const UNITS_PER_NAME: Weight = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Importance {
    /// Its size of type, as a multiple of the smallest.
    pub scale: f64,
    pub weight: Weight,
}

/// The points that are to be named, each with its priority. The one that matters most is first.
pub struct Ranking(Vec<(usize, f64)>);

impl Ranking {
    pub fn of(chart: &Chart) -> Self {
        let may_be_named = |&index: &usize| {
            let point = &chart.points[index];
            !point.name.is_empty() && point.is_named != Some(false)
        };
        let indices = Vec::from_iter((0..chart.points.len()).filter(may_be_named));
        let priorities = priorities(chart, &indices);
        let order = highest_first(&priorities).into_iter();
        let mut ranked = Vec::from_iter(order.map(|own| (indices[own], priorities[own])));
        let top = chart
            .style
            .top
            .map_or(ranked.len(), |top| ranked.len().min(top as usize));
        let rest = ranked.split_off(top);
        ranked.extend(
            rest.into_iter()
                .filter(|&(index, _)| chart.points[index].is_named == Some(true)),
        );
        Self(ranked)
    }

    /// One for each of the chart's points.
    pub fn importances(&self, chart: &Chart) -> Vec<Importance> {
        let only_a_dot = Importance {
            scale: SCALES[0],
            weight: 0,
        };
        let mut all = vec![only_a_dot; chart.points.len()];
        let priorities = self.0.iter().map(|&(_, priority)| priority).collect();
        // A plot's axes show what matters, so the few names that are picked out have one size.
        let has_one_size = !chart.is_map() && chart.style.top.is_some();
        for (&(index, _), importance) in self.0.iter().zip(importances(priorities)) {
            let scale = if has_one_size {
                SCALES[0]
            } else {
                importance.scale
            };
            all[index] = Importance {
                scale,
                ..importance
            };
        }
        all
    }

    /// Lets the first names be led, and makes those that are forced on outweigh all others.
    pub fn promote(&self, chart: &Chart, instance: &mut Instance) {
        let line = instance.line_height;
        let last_of_the_first = self
            .0
            .get(MIN_LED - 1)
            .map_or(f64::MIN, |&(_, priority)| priority);
        for &(index, priority) in &self.0[..self.count_led(chart, instance)] {
            let (boost, reach) = match chart.style.top {
                Some(_) => (BOOST, REACH_IF_ASKED_FOR),
                None if priority >= last_of_the_first => (BOOST, REACH_OF_THE_FIRST),
                None => (BOOST_OF_THE_REST, REACH_OF_THE_REST),
            };
            let feature = &mut instance.features[index];
            feature.weight = boost * feature.weight.max(LEAST_WEIGHT as Weight);
            feature.reach = reach * line;
        }
        let heaviest = instance.features.iter().map(|feature| feature.weight).max();
        let forced = self
            .0
            .iter()
            .filter(|&&(index, _)| chart.points[index].is_named == Some(true));
        for (count, &(index, _)) in forced.enumerate() {
            let feature = &mut instance.features[index];
            feature.weight = (4 * heaviest.unwrap_or(0)).max(BOOST * LEAST_WEIGHT as Weight);
            if chart.style.leaders && count < MAX_LED {
                feature.reach = line * REACH_IF_ASKED_FOR;
            }
        }
        let led = instance
            .features
            .iter()
            .filter(|feature| feature.may_be_led());
        instance.unit_of_cost = led
            .map(|feature| (feature.weight / UNITS_PER_NAME).max(1))
            .min()
            .unwrap_or(0);
    }

    fn count_led(&self, chart: &Chart, instance: &Instance) -> usize {
        let ranked = &self.0;
        if !chart.style.leaders {
            return 0;
        }
        if ranked.len() <= MIN_LED || chart.style.top.is_some() {
            return ranked.len().min(MAX_LED);
        }
        let mut room = ROOM_FOR_THE_LED * f64::from(instance.width) * f64::from(instance.height);
        let fitting = ranked.iter().take(MAX_LED).take_while(|&&(index, _)| {
            let feature = &instance.features[index];
            room -= f64::from(feature.width) * f64::from(feature.height);
            room >= 0.0
        });
        let most = fitting.count().max(MIN_LED);
        if most == ranked.len() {
            return most;
        }
        // Points that matter alike are treated alike.
        let (_, last) = ranked[(ranked.len() / 10).clamp(MIN_LED, most) - 1];
        let with_ties = ranked.partition_point(|&(_, priority)| priority >= last);
        if with_ties <= most {
            with_ties
        } else {
            ranked.partition_point(|&(_, priority)| priority > last)
        }
    }
}

/// A weight grows in step with the priority, and doubles with each size of type. So the first point
/// outweighs thousands of the last, whether the priorities are populations or grades from 1 to 3.
/// The highest must come first.
fn importances(priorities: Vec<f64>) -> Vec<Importance> {
    let ascending = Vec::from_iter(priorities.iter().rev().copied());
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

/// A number for each of some points, of which the highest matters most.
fn priorities(chart: &Chart, indices: &[usize]) -> Vec<f64> {
    let has_none = chart.points.iter().all(|point| point.priority.is_none());
    if has_none && chart.style.top.is_some() && !chart.is_map() {
        // The top of a plot is then what lies highest.
        let height = |&index: &usize| {
            chart.style.scales[1]
                .apply(chart.points[index].y)
                .clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE)
        };
        return indices.iter().map(height).collect();
    }
    let sign = if chart.lowest_first { -1.0 } else { 1.0 };
    let given = indices
        .iter()
        .map(|&index| Some(sign * chart.points[index].priority?));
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
