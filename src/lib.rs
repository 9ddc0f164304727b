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

mod board;
pub mod script;

// The programs and the benchmarks each use a part of these. They are no stable interface.
#[cfg(any(feature = "web", feature = "cli"))]
#[doc(hidden)]
pub mod app;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(any(feature = "labels", feature = "cli"))]
#[doc(hidden)]
pub mod escape;
#[cfg(feature = "hexlib")]
mod ffi;
#[cfg(feature = "games")]
#[doc(hidden)]
pub mod filotto;
#[cfg(feature = "games")]
#[doc(hidden)]
pub mod hex;
#[cfg(any(feature = "cli", feature = "web"))]
#[doc(hidden)]
pub mod judge;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod lab;
#[cfg(feature = "labels")]
#[doc(hidden)]
pub mod labels;
#[cfg(feature = "games")]
#[doc(hidden)]
pub mod live;
#[cfg(feature = "games")]
#[doc(hidden)]
pub mod network;
#[cfg(feature = "games")]
#[doc(hidden)]
pub mod notation;
#[cfg(feature = "games")]
#[doc(hidden)]
pub mod play;
#[cfg(feature = "games")]
#[doc(hidden)]
pub mod review;
#[cfg(feature = "games")]
#[doc(hidden)]
pub mod search;
#[cfg(feature = "server")]
#[doc(hidden)]
pub mod server;
#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;
#[cfg(feature = "web")]
#[doc(hidden)]
pub mod web;
#[cfg(feature = "labels")]
#[doc(hidden)]
pub mod worker;

pub use board::{Block, Board, Cell, Cells, Player, Reason, Rect, Row, RuleError, Rules};
