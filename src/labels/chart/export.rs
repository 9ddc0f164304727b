//! A chart's labels as data, for other programs.

use serde::Serialize;

use super::projection::wrapped;
use super::{Chart, Layout, coordinate_text};
use crate::escape::spreadsheet::as_text;
use crate::labels::{Position, Weight};

const WRITES_TO_MEMORY: &str = "plain values are written to memory";
const LABEL_COLUMNS: [&str; 13] = [
    "weight",
    "position",
    "type_size",
    "dot_x",
    "dot_y",
    "label_left",
    "label_top",
    "label_width",
    "label_height",
    "leader_x1",
    "leader_y1",
    "leader_x2",
    "leader_y2",
];

/// Where a label is on the sheet, in pixels from the top left. Its fields are [`LABEL_COLUMNS`].
#[derive(Serialize)]
struct Label {
    weight: Weight,
    position: PositionName,
    type_size: f64,
    dot_x: f64,
    dot_y: f64,
    label_left: f64,
    label_top: f64,
    label_width: f64,
    label_height: f64,
    leader_x1: Option<f64>,
    leader_y1: Option<f64>,
    leader_x2: Option<f64>,
    leader_y2: Option<f64>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum PositionName {
    Beside(Position),
    Other(&'static str),
}

/// With the index of its point.
fn labels(layout: &Layout, placing: &[Option<Position>]) -> impl Iterator<Item = (usize, Label)> {
    placing.iter().enumerate().filter_map(|(index, &position)| {
        let position = position?;
        let feature = &layout.instance.features[index];
        let [dot_x, dot_y] = layout.dot(index, true).centre;
        let [corner, size] = layout.box_of(feature.label_at(position));
        let leader = layout.leader(index, position);
        let label = Label {
            weight: feature.weight,
            position: match position.offset() {
                Some(_) => PositionName::Other("offset"),
                None => PositionName::Beside(position),
            },
            type_size: layout.type_size(index),
            dot_x,
            dot_y,
            label_left: corner[0],
            label_top: corner[1],
            label_width: size[0],
            label_height: size[1],
            leader_x1: leader.map(|[from, _]| from[0]),
            leader_y1: leader.map(|[from, _]| from[1]),
            leader_x2: leader.map(|[_, to]| to[0]),
            leader_y2: leader.map(|[_, to]| to[1]),
        };
        Some((index, label))
    })
}

fn point_columns(chart: &Chart) -> [&'static str; 4] {
    if chart.is_map() {
        ["name", "longitude", "latitude", "priority"]
    } else {
        ["name", "x", "y", "priority"]
    }
}

fn point_cells(chart: &Chart, index: usize) -> [String; 4] {
    let point = &chart.points[index];
    let priority = point.priority.map(coordinate_text);
    let name = as_text(point.name.clone());
    [
        name,
        coordinate_text(point.x),
        coordinate_text(point.y),
        priority.unwrap_or_default(),
    ]
}

fn csv_of(columns: &[&str], rows: impl Iterator<Item = impl Serialize>) -> String {
    let mut writer = csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(Vec::new());
    writer.write_record(columns).expect(WRITES_TO_MEMORY);
    for row in rows {
        writer.serialize(row).expect(WRITES_TO_MEMORY);
    }
    let bytes = writer.into_inner().expect(WRITES_TO_MEMORY);
    String::from_utf8_lossy(&bytes).into_owned()
}

/// A row for each point that has a label.
pub fn labels_as_csv(chart: &Chart, layout: &Layout, placing: &[Option<Position>]) -> String {
    let columns = [&point_columns(chart)[..], &LABEL_COLUMNS].concat();
    let rows = labels(layout, placing).map(|(index, label)| (point_cells(chart, index), label));
    csv_of(&columns, rows)
}

/// A row for each point that has none, the heaviest first.
pub fn unnamed_as_csv(chart: &Chart, layout: &Layout, placing: &[Option<Position>]) -> String {
    let unnamed = layout.unnamed(placing).into_iter();
    csv_of(
        &point_columns(chart),
        unnamed.map(|index| point_cells(chart, index)),
    )
}

/// A feature for each point that has a label, each on a line of its own.
pub fn labels_as_geojson(chart: &Chart, layout: &Layout, placing: &[Option<Position>]) -> String {
    #[derive(Serialize)]
    struct Properties<'a> {
        name: &'a str,
        priority: Option<f64>,
        #[serde(flatten)]
        label: Label,
    }

    let feature_of = |(index, label): (usize, Label)| {
        let point = &chart.points[index];
        let x = if chart.is_map() {
            wrapped(point.x)
        } else {
            point.x
        };
        let properties = Properties {
            name: &point.name,
            priority: point.priority,
            label,
        };
        let properties = serde_json::to_string(&properties).expect(WRITES_TO_MEMORY);
        let geometry = format!(r#"{{"type":"Point","coordinates":[{x:?},{:?}]}}"#, point.y);
        format!(r#"{{"type":"Feature","geometry":{geometry},"properties":{properties}}}"#)
    };
    let features = Vec::from_iter(labels(layout, placing).map(feature_of)).join(",\n");
    format!("{{\"type\":\"FeatureCollection\",\"features\":[\n{features}\n]}}\n")
}
