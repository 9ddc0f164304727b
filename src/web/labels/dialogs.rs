//! The form for another map, and the help.

use yew::prelude::*;

use super::App;
use crate::app::labels::{BuiltIn, LabelsAction};
use crate::labels::MAX_SIZE;
use crate::text;
use crate::web::browser;
use crate::web::runtime::use_app;
use crate::web::shell::{key_help, open_file_button};
use crate::web::widgets::{Field, Preset};

const EXAMPLE: &str = "2\n500 500 8 16 Cape Town\n540 510 8 16 Paarl";

#[component]
pub fn NewMap() -> Html {
    let app: App = use_app();
    let model = app.model();
    let size_at_first = use_memo((), |()| model.page.typed_map.size());
    let built_in = |map: BuiltIn| {
        html! {
            <Preset
                name={map.name()}
                about={map.description()}
                autofocus={map == BuiltIn::ALL[0]}
                onclick={app.callback(move |()| LabelsAction::OpenBuiltIn(map))}
            />
        }
    };
    let type_map =
        app.callback(|event: InputEvent| LabelsAction::TypeMap(browser::value_of(&event)));
    let set_size = app.callback(|event: InputEvent| {
        LabelsAction::SetMapSize(browser::value_of(&event).parse().ok())
    });
    let onsubmit = app.submit_callback(|_| Some(LabelsAction::OpenTypedMap.into()));
    html! {
        <form class="new-map" {onsubmit}>
            <p class="soft">{ text::about_spreadsheets() }</p>
            <div class="presets">{ for BuiltIn::ALL.map(built_in) }</div>
            <p class="soft">{ text::own_map() }</p>
            <textarea
                class="their-output"
                aria-label={text::map()}
                placeholder={EXAMPLE}
                wrap="off"
                spellcheck="false"
                autocapitalize="off"
                value={model.page.typed_map.text().to_string()}
                oninput={type_map}
            />
            <p class="fault" role="alert">{ model.page.typed_map.fault().map(String::from) }</p>
            <footer>
                <Field label={text::map_size()}>
                    <input
                        type="number"
                        min="1"
                        max={MAX_SIZE.to_string()}
                        ~defaultValue={size_at_first.to_string()}
                        oninput={set_size}
                    />
                </Field>
                { open_file_button(&app, text::open_file(), "button") }
                <button class="primary">{ text::open() }</button>
            </footer>
        </form>
    }
}

pub fn help() -> Html {
    html! {
        <div class="help">
            <p>{ text::about_spreadsheets() }</p>
            <p>{ text::about_charts() }</p>
            <p>{ text::about_labels_rules() }</p>
            <p>{ text::about_solver() }</p>
            <p>{ text::about_editing() }</p>
            { key_help(&[
                ("Enter", text::key_select()),
                ("Delete", text::key_remove()),
                (", .", text::key_cities()),
                ("a s", text::key_labels_tools()),
            ]) }
        </div>
    }
}
