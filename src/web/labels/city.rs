//! The selected city's panel: its four places, and a form for its line of the map.

use web_sys::FormData;
use yew::prelude::*;

use super::App;
use crate::app::Panel;
use crate::app::labels::{Labels, LabelsAction, text};
use crate::labels::project::Change;
use crate::labels::{City, Corner};
use crate::web::runtime::use_app;
use crate::web::shell::Section;
use crate::web::widgets::{Field, Icon, Preset, ToolButton};

/// As they lie around the city.
const CORNERS: [Corner; 4] = [
    Corner::TopLeft,
    Corner::TopRight,
    Corner::BottomLeft,
    Corner::BottomRight,
];
/// As they come in a line of the map.
const FIELD_NAMES: [&str; 5] = ["X", "Y", "W", "H", "name"];

#[component]
pub fn CityPanel() -> Html {
    let app: App = use_app();
    let model = app.model();
    let selected = model.page.selected;
    let has_cities = !model.map().cities.is_empty();
    let previous = app.callback(|()| LabelsAction::SelectPrevious);
    let next = app.callback(|()| LabelsAction::SelectNext);
    html! {
        <Section<Labels> panel={Panel::City}>
            <div class="panel-head">
                <h2>{ selected.map_or(text::city().into(), |index| text::new_city(index + 1)) }</h2>
                if let Some(index) = selected {
                    <ToolButton
                        icon={Icon::Trash}
                        label={text::remove()}
                        onclick={app.callback(move |()| LabelsAction::Make(Change::Remove(index)))}
                    />
                }
                <ToolButton
                    icon={Icon::Back}
                    label={text::previous_city()}
                    enabled={has_cities}
                    onclick={previous}
                />
                <ToolButton
                    icon={Icon::Forward}
                    label={text::next_city()}
                    enabled={has_cities}
                    onclick={next}
                />
            </div>
            if let Some(index) = selected {
                <div class="presets">{ for CORNERS.map(|corner| place(&app, index, corner)) }</div>
                <div>{ city_form(&app, index, &model.map().cities[index]) }</div>
            } else {
                <p class="soft">{ text::no_city() }</p>
            }
        </Section<Labels>>
    }
}

fn place(app: &App, index: usize, corner: Corner) -> Html {
    let report = app.model().report_on_place(index, corner);
    let change = app.model().toggled_pin(index, corner);
    html! {
        <Preset
            name={text::corner(corner)}
            about={report.description}
            pressed={report.is_pinned}
            class={(!report.can_be_pinned).then_some("barred")}
            title={report.can_be_pinned.then(text::pin_here)}
            onclick={app.callback(move |()| LabelsAction::Make(change.clone()))}
        />
    }
}

/// The browser keeps what is typed in it. Its key makes it a new form when the city has changed.
fn city_form(app: &App, index: usize, city: &City) -> Html {
    let onsubmit = app.filter_callback(move |event: SubmitEvent| {
        event.prevent_default();
        let fields = FormData::new_with_form(&event.target_unchecked_into()).ok()?;
        let words = FIELD_NAMES.map(|name| fields.get(name).as_string().unwrap_or_default());
        let line = words.join(" ");
        Some(LabelsAction::EditCity { city: index, line }.into())
    });
    let number = |name: &'static str, value: u32| {
        html! {
            <Field label={name}>
                <input type="number" {name} required=true ~defaultValue={value.to_string()} />
            </Field>
        }
    };
    html! {
        <form key={format!("{index} {city}")} class="city-form" {onsubmit}>
            <Field label={text::name()}>
                <input
                    name="name"
                    autocomplete="off"
                    pattern=r".*\S.*"
                    required=true
                    ~defaultValue={city.name().to_owned()}
                />
            </Field>
            <button>{ text::apply() }</button>
            { number("X", city.x) }
            { number("Y", city.y) }
            { number("W", city.letter_width) }
            { number("H", city.letter_height) }
        </form>
    }
}
