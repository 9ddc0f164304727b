//! Games between bots, for any number of players. `docs/reference/arena.md` describes the command.
//!
//! It knows no program: whoever takes a seat is a [`Contender`].

mod bout;
mod interval;
pub mod openings;
mod schedule;
mod summary;
#[cfg(test)]
mod tests;

pub use bout::{Bout, Contender, Fault, MAX_MOVES};
pub use interval::Estimate;
pub use schedule::{rotation, schedule};
pub use summary::{GameResult, Standing, Summary};
