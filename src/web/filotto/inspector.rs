//! What the inspector says of the cell that someone points at.

use yew::prelude::*;

use super::App;
use crate::app::Panel;
use crate::app::filotto::{FilottoPage, Highlight, SettingsAction};
use crate::text;
use crate::web::shell::Section;
use crate::web::widgets::switch;

pub fn inspector_panel(app: &App) -> Html {
    let model = app.model();
    // Only the keyboard's and a finger's cell are read out. A mouse passes over too many.
    let is_read_out =
        model.shell.pointer.hover().is_none() && model.shell.pointer.cursor().is_some();
    let draws_reasons = model.page.own.settings.shows(Highlight::Reasons);
    let ontoggle = app.callback(|()| SettingsAction::Toggle(Highlight::Reasons));
    html! {
        <Section<FilottoPage> panel={Panel::Inspector}>
            <div class="panel-head">
                <h2>{ text::inspector() }</h2>
                { switch(draws_reasons, ontoggle, Some(text::draw_reasons())) }
            </div>
            <div
                class={if model.scene().findings.is_some() { "findings" } else { "findings soft" }}
                tabindex="0"
                aria-live={is_read_out.then_some("polite")}
            >
                for sentence in model.scene().describe_findings() {
                    <p>{ sentence }</p>
                }
            </div>
        </Section<FilottoPage>>
    }
}
