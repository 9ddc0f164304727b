//! What every game shares. [`Rules`] say what is legal and what wins, and a [`Game`] is all the
//! rest: seats, turns, a history, a clock, a match, and one [`Outcome`].

pub mod analysis;
mod clock;
mod colour;
mod deed;
mod game;
pub mod history;
mod log;
mod moves;
mod outcome;
pub mod pace;
mod rules;
mod score;
mod seats;
mod standings;
mod step;
mod swap2;
mod teams;
mod terms;

pub use clock::{Clock, TimeControl, TimedTurn};
pub use colour::Colour;
pub use deed::Deed;
pub use game::{EDITS_AT_ONCE, Game, MAX_EDITS, MAX_STONES, Particulars};
pub use log::{Chunk, Edit, Log};
pub use moves::{Move, Point};
pub use outcome::{Ending, Outcome};
pub use rules::{Illegal, Placement, Position, Rules, Situation};
pub use score::Score;
pub use seats::{Seat, SeatNumber, Seats};
pub use standings::{Exit, Placing, Standings};
pub use step::Step;
pub use swap2::Swap2;
pub use teams::{MAX_MEMBERS, Teams};
pub use terms::{Proxy, Terms};
