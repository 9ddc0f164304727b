//! The Hex page.

mod game;
mod paint;
mod state;
mod text;
mod view;

pub use state::Hex;

use js_sys::JsString;
use yew::Html;

use super::shell::bots::BotAction;
use super::shell::view::{Export, Layout, Words};
use super::shell::{self, Arrival, Notice, Origin, Page, Popup, Site, Touch, transfer};
use super::viewport::{Frame, Tiling};
use crate::Cell;
use crate::hex::game::Game;
use state::{OwnAction, Settings};

type Action = shell::Action<OwnAction>;
type State = shell::State<Hex>;
type Store = shell::Store<Hex>;

impl Page for Hex {
    const SITE: Site = Site::Hex;
    const TILING: Tiling = Tiling::Hexagons;
    const MAX_FILE_BYTES: u32 = 5_000_000;

    type Game = Game;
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

    fn deselect(_: &mut State) {}

    fn stop(state: &mut State) {
        state.page.bots.stop();
    }

    fn hear(state: &mut State, answer: &str) {
        state.hear_advice(answer);
    }

    fn open(state: &mut State, json: &str, _: Vec<String>, origin: Origin) {
        match Game::from_json(json) {
            Ok(game) => state.opened(game, origin),
            Err(error) => state.fail_to_open(origin, &text::open_error(&error)),
        }
    }

    /// A position, as HexLib takes it.
    fn open_file(store: &Store, contents: JsString, _: String) {
        store.dispatch(match String::from(contents).parse() {
            Ok(board) => OwnAction::SetUp(board).into(),
            Err(error) => Action::from(Notice::Problem(text::cannot_open(text::bad_position(
                error,
            )))),
        });
    }

    fn arrived(state: &mut State, arrival: Arrival) {
        state.page.bots.arrive(arrival);
        state.view.set_side(state.board().size() as u64);
        if !matches!(arrival, Arrival::Instead(Some(outlook)) if state.view.restore(outlook)) {
            state.fit();
        }
    }

    fn work(state: &mut State) -> bool {
        state.consult()
    }

    fn reconsider(state: &mut State) {
        state.reconsider_bots();
    }

    fn desk(&self) -> Settings {
        Settings {
            paused: self.bots.paused,
            ..self.settings
        }
    }

    fn restore(&mut self, settings: Settings, _: Vec<Option<JsString>>) {
        (self.settings, self.bots.paused) = (settings, settings.paused);
    }

    fn describe(state: &State, cell: Cell) -> (String, String) {
        let Some(spot) = state.spot(cell) else {
            return Default::default();
        };
        (
            state.name(spot),
            state
                .board()
                .owner(spot)
                .map_or(text::free(), text::side)
                .into(),
        )
    }

    fn describe_saved(facts: &[u64]) -> Option<(&'static str, String)> {
        let [size, stones] = *facts else { return None };
        Some((
            Site::Hex.name(),
            format!("{size} × {size} · {}", text::stones(stones)),
        ))
    }

    fn key(state: &State, key: &str) -> Option<Action> {
        match key {
            "h" => Some(OwnAction::Bots(BotAction::Hint).into()),
            "e" => Some(
                OwnAction::Set(Settings {
                    editing: !state.page.settings.editing,
                    ..state.page.settings
                })
                .into(),
            ),
            "s" => Some(OwnAction::Swap.into()),
            _ => None,
        }
    }

    fn paint(frame: &Frame, state: &mut State) {
        paint::paint(frame, state);
    }

    fn takes_strokes(state: &State, from: Option<Cell>) -> bool {
        state.page.settings.editing && from.is_some()
    }

    fn words() -> Words {
        Words {
            new: text::new_game(),
            library: text::games(),
            file_kinds: text::file_kinds(),
            board: text::board(),
        }
    }

    fn layout(store: &Store, state: &State) -> Layout {
        view::layout(store, state)
    }

    fn dialog(store: &Store, state: &State, popup: &Popup) -> (&'static str, Html) {
        view::dialog(store, state, popup)
    }

    fn exports() -> Vec<Export<Self>> {
        let save = |store: &Store| {
            transfer::save(
                store,
                "txt",
                "text/plain",
                store.state().board().to_string().replace('/', "\n") + "\n",
            )
        };
        vec![(text::export_position(), text::about_position(), save)]
    }
}
