//! The legal places of an instance's labels, and which of them conflict. A place is legal if it is
//! in the frame, and covers no dot that it may not.

use crate::sorting::sort_by_key;
use std::cmp::Reverse;
use std::ops::Range;

use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use super::deadline::Deadline;
use crate::labels::{Area, Feature, Footprint, Instance, Line, Placing, Position, Weight};

/// It holds only areas that are in or near a frame, whose coordinates fit an `i32`.
struct SpatialIndex(StaticAABB2DIndex<i32>);

impl SpatialIndex {
    fn of(areas: impl ExactSizeIterator<Item = Area>) -> Self {
        let mut builder = StaticAABB2DIndexBuilder::new(areas.len());
        for area in areas {
            builder.add(
                area.left as i32,
                area.bottom as i32,
                area.right as i32,
                area.top as i32,
            );
        }
        let index = builder.build();
        Self(index.expect("it has as many boxes as it was promised"))
    }

    /// The numbers of the areas, in an order that keeps near ones together.
    fn in_spatial_order(&self) -> &[usize] {
        self.0.item_indices()
    }

    /// The numbers of the areas that share a cell with this one.
    fn meeting(&self, area: Area) -> impl Iterator<Item = usize> {
        self.0.query_iter(
            area.left as i32,
            area.bottom as i32,
            area.right as i32,
            area.top as i32,
        )
    }
}

/// Of one feature's places, the least is preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Drawbacks {
    pub cost: Weight,
    covered_dots: u32,
    /// The index of its position among the convention's, or else their number.
    rank: u8,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub feature: usize,
    pub position: Position,
    pub drawbacks: Drawbacks,
    label: Area,
    leader: Option<Line>,
}

/// An instance with an index of its dots, which tells what a position is worth.
pub struct Dots<'a> {
    pub instance: &'a Instance,
    index: SpatialIndex,
}

impl<'a> Dots<'a> {
    pub fn of(instance: &'a Instance) -> Self {
        Self {
            instance,
            index: SpatialIndex::of(instance.features.iter().map(Feature::dot)),
        }
    }

    /// `None` unless it is legal.
    pub fn place(
        &self,
        index: usize,
        position: Position,
        deadline: &mut Deadline,
    ) -> Option<Place> {
        let instance = self.instance;
        let feature = &instance.features[index];
        let label = feature.label_at(position);
        if feature.weight == 0 || !instance.room.contains(label) {
            return None;
        }
        let mut covered_dots = 0;
        let is_legal = self.index.meeting(label).all(|other| {
            covered_dots += 1;
            position.is_dragged() || instance.may_cover(feature, &instance.features[other])
        });
        deadline.count_query(covered_dots as usize);

        let footprint = feature.footprint_at(position);
        let usual = instance.convention.positions().iter();
        let drawbacks = Drawbacks {
            cost: instance.cost(feature, &footprint, covered_dots),
            covered_dots,
            rank: usual.take_while(|&&other| other != position).count() as u8,
        };
        is_legal.then_some(Place {
            feature: index,
            position,
            drawbacks,
            label,
            leader: footprint.leader,
        })
    }

    /// Of a placing's legal labels, less their costs.
    pub fn weight_of(&self, placing: &[Option<Position>]) -> Weight {
        let weight_of = |(index, &position): (usize, &Option<Position>)| {
            let place = self.place(index, position?, &mut Deadline::never())?;
            Some(self.instance.features[index].weight - place.drawbacks.cost)
        };
        placing.iter().enumerate().filter_map(weight_of).sum()
    }
}

/// The legal places, each known by its index in `all`. Those of one feature are side by side, the
/// heaviest first, and so are features that are near.
pub struct Places<'a> {
    features: &'a [Feature],
    pub all: Vec<Place>,
    /// The weight of the features whose places there was no time to find.
    pub weight_skipped: Weight,
    /// Whether any label covers a dot or has a leader. Otherwise only the labels can conflict.
    reaches_dots: bool,
    index: SpatialIndex,
}

impl<'a> Places<'a> {
    /// The places are found for the pinned features first and then for the heaviest, so that a
    /// deadline costs the least. Then they are put in spatial order.
    ///
    /// Besides its usual positions, a feature has its pin's, and any leader that `scouted` gives it.
    pub fn of(
        dots: &Dots<'a>,
        pins: &[Option<Position>],
        scouted: &[Option<Position>],
        deadline: &mut Deadline,
    ) -> Self {
        let instance = dots.instance;
        let features = &instance.features[..];
        let is_pinned = |feature: usize| pins.get(feature).is_some_and(Option::is_some);
        let mut by_urgency = dots.index.in_spatial_order().to_vec();
        let urgency = |feature: usize| (is_pinned(feature), features[feature].weight);
        sort_by_key(&mut by_urgency, |&feature| Reverse(urgency(feature)));

        let mut found: Vec<Place> = Vec::new();
        let mut range_of_feature = vec![0..0; features.len()];
        let mut weight_skipped = 0;
        for feature in by_urgency {
            if deadline.has_passed() {
                weight_skipped += features[feature].weight;
                continue;
            }
            let start = found.len();
            let usual = instance.convention.positions();
            let scouted = scouted.get(feature).into_iter().flatten();
            let led = scouted.filter(|position| matches!(position, Position::Led(_)));
            let pin = pins
                .get(feature)
                .into_iter()
                .flatten()
                .filter(|pin| pin.offset().is_some());
            let positions = usual.iter().chain(led).chain(pin);
            for place in positions.filter_map(|&position| dots.place(feature, position, deadline)) {
                let cheaper = found[start..]
                    .partition_point(|other| other.drawbacks.cost <= place.drawbacks.cost);
                found.insert(start + cheaper, place);
            }
            range_of_feature[feature] = start..found.len();
        }
        let mut all = Vec::with_capacity(found.len());
        for &feature in dots.index.in_spatial_order() {
            all.extend_from_slice(&found[range_of_feature[feature].clone()]);
        }
        drop(found);

        let reaches_dots = all
            .iter()
            .any(|place| place.drawbacks.covered_dots > 0 || place.leader.is_some());
        let extents = all
            .iter()
            .map(|place| extent(place, features, reaches_dots));
        Self {
            features,
            index: SpatialIndex::of(extents),
            all,
            weight_skipped,
            reaches_dots,
        }
    }

