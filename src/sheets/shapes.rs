//! Geometries in WKT, wherever they stand in a text.

use wkt::Wkt;
use wkt::types::{Coord, LineString, Polygon};

/// Those that hold others come first.
const KINDS: [&[u8]; 6] = [
    b"MULTIPOLYGON",
    b"MULTILINESTRING",
    b"MULTIPOINT",
    b"POLYGON",
    b"LINESTRING",
    b"POINT",
];
/// No geometry that has a middle is nested deeper.
const MAX_DEPTH: usize = 3;
/// Once it is parsed, a geometry can take fifty times as much memory.
const MAX_SHAPE_BYTES: usize = 10_000_000;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: its shape is over {} MB, which is the limit", MAX_SHAPE_BYTES / 1_000_000)]
pub struct ShapeTooLarge {
    pub line: usize,
}

/// The text with each geometry replaced by `POINT (x y)` at its middle. It may be in any encoding
/// that keeps ASCII as it is.
pub fn shapes_as_points(text: &[u8]) -> Result<Vec<u8>, ShapeTooLarge> {
    let mut result = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Some(&byte) = rest.first() {
        let is_inside_word = result.last().is_some_and(u8::is_ascii_alphabetic);
        let shape = shape_at_start(rest).filter(|_| !is_inside_word);
        let length = shape.map_or(1, str::len);
        if length > MAX_SHAPE_BYTES {
            let line = 1 + memchr::memchr_iter(b'\n', &result).count();
            return Err(ShapeTooLarge { line });
        }
        match shape.and_then(|shape| middle_of(&shape.parse().ok()?)) {
            // This way of writing gives 1e300 an exponent, and not 300 digits.
            Some([x, y]) => result.extend(format!("POINT ({x:?} {y:?})").bytes()),
            None if length == 1 => result.push(byte),
            None => result.extend(&rest[..length]),
        }
        rest = &rest[length..];
    }
    Ok(result)
}

/// From its kind to its last bracket.
fn shape_at_start(text: &[u8]) -> Option<&str> {
    let kind = KINDS.iter().find(|kind| text.starts_with(kind))?;
    let mut depth = 0;
    for (index, byte) in text.iter().enumerate().skip(kind.len()) {
        match byte {
            b'(' if depth < MAX_DEPTH => depth += 1,
            b')' if depth == 1 => return str::from_utf8(&text[..=index]).ok(),
            b')' if depth > 1 => depth -= 1,
            b' ' | b'Z' | b'M' => {}
            b'0'..=b'9' | b'.' | b',' | b'-' | b'+' | b'e' | b'E' if depth > 0 => {}
            _ => return None,
        }
    }
    None
}

/// Of several parts, it takes the largest.
fn middle_of(shape: &Wkt<f64>) -> Option<[f64; 2]> {
    let xy = |coord: &Coord| [coord.x, coord.y];
    let halfway = |line: &LineString| line.coords().get(line.coords().len() / 2).map(xy);
    match shape {
        Wkt::Point(point) => point.coord().map(xy),
        Wkt::MultiPoint(set) => set.points().first()?.coord().map(xy),
        Wkt::LineString(line) => halfway(line),
        Wkt::MultiLineString(set) => halfway(
            set.line_strings()
                .iter()
                .max_by_key(|line| line.coords().len())?,
        ),
        Wkt::Polygon(polygon) => area_and_centroid(polygon).map(|(_, centroid)| centroid),
        Wkt::MultiPolygon(set) => {
            let parts = set.polygons().iter().filter_map(area_and_centroid);
            parts
                .max_by(|(one, _), (other, _)| one.total_cmp(other))
                .map(|(_, centroid)| centroid)
        }
        Wkt::GeometryCollection(_) => None,
    }
}

/// Of its outer ring, by the shoelace formula.
fn area_and_centroid(polygon: &Polygon) -> Option<(f64, [f64; 2])> {
    let ring = polygon.rings().first()?.coords();
    let origin = ring.first()?;
    let mut twice_area = 0.0;
    let mut moment = [0.0; 2];
    for ends in ring.array_windows::<2>() {
        let [from, to] = ends
            .each_ref()
            .map(|corner| [corner.x - origin.x, corner.y - origin.y]);
        let cross = from[0] * to[1] - to[0] * from[1];
        twice_area += cross;
        moment = [0, 1].map(|axis| moment[axis] + cross * (from[axis] + to[axis]));
    }
    let [x, y] = moment.map(|moment| {
        if twice_area == 0.0 {
            0.0
        } else {
            moment / (3.0 * twice_area)
        }
    });
    Some((twice_area.abs() / 2.0, [origin.x + x, origin.y + y]))
}
