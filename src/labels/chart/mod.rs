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
mod scale;
pub mod svg;
#[cfg(test)]
mod tests;
mod text;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use backdrop::{Backdrop, Layer, Paint, colours};
pub use clip::Bounds;
pub use layout::{CELLS_PER_PIXEL, LEADER_WIDTH, Layout};
pub use outlines::{Detail, Outlines};
pub use scale::Scale;
pub use text::Text;

use super::MAX_FEATURES;
use super::table::Reading;

pub const MAX_NAME_LENGTH: usize = 200;
/// No priority is further from zero, and no coordinate unless it is infinite.
pub const MAX_MAGNITUDE: f64 = 1e15;
/// It stands for an infinite coordinate, which JSON lacks. Such a point lies at the edge of a plot.
pub const INFINITE: f64 = 1e300;
/// Some sources count from 0 to 360.
pub const LONGITUDES: RangeInclusive<f64> = -180.0..=360.0;
pub const LATITUDES: RangeInclusive<f64> = -90.0..=90.0;

/// Two coordinates. On a sheet they are pixels from the top left.
type Xy = [f64; 2];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// With an empty one, it is only a dot.
    pub name: String,
    /// On a map, x is the longitude and y is the latitude.
    pub x: f64,
    pub y: f64,
    /// A point that has none counts as the least important.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub priority: Option<f64>,
    /// Whether its name is forced on or off.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub is_named: Option<bool>,
    /// The index of the table's row that it was read from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub row: Option<usize>,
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
    /// Whether a map has coasts and borders, or a plot has its grid and axes.
    pub outlines: bool,
    /// Whether a name may lie over the dots of points that matter as much as its own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub over_dots: bool,
    /// Whether the names that matter most may stand further off, joined by a line.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub leaders: bool,
    /// Only so many points are named, besides those that are forced on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub top: Option<u32>,
    /// Of a plot's x and y.
    #[serde(default, skip_serializing_if = "Scale::are_linear")]
    pub scales: [Scale; 2],
    /// Whether a unit is as long on one axis of a plot as on the other.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub one_scale: bool,
}

impl Style {
    pub const WIDTHS: RangeInclusive<u32> = 200..=20_000;
    pub const TYPE_SIZES: RangeInclusive<f64> = 4.0..=72.0;
    pub const DEFAULT: Self = Self {
        width: 1000,
        type_size: 11.0,
        outlines: true,
        over_dots: false,
        leaders: true,
        top: None,
        scales: [Scale::Linear; 2],
        one_scale: false,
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub provenance: Option<Provenance>,
}

/// How a chart was made from its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    pub reading: Reading,
    pub rows_left_out: usize,
}

impl Chart {
    pub fn is_map(&self) -> bool {
        self.coordinates == Coordinates::Geographic
    }

    /// Whether it is a scatter plot whose x and y could be longitudes and latitudes.
    pub fn could_be_a_map(&self) -> bool {
        !self.is_map()
            && Scale::are_linear(&self.style.scales)
            && self.points.iter().all(Point::is_on_earth)
    }

    pub fn forget_table(&mut self) {
        self.provenance = None;
        for point in &mut self.points {
            point.row = None;
        }
    }

    /// Leaves only the dots of the points that are not to be named.
    pub fn forget_hidden_names(&mut self) {
        let importances = priority::Ranking::of(self).importances(self);
        for (point, importance) in self.points.iter_mut().zip(importances) {
            if importance.weight == 0 {
                *point = Point {
                    x: point.x,
                    y: point.y,
                    ..Point::default()
                };
            }
        }
    }

    /// Whether a point could be one of its own.
    pub fn admits(&self, point: &Point) -> bool {
        let is_finite = |number: f64| number.abs() <= MAX_MAGNITUDE;
        [point.x, point.y]
            .into_iter()
            .all(|number| is_finite(number) || number.abs() == INFINITE)
            && point.priority.is_none_or(is_finite)
            && (point.is_on_earth() || !self.is_map())
            && point.name.chars().count() <= MAX_NAME_LENGTH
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

/// As a table would have it.
pub fn coordinate_text(value: f64) -> String {
    match value.abs() {
        INFINITE if value > 0.0 => "Inf".into(),
        INFINITE => "-Inf".into(),
        size if size > 0.0 && size < 1e-6 => format!("{value:e}"),
        _ => value.to_string(),
    }
}
