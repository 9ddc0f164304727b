//! The mode, and the players with their names and colours.

use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::fields::{PLAYERS_LISTED, chip, chosen_level, level_choice, player_choice};
use crate::Player;
use crate::game::Outcome;
use crate::web::browser;
use crate::web::filotto::Store;
use crate::web::filotto::action::{Action, GameAction, LookAction};
use crate::web::filotto::state::{Mode, State};
use crate::web::filotto::text;
use crate::web::shell::view::{eraser, kept_input, segment, with_undo};
use crate::web::widgets::{On, Tag, button, tag, tagged, truth};

/// How many players are listed, around the chosen one, when there are too many to list all.
const NEIGHBOURS: u64 = 4;

pub fn players(store: &Store, state: &State) -> Tag {
    let (editing, count) = (state.mode() == Mode::Edit, state.game().rules().players());
    let chosen = match state.game().outcome() {
        _ if editing => state.brush(),
        Some(Outcome::Won(winners)) => winners.first().copied(),
        _ => Some(state.game().turn()),
    };
    let choose: fn(Option<Player>) -> Option<Action> = if editing {
        |player| Some(LookAction::Brush(player).into())
    } else {
        |player| Some(GameAction::Turn(player?).into())
    };
    let listed = if count <= PLAYERS_LISTED {
        1..=count
    } else {
        let first = (chosen.map_or(1, Player::number) - 1) / NEIGHBOURS * NEIGHBOURS + 1;
        first..=first.saturating_add(NEIGHBOURS - 1).min(count)
    };
    let mode = |mode: Mode, label| {
        segment(
            label,
            state.mode() == mode,
            store.on(LookAction::Mode(mode)),
        )
    };
    let row = |player: Player| {
        let (name, seats) = (state.name_of(player), &state.game().seats);
        let rename = store.with(move |event: Event| {
            Some(GameAction::Name(player, browser::value_of(&event)).into())
        });
        let recolour = store.with(move |event: Event| {
            Some(GameAction::Recolour(player, browser::value_of(&event).parse().ok()?).into())
        });
        let seat = store
            .with(move |event: Event| Some(GameAction::Seat(player, chosen_level(&event)).into()));
        let pick = button(
            "button.pick",
            store.with(move |_: Event| choose(Some(player))),
        )
        .attr("aria-pressed", truth(chosen == Some(player)))
        .attr(
            "title",
            if editing {
                text::place_for(&name)
            } else {
                text::give_turn(&name)
            },
        );
        let colour = tag("input")
            .attr("type", "color")
            .value(seats.colour(player).to_string());
        tag(if chosen == Some(player) {
            "li.chosen"
        } else {
            "li"
        })
        .key(player.to_string())
        .with(pick.with(chip(state, player)))
        .with(kept_input(
            seats.name(player).into(),
            text::player(player),
            text::name_of(player),
            rename,
        ))
        .with(state.game().position().has_won(player).then(|| {
            tagged("span.star", "★")
                .attr("role", "img")
                .label(text::winner())
        }))
        .with(level_choice(seats.bot(player), seat).attr("aria-label", text::played_by(&name)))
        .with(
            colour
                .attr("aria-label", text::colour_of(player))
                .on(On::oninput, recolour),
        )
    };
    let modes = tag("div.segments")
        .attr("role", "group")
        .label(text::mode())
        .with(mode(Mode::Play, text::play()))
        .with(mode(Mode::Edit, text::edit()))
        .with(mode(Mode::Inspect, text::inspect()));
    let head = with_undo(tag("div.panel-head").with(modes), store, state);
    let eraser = editing.then(|| eraser(chosen.is_none(), store.on(LookAction::Brush(None))));
    tag("section.players")
        .with(head)
        .with(tag("ul").with_all(listed.filter_map(Player::new).map(row)))
        .with(
            (count > PLAYERS_LISTED)
                .then(|| player_choice(store, state, text::player_number(), "", chosen, choose)),
        )
        .with(eraser)
        .with(html! { <Reveal {chosen} /> })
}

#[derive(Properties, PartialEq)]
struct RevealProps {
    chosen: Option<Player>,
}

/// It shows nothing, and is rendered only when another player is chosen.
#[component]
fn Reveal(props: &RevealProps) -> Html {
    use_effect_with(props.chosen, |_| _ = reveal_chosen());
    Html::default()
}

/// Scrolls the list to the chosen player.
fn reveal_chosen() -> Option<()> {
    let (list, row): (Element, HtmlElement) = (
        browser::find(".players ul")?,
        browser::find(".players .chosen")?,
    );
    let least = row.offset_top() + row.offset_height() - list.client_height();
    list.set_scroll_top(list.scroll_top().max(least).min(row.offset_top()));
    Some(())
}
