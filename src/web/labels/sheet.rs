//! Draws a chart as its SVG has it, in the viewport or as a picture of its own.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::f64::consts::TAU;

use js_sys::Reflect;
use web_sys::{CanvasRenderingContext2d, CanvasWindingRule, FontFace, HtmlCanvasElement, Path2d};

use crate::app::labels::OpenMap;
use crate::labels::chart::{
    Bounds, CELLS_PER_PIXEL, LEADER_WIDTH, Layer, Layout, Paint, Text, colours, font,
};
use crate::labels::{Alignment, Area};
use crate::web::browser;
use crate::web::viewport::{Frame, pen_of};

/// A picture has up to so many pixels for each of the sheet's, which is 288 to the inch.
const PICTURE_SCALE: f64 = 3.0;
/// Safari draws no larger canvas.
const MAX_PICTURE_PIXELS: f64 = 16_000_000.0;
/// Text of fewer pixels than this is left out.
const LEAST_FONT: f64 = 2.0;
/// More than any backdrop has layers.
const PATHS_KEPT: usize = 16;

thread_local! {
    /// Parsing a map's coasts takes longer than drawing them.
    static PARSED_PATHS: RefCell<VecDeque<(String, Path2d)>> = RefCell::default();
}

fn parsed(path: &str) -> Option<Path2d> {
    PARSED_PATHS.with_borrow_mut(|kept| {
        if let Some((_, parsed)) = kept.iter().find(|(text, _)| text == path) {
            return Some(parsed.clone());
        }
        let parsed = Path2d::new_with_path_string(path).ok()?;
        kept.push_front((path.into(), parsed.clone()));
        kept.truncate(PATHS_KEPT);
        Some(parsed)
    })
}

/// Gives the browser the font that names are measured in.
pub fn add_font() {
    if let Ok(face) = FontFace::new_with_u8_array(font::FAMILY, font::FILE) {
        let _ = browser::document().fonts().add(&face);
    }
}

pub fn paint_in_viewport(frame: &Frame, map: OpenMap, layout: &Layout) {
    let camera = &frame.camera;
    let scale = camera.zoom * CELLS_PER_PIXEL;
    let left = camera.left_of(0);
    let top = camera.bottom_of(layout.instance.height.into());
    frame.clear();
    frame.pen.save();
    let _ = frame.pen.transform(scale, 0.0, 0.0, scale, left, top);
    let sheet = Sheet {
        pen: &frame.pen,
        map,
        layout,
        scale,
        in_view: Bounds {
            min: [-left / scale, -top / scale],
            max: [
                (camera.size.x - left) / scale,
                (camera.size.y - top) / scale,
            ],
        },
    };
    sheet.paint();
    frame.pen.restore();
}

pub fn picture(map: OpenMap) -> Option<HtmlCanvasElement> {
    let layout = map.scene.layout()?;
    let [width, height] = layout.size();
    let scale = PICTURE_SCALE.min((MAX_PICTURE_PIXELS / (width * height)).sqrt());
    let canvas: HtmlCanvasElement = browser::create("canvas")?;
    canvas.set_width((width * scale) as u32);
    canvas.set_height((height * scale) as u32);
    let pen = pen_of(&canvas)?;
    pen.scale(scale, scale).ok()?;
    let sheet = Sheet {
        pen: &pen,
        map,
        layout,
        scale,
        in_view: Bounds {
            min: [0.0; 2],
            max: layout.size(),
        },
    };
    sheet.paint();
    Some(canvas)
}

/// Its pen counts in the sheet's pixels.
struct Sheet<'a> {
    pen: &'a CanvasRenderingContext2d,
    map: OpenMap<'a>,
    layout: &'a Layout,
    scale: f64,
    in_view: Bounds,
}

