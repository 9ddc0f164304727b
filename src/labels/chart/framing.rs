//! How a chart's coordinates lie on its sheet.

use super::clip::Bounds;
use super::projection::Projection;
use super::{Chart, Scale, Style, Xy};

/// The least and the greatest height of the sheet, as multiples of its width.
const FLATTEST: f64 = 0.4;
const TALLEST: f64 = 1.25;
/// The height of a scatter plot whose axes have scales of their own.
const PLOT_HEIGHT: f64 = 0.65;
/// The margin round the points leaves room for their names. It is in ems of the smallest type.
const MARGIN_EMS: f64 = 5.5;
const WIDEST_MARGIN: f64 = 0.15;
/// Points that span this share of the globe's width get all of it, with this share of the margin.
const MAX_OF_THE_GLOBE: f64 = 0.8;
const GLOBES_MARGIN: f64 = 0.2;
/// A map of one place shows this much, in the Earth's radii. It is about 500 km.
const LONE_PLACE_SPAN: f64 = 0.08;
/// Values that differ by less than this share of their size count as one.
const RESOLUTION: f64 = 1e-9;
/// An infinite value lies this share of the margin beyond all others.
const BEYOND: f64 = 0.45;

#[derive(Clone, Debug)]
pub struct Framing {
    /// A scatter plot has none.
    pub projection: Option<Projection>,
    /// The width and the height of the sheet, in whole pixels.
    pub size: Xy,
    /// The point of the plane that is in the middle of the sheet.
    middle: Xy,
    /// Pixels for each unit of the plane, along each axis.
    pub scale: Xy,
    /// A map has linear ones.
    pub scales: [Scale; 2],
    /// The pixels between an infinite value and the edge of the sheet.
    inset: f64,
}

impl Framing {
    pub fn of(chart: &Chart) -> Self {
        let mut points = Vec::from_iter(chart.points.iter().map(|point| [point.x, point.y]));
        let projection = chart.is_map().then(|| Projection::suiting(&points));
        if let Some(projection) = projection {
            points
                .iter_mut()
                .for_each(|point| *point = projection.project(*point));
        }
        let scales = if chart.is_map() {
            Default::default()
        } else {
            chart.style.scales
        };
        let mut bounds = finite_bounds(&points, scales);
        let mut margin = margin(chart.style);
        if let Some(globe) = projection.and_then(|projection| globe_filled_by(bounds, projection)) {
            bounds = globe;
            margin *= GLOBES_MARGIN;
        }
        let span = if chart.is_map() {
            span_of_map(bounds)
        } else {
            span_of_plot(bounds)
        };

        let width = f64::from(chart.style.width);
        let margins = 2.0 * margin;
        let natural_shape = span[1] / span[0];
        // Where a plot's x and y span much the same, they may well be lengths, and keep one scale.
        let could_be_lengths =
            Scale::are_linear(&scales) && (FLATTEST..=TALLEST).contains(&natural_shape);
        let has_one_scale = chart.is_map() || chart.style.one_scale || could_be_lengths;
        let shape = if has_one_scale {
            natural_shape
        } else {
            PLOT_HEIGHT
        };
        let natural_height = shape * (width - margins) + margins;
        let height = natural_height
            .clamp(FLATTEST * width, TALLEST * width)
            .round();

        let mut scale = [(width - margins) / span[0], (height - margins) / span[1]];
        if has_one_scale {
            scale = [scale[0].min(scale[1]); 2];
        }
        Self {
            projection,
            size: [width, height],
            middle: bounds.middle(),
            scale,
            scales,
            inset: (1.0 - BEYOND) * margin,
        }
    }

    pub fn pixels_of(&self, coordinates: Xy) -> Xy {
        if let Some(projection) = self.projection {
            return self.pixels_of_plane(projection.project(coordinates));
        }
        let pixels =
            self.pixels_of_plane([0, 1].map(|axis| self.scales[axis].apply(coordinates[axis])));
        [0, 1].map(|axis| pixels[axis].clamp(self.inset, self.size[axis] - self.inset))
    }

    pub fn pixels_of_plane(&self, [x, y]: Xy) -> Xy {
        [
            self.size[0] / 2.0 + (x - self.middle[0]) * self.scale[0],
            self.size[1] / 2.0 - (y - self.middle[1]) * self.scale[1],
        ]
    }

    pub fn plane_at(&self, [x, y]: Xy) -> Xy {
        [
            self.middle[0] + (x - self.size[0] / 2.0) / self.scale[0],
            self.middle[1] - (y - self.size[1] / 2.0) / self.scale[1],
        ]
    }

    /// `None` beyond the edge of the world.
    pub fn coordinates_at(&self, pixels: Xy) -> Option<Xy> {
        let point = self.plane_at(pixels);
        match self.projection {
            Some(projection) => projection.unproject(point),
            None => Some([0, 1].map(|axis| self.scales[axis].invert(point[axis]))),
        }
    }

    /// What a pixel is worth along each axis. On a map it is in degrees of latitude.
    pub fn units_per_pixel(&self) -> Xy {
        let unit = if self.projection.is_some() {
            1.0_f64.to_degrees()
        } else {
            1.0
        };
        self.scale.map(|scale| unit / scale)
    }

    /// The sheet, and some pixels round it.
    pub fn sheet(&self, bleed: f64) -> Bounds {
        Bounds {
            min: [-bleed; 2],
            max: self.size.map(|length| length + bleed),
        }
    }
}

fn finite_bounds(points: &[Xy], scales: [Scale; 2]) -> Bounds {
    let along = |axis: usize| {
        points
            .iter()
            .map(move |point| scales[axis].apply(point[axis]))
    };
    let extreme = |axis, further| {
        along(axis)
            .filter(|value| value.is_finite())
            .reduce(further)
            .unwrap_or(0.0)
    };
    let [least, greatest]: [fn(f64, f64) -> f64; 2] = [f64::min, f64::max];
    Bounds {
        min: [0, 1].map(|axis| extreme(axis, least)),
        max: [0, 1].map(|axis| extreme(axis, greatest)),
    }
}

/// The bounds of the whole globe, if some points fill most of it.
fn globe_filled_by(points: Bounds, projection: Projection) -> Option<Bounds> {
    let Projection::EqualEarth { .. } = projection else {
        return None;
    };
    let extremes = [[-180.0, 0.0], [180.0, 0.0], [0.0, -90.0], [0.0, 90.0]];
    let globe = Bounds::around(&extremes.map(|place| projection.project_relative(place)));
    (points.size()[0] > MAX_OF_THE_GLOBE * globe.size()[0]).then_some(globe)
}

pub fn margin(style: Style) -> f64 {
    (MARGIN_EMS * style.type_size).min(WIDEST_MARGIN * f64::from(style.width))
}

/// The width and the height to show, which are never zero.
fn span_of_map(bounds: Bounds) -> Xy {
    if bounds.size().iter().all(|&length| length < RESOLUTION) {
        return [LONE_PLACE_SPAN, PLOT_HEIGHT * LONE_PLACE_SPAN];
    }
    bounds.size().map(|length| length.max(RESOLUTION))
}

fn span_of_plot(bounds: Bounds) -> Xy {
    [0, 1].map(|axis| {
        let length = bounds.size()[axis];
        let magnitude = bounds.middle()[axis].abs();
        let is_one_value =
            length <= RESOLUTION * magnitude || length < f64::from(f32::MIN_POSITIVE);
        if is_one_value {
            magnitude.max(1.0)
        } else {
            length
        }
    })
}
