//! Live games, with no network in them. `docs/online.md` describes the interface.
//!
//! A game is its numbered [`Event`]s. A server and a page both fold them into a [`Table`], so they
//! cannot disagree. Only a server has a [`referee::Referee`], who decides what the next events are.

mod event;
mod game;
pub mod referee;
pub mod request;
mod table;
#[cfg(test)]
mod tests;

pub use event::{Event, GameKind, Message, Move, Pace, Phase, Setup, Status};
pub use game::LiveGame;
pub use table::{Denial, DeniedTakeback, MadeMove, Table};

/// A seat's number, from 1. It is also its player's.
pub type SeatNumber = u64;

pub const MAX_SEATS: u64 = 16;
/// In characters.
pub const LONGEST_NAME: usize = 40;
/// A game that gets this long ends as it stands.
pub const MAX_MOVES: usize = 10_000;
/// A server sends each socket its [`Status`] at least this often.
pub const HEARTBEAT_MS: u64 = 2000;