    pub fn weight(&self, place: usize) -> Weight {
        let place = &self.all[place];
        self.features[place.feature].weight - place.drawbacks.cost
    }

    fn footprint(&self, place: &Place) -> Footprint {
        Footprint {
            position: place.position,
            dot: self.features[place.feature].dot(),
            label: place.label,
            leader: place.leader,
        }
    }

    /// All the places of a place's feature.
    pub fn siblings(&self, place: usize) -> Range<usize> {
        let is_sibling = |other: &&Place| other.feature == self.all[place].feature;
        let before = self.all[..place].iter().rev().take_while(is_sibling);
        let onward = self.all[place..].iter().take_while(is_sibling);
        place - before.count()..place + onward.count()
    }

    /// The places that cannot be used together with one.
    pub fn conflicts(&self, place: usize) -> impl Iterator<Item = usize> {
        let own = self.all[place];
        let footprint = self.footprint(&own);
        let is_in_the_way = move |&other: &usize| {
            let other = &self.all[other];
            other.feature != own.feature && footprint.clashes_with(&self.footprint(other))
        };
        let near = self
            .index
            .meeting(extent(&own, self.features, self.reaches_dots));
        let siblings = self.siblings(place).filter(move |&other| other != place);
        siblings.chain(near.filter(is_in_the_way))
    }

    /// Takes each of `wanted` that is still open, and closes it and what it conflicts with.
    pub fn take(
        &self,
        wanted: impl IntoIterator<Item = usize>,
        open: &mut [bool],
        deadline: &mut Deadline,
    ) -> Vec<usize> {
        let mut taken = Vec::new();
        for place in wanted {
            if !open[place] {
                continue;
            }
            if deadline.has_passed() {
                break;
            }
            taken.push(place);
            open[place] = false;
            let mut conflicts = 0;
            for other in self.conflicts(place) {
                open[other] = false;
                conflicts += 1;
            }
            deadline.count_query(conflicts);
        }
        taken
    }

    /// The places that a placing asks for, the heaviest first.
    pub fn asked_by(&self, placing: &[Option<Position>]) -> Vec<usize> {
        let is_asked = |&place: &usize| {
            let place = &self.all[place];
            placing.get(place.feature) == Some(&Some(place.position))
        };
        let mut asked = Vec::from_iter((0..self.all.len()).filter(is_asked));
        sort_by_key(&mut asked, |&place| Reverse(self.weight(place)));
        asked
    }

    /// The places where some labels lie.
    pub fn matching(&self, labels: &[(Area, Position)]) -> impl Iterator<Item = usize> {
        let labels: foldhash::HashSet<_> = labels.iter().collect();
        (0..self.all.len()).filter(move |&place| {
            let place = &self.all[place];
            labels.contains(&(place.label, place.position))
        })
    }

    /// The heaviest features first, then the smallest labels, and then in the order of the input.
    pub fn in_greedy_order(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.all.len());
        order.sort_by_cached_key(|&index| {
            let place = &self.all[index];
            let weight = Reverse(self.features[place.feature].weight);
            let cells = place.label.width() * place.label.height();
            (weight, cells, place.feature, place.drawbacks)
        });
        order
    }

    /// The most that an answer could get from some places, which must be in their order.
    pub fn weight_of_features(&self, places: impl Iterator<Item = usize>) -> Weight {
        let mut weight = 0;
        let mut previous = None;
        for place in places {
            let feature = Some(self.all[place].feature);
            if feature != previous {
                weight += self.weight(place);
                previous = feature;
            }
        }
        weight
    }

    pub fn placing(&self, taken: impl Iterator<Item = usize>) -> Placing {
        let mut placing = vec![None; self.features.len()];
        for place in taken {
            let place = &self.all[place];
            placing[place.feature] = Some(place.position);
        }
        placing
    }
}

/// An area that meets the extent of every place that conflicts with this one.
fn extent(place: &Place, features: &[Feature], with_dot: bool) -> Area {
    if with_dot {
        place.label.union(features[place.feature].dot())
    } else {
        place.label
    }
}
