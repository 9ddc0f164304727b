//! Choosing a move, for any n, k and h. Whoever asks for one needs only a [`Level`] and an
//! [`excerpt`] of the board.

pub mod excerpt;
#[cfg(feature = "cli")]
pub mod gomocup;
mod level;
#[cfg(feature = "bots")]
pub mod search;

pub use level::Level;
#[cfg(feature = "bots")]
pub use search::Bot;
