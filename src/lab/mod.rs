//! The insides that this project's benchmarks and fuzzers reach. None of it is a stable
//! interface.

pub mod fuzz;
mod summary;

pub use crate::parallel::{every_core, in_parallel};
pub use summary::summary;

pub use crate::bot::{
    Bot, Level, TABLE_BYTES_PER_NODE, alpha_beta, network, position, shape, survey,
};
pub use crate::budget::{Budget, Meter, stopwatch};

pub mod hex {
    pub use crate::hex::{Board, Level, Player, Side, solve};
}
