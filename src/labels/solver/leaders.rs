//! The labels that may be led, each with the spot that it has for now, and the search for a spot.

use std::f64::consts::TAU;
use std::ops::Range;

use fastrand::Rng;

use super::graph::VISITS_PER_NODE;
use crate::labels::deadline::Deadline;
use crate::labels::places::Dots;
use crate::labels::{Area, Feature, Footprint, Placing, Position, Weight};
use crate::search::budget::Meter;

/// Leaders are tried along so many rays from the dot, ring by ring.
const RAYS: usize = 96;
// These are in the instance's heights of a line. An inner ring uses only some of the rays.
const FIRST_RING: f64 = 0.5;
const LEAST_RING_GAP: f64 = 0.5;
const SPACING_ALONG_RING: f64 = 0.5;
/// Each ring is at least this much wider than the last.
const RING_GROWTH: f64 = 1.15;
/// In units of cost. A leader that runs through a named dot could be taken for that dot's.
const PENALTY_FOR_A_DOT: Weight = 10;
/// What working out a footprint costs, as visits.
const VISITS_PER_POSITION: usize = 16;

#[derive(Clone, Copy)]
pub struct Spot {
    pub footprint: Footprint,
    pub cost: Weight,
}

/// What may be in a label's way.
#[derive(Clone, Copy)]
enum Neighbour {
    /// That of a feature that may be led, which no label should hide.
    Dot,
    Pin(usize),
    Label(usize),
}

/// Why a spot is of no use.
enum Blocked {
    Here,
    /// Its leader is crossed, as any longer one on its ray would be.
    Onward,
}

/// A label is known by its index here, which is not its feature's.
pub struct Crowd<'a> {
    dots: &'a Dots<'a>,
    features: Vec<usize>,
    pub spots: Vec<Option<Spot>>,
    pins: Vec<Footprint>,
    rng: Rng,
    /// The comparisons that the meter has not been told of.
    visits: usize,
}

impl<'a> Crowd<'a> {
    /// Of the features that may be `led`, it leaves out those that are pinned.
    pub fn new(
        dots: &'a Dots<'a>,
        mut led: Vec<usize>,
        pins: &[Option<Position>],
        rng: Rng,
    ) -> Self {
        let pinned = |index: usize| {
            let pin = (*pins.get(index)?)?;
            dots.place(index, pin, &mut Deadline::never())?;
            Some(dots.instance.features[index].footprint_at(pin))
        };
        led.retain(|&index| pinned(index).is_none());
        Self {
            dots,
            spots: vec![None; led.len()],
            features: led,
            pins: (0..pins.len()).filter_map(pinned).collect(),
            rng,
            visits: 0,
        }
    }

    pub fn labels(&self) -> Range<usize> {
        0..self.features.len()
    }

