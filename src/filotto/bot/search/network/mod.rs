//! The value of a position and the policy of its moves, from a small network.
//! `src/train/line_network.rs` computes the same in floating point, to learn the weights.
//!
//! A free cell has four lines for each player, and each has a row of weights, by its kind and by
//! how soon that player moves. Their sum, cut off at zero, is the cell's *channels*. The sum of all
//! the cells' channels goes through one hidden layer. That gives each player's value, and a *query*
//! whose product with a cell's channels is the policy of a move there.
//!
//! A cell that shares no window with a stone has no channels, so the size of the board does not
//! matter.

mod evaluator;

pub use evaluator::{Evaluator, POLICY_PER_LOGIT};

use std::sync::LazyLock;

use super::FEW_SEATS;
use super::line_table::{LineKind, class_count};
use super::shape::Shape;
use crate::network::{Architecture, Dense, Layer, Weights};

pub const CHANNELS: usize = 32;
/// The most players that a network tells apart.
pub const MAX_SEARCHED_SEATS: usize = 8;
/// The sum of the cells' channels is multiplied by this, to be about as large as one cell's.
pub const POOLING_SCALE: f32 = 1.0 / 16.0;

pub const HIDDEN: Layer = Layer::new("hidden", CHANNELS, CHANNELS);
/// A row for each number of players, from 1, which is added to the hidden layer.
pub const PLAYERS: Layer = Layer::new("players", MAX_SEARCHED_SEATS, CHANNELS);
pub const VALUE: Layer = Layer::new("value", CHANNELS, MAX_SEARCHED_SEATS);
pub const QUERY: Layer = Layer::new("query", CHANNELS, CHANNELS);

type Channels = [i16; CHANNELS];

/// Which games a network is for.
#[derive(Clone, Copy)]
pub struct Design {
    pub architecture: Architecture,
    /// With this h it knows each class of lines. With any other it knows only their shapes.
    pub h: usize,
}

impl Design {
    /// For two players.
    pub const GOMOKU: Self = Self {
        architecture: Architecture {
            name: "gomoku",
            layers: &layers(2, 5),
        },
        h: 5,
    };
    /// For any other number up to [`FEW_SEATS`].
    pub const GROUP: Self = Self {
        architecture: Architecture {
            name: "group",
            layers: &layers(FEW_SEATS, 4),
        },
        h: 4,
    };
    /// For more. Their games are much longer, and are won in other ways.
    pub const CROWD: Self = Self {
        architecture: Architecture {
            name: "crowd",
            layers: &layers(MAX_SEARCHED_SEATS, 4),
        },
        h: 4,
    };

    /// The layer that has the lines' weights.
    pub const fn lines(self) -> Layer {
        self.architecture.layers[0]
    }

    /// The rows of that layer for a line of the player who moves after so many `turns`. Its shape's
    /// row does most of the work, so even a class that is seldom seen is rated well.
    pub fn rows(
        self,
        turns: usize,
        kind: LineKind,
        knows_classes: bool,
    ) -> impl Iterator<Item = usize> {
        let start = turns * rows_per_seat(self.h);
        let of_class = knows_classes.then_some(start + Shape::COUNT + kind.class());
        std::iter::once(start + kind.shape()).chain(of_class)
    }
}

const fn layers(seats: usize, h: usize) -> [Layer; 5] {
    let lines = Layer::new("lines", seats * rows_per_seat(h), CHANNELS);
    [lines, HIDDEN, PLAYERS, VALUE, QUERY]
}

const fn rows_per_seat(h: usize) -> usize {
    Shape::COUNT + class_count(h)
}

pub struct Network {
    pub name: String,
    design: Design,
    lines: Vec<Channels>,
    cell_biases: Channels,
    hidden: Dense<CHANNELS, CHANNELS>,
    /// What each number of players, from 1, adds to the hidden layer.
    players: [[f32; CHANNELS]; MAX_SEARCHED_SEATS],
    value: Dense<CHANNELS, MAX_SEARCHED_SEATS>,
    query: Dense<CHANNELS, CHANNELS>,
}

impl Network {
    pub fn new(design: Design, weights: &Weights) -> Self {
        let (lines, &cell_biases) = weights.rows_and_biases(design.lines());
        let players = Dense::<MAX_SEARCHED_SEATS, CHANNELS>::new(weights, PLAYERS);
        let one_hot = |index| std::array::from_fn(|input| f32::from(input == index));
        Self {
            name: weights.name(),
            design,
            lines: lines.to_vec(),
            cell_biases,
            hidden: Dense::new(weights, HIDDEN),
            players: std::array::from_fn(|index| players.apply(&one_hot(index))),
            value: Dense::new(weights, VALUE),
            query: Dense::new(weights, QUERY),
        }
    }

    /// The one that bots use when so many play.
    pub fn built_in(players: u64) -> &'static Self {
        fn read(design: Design, file: &[u8]) -> Network {
            let weights = Weights::read(design.architecture, file).expect("tested weights");
            Network::new(design, &weights)
        }
        static BUILT_IN: LazyLock<[Network; 3]> = LazyLock::new(|| {
            let gomoku = include_bytes!("../../../../network/gomoku.weights");
            let group = include_bytes!("../../../../network/group.weights");
            let crowd = include_bytes!("../../../../network/crowd.weights");
            [
                read(Design::GOMOKU, gomoku),
                read(Design::GROUP, group),
                read(Design::CROWD, crowd),
            ]
        });
        let [gomoku, group, crowd] = &*BUILT_IN;
        match players {
            2 => gomoku,
            _ if players <= FEW_SEATS as u64 => group,
            _ => crowd,
        }
    }
}
