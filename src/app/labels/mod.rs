//! The model of the Labels page.

mod answers;
mod cities;
mod document;
mod edits;
mod exports;
mod maps;
mod preview;
mod scene;
mod selection_words;

pub use answers::{Picture, ShownAnswer};
pub use cities::cell_of;
pub use exports::ExportKind;
pub use maps::BuiltIn;
pub use preview::{Choice, ENCODINGS, Outcome, TablePreview};
pub use selection_words::SelectionWords;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::library::Arrival;
use super::storage::NamedText;
use super::viewport::Tiling;
use super::{BoardInput, Page, Panel, SessionState, TextFile};
use crate::Cell;
use crate::labels::chart::{Point, Style};
use crate::labels::contest::DEFAULT_SIZE;
use crate::labels::contest::check::Fault;
use crate::labels::project::{Change, Project, Source};
use crate::labels::table::is_geojson;
use crate::labels::{Area, MAX_SIZE, Position};
use crate::play::history::StepId;
use crate::worker::protocol::SearchResult;
use answers::Unpinned;
use scene::{OutlineFiles, Scene};

pub type Model = super::Model<Labels>;
pub type Action = super::Action<Labels>;

const TYPED_MAP_TEXT: &str = "map";

#[derive(Default)]
pub struct Labels {
    pub settings: Settings,
    pub picture: Picture,
    /// The index of a city.
    pub selected: Option<usize>,
    /// Whether the next tap adds a city.
    pub is_adding: bool,
    /// The selected city, once someone has chosen to move it. Only then does a drag change it.
    pub movable: Option<usize>,
    /// Where the selected city is being dragged to.
    pub dragged_to: Option<Cell>,
    /// What was typed for a new map. It stays until it is opened.
    pub typed_map: Rc<String>,
    /// Why it could not be.
    pub typed_map_fault: Option<String>,
    /// The spreadsheet that was read last, until another map is opened.
    pub preview: Option<TablePreview>,
    scene: Scene,
    outline_files: OutlineFiles,
    /// A download that waits for the solver's first answer, or for the outlines.
    waiting_export: Option<ExportKind>,
    unpinned: Unpinned,
    /// The step that was shown before this one.
    step_left: StepId,
    /// Whether the view is to be made legible, once the viewport's size is known.
    needs_legible_view: bool,
    /// Whether the solver should be asked.
    needs_solving: bool,
    /// Our latest labels, which the solver keeps where it can after an edit.
    earlier_labels: Vec<(Area, Position)>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    shown: ShownAnswer,
    seconds: u32,
    /// Of the next map that is opened from the dialog.
    size: Option<u32>,
}

impl Settings {
    const MAX_SECONDS: u32 = 3600;

    pub fn size(self) -> u32 {
        self.size.unwrap_or(DEFAULT_SIZE).clamp(1, MAX_SIZE)
    }

    /// The solver's time limit.
    pub fn seconds(self) -> u32 {
        self.seconds.clamp(1, Self::MAX_SECONDS)
    }
}

pub enum LabelsAction {
    OpenBuiltIn(BuiltIn),
    TypeMap(String),
    OpenTypedMap,
    SetMapSize(Option<u32>),
    OpenAnswer(TextFile),
    ShowAnswer(ShownAnswer),
    SetSeconds(u32),
    Solve,

    /// Answers a question of the spreadsheet's preview.
    Choose(Choice),
    /// The previewed file, as the encoding that was chosen reads it.
    Reread(TextFile),
    OpenPreviewed,
    Restyle(Style),

    Make(Change),
    /// Gives a city another line of the map's file, as typed.
    EditCity {
        city: usize,
        line: String,
    },
    EditPoint {
        city: usize,
        point: Point,
    },
    /// Pins a label to a position, or unpins it if it is pinned there.
    TogglePin {
        city: usize,
        position: Position,
    },
    Select(usize),
    ShowFault(Fault),
    SelectPrevious,
    SelectNext,
    ToggleAdding,
    ToggleMoving,

