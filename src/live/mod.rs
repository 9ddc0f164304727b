//! Live games, with no network in them. `docs/reference/server-interface.md` describes the interface.
//!
//! A game is its numbered [`Event`]s. A server and a page both fold them into a [`Table`], so they
//! cannot disagree. Only a server has a [`referee::Referee`], who decides what the next events are.

mod event;
mod event_fields;
mod moves;
pub mod referee;
pub mod request;
mod setup;
mod signal;
mod table;
#[cfg(test)]
mod tests;

pub use crate::play::SeatNumber;
pub use event::{EarlyEnd, Event, Message, Phase, Status};
pub use moves::MoveFields;
pub use setup::{GameKind, MAX_SEATS, Pace, Setup};
pub use signal::{Phrase, Pointing, Reaction, Signal};
pub use table::{Denial, DeniedTakeback, MadeMove, Table};

/// In characters.
pub const LONGEST_NAME: usize = 40;
/// A game that gets this long ends as it stands.
pub const MAX_MOVES: usize = 10_000;
/// A server sends each socket its [`Status`] at least this often.
pub const HEARTBEAT_MS: u64 = 2000;
