//! Draws a map of the contest with its labels, and the pins and the selection on any map.

use super::sheet;
use crate::app::game::Axes;
use crate::app::labels::{Model, OpenMap, ShownAnswer, cell_of};
use crate::app::viewport::Point;
use crate::labels::contest::check::Fault;
use crate::labels::{Area, City, Feature, Obstacle, Position};
use crate::web::viewport::Frame;

/// Smaller text is left out.
const LEAST_FONT: f64 = 3.5;
const LARGEST_FONT: f64 = 400.0;
const OBSTACLES_OUTLINED: usize = 8;
/// What is within this many pixels of the viewport is drawn too.
const MARGIN: f64 = 8.0;

/// An area in pixels.
#[derive(Clone, Copy)]
struct PixelBox {
    left: f64,
    top: f64,
    width: f64,
    height: f64,
}

impl PixelBox {
    fn top_right(self) -> Point {
        Point::new(self.left + self.width, self.top)
    }

    fn bottom_left(self) -> Point {
        Point::new(self.left, self.top + self.height)
    }
}

struct Painter<'a> {
    frame: &'a Frame,
    map: OpenMap<'a>,
    selected: Option<usize>,
    cities: &'a [Feature],
    /// Of a city's dot.
    radius: f64,
}

pub fn paint(frame: &Frame, model: &Model) {
    let map = model.open_map();
    let painter = Painter {
        frame,
        map,
        selected: model.page.selection.city(),
        cities: &map.scene.instance().features,
        radius: (0.4 * frame.camera.zoom).clamp(1.4, 14.0),
    };
    if let Some(contest) = map.source.map() {
        painter.contest(&contest.cities);
    } else if let Some(layout) = map.scene.layout() {
        sheet::paint_in_viewport(frame, map, layout);
        painter.marks_on_chart();
    }
    let is_chart = map.source.chart().is_some();
    let colour = if is_chart { "--on-paper" } else { "--text" };
    let dragged_to = model.page.selection.dragged_to();
    if let Some(cell) = dragged_to.or(model.shell.pointer.cursor()) {
        frame.pen.begin_path();
        frame.circle(frame.camera.centre_of(cell), painter.radius + 7.0);
        painter.stroke(colour, 1.5);
    }
    if !is_chart {
        frame.paint_rulers(Axes::Numbers);
    }
}

