//! Filotto is k-player, h-in-a-row on a board of up to 2⁶⁴ − 1 cells a side.
//!
//! [`Board`] is the engine, and [`script::run`] drives one from the game's command language.

mod board;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod script;

pub use board::{Block, Board, Cell, Cells, Census, Cluster, Player, Rect, Row, RuleError, Rules};
