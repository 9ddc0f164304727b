//! The canvas that shows a model's view: its events, and what every page's painter draws with.

mod component;
mod frame;
mod grid;
mod hint;
mod labels;
mod magnifier;
mod pieces;

pub use component::Viewport;
pub use frame::{Frame, pen_of};
