//! A chart on its sheet: where each dot is, and how large each name is.

use std::cmp::Reverse;

use super::axes::{self, Gutters};
use super::font::{self, Extent};
use super::framing::Framing;
use super::priority::Ranking;
use super::{Chart, Scale, Text, Xy};
use crate::labels::{Alignment, Area, Convention, Feature, Instance, Position};
use crate::sorting::sort_by_key;

/// The solver counts in cells, from the bottom left of the sheet.
pub const CELLS_PER_PIXEL: f64 = 10.0;

/// In pixels.
pub const LEADER_WIDTH: f64 = 0.6;

// These are in ems of a name's own type.
const DOT_RADIUS: f64 = 0.2;
const SIDE_PADDING: f64 = 0.15;
/// An unnamed point's dot is this share of the size that it would have with its name.
const UNNAMED_DOT: f64 = 0.7;
/// In pixels. A browser rounds the height of a line, by up to half a pixel each way.
const VERTICAL_PADDING: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dot {
    pub centre: Xy,
    pub radius: f64,
}

/// How one name is set.
#[derive(Clone, Copy, Debug)]
struct Lettering {
    size: f64,
    /// The pixels from the bottom of its box to its baseline.
    baseline: f64,
}

#[derive(Clone, Debug)]
pub struct Layout {
    /// It has a feature for each of the chart's points.
    pub instance: Instance,
    pub(super) framing: Framing,
    letterings: Vec<Lettering>,
}

fn cells(pixels: f64) -> u32 {
    (pixels * CELLS_PER_PIXEL).ceil() as u32
}

fn pixels(cells: i64) -> f64 {
    cells as f64 / CELLS_PER_PIXEL
}

impl Layout {
    pub fn of(chart: &Chart) -> Self {
        let framing = Framing::of(chart);
        let ranking = Ranking::of(chart);
        let mut features = Vec::with_capacity(chart.points.len());
        let mut letterings = Vec::with_capacity(chart.points.len());
        for (point, importance) in chart.points.iter().zip(ranking.importances(chart)) {
            let [x, y] = framing.pixels_of([point.x, point.y]);
            let size = (10.0 * importance.scale * chart.style.type_size).round() / 10.0;
            let Extent {
                width,
                ascent,
                descent,
            } = font::measure(&point.name);
            features.push(Feature {
                x: cells(x),
                y: cells(framing.size[1] - y),
                radius: cells(DOT_RADIUS * size),
                width: cells((width + 2.0 * SIDE_PADDING) * size),
                height: cells((ascent + descent) * size + 2.0 * VERTICAL_PADDING),
                weight: importance.weight,
                reach: 0,
            });
            let baseline = VERTICAL_PADDING + descent * size;
            letterings.push(Lettering { size, baseline });
        }
        let [width, height] = framing.size.map(cells);
        let Gutters { left, bottom, top } = axes::gutters(chart, &framing);
        let room = Area {
            left: cells(left).into(),
            bottom: cells(bottom).into(),
            right: (width - 1).into(),
            top: (height - 1 - cells(top)).into(),
        };
        let mut instance = Instance {
            width,
            height,
            room,
            convention: Convention::Cartography,
            covers_equals: chart.style.over_dots,
            unit_of_cost: 0,
            line_height: features
                .iter()
                .map(|feature| feature.height)
                .min()
                .unwrap_or(0),
            // A plot's dots are its data.
            spares_dots: !chart.is_map() && !chart.style.over_dots && !chart.style.one_scale,
            features,
        };
        ranking.promote(chart, &mut instance);
        Self {
            instance,
            framing,
            letterings,
        }
    }

    /// The width and the height of the sheet, in pixels.
    pub fn size(&self) -> Xy {
        self.framing.size
    }

    /// The bottom-left corner of a cell, in pixels.
    fn corner_of(&self, x: i64, y: i64) -> Xy {
        [pixels(x), pixels(i64::from(self.instance.height) - y)]
    }

    /// The top-left corner of some cells, and then their width and height, in pixels.
    pub fn box_of(&self, area: Area) -> [Xy; 2] {
        let size = [pixels(area.width()), pixels(area.height())];
        [self.corner_of(area.left, area.top + 1), size]
    }

    /// A cell's x and y, or its longitude and latitude, with no more digits than tell it from the
    /// next. It is `None` beyond the edge of the world.
    pub fn coordinates_at(&self, x: i64, y: i64) -> Option<Xy> {
        let coordinates = self.framing.coordinates_at(self.corner_of(x, y))?;
        let units = self.framing.units_per_pixel();
        Some([0, 1].map(|axis| {
            if self.framing.scales[axis] != Scale::Linear {
                return format!("{:.3e}", coordinates[axis])
                    .parse()
                    .unwrap_or(coordinates[axis]);
            }
            let decimals = (CELLS_PER_PIXEL / units[axis]).log10().ceil().max(0.0);
            let shift = 10.0_f64.powi(decimals as i32);
            (coordinates[axis] * shift).round() / shift
        }))
    }

    pub fn type_size(&self, index: usize) -> f64 {
        self.letterings[index].size
    }

    pub fn dot(&self, index: usize, is_named: bool) -> Dot {
        let feature = &self.instance.features[index];
        let scale = if is_named { 1.0 } else { UNNAMED_DOT };
        Dot {
            centre: self.corner_of(feature.x.into(), feature.y.into()),
            radius: scale * DOT_RADIUS * self.type_size(index),
        }
    }

    /// A name is anchored at the end that is nearer its dot, in case it is narrower than its box.
    pub fn name(&self, chart: &Chart, index: usize, position: Position) -> Text {
        let Lettering { size, baseline } = self.letterings[index];
        let label = self.instance.features[index].label_at(position);
        let [[left, top], [width, height]] = self.box_of(label);
        let alignment = position.horizontal();
        let x = match alignment {
            Alignment::Before => left + width - SIDE_PADDING * size,
            Alignment::Centred => left + width / 2.0,
            Alignment::After => left + SIDE_PADDING * size,
        };
        Text {
            text: chart.points[index].name.clone(),
            anchor: [x, top + height - baseline],
            alignment,
            size,
        }
    }

    /// Its ends.
    pub fn leader(&self, index: usize, position: Position) -> Option<[Xy; 2]> {
        let leader = self.instance.features[index].leader_at(position)?;
        Some([leader.from, leader.to].map(|[x, y]| self.corner_of(x.into(), y.into())))
    }

    /// The indices of the points that want a label and have none, the heaviest first.
    pub fn unnamed(&self, placing: &[Option<Position>]) -> Vec<usize> {
        let is_unnamed =
            |&index: &usize| placing[index].is_none() && self.instance.features[index].weight > 0;
        let mut unnamed = Vec::from_iter((0..placing.len()).filter(is_unnamed));
        let weight = |index: usize| self.instance.features[index].weight;
        sort_by_key(&mut unnamed, |&index| Reverse(weight(index)));
        unnamed
    }
}
