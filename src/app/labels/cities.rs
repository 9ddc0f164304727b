//! Finding and selecting cities, and what a tap or a drag on the map means.

use super::Model;
use crate::app::BoardInput;
use crate::labels::chart::CELLS_PER_PIXEL;
use crate::labels::contest::check::Fault;
use crate::labels::project::Change;
use crate::labels::{Area, Feature, Obstacle, Position};
use crate::play::history::StepId;
use crate::text;
use crate::{Cell, Rect};

/// How many pixels from a city a tap still means it.
const REACH: f64 = 11.0;
/// A label of this many pixels' height can be read.
const READABLE_HEIGHT: f64 = 12.0;
/// How many letters' heights are shown around a city that is zoomed in on.
const LETTERS_OF_CONTEXT: u64 = 6;
/// Below this share of its size, a chart's names are only specks.
const ILLEGIBLE_SCALE: f64 = 0.4;
/// A chart's names can be read if it is shown at this share of its size.
const LEGIBLE_SCALE: f64 = 0.7;
const OBSTACLES_NAMED: usize = 2;

pub fn cell_of(city: &Feature) -> Cell {
    Cell::new(city.x.into(), city.y.into())
}

fn holds(area: Area, cell: Cell) -> bool {
    (area.left..=area.right).contains(&(cell.x as i64))
        && (area.bottom..=area.top).contains(&(cell.y as i64))
}

fn distance_from_middle(area: Area, cell: Cell) -> i64 {
    let across = area.left + area.right - 2 * cell.x as i64;
    let up = area.bottom + area.top - 2 * cell.y as i64;
    across.abs() + up.abs()
}

/// One of a city's places for its label.
pub struct PlaceReport {
    pub is_pinned: bool,
    /// Whether nothing but other labels is in its way.
    pub can_be_pinned: bool,
    pub description: String,
}

impl Model {
    /// The part of an area that is on the map, or else the nearest part of the map's edge.
    fn rect_of(&self, area: Area) -> Rect {
        let frame = self.instance().frame();
        let cell = |x: i64, y: i64| {
            Cell::new(x.clamp(0, frame.right) as u64, y.clamp(0, frame.top) as u64)
        };
        Rect::spanning(cell(area.left, area.bottom), cell(area.right, area.top))
    }

    /// Shows a chart's whole sheet, or as much of a contest's map as labels can reach.
    pub(super) fn fit_map(&mut self) {
        let instance = self.instance();
        let area = match self.layout() {
            Some(_) => instance.frame(),
            None => instance.reach_of(&instance.features),
        };
        self.view.fit(self.rect_of(area));
    }

    /// On a small screen, shows the middle of a chart instead of all of it.
    pub(super) fn make_view_legible_if_needed(&mut self) {
        let camera = self.view.camera();
        if !self.page.needs_legible_view || !camera.has_size() {
            return;
        }
        self.page.needs_legible_view = false;
        let scale = camera.zoom * CELLS_PER_PIXEL;
        if scale >= ILLEGIBLE_SCALE {
            return;
        }
        let frame = self.instance().frame();
        let dots = self.instance().features.iter().map(cell_of);
        if let Some(central) = dots.min_by_key(|&dot| distance_from_middle(frame, dot)) {
            self.view.zoom(camera.middle(), LEGIBLE_SCALE / scale, None);
            self.view.go_to(central);
        }
    }

    fn cell_of_city(&self, index: usize) -> Cell {
        cell_of(&self.instance().features[index])
    }

    /// The nearest city, if it is within reach. Of several on one cell, the selected one.
    pub(super) fn city_near(&self, cell: Cell) -> Option<usize> {
        let camera = self.view.camera();
        let distance = |index: usize| {
            let centre = camera.centre_of(self.cell_of_city(index));
            centre.distance(camera.centre_of(cell))
        };
        let selected_first = self
            .page
            .selected
            .into_iter()
            .chain(0..self.source().city_count());
        let near = selected_first.filter(|&index| distance(index) <= REACH);
        near.min_by(|&one, &other| distance(one).total_cmp(&distance(other)))
    }

    /// The city that is near a cell, or whose label is over it.
    pub(super) fn city_at(&self, cell: Cell) -> Option<usize> {
        let is_under_label =
            |&index: &usize| self.label_of(index).is_some_and(|area| holds(area, cell));
        let with_label_here = || (0..self.source().city_count()).find(is_under_label);
        match self.layout() {
            // A chart's names lie over lesser dots.
            Some(_) => with_label_here().or_else(|| self.city_near(cell)),
            None => self.city_near(cell).or_else(with_label_here),
        }
    }

