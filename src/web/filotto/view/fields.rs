//! Controls that several panels use.

use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

use crate::Player;
use crate::web::browser;
use crate::web::filotto::action::{Action, LookAction};
use crate::web::filotto::paint::short_number;
use crate::web::filotto::state::{Highlight, State};
use crate::web::filotto::store::Store;
use crate::web::filotto::text;
use crate::web::widgets::{Content, Handler, Icon, On, Tag, handler, icon_button, tag, tagged};

/// With more players than this, one is chosen by typing a number.
pub const PLAYERS_LISTED: u64 = 64;

/// A number as someone typed it, or what is wrong with it.
pub fn number(name: &str, typed: &str) -> Result<u64, String> {
    typed.trim().parse().map_err(|_| text::not_a_number(name, u64::MAX))
}

/// A player's stone.
pub fn chip(state: &State, player: Player) -> Tag {
    let colour = state.game().seats.colour(player);
    let style = format!("background:{colour};color:{}", colour.ink());
    tagged("span.chip", short_number(player)).attr("aria-hidden", "true").attr("style", style)
}

pub fn switch(store: &Store, state: &State, highlight: Highlight) -> Tag {
    let switch = tag("input").attr("type", "checkbox").attr("role", "switch").checked(state.settings.shows(highlight));
    switch.on(On::onchange, store.on(LookAction::Toggle(highlight)))
}

pub fn option(value: u64, chosen: bool, name: String) -> Tag {
    tagged("option", name).attr("value", value.to_string()).property("selected", chosen)
}

/// Chooses a player, or what `nobody` names.
pub fn player_choice(
    store: &Store,
    state: &State,
    label: &'static str,
    nobody: &'static str,
    chosen: Option<Player>,
    choose: fn(Option<Player>) -> Option<Action>,
) -> Tag {
    let (rules, choice) = (state.game().rules(), tag("label.choice").with(tagged("span", label)));
    if rules.players() <= PLAYERS_LISTED {
        let option = |number| {
            let player = Player::new(number);
            option(number, player == chosen, player.map_or(nobody.into(), |player| state.name_of(player)))
        };
        let onchange = store.with(move |event: Event| choose(Player::new(browser::value_of(&event).parse().ok()?)));
        return choice.with(tag("select").on(On::onchange, onchange).with_all((0..=rules.players()).map(option)));
    }
    let oninput = store.with(move |event: Event| {
        let typed = browser::value_of(&event);
        let player =
            number(label, &typed).and_then(|number| rules.player(number).map_err(|error| text::rule_error(&error)));
        let (field, blank) = (event.target_unchecked_into::<HtmlInputElement>(), typed.trim().is_empty());
        field.set_custom_validity(player.as_ref().err().filter(|_| !blank).map_or("", String::as_str));
        field.report_validity().then(|| choose(player.ok()))?
    });
    choice.with(kept_input(
        chosen.map(|player| player.to_string()).unwrap_or_default(),
        nobody.into(),
        label.into(),
        oninput,
    ))
}

/// A text field that takes `value` only when that changes, so that a render never undoes half-finished typing.
pub fn kept_input(value: String, placeholder: String, label: String, oninput: Handler) -> Html {
    html! { <KeptInput {value} {placeholder} {label} {oninput} /> }
}

#[derive(Properties, PartialEq)]
struct KeptInputProps {
    value: String,
    placeholder: String,
    label: String,
    oninput: Handler,
}

#[component]
fn KeptInput(props: &KeptInputProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), props.value.clone()), |(node, value)| {
        node.cast::<HtmlInputElement>()
            .filter(|field| !field.matches(":focus").unwrap_or(false))
            .inspect(|field| field.set_value(value));
    });
    let field = tag("input").node(&node).attr("maxlength", "80").attr("placeholder", props.placeholder.clone());
    field.attr("aria-label", props.label.clone()).on(On::oninput, props.oninput.clone()).html()
}

pub fn open_file(store: &Store, selector: &'static str, open: fn(&Store, File)) -> Tag {
    let store = store.clone();
    let onchange = handler(move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        input.files().and_then(|files| files.get(0)).into_iter().for_each(|file| open(&store, file));
        // So that choosing the same file again is a change too.
        input.set_value("");
    });
    let label =
        tag(selector).attr("title", text::open_file()).with(Icon::Folder.tag()).with(tagged("span", text::open_file()));
    label.with(tag("input.unseen").attr("type", "file").on(On::onchange, onchange))
}

/// The button that a form starts on, and is sent by.
pub fn submit(label: &'static str) -> Tag {
    tagged("button.primary", label).attr("autofocus", "")
}

/// Adds buttons that go to the first, the previous, the next and the last of some numbered places.
pub fn with_arrows(
    mut bar: Tag,
    labels: [&'static str; 4],
    here: usize,
    last: usize,
    go: &dyn Fn(usize) -> Handler,
) -> Tag {
    let arrows =
        [(Icon::First, 0), (Icon::Back, here.saturating_sub(1)), (Icon::Forward, here + 1), (Icon::Last, last)];
    for (&(icon, target), &label) in arrows.iter().zip(&labels) {
        bar = bar.with(icon_button(icon, label, target != here && target <= last, go(target)));
    }
    bar
}
