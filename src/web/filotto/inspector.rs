//! What the inspector says of the cell that someone points at.

use yew::prelude::*;

use super::App;
use crate::app::Panel;
use crate::app::filotto::{Filotto, Highlight, LookAction};
use crate::text;
use crate::web::runtime::use_app;
use crate::web::shell::Section;
use crate::web::widgets::Switch;

#[component]
pub fn InspectorPanel() -> Html {
    let app: App = use_app();
    let model = app.model();
    // Only the keyboard's and a finger's cell are read out. A mouse passes over too many.
    let is_read_out = model.hover.is_none() && model.cursor.is_some();
    html! {
        <Section<Filotto> panel={Panel::Inspector}>
            <div class="panel-head">
                <h2>{ text::inspector() }</h2>
                <Switch
                    label={text::draw_reasons()}
                    is_on={model.page.settings.shows(Highlight::Reasons)}
                    ontoggle={app.callback(|()| LookAction::Toggle(Highlight::Reasons))}
                />
            </div>
            <div
                class={if model.findings().is_some() { "findings" } else { "findings soft" }}
                tabindex="0"
                aria-live={is_read_out.then_some("polite")}
            >
                for sentence in model.describe_findings() {
                    <p>{ sentence }</p>
                }
            </div>
        </Section<Filotto>>
    }
}
