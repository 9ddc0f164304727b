//! Games and scripts on their way in and out: files, links and the clipboard.

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::JsString;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{DragEvent, Event, File};

use super::action::{Action, ConsoleAction, GameAction, LookAction};
use super::state::{Arrival, MAX_FILE_BYTES, Notice, Popup, Request, Script};
use super::store::Store;
use super::text;
use crate::game::psq;
use crate::game::record::{OpenError, Record};
use crate::web::{browser, files, link};

/// Opens what is dropped on the page, and links that are followed while it is open.
pub fn listen(store: &Store) {
    let (window, options) = (browser::window(), EventListenerOptions::enable_prevent_default());
    let dragged = |event: &Event| {
        event.unchecked_ref::<DragEvent>().data_transfer().filter(|data| data.types().includes(&"Files".into(), 0))
    };
    EventListener::new_with_options(&window, "dragover", options, move |event| {
        _ = dragged(event).map(|_| event.prevent_default())
    })
    .forget();
    let target = store.clone();
    let on_drop = move |event: &Event| {
        if let Some(file) = dragged(event).and_then(|data| data.files()?.get(0)) {
            event.prevent_default();
            let comparing = target.state().popup == Some(Popup::Compare);
            if comparing { open_output(&target, file) } else { open_file(&target, file) }
        }
    };
    EventListener::new_with_options(&window, "drop", options, on_drop).forget();
    let target = store.clone();
    EventListener::new(&window, "hashchange", move |_| spawn_local(open_link(target.clone()))).forget();
}

fn opening(record: Result<Record, OpenError>) -> Action {
    match record {
        Ok(record) => GameAction::Open { record: Box::new(record), stamp: None, arrival: Arrival::Fresh }.into(),
        Err(error) => Notice::Problem(text::cannot_open(text::open_error(&error))).into(),
    }
}

pub async fn open_link(store: Store) {
    let Some(json) = link::take().await else { return };
    let json = json.map_err(|fault| match fault {
        link::Fault::Damaged => OpenError::DamagedLink,
        link::Fault::TooLarge => OpenError::TooLarge,
    });
    store.dispatch(opening(json.and_then(|json| Record::from_json(&json))));
}

/// Hands a file's text and name to `open`, or says why it cannot.
fn read_file(store: &Store, file: File, open: fn(&Store, JsString, String)) {
    if file.size() > MAX_FILE_BYTES.into() {
        return store.dispatch(too_large());
    }
    let store = store.clone();
    spawn_local(async move {
        match files::read_text(&file).await {
            None => store.dispatch(Notice::Problem(text::cannot_read(file.name()))),
            Some(contents) if contents.slice(0, 4096).includes("\0", 0) => {
                store.dispatch(Notice::Problem(text::not_text(file.name())))
            }
            Some(contents) => open(&store, contents, file.name()),
        }
    });
}

/// Opens a record, a `.psq` file or a script, whichever it holds.
pub fn open_file(store: &Store, file: File) {
    read_file(store, file, |store, contents, name| {
        let (start, lower_name) = (String::from(contents.slice(0, 200)), name.to_ascii_lowercase());
        if start.trim_start().starts_with('{') || lower_name.ends_with(".json") {
            store.dispatch(opening(Record::from_json(&String::from(contents))));
        } else if psq::is_psq(&start) || lower_name.ends_with(".psq") {
            store.dispatch(opening(psq::read(&String::from(contents), name)));
        } else {
            store.dispatch(within_limit(contents, Some(name), ConsoleAction::Load));
            store.dispatch(LookAction::Dock(true));
            store.dispatch(LookAction::Popup(None));
        }
    });
}

pub fn open_output(store: &Store, file: File) {
    read_file(store, file, |store, contents, _| store.dispatch(their_output(contents)));
}

fn too_large() -> Notice {
    Notice::Problem(text::file_too_large(MAX_FILE_BYTES / 1_000_000))
}

fn within_limit(text: JsString, name: Option<String>, action: fn(Script) -> ConsoleAction) -> Action {
    if text.length() > MAX_FILE_BYTES { too_large().into() } else { action(Script::new(text, name)).into() }
}

pub fn typed(text: JsString) -> Action {
    within_limit(text, None, ConsoleAction::Type)
}

pub fn their_output(text: JsString) -> Action {
    within_limit(text, None, |output| ConsoleAction::Debug(Request::Compare(output)))
}

pub fn share(store: &Store) {
    let store = store.clone();
    // No edit packs into less than half a character, so a long game is refused without being written out.
    let json = Some(store.state().game())
        .filter(|game| game.log.len() <= 2 * link::MAX_LINK_LENGTH)
        .map(|game| Record::of(game).to_json());
    spawn_local(async move {
        let link = if let Some(json) = json { link::make(&json).await } else { None };
        store.dispatch(LookAction::Popup(Some(Popup::Share(link))));
    });
}

fn file_name(store: &Store, extension: &str) -> String {
    let title = store.state().game().title.trim().to_owned();
    format!("{}.{extension}", if title.is_empty() { "filotto" } else { &title })
}

pub fn save_record(store: &Store) {
    let json = Record::of(store.state().game()).to_json();
    files::download(&file_name(store, "json"), files::blob([json], "application/json"));
}

pub fn save_position(store: &Store) {
    let script: String = store.state().game().position_script().collect();
    files::download(&file_name(store, "txt"), files::blob([script], "text/plain"));
}

pub fn save_picture(store: &Store) {
    store.view().canvas().inspect(|canvas| files::download_picture(file_name(store, "png"), canvas));
}

pub fn save_output(store: &Store) {
    files::download("output.txt", files::blob(store.state().console.transcript.borrow().pages(), "text/plain"));
}

pub fn copy_output(store: &Store) {
    let output = store.state().console.transcript.borrow().text();
    copy(store, &output);
}

pub fn copy(store: &Store, contents: &str) {
    let (store, copied) = (store.clone(), files::copy(contents));
    spawn_local(async move {
        store.dispatch(if copied.await {
            Notice::Remark(text::copied().into())
        } else {
            Notice::Problem(text::cannot_copy().into())
        });
    });
}
