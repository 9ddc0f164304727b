//! The field for one command, with the earlier ones under the arrow keys.

use std::rc::Rc;

use js_sys::JsString;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::App;
use crate::app::filotto::ConsoleAction;
use crate::text;
use crate::web::browser;
use crate::web::runtime::use_app;

#[derive(Default)]
struct Recall {
    /// How many commands back the field is.
    steps_back: usize,
    /// What was typed before going back.
    draft: String,
}

impl Recall {
    fn on_key(&mut self, event: &KeyboardEvent, prompts: &[String]) {
        let field: HtmlInputElement = event.target_unchecked_into();
        if self.steps_back == 0 {
            self.draft = field.value();
        }
        self.steps_back = match event.key().as_str() {
            "ArrowUp" => (self.steps_back + 1).min(prompts.len()),
            "ArrowDown" => self.steps_back.saturating_sub(1),
            _ => return,
        };
        event.prevent_default();
        field.set_value(
            prompts
                .get(prompts.len() - self.steps_back)
                .unwrap_or(&self.draft),
        );
    }
}

#[component]
pub fn Prompt() -> Html {
    let app: App = use_app();
    let recall = use_mut_ref(Recall::default);
    let field = use_node_ref();
    let onkeydown = {
        let app = app.clone();
        let recall = recall.clone();
        move |event| {
            recall
                .borrow_mut()
                .on_key(&event, app.model().page.own.console.prompts())
        }
    };
    let onsubmit = app.submit_callback({
        let app = app.clone();
        let field = field.clone();
        move |_| {
            let field: HtmlInputElement = field.cast()?;
            let line = field.value();
            if line.trim().is_empty() {
                return None;
            }
            // A busy board refuses the line, which then stays to be sent again.
            if !app.model().is_busy() {
                recall.take();
                field.set_value("");
            }
            Some(ConsoleAction::Prompt(line).into())
        }
    });
    // The field would join the lines, so they run at once, as in a terminal.
    let onpaste = {
        let app = app.clone();
        move |event: Event| {
            let has_lines = |text: &JsString| {
                ["\n", "\r"]
                    .iter()
                    .any(|ending| text.trim().includes(ending, 0))
            };
            if let Some(text) = browser::pasted_text(&event).filter(has_lines) {
                event.prevent_default();
                app.read_pasted(text, |pasted| {
                    ConsoleAction::Prompt(Rc::unwrap_or_clone(pasted.text)).into()
                });
            }
        }
    };
    html! {
        <form class="prompt" {onsubmit}>
            <input
                ref={field}
                aria-label={text::prompt()}
                placeholder={text::prompt()}
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                {onkeydown}
                {onpaste}
            />
        </form>
    }
}
