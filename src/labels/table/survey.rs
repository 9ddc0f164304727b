//! What looks wrong in a map whose rows could all be read.

use super::number::{EAST_WEST, FULL_TURN, NORTH_SOUTH, read_degrees};
use super::{Columns, Origin, Table};
use crate::labels::chart::Point;
use crate::sorting::highest_first;

/// A bit for each square of one degree, which says whether it has a town. They go eastward from
/// the date line, in rows from the South Pole.
static INHABITED: &[u8; 360 * 180 / 8] = include_bytes!("inhabited.bin");
const ROWS_SURVEYED: usize = 500;
/// Coordinates look swapped if this share would then be near a town,
const SHARE_IF_SWAPPED: f64 = 0.9;
/// and no more than this share is now.
const SHARE_AS_THEY_ARE: f64 = 0.7;
/// A stray is so many times as far from the middle as any of the rest.
const STRAY_DISTANCE: f64 = 5.0;
/// With fewer points than this, there is no rest to stray from.
const LEAST_REST: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Suspicion {
    Swapped,
    /// With the first of them.
    Strays {
        origin: Origin,
        name: String,
        others: usize,
    },
}

fn is_inhabited(longitude: f64, latitude: f64) -> bool {
    let column = (longitude + 180.0).rem_euclid(360.0) as usize % 360;
    let square = 360 * (latitude + 90.0) as usize + column;
    (-90.0..90.0).contains(&latitude) && INHABITED[square / 8] & (1 << (square % 8)) != 0
}

impl Table {
    pub(super) fn looks_swapped(&self, columns: Columns) -> bool {
        let degrees =
            |cell: &str| read_degrees(cell, EAST_WEST).or(read_degrees(cell, NORTH_SOUTH));
        let rows = self
            .rows
            .iter()
            .step_by(1 + self.rows.len() / ROWS_SURVEYED);
        let places =
            rows.filter_map(|row| degrees(row.cell(columns.x)).zip(degrees(row.cell(columns.y))));
        let places = Vec::from_iter(places.filter(|(x, y)| x.abs().max(y.abs()) <= FULL_TURN));
        let share = |is_swapped: bool| {
            let is_near_a_town = |&&(x, y): &&(f64, f64)| {
                if is_swapped {
                    is_inhabited(y, x)
                } else {
                    is_inhabited(x, y)
                }
            };
            places.iter().filter(is_near_a_town).count() as f64 / places.len() as f64
        };
        columns.is_map
            && places.len() > 1
            && share(true) >= SHARE_IF_SWAPPED
            && share(false) <= SHARE_AS_THEY_ARE
    }
}

/// The indices of the few points that lie far from all the rest, in their order.
pub fn strays(points: &[Point], is_map: bool) -> Vec<usize> {
    if points.len() <= LEAST_REST {
        return Vec::new();
    }
    let median = |coordinate: fn(&Point) -> f64| {
        let values = Vec::from_iter(points.iter().map(coordinate));
        values[highest_first(&values)[values.len() / 2]]
    };
    let middle = [median(|point| point.x), median(|point| point.y)];
    let distance = |point: &Point| {
        let across = (point.x - middle[0]).abs();
        let across = if is_map {
            across.min((360.0 - across).abs())
        } else {
            across
        };
        across.hypot(point.y - middle[1])
    };
    let distances = Vec::from_iter(points.iter().map(distance));
    let furthest = highest_first(&distances)
        .into_iter()
        .take(2 + points.len() / 50);
    let furthest = Vec::from_iter(furthest.map(|index| distances[index]));
    let gap = furthest
        .array_windows()
        .rfind(|&&[stray, rest]| rest > 0.0 && stray > STRAY_DISTANCE * rest);
    let nearest_stray = gap.map_or(f64::INFINITY, |&[stray, _]| stray);
    (0..points.len())
        .filter(|&index| distances[index] >= nearest_stray)
        .collect()
}

/// Whether each sixth of the longitudes has a point.
pub fn spans_the_world(points: &[Point]) -> bool {
    let sixth_of = |point: &Point| (point.x.rem_euclid(360.0) / 60.0) as u8;
    (0..6).all(|sixth| points.iter().any(|point| sixth_of(point) == sixth))
}
