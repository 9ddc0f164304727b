//! The mode, and the players with their names and colours.

use super::paint::stones::Palette;
use std::ops::RangeInclusive;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::App;
use super::paint::short_number;
use crate::Player;
use crate::app::Panel;
use crate::app::filotto::{Action, FilottoPage, Layout, Model, SettingsAction, typed_player};
use crate::app::game::{Mode, PlayAction};
use crate::text;
use crate::web::browser;
use crate::web::game::{
    chosen_player, eraser_button, hint_button, pick_button, podium_or, resign_button,
    seat_controls, sound_switch, standing, team_rows, use_chosen_in_view, winner_star,
};
use crate::web::runtime::use_app;
use crate::web::shell::{Section, undo_buttons};
use crate::web::widgets::{Choice, KeptInput, Select, labelled_switch, segment, switch};

/// With more players than this, one is chosen by typing a number.
const MAX_PLAYERS_LISTED: u64 = 64;
/// How many players are then listed, around the chosen one.
const NEIGHBOURS_LISTED: u64 = 4;

/// A player's stone.
pub fn chip(model: &Model, player: Player) -> Html {
    stone_chip(&model.scene(), player)
}

pub fn stone_chip(palette: &dyn Palette, player: Player) -> Html {
    let colour = palette.colour(player);
    let number = (!palette.is_black_and_white()).then(|| short_number(player));
    let style = format!("background-color:{colour};color:{}", colour.ink());
    html! { <span class="chip" aria-hidden="true" {style}>{ number }</span> }
}

fn listed_numbers(count: u64, chosen: Option<Player>) -> RangeInclusive<u64> {
    if count <= MAX_PLAYERS_LISTED {
        return 1..=count;
    }
    let players_before = chosen.map_or(0, |player| player.number() - 1);
    let first = players_before / NEIGHBOURS_LISTED * NEIGHBOURS_LISTED + 1;
    first..=first.saturating_add(NEIGHBOURS_LISTED - 1).min(count)
}

pub fn assist_switch(app: &App) -> Html {
    let ontoggle = app.callback(|()| SettingsAction::ToggleAssist);
    html! {
        <label class="switch assist">
            { switch(app.model().page.own.settings.assist, ontoggle, None) }
            <span>{ text::assist() }</span>
        </label>
    }
}

/// Only a game of two has it, unless its rules name the colours.
pub fn stones_switch(app: &App) -> Html {
    let model = app.model();
    if model.document().shape().players() != 2
        || model.scene().has_named_colours()
        || !model.is_for_playing()
    {
        return Html::default();
    }
    let ontoggle = app.callback(|()| SettingsAction::ToggleBlackAndWhite);
    labelled_switch(
        text::black_and_white(),
        model.scene().is_black_and_white(),
        ontoggle,
    )
}

#[component]
pub fn PlayersPanel() -> Html {
    let app: App = use_app();
    let model = app.model();
    let is_editing = model.control().mode == Mode::Edit;
    let count = model.document().shape().players();
    let chosen = chosen_player(&model);
    let list_ref = use_chosen_in_view(chosen);
    let onchoose = app.filter_callback(move |player: Option<Player>| -> Option<Action> {
        if is_editing {
            Some(SettingsAction::SetBrush(player).into())
        } else {
            Some(PlayAction::GiveTurn(player?).into())
        }
    });

    let segment = |mode: Mode, label: &'static str| {
        let onclick = app.callback(move |()| SettingsAction::SetMode(mode));
        segment(label, model.control().mode == mode, onclick)
    };
    let list = html! {
    <ul ref={list_ref}>
                        for player in listed_numbers(count, chosen).filter_map(Player::new) {
                            { player_row(
                                &app,
                                player,
                                chosen == Some(player),
                                onchoose.reform(move |()| Some(player)),
                            ) }
                        }
                    </ul>
        };
    html! {
        <Section<FilottoPage> panel={Panel::Players}>
            <div class="panel-head">
                if model.page.own.settings.layout == Layout::Study {
                    <div class="segments" role="group" aria-label={text::mode()}>
                        { segment(Mode::Play, text::play()) }
                        { segment(Mode::Edit, text::edit()) }
                        { segment(Mode::Inspect, text::inspect()) }
                    </div>
                } else {
                    { assist_switch(&app) }
                    { hint_button(&app) }
                }
                { resign_button(&app) }
                { undo_buttons(&app) }
            </div>
            { podium_or(&app, list) }
            if model.is_for_playing() {
                <div class="preferences">{ sound_switch(&app) }{ stones_switch(&app) }</div>
            }
            if count > MAX_PLAYERS_LISTED {
                <PlayerChoice
                    label={text::player_number()}
                    nobody=""
                    {chosen}
                    onchoose={&onchoose}
                />
            }
            if is_editing {
                { eraser_button(chosen.is_none(), onchoose.reform(|()| None)) }
            }
        </Section<FilottoPage>>
    }
}

