//! The status over the board.

use yew::prelude::*;

use crate::app::game::{Banner, Mode, PageRules, PlayAction, Task};
use crate::app::{Action, Travel};
use crate::play::Move;
use crate::text;
use crate::web::review::review_button;
use crate::web::widgets::SmallButton;
use crate::web::{GameApp, GameModel, GameView, live};

pub fn sentence(text: String) -> Html {
    html! { <span class="sentence">{ text }</span> }
}

/// Says whose stones the editor places, or that it erases.
pub fn editing_status<S: GameView>(model: &GameModel<S>) -> Html {
    let Some(player) = model.next_stone() else {
        return sentence(text::erasing().into());
    };
    let placing = text::placing(model.names().player(player));
    html! { <>{ S::chip(model, player) }{ sentence(placing) }</> }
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

fn button<S: GameView>(app: &GameApp<S>, label: &'static str, action: PlayAction) -> Html {
    let primary = action == PlayAction::Rematch;
    html! { <SmallButton {label} {primary} onclick={app.callback(move |()| action.clone())} /> }
}

fn result<S: GameView>(app: &GameApp<S>, banner: Banner) -> Html {
    let model = app.model();
    let game = model.document();
    let control = model.control();
    let is_playing = control.mode == Mode::Play && !model.page.reviewer.is_open();
    let offers_rematch = is_playing && model.offers_rematch();
    html! {
        <>
            if let Some(reason) = banner.reason {
                <span class="reason">{ format!("{reason}. ") }</span>
            }
            { banner.player.map(|player| S::chip(&model, player)) }
            { sentence(banner.sentence) }
            if let Some(aside) = banner.aside {
                <small class="soft">{ aside }</small>
            }
            <span class="offers">
                if game.shown().outcome.is_some() || game.outcome().is_some() {
                    { review_button(app) }
                }
                if offers_rematch {
                    { button(app, text::rematch(), PlayAction::Rematch) }
                }
                if offers_rematch && game.teams().is_some() {
                    { button(app, text::rematch_with_new_teams(), PlayAction::Reshuffle) }
                }
                if offers_rematch && control.may_take_back() {
                    <SmallButton label={text::take_back()} onclick={app.callback(|()| Travel::Undo)} />
                }
                if S::OFFERS_PLAY_ON && is_playing && game.shown().may_play_on() {
                    { button(app, text::play_on(), PlayAction::PlayOn) }
                }
            </span>
        </>
    }
}

/// A bot or a hint may have something to say instead.
fn turn<S: GameView>(app: &GameApp<S>) -> Html {
    let model = app.model();
    let control = model.control();
    let bots = &model.page.bots;
    let mover = model.document().turn();
    let name = model.names().mover();
    let said = match (bots.task(), bots.hint()) {
        (Some(Task::Move(_)), _) => text::thinking(name),
        (Some(Task::Hint), _) => text::seeking_hint().into(),
        (None, Some(advice)) => model.names().hint(advice),
        (None, None) => text::to_move(name),
    };
    let is_waiting = control.is_bots_turn() || (control.has_clock_started() && bots.is_paused());
    // In a review no bot moves and no clock runs.
    let may_run = !model.page.reviewer.is_open() && bots.hint().is_none();
    let onclick = app.callback(|()| Action::Stop);
    html! {
        <>
            { S::chip(&model, mover) }
            { sentence(said) }
            if bots.task().is_some() {
                <SmallButton label={text::stop()} {onclick} />
            } else if may_run && is_waiting {
                { button(app, text::resume(), PlayAction::Resume) }
            } else if may_run && control.has_clock_started() {
                <SmallButton label={text::pause()} {onclick} />
            }
            if model.document().check(Move::Swap).is_ok() && !control.is_bots_turn() {
                { button(app, text::swap(), PlayAction::Move(Move::Swap)) }
            }
            if let Some(countdown) = S::Rules::countdown(model.document()) {
                <small class="note">{ countdown }</small>
            }
        </>
    }
}
