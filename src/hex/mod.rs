//! Hex, as IOI 1997 set it. `docs/hex.md` explains the rules, the player and the contest.

mod analysis;
mod anchors;
mod board;
mod chains;
mod connection;
#[cfg(any(feature = "cli", feature = "hexlib"))]
#[cfg_attr(
    not(feature = "cli"),
    allow(dead_code, reason = "HexLib needs only a part of it")
)]
pub mod contest;
pub mod game;
mod greedy;
mod grid;
#[cfg(feature = "cli")]
pub mod gtp;
mod hsearch;
mod inferior;
mod influence;
mod level;
mod mcts;
mod move_order;
mod player;
mod playout;
mod proof_numbers;
mod rating;
mod ring;
mod set;
mod solver;
mod strategy;
#[cfg(test)]
mod tests;

pub use board::{BadPosition, Board, MAX_SIZE, Side, Spot};
pub use level::Level;
pub use player::Player;
#[cfg(feature = "cli")]
pub use player::solve;
pub use rating::{SwapRule, analyse};
