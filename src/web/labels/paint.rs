//! Draws the map, its labels and the selected city's places. It holds no rule of the task.

use super::State;
use super::state::{Shown, cell_of};
use crate::labels::check::Fault;
use crate::labels::{Area, City, Corner, Obstacle};
use crate::web::viewport::{Frame, Point};

/// Smaller text is left out.
const LEAST_FONT: f64 = 3.5;
const OBSTACLES_OUTLINED: usize = 8;

/// An area's left, top, width and height in pixels, if it is in view.
fn pixels(frame: &Frame, area: Area) -> Option<[f64; 4]> {
    let camera = &frame.camera;
    let (left, top) = (
        camera.left_of(area.left.into()),
        camera.bottom_of((area.top + 1).into()),
    );
    let (width, height) = (
        (area.right - area.left + 1) as f64 * camera.zoom,
        (area.top - area.bottom + 1) as f64 * camera.zoom,
    );
    (left < camera.size.x + 8.0
        && top < camera.size.y + 8.0
        && left + width > -8.0
        && top + height > -8.0)
        .then_some([left, top, width, height])
}

fn trace(frame: &Frame, areas: impl IntoIterator<Item = Area>) {
    frame.pen.begin_path();
    areas
        .into_iter()
        .filter_map(|area| pixels(frame, area))
        .for_each(|[left, top, width, height]| frame.pen.rect(left, top, width, height));
}

fn dots<'a>(frame: &Frame, cities: impl IntoIterator<Item = &'a City>, radius: f64) {
    frame.pen.begin_path();
    let in_view = cities
        .into_iter()
        .filter(|city| pixels(frame, city.cell()).is_some());
    in_view.for_each(|city| frame.circle(frame.camera.centre_of(cell_of(city)), radius));
}

pub fn paint(frame: &Frame, state: &State) {
    let (cities, answer, zoom) = (
        &state.map().cities,
        &state.page.picture.answer.0,
        frame.camera.zoom,
    );
    let label = |index: usize| Some(cities[index].label_from((*answer.get(index)?)?));
    let (radius, colour) = ((0.4 * zoom).clamp(1.4, 14.0), |name| frame.property(name));
    frame.paint_board();
    trace(frame, (0..cities.len()).filter_map(label));
    frame.fill(&colour("--selected-block"));
    frame.stroke(&colour("--label-edge"), frame.hairline());
    if state.shown() == Shown::Ours {
        trace(
            frame,
            cities
                .iter()
                .zip(&state.game().draft().pins)
                .filter_map(|(city, pin)| Some(city.label_at((*pin)?))),
        );
        frame.stroke(&colour("--accent"), 3.0);
    }
    faults(frame, state, radius);
    names(
        frame,
        (0..cities.len()).filter_map(|index| Some((&cities[index], label(index)?))),
    );
    // A city with a label is a dot, and one without is a ring.
    let with_label = |wanted: bool| {
        cities
            .iter()
            .zip(answer)
            .filter(move |(_, label)| label.is_some() == wanted)
            .map(|(city, _)| city)
    };
    dots(frame, with_label(true), radius);
    frame.fill(&colour("--text"));
    dots(frame, with_label(false), 0.9 * radius);
    frame.stroke(&colour("--bad"), (0.3 * radius).max(1.0));
    if let Some(index) = state.page.selected {
        selection(frame, state, index, radius);
    }
    if let Some(cell) = state.page.dragged.or(state.cursor) {
        frame.pen.begin_path();
        frame.circle(frame.camera.centre_of(cell), radius + 7.0);
        frame.stroke(&colour("--text"), 1.5);
    }
    frame.paint_rulers();
}

fn names<'a>(frame: &Frame, labels: impl Iterator<Item = (&'a City, Area)>) {
    let (family, mut current) = (frame.property("--mono"), 0.0);
    frame.pen.set_fill_style_str(&frame.property("--text"));
    for (city, [left, top, width, height]) in
        labels.filter_map(|(city, area)| Some((city, pixels(frame, area)?)))
    {
        let letter = f64::from(city.letter_width) * frame.camera.zoom;
        let size = (0.88 * height).min(1.9 * letter).min(400.0);
        if size >= LEAST_FONT {
            if std::mem::replace(&mut current, size) != size {
                frame.pen.set_font(&format!("{size}px {family}"));
            }
            let _ = frame.pen.fill_text_with_max_width(
                city.name(),
                left + width / 2.0,
                top + height / 2.0 + 0.06 * size,
                width - letter / 2.0,
            );
        }
    }
}

fn faults(frame: &Frame, state: &State, radius: f64) {
    let (cities, picture, colour) = (
        &state.map().cities,
        &state.page.picture,
        frame.property("--problem"),
    );
    let areas = || {
        picture
            .faults
            .iter()
            .flat_map(|fault| fault.labels())
            .filter_map(|index| Some(cities[index].label_from(picture.answer.0[index]?)))
    };
    trace(frame, areas());
    frame.fill(&frame.property("--problem-wash"));
    frame.stroke(&colour, 2.0);
    dots(
        frame,
        picture.faults.iter().filter_map(|fault| {
            if let Fault::Covers(_, city) = fault {
                cities.get(*city)
            } else {
                None
            }
        }),
        radius + 4.0,
    );
    frame.stroke(&colour, 2.0);
    frame.set_font(700, 12.0);
    for [left, top, width, _] in areas().filter_map(|area| pixels(frame, area)) {
        let corner = Point {
            x: left + width,
            y: top,
        };
        frame.pen.begin_path();
        frame.circle(corner, 7.0);
        frame.fill(&colour);
        frame.pen.set_fill_style_str(&frame.property("--surface"));
        frame.text("!", corner);
    }
}

/// Its four places: one that is blocked is struck through, and what blocks it is outlined.
fn selection(frame: &Frame, state: &State, index: usize, radius: f64) {
    let (map, answer) = (state.map(), &state.page.picture.answer);
    for corner in Corner::ALL {
        let (area, obstacles) = (
            map.cities[index].label_at(corner),
            map.obstacles(index, corner, answer),
        );
        let colour = frame.property(if obstacles.is_empty() {
            "--good"
        } else {
            "--bad"
        });
        trace(frame, [area]);
        if let Some([left, top, width, height]) =
            pixels(frame, area).filter(|_| !obstacles.is_empty())
        {
            frame.line(
                Point {
                    x: left,
                    y: top + height,
                },
                Point {
                    x: left + width,
                    y: top,
                },
            );
        }
        frame.stroke(&colour, 1.5);
        for obstacle in obstacles.into_iter().take(OBSTACLES_OUTLINED) {
            match obstacle {
                Obstacle::Edge => continue,
                Obstacle::City(other) => dots(frame, [&map.cities[other]], radius + 3.0),
                Obstacle::Label(other) => trace(
                    frame,
                    answer.0[other].map(|at| map.cities[other].label_from(at)),
                ),
            }
            frame.stroke(&frame.property("--text"), 1.0);
        }
    }
    dots(frame, [&map.cities[index]], radius + 2.5);
    frame.fill(&frame.property("--accent"));
}
