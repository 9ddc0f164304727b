//! What the solver is given: points on a grid of cells, each with a box and a weight.
//!
//! A label lies inside the frame, and meets no other label. It may cover another point's dot only
//! if that point is lighter and has no label. So where all weights are equal, it covers no dot,
//! unless the instance lets it cover those of its equals too. A leader crosses no label and no other
//! leader.

use serde::{Deserialize, Serialize};

use super::{Alignment, Area, Footprint, Line, Position};

pub type Weight = u64;

/// The most cells along a side of the frame.
pub const MAX_SIZE: u32 = 1_000_000;
pub const MAX_FEATURES: usize = 200_000;
const MAX_WEIGHT: Weight = 100_000_000;

// These are in an instance's units of cost.
const COST_OF_A_LEADER: f64 = 4.0;
/// For each length of leader that a line of text is high.
const COST_PER_HEIGHT: f64 = 2.0;
const COST_PER_DOT: Weight = 6;
const MAX_DOTS_CHARGED: u32 = 5;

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
    /// What labelling it is worth. With none, it is only a dot.
    pub weight: Weight,
    /// About how long a leader the solver may give its label. It is 0 for none.
    pub reach: u32,
}

impl Feature {
    pub fn may_be_led(&self) -> bool {
        self.reach > 0
    }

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
        if let Some([across, up]) = position.offset() {
            let left = i64::from(self.x) + i64::from(across) - width / 2;
            let bottom = i64::from(self.y) + i64::from(up) - height / 2;
            return Area::new(left, bottom, width, height);
        }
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

    /// From the rim of its dot to the edge of its label. It aims at the label's first or last letter,
    /// or at whichever is straight above or below the dot.
    pub fn leader_at(&self, position: Position) -> Option<Line> {
        let [across, up] = position.offset()?.map(f64::from);
        let half_width = f64::from(self.width) / 2.0;
        let half_height = f64::from(self.height) / 2.0;
        let half_spine = (half_width - half_height).max(0.0);
        let aim = [0.0_f64.clamp(across - half_spine, across + half_spine), up];

        // These are shares of the way from the dot to the aim.
        let entry = |gap: f64, distance: f64| if gap > 0.0 { gap / distance.abs() } else { 0.0 };
        let end =
            entry(across.abs() - half_width, aim[0]).max(entry(up.abs() - half_height, aim[1]));
        let start = f64::from(self.radius) / aim[0].hypot(aim[1]);
        let at = |share: f64| {
            [
                self.x as i32 + (share * aim[0]) as i32,
                self.y as i32 + (share * aim[1]) as i32,
            ]
        };
        (end > 2.0 * start).then(|| Line {
            from: at(start),
            to: at(end),
        })
    }

    pub fn footprint_at(&self, position: Position) -> Footprint {
        Footprint {
            position,
            dot: self.dot(),
            label: self.label_at(position),
            leader: self.leader_at(position),
        }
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
    /// The weight in which the costs of leaders are counted.
    pub unit_of_cost: Weight,
    /// The height of the smallest labels, by which leaders are measured.
    pub line_height: u32,
    /// Whether a label that could be led away pays for the dots that it covers.
    pub spares_dots: bool,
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

    /// What a label loses of its weight. It always keeps some.
    pub fn cost(&self, feature: &Feature, footprint: &Footprint, covered_dots: u32) -> Weight {
        if !feature.may_be_led() || footprint.position.is_dragged() {
            return 0;
        }
        let mut cost = footprint
            .leader
            .map_or(0, |leader| self.cost_of_leader(feature, leader.length()));
        if self.spares_dots {
            cost +=
                COST_PER_DOT * Weight::from(covered_dots.min(MAX_DOTS_CHARGED)) * self.unit_of_cost;
        }
        cost.min(feature.weight.saturating_sub(1))
    }

    /// A larger label pays more, so that the names that matter most stay nearest to their dots.
    pub fn cost_of_leader(&self, feature: &Feature, length: f64) -> Weight {
        let line = f64::from(self.line_height.max(1));
        let size = f64::from(feature.height) / line;
        let units = size.powi(3) * (COST_OF_A_LEADER + COST_PER_HEIGHT * length / line);
        (units * self.unit_of_cost as f64).min(MAX_WEIGHT as f64) as Weight
    }

    /// How many features want a label.
    pub fn count_wanted(&self) -> usize {
        self.features
            .iter()
            .filter(|feature| feature.weight > 0)
            .count()
    }

    /// Whether the solver can take it.
    pub fn is_within_limits(&self) -> bool {
        let is_fit = |feature: &Feature| {
            feature.x < self.width
                && feature.y < self.height
                && feature.radius.max(feature.reach) <= MAX_SIZE
                && feature.width.min(feature.height) > 0
                && feature.weight <= MAX_WEIGHT
        };
        self.width.max(self.height) <= MAX_SIZE
            && self.frame().contains(self.room)
            && self.unit_of_cost <= MAX_WEIGHT
            && self.features.len() <= MAX_FEATURES
            && self.features.iter().all(is_fit)
    }

    pub fn labelled(
        &self,
        placing: &[Option<Position>],
    ) -> impl Iterator<Item = (&Feature, Position)> {
        let pairs = self.features.iter().zip(placing);
        pairs.filter_map(|(feature, &position)| Some((feature, position?)))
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
    pub fn obstacles(
        &self,
        index: usize,
        position: Position,
        placing: &[Option<Position>],
    ) -> Vec<Obstacle> {
        let feature = &self.features[index];
        let own = feature.footprint_at(position);
        let mut obstacles = Vec::new();
        if !self.room.contains(own.label) {
            obstacles.push(Obstacle::Edge);
        }
        let mut labels = Vec::new();
        for (other_index, (other, other_position)) in self.features.iter().zip(placing).enumerate()
        {
            let covers_dot = other.dot().meets(own.label) && !position.is_dragged();
            let clashes = |position| own.clashes_with(&other.footprint_at(position));
            if covers_dot && !self.may_cover(feature, other) {
                obstacles.push(Obstacle::Dot(other_index));
            } else if other_index != index && other_position.is_some_and(clashes) {
                labels.push(Obstacle::Label(other_index));
            }
        }
        obstacles.append(&mut labels);
        obstacles
    }

    /// An answer's labels that touch their points.
    pub fn placing_of(&self, answer: &Answer) -> super::Placing {
        let position_of = |(feature, top_left): (&Feature, &Option<(i32, i32)>)| {
            let label = feature.label_from((*top_left)?);
            let mut positions = self.convention.positions().iter().copied();
            positions.find(|&position| feature.label_at(position) == label)
        };
        self.features
            .iter()
            .zip(&answer.0)
            .map(position_of)
            .collect()
    }
}
