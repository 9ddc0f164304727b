//! The scripts that were in the console before.

use yew::prelude::*;

use super::App;
use crate::app::filotto::{ConsoleAction, EarlierScript, text};
use crate::web::runtime::use_app;
use crate::web::widgets::SmallButton;

const LINES_QUOTED: usize = 3;

#[component]
pub fn EarlierScripts() -> Html {
    let app: App = use_app();
    let model = app.model();
    html! {
        <div class="stack">
            <p class="soft">{ text::about_earlier_scripts() }</p>
            <ul class="games">
                { for model.page.console.earlier.iter().rev().map(|earlier| entry(&app, earlier)) }
            </ul>
        </div>
    }
}

fn entry(app: &App, &EarlierScript { number, ref script }: &EarlierScript) -> Html {
    let first_lines: Vec<&str> = script.excerpt_from(0).take(LINES_QUOTED).collect();
    let onclick = app.callback(move |()| ConsoleAction::BringBack(number));
    html! {
        <li key={number}>
            <div>
                <pre>{ first_lines.join("\n") }</pre>
                <p>{ text::about_earlier_script(script) }</p>
            </div>
            <SmallButton label={text::bring_back()} {onclick} />
        </li>
    }
}
