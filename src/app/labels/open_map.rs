//! The open map as it is shown: what is where on it, and what is said of it.

use super::maps::{BuiltIn, is_europe};
use super::picture::{Picture, ShownAnswer};
use super::scene::Scene;
use super::selection::NameDrag;
use super::selection_words::SelectionWords;
use super::{Labels, Shell};
use crate::app::{Document, Facts};
use crate::labels::chart::coordinate_text;
use crate::labels::contest::check;
use crate::labels::project::{Project, Source};
use crate::labels::{Area, Obstacle, Offset, Position, Solution};
use crate::play::history::StepId;
use crate::{Cell, text};

/// How many pixels from a city a tap still means it.
const REACH: f64 = 11.0;
const OBSTACLES_NAMED: usize = 2;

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

#[derive(Clone, Copy)]
pub struct OpenMap<'a> {
    pub project: &'a Project,
    pub source: &'a Source,
    pub scene: &'a Scene,
    pub picture: &'a Picture,
    page: &'a Labels,
    shell: &'a Shell,
}

impl<'a> OpenMap<'a> {
    pub(super) fn of(page: &'a Labels, shell: &'a Shell) -> Self {
        Self {
            project: shell.document(),
            source: &shell.document().draft().source,
            scene: &page.scene,
            picture: &page.picture,
            page,
            shell,
        }
    }

    pub fn words(&self) -> SelectionWords {
        SelectionWords::of(self.source)
    }

    pub fn shown_answer(&self) -> ShownAnswer {
        self.picture.shown(self.project)
    }

    pub fn is_solving(&self) -> bool {
        self.page.solver.is_due() || self.shell.searches.is_searching()
    }

    /// The opened answer's score against the best that we know, in per cent, while it is on show.
    pub fn their_score(&self) -> Option<f64> {
        let best = self.page.solver.best_count(self.project)?;
        let is_legal = self.picture.faults().is_empty();
        let score = || check::score(self.picture.answer().count(), best, is_legal);
        (self.shown_answer() == ShownAnswer::Theirs).then(score)
    }

    pub(super) fn verdict(&self, solution: &Solution) -> String {
        let pins = &self.project.draft().pins;
        let has_pins = pins.iter().any(Option::is_some);
        match self.source {
            Source::Contest(_) => text::labels::contest_verdict(solution, has_pins),
            Source::Chart(_) => text::chart::chart_verdict(solution, pins, self.scene.instance()),
        }
    }

    pub fn describe_answer(&self) -> String {
        let labels = || text::labels::count(self.picture.answer().count());
        let faults = self.picture.faults().len();
        match (self.shown_answer(), self.project.solution()) {
            (ShownAnswer::Ours, Some(solution)) => self.verdict(solution),
            (ShownAnswer::Ours, None) => text::solving().into(),
            (ShownAnswer::Greedy, _) => text::by_greedy(labels()),
            (ShownAnswer::Theirs, _) if faults == 0 => text::answer_is_legal(labels()),
            (ShownAnswer::Theirs, _) => text::answer_is_illegal(text::labels::faults(faults)),
        }
    }

    /// What the page's heading says of the open map.
    pub fn subtitle(&self) -> String {
        let facts = self.project.facts().description();
        match self.project.title.trim() {
            "" if self.source.chart().is_some_and(is_europe) => {
                format!("{} · {facts}", BuiltIn::Europe.title())
            }
            "" => facts,
            title => format!("{title} · {facts}"),
        }
    }

    pub fn describe_step(&self, id: StepId) -> String {
        match id {
            StepId::ROOT => text::opened_map().into(),
            _ => text::labels::step(self.project.history().step(id)),
        }
    }

    /// Its name, and the city that is read out for it.
    pub(super) fn describe_cell(&self, cell: Cell) -> (String, String) {
        // The selected city may lie under another's name.
        let is_here = |&index: &usize| self.scene.cell_of_city(index) == cell;
        let selected = self.page.selection.city().filter(is_here);
        let city = selected.or_else(|| self.city_at(cell));
        let contents = city.map_or("", |index| self.source.name_of(index)).into();
        let coordinates = match (self.source.chart(), city) {
            (None, _) => return (cell.to_string(), contents),
            // A point's cell only approximates the coordinates that its table gives it.
            (Some(chart), Some(index)) => Some([chart.points[index].x, chart.points[index].y]),
            (Some(_), None) => self.scene.coordinates_at(cell),
        };
        let rounded = |value: f64| coordinate_text(format!("{value:.7e}").parse().unwrap_or(value));
        let name = coordinates.map(|coordinates| coordinates.map(rounded).join(", "));
        (name.unwrap_or_default(), contents)
    }

    /// Whether a drag from a cell moves the selected city.
    pub(super) fn grabs_dot(&self, cell: Cell) -> bool {
        self.city_near(cell)
            .is_some_and(|city| Some(city) == self.page.selection.movable())
    }

