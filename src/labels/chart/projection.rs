//! Map projections, and the choice of one to suit some points. Both keep areas in proportion.
//!
//! A place is its longitude and latitude in degrees. On the plane, y points north and the Earth's
//! radius is 1.

use super::Xy;

/// Points within so many degrees of their centre get the azimuthal projection.
const WIDEST_REGION: f64 = 45.0;
/// Points that span more longitudes than this get the usual map, with Greenwich in the middle.
const WHOLE_WORLD: f64 = 270.0;

/// The coefficients of θ, θ³, θ⁷ and θ⁹ in Equal Earth's y, by Šavrič, Patterson and Jenny.
const EQUAL_EARTH: [(f64, i32); 4] = [(1.340264, 1), (-0.081106, 3), (0.000893, 7), (0.003796, 9)];
/// It is √3 / 2. The sine of θ is this times the sine of the latitude.
const SINE_RATIO: f64 = 0.866_025_403_784_438_6;
const NEWTON_STEPS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Lambert's azimuthal projection, for a region.
    Azimuthal { centre: Xy },
    /// Equal Earth, for much of the world.
    EqualEarth { meridian: f64 },
}

impl Projection {
    pub fn suiting(places: &[Xy]) -> Self {
        let centre = centre_of(places);
        let least_cosine = WIDEST_REGION.to_radians().cos();
        let towards_centre = direction(centre);
        let is_near = |&place: &Xy| dot_product(direction(place), towards_centre) >= least_cosine;
        if places.iter().all(is_near) {
            return Self::Azimuthal { centre };
        }
        let (west, span) = span_of_longitudes(places);
        let meridian = if span > WHOLE_WORLD {
            0.0
        } else {
            wrapped(west + span / 2.0)
        };
        Self::EqualEarth { meridian }
    }

    /// The longitude that runs straight up the middle.
    pub fn meridian(self) -> f64 {
        match self {
            Self::Azimuthal {
                centre: [meridian, _],
            }
            | Self::EqualEarth { meridian } => meridian,
        }
    }

    /// For a longitude in any turn round the Earth.
    pub fn project(self, [longitude, latitude]: Xy) -> Xy {
        self.project_relative([wrapped(longitude - self.meridian()), latitude])
    }

    /// For a longitude that is counted from the meridian.
    pub fn project_relative(self, [longitude, latitude]: Xy) -> Xy {
        match self {
            Self::Azimuthal { centre } => {
                let [ahead, east, north] = tilted(direction([longitude, latitude]), centre[1]);
                let stretch = (2.0 / (1.0 + ahead).max(f64::EPSILON)).sqrt();
                [stretch * east, stretch * north]
            }
            Self::EqualEarth { .. } => {
                let theta = (SINE_RATIO * latitude.to_radians().sin()).asin();
                [
                    longitude.to_radians() * equal_earth_x(theta),
                    equal_earth_y(theta),
                ]
            }
        }
    }

    /// The place at a point of the plane, if the Earth is there.
    pub fn unproject(self, [x, y]: Xy) -> Option<Xy> {
        let [longitude, latitude] = match self {
            Self::Azimuthal { centre } => {
                let ahead = 1.0 - (x * x + y * y) / 2.0;
                let shrink = ((1.0 + ahead) / 2.0).sqrt();
                place_at(tilted([ahead, shrink * x, shrink * y], -centre[1]))
            }
            Self::EqualEarth { .. } => {
                let mut theta = 0.0;
                for _ in 0..NEWTON_STEPS {
                    theta -= (equal_earth_y(theta) - y) / equal_earth_slope(theta);
                }
                let latitude = (theta.sin() / SINE_RATIO).asin();
                [
                    (x / equal_earth_x(theta)).to_degrees(),
                    latitude.to_degrees(),
                ]
            }
        };
        let is_on_earth = longitude.abs() <= 180.0 && latitude.abs() <= 90.0;
        is_on_earth.then(|| [wrapped(longitude + self.meridian()), latitude])
    }
}

fn equal_earth_y(theta: f64) -> f64 {
    let terms = EQUAL_EARTH.map(|(coefficient, power)| coefficient * theta.powi(power));
    terms.iter().sum()
}

fn equal_earth_slope(theta: f64) -> f64 {
    let term = |(coefficient, power)| coefficient * f64::from(power) * theta.powi(power - 1);
    EQUAL_EARTH.map(term).iter().sum()
}

/// For one radian of longitude.
fn equal_earth_x(theta: f64) -> f64 {
    theta.cos() / (SINE_RATIO * equal_earth_slope(theta))
}

/// The same longitude, from −180 to 180.
pub fn wrapped(longitude: f64) -> f64 {
    if longitude.abs() <= 180.0 {
        return longitude;
    }
    (longitude + 180.0).rem_euclid(360.0) - 180.0
}

/// From the Earth's centre: towards longitude 0, towards 90° east, and towards the north pole.
type Direction = [f64; 3];

fn direction([longitude, latitude]: Xy) -> Direction {
    let (east, ahead) = longitude.to_radians().sin_cos();
    let (north, outward) = latitude.to_radians().sin_cos();
    [outward * ahead, outward * east, north]
}

fn place_at([ahead, east, north]: Direction) -> Xy {
    let longitude = east.atan2(ahead);
    let latitude = north.atan2(ahead.hypot(east));
    [longitude.to_degrees(), latitude.to_degrees()]
}

/// Turns the Earth so that this latitude comes to the equator.
fn tilted([ahead, east, north]: Direction, latitude: f64) -> Direction {
    let (sine, cosine) = latitude.to_radians().sin_cos();
    [
        cosine * ahead + sine * north,
        east,
        cosine * north - sine * ahead,
    ]
}

fn dot_product(one: Direction, other: Direction) -> f64 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}

/// The middle of a box round the places in space, to which the date line and the poles are nothing
/// special.
fn centre_of(places: &[Xy]) -> Xy {
    let directions = Vec::from_iter(places.iter().copied().map(direction));
    place_at([0, 1, 2].map(|axis| {
        let values = directions.iter().map(|direction| direction[axis]);
        values
            .clone()
            .fold(1.0, f64::min)
            .midpoint(values.fold(-1.0, f64::max))
    }))
}

/// The western end and the length of the shortest arc of longitudes that has all the places.
fn span_of_longitudes(places: &[Xy]) -> (f64, f64) {
    let mut longitudes = Vec::from_iter(places.iter().map(|&[longitude, _]| wrapped(longitude)));
    longitudes.sort_unstable_by(f64::total_cmp);
    let mut previous = longitudes.last().map_or(0.0, |last| last - 360.0);
    let mut west = 0.0;
    let mut widest_gap = 0.0;
    for longitude in longitudes {
        if longitude - previous > widest_gap {
            widest_gap = longitude - previous;
            west = longitude;
        }
        previous = longitude;
    }
    (west, 360.0 - widest_gap)
}
