//! The game of Filotto: its rules, its bot, and the record that carries it.

pub mod bot;
mod draws;
mod game;
pub mod load;
pub mod openings;
pub mod points;
mod position;
mod presets;
pub mod record;
pub mod renju;
pub mod row_rule;
mod rules;
mod shared;
#[cfg(test)]
mod tests;

pub use draws::is_mostly_drawn;
pub use game::Game;
pub use position::{Position, TILES_AT_ONCE};
pub use presets::Preset;
pub use row_rule::RowRule;
#[cfg(feature = "game")]
pub use rules::Misfit;
pub use rules::Variant;