    Export(ExportKind),
}

impl From<LabelsAction> for Action {
    fn from(action: LabelsAction) -> Self {
        Self::Page(action)
    }
}

impl Page for Labels {
    const FORMAT: &str = crate::labels::project::FORMAT;
    const TILING: Tiling = Tiling::Points;
    const MAX_FILE_BYTES: usize = crate::labels::MAX_FILE_BYTES;

    type Document = Project;
    type Action = LabelsAction;

    fn update(model: &mut Model, action: LabelsAction) {
        let page = &mut model.page;
        match action {
            LabelsAction::OpenBuiltIn(map) => model.unless_busy(|model| model.open_built_in(map)),
            LabelsAction::TypeMap(text) => {
                page.typed_map = Rc::new(text);
                page.typed_map_fault = None;
            }
            LabelsAction::OpenTypedMap => model.unless_busy(Model::open_typed_map),
            LabelsAction::SetMapSize(size) => {
                page.settings.size = size;
                page.typed_map_fault = None;
            }
            LabelsAction::OpenAnswer(file) => model.with_text(file, Model::open_answer),
            LabelsAction::ShowAnswer(shown) => page.settings.shown = shown,
            LabelsAction::SetSeconds(seconds) => page.settings.seconds = seconds,
            LabelsAction::Solve => model.unless_busy(Model::solve_again),

            LabelsAction::Choose(choice) => model.choose(choice),
            LabelsAction::Reread(file) => model.with_text(file, Model::reread_table),
            LabelsAction::OpenPreviewed => model.unless_busy(Model::open_previewed),
            LabelsAction::Restyle(style) => model.unless_busy(|model| model.restyle(style)),

            LabelsAction::Make(change) => model.unless_busy(|model| model.make(change)),
            LabelsAction::EditCity { city, line } => {
                model.unless_busy(|model| model.edit_city(city, &line));
            }
            LabelsAction::EditPoint { city, point } => {
                model.unless_busy(|model| model.edit_point(city, point));
            }
            LabelsAction::TogglePin { city, position } => {
                model.unless_busy(|model| model.toggle_pin(city, position));
            }
            LabelsAction::Select(city) => model.select(city),
            LabelsAction::ShowFault(fault) => model.show_fault(fault),
            LabelsAction::SelectPrevious => model.select_previous(),
            LabelsAction::SelectNext => model.select_next(),
            LabelsAction::ToggleAdding => page.is_adding = !page.is_adding,
            LabelsAction::ToggleMoving => page.movable = page.selected.xor(page.movable),

            LabelsAction::Export(kind) => page.waiting_export = Some(kind),
        }
    }

    fn on_board(model: &mut Model, input: BoardInput) {
        model.on_board(input);
    }

    fn claims_json(json: &str) -> bool {
        is_geojson(json)
    }

    fn on_fetched(model: &mut Model, path: &str, text: Option<String>) {
        match BuiltIn::at(path) {
            Some(map) => model.unless_busy(|model| model.open_fetched(map, text)),
            None => model.take_outlines(path, text),
        }
    }

    fn on_file(model: &mut Model, file: TextFile) {
        model.on_file(file);
    }

    fn on_search_result(model: &mut Model, result: SearchResult) {
        if let SearchResult::Labels(solution) = result {
            model.take_solution(&solution);
        }
    }

    fn on_first_visit(model: &mut Model) {
        // On a phone this shows the button that opens a spreadsheet.
        model.panel = Some(Panel::Map);
        model.page.needs_legible_view = true;
    }

