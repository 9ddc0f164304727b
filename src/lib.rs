//! Filotto is k-player, h-in-a-row on a board of up to 2⁶⁴ − 1 cells a side.
//!
//! [`Board`] is the engine, and [`script::run`] drives one from the game's command language.

// The page is what uses the game and the stepwise runner; the build with every feature finds dead code.
#![cfg_attr(not(all(feature = "cli", feature = "web")), allow(dead_code, unused_imports))]

mod board;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(any(feature = "web", test))]
mod game;
#[cfg(any(feature = "cli", feature = "web"))]
mod judge;
pub mod script;
#[cfg(feature = "web")]
#[doc(hidden)]
pub mod web;

pub use board::{Block, Board, Cell, Cells, Census, Cluster, Player, Reason, Rect, Row, RuleError, Rules};
