//! What a first visit opens with.

use yew::prelude::*;

use super::App;
use crate::app::Dialog;
use crate::app::filotto::{LookAction, NewGame};
use crate::text;

pub fn welcome(app: &App) -> Html {
    let ladder = app.model().page.ladder;
    let play_computer = app.callback(move |_| NewGame::against_the_computer(ladder));
    let play_together = app.callback(|_| Dialog::New);
    let run_a_script = app.callback(|_| LookAction::FocusEditor);
    html! {
        <div class="welcome stack">
            <p>{ text::about_first_game() }</p>
            <img src="welcome.svg" alt="" width="270" height="210" />
            <button type="button" class="primary" autofocus=true onclick={play_computer}>
                { text::play_computer() }
            </button>
            <button type="button" onclick={play_together}>{ text::play_together() }</button>
            <button type="button" onclick={run_a_script}>{ text::run_a_script() }</button>
        </div>
    }
}
