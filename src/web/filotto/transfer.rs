//! Games and scripts on their way in and out: files, links and the clipboard.

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::JsString;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{DragEvent, Event, File};

use super::action::{Action, ConsoleAction, GameAction, LookAction};
use super::state::{Arrival, MAX_FILE_BYTES, Notice, Popup, Script};
use super::store::Store;
use super::text;
use crate::game::record::{OpenError, Record};
use crate::game::{link, psq};
use crate::web::{browser, files};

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
    EventListener::new(&window, "hashchange", move |_| open_link(&target)).forget();
}

fn opening(record: Result<Record, OpenError>) -> Action {
    match record {
        Ok(record) => GameAction::Open { record: Box::new(record), stamp: None, arrival: Arrival::Fresh }.into(),
        Err(error) => Notice::Problem(text::cannot_open(text::open_error(&error))).into(),
    }
}

fn page_url() -> String {
    let url = browser::window().location().href().unwrap_or_default();
    url.split('#').next().unwrap_or_default().into()
}

pub fn open_link(store: &Store) {
    let window = browser::window();
    if let Some(record) = link::decode(&window.location().hash().unwrap_or_default()) {
        // Otherwise a reload would open the link again, over the moves made since.
        let _ =
            window.history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&page_url())));
        store.dispatch(opening(record));
    }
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
    let link = link::encode(&page_url(), store.state().game());
    store.dispatch(LookAction::Popup(Some(Popup::Share(link))));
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
