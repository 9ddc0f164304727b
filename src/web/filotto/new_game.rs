//! Filotto's part of the form for a new game.

use yew::prelude::*;

use crate::app::filotto::Choice;
use crate::app::game::{self, GameChoice, SEATS_LISTED};
use crate::filotto::{Preset, RowRule};
use crate::play::Rules;
use crate::text;
use crate::web::browser;
use crate::web::game::{card, change};
use crate::web::shell::thumbnail;
use crate::web::widgets::{self, Field, Icon, Select, labelled_switch};

type Form = UseStateHandle<game::Form<Choice>>;

/// The games, and the fields for More.
pub fn game_fields(form: &Form) -> (Html, Html) {
    let choice = form.choice();
    let preset_card = |&preset: &Preset| {
        let is_chosen = choice.preset == Some(preset);
        let teams = if is_chosen {
            form.line_up.teams.clone()
        } else {
            preset.teams_of(form.people)
        };
        card(
            thumbnail(&Choice::picture(preset)),
            text::filotto::preset(Some(preset)).into(),
            text::filotto::rules_with(preset.rules(), teams.as_ref()),
            Some(is_chosen),
            edit(form, move |choice, ()| choice.choose(preset)),
        )
    };
    let people = form.people;
    let customise = edit(form, move |choice, ()| choice.customise(people));
    let is_custom = choice.preset.is_none();
    let custom_card = card(
        Icon::Board.svg(),
        text::custom_game().into(),
        text::any_numbers().into(),
        Some(is_custom),
        customise,
    );
    let set_size = edit(form, |choice, typed| choice.size = typed);
    let set_players = edit(form, |choice, typed| choice.players = typed);
    let set_win_length = edit(form, |choice, typed| choice.win_length = typed);
    let is_exact = choice.row_rule == RowRule::Exact;
    let set_exact = edit(form, move |choice, ()| choice.set_exact(!is_exact));
    let games = html! {
        <>
            <div class="cards">
                { for Preset::for_people(people).iter().map(preset_card) }
                { custom_card }
            </div>
            if let Some(special) = choice.rules().ok().and_then(text::filotto::special_rules) {
                <p class="soft">{ special }</p>
            }
            if is_custom {
                <div class="numbers custom">
                    { number(text::board_size_n(), &choice.size, set_size) }
                    { number(text::player_count(), &choice.players, set_players) }
                    { number(text::win_length(), &choice.win_length, set_win_length) }
                </div>
                { labelled_switch(text::exact_rows(), is_exact, set_exact) }
            }
        </>
    };
    (games, starter_field(form))
}

fn edit<T: 'static>(form: &Form, apply: impl Fn(&mut Choice, T) + 'static) -> Callback<T> {
    change(form, move |form, value| {
        form.change_game(|choice| apply(choice, value))
    })
}

/// It is typed where there are too many to list, or where what was typed is none of them.
fn starter_field(form: &Form) -> Html {
    let choice = form.choice();
    if choice.rules().is_ok_and(Rules::has_fixed_starter) {
        return Html::default();
    }
    // A room takes turns with the first move.
    if form.is_for_room {
        return Html::default();
    }
    let players = choice.rules().map_or(0, Rules::players);
    let set_starter = edit(form, |choice, typed| choice.starter = typed);
    let Some(starter) = choice.starter().ok().filter(|_| players <= SEATS_LISTED) else {
        return number(text::starter(), &choice.starter, set_starter);
    };
    let name = |number| {
        if form.line_up.teams.is_some() {
            text::team(number)
        } else {
            text::player(number)
        }
    };
    let choices =
        Vec::from_iter((1..=players).map(|number| widgets::Choice::new(number, name(number))));
    let onchoose = set_starter.reform(|number: u64| number.to_string());
    html! {
        <Field label={text::starter()}>
            <Select {choices} value={starter.number()} {onchoose} />
        </Field>
    }
}

fn number(label: &'static str, typed: &str, onchange: Callback<String>) -> Html {
    let oninput = onchange.reform(|event: InputEvent| browser::value_of(&event));
    html! {
        <Field {label}>
            <input inputmode="numeric" autocomplete="off" value={typed.to_owned()} {oninput} />
        </Field>
    }
}
