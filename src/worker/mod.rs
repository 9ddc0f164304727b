//! Searches that run apart from whoever asks for them: in a page's worker, or on a server's thread.

#[cfg(feature = "game")]
mod level_bot;
pub mod protocol;
#[cfg(all(feature = "bots", feature = "labels"))]
mod puzzles;
#[cfg(all(feature = "bots", feature = "labels"))]
mod requests;
#[cfg(feature = "bots")]
mod searcher;

#[cfg(feature = "game")]
pub use level_bot::{LevelBot, Thinking};
#[cfg(all(feature = "bots", feature = "labels"))]
pub use requests::shelf_for;
#[cfg(feature = "bots")]
pub use searcher::{Searcher, analyse};
