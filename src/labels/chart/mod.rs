//! Someone's own points, as a map or a scatter plot.
//!
//! A [`Chart`] is the data. Its [`Layout`] puts that on a sheet and gives the solver its instance.
//! With a placing of the labels, the layout is then drawn as [`svg`] or listed by [`export`].

mod axes;
mod backdrop;
mod clip;
pub mod export;
pub mod font;
mod framing;
mod layout;
mod outlines;
mod priority;
mod projection;
pub mod svg;
#[cfg(test)]
mod tests;
mod text;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use backdrop::{Backdrop, Layer, Paint, colours};
pub use clip::Bounds;
pub use layout::{CELLS_PER_PIXEL, Layout};
pub use outlines::{Detail, Outlines};
pub use text::Text;

use super::MAX_FEATURES;

pub const MAX_NAME_LENGTH: usize = 200;
/// No coordinate or priority is further from zero.
pub const MAX_MAGNITUDE: f64 = 1e15;
/// Some sources count from 0 to 360.
pub const LONGITUDES: RangeInclusive<f64> = -180.0..=360.0;
pub const LATITUDES: RangeInclusive<f64> = -90.0..=90.0;

/// Two coordinates. On a sheet they are pixels from the top left.
type Xy = [f64; 2];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub name: String,
    /// On a map, x is the longitude and y is the latitude.
    pub x: f64,
    pub y: f64,
    /// A point that has none counts as the least important.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub priority: Option<f64>,
}

impl Point {
    fn is_on_earth(&self) -> bool {
        LONGITUDES.contains(&self.x) && LATITUDES.contains(&self.y)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Coordinates {
    Geographic,
    Plane { x_title: String, y_title: String },
}

/// How it is drawn. Sizes are in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Style {
    pub width: u32,
    /// The size of the smallest names.
    pub type_size: f64,
    /// Whether a map has coasts and borders.
    pub outlines: bool,
    /// Whether a name may lie over the dots of points that matter as much as its own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub over_dots: bool,
}

impl Style {
    pub const WIDTHS: RangeInclusive<u32> = 200..=20_000;
    pub const TYPE_SIZES: RangeInclusive<f64> = 4.0..=72.0;
    pub const DEFAULT: Self = Self {
        width: 1000,
        type_size: 11.0,
        outlines: true,
        over_dots: false,
    };

    pub fn is_within_limits(self) -> bool {
        Self::WIDTHS.contains(&self.width) && Self::TYPE_SIZES.contains(&self.type_size)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    pub coordinates: Coordinates,
    /// Whether the priorities are ranks, of which the lowest matters most.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lowest_first: bool,
    pub style: Style,
    pub points: Vec<Point>,
}

impl Chart {
    pub fn is_map(&self) -> bool {
        self.coordinates == Coordinates::Geographic
    }

    /// Whether it is a scatter plot whose x and y could be longitudes and latitudes.
    pub fn could_be_a_map(&self) -> bool {
        !self.is_map() && self.points.iter().all(Point::is_on_earth)
    }

    /// Whether a point could be one of its own.
    pub fn admits(&self, point: &Point) -> bool {
        let mut numbers = [point.x, point.y].into_iter().chain(point.priority);
        numbers.all(|number| number.abs() <= MAX_MAGNITUDE)
            && (point.is_on_earth() || !self.is_map())
            && (1..=MAX_NAME_LENGTH).contains(&point.name.chars().count())
            && point.name == on_one_line(&point.name)
    }

    pub fn is_within_limits(&self) -> bool {
        self.style.is_within_limits()
            && self.points.len() <= MAX_FEATURES
            && self.points.iter().all(|point| self.admits(point))
    }
}

/// A text with single spaces between its words, which is how SVG shows it.
pub fn on_one_line(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}
