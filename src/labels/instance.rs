//! What the solver is given: points on a grid of cells, each with a box and a weight.
//!
//! A label lies inside the frame, and meets no other label. It may cover another point's dot only
//! if that point is lighter and has no label. So where all weights are equal, it covers no dot,
//! unless the instance lets it cover those of its equals too.

use serde::{Deserialize, Serialize};

use super::{Alignment, Area, Position};

pub type Weight = u64;

/// The most cells along a side of the frame.
pub const MAX_SIZE: u32 = 1_000_000;
pub const MAX_FEATURES: usize = 200_000;
const MAX_WEIGHT: Weight = 1_000_000;

/// For each feature, the top-left cell of its label. It may break any rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer(pub Vec<Option<(i32, i32)>>);

/// A point that wants a label, which a cartographer calls a feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feature {
    pub x: u32,
    pub y: u32,
    /// Its dot reaches this many cells beyond its own.
    pub radius: u32,
    /// The size of its label.
    pub width: u32,
    pub height: u32,
    /// What labelling it is worth.
    pub weight: Weight,
}

impl Feature {
    pub fn dot(&self) -> Area {
        let radius = i64::from(self.radius);
        let left = i64::from(self.x) - radius;
        let bottom = i64::from(self.y) - radius;
        Area::new(left, bottom, 2 * radius + 1, 2 * radius + 1)
    }

    pub fn label_at(&self, position: Position) -> Area {
        let radius = i64::from(self.radius);
        let width = i64::from(self.width);
        let height = i64::from(self.height);
        // A label at a corner is beside the dot already, and looks detached if it clears it twice.
        let vertical_gap = match position.horizontal() {
            Alignment::Centred => radius,
            Alignment::Before | Alignment::After => 0,
        };
        let left = position.horizontal().start(self.x.into(), radius, width);
        let bottom = position
            .vertical()
            .start(self.y.into(), vertical_gap, height);
        Area::new(left, bottom, width, height)
    }

    /// The label that has this top-left cell.
    pub fn label_from(&self, (left, top): (i32, i32)) -> Area {
        let height = i64::from(self.height);
        let bottom = i64::from(top) - height + 1;
        Area::new(left.into(), bottom, self.width.into(), height)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Convention {
    /// A label is at one of four corners, which are all as good.
    #[default]
    Contest,
    /// A label has eight positions. It takes the best one that costs no weight.
    Cartography,
}

impl Convention {
    pub fn positions(self) -> &'static [Position] {
        match self {
            Self::Contest => &Position::CORNERS,
            Self::Cartography => &Position::ALL,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Instance {
    /// The size of the frame.
    pub width: u32,
    pub height: u32,
    /// The part of the frame in which labels may lie. A plot's axes take the rest.
    pub room: Area,
    pub convention: Convention,
    /// Whether a label may cover the dot of a feature that weighs as much as its own.
    pub covers_equals: bool,
    pub features: Vec<Feature>,
}

/// What keeps a label from a position. A feature is given by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Edge,
    /// A dot that the label may never cover.
    Dot(usize),
    /// A feature that cannot keep its label if this one is placed.
    Label(usize),
}

impl Instance {
    pub fn frame(&self) -> Area {
        Area::new(0, 0, self.width.into(), self.height.into())
    }

    /// Whether one feature's label may lie over another's dot, which must then go without a label.
    pub fn may_cover(&self, feature: &Feature, other: &Feature) -> bool {
        other.weight < feature.weight || (self.covers_equals && other.weight == feature.weight)
    }

    /// Whether the solver can take it.
    pub fn is_within_limits(&self) -> bool {
        let is_fit = |feature: &Feature| {
            feature.x < self.width
                && feature.y < self.height
                && feature.radius <= MAX_SIZE
                && feature.width.min(feature.height) > 0
                && (1..=MAX_WEIGHT).contains(&feature.weight)
        };
        self.width.max(self.height) <= MAX_SIZE
            && self.frame().contains(self.room)
            && self.features.len() <= MAX_FEATURES
            && self.features.iter().all(is_fit)
    }

    fn labelled(&self, placing: &[Option<Position>]) -> impl Iterator<Item = (&Feature, Position)> {
        let pairs = self.features.iter().zip(placing);
        pairs.filter_map(|(feature, &position)| Some((feature, position?)))
    }

    pub fn weight_of(&self, placing: &[Option<Position>]) -> Weight {
        let labelled = self.labelled(placing);
        labelled.map(|(feature, _)| feature.weight).sum()
    }

    /// No answer weighs more.
    pub fn total_weight(&self) -> Weight {
        self.features.iter().map(|feature| feature.weight).sum()
    }

    pub fn answer(&self, placing: &[Option<Position>]) -> Answer {
        let mut top_lefts = Vec::with_capacity(self.features.len());
        for (feature, position) in self.features.iter().zip(placing) {
            let label = position.map(|position| feature.label_at(position));
            top_lefts.push(label.map(|area| (area.left as i32, area.top as i32)));
        }
        Answer(top_lefts)
    }

    /// An answer's labels, in a form that stays true when features come and go.
    pub fn labels(&self, placing: &[Option<Position>]) -> Vec<(Area, Position)> {
        self.labelled(placing)
            .map(|(feature, position)| (feature.label_at(position), position))
            .collect()
    }

    /// The cells that the labels of some features could cover, or else the whole frame.
    pub fn reach_of(&self, features: &[Feature]) -> Area {
        let frame = self.frame();
        let positions = self.convention.positions();
        let labels = features
            .iter()
            .flat_map(|feature| positions.iter().map(|&position| feature.label_at(position)));
        let reach = labels.reduce(Area::union).unwrap_or(frame);
        Area {
            left: reach.left.clamp(0, frame.right),
            bottom: reach.bottom.clamp(0, frame.top),
            right: reach.right.clamp(0, frame.right),
            top: reach.top.clamp(0, frame.top),
        }
    }

    /// What keeps a feature's label from a position. The edge and the dots come first, since no
    /// other answer would move them.
    pub fn obstacles(&self, index: usize, position: Position, answer: &Answer) -> Vec<Obstacle> {
        let feature = &self.features[index];
        let area = feature.label_at(position);
        let mut obstacles = Vec::new();
        if !self.room.contains(area) {
            obstacles.push(Obstacle::Edge);
        }
        let mut labels = Vec::new();
        for (other_index, (other, top_left)) in self.features.iter().zip(&answer.0).enumerate() {
            let covers_dot = other.dot().meets(area);
            let may_cover = self.may_cover(feature, other);
            if covers_dot && !may_cover {
                obstacles.push(Obstacle::Dot(other_index));
            }
            let Some(top_left) = top_left.filter(|_| other_index != index) else {
                continue;
            };
            let label = other.label_from(top_left);
            let is_listed = covers_dot && !may_cover;
            if !is_listed && (label.meets(area) || label.meets(feature.dot()) || covers_dot) {
                labels.push(Obstacle::Label(other_index));
            }
        }
        obstacles.append(&mut labels);
        obstacles
    }
}
