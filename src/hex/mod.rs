//! Hex, as IOI 1997 set it. `docs/hex.md` explains the rules, the player and the contest.

mod analysis;
mod anchors;
mod board;
mod chains;
mod connection;
#[cfg(any(feature = "cli", feature = "hexlib"))]
pub mod contest;
pub mod game;
mod graph_search;
mod greedy;
pub(crate) mod grid;
#[cfg(feature = "cli")]
pub mod gtp;
mod hsearch;
mod inferior;
mod influence;
mod level;
mod move_order;
pub mod network;
mod player;
mod playout;
mod proof_numbers;
mod rating;
mod rave;
mod ring;
#[cfg(feature = "train")]
pub mod self_play;
mod set;
mod solver;
mod strategy;
pub mod swap;
#[cfg(test)]
mod tests;

pub use board::{BadPosition, Board, MAX_SIZE, Side, Spot};
pub use level::Level;
pub use player::Player;
#[cfg(feature = "cli")]
pub use player::solve;
pub use rating::analyse;
pub use swap::SwapRule;
