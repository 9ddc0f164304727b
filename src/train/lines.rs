//! The task of learning a network for h in a row. Only the self-play differs with the players.

use anyhow::Result;
use fastrand::Rng;

use super::learner::{Parameters, he_uniform_bound};
use super::line_network::{self, Sample};
use super::multiplayer::{self, CROWD_SCHEDULE, GROUP_SCHEDULE};
use super::{Game, Losses, Match, Task, gomoku};
use crate::filotto::bot::search::FEW_SEATS;
use crate::filotto::bot::search::network::{
    Design, HIDDEN, MAX_SEARCHED_SEATS, Network, PLAYERS, QUERY, VALUE,
};
use crate::network::{Architecture, Layer, Weights};

const INITIAL_LINE_RANGE: f32 = 0.05;

/// The games that a position with this many seats serves.
pub struct Lines<const SEATS: usize>;
pub type Gomoku = Lines<2>;
pub type Group = Lines<FEW_SEATS>;
pub type Crowd = Lines<MAX_SEARCHED_SEATS>;

impl<const SEATS: usize> Lines<SEATS> {
    const DESIGN: Design = match SEATS {
        2 => Design::GOMOKU,
        FEW_SEATS => Design::GROUP,
        _ => Design::CROWD,
    };
}

impl<const SEATS: usize> Task for Lines<SEATS> {
    const ARCHITECTURE: Architecture = Self::DESIGN.architecture;
    const BATCH: usize = if SEATS == 2 { 128 } else { 64 };
    const VALUE_WEIGHT: f64 = 16.0;
    type Network = Network;
    type Sample = Sample;

    fn network(weights: &Weights) -> Network {
        Network::new(Self::DESIGN, weights)
    }

    fn initial_range(layer: Layer) -> f32 {
        match layer {
            HIDDEN => he_uniform_bound(layer),
            PLAYERS | VALUE | QUERY => 0.0,
            _ => INITIAL_LINE_RANGE,
        }
    }

    fn play_pair(contest: &Match<Network>, rng: &mut Rng) -> [Game<Sample>; 2] {
        match SEATS {
            2 => gomoku::play_pair(contest, rng),
            FEW_SEATS => multiplayer::play_pair::<FEW_SEATS>(GROUP_SCHEDULE, contest, rng),
            _ => multiplayer::play_pair::<MAX_SEARCHED_SEATS>(CROWD_SCHEDULE, contest, rng),
        }
    }

    fn losses(parameters: &Parameters, batch: &[&Sample], rng: &mut Rng) -> Result<Losses> {
        line_network::losses::<SEATS>(Self::DESIGN, parameters, batch, rng)
    }
}
