//! A pannable, zoomable view of a square of cells. It knows no game.

mod camera;
mod geometry;
mod gestures;
mod moves;
pub mod ticks;
mod view;

pub use camera::Camera;
pub use geometry::{Point, Tiling};
pub use gestures::{Click, Drag, Gesture, Gestures, Press};
pub use moves::CameraMove;
pub use view::View;
