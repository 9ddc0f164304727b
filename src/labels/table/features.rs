//! GeoJSON, with a row for each feature, and a JSON array, with one for each object.
//!
//! A parsed JSON value can take eighty times the memory of its text. So properties and coordinates
//! stay as text, and are parsed for one feature at a time.

use std::collections::BTreeMap;

use csv::StringRecord;
use serde::Deserialize;
use serde::de::Error as _;
use serde_json::Error;
use serde_json::value::RawValue;

use super::{Assumption, Format, MAX_COLUMNS, Origin, Row, Table, TableError};
use crate::escape::message::shortened;
use crate::labels::chart::on_one_line;

/// The headings of the two columns that come from a feature's geometry.
const COORDINATES: [&str; 2] = ["geometry.x", "geometry.y"];
/// An object's key is repeated in the heading of each of its members.
const MAX_PREFIX_LENGTH: usize = 100;
/// The parser's message may quote a whole file.
const MAX_MESSAGE_LENGTH: usize = 200;

/// How the names of WGS 84 end, as in `EPSG:4326`.
const WGS_84: [&str; 2] = [":4326", ":CRS84"];

#[derive(Clone, Copy, Deserialize)]
enum Kind {
    FeatureCollection,
    Feature,
    Point,
    MultiPoint,
    LineString,
    MultiLineString,
    Polygon,
    MultiPolygon,
    GeometryCollection,
}

/// The whole file. It has features only if it is a collection.
#[derive(Deserialize)]
struct Root<'a> {
    #[serde(rename = "type")]
    kind: Kind,
    #[serde(borrow)]
    features: Option<Vec<Feature<'a>>>,
    /// The system of coordinates, which GeoJSON could name until 2016, and programs still do.
    crs: Option<&'a RawValue>,
}

impl Root<'_> {
    /// `None` for WGS 84.
    fn other_system(&self) -> Option<String> {
        let properties = *members_of(self.crs?)?.get("properties")?;
        let name = text_of(members_of(properties)?.get("name")?);
        let is_other = !WGS_84.iter().any(|end| name.ends_with(end));
        is_other.then(|| shortened(&name))
    }
}

#[derive(Deserialize)]
enum FeatureTag {
    Feature,
}

#[derive(Deserialize)]
struct Feature<'a> {
    #[serde(rename = "type")]
    _tag: FeatureTag,
    #[serde(borrow)]
    geometry: Option<Geometry<'a>>,
    properties: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Geometry<'a> {
    #[serde(rename = "type")]
    kind: Kind,
    #[serde(borrow)]
    coordinates: Option<&'a RawValue>,
}

pub fn is_array(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('[');
    inside.is_some_and(|inside| inside.trim_start().starts_with('{'))
}

/// Whether some JSON is meant as GeoJSON or as an array of objects, even if it is damaged.
pub fn is_json_table(json: &str) -> bool {
    #[derive(Deserialize)]
    struct Object {
        #[serde(rename = "type")]
        kind: Option<String>,
    }

    let is_typed = |object: Object| object.kind.is_some();
    is_array(json)
        || (json.contains("\"Feature") && serde_json::from_str(json).map_or(true, is_typed))
}