    /// The city that is read out for a cell. The selected one may lie under another's name.
    pub(super) fn city_to_read_out(&self, cell: Cell) -> Option<usize> {
        let selected = self
            .page
            .selected
            .filter(|&index| self.cell_of_city(index) == cell);
        selected.or_else(|| self.city_at(cell))
    }

    /// Where a city's label is in the answer on show.
    pub fn label_of(&self, index: usize) -> Option<Area> {
        let top_left = (*self.page.picture.answer.0.get(index)?)?;
        Some(self.instance().features.get(index)?.label_from(top_left))
    }

    pub fn obstacles(&self, index: usize, position: Position) -> Vec<Obstacle> {
        self.instance()
            .obstacles(index, position, &self.page.picture.answer)
    }

    pub fn report_on_place(&self, index: usize, position: Position) -> PlaceReport {
        let obstacles = self.obstacles(index, position);
        let is_pinned = self.document().draft().pins[index] == Some(position);
        let label = self.instance().features[index].label_at(position);
        let mut remarks: Vec<String> = Vec::new();
        if is_pinned {
            remarks.push(text::pinned().into());
        } else if self.label_of(index) == Some(label) {
            remarks.push(text::position_in_use().into());
        }
        let named = obstacles.iter().take(OBSTACLES_NAMED);
        remarks.extend(named.map(|&obstacle| text::labels::obstacle(self.source(), obstacle)));
        if obstacles.len() > OBSTACLES_NAMED {
            remarks.push(format!("+{}", obstacles.len() - OBSTACLES_NAMED));
        }
        if remarks.is_empty() {
            remarks.push(text::position_is_free().into());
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
            _ => text::labels::step(self.document().history().step(id)),
        }
    }

    /// Whether a city has come or gone on the way to the shown step, which changes their indices.
    pub(super) fn have_cities_moved_in_list(&self) -> bool {
        let history = self.document().history();
        let route = history.route(self.page.step_left, history.shown());
        let mut steps = route.to_undo.into_iter().chain(route.to_redo);
        steps.any(|id| history.step(id).change.alters_count())
    }

    /// Brings a city into view, close enough to read.
    pub(super) fn select(&mut self, index: usize) {
        let Some(&city) = self.instance().features.get(index) else {
            return;
        };
        let cell = cell_of(&city);
        if f64::from(city.height) * self.view.camera().zoom < READABLE_HEIGHT {
            let context = u64::from(city.height) * LETTERS_OF_CONTEXT;
            let reach = self.rect_of(self.instance().reach_of(&[city]));
            self.view.fit(reach.widened(context));
        }
        self.page.selected = Some(index);
        self.view.reveal(cell);
        self.put_cursor(cell);
    }

    /// Selects the city of a faulty label, and shows the label too, however far away that is.
    pub(super) fn show_fault(&mut self, fault: Fault) {
        let [index, _] = fault.labels();
        self.select(index);
        if let Some(label) = self.label_of(index) {
            let city = self.instance().features[index];
            let both = self.rect_of(label.union(city.dot()));
            if !self.view.camera().shows(both) {
                self.view.fit(both.widened(city.height.into()));
            }
        }
    }

    /// Delete removes the city at the cursor, which must never be left on a neighbour.
    pub(super) fn keep_cursor_on_selection(&mut self) {
        let selected = self.page.selected.map(|index| self.cell_of_city(index));
        self.cursor = self.cursor.and(selected);
    }

    pub(super) fn select_next(&mut self) {
        let count = self.source().city_count();
        self.select(self.page.selected.map_or(0, |index| (index + 1) % count));
    }

    pub(super) fn select_previous(&mut self) {
        let count = self.source().city_count();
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
            BoardInput::Stroke { .. } if self.page.movable.is_none() => {}
            BoardInput::Stroke { cells, .. } => {
                self.page.dragged_to = cells.last().copied().or(self.page.dragged_to);
            }
            BoardInput::EndStroke => {
                if let Some((index, cell)) = self.page.movable.zip(self.page.dragged_to.take()) {
                    self.move_city(index, cell);
                }
            }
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
            && let Some(position) = self.place_holding(city, cell)
        {
            return self.toggle_pin(city, position);
        }
        self.page.selected = self.city_at(cell);
        self.page.dragged_to = None;
        match self.page.selected {
            Some(index) => self.cursor = Some(self.cell_of_city(index)),
            None => self.cursor = self.cursor.filter(|&cursor| cursor == cell),
        }
    }

    /// Where places overlap, it is the one whose middle is nearest.
    fn place_holding(&self, index: usize, cell: Cell) -> Option<Position> {
        let city = &self.instance().features[index];
        let positions = self.instance().convention.positions().iter().copied();
        let holding = positions.filter(|&position| holds(city.label_at(position), cell));
        holding.min_by_key(|&position| distance_from_middle(city.label_at(position), cell))
    }
}
