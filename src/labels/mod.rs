//! Placing labels beside points, so that none overlap. `docs/labels.md` explains the solver.
//!
//! The solver takes an [`Instance`]. One is made from a map of the [`contest`] of 1997, or from a
//! [`chart`] of someone's own points, which are read from a [`table`].

// The page draws a chart from parts that nothing else needs.
#[cfg_attr(not(feature = "web"), allow(unused_imports))]
pub mod chart;
pub mod contest;
mod geometry;
mod instance;
pub mod project;
mod solver;
// Only the command line has options that name columns.
pub mod table;

pub use contest::{Answer, City, Map};
pub use geometry::{Alignment, Area, Placing, Position};
pub use instance::{Convention, Feature, Instance, MAX_FEATURES, MAX_SIZE, Obstacle, Weight};
pub use solver::{Solution, SolveOptions, greedy, legal_part, solve};

/// The limit for a map, an answer or a table.
pub const MAX_FILE_BYTES: usize = 50_000_000;

/// As much of a bad value as a message quotes.
fn shortened(text: &str) -> String {
    const LENGTH: usize = 40;
    text.chars().take(LENGTH).collect()
}
