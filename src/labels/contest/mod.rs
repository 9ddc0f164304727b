//! Map Labelling as IOI 1997 set it: its files, its checker and a picture of an answer.

mod answer;
pub mod check;
mod map;
pub mod svg;
#[cfg(test)]
mod tests;

pub use answer::looks_like_an_answer;
pub use map::{City, DEFAULT_SIZE, MAX_LETTERS, Map, ParseError, Problem, looks_like_a_map};