pub fn read(json: &str) -> Result<Table, TableError> {
    let not_geojson = |error: Error| {
        TableError::NotGeoJson(error.to_string().chars().take(MAX_MESSAGE_LENGTH).collect())
    };
    let mut other_system = None;
    let mut format = Format::GeoJson;
    let features = if !is_array(json) {
        let root: Root = serde_json::from_str(json).map_err(not_geojson)?;
        other_system = root.other_system();
        features_in(root, json).map_err(not_geojson)?
    } else if let Ok(features) = serde_json::from_str(json) {
        features
    } else {
        format = Format::Json;
        objects_in(json).map_err(not_geojson)?
    };
    let geometry = (format == Format::GeoJson).then_some([0, 1]);
    let geometry_columns = geometry.map_or(0, |columns| columns.len());

    let mut keys: Vec<String> = Vec::new();
    let mut known = foldhash::HashSet::default();
    // Only points give columns. In a file with none, the others do, so that each is reported.
    let is_point = |feature: &Feature| feature.point().is_some();
    let has_points = features.iter().any(is_point);
    for feature in features
        .iter()
        .filter(|feature| is_point(feature) || !has_points)
    {
        for key in feature.properties().into_keys() {
            if known.insert(key.clone()) {
                keys.push(key);
            }
            Table::check_size(features.len(), COORDINATES.len() + keys.len())?;
        }
    }
    Table::check_size(features.len(), COORDINATES.len())?;

    let row_of = |(number, feature): (usize, &Feature)| {
        let coordinates = feature
            .point()
            .map(|point| point.map(|degrees| degrees.to_string()));
        let properties = feature.properties();
        let texts = keys.iter().map(|key| {
            properties
                .get(key)
                .map(|value| text_of(value))
                .unwrap_or_default()
        });
        let cells = coordinates
            .unwrap_or_default()
            .into_iter()
            .take(geometry_columns)
            .chain(texts);
        Row {
            origin: Origin::Feature(number),
            cells: StringRecord::from_iter(cells),
        }
    };
    let headings = COORDINATES
        .into_iter()
        .take(geometry_columns)
        .chain(keys.iter().map(String::as_str));
    Ok(Table {
        headings: headings.map(on_one_line).collect(),
        rows: (1..).zip(&features).map(row_of).collect(),
        left_out: Vec::new(),
        assumptions: Vec::from_iter(other_system.map(|system| Assumption::Degrees { system })),
        format,
        geometry,
    })
}

fn objects_in(json: &str) -> serde_json::Result<Vec<Feature<'_>>> {
    let objects: Vec<&RawValue> = serde_json::from_str(json)?;
    let feature = |object| Feature {
        _tag: FeatureTag::Feature,
        geometry: None,
        properties: Some(object),
    };
    Ok(objects.into_iter().map(feature).collect())
}

fn features_in<'a>(root: Root<'a>, json: &'a str) -> serde_json::Result<Vec<Feature<'a>>> {
    Ok(match root.kind {
        Kind::FeatureCollection => root
            .features
            .ok_or_else(|| Error::missing_field("features"))?,
        Kind::Feature => vec![serde_json::from_str(json)?],
        _ => vec![Feature {
            _tag: FeatureTag::Feature,
            geometry: Some(serde_json::from_str(json)?),
            properties: None,
        }],
    })
}

impl<'a> Feature<'a> {
    /// The members of a property that is an object count as properties too, such as `tags.name`.
    fn properties(&self) -> BTreeMap<String, &'a RawValue> {
        let mut properties = BTreeMap::new();
        for (key, value) in self.properties.and_then(members_of).unwrap_or_default() {
            match members_of(value).filter(|_| key.len() <= MAX_PREFIX_LENGTH) {
                Some(members) => {
                    let members = members.into_iter().take(MAX_COLUMNS);
                    properties
                        .extend(members.map(|(inner, value)| (format!("{key}.{inner}"), value)));
                }
                None => {
                    properties.insert(key, value);
                }
            }
            if properties.len() > MAX_COLUMNS {
                break;
            }
        }
        properties
    }

    fn point(&self) -> Option<[f64; 2]> {
        let geometry = self.geometry.as_ref()?;
        let coordinates = geometry.coordinates?.get();
        let [position]: [Vec<&RawValue>; 1] = match geometry.kind {
            Kind::Point => [serde_json::from_str(coordinates).ok()?],
            // Some programs write every point as a set of one.
            Kind::MultiPoint => serde_json::from_str(coordinates).ok()?,
            _ => return None,
        };
        // Some programs put quotation marks round the numbers.
        let [x, y] = position
            .first_chunk()?
            .map(|number| text_of(number).trim().parse().ok());
        Some([x?, y?])
    }
}

/// `None` unless it is an object.
fn members_of(value: &RawValue) -> Option<BTreeMap<String, &RawValue>> {
    let json = Some(value.get()).filter(|json| json.starts_with('{'))?;
    serde_json::from_str(json).ok()
}

fn text_of(value: &RawValue) -> String {
    match value.get() {
        "null" => String::new(),
        json => serde_json::from_str(json).unwrap_or_else(|_| json.into()),
    }
}
