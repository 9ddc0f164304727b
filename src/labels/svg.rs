//! A map and an answer as an SVG picture.

use std::fmt::Write;

use super::{Answer, Area, Map};

const STYLE: &str = "rect{fill:#e6e1fb;stroke:#5b4bc4}text{fill:#23262b;font-family:monospace}\
circle{fill:#23262b}.bare{fill:#c8431f}.map{fill:#fbf9f4;stroke:#a9a497}";

/// XML cannot hold the last two characters even escaped. Names have no control characters.
fn escaped(name: &str) -> String {
    name.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// It shows the part of the map that labels can reach.
pub fn picture(map: &Map, answer: &Answer) -> String {
    let (
        size,
        Area {
            left,
            bottom,
            right,
            top,
        },
    ) = (i64::from(map.size), map.reach_of(&map.cities));
    let span = (right - left).max(top - bottom) + 1;
    let (unit, margin) = (span.min(1000) as f64 / 1000.0, 1 + span / 50);
    let (x, y, width, height) = (
        left - margin,
        size - 1 - top - margin,
        right - left + 1 + 2 * margin,
        top - bottom + 1 + 2 * margin,
    );
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{x} {y} {width} {height}\" stroke-width=\"{}\">\n<style>{STYLE}</style>\n\
         <rect class=\"map\" width=\"{size}\" height=\"{size}\"/>\n",
        unit / 4.0
    );
    for (city, label) in map.cities.iter().zip(&answer.0) {
        let (name, class) = (
            escaped(city.name()),
            if label.is_some() {
                ""
            } else {
                " class=\"bare\""
            },
        );
        if let Some(Area {
            left,
            bottom,
            right,
            top,
        }) = label.map(|at| city.label_from(at))
        {
            let (y, width, height, letter) = (
                size - 1 - top,
                right - left + 1,
                top - bottom + 1,
                f64::from(city.letter_width),
            );
            let font = (height as f64 * 0.9).min(letter * 2.0);
            let (x, baseline) = (
                left as f64 + letter / 2.0,
                y as f64 + height as f64 / 2.0 + font * 0.34,
            );
            let _ = writeln!(
                svg,
                "<rect x=\"{left}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"/><text x=\"{x}\" y=\"{baseline:.2}\" \
                 font-size=\"{font:.2}\" textLength=\"{}\" lengthAdjust=\"spacingAndGlyphs\">{name}</text>",
                width as f64 - letter
            );
        }
        let (x, y, radius) = (city.x, size - 1 - i64::from(city.y), (1.2 * unit).max(0.4));
        let _ = writeln!(
            svg,
            "<circle{class} cx=\"{x}.5\" cy=\"{y}.5\" r=\"{radius:.2}\"><title>{name}</title></circle>"
        );
    }
    svg + "</svg>\n"
}
