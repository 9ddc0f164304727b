//! A pannable, zoomable canvas over a square of cells. It knows no game: a `Scene` paints it and hears of taps.

mod component;
mod frame;
mod grid;
mod view;

pub use camera::{Camera, Point, Tiling};
pub use component::Viewport;
pub use frame::Frame;
pub use view::{Outlook, View};

use crate::Cell;
use crate::app::viewport::{camera, gestures, ticks};

/// What someone did on the viewport, in cells.
#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    Hover(Option<Cell>),
    /// `unsure` if it came from a finger that is larger than a cell.
    Tap {
        cell: Option<Cell>,
        unsure: bool,
    },
    /// `first` if it begins a new stroke.
    Stroke {
        cells: Vec<Cell>,
        first: bool,
    },
    /// The end of a stroke.
    Lift,
}

pub trait Scene {
    fn paint(&self, frame: &Frame);
    fn hear(&self, intent: Intent);
    /// Whether dragging from a cell draws a stroke, instead of panning.
    fn takes_strokes(&self, from: Option<Cell>) -> bool;
    /// Something near `point` that zooming in should home in on.
    fn magnet(&self, camera: &Camera, point: Point) -> Option<Cell>;
    fn camera_moved(&self);
}
