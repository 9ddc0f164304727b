//! One frame's canvas, in CSS pixels, with the page's colours.

use std::cell::Cell;
use std::f64::consts::TAU;

use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, CssStyleDeclaration, HtmlCanvasElement, ImageData};

use crate::app::viewport::{Camera, Point};
use crate::web::browser;

pub struct Frame {
    pub pen: CanvasRenderingContext2d,
    pub camera: Camera,
    /// Device pixels for each CSS pixel.
    ratio: f64,
    style: CssStyleDeclaration,
    font: String,
    is_animating: Cell<bool>,
}

pub fn pen_of(canvas: &HtmlCanvasElement) -> Option<CanvasRenderingContext2d> {
    canvas.get_context("2d").ok()??.dyn_into().ok()
}

impl Frame {
    /// Gives the canvas one pixel for each of the device's.
    pub fn begin(canvas: &HtmlCanvasElement, camera: Camera) -> Option<Self> {
        let window = browser::window();
        let pen = pen_of(canvas)?;
        let ratio = window.device_pixel_ratio();
        let width = (camera.size.x * ratio).round() as u32;
        let height = (camera.size.y * ratio).round() as u32;
        if (canvas.width(), canvas.height()) != (width, height) {
            canvas.set_width(width);
            canvas.set_height(height);
        }
        pen.set_transform(ratio, 0.0, 0.0, ratio, 0.0, 0.0).ok()?;
        pen.set_text_align("center");
        pen.set_text_baseline("middle");
        pen.set_line_cap("round");
        pen.set_line_join("round");
        let style = window.get_computed_style(canvas).ok()??;
        Some(Self {
            pen,
            camera,
            ratio,
            is_animating: Cell::new(false),
            font: style.get_property_value("--font").ok()?,
            style,
        })
    }

    /// How far an animation has got, from 0 to 1. `None` if it is over, or motion is not wanted.
    pub fn animation(&self, started_at: f64, milliseconds: f64) -> Option<f64> {
        let progress = (js_sys::Date::now() - started_at) / milliseconds;
        if !(0.0..1.0).contains(&progress) || self.property("--motion") == "none" {
            return None;
        }
        self.is_animating.set(true);
        Some(progress)
    }

    /// Whether it has drawn a part of an animation, so that another frame must follow.
    pub fn is_animating(&self) -> bool {
        self.is_animating.get()
    }

    /// A CSS custom property, such as `--board`.
    pub fn property(&self, name: &str) -> String {
        self.style.get_property_value(name).unwrap_or_default()
    }

    /// Fills what comes next with the colour in a CSS custom property.
    pub fn use_colour(&self, property: &str) {
        self.pen.set_fill_style_str(&self.property(property));
    }

    /// The nearest edge between two device pixels.
    pub fn snap(&self, pixels: f64) -> f64 {
        (pixels * self.ratio).round() / self.ratio
    }

    /// The thickness of a sharp thin line.
    pub fn hairline(&self) -> f64 {
        self.ratio.floor().max(1.0) / self.ratio
    }

    pub fn clear(&self) {
        self.use_colour("--table");
        self.pen
            .fill_rect(0.0, 0.0, self.camera.size.x + 1.0, self.camera.size.y + 1.0);
    }

    pub fn fill(&self, colour: &str) {
        self.pen.set_fill_style_str(colour);
        self.pen.fill();
    }

    pub fn stroke(&self, colour: &str, width: f64) {
        self.pen.set_stroke_style_str(colour);
        self.pen.set_line_width(width);
        self.pen.stroke();
    }

    pub fn circle(&self, at: Point, radius: f64) {
        self.pen.move_to(at.x + radius, at.y);
        let _ = self.pen.arc(at.x, at.y, radius, 0.0, TAU);
    }

    pub fn line(&self, from: Point, to: Point) {
        self.pen.move_to(from.x, from.y);
        self.pen.line_to(to.x, to.y);
    }

    /// A closed shape around `at`, whose corners are given in cells.
    pub fn polygon(&self, at: Point, corners: &[(f64, f64)]) {
        let Some((&first, others)) = corners.split_first() else {
            return;
        };
        let start = self.beside(at, first);
        self.pen.move_to(start.x, start.y);
        for &corner in others {
            let corner = self.beside(at, corner);
            self.pen.line_to(corner.x, corner.y);
        }
        // `close_path` takes time in step with the whole path so far.
        self.pen.line_to(start.x, start.y);
    }

    /// The point that is some cells' widths from another, however the board lies.
    pub fn beside(&self, at: Point, (right, down): (f64, f64)) -> Point {
        let shift = self
            .camera
            .orientation()
            .apply(Point::new(right, down).scaled(self.camera.zoom));
        at.moved(shift.x, shift.y)
    }

    pub fn set_font(&self, weight: u32, size: f64) {
        self.pen
            .set_font(&format!("{weight} {size}px {}", self.font));
    }

    pub fn text(&self, text: &str, at: Point) {
        let _ = self.pen.fill_text(text, at.x, at.y);
    }

    /// A bold sign in a disc, whose colour is in a CSS custom property.
    pub fn badge(&self, sign: &str, at: Point, radius: f64, property: &str) {
        self.pen.begin_path();
        self.circle(at, radius);
        self.fill(&self.property(property));
        self.set_font(700, 1.3 * radius);
        self.use_colour("--surface");
        self.text(sign, at.moved(0.0, 0.09 * radius));
    }

    /// Draws a picture so that each of its pixels is a sharp square of `scale` CSS pixels.
    pub fn picture(
        &self,
        pixels: &[[u8; 4]],
        width: usize,
        corner: Point,
        scale: f64,
    ) -> Option<()> {
        let image =
            ImageData::new_with_u8_clamped_array(Clamped(pixels.as_flattened()), width as u32)
                .ok()?;
        let buffer: HtmlCanvasElement = browser::create("canvas")?;
        buffer.set_width(image.width());
        buffer.set_height(image.height());
        pen_of(&buffer)?.put_image_data(&image, 0.0, 0.0).ok()?;
        self.pen.set_image_smoothing_enabled(false);
        let width = f64::from(image.width()) * scale;
        let height = f64::from(image.height()) * scale;
        self.pen
            .draw_image_with_html_canvas_element_and_dw_and_dh(
                &buffer, corner.x, corner.y, width, height,
            )
            .ok()
    }
}
