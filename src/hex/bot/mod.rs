//! Choosing a move, and proving who wins. `docs/internals/hex.md` explains the searches.

mod analysis;
mod anchors;
mod connection;
pub mod graph_search;
mod greedy;
pub(crate) mod grid;
mod hsearch;
mod inferior;
mod influence;
mod move_order;
pub mod network;
mod player;
mod playout;
mod proof_numbers;
#[cfg(feature = "rules")]
mod rating;
mod rave;
mod ring;
#[cfg(feature = "train")]
pub mod self_play;
mod set;
mod solver;
mod strategy;
#[cfg(test)]
mod tests;

pub use player::{Player, solve};
#[cfg(feature = "rules")]
pub use rating::analyse;
