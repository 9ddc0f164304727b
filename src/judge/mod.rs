//! Checking another solution: scripts to try it on, where its output goes wrong, and why.
//! `docs/checking-a-solution.md` shows it at work.

mod cell_reason;
mod compare;
#[cfg(feature = "cli")]
mod drawing;
#[cfg(feature = "cli")]
mod generate;
#[cfg(feature = "cli")]
mod renumber;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod shrink;
#[cfg(feature = "cli")]
mod trial;

pub use cell_reason::CellReason;
pub use compare::{Difference, Fault, Strictness, cell_of, first_difference, is_below_zero};
#[cfg(feature = "cli")]
pub use {
    generate::{Recipe, generate},
    report::{Section, explain},
    shrink::shrink,
    trial::Trial,
};
