//! The status over the board: whose turn it is, the goal, and what has just happened.

use yew::prelude::*;

use super::ending::{offers_after_game, play_button};
use super::faces::face_of;
use crate::app::Action;
use crate::app::game::{Banner, PageRules, PlayAction, Task, offer_of};
use crate::text;
use crate::web::widgets::small_button;
use crate::web::{GameApp, GameModel, GameView, live};

pub fn sentence(text: String) -> Html {
    html! { <span class="sentence">{ text }</span> }
}

/// `headline` says whose turn it is, or what else is going on.
pub fn status_bar<S: GameView>(app: &GameApp<S>, headline: Html) -> Html {
    let model = app.model();
    let note = match model.table_status() {
        Some(status) => status.note,
        None => S::Rules::countdown(model.document()).or_else(|| model.names().banner()?.aside),
    };
    let is_for_playing = model.is_for_playing();
    let prompt = is_for_playing.then(|| S::prompt(&model)).flatten();
    let has_room_for_news = is_for_playing && note.is_none() && prompt.is_none();
    let news = has_room_for_news.then(|| model.news()).flatten();
    let notes = Vec::from_iter(prompt.into_iter().chain(note)).join(" ");
    html! {
        <>
            <div class={if model.is_own_turn() { "headline own-turn" } else { "headline" }}>
                { headline }
                { live::return_button(app) }
            </div>
            if is_for_playing {
                <p class="goal">{ S::goal(&model) }</p>
            }
            <p
                class="news"
            >
                <span class="note" role="status">{ notes }</span>
                { news }
            </p>
        </>
    }
}

/// Says whose stones the editor places, or that it erases.
pub fn editing_status<S: GameView>(model: &GameModel<S>) -> Html {
    let Some(player) = model.next_stone() else {
        return sentence(text::erasing().into());
    };
    let placing = text::placing(model.names().player(player));
    Html::from_iter([S::chip(model, player), sentence(placing)])
}

/// Says how the table stands, or how the game has ended, or else whose turn it is.
pub fn playing_status<S: GameView>(app: &GameApp<S>) -> Html {
    let model = app.model();
    match (model.table_status(), model.names().banner()) {
        (Some(status), _) => live::status(app, status),
        (None, Some(banner)) => result(app, banner),
        (None, None) => turn(app),
    }
}

/// Outside Study, the reason is among the news, and the offers are under the podium.
fn result<S: GameView>(app: &GameApp<S>, banner: Banner) -> Html {
    let model = app.model();
    html! {
        <>
            if let Some(reason) = banner.reason.filter(|_| !model.is_for_playing()) {
                <span class="reason">{ format!("{reason}. ") }</span>
            }
            { banner.player.map(|player| S::chip(&model, player)) }
            { sentence(banner.sentence) }
            if model.podium().is_none() {
                { offers_after_game(app) }
            }
        </>
    }
}

/// A bot or a hint may have something to say instead.
fn turn<S: GameView>(app: &GameApp<S>) -> Html {
    let model = app.model();
    let control = model.control();
    let bots = &model.page.bots;
    let game = model.document();
    let said = match (bots.task(), bots.hint()) {
        (Some(Task::Move(_)), _) => text::thinking(model.names().mover()),
        (Some(Task::Hint), _) => text::seeking_hint().into(),
        (None, Some(advice)) => model.names().hint(advice),
        (None, None) => model.names().whose_turn(),
    };
    let mut parts = vec![
        S::chip(&model, game.turn()),
        face_of(game, game.seat_to_move()),
        sentence(said),
    ];

    let is_waiting = control.is_bots_turn() || (control.has_clock_started() && bots.is_paused());
    // In a review no bot moves and no clock runs.
    let may_run = !model.page.reviewer.is_open();
    let stop = app.callback(|()| Action::Stop);
    if bots.task().is_some() {
        parts.push(small_button(text::stop(), false, stop));
    } else if may_run && is_waiting {
        parts.push(play_button(app, text::resume(), PlayAction::Resume));
    } else if may_run && control.has_clock_started() {
        parts.push(small_button(text::pause(), false, stop));
    }
    for offered in game.moves_on_offer().filter(|_| !control.is_bots_turn()) {
        parts.push(play_button(
            app,
            offer_of(offered, game.rules()),
            PlayAction::Move(offered),
        ));
    }
    Html::from_iter(parts)
}
