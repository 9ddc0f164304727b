//! What the pages with a game show of places, clocks and the match's score.

use yew::prelude::*;

use crate::Player;
use crate::app::{Action, GamePage, TIME_CONTROLS};
use crate::play::{Contest, TimeControl};
use crate::text;
use crate::web::runtime::use_app;
use crate::web::widgets::{Choice, Field, Icon, Select, ToolButton};
use crate::web::{PageView, browser};

/// With less time than this, a clock stands out.
const LITTLE_TIME_MS: u64 = 10_000;

#[derive(Properties, PartialEq)]
pub struct StandingProps {
    pub player: Player,
}

/// A player's place or clock, and their points in the match.
#[component]
pub fn Standing<P: PageView + GamePage>(&StandingProps { player }: &StandingProps) -> Html {
    let app = use_app::<P>();
    let model = app.model();
    let score = model.document().score();
    let points = score.points_of(player);
    let is_unconfirmed = model.are_clocks_unconfirmed();
    html! {
        <span class="standing">
            if let Some(place) = model.place_of(player) {
                <span class={classes!("place", (place == 1).then_some("best"))}>
                    { text::place(place) }
                </span>
            } else if let Some(left) = model.time_left(player) {
                <span
                    class={classes!("clock", (left < LITTLE_TIME_MS).then_some("low"))}
                    role="timer"
                    aria-label={text::clock_of(P::name_of_player(&model, player))}
                >
                    { text::time_left(left) }
                    { is_unconfirmed.then_some("?") }
                </span>
            }
            if !score.is_empty() {
                <span class="points" title={text::about_points()}>
                    { points }
                    <span>{ format!(" {}", text::word_for_points(points.into())) }</span>
                </span>
            }
        </span>
    }
}

/// Says what the players' points are.
#[component]
pub fn MatchCaption<P: PageView + GamePage>() -> Html {
    let games = use_app::<P>().model().document().score().games;
    html! {
        if games > 0 {
            <p class="match">{ text::match_score(games.into()) }</p>
        }
    }
}

#[component]
pub fn ResignButton<P: PageView + GamePage>() -> Html {
    let app = use_app::<P>();
    let model = app.model();
    let name = model
        .player_to_resign()
        .map(|player| P::name_of_player(&model, player));
    let enabled = name.is_some();
    // It asks, or a double click would resign the next player too.
    let onclick = app.filter_callback(move |()| {
        let is_sure = browser::confirm(&text::really_resign(name.as_ref()?));
        is_sure.then(|| Action::Page(P::resign_action()))
    });
    html! { <ToolButton icon={Icon::Flag} label={text::resign()} {enabled} {onclick} /> }
}

#[derive(Properties, PartialEq)]
pub struct ClockFieldProps {
    pub chosen: Option<TimeControl>,
    pub onchoose: Callback<Option<TimeControl>>,
}

#[component]
pub fn ClockField(props: &ClockFieldProps) -> Html {
    let mut controls = vec![None];
    controls.extend(TIME_CONTROLS.map(Some));
    // A game from a file may have any other.
    if !controls.contains(&props.chosen) {
        controls.push(props.chosen);
    }
    let value = controls.iter().position(|&control| control == props.chosen);
    let choice = |(number, control): (u64, &Option<TimeControl>)| {
        Choice::new(
            number,
            control.map_or(text::no_clock().into(), text::time_control),
        )
    };
    let choices: Vec<Choice> = (0..).zip(&controls).map(choice).collect();
    let onchoose = props
        .onchoose
        .reform(move |number: u64| *controls.get(number as usize)?);
    html! {
        <Field label={text::clock()}>
            <Select {choices} value={value.unwrap_or(0) as u64} {onchoose} />
        </Field>
    }
}
