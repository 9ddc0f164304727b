//! Finding, selecting and editing cities.

use super::{Model, ShownAnswer, text};
use crate::app::{BoardInput, Panel};
use crate::history::StepId;
use crate::labels::project::{Change, Refusal};
use crate::labels::{Area, City, Corner, Obstacle};
use crate::{Cell, Rect};

/// How many pixels from a city a tap still means it.
const REACH: f64 = 11.0;
/// A label of this many pixels' height can be read.
const READABLE: f64 = 10.0;
/// How many letters' heights are shown around a city that is zoomed in on.
const LETTERS_OF_CONTEXT: u64 = 6;
const OBSTACLES_NAMED: usize = 2;

pub fn cell_of(city: &City) -> Cell {
    Cell::new(city.x.into(), city.y.into())
}

fn holds(area: Area, cell: Cell) -> bool {
    (area.left..=area.right).contains(&(cell.x as i64))
        && (area.bottom..=area.top).contains(&(cell.y as i64))
}

/// One of a city's four places for its label.
pub struct PlaceReport {
    pub is_pinned: bool,
    /// Whether nothing but other labels is in its way.
    pub can_be_pinned: bool,
    pub description: String,
}

impl Model {
    /// The part of the map that some cities and their labels can reach.
    pub(super) fn area_around(&self, cities: &[City]) -> Rect {
        let area = self.map().reach_of(cities);
        let bottom_left = Cell::new(area.left as u64, area.bottom as u64);
        Rect::spanning(bottom_left, Cell::new(area.right as u64, area.top as u64))
    }

    /// The nearest city, if it is within reach. Of several on one cell, the selected one.
    pub(super) fn city_near(&self, cell: Cell) -> Option<usize> {
        let camera = self.view.camera();
        let cities = &self.map().cities;
        let distance = |index: usize| {
            let centre = camera.centre_of(cell_of(&cities[index]));
            centre.distance(camera.centre_of(cell))
        };
        let selected_first = self.page.selected.into_iter().chain(0..cities.len());
        let near = selected_first.filter(|&index| distance(index) <= REACH);
        near.min_by(|&one, &other| distance(one).total_cmp(&distance(other)))
    }

    /// The city that is near a cell, or whose label is over it.
    pub(super) fn city_at(&self, cell: Cell) -> Option<usize> {
        let is_under_label =
            |&index: &usize| self.label_of(index).is_some_and(|area| holds(area, cell));
        let with_label_here = || (0..self.map().cities.len()).find(is_under_label);
        self.city_near(cell).or_else(with_label_here)
    }

    /// Where a city's label is in the answer on show.
    pub fn label_of(&self, index: usize) -> Option<Area> {
        let top_left = (*self.page.picture.answer.0.get(index)?)?;
        Some(self.map().cities.get(index)?.label_from(top_left))
    }

    pub fn report_on_place(&self, index: usize, corner: Corner) -> PlaceReport {
        let map = self.map();
        let obstacles = map.obstacles(index, corner, &self.page.picture.answer);
        let is_pinned = self.document().draft().pins[index] == Some(corner);
        let mut remarks: Vec<String> = Vec::new();
        if self.label_of(index) == Some(map.cities[index].label_at(corner)) {
            remarks.push(
                if is_pinned {
                    text::pinned()
                } else {
                    text::in_use()
                }
                .into(),
            );
        }
        let named = obstacles.iter().take(OBSTACLES_NAMED);
        remarks.extend(named.map(|&obstacle| text::obstacle(map, obstacle)));
        if obstacles.len() > OBSTACLES_NAMED {
            remarks.push(format!("+{}", obstacles.len() - OBSTACLES_NAMED));
        }
        if remarks.is_empty() {
            remarks.push(text::is_free().into());
        }
        PlaceReport {
            is_pinned,
            can_be_pinned: obstacles
                .iter()
                .all(|obstacle| matches!(obstacle, Obstacle::Label(_))),
            description: remarks.join(", "),
        }
    }

    pub fn describe_step(&self, id: StepId) -> String {
        match id {
            StepId::ROOT => text::opened_map().into(),
            _ => text::step(self.document().history().step(id)),
        }
    }

    /// Whether a city has come or gone on the way to the shown step, which changes their indices.
    pub(super) fn have_cities_moved_in_list(&self) -> bool {
        let history = self.document().history();
        let route = history.route(self.page.step_left, history.shown());
        let mut steps = route.to_undo.into_iter().chain(route.to_redo);
        steps.any(|id| matches!(history.step(id).change, Change::Add(_) | Change::Remove(_)))
    }

