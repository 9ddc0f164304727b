//! Controls that several panels use.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::Player;
use crate::bot::Level;
use crate::web::browser;
use crate::web::filotto::Store;
use crate::web::filotto::action::{Action, LookAction};
use crate::web::filotto::paint::short_number;
use crate::web::filotto::state::{Highlight, State};
use crate::web::filotto::text;
use crate::web::shell::view::{self, kept_input, option};
use crate::web::widgets::{Handler, On, Tag, tag, tagged};

/// With more players than this, one is chosen by typing a number.
pub const PLAYERS_LISTED: u64 = 64;

/// A number as someone typed it, or what is wrong with it.
pub fn number(name: &str, typed: &str) -> Result<u64, String> {
    typed
        .trim()
        .parse()
        .map_err(|_| text::not_a_number(name, u64::MAX))
}

/// A player's stone.
pub fn chip(state: &State, player: Player) -> Tag {
    let colour = state.game().seats.colour(player);
    let style = format!("background:{colour};color:{}", colour.ink());
    tagged("span.chip", short_number(player))
        .attr("aria-hidden", "true")
        .attr("style", style)
}

pub fn switch(store: &Store, state: &State, highlight: Highlight) -> Tag {
    view::switch(
        state.page.settings.shows(highlight),
        store.on(LookAction::Toggle(highlight)),
    )
}

pub fn level_choice(chosen: Option<Level>, onchange: Handler) -> Tag {
    view::level_choice(&text::levels(), chosen.map(Level::number)).on(On::onchange, onchange)
}

pub fn chosen_level(event: &Event) -> Option<Level> {
    Level::numbered(browser::value_of(event).parse().ok()?)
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
    let (rules, choice) = (
        state.game().rules(),
        tag("label.choice").with(tagged("span", label)),
    );
    if rules.players() <= PLAYERS_LISTED {
        let option = |number| {
            let player = Player::new(number);
            option(
                number,
                player == chosen,
                player.map_or(nobody.into(), |player| state.name_of(player)),
            )
        };
        let onchange = store
            .with(move |event: Event| choose(Player::new(browser::value_of(&event).parse().ok()?)));
        return choice.with(
            tag("select")
                .on(On::onchange, onchange)
                .with_all((0..=rules.players()).map(option)),
        );
    }
    let oninput = store.with(move |event: Event| {
        let typed = browser::value_of(&event);
        let player = number(label, &typed).and_then(|number| {
            rules
                .player(number)
                .map_err(|error| text::rule_error(&error))
        });
        let (field, blank) = (
            event.target_unchecked_into::<HtmlInputElement>(),
            typed.trim().is_empty(),
        );
        field.set_custom_validity(
            player
                .as_ref()
                .err()
                .filter(|_| !blank)
                .map_or("", String::as_str),
        );
        field.report_validity().then(|| choose(player.ok()))?
    });
    choice.with(kept_input(
        chosen.map(|player| player.to_string()).unwrap_or_default(),
        nobody.into(),
        label.into(),
        oninput,
    ))
}
