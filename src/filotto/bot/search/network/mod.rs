//! The value of a position and the policy of its moves, from a small network.
//! `src/train/line_network.rs` computes the same in floating point, to learn the weights.
//!
//! A free cell has four lines for each player, and each has a row of weights, by its kind and by
//! how soon that player moves. Their sum, cut off at zero, is the cell's *channels*. The sum of all
//! the cells' channels goes through one hidden layer. That gives each player's value, and a *query*
//! whose product with a cell's channels is the policy of a move there.
//!
//! A cell that shares no window with a stone has no channels, so the size of the board does not
//! matter. The networks for two players go on from there, as `refinement.rs` describes.

mod built_in;
mod evaluator;
pub mod refinement;

pub use built_in::Shelf;
pub use evaluator::{Evaluator, POLICY_PER_LOGIT};

use super::FEW_SEATS;
use super::line_table::{LineKind, class_count};
use super::shape::{Goal, Shape};
use crate::network::{Architecture, Dense, Layer, Weights};
use refinement::Refinement;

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

/// A foul has the first row, which is that of a dead line.
const SHAPE_ROWS: usize = Shape::Foul as usize;

const DUEL_H: usize = 5;

type Channels = [i16; CHANNELS];

/// Which games a network is for.
#[derive(Clone, Copy)]
pub struct Design {
    pub architecture: Architecture,
    /// With this h it knows each class of lines. With any other it knows only their shapes.
    pub h: usize,
    /// Whether Black and White have weights of their own, as they have different goals.
    has_colours: bool,
}

impl Design {
    /// For two players.
    pub const GOMOKU: Self = Self::of_duel("gomoku", &duel_layers(2));
    /// For two who need exactly five in a row.
    pub const EXACT: Self = Self::of_duel("exact", &duel_layers(2));
    pub const RENJU: Self = Self {
        has_colours: true,
        ..Self::of_duel("renju", &duel_layers(4))
    };
    /// For any other number up to [`FEW_SEATS`].
    pub const GROUP: Self = Self::new("group", &layers(FEW_SEATS, 4), 4);
    /// For more. Their games are much longer, and are won in other ways.
    pub const CROWD: Self = Self::new("crowd", &layers(MAX_SEARCHED_SEATS, 4), 4);

    const fn new(name: &'static str, layers: &'static [Layer], h: usize) -> Self {
        Self {
            architecture: Architecture {
                name,
                version: 1,
                layers,
            },
            h,
            has_colours: false,
        }
    }

    const fn of_duel(name: &'static str, layers: &'static [Layer]) -> Self {
        Self {
            architecture: Architecture {
                name,
                version: 2,
                layers,
            },
            ..Self::new(name, layers, DUEL_H)
        }
    }

    pub fn is_refined(self) -> bool {
        self.architecture.layers.contains(&refinement::KERNEL)
    }

    /// The layer that has the lines' weights.
    pub const fn lines(self) -> Layer {
        self.architecture.layers[0]
    }

    /// That layer has a block of rows for each player, from the mover on. This is the mover's.
    pub fn first_block(self, movers_goal: Goal) -> usize {
        let is_white = self.has_colours && !movers_goal.has_fouls();
        2 * usize::from(is_white)
    }

    /// A line's rows in a block. Its shape's row does most of the work, so even a class that is
    /// seldom seen is rated well.
    pub fn rows(
        self,
        block: usize,
        kind: LineKind,
        knows_classes: bool,
    ) -> impl Iterator<Item = usize> {
        let start = block * rows_per_block(self.h);
        let of_class = knows_classes.then_some(start + SHAPE_ROWS + kind.class());
        std::iter::once(start + kind.shape() % SHAPE_ROWS).chain(of_class)
    }
}

const fn layers(blocks: usize, h: usize) -> [Layer; 5] {
    let lines = Layer::new("lines", blocks * rows_per_block(h), CHANNELS);
    [lines, HIDDEN, PLAYERS, VALUE, QUERY]
}

const fn duel_layers(blocks: usize) -> [Layer; 10] {
    use refinement::{DEEP, DEEP_VALUE, KERNEL, NEAR_QUERY, WIDE};
    let [lines, hidden, players, value, query] = layers(blocks, DUEL_H);
    [
        lines, hidden, players, value, query, WIDE, DEEP, DEEP_VALUE, KERNEL, NEAR_QUERY,
    ]
}

pub const fn rows_per_block(h: usize) -> usize {
    SHAPE_ROWS + class_count(h)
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
    refinement: Option<Refinement>,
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
            refinement: design.is_refined().then(|| Refinement::new(weights)),
        }
    }
}
