//! The form for a new game, which asks one thing at a time.

use web_sys::HtmlElement;
use yew::prelude::*;

use super::faces::face;
use super::line_up::line_up_fields;
use super::standings::clock_field;
use crate::app::Dialog;
use crate::app::game::{
    Character, Form, GameChoice, GamePage, PageRules, Question, Specifics, Venue,
};
use crate::live::Pace;
use crate::play::MAX_MEMBERS;
use crate::text;
use crate::web::review::thinking_time_field;
use crate::web::runtime::use_app;
use crate::web::widgets::{Icon, labelled_switch, small_button};
use crate::web::{GameApp, GameView, browser};

type FormOf<S> = UseStateHandle<Form<<S as Specifics>::Choice>>;

/// A callback that changes the form.
pub fn change<C: GameChoice, T: 'static>(
    form: &UseStateHandle<Form<C>>,
    apply: impl Fn(&mut Form<C>, T) + 'static,
) -> Callback<T> {
    let form = form.clone();
    Callback::from(move |value| {
        let mut changed = (*form).clone();
        apply(&mut changed, value);
        form.set(changed);
    })
}

/// A large button with a picture, a name and a line about it.
pub fn card(
    picture: Html,
    name: String,
    about: String,
    is_pressed: Option<bool>,
    onclick: Callback<()>,
) -> Html {
    html! {
        <button
            type="button"
            aria-pressed={is_pressed.map(|pressed| pressed.to_string())}
            onclick={onclick.reform(|_| ())}
        >
            { picture }
            <b>{ name }</b>
            <span>{ about }</span>
        </button>
    }
}

#[component]
pub fn NewGameForm<S: GameView>() -> Html {
    let app = use_app::<GamePage<S>>();
    let model = app.model();
    let form: FormOf<S> = use_state(|| {
        let table = model.page.live.table().map(|table| &table.setup);
        let form = Form::like(model.shell.library.open(), table, model.page.ladder);
        if model.shell.screen.shows(&Dialog::ChangeGame) {
            form.continuing(model.document())
        } else {
            form
        }
    });
    let was_submitted = use_state_eq(|| false);
    use_effect_with(form.question, |_| focus_likely_answer());

    let fault = form.action::<S::Action>().err().filter(|_| *was_submitted);
    let fault = fault.or(model.shell.screen.fault().map(String::from));
    let warning = form
        .choice()
        .warning()
        .filter(|_| form.question == Question::Game);
    let onsubmit = app.submit_callback({
        let form = form.clone();
        move |_| {
            was_submitted.set(true);
            form.action().ok()
        }
    });
    let (question, answers) = match form.question {
        Question::Venue => (text::with_whom(), venues(&app, &form)),
        Question::People => (text::how_many(), counts::<S>(&form)),
        Question::Game => (text::which_game(), games(&app, &form)),
    };
    html! {
        <form class="new-game" {onsubmit}>
            <h3 aria-live="polite">{ question }</h3>
            { answers }
            <footer>
                <p class="fault" role="alert">{ fault.or(warning.map(String::from)) }</p>
                if form.question != Question::Venue && !form.continues_match() {
                    { small_button(text::back(), false, change(&form, |form, ()| form.go_back())) }
                }
                if form.question == Question::Game {
                    <button class="primary" aria-busy={model.page.live.is_creating().to_string()}>
                        { if form.makes_table() { text::invite() } else { text::start() } }
                    </button>
                }
            </footer>
        </form>
    }
}

/// The button that was pressed has gone with its question. At first the dialog has yet to open.
fn focus_likely_answer() {
    let selectors = [
        ".new-game .primary",
        ".new-game [aria-pressed=true]",
        ".new-game button",
    ];
    if let Some(answer) = selectors.into_iter().find_map(browser::find::<HtmlElement>) {
        let _ = answer.set_attribute("autofocus", "");
        let _ = answer.focus();
    }
}

