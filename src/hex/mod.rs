//! Hex, as IOI 1997 set it. `docs/hex.md` explains the rules, the player and the contest.

pub mod board;
#[cfg(feature = "bots")]
pub mod bot;
mod chains;
#[cfg(any(feature = "cli", feature = "hexlib"))]
pub mod contest;
#[cfg(feature = "games")]
pub mod game;
#[cfg(feature = "cli")]
pub mod gtp;
mod level;
pub mod swap;

pub use board::{BadPosition, Board, MAX_SIZE, Side, Spot};
#[cfg(feature = "bots")]
pub use bot::{Player, solve};
pub use level::Level;
pub use swap::SwapRule;
