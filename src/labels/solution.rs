//! What is asked of the solver, and what it answers.

use super::places::Dots;
use serde::{Deserialize, Serialize};

use super::{Area, Instance, Placing, Position, Weight};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solution {
    pub placing: Placing,
    /// The weight of the features that have labels, less the labels' costs.
    pub weight: Weight,
    /// No legal answer that keeps the pins weighs more, unless it has leaders that were not tried.
    pub bound: Weight,
}

impl Solution {
    /// Nothing is known of how good the placing is.
    pub fn unproven(instance: &Instance, placing: Placing) -> Self {
        Self {
            weight: Dots::of(instance).weight_of(&placing),
            bound: instance.total_weight(),
            placing,
        }
    }

    pub fn count(&self) -> usize {
        self.placing.iter().flatten().count()
    }

    pub fn is_optimal(&self) -> bool {
        self.weight == self.bound
    }
}

/// What an answer should respect, besides the rules.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SolveOptions {
    /// The positions that some labels must have. One that is illegal, or in the way of a heavier
    /// one, is dropped.
    pub pins: Placing,
    /// An earlier answer's labels. They stay unless a move gains weight, or a preferred position.
    pub earlier: Vec<(Area, Position)>,
}
