//! Games on their way in and out: files, links and the clipboard.

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::JsString;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{DragEvent, Event, File};

use super::{Action, Notice, Origin, Page, Popup, Saved, Store, text};
use crate::web::{browser, files, link};

/// What is done with a file's text and name.
pub type Opener<P> = fn(&Store<P>, JsString, String);

/// Opens what is dropped on the page, and links that are followed while it is open.
pub(super) fn listen<P: Page>(store: &Store<P>) {
    let (window, options) = (
        browser::window(),
        EventListenerOptions::enable_prevent_default(),
    );
    let dragged = |event: &Event| {
        event
            .unchecked_ref::<DragEvent>()
            .data_transfer()
            .filter(|data| data.types().includes(&"Files".into(), 0))
    };
    EventListener::new_with_options(&window, "dragover", options, move |event| {
        _ = dragged(event).map(|_| event.prevent_default())
    })
    .forget();
    let target = store.clone();
    let on_drop = move |event: &Event| {
        if let Some(file) = dragged(event).and_then(|data| data.files()?.get(0)) {
            event.prevent_default();
            read_file(&target, file, open_text);
        }
    };
    EventListener::new_with_options(&window, "drop", options, on_drop).forget();
    let target = store.clone();
    EventListener::new(&window, "hashchange", move |_| {
        spawn_local(open_link(target.clone()))
    })
    .forget();
    P::listen(store);
}

fn opening<Own>(json: String) -> Action<Own> {
    Action::Open {
        json,
        chunks: Vec::new(),
        origin: Origin::OUTSIDE,
    }
}

pub(super) async fn open_link<P: Page>(store: Store<P>) {
    store.dispatch(match link::take().await {
        None => return,
        Some(Ok(json)) => opening(json),
        Some(Err(link::Fault::Damaged)) => {
            Notice::Problem(text::cannot_open(text::damaged_link())).into()
        }
        Some(Err(link::Fault::TooLarge)) => {
            Notice::Problem(text::cannot_open(text::past_limits())).into()
        }
    });
}

/// Hands a file to `open`, or says why it cannot.
pub fn read_file<P: Page>(store: &Store<P>, file: File, open: Opener<P>) {
    if file.size() > P::MAX_FILE_BYTES.into() {
        return store.dispatch(too_large::<P>());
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

/// Opens a record, or leaves the text to the page.
pub fn open_text<P: Page>(store: &Store<P>, contents: JsString, name: String) {
    if contents.length() > P::MAX_FILE_BYTES {
        store.dispatch(too_large::<P>());
    } else if contents.slice(0, 200).trim_start().starts_with("{", 0)
        || name.to_ascii_lowercase().ends_with(".json")
    {
        store.dispatch(opening(contents.into()));
    } else {
        P::open_file(store, contents, name);
    }
}

pub fn too_large<P: Page>() -> Notice {
    Notice::Problem(text::file_too_large(P::MAX_FILE_BYTES / 1_000_000))
}

pub(super) fn share<P: Page>(store: &Store<P>) {
    let (json, store) = (
        Some(store.state().game())
            .filter(|game| game.may_fit_a_link())
            .map(Saved::to_json),
        store.clone(),
    );
    spawn_local(async move {
        let link = if let Some(json) = json {
            link::make(&json).await
        } else {
            None
        };
        store.dispatch(Popup::Share(link));
    });
}

fn file_name<P: Page>(store: &Store<P>, extension: &str) -> String {
    let title = store.state().game().title().trim().to_owned();
    format!(
        "{}.{extension}",
        if title.is_empty() {
            P::SITE.format()
        } else {
            &title
        }
    )
}

/// Downloads a text, under the name of the open game.
pub fn save<P: Page>(store: &Store<P>, extension: &str, media_type: &str, contents: String) {
    files::download(
        &file_name(store, extension),
        files::blob([contents], media_type),
    );
}

pub(super) fn save_record<P: Page>(store: &Store<P>) {
    save(
        store,
        "json",
        "application/json",
        store.state().game().to_json(),
    );
}

pub(super) fn save_picture<P: Page>(store: &Store<P>) {
    store
        .view()
        .canvas()
        .inspect(|canvas| files::download_picture(file_name(store, "png"), canvas));
}

pub fn copy<P: Page>(store: &Store<P>, contents: &str) {
    let (store, copied) = (store.clone(), files::copy(contents));
    spawn_local(async move {
        store.dispatch(if copied.await {
            Notice::Remark(text::copied().into())
        } else {
            Notice::Problem(text::cannot_copy().into())
        });
    });
}
