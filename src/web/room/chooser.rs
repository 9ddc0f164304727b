//! The form that chooses a room's game. It has the fields of New game, for Filotto and for Hex.

use yew::prelude::*;

use crate::app::filotto::Study;
use crate::app::game::{Form, GameChoice};
use crate::app::hex::Editor;
use crate::app::room::site_of;
use crate::live::{GameKind, MAX_SEATS, Setup};
use crate::text;
use crate::web::GameView;
use crate::web::game::{change, terms_fields};
use crate::web::widgets::{Choice, Field, Select, segment};

#[derive(Clone, Properties, PartialEq)]
pub struct ChooserProps {
    /// What it starts as.
    pub setup: Setup,
    pub submit_label: &'static str,
    pub fault: Option<AttrValue>,
    /// With the setup, or with what is wrong with it.
    pub onsubmit: Callback<(SubmitEvent, Result<Setup, String>)>,
    /// Other fields of the form, which come first.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Chooser(props: &ChooserProps) -> Html {
    let kind = use_state(|| props.setup.game);
    let filotto = use_state(|| Form::for_room(&props.setup));
    let hex = use_state(|| Form::for_room(&props.setup));
    let (fields, setup) = match *kind {
        GameKind::Filotto => (fields::<Study>(&filotto), filotto.read_for_online()),
        GameKind::Hex => (fields::<Editor>(&hex), hex.read_for_online()),
    };
    let kind_button = |own: GameKind| {
        let kind = kind.clone();
        let title = site_of(own).map_or("", |site| site.title);
        segment(title, *kind == own, Callback::from(move |()| kind.set(own)))
    };
    let onsubmit = props.onsubmit.reform(move |event: SubmitEvent| {
        event.prevent_default();
        (event, setup.clone())
    });
    html! {
        <form class="new-game stack" {onsubmit}>
            { props.children.clone() }
            <div class="segments">{ for [GameKind::Filotto, GameKind::Hex].map(kind_button) }</div>
            { fields }
            <footer>
                <p class="fault" role="alert">{ props.fault.clone() }</p>
                <button class="primary">{ props.submit_label }</button>
            </footer>
        </form>
    }
}

fn fields<S: GameView>(form: &UseStateHandle<Form<S::Choice>>) -> Html {
    let choices =
        Vec::from_iter((2..=MAX_SEATS).map(|people| Choice::new(people, people.to_string())));
    let onchoose = change(form, |form, people| form.choose_people(people));
    let (games, own_fields) = S::game_fields(form);
    html! {
        <>
            <Field label={text::people_at_a_table()}>
                <Select {choices} value={form.people} {onchoose} />
            </Field>
            { games }
            if let Some(warning) = form.choice().warning() {
                <p class="fault">{ warning }</p>
            }
            <details>
                <summary>{ text::more() }</summary>
                <div class="stack">{ terms_fields(form, own_fields, None) }</div>
            </details>
        </>
    }
}
