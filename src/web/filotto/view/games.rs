//! The list of stored games.

use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::fields::{kept_input, open_file};
use crate::Rules;
use crate::web::browser;
use crate::web::filotto::state::{Arrival, Errand, Listed, State};
use crate::web::filotto::store::Store;
use crate::web::filotto::{text, transfer};
use crate::web::language::Language;
use crate::web::widgets::{Icon, Tag, button, icon_button, tag, tagged};

fn entry(store: &Store, state: &State, Listed { id, summary }: &Listed) -> Tag {
    let (renamed, deleted) = (id.clone(), id.clone());
    let delete = store.with(move |_: Event| {
        browser::window()
            .confirm_with_message(text::really_delete())
            .ok()?
            .then(|| Errand::Delete(deleted.clone()).into())
    });
    let rename =
        store.with(move |event: InputEvent| Some(Errand::Rename(renamed.clone(), browser::value_of(&event)).into()));
    let readable = summary
        .as_ref()
        .and_then(|summary| Some((summary, Rules::new(summary.rules[0], summary.rules[1], summary.rules[2]).ok()?)));
    let entry = match readable {
        Some((summary, rules)) => {
            let title =
                kept_input(summary.title.clone(), text::title("", rules).into(), text::game_name().into(), rename);
            let facts =
                format!("{} · {} · {}", text::rules(rules), text::stones(summary.stones), date(summary.saved_at));
            tag("li").with(tag("div").with(title).with(tagged("p", facts))).with(if *id == state.document.stamp.id {
                tagged("span.badge", text::open_now())
            } else {
                button("button.small", store.on(Errand::Fetch(id.clone(), Arrival::Fresh))).with(text::open())
            })
        }
        None => tag("li").with(tagged("div", text::unreadable())),
    };
    let rescue = (readable.is_none() || state.library.unreadable.contains(id))
        .then(|| icon_button(Icon::Download, text::rescue(), true, store.on(Errand::Rescue(id.clone()))));
    entry.key(id.clone()).with(rescue).with(icon_button(Icon::Trash, text::delete(), true, delete))
}

fn date(milliseconds: f64) -> String {
    let style = js_sys::JSON::parse(r#"{"dateStyle":"medium","timeStyle":"short"}"#).unwrap_or(JsValue::UNDEFINED);
    js_sys::Date::new(&milliseconds.into()).to_locale_string(Language::current().tag(), &style).into()
}

pub fn games(store: &Store, state: &State) -> Tag {
    let list = match &state.library.listing[..] {
        [] => tagged("p.soft", text::no_games()),
        listing => tag("ul.games").with_all(listing.iter().map(|listed| entry(store, state, listed))),
    };
    let open = open_file(store, "label.file.button", transfer::open_file);
    tag("div.stack").with(list).with(tag("footer").with(tagged("p.soft", text::file_kinds())).with(open))
}
