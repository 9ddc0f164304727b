//! Checking another solution: scripts to try it on, where its output goes wrong, and why.
//! `docs/guide/checking-a-solution.md` shows it at work.

mod cell_reason;
mod compare;
mod failure_file;
#[cfg(feature = "cli")]
mod generate;
mod output_line;
#[cfg(feature = "cli")]
mod renumber;
#[cfg(feature = "cli")]
mod selection;
#[cfg(feature = "cli")]
mod shrink;
#[cfg(feature = "cli")]
pub mod speed;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod trial;

pub use cell_reason::CellReason;
pub use compare::{Difference, Fault, first_difference};
pub use failure_file::FailureFile;
pub use output_line::{Strictness, cell_of, visible};
#[cfg(feature = "cli")]
pub use {
    generate::{Recipe, generate},
    selection::Selection,
    shrink::shrink,
    trial::Trial,
};
