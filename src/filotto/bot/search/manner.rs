//! How each level comes to its move.

use super::glance::Glance;
use crate::filotto::bot::Level;

#[derive(Clone, Copy)]
pub enum Manner {
    Glance(Glance),
    /// It takes the move that the network likes, give or take.
    Guess {
        /// The share of its moves at which it overlooks the threats to win.
        oversights: f32,
        /// All moves whose logit is within this of the best look alike to it.
        blur: f32,
        /// Up to this much is added at random to each move's logit.
        noise: f32,
    },
    /// With the most nodes that it searches.
    Search(u64),
}

impl Manner {
    pub fn of(level: Level) -> Self {
        let glance = |misses_straight, misses_diagonal, wariness| {
            Self::Glance(Glance {
                misses_straight,
                misses_diagonal,
                wariness,
            })
        };
        match level {
            Level::Novice => glance(0.25, 0.6, 0.5),
            Level::Learner => glance(0.06, 0.27, 0.6),
            Level::Beginner => Self::Guess {
                oversights: 1.0 / 3.0,
                blur: 3.9,
                noise: 4.7,
            },
            Level::Casual | Level::Keen | Level::Sharp => Self::Guess {
                oversights: 0.0,
                blur: 0.0,
                noise: 4.05,
            },

            Level::Strong => Self::Search(500),
            Level::Expert => Self::Search(1_500),
            Level::Veteran => Self::Search(7_000),
            Level::Master => Self::Search(u64::MAX),
        }
    }

    pub fn oversights(self) -> f32 {
        match self {
            Self::Guess { oversights, .. } => oversights,
            Self::Glance(_) | Self::Search(_) => 0.0,
        }
    }

    /// One that does not search still looks ahead in swap2, and for points.
    pub fn most_nodes(self) -> u64 {
        match self {
            Self::Search(nodes) => nodes,
            Self::Glance(_) | Self::Guess { .. } => Self::of(Level::Strong).most_nodes(),
        }
    }
}

/// The share of its moves at which a level that guesses stops to think, as Strong does.
pub fn thoughtful_share(level: Level) -> Option<f32> {
    match level {
        Level::Keen => Some(0.365),
        Level::Sharp => Some(0.72),
        _ => None,
    }
}
