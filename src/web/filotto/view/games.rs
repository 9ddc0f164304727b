//! The list of stored games.

use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::fields::{KeptInput, button, open_file};
use crate::Rules;
use crate::game::Preset;
use crate::web::browser;
use crate::web::filotto::state::{Arrival, Errand, Listed, State};
use crate::web::filotto::store::Store;
use crate::web::filotto::{text, transfer};
use crate::web::language::{Language, grouped};
use crate::web::widgets::{Icon, icon_button};

fn entry(store: &Store, state: &State, Listed { id, summary }: &Listed) -> Html {
    let (renamed, deleted) = (id.clone(), id.clone());
    let delete = store.with(move |_| {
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
    html! {
        <li key={id.as_str()}>
            if let Some((summary, rules)) = readable {
                <div>
                    <KeptInput value={summary.title.clone()} placeholder={text::preset(Preset::of(rules))} label={text::game_name()} oninput={rename} />
                    <p>{format!("{} · {} · {}", text::rules(rules), text::stones(grouped(summary.stones)), date(summary.saved_at))}</p>
                </div>
                if *id == state.document.stamp.id {
                    <span class="badge">{text::open_now()}</span>
                } else {
                    {button("small", text::open(), store.on(Errand::Fetch(id.clone(), Arrival::Fresh)))}
                }
            } else {
                <div>{text::unreadable()}</div>
            }
            if readable.is_none() || state.library.unreadable.contains(id) {
                {icon_button(Icon::Download, text::rescue(), true, store.on(Errand::Rescue(id.clone())))}
            }
            {icon_button(Icon::Trash, text::delete(), true, delete)}
        </li>
    }
}

fn date(milliseconds: f64) -> String {
    let style = js_sys::JSON::parse(r#"{"dateStyle":"medium","timeStyle":"short"}"#).unwrap_or(JsValue::UNDEFINED);
    js_sys::Date::new(&milliseconds.into()).to_locale_string(Language::current().tag(), &style).into()
}

pub fn games(store: &Store, state: &State) -> Html {
    html! {
        <>
            if state.library.listing.is_empty() {
                <p class="soft">{text::no_games()}</p>
            } else {
                <ul class="games">{for state.library.listing.iter().map(|listed| entry(store, state, listed))}</ul>
            }
            <footer><p class="soft">{text::file_kinds()}</p>{open_file(store, "button", transfer::open_file)}</footer>
        </>
    }
}
