//! The list of stored games.

use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::fields::{kept_input, open_file};
use crate::web::browser;
use crate::web::language::Language;
use crate::web::shell::library::Listed;
use crate::web::shell::{Arrival, Errand, Page, State, Store, text, transfer};
use crate::web::widgets::{Icon, Tag, button, icon_button, tag, tagged};

fn entry<P: Page>(store: &Store<P>, state: &State<P>, Listed { id, summary }: &Listed) -> Tag {
    let (renamed, deleted) = (id.clone(), id.clone());
    let delete = store.with(move |_: Event| {
        browser::window()
            .confirm_with_message(text::really_delete())
            .ok()?
            .then(|| Errand::Delete(deleted.clone()).into())
    });
    let rename = store.with(move |event: InputEvent| {
        Some(Errand::Rename(renamed.clone(), browser::value_of(&event)).into())
    });
    let readable = summary
        .as_ref()
        .and_then(|summary| Some((summary, P::describe_saved(&summary.facts)?)));
    let entry = match &readable {
        Some((summary, (usual_title, facts))) => {
            let title = kept_input(
                summary.title.clone(),
                (*usual_title).into(),
                text::game_name().into(),
                rename,
            );
            let facts = format!("{facts} · {}", date(summary.saved_at));
            tag("li")
                .with(tag("div").with(title).with(tagged("p", facts)))
                .with(if *id == state.document.stamp.id {
                    tagged("span.badge", text::open_now())
                } else {
                    button(
                        "button.small",
                        store.on(Errand::Fetch(id.clone(), Arrival::Fresh)),
                    )
                    .with(text::open())
                })
        }
        None => tag("li").with(tagged("div", text::unreadable())),
    };
    let rescue = (readable.is_none() || state.library.unreadable.contains(id)).then(|| {
        icon_button(
            Icon::Download,
            text::rescue(),
            true,
            store.on(Errand::Rescue(id.clone())),
        )
    });
    entry
        .key(id.clone())
        .with(rescue)
        .with(icon_button(Icon::Trash, text::delete(), true, delete))
}

fn date(milliseconds: f64) -> String {
    let style = js_sys::JSON::parse(r#"{"dateStyle":"medium","timeStyle":"short"}"#)
        .unwrap_or(JsValue::UNDEFINED);
    js_sys::Date::new(&milliseconds.into())
        .to_locale_string(Language::current().tag(), &style)
        .into()
}

pub fn games<P: Page>(store: &Store<P>, state: &State<P>) -> Tag {
    let list = match &state.library.listing[..] {
        [] => tagged("p.soft", text::no_games()),
        listing => {
            tag("ul.games").with_all(listing.iter().map(|listed| entry(store, state, listed)))
        }
    };
    let open = open_file(
        store,
        "label.file.button",
        text::open_file(),
        transfer::open_text,
    );
    tag("div.stack").with(list).with(
        tag("footer")
            .with(tagged("p.soft", P::words().file_kinds))
            .with(open),
    )
}