    fn on_arrival(model: &mut Model, arrival: Arrival) {
        model.page = Self {
            settings: model.page.settings,
            typed_map: model.page.typed_map.clone(),
            outline_files: model.page.outline_files.take_all_but_missing(),
            needs_solving: !model.is_solved(),
            ..Self::default()
        };
        if arrival == Arrival::Chosen {
            model.page.settings.shown = ShownAnswer::Ours;
        }
        model.panel = model.panel.map(|panel| match panel {
            Panel::Answer | Panel::Map => model.panels()[0],
            Panel::City | Panel::Point => model.selection_words().panel,
            other => other,
        });
        model.refresh_scene();
        if !model.restore_view(arrival) {
            Self::fit(model);
        }
    }

    fn on_step_shown(model: &mut Model) {
        if model.have_cities_moved_in_list() {
            model.page.selected = None;
        }
        if model.document().history().shown_step().answer().is_some() {
            model.page.settings.shown = ShownAnswer::Theirs;
        }
        model.on_map_changed();
        model.refresh_picture();
        let step = model.describe_step(model.document().history().shown());
        model.announcement = format!("{step}. {}", model.describe_answer());
    }

    fn on_steps_gained(model: &mut Model) {
        model.page.selected = None;
        model.on_map_changed();
    }

    fn before_leaving_step(model: &mut Model) {
        model.page.step_left = model.document().history().shown();
    }

    fn after_update(model: &mut Model) {
        let page = &mut model.page;
        page.movable.take_if(|city| Some(*city) != page.selected);
        model.refresh_scene();
        model.make_view_legible_if_needed();
        model.refresh_backdrop();
        model.solve_if_needed();
        model.refresh_picture();
        model.export_if_ready();
    }

    fn fit(model: &mut Model) {
        model.fit_map();
    }

    fn stop(model: &mut Model) {
        model.stop_solving();
    }

    fn deselect(&mut self) {
        self.selected = None;
        self.is_adding = false;
        self.dragged_to = None;
    }

    fn action_for_key(_: &Model, key: &str) -> Option<Action> {
        Some(Action::Page(match key {
            "," => LabelsAction::SelectPrevious,
            "." => LabelsAction::SelectNext,
            "a" => LabelsAction::ToggleAdding,
            "s" => LabelsAction::Solve,
            _ => return None,
        }))
    }

    fn name_of_cell(model: &Model, cell: Cell) -> String {
        let Some(chart) = model.source().chart() else {
            return cell.to_string();
        };
        // A point's cell only approximates the coordinates that its table gives it.
        let coordinates = match model.city_to_read_out(cell) {
            Some(index) => Some([chart.points[index].x, chart.points[index].y]),
            None => model.coordinates_at(cell),
        };
        coordinates.map_or_else(String::new, |[x, y]| format!("{x}, {y}"))
    }

    fn contents_of_cell(model: &Model, cell: Cell) -> String {
        let name = model
            .city_to_read_out(cell)
            .map(|index| model.source().name_of(index));
        name.unwrap_or_default().into()
    }

    fn takes_strokes(model: &Model, from: Option<Cell>) -> bool {
        let city = from.and_then(|cell| model.city_near(cell));
        city.is_some() && city == model.page.movable
    }
}

impl SessionState for Labels {
    type Settings = Settings;

    fn settings(&self) -> Settings {
        self.settings
    }

    fn texts(&self) -> Vec<NamedText> {
        Vec::from_iter(NamedText::unless_empty(TYPED_MAP_TEXT, &self.typed_map))
    }

    fn restore(&mut self, settings: Settings, texts: &[NamedText]) {
        self.settings = settings;
        self.typed_map = NamedText::find(texts, TYPED_MAP_TEXT);
    }
}

impl Model {
    pub fn source(&self) -> &Source {
        &self.document().draft().source
    }

    pub fn panels(&self) -> &'static [Panel] {
        match self.source() {
            Source::Contest(_) => &[Panel::Answer, Panel::City, Panel::History],
            source if source.is_scatter_plot() => &[Panel::Map, Panel::Point, Panel::History],
            Source::Chart(_) => &[Panel::Map, Panel::City, Panel::History],
        }
    }

    pub fn selection_words(&self) -> SelectionWords {
        SelectionWords::of(self.source())
    }
}
