//! Hex, as IOI 1997 set it. `docs/internals/hex.md` explains its rules and its bots.

pub mod board;
#[cfg(feature = "bots")]
pub mod bot;
mod chains;
#[cfg(feature = "rules")]
mod change;
#[cfg(any(feature = "cli", feature = "hexlib"))]
pub mod contest;
#[cfg(feature = "cli")]
pub mod gtp;
mod level;
#[cfg(feature = "rules")]
pub mod record;
#[cfg(feature = "rules")]
mod rules;
pub mod swap;

pub use board::{BadPosition, Board, MAX_SIZE, Side, Spot};
#[cfg(feature = "bots")]
pub use bot::{Player, solve};
pub use level::Level;
#[cfg(feature = "rules")]
pub use rules::{Game, Hex};
pub use swap::SwapRule;
