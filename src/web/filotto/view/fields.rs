//! Controls that several panels use.

use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

use crate::Player;
use crate::web::browser;
use crate::web::filotto::action::Action;
use crate::web::filotto::paint::short_number;
use crate::web::filotto::state::State;
use crate::web::filotto::store::Store;
use crate::web::filotto::text;
use crate::web::widgets::Icon;

/// With more players than this, one is chosen by typing a number.
pub const PLAYERS_LISTED: u64 = 64;

pub fn truth(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

/// A number as someone typed it, or what is wrong with it.
pub fn number(name: &str, typed: &str) -> Result<u64, String> {
    typed.trim().parse().map_err(|_| text::not_a_number(name, u64::MAX))
}

/// An element that holds only text. Each `html!` adds to the download, and this one is shared.
pub fn tagged(tag: &'static str, class: &'static str, text: impl ToString) -> Html {
    fn element(tag: &'static str, class: &'static str, text: String) -> Html {
        html! { <@{tag} {class}>{text}</@> }
    }
    element(tag, class, text.to_string())
}

pub fn button(class: &'static str, label: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" {class} {onclick}>{label}</button> }
}

/// A player's stone.
pub fn chip(state: &State, player: Player) -> Html {
    let colour = state.game().seats.colour(player);
    html! { <span class="chip" aria-hidden="true" style={format!("background:{colour};color:{}", colour.ink())}>{short_number(player)}</span> }
}

/// Chooses a player, or what `nobody` names.
pub fn player_choice(
    store: &Store,
    state: &State,
    label: &'static str,
    nobody: &'static str,
    chosen: Option<Player>,
    choose: fn(Option<Player>) -> Option<Action>,
) -> Html {
    let rules = state.game().rules();
    let control = if rules.players() <= PLAYERS_LISTED {
        let players = (1..=rules.players()).map(Player::new);
        let option = |player: Option<Player>| {
            html! {
                <option value={player.map_or(0, Player::number).to_string()} selected={player == chosen}>
                    {player.map_or(nobody.into(), |player| state.name_of(player))}
                </option>
            }
        };
        let onchange = store.with(move |event: Event| choose(Player::new(browser::value_of(&event).parse().ok()?)));
        html! { <select key={rules.players()} {onchange}>{for [None].into_iter().chain(players).map(option)}</select> }
    } else {
        let oninput = store.with(move |event: InputEvent| {
            let typed = browser::value_of(&event);
            let player =
                number(label, &typed).and_then(|number| rules.player(number).map_err(|error| text::rule_error(&error)));
            let (field, blank) = (event.target_unchecked_into::<HtmlInputElement>(), typed.trim().is_empty());
            field.set_custom_validity(player.as_ref().err().filter(|_| !blank).map_or("", String::as_str));
            field.report_validity().then(|| choose(player.ok()))?
        });
        html! { <KeptInput value={chosen.map(|player| player.to_string()).unwrap_or_default()} placeholder={nobody} {oninput} /> }
    };
    html! { <label class="choice"><span>{label}</span>{control}</label> }
}

#[derive(Properties, PartialEq)]
pub struct KeptInputProps {
    pub value: AttrValue,
    #[prop_or_default]
    pub placeholder: AttrValue,
    #[prop_or_default]
    pub label: Option<AttrValue>,
    pub oninput: Callback<InputEvent>,
}

/// A text field that takes `value` only when that changes, so that a render never undoes half-finished typing.
#[component]
pub fn KeptInput(props: &KeptInputProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), props.value.clone()), |(node, value)| {
        node.cast::<HtmlInputElement>()
            .filter(|field| !field.matches(":focus").unwrap_or(false))
            .inspect(|field| field.set_value(value));
    });
    html! { <input ref={node} maxlength="80" placeholder={&props.placeholder} aria-label={props.label.clone()} oninput={&props.oninput} /> }
}

pub fn open_file(store: &Store, class: &'static str, open: fn(&Store, File)) -> Html {
    let store = store.clone();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        input.files().and_then(|files| files.get(0)).into_iter().for_each(|file| open(&store, file));
        // So that choosing the same file again is a change too.
        input.set_value("");
    };
    html! {
        <label class={classes!("file", class)} title={text::open_file()}>
            {Icon::Folder.html()}<span>{text::open_file()}</span><input type="file" class="unseen" {onchange} />
        </label>
    }
}
