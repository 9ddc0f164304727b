//! The mode, and the players with their names and colours.

use yew::prelude::*;

use super::fields::{KeptInput, PLAYERS_LISTED, chip, player_choice, truth};
use crate::Player;
use crate::web::browser;
use crate::web::filotto::action::{Action, GameAction, LookAction};
use crate::web::filotto::state::{Mode, State};
use crate::web::filotto::store::Store;
use crate::web::filotto::text;
use crate::web::widgets::{Icon, icon_button};

/// How many players are listed, around the chosen one, when there are too many to list all.
const NEIGHBOURS: u64 = 4;

pub fn players(store: &Store, state: &State) -> Html {
    let (editing, count) = (state.mode() == Mode::Edit, state.game().rules().players());
    let chosen = if editing { state.brush() } else { Some(state.game().turn()) };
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
    let mode = |mode: Mode, label: &'static str| {
        html! {
            <button aria-pressed={truth(state.mode() == mode)} onclick={store.on::<MouseEvent>(LookAction::Mode(mode))}>{label}</button>
        }
    };
    let row = |player: Player| {
        let (name, seats) = (state.name_of(player), &state.game().seats);
        let rename =
            store.with(move |event: InputEvent| Some(GameAction::Name(player, browser::value_of(&event)).into()));
        let recolour = store.with(move |event: InputEvent| {
            Some(GameAction::Recolour(player, browser::value_of(&event).parse().ok()?).into())
        });
        html! {
            <li key={player.number()} class={(chosen == Some(player)).then_some("chosen")}>
                <button
                    class="pick" aria-pressed={truth(chosen == Some(player))} onclick={store.with(move |_: MouseEvent| choose(Some(player)))}
                    title={if editing { text::place_for(&name) } else { text::give_turn(&name) }}
                >{chip(state, player)}</button>
                <KeptInput value={seats.name(player).to_owned()} placeholder={text::player(player)} label={text::name_of(player)} oninput={rename} />
                if state.game().position().has_won(player) {
                    <span class="badge">{text::winner()}</span>
                }
                <input type="color" value={seats.colour(player).to_string()} aria-label={text::colour_of(player)} oninput={recolour} />
            </li>
        }
    };
    html! {
        <section class="players" aria-label={text::players()}>
            <div class="panel-head">
                <div class="segments" role="group" aria-label={text::mode()}>
                    {mode(Mode::Play, text::play())}{mode(Mode::Edit, text::edit())}{mode(Mode::Inspect, text::inspect())}
                </div>
                {icon_button(Icon::Undo, text::undo(), state.can_undo(), store.on(GameAction::Undo))}
                {icon_button(Icon::Redo, text::redo(), state.can_redo(), store.on(GameAction::Redo))}
            </div>
            <PlayerList {chosen}>{for listed.filter_map(Player::new).map(row)}</PlayerList>
            if count > PLAYERS_LISTED {
                {player_choice(store, state, text::player_number(), "", chosen, choose)}
            }
            if editing {
                <button class="eraser" aria-pressed={truth(chosen.is_none())} onclick={store.on::<MouseEvent>(LookAction::Brush(None))}>
                    {Icon::Eraser.html()}{text::eraser()}
                </button>
            }
        </section>
    }
}

#[derive(Properties, PartialEq)]
struct ListProps {
    chosen: Option<Player>,
    children: Html,
}

/// Keeps the chosen player in sight.
#[component]
fn PlayerList(props: &ListProps) -> Html {
    use_effect_with(props.chosen, |_| {
        if let (Some(list), Some(row)) = (
            browser::find::<web_sys::Element>(".players ul"),
            browser::find::<web_sys::HtmlElement>(".players .chosen"),
        ) {
            list.set_scroll_top(
                list.scroll_top()
                    .max(row.offset_top() + row.offset_height() - list.client_height())
                    .min(row.offset_top()),
            );
        }
    });
    html! { <ul>{props.children.clone()}</ul> }
}
