//! Finds the leaders that are worth a place in the conflict graph.
//!
//! A label could be led to any cell within its reach, and no graph could hold them all. So a quick
//! search first makes room for the labels that may be led, and ignores all others. Those that
//! reach furthest matter most, so they are settled before the rest.

use std::cmp::Reverse;
use std::collections::VecDeque;

use fastrand::Rng;

use super::leaders::{Crowd, Spot};
use crate::labels::places::Dots;
use crate::labels::{Area, Placing, Position, SolveOptions, Weight};
use crate::search::budget::Meter;

/// What pushing out a label counts for, in units of cost. It grows each time, which ends cycles.
const PENALTY: Weight = 32;

/// A label and so many of its neighbours are placed afresh, to shorten their leaders.
const GROUP_SIZE: usize = 4;
const ROUNDS_OF_SHORTENING: usize = 6;
/// The share of the scout's budget that is kept for that.
const SHARE_FOR_SHORTENING: f64 = 0.2;

/// The pins, with a position for each label that may be led and has found room. It is empty if none
/// may be led. The search may use the budget up to the share `until`.
pub fn scout(
    dots: &Dots,
    options: &SolveOptions,
    until: f64,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Placing {
    let features = &dots.instance.features;
    let mut led = Vec::from_iter((0..features.len()).filter(|&index| features[index].may_be_led()));
    if led.is_empty() {
        return Placing::new();
    }
    led.sort_by_key(|&index| Reverse((features[index].reach, features[index].weight)));
    let mut placing = options.pins.clone();
    placing.resize(features.len(), None);
    for tier in led.chunk_by(|&one, &other| features[one].reach == features[other].reach) {
        let mut crowd = Crowd::new(dots, tier.to_vec(), &placing, rng.fork());
        restore(&mut crowd, &options.earlier);
        meter.allow_until(until - SHARE_FOR_SHORTENING * (until - meter.used()).max(0.0));
        // The further a label can go, the more there is to try.
        let patience = features[tier[0]].reach / dots.instance.line_height.max(1);
        let penalty = PENALTY * dots.instance.unit_of_cost.max(1);
        make_room(&mut crowd, penalty, patience as usize, meter);
        meter.allow_until(until);
        shorten(&mut crowd, rng, meter);
        crowd.write_to(&mut placing);
    }
    placing
}

/// Puts the labels back where an earlier answer had them, so that an edit moves few.
fn restore(crowd: &mut Crowd, earlier: &[(Area, Position)]) {
    for label in crowd.labels() {
        let feature = crowd.feature(label);
        let is_own = |&&(area, position): &&(Area, Position)| {
            !position.is_dragged() && feature.label_at(position) == area
        };
        crowd.spots[label] = earlier
            .iter()
            .find(is_own)
            .and_then(|&(_, position)| crowd.free_spot_at(label, position));
    }
}

/// Each label that has no spot takes its best, and those that it pushes out wait their turn. It ends
/// after `patience` moves for each label in which it has gained nothing.
fn make_room(crowd: &mut Crowd, penalty: Weight, patience: usize, meter: &mut Meter) {
    let count = crowd.labels().len();
    let mut penalties = vec![penalty; count];
    let mut waiting =
        VecDeque::from_iter(crowd.labels().filter(|&label| crowd.spots[label].is_none()));
    let mut best = crowd.spots.clone();
    let mut best_weight = crowd.weight_of(crowd.labels());
    let mut idle_moves = 0;
    while let Some(label) = waiting.pop_front() {
        if idle_moves > (1 + patience) * count || crowd.is_spent(meter) {
            break;
        }
        let Some(spot) = crowd.best_spot(label, |other| penalties[other]) else {
            continue;
        };
        for other in Vec::from_iter(crowd.blockers(spot.footprint)) {
            crowd.spots[other] = None;
            penalties[other] += penalty;
            waiting.push_back(other);
        }
        crowd.spots[label] = Some(spot);
        idle_moves += 1;
        let weight = crowd.weight_of(crowd.labels());
        if weight > best_weight {
            best_weight = weight;
            best.clone_from(&crowd.spots);
            idle_moves = 0;
        }
    }
    crowd.spots = best;
}

/// It also tries again for the labels that have no spot. In the first round each moves alone.
fn shorten(crowd: &mut Crowd, rng: &mut Rng, meter: &mut Meter) {
    for group_size in [0].into_iter().chain([GROUP_SIZE; ROUNDS_OF_SHORTENING]) {
        for label in crowd.labels() {
            if crowd.is_spent(meter) {
                return;
            }
            if crowd.spots[label].is_none_or(|spot| spot.cost > 0) {
                let mut group = crowd.nearest_to(label, 2 * group_size);
                rng.shuffle(&mut group);
                group.truncate(group_size);
                group.insert(0, label);
                place_afresh(crowd, &group);
            }
        }
    }
}

/// They keep their old spots unless the new ones are better.
fn place_afresh(crowd: &mut Crowd, group: &[usize]) {
    let old_weight = crowd.weight_of(group.iter().copied());
    let old_spots: Vec<Option<Spot>> = group
        .iter()
        .map(|&label| crowd.spots[label].take())
        .collect();
    for &label in group {
        crowd.spots[label] = crowd.best_spot(label, |_| Weight::MAX);
    }
    if crowd.weight_of(group.iter().copied()) <= old_weight {
        for (&label, spot) in group.iter().zip(old_spots) {
            crowd.spots[label] = spot;
        }
    }
}
