//! Rooms, with no network in them. `docs/internals/rooms.md` explains them.
//!
//! A [`Room`] is its [`State`], which is stored whole with each change, and the results of its
//! games, which only grow. Standings and pairings are worked out from those results.

mod command;
pub mod description;
mod members;
mod pairing;
pub mod request;
mod rounds;
mod standings;
mod state;
mod tables;
#[cfg(test)]
mod tests;

pub use command::{Change, Command, Context, Request};
pub use standings::Standing;
pub use state::{
    Format, GameResult, Member, MemberNumber, Room, Round, RunningGame, SeatResult, Seating, State,
    TableNumber, WaitingTable,
};

pub const MAX_MEMBERS: usize = 500;
/// In a room's whole life.
pub const MAX_GAMES: usize = 20_000;
/// The most people who can play all play all.
pub const MAX_IN_ALL_PLAY_ALL: usize = 16;
/// Of a tournament that is given its length.
pub const MAX_ROUNDS: u32 = 50;
/// A download has so many records.
pub const GAMES_PER_DOWNLOAD: usize = 1000;