    /// On a chart, the city whose name is over a cell.
    pub(super) fn name_at(&self, cell: Cell) -> Option<usize> {
        self.scene.layout().and_then(|_| self.label_at(cell))
    }

    fn label_at(&self, cell: Cell) -> Option<usize> {
        (0..self.source.city_count())
            .find(|&index| self.label_of(index).is_some_and(|area| holds(area, cell)))
    }

    /// `None` if the city's name is not shown.
    pub(super) fn start_name_drag(&self, city: usize, cell: Cell) -> Option<NameDrag> {
        let label = self.label_of(city)?;
        let to_middle_x = label.left + label.width() / 2 - cell.x as i64;
        let to_middle_y = label.bottom + label.height() / 2 - cell.y as i64;
        let grip = [to_middle_x as i32, to_middle_y as i32];
        let position = self.dragged_position(city, cell, grip);
        Some(NameDrag {
            city,
            grip,
            position,
        })
    }

    /// Where a name lies if it is held at a cell. It stops at the edge of the sheet.
    pub(super) fn dragged_position(&self, index: usize, cell: Cell, grip: Offset) -> Position {
        let instance = self.scene.instance();
        let city = &instance.features[index];
        let centred = city.label_at(Position::Dragged([0, 0]));
        let room = instance.room;
        let across = cell.x as i64 + i64::from(grip[0]) - i64::from(city.x);
        let up = cell.y as i64 + i64::from(grip[1]) - i64::from(city.y);
        Position::Dragged([
            across
                .min(room.right - centred.right)
                .max(room.left - centred.left) as i32,
            up.min(room.top - centred.top)
                .max(room.bottom - centred.bottom) as i32,
        ])
    }

    /// Where a chart's name is drawn, which follows the pointer during a drag.
    pub fn position_of(&self, index: usize) -> Option<Position> {
        let drag = self
            .page
            .selection
            .name_drag()
            .filter(|drag| drag.city == index);
        drag.map(|drag| drag.position)
            .or(*self.picture.placing().get(index)?)
    }

    /// The nearest city, if it is within reach. Of several on one cell, the selected one.
    pub(super) fn city_near(&self, cell: Cell) -> Option<usize> {
        let camera = self.shell.view.camera();
        let distance = |index: usize| {
            let centre = camera.centre_of(self.scene.cell_of_city(index));
            centre.distance(camera.centre_of(cell))
        };
        let selected = self.page.selection.city();
        let selected_first = selected.into_iter().chain(0..self.source.city_count());
        let near = selected_first.filter(|&index| distance(index) <= REACH);
        near.min_by(|&one, &other| distance(one).total_cmp(&distance(other)))
    }

    /// The city that is near a cell, or whose label is over it.
    pub(super) fn city_at(&self, cell: Cell) -> Option<usize> {
        let with_label_here = || self.label_at(cell);
        match self.scene.layout() {
            // A chart's names lie over lesser dots.
            Some(_) => with_label_here().or_else(|| self.city_near(cell)),
            None => self.city_near(cell).or_else(with_label_here),
        }
    }

    /// Where a city's label is in the answer on show.
    pub fn label_of(&self, index: usize) -> Option<Area> {
        let top_left = (*self.picture.answer().0.get(index)?)?;
        Some(
            self.scene
                .instance()
                .features
                .get(index)?
                .label_from(top_left),
        )
    }

    pub fn obstacles(&self, index: usize, position: Position) -> Vec<Obstacle> {
        let instance = self.scene.instance();
        match self.shown_answer() {
            ShownAnswer::Ours => instance.obstacles(index, position, self.picture.placing()),
            _ => instance.obstacles(index, position, &instance.placing_of(self.picture.answer())),
        }
    }

    pub fn report_on_place(&self, index: usize, position: Position) -> PlaceReport {
        let obstacles = self.obstacles(index, position);
        let is_pinned = self.project.draft().pins[index] == Some(position);
        let label = self.scene.instance().features[index].label_at(position);
        let mut remarks: Vec<String> = Vec::new();
        if is_pinned {
            remarks.push(text::pinned().into());
        } else if self.label_of(index) == Some(label) {
            remarks.push(text::position_in_use().into());
        }
        let named = obstacles.iter().take(OBSTACLES_NAMED);
        remarks.extend(named.map(|&obstacle| text::labels::obstacle(self.source, obstacle)));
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

    /// The place for a city's label that holds a cell. Of several, it is the one whose middle is nearest.
    pub(super) fn place_holding(&self, index: usize, cell: Cell) -> Option<Position> {
        let city = &self.scene.instance().features[index];
        let positions = self.scene.instance().convention.positions().iter().copied();
        let holding = positions.filter(|&position| holds(city.label_at(position), cell));
        holding.min_by_key(|&position| distance_from_middle(city.label_at(position), cell))
    }
}
