//! Placing labels beside points, so that none overlap. `docs/internals/labels.md` explains the solver.
//!
//! The solver takes an [`Instance`]. One is made from a map of the [`contest`] of 1997, or from a
//! [`chart`] of someone's own points, which are read from a [`table`].

#[cfg(feature = "maps")]
pub mod chart;
#[cfg(feature = "maps")]
pub mod contest;
pub mod deadline;
mod geometry;
mod greedy;
mod instance;
pub mod places;
#[cfg(feature = "maps")]
pub mod project;
mod solution;
#[cfg(feature = "bots")]
mod solver;
#[cfg(feature = "maps")]
pub mod table;

#[cfg(feature = "maps")]
pub use contest::{City, Map};
pub use geometry::{Alignment, Area, Footprint, Line, Offset, Placing, Position};
pub use greedy::{greedy, legal_part};
pub use instance::{
    Answer, Convention, Feature, Instance, MAX_FEATURES, MAX_SIZE, Obstacle, Weight,
};
pub use solution::{Solution, SolveOptions};
#[cfg(feature = "bots")]
pub use solver::solve;

/// The limit for a map, an answer or a table.
pub const MAX_FILE_BYTES: usize = 50_000_000;