impl Painter<'_> {
    fn contest(&self, cities: &[City]) {
        self.frame.paint_board(false);
        self.label_boxes();
        if self.map.shown_answer() == ShownAnswer::Ours {
            self.trace_pins();
            self.stroke("--accent", 3.0);
        }
        self.faults();
        self.names(cities);
        self.city_dots();
        if let Some(index) = self.selected {
            self.selection(index);
        }
    }

    /// A chart's eight places overlap, so only those that can be pinned are shown, and faintly.
    fn marks_on_chart(&self) {
        self.trace_pins();
        self.stroke("--on-paper", 1.5);
        let Some(index) = self.selected else {
            return;
        };
        let can_be_pinned =
            |&position: &Position| self.map.report_on_place(index, position).can_be_pinned;
        let positions = Position::ALL.into_iter().filter(can_be_pinned);
        self.trace_areas(positions.map(|position| self.cities[index].label_at(position)));
        self.fill("--on-paper-wash");
        self.trace_areas(
            self.map
                .position_of(index)
                .map(|position| self.cities[index].label_at(position)),
        );
        self.fill("--on-paper-wash");
        self.trace_dots([index], self.radius + 2.5);
        self.fill("--on-paper");
    }

    /// `None` if the area is out of view.
    fn pixels(&self, area: Area) -> Option<PixelBox> {
        let camera = &self.frame.camera;
        let left = camera.left_of(area.left.into());
        let top = camera.bottom_of((area.top + 1).into());
        let width = area.width() as f64 * camera.zoom;
        let height = area.height() as f64 * camera.zoom;
        let is_within_width = left + width > -MARGIN && left < camera.size.x + MARGIN;
        let is_within_height = top + height > -MARGIN && top < camera.size.y + MARGIN;
        (is_within_width && is_within_height).then_some(PixelBox {
            left,
            top,
            width,
            height,
        })
    }

    fn trace_areas(&self, areas: impl IntoIterator<Item = Area>) {
        self.frame.pen.begin_path();
        for pixels in areas.into_iter().filter_map(|area| self.pixels(area)) {
            self.frame
                .pen
                .rect(pixels.left, pixels.top, pixels.width, pixels.height);
        }
    }

    fn trace_dots(&self, indices: impl IntoIterator<Item = usize>, radius: f64) {
        self.frame.pen.begin_path();
        for city in indices.into_iter().map(|index| &self.cities[index]) {
            if self.pixels(city.dot()).is_some() {
                self.frame
                    .circle(self.frame.camera.centre_of(cell_of(city)), radius);
            }
        }
    }

    fn stroke(&self, property: &str, width: f64) {
        self.frame.stroke(&self.frame.property(property), width);
    }

    fn fill(&self, property: &str) {
        self.frame.fill(&self.frame.property(property));
    }

    fn label_boxes(&self) {
        self.trace_areas((0..self.cities.len()).filter_map(|index| self.map.label_of(index)));
        self.fill("--selected-block");
        self.stroke("--label-edge", self.frame.hairline());
    }

    fn trace_pins(&self) {
        let pins = self.cities.iter().zip(&self.map.project.draft().pins);
        self.trace_areas(pins.filter_map(|(city, pin)| Some(city.label_at((*pin)?))));
    }

    fn names(&self, cities: &[City]) {
        let frame = self.frame;
        let family = frame.property("--mono");
        // Setting a font is slow, so it is done only when the size changes.
        let mut font_size = 0.0;
        frame.use_colour("--text");
        for (index, city) in cities.iter().enumerate() {
            let Some(label) = self.map.label_of(index).and_then(|area| self.pixels(area)) else {
                continue;
            };
            let letter_width = f64::from(city.letter_width) * frame.camera.zoom;
            let size = (0.88 * label.height)
                .min(1.9 * letter_width)
                .min(LARGEST_FONT);
            if size < LEAST_FONT {
                continue;
            }
            if size != font_size {
                frame.pen.set_font(&format!("{size}px {family}"));
                font_size = size;
            }
            let x = label.left + label.width / 2.0;
            let y = label.top + label.height / 2.0 + 0.06 * size;
            let room = label.width - letter_width / 2.0;
            let _ = frame.pen.fill_text_with_max_width(city.name(), x, y, room);
        }
    }

    /// A city with a label is a dot, and one without is a ring.
    fn city_dots(&self) {
        let has_label = |&index: &usize| self.map.label_of(index).is_some();
        self.trace_dots((0..self.cities.len()).filter(has_label), self.radius);
        self.fill("--text");
        self.trace_dots(
            (0..self.cities.len()).filter(|index| !has_label(index)),
            0.9 * self.radius,
        );
        self.stroke("--bad", (0.3 * self.radius).max(1.0));
    }

    fn faults(&self) {
        let faults = self.map.picture.faults();
        let at_fault = faults.iter().flat_map(|fault| fault.labels());
        let labels: Vec<Area> = at_fault
            .filter_map(|index| self.map.label_of(index))
            .collect();
        self.trace_areas(labels.iter().copied());
        self.fill("--problem-wash");
        self.stroke("--problem", 2.0);

        let covered = faults.iter().filter_map(|fault| match fault {
            Fault::Covers(_, city) => Some(*city),
            _ => None,
        });
        self.trace_dots(covered, self.radius + 4.0);
        self.stroke("--problem", 2.0);

        for label in labels.into_iter().filter_map(|area| self.pixels(area)) {
            self.frame.badge("!", label.top_right(), 8.0, "--problem");
        }
    }

    fn selection(&self, index: usize) {
        for corner in Position::CORNERS {
            self.place(index, corner);
        }
        self.trace_dots([index], self.radius + 2.5);
        self.fill("--accent");
    }

    /// A place that is blocked is struck through, and what blocks it is outlined.
    fn place(&self, index: usize, corner: Position) {
        let area = self.cities[index].label_at(corner);
        let obstacles = self.map.obstacles(index, corner);
        self.trace_areas([area]);
        if obstacles.is_empty() {
            return self.stroke("--good", 1.5);
        }
        if let Some(pixels) = self.pixels(area) {
            self.frame.line(pixels.bottom_left(), pixels.top_right());
        }
        self.stroke("--bad", 1.5);
        for obstacle in obstacles.into_iter().take(OBSTACLES_OUTLINED) {
            match obstacle {
                Obstacle::Edge => continue,
                Obstacle::Dot(other) => self.trace_dots([other], self.radius + 3.0),
                Obstacle::Label(other) => self.trace_areas(self.map.label_of(other)),
            }
            self.stroke("--text", 1.0);
        }
    }
}
