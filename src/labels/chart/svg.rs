//! A chart as an SVG picture that carries its font. Each name is one `<text>`.
//!
//! It holds no name that it does not show.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::backdrop::{Layer, Paint};
use super::colours::{CAPTION, INK, PAPER, UNNAMED};
use super::font::{self, FAMILIES, FAMILY};
use super::{Backdrop, Chart, LEADER_WIDTH, Layout, Text};
use crate::escape::xml::escaped;
use crate::labels::{Alignment, Position};

pub fn picture(
    chart: &Chart,
    layout: &Layout,
    backdrop: &Backdrop,
    placing: &[Option<Position>],
) -> String {
    let [width, height] = layout.size();
    let font = BASE64_STANDARD.encode(font::FILE);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"{FAMILIES}\" \
         text-rendering=\"geometricPrecision\" stroke-linejoin=\"round\">\n\
         <style>@font-face{{font-family:'{FAMILY}';src:url(data:font/ttf;base64,{font})}}</style>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n"
    );
    svg.extend(backdrop.layers.iter().map(path));
    let captions = backdrop.captions.iter().map(|caption| text(caption, ""));
    svg += &group("axes", &format!("fill=\"{CAPTION}\""), captions);

    let dots = |are_named: bool| {
        let indices =
            (0..placing.len()).filter(move |&index| placing[index].is_some() == are_named);
        indices.map(move |index| circle(layout, index, are_named))
    };
    svg += &group("unnamed-dots", &format!("fill=\"{UNNAMED}\""), dots(false));
    let names = placing.iter().enumerate().filter_map(|(index, &position)| {
        let name = layout.name(chart, index, position?);
        let halo = format!(" stroke-width=\"{:.1}\"", name.halo_width());
        Some(text(&name, &halo))
    });
    let halo_colour = backdrop.halo_colour();
    let paint = format!("fill=\"{INK}\" stroke=\"{halo_colour}\" paint-order=\"stroke\"");
    svg += &group("names", &paint, names);
    let leaders = placing.iter().enumerate().filter_map(|(index, &position)| {
        let [[x1, y1], [x2, y2]] = layout.leader(index, position?)?;
        Some(format!(
            "<line x1=\"{x1:.1}\" y1=\"{y1:.1}\" x2=\"{x2:.1}\" y2=\"{y2:.1}\"/>\n"
        ))
    });
    svg += &group(
        "leaders",
        &format!("stroke=\"{CAPTION}\" stroke-width=\"{LEADER_WIDTH}\""),
        leaders,
    );
    svg += &group("dots", &format!("fill=\"{INK}\""), dots(true));
    svg + "</svg>\n"
}

/// It is left out if it would be empty.
fn group(id: &str, attributes: &str, elements: impl Iterator<Item = String>) -> String {
    let elements: String = elements.collect();
    if elements.is_empty() {
        return elements;
    }
    format!("<g id=\"{id}\" {attributes}>\n{elements}</g>\n")
}

fn path(layer: &Layer) -> String {
    let Layer {
        name,
        path,
        colour,
        paint,
    } = layer;
    let paint = match paint {
        Paint::Fill => format!("fill=\"{colour}\""),
        Paint::Stroke { width } => {
            format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"")
        }
        Paint::FillWithEdge { edge, width } => format!(
            "fill=\"{colour}\" fill-rule=\"evenodd\" stroke=\"{edge}\" stroke-width=\"{width}\" \
             paint-order=\"stroke\""
        ),
    };
    format!("<path id=\"{name}\" {paint} d=\"{path}\"/>\n")
}

fn circle(layout: &Layout, index: usize, is_named: bool) -> String {
    let dot = layout.dot(index, is_named);
    let [x, y] = dot.centre;
    let radius = dot.radius;
    format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\"/>\n")
}

fn text(text: &Text, attributes: &str) -> String {
    let [x, y] = text.anchor;
    let anchor = match text.alignment {
        Alignment::Before => " text-anchor=\"end\"",
        Alignment::Centred => " text-anchor=\"middle\"",
        Alignment::After => "",
    };
    format!(
        "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{:.1}\"{anchor}{attributes}>{}</text>\n",
        text.size,
        escaped(&text.text)
    )
}
