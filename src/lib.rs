//! Filotto is k-player, h-in-a-row on a board of up to 2⁶⁴ − 1 cells a side.
//!
//! [`Board`] is the engine. It is sparse: its cost follows the stones, never the size of the board.
//!
//! ```
//! use filotto::{Board, Cell, Player, Rules};
//!
//! // Two players, four in a row, on the largest board.
//! let mut board = Board::new(Rules::new(u64::MAX, 2, 4)?);
//! board.place(Player::FIRST, Cell::new(3, 3))?;
//! board.place(Player::FIRST, Cell::new(4, 4))?;
//!
//! // A cell is good for a player if a stone there would make three in a row.
//! let good: Vec<Cell> = board.good_cells(Player::FIRST).collect();
//! assert_eq!(good, [Cell::new(2, 2), Cell::new(5, 5)]);
//! assert!(!board.has_won(Player::FIRST));
//! # Ok::<(), filotto::RuleError>(())
//! ```
//!
//! [`script::run`] drives a board from the game's command language. With `default-features =
//! false`, the crate is these two alone, without the command line's dependencies. What these pages
//! do not show is not a part of its interface.

// A private module is hidden too if `lab` exports its items, or each would need documentation.
#[doc(hidden)]
mod analysis;
// Only the pages use their models, but every build compiles them, so that `cargo test` covers them.
#[cfg_attr(not(feature = "web"), allow(dead_code, unused_imports))]
mod app;
mod board;
#[doc(hidden)]
mod bot;
#[doc(hidden)]
mod budget;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
mod contest;
#[cfg(feature = "hexlib")]
mod ffi;
#[doc(hidden)]
mod game;
#[doc(hidden)]
mod hex;
mod history;
mod judge;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod lab;
#[doc(hidden)]
mod labels;
// The pages' tests play against its referee, so every build compiles all of it.
#[cfg_attr(not(feature = "server"), allow(dead_code))]
mod live;
mod network;
mod notation;
#[cfg(feature = "cli")]
mod parallel;
#[doc(hidden)]
mod protocol;
#[doc(hidden)]
mod review;
pub mod script;
#[cfg(feature = "server")]
#[doc(hidden)]
pub mod server;
mod spreadsheet;
#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;
#[cfg(feature = "web")]
#[doc(hidden)]
pub mod web;
#[doc(hidden)]
pub mod worker;
mod xml;

pub use board::{Block, Board, Cell, Cells, Player, Reason, Rect, Row, RuleError, Rules};
