//! This page's own part of the state, and how actions change it.

use serde::{Deserialize, Serialize};

use super::answers::Picture;
use super::{Action, State, text};
use crate::labels::project::{Change, Project, Refusal};
use crate::labels::{Answer, Area, City, Corner, DEFAULT_SIZE, MAX_SIZE, Map};
use crate::web::shell::{Arrival, Document, Saved, Touch};
use crate::{Cell, Rect};

/// How many pixels from a city a tap still means it.
const REACH: f64 = 11.0;
/// A label of this many pixels' height can be read.
const READABLE: f64 = 10.0;

#[derive(Default)]
pub struct Labels {
    pub settings: Settings,
    pub picture: Picture,
    pub selected: Option<usize>,
    /// Whether the next tap adds a city.
    pub adding: bool,
    /// Where the selected city is being dragged to.
    pub dragged: Option<Cell>,
    /// Whether the solver should be asked.
    pub is_due: bool,
    /// Our latest labels, which outlast the edits that make the answer void.
    pub earlier: Vec<(Area, Corner)>,
    /// What was typed for a new map. It outlasts its dialog, which a stray Escape closes.
    pub typed: String,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shown {
    #[default]
    Ours,
    Greedy,
    Theirs,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub shown: Shown,
    pub seconds: u32,
    /// Of the maps that are opened.
    pub size: Option<u32>,
}

impl Settings {
    pub fn size(self) -> u32 {
        self.size.unwrap_or(DEFAULT_SIZE).clamp(1, MAX_SIZE)
    }
}

#[derive(Clone)]
pub enum OwnAction {
    /// With its title.
    Open(Map, String),
    Theirs(String),
    Make(Change),
    Select(usize),
    /// To the next city, or else the previous.
    Jump {
        forward: bool,
    },
    ToggleAdding,
    Solve,
    Set(Settings),
}

impl From<OwnAction> for Action {
    fn from(action: OwnAction) -> Self {
        Self::Own(action)
    }
}

pub fn cell_of(city: &City) -> Cell {
    Cell::new(city.x.into(), city.y.into())
}

fn holds(area: Area, cell: Cell) -> bool {
    (area.left..=area.right).contains(&(cell.x as i64))
        && (area.bottom..=area.top).contains(&(cell.y as i64))
}

impl State {
    pub fn map(&self) -> &Map {
        &self.game().draft().map
    }

    /// Someone's answer can be shown only while there is one.
    pub fn shown(&self) -> Shown {
        Some(self.page.settings.shown)
            .filter(|&shown| shown != Shown::Theirs || self.game().opened_answer().is_some())
            .unwrap_or_default()
    }

    pub fn apply_own(&mut self, action: OwnAction) {
        let cities = self.map().cities.len();
        match action {
            OwnAction::Set(settings) => self.page.settings = settings,
            OwnAction::Select(city) => self.select(city),
            OwnAction::Jump { forward } => {
                let next = self
                    .page
                    .selected
                    .map_or(0, |city| city + if forward { 1 } else { cities - 1 });
                self.select(next % cities.max(1));
            }
            OwnAction::ToggleAdding => self.page.adding = !self.page.adding,
            _ if !self.is_ready() => {}
            OwnAction::Solve => (self.page.is_due, self.page.settings.shown) = (true, Shown::Ours),
            OwnAction::Make(step) => self.make(step),
            OwnAction::Open(map, title) => {
                self.arrive(
                    Document::kept(Project::new(map.clone(), title)),
                    Arrival::Fresh,
                );
                (self.page.settings.shown, self.page.adding, self.popup) =
                    (Shown::Ours, map.cities.is_empty(), None);
            }
            OwnAction::Theirs(answer) => {
                (self.popup, self.notice) = (None, None);
                match Answer::read(&answer, self.map()) {
                    Ok(answer) if self.document.game.open_answer(answer.clone()).is_ok() => {
                        self.page.settings.shown = Shown::Theirs;
                        self.note_edit();
                    }
                    Ok(_) => self.report(text::history_is_full()),
                    Err(parse_error) => {
                        self.report(text::cannot_open(text::parse_error(&parse_error)))
                    }
                }
            }
        }
    }

    pub fn arrived(&mut self, arrival: Arrival) {
        self.page = Labels {
            settings: self.page.settings,
            is_due: self.game().solution().is_none(),
            ..Labels::default()
        };
        self.view.set_side(self.map().size.into());
        if !matches!(arrival, Arrival::Instead(Some(outlook)) if self.view.restore(outlook)) {
            self.fit();
        }
    }

    fn reach_of(&self, cities: &[City]) -> Rect {
        let Area {
            left,
            bottom,
            right,
            top,
        } = self.map().reach_of(cities);
        Rect::spanning(
            Cell::new(left as u64, bottom as u64),
            Cell::new(right as u64, top as u64),
        )
    }

    pub fn fit(&self) {
        self.view.fit(self.reach_of(&self.map().cities));
    }