fn venues<S: GameView>(app: &GameApp<S>, form: &FormOf<S>) -> Html {
    let model = app.model();
    let open = model.shell.library.open();
    let venues = [
        (
            Venue::Computer,
            face(Character::Casual),
            text::the_computer(),
            text::about_the_computer(),
        ),
        (
            Venue::Here,
            Icon::People.svg(),
            text::friends_here(),
            text::about_friends_here(),
        ),
        (
            Venue::Online,
            Icon::Globe.svg(),
            text::friends_online(),
            text::about_friends_online(),
        ),
    ];
    let choice = |(venue, picture, name, about): (Venue, Html, &str, &str)| {
        let onclick = change(form, move |form, ()| form.choose_venue(venue));
        card(picture, name.into(), about.into(), None, onclick)
    };
    html! {
        <div class="cards rows">
            if !open.is_unused() {
                <button class="primary">
                    { Icon::Redo.svg() }
                    <b>{ text::same_again() }</b>
                    <span>{ S::Rules::describe(&open.document) }</span>
                </button>
            }
            { for venues.map(choice) }
        </div>
    }
}

fn counts<S: GameView>(form: &FormOf<S>) -> Html {
    let choice = |people: u64| {
        let onclick = change(form, move |form, ()| form.choose_people(people));
        // A dot for each.
        let picture = html! { <i style={format!("--people:{people}")} /> };
        card(
            picture,
            people.to_string(),
            String::new(),
            Some(people == form.people),
            onclick,
        )
    };
    html! { <div class="cards counts">{ for (2..=MAX_MEMBERS).map(choice) }</div> }
}

fn games<S: GameView>(app: &GameApp<S>, form: &FormOf<S>) -> Html {
    let (choices, own_fields) = S::game_fields(form);
    let opponent = |(level, character): (u8, Character)| {
        let is_beaten = form.shows_ladder() && form.ladder.has_beaten::<S::Rules>(level);
        let is_chosen = form.line_up.first_level() == Some(level);
        let onclick = change(form, move |form, ()| form.seat_bots(Some(level)));
        card(
            face(character),
            character.name().into(),
            if is_beaten {
                format!("✓ {}", text::beaten())
            } else {
                character.level_name().into()
            },
            Some(is_chosen),
            onclick,
        )
    };
    html! {
        <>
            { choices }
            if form.venue == Venue::Computer {
                <div
                    class={classes!("cards", "opponents", form.shows_ladder().then_some("ladder"))}
                >
                    { for form.opponents().map(opponent) }
                </div>
            }
            <details>
                <summary>{ text::more() }</summary>
                <div class="stack">{ more_fields(app, form, own_fields) }</div>
            </details>
        </>
    }
}

fn more_fields<S: GameView>(app: &GameApp<S>, form: &FormOf<S>, own_fields: Html) -> Html {
    let bot_fields = form.line_up.first_level().map(|_| thinking_time_field(app));
    let set_line_up = change(form, |form, line_up| form.line_up = line_up);
    html! {
        <>
            { terms_fields(form, own_fields, bot_fields) }
            if form.venue != Venue::Online {
                { line_up_fields(&app.model(), &form.line_up, form.seat_count(), &set_line_up) }
            }
        </>
    }
}

/// The clock and the switches, between some other fields. It has only those that apply.
pub fn terms_fields<C: GameChoice>(
    form: &UseStateHandle<Form<C>>,
    own_fields: Html,
    bot_fields: Option<Html>,
) -> Html {
    let mut settings = vec![own_fields];
    if form.may_have_clock() {
        settings.push(clock_field(
            form.time_control,
            change(form, |form, control| form.time_control = control),
        ));
    }
    settings.extend(bot_fields);
    let mut fields = vec![html! { <div class="numbers">{ for settings }</div> }];
    let mut switch = |label, is_on: bool, set: fn(&mut Form<C>, bool)| {
        fields.push(labelled_switch(
            label,
            is_on,
            change(form, move |form, ()| set(form, !is_on)),
        ));
    };
    if form.may_play_for_places() {
        switch(text::for_places(), form.for_places, |form, is_on| {
            form.for_places = is_on
        });
    }
    if form.venue == Venue::Online {
        switch(
            text::in_one_sitting(),
            form.is_played_now(),
            |form, is_on| {
                form.pace = Some(if is_on { Pace::Now } else { Pace::Days });
            },
        );
        switch(text::allow_assist(), form.allows_assist, |form, is_on| {
            form.allows_assist = is_on
        });
        if form.makes_table() {
            switch(text::host_starts(), form.waits_for_host(), |form, is_on| {
                form.waits_for_host = Some(is_on)
            });
        }
    }
    Html::from_iter(fields)
}