    pub fn feature(&self, label: usize) -> &'a Feature {
        &self.dots.instance.features[self.features[label]]
    }

    pub fn weight_of(&self, labels: impl Iterator<Item = usize>) -> Weight {
        let weight = |label: usize| Some(self.feature(label).weight - self.spots[label]?.cost);
        labels.filter_map(weight).sum()
    }

    pub fn write_to(&self, placing: &mut Placing) {
        for (&feature, spot) in self.features.iter().zip(&self.spots) {
            placing[feature] = spot.map(|spot| spot.footprint.position);
        }
    }

    pub fn is_spent(&mut self, meter: &mut Meter) -> bool {
        meter.spend((std::mem::take(&mut self.visits) / VISITS_PER_NODE) as u64 + 1)
    }

    pub fn blockers(&self, footprint: Footprint) -> impl Iterator<Item = usize> {
        let is_in_the_way = move |other: Spot| other.footprint.clashes_with(&footprint);
        self.labels()
            .filter(move |&other| self.spots[other].is_some_and(is_in_the_way))
    }

    /// The labels that lie nearest to a label's dot.
    pub fn nearest_to(&self, label: usize, count: usize) -> Vec<usize> {
        let dot = self.feature(label).dot();
        let with_gap = |other: usize| {
            let area = self.spots[other]
                .filter(|_| other != label)?
                .footprint
                .label;
            let both = area.union(dot);
            Some((
                both.width() - area.width() + both.height() - area.height(),
                other,
            ))
        };
        let mut others = Vec::from_iter(self.labels().filter_map(with_gap));
        if count < others.len() {
            others.select_nth_unstable(count);
        }
        others
            .into_iter()
            .take(count)
            .map(|(_, other)| other)
            .collect()
    }

    /// `None` if it is illegal.
    fn spot_at(&self, label: usize, footprint: Footprint) -> Option<Spot> {
        let place = self.dots.place(
            self.features[label],
            footprint.position,
            &mut Deadline::never(),
        )?;
        Some(Spot {
            footprint,
            cost: place.drawbacks.cost,
        })
    }

    pub fn free_spot_at(&mut self, label: usize, position: Position) -> Option<Spot> {
        let footprint = self.feature(label).footprint_at(position);
        let mut near = self.neighbours_in(footprint.extent());
        self.penalty_under(Weight::MAX, &footprint, &mut near, |_| Weight::MAX)
            .ok()?;
        self.spot_at(label, footprint)
    }

    /// Each with its extent.
    fn neighbours_in(&mut self, area: Area) -> Vec<(Area, Neighbour)> {
        self.visits += self.features.len();
        let labels = self.labels().filter_map(|label| {
            Some((
                self.spots[label]?.footprint.extent(),
                Neighbour::Label(label),
            ))
        });
        let pins = self
            .pins
            .iter()
            .zip(0..)
            .map(|(pin, index)| (pin.extent(), Neighbour::Pin(index)));
        let dots = self
            .labels()
            .map(|label| (self.feature(label).dot(), Neighbour::Dot));
        labels
            .chain(pins)
            .chain(dots)
            .filter(|(extent, _)| extent.meets(area))
            .collect()
    }

    /// For a label that has none, the spot with the least sum of its cost and of the penalties of
    /// the labels in its way. The rays are turned at random, so each search tries other spots.
    pub fn best_spot(
        &mut self,
        label: usize,
        penalty_of: impl Fn(usize) -> Weight,
    ) -> Option<Spot> {
        let instance = self.dots.instance;
        let feature = self.feature(label);
        let line = f64::from(instance.line_height.max(1));
        let mut rays = Vec::new();
        let mut ring = Vec::from_iter(
            instance
                .convention
                .positions()
                .iter()
                .map(|&position| (position, None)),
        );
        let mut length = (FIRST_RING + LEAST_RING_GAP * self.rng.f64()) * line;
        let mut best = None;
        let mut limit = Weight::MAX;
        while !ring.is_empty() {
            let extents = ring.iter().map(|&(position, _)| feature.label_at(position));
            let mut near = self.neighbours_in(extents.fold(feature.dot(), Area::union));
            for (position, ray) in ring.drain(..) {
                self.visits += VISITS_PER_POSITION;
                let footprint = feature.footprint_at(position);
                let allowed = limit.saturating_sub(instance.cost(feature, &footprint, 0));
                match (
                    self.penalty_under(allowed, &footprint, &mut near, &penalty_of),
                    ray,
                ) {
                    (Ok(penalty), _) => {
                        if let Some(spot) = self
                            .spot_at(label, footprint)
                            .filter(|spot| spot.cost + penalty < limit)
                        {
                            limit = spot.cost + penalty;
                            best = Some(spot);
                        }
                    }
                    (Err(Blocked::Onward), Some(ray)) => rays[ray] = None,
                    (Err(_), _) => {}
                }
            }
            while ring.is_empty()
                && length <= f64::from(feature.reach)
                && instance.cost_of_leader(feature, length) < limit
            {
                if rays.is_empty() {
                    rays = self.turned_rays();
                }
                let stride =
                    (RAYS as f64 * SPACING_ALONG_RING * line / (TAU * length)).max(1.0) as usize;
                for ray in (self.rng.usize(..stride)..RAYS).step_by(stride) {
                    let position =
                        rays[ray].map(|direction| position_on(direction, length, feature));
                    let in_room = position
                        .filter(|&position| instance.room.contains(feature.label_at(position)));
                    ring.extend(in_room.map(|position| (position, Some(ray))));
                }
                length = (RING_GROWTH * length).max(length + LEAST_RING_GAP * line);
            }
        }
        best
    }

    /// Each is a sine and a cosine, until it is found to be blocked.
    fn turned_rays(&mut self) -> Vec<Option<(f64, f64)>> {
        let turn = self.rng.f64();
        (0..RAYS)
            .map(|ray| Some(libm::sincos(TAU * (ray as f64 + turn) / RAYS as f64)))
            .collect()
    }

    /// The sum of the penalties, if it is under the limit. What is in one spot's way is likely in the next one's,
    /// so it moves towards the front.
    fn penalty_under(
        &mut self,
        limit: Weight,
        footprint: &Footprint,
        near: &mut [(Area, Neighbour)],
        penalty_of: impl Fn(usize) -> Weight,
    ) -> Result<Weight, Blocked> {
        let own_extent = footprint.extent();
        let mut penalty: Weight = 0;
        let mut penalty_of_leader: Weight = 0;
        let mut penalty_for_a_dot = PENALTY_FOR_A_DOT * self.dots.instance.unit_of_cost;
        for index in 0..near.len() {
            if penalty >= limit {
                break;
            }
            self.visits += 1;
            let (other, added) = match near[index] {
                (extent, _) if !extent.meets(own_extent) => continue,
                (extent, Neighbour::Dot) if extent.meets(footprint.label) => (None, Weight::MAX),
                (extent, Neighbour::Dot) => {
                    if !extent.meets(footprint.dot)
                        && footprint.leader.is_some_and(|leader| leader.meets(extent))
                    {
                        penalty = penalty.saturating_add(std::mem::take(&mut penalty_for_a_dot));
                    }
                    continue;
                }
                (_, Neighbour::Pin(pin)) => (Some(&self.pins[pin]), Weight::MAX),
                (_, Neighbour::Label(other)) => (
                    self.spots[other].as_ref().map(|spot| &spot.footprint),
                    penalty_of(other),
                ),
            };
            if other.is_some_and(|other| footprint.is_leader_crossed_by(other)) {
                penalty_of_leader = penalty_of_leader.saturating_add(added);
            } else if other.is_some_and(|other| !footprint.clashes_with(other)) {
                continue;
            }
            penalty = penalty.saturating_add(added);
            near.swap(index / 4, index);
        }
        match penalty < limit {
            true => Ok(penalty),
            false if penalty_of_leader >= limit => Err(Blocked::Onward),
            false => Err(Blocked::Here),
        }
    }
}

/// The position whose leader runs along a ray, and is about so long.
fn position_on((sine, cosine): (f64, f64), length: f64, feature: &Feature) -> Position {
    let half_height = f64::from(feature.height) / 2.0;
    let half_spine = (f64::from(feature.width) / 2.0 - half_height).max(0.0);
    let distance = f64::from(feature.radius) + length + half_height;
    let across = distance * cosine + half_spine.copysign(cosine);
    Position::Led([across as i32, (distance * sine) as i32])
}