    /// Brings a city into view, close enough to read.
    pub(super) fn select(&mut self, index: usize) {
        let Some(city) = self.map().cities.get(index) else {
            return;
        };
        let cell = cell_of(city);
        if f64::from(city.letter_height) * self.view.camera().zoom < READABLE {
            let context = u64::from(city.letter_height) * LETTERS_OF_CONTEXT;
            self.view.fit(
                self.area_around(std::slice::from_ref(city))
                    .widened(context),
            );
        }
        self.page.selected = Some(index);
        self.view.reveal(cell);
        self.put_cursor(cell);
    }

    /// Delete removes the city at the cursor, which must never be left on a neighbour.
    pub(super) fn keep_cursor_on_selection(&mut self) {
        let selected = self
            .page
            .selected
            .map(|index| cell_of(&self.map().cities[index]));
        self.cursor = self.cursor.and(selected);
    }

    pub(super) fn select_next(&mut self) {
        let count = self.map().cities.len();
        self.select(self.page.selected.map_or(0, |index| (index + 1) % count));
    }

    pub(super) fn select_previous(&mut self) {
        let count = self.map().cities.len();
        self.select(
            self.page
                .selected
                .map_or(0, |index| (index + count - 1) % count),
        );
    }

    pub(super) fn on_board(&mut self, input: BoardInput) {
        match input {
            BoardInput::Activate { cell, .. } if self.page.is_adding => self.add_city(cell),
            BoardInput::Activate { cell, .. } => self.tap(cell),
            BoardInput::Stroke { cells, .. } => {
                self.page.dragged_to = cells.last().copied().or(self.page.dragged_to);
            }
            BoardInput::EndStroke => self.drop_dragged_city(),
            BoardInput::CancelStroke => self.page.dragged_to = None,
            BoardInput::Erase(cell) => {
                if let Some(index) = self.city_near(cell) {
                    self.make(Change::Remove(index));
                }
            }
        }
    }

    /// A tap on one of the selected city's places pins its label there. Any other selects.
    fn tap(&mut self, cell: Cell) {
        if let Some(city) = self
            .page
            .selected
            .filter(|_| self.city_near(cell).is_none())
            && let Some(corner) = self.place_holding(city, cell)
        {
            return self.make(self.toggled_pin(city, corner));
        }
        self.page.selected = self.city_at(cell);
        self.page.dragged_to = None;
        match self.page.selected {
            Some(index) => self.cursor = Some(cell_of(&self.map().cities[index])),
            None => self.cursor = self.cursor.filter(|&cursor| cursor == cell),
        }
    }

    fn place_holding(&self, index: usize, cell: Cell) -> Option<Corner> {
        let city = &self.map().cities[index];
        Corner::ALL
            .into_iter()
            .find(|&corner| holds(city.label_at(corner), cell))
    }

    /// The change that pins a label to a place, or unpins it if it is pinned there.
    pub fn toggled_pin(&self, city: usize, corner: Corner) -> Change {
        let is_pinned = self.document().draft().pins[city] == Some(corner);
        let corner = (!is_pinned).then_some(corner);
        Change::Pin { city, corner }
    }

    fn drop_dragged_city(&mut self) {
        if let Some(cell) = self.page.dragged_to.take()
            && let Some(index) = self.page.selected
        {
            let mut city = self.map().cities[index].clone();
            city.x = cell.x as u32;
            city.y = cell.y as u32;
            self.replace_city(index, &city);
        }
    }

    pub(super) fn edit_city(&mut self, index: usize, line: &str) {
        match City::read(line, self.map().size) {
            Ok(city) => {
                self.notice = None;
                self.replace_city(index, &city);
            }
            Err(problem) => self.report(text::problem(&problem)),
        }
    }

    fn replace_city(&mut self, index: usize, city: &City) {
        self.make(Change::Replace {
            city: index,
            line: city.to_string(),
            keeps_pin: true,
        });
    }

    /// Its letters are as large as the last city's, or else in proportion to the map.
    fn add_city(&mut self, Cell { x, y }: Cell) {
        let map = self.map();
        let index = map.cities.len();
        let unit = (map.size / 200).max(1);
        let width = map.cities.last().map_or(2 * unit, |last| last.letter_width);
        let height = map
            .cities
            .last()
            .map_or(4 * unit, |last| last.letter_height);
        let name = text::new_city(index + 1);
        self.make(Change::Add(format!("{x} {y} {width} {height} {name}")));
        self.page.is_adding = false;
        self.page.selected = (index < self.map().cities.len()).then_some(index);
        self.keep_cursor_on_selection();
        self.panel = Some(Panel::City);
    }

    pub(super) fn make(&mut self, change: Change) {
        let removes_a_city = matches!(change, Change::Remove(_));
        match self.open.document.make(change) {
            Err(Refusal::HistoryIsFull) => return self.report(text::history_is_full()),
            Err(Refusal::Illegal) => return self.remark(text::not_possible()),
            Ok(()) => {}
        }
        if removes_a_city {
            self.page.selected = None;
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