impl Sheet<'_> {
    fn paint(&self) {
        let pen = self.pen;
        let [width, height] = self.layout.size();
        pen.begin_path();
        pen.rect(0.0, 0.0, width, height);
        pen.set_fill_style_str(colours::PAPER);
        pen.fill();
        pen.clip();
        pen.set_line_join("round");
        pen.set_text_baseline("alphabetic");
        // Otherwise letters are fitted to the screen's pixels, and a name may outgrow its room.
        let _ = Reflect::set(pen, &"textRendering".into(), &"geometricPrecision".into());

        let mut halo_colour = colours::PAPER;
        if let Some(backdrop) = self.map.scene.backdrop() {
            halo_colour = backdrop.halo_colour();
            backdrop.layers.iter().for_each(|layer| self.layer(layer));
            pen.set_fill_style_str(colours::CAPTION);
            backdrop
                .captions
                .iter()
                .for_each(|caption| self.text(caption, false));
        }
        pen.set_fill_style_str(colours::UNNAMED);
        self.dots(false);
        pen.set_fill_style_str(colours::INK);
        pen.set_stroke_style_str(halo_colour);
        self.names();
        self.leaders();
        self.dots(true);
    }

    fn is_in_view(&self, area: Area) -> bool {
        let [[left, top], [width, height]] = self.layout.box_of(area);
        self.in_view.meets(Bounds {
            min: [left, top],
            max: [left + width, top + height],
        })
    }

    fn layer(&self, layer: &Layer) {
        let Some(path) = parsed(&layer.path) else {
            return;
        };
        let stroke = |colour, width| {
            self.pen.set_stroke_style_str(colour);
            self.pen.set_line_width(width);
            self.pen.stroke_with_path(&path);
        };
        match layer.paint {
            Paint::Stroke { width } => return stroke(layer.colour, width),
            Paint::FillWithEdge { edge, width } => stroke(edge, width),
            Paint::Fill => {}
        }
        self.pen.set_fill_style_str(layer.colour);
        self.pen
            .fill_with_path_2d_and_winding(&path, CanvasWindingRule::Evenodd);
    }

    fn dots(&self, are_named: bool) {
        let placing = self.map.picture.placing();
        let features = self.layout.instance.features.iter();
        for (index, (feature, position)) in features.zip(placing).enumerate() {
            if position.is_some() == are_named && self.is_in_view(feature.dot()) {
                let dot = self.layout.dot(index, are_named);
                // One path for them all takes far longer to fill.
                self.pen.begin_path();
                let _ = self
                    .pen
                    .arc(dot.centre[0], dot.centre[1], dot.radius, 0.0, TAU);
                self.pen.fill();
            }
        }
    }

    fn names(&self) {
        let Some(chart) = self.map.source.chart() else {
            return;
        };
        for (index, feature) in self.layout.instance.features.iter().enumerate() {
            if let Some(position) = self.map.position_of(index)
                && self.is_in_view(feature.label_at(position))
            {
                self.text(&self.layout.name(chart, index, position), true);
            }
        }
    }

    fn leaders(&self) {
        let leader = |index| self.layout.leader(index, self.map.position_of(index)?);
        self.pen.begin_path();
        for [from, to] in (0..self.layout.instance.features.len()).filter_map(leader) {
            self.pen.move_to(from[0], from[1]);
            self.pen.line_to(to[0], to[1]);
        }
        self.pen.set_stroke_style_str(colours::CAPTION);
        self.pen.set_line_width(LEADER_WIDTH);
        self.pen.stroke();
    }

    fn text(&self, text: &Text, has_halo: bool) {
        if text.size * self.scale < LEAST_FONT {
            return;
        }
        let [x, y] = text.anchor;
        self.pen
            .set_font(&format!("{}px {}", text.size, font::FAMILIES));
        self.pen.set_text_align(match text.alignment {
            Alignment::Before => "right",
            Alignment::Centred => "center",
            Alignment::After => "left",
        });
        if has_halo {
            self.pen.set_line_width(text.halo_width());
            let _ = self.pen.stroke_text(&text.text, x, y);
        }
        let _ = self.pen.fill_text(&text.text, x, y);
    }
}
