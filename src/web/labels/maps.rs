//! Maps and answers on their way in and out.

use gloo_events::EventListener;
use js_sys::JsString;
use wasm_bindgen_futures::spawn_local;

use super::state::OwnAction;
use super::{Store, text};
use crate::labels::{DEFAULT_SIZE, Map, looks_like_an_answer, svg};
use crate::web::shell::{Notice, transfer};
use crate::web::{browser, files};

pub fn sample() -> Map {
    Map::read(include_str!("../static/maps/sample.dat"), DEFAULT_SIZE)
        .expect("the contest's sample")
}

pub fn open_sample(store: &Store) {
    store.dispatch(OwnAction::Open(sample(), text::sample().into()));
}

pub fn open_south_africa(store: &Store) {
    let store = store.clone();
    spawn_local(async move {
        match files::fetch_text("maps/south-africa.dat")
            .await
            .and_then(|text| Map::read(&text, DEFAULT_SIZE).ok())
        {
            Some(map) => store.dispatch(OwnAction::Open(map, text::south_africa_title().into())),
            None => store.dispatch(Notice::Problem(text::cannot_fetch().into())),
        }
    });
}

/// Opens a map, or an answer to the open one.
pub fn open(store: &Store, contents: JsString, name: String) {
    let (contents, size) = (String::from(contents), store.state().page.settings.size());
    if looks_like_an_answer(&contents) {
        return store.dispatch(OwnAction::Theirs(contents));
    }
    match Map::read(&contents, size) {
        Ok(map) => store.dispatch(OwnAction::Open(
            map,
            name.rsplit_once('.')
                .map_or(&*name, |(stem, _)| stem)
                .into(),
        )),
        Err(parse_error) => store.dispatch(Notice::Problem(text::cannot_open(text::parse_error(
            &parse_error,
        )))),
    }
}

pub fn open_answer(store: &Store, contents: JsString, _: String) {
    store.dispatch(OwnAction::Theirs(contents.into()));
}

pub fn listen_for_pasting(store: &Store) {
    let store = store.clone();
    let on_paste = move |event: &web_sys::Event| {
        if let Some(text) = browser::pasted_text(event)
            .filter(|text| text.length() > 0 && !browser::is_within(event, browser::FIELDS))
        {
            transfer::open_text(&store, text, String::new());
        }
    };
    EventListener::new(&browser::window(), "paste", on_paste).forget();
}

pub fn save_answer(store: &Store) {
    files::download(
        "MAPS.OUT",
        files::blob(
            [store.state().page.picture.answer.to_string()],
            "application/octet-stream",
        ),
    );
}

pub fn save_map(store: &Store) {
    files::download(
        "MAPS.DAT",
        files::blob(
            [store.state().map().to_string()],
            "application/octet-stream",
        ),
    );
}

pub fn save_svg(store: &Store) {
    let picture = svg::picture(store.state().map(), &store.state().page.picture.answer);
    transfer::save(store, "svg", "image/svg+xml", picture);
}
