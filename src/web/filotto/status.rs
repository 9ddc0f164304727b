//! The status over the board.

use yew::prelude::*;

use super::App;
use super::players::chip;
use crate::app::Travel;
use crate::app::filotto::{Filotto, GameAction, Mode, Model};
use crate::filotto::Outcome;
use crate::text;
use crate::web::live;
use crate::web::review::ReviewButton;
use crate::web::runtime::use_app;
use crate::web::shell::TurnStatus;
use crate::web::widgets::SmallButton;

#[component]
pub fn Status() -> Html {
    let app: App = use_app();
    let model = app.model();
    if let Some(progress) = model.page.run_progress() {
        return progress_bar(text::running_script(), progress);
    }
    if let Some(progress) = model.library.opening_progress() {
        return progress_bar(text::opening_game(), progress);
    }
    if let Some(status) = model.table_status() {
        return live::status(&app, status);
    }
    if let Some(debugger) = &model.page.debugger {
        return sentence(text::reasons::debugger_status(
            debugger.line,
            &debugger.text,
        ));
    }
    if let Some(outcome) = model.document().outcome() {
        return result(&app, &model, &outcome);
    }
    match (model.mode(), model.next_stone()) {
        (Mode::Play, Some(player)) => html! {
            <>{ chip(&model, player) }<TurnStatus<Filotto> name={model.name_of(player)} /></>
        },
        (Mode::Edit, Some(player)) => html! {
            <>{ chip(&model, player) }{ sentence(text::placing(model.name_of(player))) }</>
        },
        (Mode::Edit, None) => sentence(text::erasing().into()),
        _ => sentence(text::inspecting().into()),
    }
}

fn sentence(text: String) -> Html {
    html! { <span class="sentence">{ text }</span> }
}

fn progress_bar(label: &'static str, progress: f64) -> Html {
    html! {
        <><span>{ label }</span><progress aria-label={label} value={progress.to_string()} /></>
    }
}

fn result(app: &App, model: &Model, outcome: &Outcome) -> Html {
    let only_winner = match outcome {
        Outcome::Won(winners) if winners.len() == 1 => Some(winners[0]),
        _ => None,
    };
    html! {
        <>
            if let Some(reason) = model.describe_forfeit() {
                <span class="reason">{ format!("{reason}. ") }</span>
            }
            { only_winner.map(|winner| chip(model, winner)) }
            { sentence(model.describe_turn()) }
            <span class="offers">
                <ReviewButton<Filotto> />
                if model.mode() == Mode::Play && model.offers_local_rematch() {
                    <SmallButton
                        label={text::rematch()}
                        primary=true
                        onclick={app.callback(|()| GameAction::Rematch)}
                    />
                    <SmallButton label={text::take_back()} onclick={app.callback(|()| Travel::Undo)} />
                    if model.may_play_on() {
                        <SmallButton
                            label={text::play_on()}
                            onclick={app.callback(|()| GameAction::PlayOn)}
                        />
                    }
                }
            </span>
        </>
    }
}
