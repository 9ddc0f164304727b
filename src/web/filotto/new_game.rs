//! The form for a new game.

use yew::prelude::*;

use super::App;
use crate::app::filotto::{Action, NewGameForm, Study};
use crate::app::live::LiveAction;
use crate::filotto;
use crate::text;
use crate::web::browser;
use crate::web::game::{clock_field, line_up_fields, people_field};
use crate::web::live::{OnlineFooter, OnlineOptions};
use crate::web::review::thinking_time_field;
use crate::web::runtime::use_app;
use crate::web::widgets::{Field, Preset, labelled_switch};

type Form = UseStateHandle<NewGameForm>;

#[component]
pub fn NewGame() -> Html {
    let app: App = use_app();
    let form = use_state(|| NewGameForm::like(app.model().shell.library.open()));

    let was_submitted = use_state_eq(|| false);
    let was_sent_online = use_state_eq(|| false);
    let remark = match form.read() {
        Err(fault) if *was_submitted => fault,
        _ if *was_sent_online && let Err(fault) = form.read_for_online() => fault,
        _ => form.warning().unwrap_or_default().into(),
    };
    let onsubmit = app.submit_callback({
        let form = form.clone();
        move |_| {
            was_submitted.set(true);
            Some(form.read().ok()?.into())
        }
    });
    let ononline = app.filter_callback({
        let form = form.clone();
        move |options: OnlineOptions| {
            was_sent_online.set(true);
            let setup = options.added_to(form.read_for_online().ok()?);
            Some(Action::Live(LiveAction::Create(setup)))
        }
    });
    let set_size = edit(&form, |form, typed| form.size = typed);
    let set_players = edit(&form, |form, typed| form.players = typed);
    let set_win_length = edit(&form, |form, typed| form.win_length = typed);
    let set_clock = edit(&form, |form, control| form.time_control = control);
    let toggle_places = edit(&form, |form, ()| form.for_places = !form.for_places);
    let set_line_up = edit(&form, |form, line_up| form.line_up = line_up);
    let set_starter = edit(&form, |form, typed| form.starter = typed);
    html! {
        <form {onsubmit}>
            { people_field(form.people, edit(&form, NewGameForm::set_people)) }
            { presets(&form) }
            if let Some(limit) = form.preset.and_then(|preset| text::filotto::stone_limit(preset.rules())) {
                <p class="soft">{ limit }</p>
            }
            if form.preset.is_none() {
                <div class="numbers custom">
                    { number(text::board_size_n(), &form.size, set_size) }
                    { number(text::player_count(), &form.players, set_players) }
                    { number(text::win_length(), &form.win_length, set_win_length) }
                </div>
            }
            { line_up_fields(&app.model(), &form.line_up, form.seat_count(), &text::player, &set_line_up) }
            <div class="numbers">
                { number(text::starter(), &form.starter, set_starter) }
                if form.may_have_clock() {
                    { clock_field(form.time_control, set_clock) }
                }
                { thinking_time_field(&app) }
            </div>
            if form.may_play_for_places() {
                { labelled_switch(text::for_places(), form.for_places, toggle_places) }
            }
            <OnlineFooter<Study> fault={remark} clock={form.time_control} has_teams={form.line_up.teams.is_some()} {ononline} />
        </form>
    }
}

/// A callback that changes the form.
fn edit<T: 'static>(form: &Form, change: impl Fn(&mut NewGameForm, T) + 'static) -> Callback<T> {
    let form = form.clone();
    Callback::from(move |value| {
        let mut changed = (*form).clone();
        change(&mut changed, value);
        form.set(changed);
    })
}

fn number(label: &'static str, typed: &str, onchange: Callback<String>) -> Html {
    let oninput = onchange.reform(|event: InputEvent| browser::value_of(&event));
    html! {
        <Field {label}>
            <input inputmode="numeric" autocomplete="off" value={typed.to_owned()} {oninput} />
        </Field>
    }
}

fn presets(form: &Form) -> Html {
    let chosen = form.preset;
    let choose = edit(form, NewGameForm::choose);

    html! {
        <div class="presets">
            for &preset in filotto::Preset::for_people(form.people) {
                <Preset
                    name={text::filotto::preset(Some(preset))}
                    about={text::filotto::rules_with(preset.shape(), preset.teams_of(form.people).as_ref())}
                    pressed={chosen == Some(preset)}
                    onclick={choose.reform(move |()| Some(preset))}
                />
            }
            <Preset
                name={text::custom_game()}
                about={text::any_numbers()}
                pressed={chosen.is_none()}
                onclick={choose.reform(|()| None)}
            />
        </div>
    }
}
