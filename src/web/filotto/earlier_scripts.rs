//! The scripts that were in the console before.

use yew::prelude::*;

use super::App;
use crate::app::filotto::{ConsoleAction, Script};
use crate::text;
use crate::web::widgets::small_button;

const LINES_QUOTED: usize = 3;

pub fn earlier_scripts(app: &App) -> Html {
    let model = app.model();
    let scripts = model.page.own.console.scripts_on_offer();
    html! {
        <div class="stack">
            <p class="soft">{ text::about_earlier_scripts() }</p>
            <ul class="games">{ for scripts.into_iter().map(|script| entry(app, script)) }</ul>
        </div>
    }
}

fn entry(app: &App, script: &Script) -> Html {
    let first_lines: Vec<&str> = script.excerpt_from(0).take(LINES_QUOTED).collect();
    let chosen = script.clone();
    let onclick = app.callback(move |()| ConsoleAction::BringBack(chosen.clone()));
    html! {
        <li>
            <div>
                <pre>{ first_lines.join("\n") }</pre>
                <p>{ script.description() }</p>
            </div>
            { small_button(text::bring_back(), false, onclick) }
        </li>
    }
}
