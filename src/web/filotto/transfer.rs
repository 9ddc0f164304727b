//! Games and scripts on their way in and out: files, links and the clipboard.

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::JsString;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{DragEvent, Event, File};

use super::action::{Action, ConsoleAction, GameAction, LookAction};
use super::state::{Arrival, MAX_FILE_BYTES, Notice, Popup, Script};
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
            open_file(&target, file);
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

/// Opens a record, a `.psq` file or a script, whichever it holds.
pub fn open_file(store: &Store, file: File) {
    if file.size() > MAX_FILE_BYTES.into() {
        return store.dispatch(too_large());
    }
    let store = store.clone();
    spawn_local(async move {
        let Some(contents) = files::read_text(&file).await else {
            return store.dispatch(Notice::Problem(text::cannot_read(file.name())));
        };
        let (start, name) = (String::from(contents.slice(0, 200)), file.name().to_ascii_lowercase());
        if start.trim_start().starts_with('{') || name.ends_with(".json") {
            store.dispatch(opening(Record::from_json(&String::from(contents))));
        } else if psq::is_psq(&start) || name.ends_with(".psq") {
            store.dispatch(opening(psq::read(&String::from(contents))));
        } else {
            store.dispatch(script(contents, Some(file.name())));
            store.dispatch(LookAction::Dock(true));
            store.dispatch(LookAction::Popup(None));
        }
    });
}

fn too_large() -> Notice {
    Notice::Problem(text::file_too_large(MAX_FILE_BYTES / 1_000_000))
}

/// Puts a text in the console, unless it is too large.
pub fn script(text: JsString, name: Option<String>) -> Action {
    if text.length() > MAX_FILE_BYTES {
        too_large().into()
    } else {
        ConsoleAction::Load(Script::new(text, name)).into()
    }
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
    let output = store.state().console.transcript.borrow().pages().collect::<Vec<_>>().concat();
    copy(store, &String::from_utf8_lossy(&output));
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
