//! Turning what someone does to a map into a step of its history.

use super::{Model, ShownAnswer};
use crate::Cell;
use crate::labels::chart::{Point, Style, on_one_line};
use crate::labels::project::{Change, Refusal, Source};
use crate::labels::{City, Map, Obstacle, Position};
use crate::text;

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

impl Model {
    pub(super) fn toggle_pin(&mut self, city: usize, position: Position) {
        let pins = &self.document().draft().pins;
        let Some(&pin) = pins.get(city) else {
            return;
        };
        let position = Some(position).filter(|_| pin != Some(position));
        let mut releases = Vec::new();
        // A map of the contest works out for itself what is in a pin's way.
        if let Some(position) = position.filter(|_| self.layout().is_some()) {
            let instance = self.instance();
            for obstacle in instance.obstacles(city, position, &instance.answer(pins)) {
                let Obstacle::Label(other) = obstacle else {
                    return self.remark(text::cannot_pin(text::labels::obstacle(
                        self.source(),
                        obstacle,
                    )));
                };
                releases.push(other);
            }
        }
        self.make(Change::Pin {
            city,
            position,
            releases,
        });
    }

    pub(super) fn move_city(&mut self, index: usize, to: Cell) {
        match (self.source(), self.coordinates_at(to)) {
            (Source::Contest(map), _) => {
                let mut city = map.cities[index].clone();
                city.x = to.x as u32;
                city.y = to.y as u32;
                self.make(replacement(index, &city));
            }
            (Source::Chart(chart), Some([x, y])) => {
                let point = Point {
                    x,
                    y,
                    ..chart.points[index].clone()
                };
                self.edit_point(index, point);
            }
            (Source::Chart(_), None) => self.remark(text::off_the_earth()),
        }
    }

    pub(super) fn edit_city(&mut self, index: usize, line: &str) {
        match self.source().map().map(|map| City::read(line, map.size)) {
            Some(Ok(city)) => {
                self.notice = None;
                self.make(replacement(index, &city));
            }
            Some(Err(problem)) => self.report(text::labels::problem(&problem)),
            None => {}
        }
    }

    pub(super) fn edit_point(&mut self, city: usize, mut point: Point) {
        point.name = on_one_line(&point.name);
        if self
            .source()
            .chart()
            .is_some_and(|chart| chart.admits(&point))
        {
            self.notice = None;
            self.make(Change::ReplacePoint { city, point });
        } else {
            self.report(text::bad_point());
        }
    }

    pub(super) fn add_city(&mut self, cell: Cell) {
        let index = self.source().city_count();
        let name = (self.selection_words().numbered)(index + 1);
        let change = match (self.source(), self.coordinates_at(cell)) {
            (Source::Contest(map), _) => Change::Add(line_for_new_city(map, cell, &name)),
            (Source::Chart(_), Some([x, y])) => Change::AddPoint(Point {
                name,
                x,
                y,
                priority: None,
            }),
            (Source::Chart(_), None) => return self.remark(text::off_the_earth()),
        };
        self.make(change);
        self.page.is_adding = false;
        self.page.selected = (index < self.source().city_count()).then_some(index);
        self.page.movable = self.page.selected;
        self.keep_cursor_on_selection();
        self.panel = Some(self.selection_words().panel);
    }

    pub(super) fn restyle(&mut self, style: Style) {
        if self
            .source()
            .chart()
            .is_some_and(|chart| chart.style != style)
        {
            let outcome = self.open.document.restyle(style);
            self.follow_step(outcome);
        }
    }

    pub(super) fn make(&mut self, change: Change) {
        let removes_a_city = matches!(change, Change::Remove(_));
        let outcome = self.open.document.make(change);
        if removes_a_city && outcome.is_ok() {
            self.page.selected = None;
        }
        self.follow_step(outcome);
    }

    fn follow_step(&mut self, outcome: Result<(), Refusal>) {
        match outcome {
            Err(Refusal::HistoryIsFull) => return self.report(text::history_is_full()),
            Err(Refusal::Illegal) => return self.remark(text::place_not_possible()),
            Ok(()) => {}
        }
        if self.document().history().shown_step().released_a_pin() {
            self.remark(text::pin_released());
        }
        self.announcement = self.describe_step(self.document().history().shown());
        self.page.settings.shown = ShownAnswer::Ours;
        self.note_new_step();
        self.on_map_changed();
    }
}
