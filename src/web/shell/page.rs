//! What a page gives the shell.

use js_sys::JsString;
use serde::Serialize;
use serde::de::DeserializeOwned;
use yew::Html;

use super::view::{Export, Layout, Words};
use super::{Action, Arrival, Origin, Popup, Saved, Site, State, Store, Touch};
use crate::Cell;
use crate::web::viewport::{Camera, Frame, Point, Tiling};

/// The type itself holds the page's own part of the state.
pub trait Page: Default + 'static {
    const SITE: Site;
    const TILING: Tiling;
    const MAX_FILE_BYTES: u32;
    /// The names of the long texts that its desk holds.
    const TEXTS: &[&str] = &[];

    /// What is saved, listed and undone: a game, or a map.
    type Game: Saved;
    type Action: Clone;
    /// What a tab stores besides. A field is never renamed, and a new one needs a default.
    type Desk: Clone + Default + PartialEq + Serialize + DeserializeOwned;

    fn apply(state: &mut State<Self>, action: Self::Action);
    fn touch(state: &mut State<Self>, touch: Touch);
    /// Goes to a step of the history.
    fn show(state: &mut State<Self>, step: usize);
    fn fit(state: &mut State<Self>);
    fn deselect(state: &mut State<Self>);
    fn stop(state: &mut State<Self>);
    /// Hears the worker's answer to the current inquiry.
    fn hear(state: &mut State<Self>, answer: &str);

    /// Reads a record, and now or later calls [`State::opened`] or [`State::fail_to_open`].
    fn open(state: &mut State<Self>, json: &str, chunks: Vec<String>, origin: Origin);
    /// Takes a file that is not a record.
    fn open_file(store: &Store<Self>, contents: JsString, name: String);
    /// Adds its own listeners to the window.
    fn listen(_: &Store<Self>) {}
    /// The open game is about to make way for another.
    fn leave(_: &mut State<Self>) {}
    fn arrived(state: &mut State<Self>, arrival: Arrival);

    /// Does about a millisecond of what is outstanding, and returns whether nothing is.
    fn work(state: &mut State<Self>) -> bool;
    /// Called after every action, before anything is shown of it.
    fn reconsider(_: &mut State<Self>) {}
    /// Whether a long job is changing the open game, which must then be neither edited nor stored.
    fn is_changing(&self) -> bool {
        false
    }
    /// What a long job is opening.
    fn opening(&self) -> Option<&Origin> {
        None
    }

    fn desk(&self) -> Self::Desk;
    fn restore(&mut self, desk: Self::Desk, texts: Vec<Option<JsString>>);
    /// How often one of [`Self::TEXTS`] has changed.
    fn text_changes(&self, _index: usize) -> u64 {
        0
    }
    fn text(&self, _index: usize) -> JsString {
        "".into()
    }

    /// A cell's name, and what is on it.
    fn describe(state: &State<Self>, cell: Cell) -> (String, String);
    /// The default title of a stored game, and a line about it, from its [`Saved::facts`].
    fn describe_saved(facts: &[u64]) -> Option<(&'static str, String)>;
    /// What a key means that the shell has no use for.
    fn key(state: &State<Self>, key: &str) -> Option<Action<Self::Action>>;
    /// Where the arrow keys are, and how they go elsewhere, while that is not the history.
    fn timeline(&self) -> Option<Timeline<Self::Action>> {
        None
    }

    fn paint(frame: &Frame, state: &mut State<Self>);
    /// Whether dragging from a cell draws a stroke, instead of panning.
    fn takes_strokes(state: &State<Self>, from: Option<Cell>) -> bool;
    /// Something near `point` that zooming in should home in on.
    fn magnet(_: &mut State<Self>, _: &Camera, _point: Point) -> Option<Cell> {
        None
    }
    fn words() -> Words;
    fn layout(store: &Store<Self>, state: &State<Self>) -> Layout;
    /// The title and the contents of the dialog for something new, of the help, or of one of its own.
    fn dialog(store: &Store<Self>, state: &State<Self>, popup: &Popup) -> (&'static str, Html);
    /// What it can be downloaded as, besides its record and a picture.
    fn exports() -> Vec<Export<Self>>;
}

pub type Timeline<Own> = (usize, fn(usize) -> Own);
