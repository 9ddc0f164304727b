//! The Labels page.

mod answers;
mod maps;
mod paint;
mod project;
mod state;
mod text;
mod view;

pub use state::Labels;

use js_sys::JsString;
use yew::Html;

use super::shell::view::{Export, Layout, Words};
use super::shell::{self, Arrival, Origin, Page, Popup, Site, Touch};
use super::viewport::{Frame, Tiling};
use crate::Cell;
use crate::labels::project::Project;
use state::{OwnAction, Settings};

type Action = shell::Action<OwnAction>;
type State = shell::State<Labels>;
type Store = shell::Store<Labels>;

impl Page for Labels {
    const SITE: Site = Site::Labels;
    const TILING: Tiling = Tiling::Points;
    const MAX_FILE_BYTES: u32 = crate::labels::MAX_FILE_BYTES as u32;

    type Game = Project;
    type Action = OwnAction;
    type Desk = Settings;

    fn apply(state: &mut State, action: OwnAction) {
        state.apply_own(action);
    }

    fn touch(state: &mut State, touch: Touch) {
        state.touch(touch);
    }

    fn show(state: &mut State, step: usize) {
        state.show(step);
    }

    fn fit(state: &mut State) {
        state.fit();
    }

    fn deselect(state: &mut State) {
        (state.page.selected, state.page.adding, state.page.dragged) = (None, false, None);
    }

    fn stop(state: &mut State) {
        state.stop_solving();
    }

    fn hear(state: &mut State, answer: &str) {
        state.hear(answer);
    }

    fn open(state: &mut State, json: &str, _: Vec<String>, origin: Origin) {
        match Project::from_json(json) {
            Ok(project) => state.opened(project, origin),
            Err(error) => state.fail_to_open(origin, &text::open_error(&error)),
        }
    }

    fn open_file(store: &Store, contents: JsString, name: String) {
        maps::open(store, contents, name);
    }

    fn listen(store: &Store) {
        maps::listen_for_pasting(store);
    }

    fn arrived(state: &mut State, arrival: Arrival) {
        state.arrived(arrival);
    }

    fn work(state: &mut State) -> bool {
        state.ask_if_due();
        true
    }

    fn reconsider(state: &mut State) {
        state.refresh_picture();
    }

    fn desk(&self) -> Settings {
        self.settings
    }

    fn restore(&mut self, settings: Settings, _: Vec<Option<JsString>>) {
        self.settings = settings;
    }

    fn describe(state: &State, cell: Cell) -> (String, String) {
        (
            cell.to_string(),
            state
                .city_at(cell)
                .map_or(String::new(), |city| state.map().cities[city].name().into()),
        )
    }

    fn describe_saved(facts: &[u64]) -> Option<(&'static str, String)> {
        let [size, cities] = *facts else { return None };
        Some((text::map(), text::about_map(size, cities)))
    }

    fn key(_: &State, key: &str) -> Option<Action> {
        match key {
            "," | "." => Some(
                OwnAction::Jump {
                    forward: key == ".",
                }
                .into(),
            ),
            "a" => Some(OwnAction::ToggleAdding.into()),
            "s" => Some(OwnAction::Solve.into()),
            _ => None,
        }
    }

    fn paint(frame: &Frame, state: &mut State) {
        paint::paint(frame, state);
    }

    /// Only the selected city can be dragged, so that panning a crowded map moves none.
    fn takes_strokes(state: &State, from: Option<Cell>) -> bool {
        state.page.selected.is_some()
            && from.and_then(|cell| state.city_near(cell)) == state.page.selected
    }

    fn words() -> Words {
        Words {
            new: text::new_map(),
            library: text::maps(),
            file_kinds: text::file_kinds(),
            board: text::viewport(),
        }
    }

    fn layout(store: &Store, state: &State) -> Layout {
        view::layout(store, state)
    }

    fn dialog(store: &Store, state: &State, popup: &Popup) -> (&'static str, Html) {
        view::dialog(store, state, popup)
    }

    fn exports() -> Vec<Export<Self>> {
        vec![
            ("MAPS.OUT", text::about_answer(), maps::save_answer),
            ("MAPS.DAT", text::about_cities(), maps::save_map),
            ("SVG", text::about_svg(), maps::save_svg),
        ]
    }
}
