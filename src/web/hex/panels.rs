//! The players, the highlights and the moves.

use yew::prelude::*;

use super::App;
use crate::app::Panel;
use crate::app::game::PlayAction;
use crate::app::hex::{Editor, HexPage, SettingsAction};
use crate::hex::Side;
use crate::text;
use crate::web::GameView;
use crate::web::game::{
    chosen_player, eraser_button, hint_button, move_list, pick_button, podium_or, resign_button,
    seat_controls, sound_switch, standing, team_rows, winner_star,
};
use crate::web::shell::{Section, step_arrows, undo_buttons};
use crate::web::widgets::{Choice, Select, labelled_switch, segment};

pub fn players_panel(app: &App) -> Html {
    let settings = app.model().page.own.settings;
    let segment = |editing: bool, label: &'static str| {
        let onclick = app.callback(move |()| SettingsAction::SetEditing(editing));
        segment(label, settings.editing == editing, onclick)
    };
    let list = html! { <ul>{ side_row(app, Side::First) }{ side_row(app, Side::Second) }</ul> };
    html! {
        <Section<HexPage> panel={Panel::Players}>
            <div class="panel-head">
                <div class="segments" role="group" aria-label={text::mode()}>
                    { segment(false, text::play()) }
                    { segment(true, text::edit()) }
                </div>
                { hint_button(app) }
                { resign_button(app) }
                { undo_buttons(app) }
            </div>
            { podium_or(app, list) }
            <div class="preferences">{ sound_switch(app) }</div>
            if settings.editing {
                { eraser_button(
                        settings.brush.is_none(),
                        app.callback(|()| SettingsAction::SetBrush(None)),
                    ) }
                { turn_choice(app) }
            }
        </Section<HexPage>>
    }
}

/// Who moves next is a part of setting a position up.
fn turn_choice(app: &App) -> Html {
    let choices = Side::BOTH.map(|side| Choice::new(side as u64, text::hex::side(side)));
    let value = Side::of(app.model().document().turn()) as u64;
    let onchoose = app.filter_callback(|index: u64| {
        Some(PlayAction::GiveTurn(Side::BOTH.get(index as usize)?.player()).into())
    });
    html! {
        <label class="choice">
            <span>{ text::next_to_move() }</span>
            <Select choices={Vec::from(choices)} {value} {onchoose} />
        </label>
    }
}

fn side_row(app: &App, side: Side) -> Html {
    let model = app.model();

    let player = side.player();
    let is_chosen = chosen_player(&model) == Some(player);
    let pick = app.callback(move |()| SettingsAction::SetBrush(Some(side)));
    let stone = pick_button(&model, player, pick);
    if model.document().teams().is_some() {
        return team_rows(app, player, stone, seat_controls);
    }

    html! {
        <li class={is_chosen.then_some("chosen")}>
            { stone }
            { seat_controls(app, player.number()) }
            <small class="soft">{ Editor::goal_of(&model, player) }</small>
            { winner_star(&model, player) }
            { standing(app, player) }
        </li>
    }
}

pub fn highlights_panel(app: &App) -> Html {
    let settings = app.model().page.own.settings;
    let row = |label: &'static str, is_on: bool, toggle: fn(()) -> SettingsAction| {
        labelled_switch(label, is_on, app.callback(toggle))
    };
    let toggle_coordinates = |()| SettingsAction::ToggleContestCoordinates;
    html! {
        <Section<HexPage> panel={Panel::Highlights}>
            <div class="panel-head">
                <h2>{ text::highlights() }</h2>
            </div>
            { row(text::groups(), settings.groups, |()| SettingsAction::ToggleGroups) }
            { row(text::bridges(), settings.bridges && app.model().control().may_assist(), |()| SettingsAction::ToggleBridges) }
            { row(text::contest_coordinates(), settings.contest_coordinates, toggle_coordinates) }
        </Section<HexPage>>
    }
}

pub fn moves_panel(app: &App) -> Html {
    html! {
        <Section<HexPage> panel={Panel::Moves}>
            <div class="panel-head">
                <h2>{ text::moves() }</h2>
                { step_arrows(app) }
            </div>
            { move_list(app) }
        </Section<HexPage>>
    }
}
