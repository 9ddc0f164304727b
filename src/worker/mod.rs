//! What the pages ask their worker, and how it answers.
//!
//! A question is a letter for its kind, and then JSON. Each page holds the code for its own kind alone.

#[cfg(feature = "worker")]
mod host;
mod questions;

#[cfg(feature = "worker")]
pub use host::answer;
pub(crate) use questions::{
    Advice, FilottoQuestion, HexQuestion, LabelsQuestion, Question, hex_cell,
};

/// An answer starts with one of these. Any other message is a failure.
pub(crate) const PROGRESS: char = '~';
pub(crate) const LAST: char = '.';
