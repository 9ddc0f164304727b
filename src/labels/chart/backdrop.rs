//! What lies under the dots and the names: a map's sea, land and borders, or a plot's grid. The SVG
//! and the page draw the same layers.

use std::fmt::Write;

use super::clip::{Bounds, between};
use super::framing::Framing;
use super::outlines::{Detail, Line, Outlines};
use super::projection::Projection;
use super::{Chart, Layout, Text, Xy, axes};

pub mod colours {
    pub const PAPER: &str = "#ffffff";
    pub const SEA: &str = "#dfeaf1";
    pub const LAND: &str = "#fbf9f3";
    pub const COAST: &str = "#9db4c4";
    pub const BORDER: &str = "#c4b5ad";
    pub const GRID: &str = "#e3e5e8";
    pub const CAPTION: &str = "#666c75";
    pub const INK: &str = "#23262b";
    pub const UNNAMED: &str = "#a6a9ae";
}

// These are in pixels.
const LINE_WIDTH: f64 = 0.7;
/// Shapes are cut this far outside the sheet, so that the cuts do not show.
const BLEED: f64 = 4.0;
/// A shape keeps no corner that is nearer than this to the one before.
const FINEST_DETAIL: f64 = 0.7;

/// A straight line of more degrees than this is divided, since it is curved on the map.
const LONGEST_SEGMENT: f64 = 1.0;
/// Round the point that is opposite its centre, an azimuthal map turns land inside out. So nothing
/// is drawn within so many degrees of that.
const ANTIPODE_CLEARANCE: f64 = 10.0;
/// Every longitude, counted from the map's meridian.
const WORLD: Bounds = Bounds {
    min: [-180.0, -90.0],
    max: [180.0, 90.0],
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    Fill,
    Stroke {
        width: f64,
    },
    /// It is filled by the even-odd rule. The stroke is under the fill, which hides it where a shape
    /// was cut at a meridian.
    FillWithEdge {
        edge: &'static str,
        width: f64,
    },
}

#[derive(Clone, Debug)]
pub struct Layer {
    pub name: &'static str,
    /// As SVG's path data.
    pub path: String,
    pub colour: &'static str,
    pub paint: Paint,
}

#[derive(Clone, Debug, Default)]
pub struct Backdrop {
    /// The lowest first.
    pub layers: Vec<Layer>,
    pub captions: Vec<Text>,
}

impl Layout {
    /// The outlines that its backdrop needs, if any.
    pub fn detail(&self, chart: &Chart) -> Option<Detail> {
        let [degrees_per_pixel, _] = self.framing.units_per_pixel();
        Detail::suiting(degrees_per_pixel).filter(|_| chart.is_map() && chart.style.outlines)
    }
}

impl Backdrop {
    /// Without outlines, a map is on bare paper.
    pub fn of(chart: &Chart, layout: &Layout, outlines: Option<&Outlines>) -> Self {
        let framing = &layout.framing;
        match (framing.projection, outlines) {
            (Some(projection), Some(outlines)) => Self::of_map(framing, projection, outlines),
            (Some(_), None) => Self::default(),
            (None, _) if chart.style.outlines => Self::of_plot(chart, framing),
            (None, _) => Self::default(),
        }
    }

    /// The colour that most names lie on.
    pub fn halo_colour(&self) -> &'static str {
        let has_land = self
            .layers
            .iter()
            .any(|layer| layer.colour == colours::LAND);
        if has_land {
            colours::LAND
        } else {
            colours::PAPER
        }
    }

    fn of_plot(chart: &Chart, framing: &Framing) -> Self {
        let grid = axes::grid(chart, framing);
        let lines = Layer {
            name: "grid",
            path: path_of(&grid.lines, false),
            colour: colours::GRID,
            paint: Paint::Stroke { width: LINE_WIDTH },
        };
        Self {
            layers: vec![lines],
            captions: grid.captions,
        }
    }

    fn of_map(framing: &Framing, projection: Projection, outlines: &Outlines) -> Self {
        let tracer = Tracer {
            framing,
            projection,
            window: window(framing, projection),
        };
        let sea = match projection {
            Projection::Azimuthal { .. } => framing.sheet(0.0).corners(),
            Projection::EqualEarth { .. } => tracer.polygon(WORLD.corners()),
        };
        let coasts = tracer
            .near_window(&outlines.coasts)
            .map(|coast| tracer.polygon(coast));
        let borders = tracer
            .near_window(&outlines.borders)
            .flat_map(|border| tracer.line(&border));
        let layers = vec![
            Layer {
                name: "sea",
                path: path_of(&[sea], true),
                colour: colours::SEA,
                paint: Paint::Fill,
            },
            Layer {
                name: "land",
                path: path_of(&Vec::from_iter(coasts), true),
                colour: colours::LAND,
                paint: Paint::FillWithEdge {
                    edge: colours::COAST,
                    width: 2.0 * LINE_WIDTH,
                },
            },
            Layer {
                name: "borders",
                path: path_of(&Vec::from_iter(borders), false),
                colour: colours::BORDER,
                paint: Paint::Stroke { width: LINE_WIDTH },
            },
        ];
        Self {
            layers,
            captions: Vec::new(),
        }
    }
}

