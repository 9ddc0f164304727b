//! The task of learning a network for h in a row. Only the self-play differs with the players.

use crate::filotto::RowRule;
use anyhow::Result;
use fastrand::Rng;

use super::gomoku::{self, Duel, EXPLORATION_RATE, Engine};
use super::learner::{Parameters, he_uniform_bound, untrained};
use super::line_network::{self, Sample};
use super::multiplayer::{self, CROWD_SCHEDULE, GROUP_SCHEDULE};
use super::{Game, Losses, Match, Task};
use crate::filotto::bot::search::FEW_SEATS;
use crate::filotto::bot::search::network::refinement::{
    DEEP, DEEP_VALUE, KERNEL, NEAR_QUERY, WIDE,
};
use crate::filotto::bot::search::network::{
    Design, HIDDEN, MAX_SEARCHED_SEATS, Network, PLAYERS, QUERY, VALUE,
};
use crate::network::{Architecture, BadWeights, Layer, Weights};

const INITIAL_LINE_RANGE: f32 = 0.05;
const INITIAL_KERNEL_RANGE: f32 = 0.3;
const LAYERS_OF_VERSION_1: usize = 5;

/// The games that a position with this many seats serves, under the row rule with this number.
pub struct Lines<const SEATS: usize, const RULE: usize = { RowRule::Freestyle as usize }>;
pub type Gomoku = Lines<2>;
pub type Exact = Lines<2, { RowRule::Exact as usize }>;
pub type Renju = Lines<2, { RowRule::Renju as usize }>;
pub type Group = Lines<FEW_SEATS>;
pub type Crowd = Lines<MAX_SEARCHED_SEATS>;

impl<const SEATS: usize, const RULE: usize> Lines<SEATS, RULE> {
    pub const ROW_RULE: RowRule = RowRule::ALL[RULE];
    pub const DESIGN: Design = match SEATS {
        2 => duel_design(Self::ROW_RULE),
        FEW_SEATS => Design::GROUP,
        _ => Design::CROWD,
    };
}

pub const fn duel_design(row_rule: RowRule) -> Design {
    match row_rule {
        RowRule::Freestyle => Design::GOMOKU,
        RowRule::Exact => Design::EXACT,
        RowRule::Renju => Design::RENJU,
    }
}

impl<const SEATS: usize, const RULE: usize> Task for Lines<SEATS, RULE> {
    const ARCHITECTURE: Architecture = Self::DESIGN.architecture;
    const BATCH: usize = if SEATS == 2 { 256 } else { 64 };
    const VALUE_WEIGHT: f64 = 16.0;
    type Network = Network;
    type Sample = Sample;

    fn network(weights: &Weights) -> Network {
        Network::new(Self::DESIGN, weights)
    }

    fn initial_range(layer: Layer) -> f32 {
        match layer {
            HIDDEN | WIDE | DEEP => he_uniform_bound(layer),
            PLAYERS | VALUE | QUERY | DEEP_VALUE | NEAR_QUERY => 0.0,
            KERNEL => INITIAL_KERNEL_RANGE,
            _ => INITIAL_LINE_RANGE,
        }
    }

    /// A network for two can start from the one for freestyle, of this version or the first. The
    /// layers that version 1 lacks add nothing until they have learnt.
    fn read_weights(file: &[u8]) -> Result<Weights, BadWeights> {
        let freestyle = Design::GOMOKU.architecture;
        let version_1 = Architecture {
            version: 1,
            layers: &freestyle.layers[..LAYERS_OF_VERSION_1],
            ..freestyle
        };
        let start = Weights::read(freestyle, file).or_else(|_| Weights::read(version_1, file));
        match start {
            Ok(start) if SEATS == 2 => Ok(start.laid_over(&untrained::<Self>())),
            _ => Weights::read(Self::ARCHITECTURE, file),
        }
    }

    fn play_pair(contest: &Match<Network>, rng: &mut Rng) -> [Game<Sample>; 2] {
        match SEATS {
            2 => {
                let duel = Duel {
                    row_rule: Self::ROW_RULE,
                    challenger: Engine::new(&contest.challenger),
                    champion: Engine::new(&contest.champion),
                    nodes: contest.nodes,
                    exploration_rate: EXPLORATION_RATE,
                };
                gomoku::play_pair(&duel, rng)
            }
            FEW_SEATS => multiplayer::play_pair::<FEW_SEATS>(GROUP_SCHEDULE, contest, rng),
            _ => multiplayer::play_pair::<MAX_SEARCHED_SEATS>(CROWD_SCHEDULE, contest, rng),
        }
    }

    fn losses(parameters: &Parameters, batch: &[&Sample], rng: &mut Rng) -> Result<Losses> {
        line_network::losses::<SEATS>(Self::DESIGN, Self::ROW_RULE, parameters, batch, rng)
    }
}
