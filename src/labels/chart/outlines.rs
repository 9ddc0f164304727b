//! Natural Earth's coasts and borders, as `scripts/map-data.py` writes them.
//!
//! A file's first line says how many steps a degree has. Each other line is `coast` or `border` and
//! an encoded polyline, in Google's format but with each longitude before its latitude. Longitudes
//! go on past 180°, so that no line jumps.

use super::Xy;
use super::clip::Bounds;

/// Natural Earth's three scales.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Coarse,
    Medium,
    Fine,
}

impl Detail {
    /// `None` for a map of a town, on which even the finest coast would be far from the true one.
    pub(super) fn suiting(degrees_per_pixel: f64) -> Option<Self> {
        match degrees_per_pixel {
            0.2.. => Some(Self::Coarse),
            0.025.. => Some(Self::Medium),
            0.0004.. => Some(Self::Fine),
            _ => None,
        }
    }

    /// Where a page fetches its file.
    pub fn path(self) -> &'static str {
        match self {
            Self::Coarse => "maps/outlines-110m.txt",
            Self::Medium => "maps/outlines-50m.txt",
            Self::Fine => "maps/outlines-10m.txt",
        }
    }

    /// The same file, for a program that cannot fetch it.
    pub fn file(self) -> &'static str {
        match self {
            Self::Coarse => include_str!("../../web/static/maps/outlines-110m.txt"),
            Self::Medium => include_str!("../../web/static/maps/outlines-50m.txt"),
            Self::Fine => include_str!("../../web/static/maps/outlines-10m.txt"),
        }
    }
}

pub(super) struct Line {
    pub places: Vec<Xy>,
    pub bounds: Bounds,
}

#[derive(Default)]
pub struct Outlines {
    pub(super) coasts: Vec<Line>,
    pub(super) borders: Vec<Line>,
}

impl Outlines {
    /// `None` if the text is some other file, such as a host's page for what it lacks.
    pub fn read(file: &str) -> Option<Self> {
        let mut lines = file.lines();
        let steps_per_degree = lines.next()?.parse().ok()?;
        let mut outlines = Self::default();
        for line in lines {
            let (kind, polyline) = line.split_once(' ')?;
            let places = decoded(polyline, steps_per_degree)?;
            let bounds = Bounds::around(&places);
            let list = match kind {
                "coast" => &mut outlines.coasts,
                _ => &mut outlines.borders,
            };
            list.push(Line { places, bounds });
        }
        Some(outlines)
    }
}

fn decoded(polyline: &str, steps_per_degree: f64) -> Option<Vec<Xy>> {
    let mut letters = polyline.bytes();
    let mut steps = [0.0; 2];
    let mut places = Vec::new();
    while letters.len() > 0 {
        steps[0] += f64::from(next_number(&mut letters)?);
        steps[1] += f64::from(next_number(&mut letters)?);
        places.push(steps.map(|steps| steps / steps_per_degree));
    }
    Some(places)
}

/// Each letter has five bits of the number, and a sixth that says whether more follow. The number's
/// lowest bit is its sign.
fn next_number(letters: &mut impl Iterator<Item = u8>) -> Option<i32> {
    let mut bits = 0;
    for shift in (0..30).step_by(5) {
        let group = i32::from(letters.next()?.checked_sub(b'?')?);
        bits |= (group & 0b1_1111) << shift;
        if group & 0b10_0000 == 0 {
            return Some(if bits & 1 == 0 {
                bits >> 1
            } else {
                !(bits >> 1)
            });
        }
    }
    None
}
