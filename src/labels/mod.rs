//! Map Labelling, as IOI 1997 set it. `docs/labels.md` explains the rules and the solver.

mod anneal;
mod answer;
mod branch_and_bound;
pub mod check;
mod geometry;
mod graph;
mod map;
mod places;
pub mod project;
mod reduce;
mod relaxation;
mod solver;
pub mod svg;
#[cfg(test)]
mod tests;

pub use answer::{Answer, looks_like_an_answer};
pub use geometry::{Area, Corner, Obstacle, Placing};
pub use map::{
    City, DEFAULT_SIZE, MAX_CITIES, MAX_FILE_BYTES, MAX_LETTERS, MAX_SIZE, Map, ParseError, Problem,
};
pub use places::greedy;
pub use solver::{Solution, SolveOptions, solve};