/// Latitudes, and longitudes from the map's meridian, that take in all that the sheet shows.
fn window(framing: &Framing, projection: Projection) -> Bounds {
    let Projection::Azimuthal {
        centre: [_, latitude],
    } = projection
    else {
        return WORLD;
    };
    let corners = framing.sheet(BLEED).corners().into_iter();
    let chords = corners
        .map(|corner| framing.plane_at(corner))
        .map(|[x, y]| x.hypot(y));
    let longest_chord = chords.fold(0.0, f64::max).min(2.0);
    let radius = (2.0 * (longest_chord / 2.0).asin()).to_degrees();
    let mut window = Bounds {
        min: [-180.0, (latitude - radius).max(-90.0)],
        max: [180.0, (latitude + radius).min(90.0)],
    };

    let pole = framing.pixels_of([0.0, 90.0_f64.copysign(latitude)]);
    let shows_the_pole = framing.sheet(BLEED).meets(Bounds::around(&[pole]));
    if !shows_the_pole {
        window.max[0] = if latitude.abs() + radius < 90.0 {
            let sine = radius.to_radians().sin() / latitude.to_radians().cos();
            sine.asin().to_degrees()
        } else {
            180.0 - ANTIPODE_CLEARANCE
        };
        window.min[0] = -window.max[0];
    } else if latitude > 0.0 {
        window.min[1] = window.min[1].max(ANTIPODE_CLEARANCE - latitude);
    } else {
        window.max[1] = window.max[1].min(-ANTIPODE_CLEARANCE - latitude);
    }
    window
}

/// Takes outlines from the Earth to the sheet.
struct Tracer<'a> {
    framing: &'a Framing,
    projection: Projection,
    window: Bounds,
}

impl Tracer<'_> {
    /// With their longitudes counted from the map's meridian. One that crosses the far side of the
    /// Earth comes twice, once for each edge of the map.
    fn near_window(&self, lines: &[Line]) -> impl Iterator<Item = Vec<Xy>> {
        let shifts =
            [-720.0, -360.0, 0.0, 360.0, 720.0].map(|turn| turn - self.projection.meridian());
        let copies = lines
            .iter()
            .flat_map(move |line| shifts.map(|shift| (line, shift)));
        copies.filter_map(|(line, shift)| {
            let shifted = |[longitude, latitude]: Xy| [longitude + shift, latitude];
            let bounds = Bounds {
                min: shifted(line.bounds.min),
                max: shifted(line.bounds.max),
            };
            let places = line.places.iter().copied().map(shifted);
            bounds.meets(self.window).then(|| places.collect())
        })
    }

    fn polygon(&self, places: Vec<Xy>) -> Vec<Xy> {
        let mut places = self.window.clip_polygon(places);
        places.extend(places.first().copied());
        self.framing
            .sheet(BLEED)
            .clip_polygon(self.on_sheet(&places))
    }

    fn line(&self, places: &[Xy]) -> Vec<Vec<Xy>> {
        let stretches = self.window.clip_line(places).into_iter();
        let sheet = self.framing.sheet(BLEED);
        stretches
            .flat_map(|stretch| sheet.clip_line(&self.on_sheet(&stretch)))
            .collect()
    }

    fn on_sheet(&self, places: &[Xy]) -> Vec<Xy> {
        let pixels_of = |place| {
            self.framing
                .pixels_of_plane(self.projection.project_relative(place))
        };
        let mut line = Vec::from_iter(places.first().copied().map(pixels_of));
        for &[from, to] in places.array_windows() {
            let parts = (distance(from, to) / LONGEST_SEGMENT) as u32 + 1;
            let shares = (1..=parts).map(|part| f64::from(part) / f64::from(parts));
            line.extend(shares.map(|share| pixels_of(between(from, to, share))));
        }
        line
    }
}

fn distance(one: Xy, other: Xy) -> f64 {
    (one[0] - other[0]).hypot(one[1] - other[1])
}

/// SVG's path data for some shapes, without the details and the islands that are too small to see.
fn path_of(shapes: &[Vec<Xy>], are_closed: bool) -> String {
    let mut path = String::new();
    for shape in shapes {
        let mut corners = shape.clone();
        corners.dedup_by(|next, kept| distance(*next, *kept) < FINEST_DETAIL);
        if corners.len() < if are_closed { 3 } else { 2 } {
            continue;
        }
        let mut separator = 'M';
        for [x, y] in corners {
            let _ = write!(path, "{separator}{x:.1},{y:.1}");
            separator = ' ';
        }
        if are_closed {
            path.push('Z');
        }
    }
    path
}
