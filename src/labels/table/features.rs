//! GeoJSON, with a row for each feature.

use csv::StringRecord;
use geojson::{Feature, GeoJson, GeometryValue, JsonValue};
use serde::Deserialize;

use super::{Format, Origin, Row, Table, TableError};
use crate::labels::chart::on_one_line;

/// The headings of the two columns that come from a feature's geometry.
const COORDINATES: [&str; 2] = ["geometry.x", "geometry.y"];
/// The parser's message may quote a whole file.
const MAX_MESSAGE_LENGTH: usize = 200;

/// Whether some JSON is meant as GeoJSON, even if it is damaged.
pub fn is_geojson(json: &str) -> bool {
    #[derive(Deserialize)]
    struct Object {
        #[serde(rename = "type")]
        kind: Option<String>,
    }

    let is_typed = |object: Object| object.kind.is_some();
    json.contains("\"Feature") && serde_json::from_str(json).map_or(true, is_typed)
}

pub fn read(json: &str) -> Result<Table, TableError> {
    let refusal = |error: serde_json::Error| {
        TableError::NotGeoJson(error.to_string().chars().take(MAX_MESSAGE_LENGTH).collect())
    };
    let features = match serde_json::from_str(json).map_err(refusal)? {
        GeoJson::FeatureCollection(collection) => collection.features,
        GeoJson::Feature(feature) => vec![feature],
        GeoJson::Geometry(geometry) => vec![geometry.into()],
    };

    let mut keys: Vec<&str> = Vec::new();
    let mut known = foldhash::HashSet::default();
    for feature in &features {
        let own_keys = feature.properties_iter().map(|(key, _)| key.as_str());
        keys.extend(own_keys.filter(|&key| known.insert(key)));
        Table::check_size(features.len(), COORDINATES.len() + keys.len())?;
    }
    let row_of = |(number, feature): (usize, &Feature)| {
        let coordinates = point_of(feature).map(|point| point.map(|degrees| degrees.to_string()));
        let properties = keys.iter().map(|&key| text_of(feature.property(key)));
        let cells = coordinates
            .unwrap_or_default()
            .into_iter()
            .chain(properties);
        Row {
            origin: Origin::Feature(number),
            cells: StringRecord::from_iter(cells),
        }
    };
    Ok(Table {
        headings: COORDINATES
            .iter()
            .chain(&keys)
            .map(|key| on_one_line(key))
            .collect(),
        rows: (1..).zip(&features).map(row_of).collect(),
        format: Format::GeoJson,
    })
}

/// Some programs write every point as a set of one.
fn point_of(feature: &Feature) -> Option<[f64; 2]> {
    let position = match &feature.geometry.as_ref()?.value {
        GeometryValue::Point { coordinates } => coordinates,
        GeometryValue::MultiPoint { coordinates } if coordinates.len() == 1 => &coordinates[0],
        _ => return None,
    };
    position.as_slice().first_chunk().copied()
}

fn text_of(value: Option<&JsonValue>) -> String {
    match value {
        None | Some(JsonValue::Null) => String::new(),
        Some(JsonValue::String(text)) => text.clone(),
        Some(other) => other.to_string(),
    }
}
