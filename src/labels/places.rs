//! The legal places of an instance's labels, and which of them conflict. A place is legal if it is
//! in the frame, and covers no dot that it may not.

use std::cmp::Reverse;
use std::ops::Range;

use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use super::deadline::Deadline;
use crate::labels::{Area, Feature, Instance, Placing, Position, Weight};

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
    covered_dots: u32,
    /// The index of its position among the convention's.
    rank: u8,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub feature: usize,
    pub position: Position,
    pub drawbacks: Drawbacks,
    label: Area,
}

/// The legal places, each known by its index in `all`. Those of one feature are side by side, and
/// so are features that are near.
pub struct Places<'a> {
    features: &'a [Feature],
    pub all: Vec<Place>,
    /// The weight of the features whose places there was no time to find.
    pub weight_skipped: Weight,
    /// Whether any label covers a dot. Only then can a conflict be between a label and a dot.
    covers_dots: bool,
    index: SpatialIndex,
}

impl<'a> Places<'a> {
    /// The places are found for the pinned features first and then for the heaviest, so that a
    /// deadline costs the least. Then they are put in spatial order.
    pub fn of(instance: &'a Instance, pins: &[Option<Position>], deadline: &mut Deadline) -> Self {
        let features = &instance.features[..];
        let dots = SpatialIndex::of(features.iter().map(Feature::dot));
        let is_pinned = |feature: usize| pins.get(feature).is_some_and(Option::is_some);
        let mut by_urgency = dots.in_spatial_order().to_vec();
        by_urgency.sort_by_key(|&feature| Reverse((is_pinned(feature), features[feature].weight)));

        let mut found = Vec::new();
        let mut range_of_feature = vec![0..0; features.len()];
        let mut weight_skipped = 0;
        for feature in by_urgency {
            if deadline.has_passed() {
                weight_skipped += features[feature].weight;
                continue;
            }
            let start = found.len();
            add_legal_places(instance, feature, &dots, &mut found, deadline);
            range_of_feature[feature] = start..found.len();
        }
        let mut all = Vec::with_capacity(found.len());
        for &feature in dots.in_spatial_order() {
            all.extend_from_slice(&found[range_of_feature[feature].clone()]);
        }
        drop(found);

        let covers_dots = all.iter().any(|place| place.drawbacks.covered_dots > 0);
        let extents = all.iter().map(|place| extent(place, features, covers_dots));
        Self {
            features,
            index: SpatialIndex::of(extents),
            all,
            weight_skipped,
            covers_dots,
        }
    }

    pub fn weight(&self, place: usize) -> Weight {
        self.features[self.all[place].feature].weight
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
        let own_dot = self.features[own.feature].dot();
        let is_in_the_way = move |&other: &usize| {
            let other = &self.all[other];
            other.feature != own.feature
                && (other.label.meets(own.label)
                    || other.label.meets(own_dot)
                    || self.features[other.feature].dot().meets(own.label))
        };
        let near = self
            .index
            .meeting(extent(&own, self.features, self.covers_dots));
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
        asked.sort_by_key(|&place| Reverse(self.weight(place)));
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
            let weight = Reverse(self.weight(index));
            let cells = place.label.width() * place.label.height();
            (weight, cells, place.feature, place.drawbacks)
        });
        order
    }

    /// The weight of the features that some places belong to. The places of one feature must be
    /// side by side.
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

fn add_legal_places(
    instance: &Instance,
    index: usize,
    dots: &SpatialIndex,
    places: &mut Vec<Place>,
    deadline: &mut Deadline,
) {
    let feature = &instance.features[index];
    for (rank, &position) in (0..).zip(instance.convention.positions()) {
        let label = feature.label_at(position);
        if !instance.room.contains(label) {
            continue;
        }
        let mut covered_dots = 0;
        let mut is_legal = true;
        for other in dots.meeting(label) {
            covered_dots += 1;
            if !instance.may_cover(feature, &instance.features[other]) {
                is_legal = false;
                break;
            }
        }
        deadline.count_query(covered_dots as usize);
        if is_legal {
            places.push(Place {
                feature: index,
                position,
                drawbacks: Drawbacks { covered_dots, rank },
                label,
            });
        }
    }
}
