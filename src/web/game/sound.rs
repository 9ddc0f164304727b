//! The one switch for every sound.

use crate::app::Cue;
use yew::prelude::*;

use crate::app::Action;
use crate::text;
use crate::web::widgets::labelled_switch;
use crate::web::{GameApp, GameView};

pub fn sound_switch<S: GameView>(app: &GameApp<S>) -> Html {
    let is_muted = app.speaker().is_muted();
    let ontoggle = app.callback({
        let app = app.clone();
        move |()| {
            app.speaker().set_muted(!is_muted);
            app.speaker().play(Cue::Stone);
            Action::Render
        }
    });
    labelled_switch(text::sound(), !is_muted, ontoggle)
}
