//! A pannable, zoomable view of a square of cells.

pub mod camera;
pub mod gestures;
pub mod ticks;

use camera::Point;