    /// Brings a city into view, close enough to read.
    fn select(&mut self, index: usize) {
        let Some(city) = self.map().cities.get(index) else {
            return;
        };
        let cell = cell_of(city);
        if f64::from(city.letter_height) * self.view.camera().zoom < READABLE {
            self.view.fit(
                self.reach_of(std::slice::from_ref(city))
                    .widened(u64::from(city.letter_height) * 6),
            );
        }
        self.page.selected = Some(index);
        self.view.reveal(cell);
        self.put_cursor(cell);
    }

    /// The nearest city, if it is within reach. Of several on one cell, the selected one.
    pub fn city_near(&self, cell: Cell) -> Option<usize> {
        let camera = self.view.camera();
        let distances = self.map().cities.iter().map(|city| {
            camera
                .centre_of(cell_of(city))
                .distance(camera.centre_of(cell))
        });
        let near = distances
            .zip(0..)
            .filter(|&(distance, _)| distance <= REACH);
        near.min_by_key(|&(distance, city)| (distance.to_bits(), Some(city) != self.page.selected))
            .map(|(_, city)| city)
    }

    /// The city that is near a cell, or whose label is over it.
    pub fn city_at(&self, cell: Cell) -> Option<usize> {
        let mut labels = self.map().cities.iter().zip(&self.page.picture.answer.0);
        self.city_near(cell).or_else(|| {
            labels
                .position(|(city, label)| label.is_some_and(|at| holds(city.label_from(at), cell)))
        })
    }

    pub fn touch(&mut self, touch: Touch) {
        let selected = self
            .page
            .selected
            .map(|index| (index, self.map().cities[index].clone()));
        match (touch, selected) {
            (Touch::Stroke { cells, .. }, _) => {
                self.page.dragged = cells.last().copied().or(self.page.dragged)
            }
            (Touch::Lift, Some((index, mut city))) if let Some(cell) = self.page.dragged.take() => {
                (city.x, city.y) = (cell.x as u32, cell.y as u32);
                self.make(Change::Replace {
                    city: index,
                    line: city.to_string(),
                    keeps_pin: true,
                });
            }
            (Touch::Erase(cell), _) if let Some(index) = self.city_near(cell) => {
                self.make(Change::Remove(index))
            }
            (Touch::Activate { cell, .. }, _) if self.page.adding => self.add(cell),
            (Touch::Activate { cell, .. }, Some((index, city)))
                if let Some(corner) = Corner::ALL.into_iter().find(|&corner| {
                    holds(city.label_at(corner), cell) && self.city_near(cell).is_none()
                }) =>
            {
                let corner =
                    Some(corner).filter(|&corner| self.game().draft().pins[index] != Some(corner));
                self.make(Change::Pin {
                    city: index,
                    corner,
                });
            }
            (Touch::Activate { cell, .. }, _) => {
                (self.page.selected, self.page.dragged) = (self.city_at(cell), None);
                self.cursor = self
                    .page
                    .selected
                    .map(|city| cell_of(&self.map().cities[city]))
                    .or(self.cursor.filter(|&cursor| cursor == cell));
            }
            _ => {}
        }
    }

    /// Its letters are as large as the last city's.
    fn add(&mut self, Cell { x, y }: Cell) {
        let (count, scale) = (self.map().cities.len(), (self.map().size / 200).max(1));
        let (width, height) = self
            .map()
            .cities
            .last()
            .map_or((2 * scale, 4 * scale), |last| {
                (last.letter_width, last.letter_height)
            });
        self.make(Change::Add(format!(
            "{x} {y} {width} {height} {}",
            text::new_city(count + 1)
        )));
        (self.page.adding, self.page.selected, self.panel) = (
            false,
            self.map().cities.get(count).map(|_| count),
            Some("city"),
        );
    }

    fn make(&mut self, step: Change) {
        let removes = matches!(step, Change::Remove(_));
        match self.document.game.make(step) {
            Err(Refusal::HistoryIsFull) => self.report(text::history_is_full()),
            Err(Refusal::Illegal) => self.remark(text::not_possible()),
            Ok(()) => {
                if self.game().history().shown_step().released_a_pin() {
                    self.remark(text::pin_released());
                }
                self.page.selected.take_if(|_| removes);
                self.announcement = text::step(self.game().history().shown_step());
                self.note_edit();
                self.map_changed();
                self.page.settings.shown = Shown::Ours;
            }
        }
    }

    pub fn show(&mut self, step: usize) {
        let cities = self.map().cities.len();
        if step != self.game().shown() {
            let step = self.game().history().at_depth(step);
            self.document.game.show(step);
            self.document.changes += 1;
            self.map_changed();
            let count = self.map().cities.len();
            self.page.selected.take_if(|_| count != cities);
        }
    }

    fn map_changed(&mut self) {
        (self.inquiry, self.page.is_due, self.page.picture.greedy) = (None, true, None);
    }
}
