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
//! false`, the crate is these two alone, without the command line's dependencies. The feature
//! `game` adds the module of that name, which has turns, Renju, outcomes and bots. What these pages
//! do not show is not a part of its interface.

mod board;
#[cfg(feature = "game")]
pub mod game;
pub mod script;
mod sorting;

// What the programs share. It is no stable interface. The command line's unit tests take in the
// pages' models too, so that a plain `cargo test` reaches them.
#[cfg(all(
    any(feature = "app", all(test, feature = "cli")),
    not(all(test, feature = "lab"))
))]
#[doc(hidden)]
pub mod app;
#[cfg(all(feature = "cli", not(all(test, feature = "lab"))))]
#[doc(hidden)]
pub mod arena;
#[cfg(all(
    any(feature = "maps", feature = "server"),
    not(all(test, feature = "lab"))
))]
#[doc(hidden)]
pub mod escape;
#[cfg(all(feature = "study", not(all(test, feature = "lab"))))]
#[doc(hidden)]
pub mod figure;
#[cfg(all(feature = "rules", not(all(test, feature = "lab"))))]
#[doc(hidden)]
pub mod filotto;
#[cfg(all(feature = "play", not(all(test, feature = "lab"))))]
#[doc(hidden)]
pub mod hex;
#[cfg(all(feature = "study", not(all(test, feature = "lab"))))]
#[doc(hidden)]
pub mod judge;
#[cfg(all(feature = "labels", not(all(test, feature = "lab"))))]
#[doc(hidden)]
pub mod labels;
#[cfg(all(
    any(feature = "live", all(test, feature = "cli")),
    not(all(test, feature = "lab"))
))]
#[doc(hidden)]
pub mod live;
#[cfg(all(feature = "bots", not(all(test, feature = "lab"))))]
#[doc(hidden)]
pub mod network;
#[cfg(all(feature = "study", not(all(test, feature = "lab"))))]
#[doc(hidden)]
pub mod notation;
#[cfg(all(feature = "play", not(all(test, feature = "lab"))))]
#[doc(hidden)]
pub mod play;
#[cfg(all(feature = "rules", not(all(test, feature = "lab"))))]
#[doc(hidden)]
pub mod puzzle;
#[cfg(all(feature = "study", not(all(test, feature = "lab"))))]
#[doc(hidden)]
pub mod review;
#[cfg(all(
    any(feature = "live", all(test, feature = "cli")),
    not(all(test, feature = "lab"))
))]
#[doc(hidden)]
pub mod room;
#[cfg(all(feature = "bots", not(all(test, feature = "lab"))))]
#[doc(hidden)]
pub mod search;
#[cfg(all(feature = "sheets", not(all(test, feature = "lab"))))]
#[doc(hidden)]
pub mod sheets;
#[cfg(all(feature = "study", not(all(test, feature = "lab"))))]
#[doc(hidden)]
pub mod text;
#[cfg(all(feature = "rules", not(all(test, feature = "lab"))))]
#[doc(hidden)]
pub mod worker;

// rustc takes a public item to be in use. The unit tests with all features have every program and
// no outside user, so there the same modules are private, and clippy reports whatever is unused.
cfg_select! {
    all(test, feature = "lab") => {
        mod app;
        mod arena;
        mod escape;
        mod figure;
        mod filotto;
        mod hex;
        mod judge;
        mod labels;
        mod live;
        mod network;
        mod notation;
        mod play;
        mod puzzle;
        mod review;
        mod room;
        mod search;
        mod sheets;
        mod text;
        mod worker;
    }
    _ => {}
}

// The programs, of which none uses another.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "hexlib")]
mod ffi;
#[cfg(feature = "server")]
#[doc(hidden)]
pub mod server;
#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;
#[cfg(feature = "web")]
#[doc(hidden)]
pub mod web;

pub use board::{Block, Board, Cell, Cells, Player, Reason, Rect, Row, RuleError, Rules};
