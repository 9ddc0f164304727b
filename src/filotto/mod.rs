//! The game of Filotto: its rules, its bot, and the record that carries it.

pub mod bot;
mod game;
pub mod load;
mod presets;
pub mod record;
mod rules;
mod shared;
#[cfg(test)]
mod tests;

pub use game::Game;
pub use presets::Preset;
pub use rules::{Position, TILES_AT_ONCE, Variant};
