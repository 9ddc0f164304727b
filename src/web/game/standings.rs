//! What the pages with a game show of places, clocks and the match's score.

use yew::prelude::*;

use crate::Player;
use crate::app::game::{LITTLE_TIME_MS, PlayAction, TIME_CONTROLS};
use crate::play::{Rules, SeatNumber, TimeControl};
use crate::text;
use crate::web::widgets::{Choice, Field, Icon, Select, ToolButton};
use crate::web::{GameApp, GameModel, GameView, browser};

/// The place or the clock of a player who is no team, and their points in the match.
pub fn standing<S: GameView>(app: &GameApp<S>, player: Player) -> Html {
    let model = app.model();
    html! {
        <span class="standing">
            { place_or_clock(&model, player) }
            { match_points(&model, model.document().side_of(player).number()) }
        </span>
    }
}

pub fn place_or_clock<S: GameView>(model: &GameModel<S>, player: Player) -> Html {
    let is_unconfirmed = model.control().are_clocks_unconfirmed();
    html! {
        if let Some(place) = model.place_to_show(player) {
            { place_badge(place) }
        } else if let Some(left) = model.time_left(player) {
            <span
                class={classes!("clock", (left < LITTLE_TIME_MS).then_some("low"))}
                role="timer"
                aria-label={text::clock_of(model.names().player(player))}
            >
                { text::time_left(left) }
                { is_unconfirmed.then_some("?") }
            </span>
        }
    }
}

pub(super) fn place_badge(place: u64) -> Html {
    html! {
        <span class={if place == 1 { "place best" } else { "place" }}>{ text::place(place) }</span>
    }
}

pub fn match_points<S: GameView>(model: &GameModel<S>, seat: SeatNumber) -> Html {
    let score = model.document().score();
    let points = score.points_of(seat);
    html! {
        if !score.is_empty() && model.is_for_playing() {
            <span class="points" title={text::about_points()}>
                { points }
                <span>{ format!(" {}", text::word_for_points(points.into())) }</span>
            </span>
        }
    }
}

/// For a player whose stones win, and who has no place to show for it.
pub fn winner_star<S: GameView>(model: &GameModel<S>, player: Player) -> Html {
    let game = model.document();
    let listed = game.standings().winners();
    // The standings of a huge game list only its first winners.
    let has_won = if listed.len() == game.standings().winner_count() {
        listed.contains(&player)
    } else {
        game.rules().winners(game.position()).contains(&player)
    };
    html! {
        if has_won && model.place_to_show(player).is_none() {
            <span class="star" role="img" aria-label={text::has_won_badge()}>{ "★" }</span>
        }
    }
}

/// Says what the players' points are.
pub fn match_caption<S: GameView>(app: &GameApp<S>) -> Html {
    let games = app.model().document().score().games;
    html! {
        if games > 0 && app.model().is_for_playing() {
            <p class="match">{ text::match_score(games.into()) }</p>
        }
    }
}

pub fn resign_button<S: GameView>(app: &GameApp<S>) -> Html {
    let model = app.model();
    let question = model.question_before_resigning();
    let enabled = question.is_some();
    // It asks, or a double click would resign the next player too.
    let onclick = app.filter_callback(move |()| {
        let is_sure = browser::confirm(question.as_ref()?);
        is_sure.then(|| PlayAction::Resign.into())
    });
    html! { <ToolButton icon={Icon::Flag} label={text::resign()} {enabled} {onclick} /> }
}

pub fn clock_field(chosen: Option<TimeControl>, onchoose: Callback<Option<TimeControl>>) -> Html {
    let mut controls = vec![None];
    controls.extend(TIME_CONTROLS.map(Some));
    // A game from a file may have any other.
    if !controls.contains(&chosen) {
        controls.push(chosen);
    }
    let value = controls.iter().position(|&control| control == chosen);
    let choice = |(number, control): (u64, &Option<TimeControl>)| {
        Choice::new(
            number,
            control.map_or(text::no_clock().into(), text::time_control),
        )
    };
    let choices: Vec<Choice> = (0..).zip(&controls).map(choice).collect();
    let onchoose = onchoose.reform(move |number: u64| *controls.get(number as usize)?);
    html! {
        <Field label={text::clock()}>
            <Select {choices} value={value.unwrap_or(0) as u64} {onchoose} />
        </Field>
    }
}