fn player_row(app: &App, player: Player, is_chosen: bool, onpick: Callback<()>) -> Html {
    let model = app.model();
    let game = model.document();
    if game.teams().is_some() {
        return team_rows(
            app,
            player,
            pick_button(&model, player, onpick),
            seat_controls,
        );
    }
    let recolour = app.filter_callback(move |event: InputEvent| {
        let colour = browser::value_of(&event).parse().ok()?;
        Some(PlayAction::Recolour(player, colour).into())
    });
    html! {
        <li key={game.side_of(player).number()} class={is_chosen.then_some("chosen")}>
            { pick_button(&model, player, onpick) }
            { seat_controls(app, game.side_of(player).number()) }
            { winner_star(&model, player) }
            if !model.scene().is_black_and_white() {
                <input
                    type="color"
                    value={game.seats.colour(player).to_string()}
                    aria-label={text::colour_of(player)}
                    oninput={recolour}
                />
            }
            { standing(app, player) }
        </li>
    }
}

#[derive(Properties, PartialEq)]
pub struct PlayerChoiceProps {
    pub label: &'static str,
    /// What choosing no player means.
    pub nobody: &'static str,
    pub chosen: Option<Player>,
    pub onchoose: Callback<Option<Player>>,
}

/// Chooses a player from a list, or by number if there are too many.
#[component]
pub fn PlayerChoice(props: &PlayerChoiceProps) -> Html {
    let app: App = use_app();
    let model = app.model();
    let rules = model.document().shape();
    let label = props.label;
    let control = if rules.players() <= MAX_PLAYERS_LISTED {
        let players = (1..=rules.players()).filter_map(Player::new);
        let mut choices = vec![Choice::new(0_u64, props.nobody)];
        choices.extend(
            players.map(|player| Choice::new(player.number(), model.names().player(player))),
        );
        let value = props.chosen.map_or(0, Player::number);
        html! { <Select {choices} {value} onchoose={props.onchoose.reform(Player::new)} /> }
    } else {
        let onchoose = props.onchoose.clone();
        let oninput = move |event: InputEvent| {
            let field: HtmlInputElement = event.target_unchecked_into();
            let typed = field.value();
            let is_blank = typed.trim().is_empty();
            let player = (!is_blank)
                .then(|| typed_player(label, &typed, rules))
                .transpose();
            field.set_custom_validity(player.as_ref().err().map_or("", String::as_str));
            field.report_validity();
            if let Ok(player) = player {
                onchoose.emit(player);
            }
        };
        let value = props
            .chosen
            .map(|player| player.to_string())
            .unwrap_or_default();
        html! { <KeptInput {value} placeholder={props.nobody} {label} {oninput} /> }
    };
    html! {
        <label class="choice">
            <span>{ label }</span>
            { control }
        </label>
    }
}
