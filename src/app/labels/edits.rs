//! Turning what someone does to a map into a change for its history.

use super::scene::Scene;
use super::selection_words::SelectionWords;
use crate::app::{Outbox, ScreenAction};
use crate::labels::chart::{Chart, Point, on_one_line};
use crate::labels::project::{Change, Draft, Source};
use crate::labels::{City, Map, Obstacle, Position};
use crate::{Cell, text};

/// Each names its city by the index.
pub enum Edit {
    Make(Change),
    /// Gives a city another line of the map's file, as typed.
    City(usize, String),
    Point(usize, Point),
    /// Pins a label to a position, or unpins it if it is pinned there.
    TogglePin(usize, Position),
    Move(usize, Cell),
    Add(Cell),
}

impl Edit {
    /// If there is no such change, someone is told why.
    pub(super) fn change(self, draft: &Draft, scene: &Scene, out: &mut Outbox) -> Option<Change> {
        let source = &draft.source;
        let mut coordinates_at = |cell| {
            let coordinates = scene.coordinates_at(cell);
            if coordinates.is_none() {
                out.remark(text::off_the_earth());
            }
            coordinates
        };
        let new_name = || (SelectionWords::of(source).numbered)(source.city_count() + 1);
        match (self, source) {
            (Self::Make(change), _) => Some(change),
            (Self::TogglePin(city, position), _) => toggle_pin(city, position, draft, scene, out),
            (Self::City(index, line), _) => {
                let city = City::read(&line, source.map()?.size);
                let city = city
                    .map_err(|problem| out.report(text::labels::problem(&problem)))
                    .ok()?;
                out.show(ScreenAction::DismissNotice);
                Some(replacement(index, &city))
            }
            (Self::Point(index, point), _) => edit_point(source.chart()?, index, point, out),
            (Self::Move(index, to), Source::Contest(map)) => {
                let mut city = map.cities[index].clone();
                city.x = to.x as u32;
                city.y = to.y as u32;
                Some(replacement(index, &city))
            }
            (Self::Move(index, to), Source::Chart(chart)) => {
                let mut point = chart.points[index].clone();
                [point.x, point.y] = coordinates_at(to)?;
                edit_point(chart, index, point, out)
            }
            (Self::Add(cell), Source::Contest(map)) => {
                Some(Change::Add(line_for_new_city(map, cell, &new_name())))
            }
            (Self::Add(cell), Source::Chart(_)) => {
                let [x, y] = coordinates_at(cell)?;
                Some(Change::AddPoint(Point {
                    name: new_name(),
                    x,
                    y,
                    ..Point::default()
                }))
            }
        }
    }
}

/// A new city's letters are as large as the last one's, or else in proportion to the map.
fn line_for_new_city(map: &Map, Cell { x, y }: Cell, name: &str) -> String {
    let unit = (map.size / 200).max(1);
    let last = map.cities.last();
    let width = last.map_or(2 * unit, |last| last.letter_width);
    let height = last.map_or(4 * unit, |last| last.letter_height);
    format!("{x} {y} {width} {height} {name}")
}

fn replacement(index: usize, city: &City) -> Change {
    Change::Replace {
        city: index,
        line: city.to_string(),
        keeps_pin: true,
    }
}

fn edit_point(chart: &Chart, city: usize, mut point: Point, out: &mut Outbox) -> Option<Change> {
    point.name = on_one_line(&point.name);
    if !chart.admits(&point) {
        out.report(text::bad_point());
        return None;
    }
    out.show(ScreenAction::DismissNotice);
    Some(Change::ReplacePoint { city, point })
}

fn toggle_pin(
    city: usize,
    position: Position,
    draft: &Draft,
    scene: &Scene,
    out: &mut Outbox,
) -> Option<Change> {
    let pin = *draft.pins.get(city)?;
    let position = Some(position).filter(|_| pin != Some(position));
    let mut releases = Vec::new();
    // A map of the contest works out for itself what is in a pin's way.
    if let Some(position) = position.filter(|_| scene.layout().is_some()) {
        let instance = scene.instance();
        for obstacle in instance.obstacles(city, position, &draft.pins) {
            let Obstacle::Label(other) = obstacle else {
                let obstacle = text::labels::obstacle(&draft.source, obstacle);
                out.remark(text::cannot_pin(obstacle));
                return None;
            };
            releases.push(other);
        }
    }
    Some(Change::Pin {
        city,
        position,
        releases,
    })
}
