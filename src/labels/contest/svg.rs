//! A map and an answer as an SVG picture. A unit is a cell, and the y axis points down.

use std::fmt::Write;

use super::{City, Map};
use crate::escape::xml::escaped;
use crate::labels::Answer;
use crate::labels::Area;

const STYLE: &str = "rect{fill:#e6e1fb;stroke:#5b4bc4}text{fill:#23262b;font-family:monospace}\
circle{fill:#23262b}.bare{fill:#c8431f}.map{fill:#fbf9f4;stroke:#a9a497}";

/// Lines and dots are scaled down in a picture of fewer cells a side than this.
const FULL_SCALE_SPAN: i64 = 1000;
const SPAN_PER_MARGIN: i64 = 50;
const STROKE_WIDTH: f64 = 0.25;
const DOT_RADIUS: f64 = 1.2;
const MIN_DOT_RADIUS: f64 = 0.4;
/// The font's size is at most these multiples of a letter's height and width.
const FONT_PER_HEIGHT: f64 = 0.9;
const FONT_PER_WIDTH: f64 = 2.0;
/// How far the baseline is below the middle of a label, as a share of the font's size.
const BASELINE_DROP: f64 = 0.34;

/// The picture's y for a row of the map.
fn flipped(map: &Map, y: i64) -> i64 {
    i64::from(map.size) - 1 - y
}

/// The picture shows the part of the map that labels can reach.
pub fn picture(map: &Map, answer: &Answer) -> String {
    let instance = map.instance();
    let reach = instance.reach_of(&instance.features);
    let span = reach.width().max(reach.height());
    let scale = span.min(FULL_SCALE_SPAN) as f64 / FULL_SCALE_SPAN as f64;
    let radius = (DOT_RADIUS * scale).max(MIN_DOT_RADIUS);

    let mut svg = opening(map, reach, 1 + span / SPAN_PER_MARGIN, STROKE_WIDTH * scale);
    for (city, &top_left) in map.cities.iter().zip(&answer.0) {
        if let Some(top_left) = top_left {
            let label = city.feature().label_from(top_left);
            write_label(&mut svg, map, city, label);
        }
        let class = match top_left {
            Some(_) => "",
            None => " class=\"bare\"",
        };
        let x = city.x;
        let y = flipped(map, city.y.into());
        let _ = writeln!(
            svg,
            "<circle{class} cx=\"{x}.5\" cy=\"{y}.5\" r=\"{radius:.2}\"/>"
        );
    }
    svg + "</svg>\n"
}

/// The start of the document, up to the map's background.
fn opening(map: &Map, shown: Area, margin: i64, stroke_width: f64) -> String {
    let x = shown.left - margin;
    let y = flipped(map, shown.top) - margin;
    let width = shown.width() + 2 * margin;
    let height = shown.height() + 2 * margin;
    let size = map.size;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{x} {y} {width} {height}\" \
         stroke-width=\"{stroke_width}\">\n\
         <style>{STYLE}</style>\n\
         <rect class=\"map\" width=\"{size}\" height=\"{size}\"/>\n"
    )
}

fn write_label(svg: &mut String, map: &Map, city: &City, label: Area) {
    let name = escaped(city.name());
    let x = label.left;
    let y = flipped(map, label.top);
    let width = label.width();
    let height = label.height();
    let letter_width = f64::from(city.letter_width);
    let font_size = (height as f64 * FONT_PER_HEIGHT).min(letter_width * FONT_PER_WIDTH);
    // The label's spare letter is shared between its two ends.
    let text_x = x as f64 + letter_width / 2.0;
    let text_length = width as f64 - letter_width;
    let baseline = y as f64 + height as f64 / 2.0 + font_size * BASELINE_DROP;
    let _ = writeln!(
        svg,
        "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"/>\
         <text x=\"{text_x}\" y=\"{baseline:.2}\" font-size=\"{font_size:.2}\" \
         textLength=\"{text_length}\" lengthAdjust=\"spacingAndGlyphs\">{name}</text>"
    );
}
