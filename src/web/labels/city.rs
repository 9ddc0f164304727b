//! The selected city's panel: the places for its label, and a form that changes it.

use web_sys::FormData;
use yew::prelude::*;

use super::App;
use super::map::name_list;
use crate::app::labels::{Edit, Labels, LabelsAction};
use crate::labels::chart::{INFINITE, MAX_NAME_LENGTH, Point, coordinate_text};
use crate::labels::project::{Change, Source};
use crate::labels::table::Role;
use crate::labels::{City, Position};
use crate::text;
use crate::web::browser;
use crate::web::shell::Section;
use crate::web::widgets::{
    Field, Icon, Preset, ToolButton, labelled_switch, segment, small_button,
};

/// As they lie around the city.
const CORNERS: [Position; 4] = [
    Position::TopLeft,
    Position::TopRight,
    Position::BottomLeft,
    Position::BottomRight,
];
const ALL_ROUND: [Position; 8] = [
    Position::TopLeft,
    Position::Top,
    Position::TopRight,
    Position::Left,
    Position::Right,
    Position::BottomLeft,
    Position::Bottom,
    Position::BottomRight,
];
/// As they come in a line of the map.
const FIELD_NAMES: [&str; 5] = ["X", "Y", "W", "H", "name"];

pub fn city_panel(app: &App) -> Html {
    let model = app.model();
    let selected = model.page.selection.city();
    let words = model.open_map().words();
    let heading = match selected {
        Some(index) => (words.numbered)(index + 1),
        None => words.panel.name().into(),
    };
    let has_cities = model.open_map().source.city_count() > 0;
    let step = |icon: Icon, label: &'static str, action: fn(()) -> LabelsAction| {
        html! { <ToolButton {icon} {label} enabled={has_cities} onclick={app.callback(action)} /> }
    };
    let toggle_moving = app.callback(|()| LabelsAction::ToggleMoving);
    html! {
        <Section<Labels> panel={words.panel}>
            <div class="panel-head">
                <h2>{ heading }</h2>
                if let Some(index) = selected {
                    <ToolButton
                        icon={Icon::Trash}
                        label={text::remove()}
                        onclick={app.callback(move |()| Edit::Make(Change::Remove(index)))}
                    />
                }
                { step(Icon::Back, words.previous, |()| LabelsAction::SelectPrevious) }
                { step(Icon::Forward, words.next, |()| LabelsAction::SelectNext) }
            </div>
            { search(app) }
            if let Some(index) = selected {
                { details(app, index) }
                { labelled_switch(text::move_by_dragging(), model.page.selection.movable().is_some(), toggle_moving) }
            } else {
                <p class="soft">{ words.none_selected }</p>
            }
        </Section<Labels>>
    }
}

fn search(app: &App) -> Html {
    let search = &app.model().page.search;
    let first = search.found().first().copied();
    let oninput = app.callback(|event: InputEvent| LabelsAction::Search(browser::value_of(&event)));
    let onsubmit = app.submit_callback(move |_| Some(LabelsAction::Select(first?).into()));
    html! {
        <>
            <form role="search" {onsubmit}>
                <input
                    type="search"
                    aria-label={text::find_by_name()}
                    placeholder={text::find_by_name()}
                    value={search.query().to_owned()}
                    {oninput}
                />
            </form>
            if first.is_some() {
                { name_list(app, text::find_by_name(), |page| page.search.found()) }
            } else if !search.query().trim().is_empty() {
                <p class="soft">{ text::no_such_name() }</p>
            }
        </>
    }
}

/// Forces a point's name on or off, and lets a dragged one go.
fn naming(app: &App, index: usize, point: &Point) -> Html {
    let choice = |label, is_named| {
        let point = Point {
            is_named,
            ..point.clone()
        };
        let onclick = app.callback(move |()| Edit::Point(index, point.clone()));
        (label, is_named, onclick)
    };
    let choices = [
        choice(text::named_if_room(), None),
        choice(text::named_always(), Some(true)),
        choice(text::named_never(), Some(false)),
    ];
    let dragged = app.model().document().draft().pins[index].filter(|pin| pin.is_dragged());
    html! {
        <>
            <div class="segments" role="group" aria-label={text::naming()}>
                { for choices.map(|(label, is_named, onclick)| segment(label, point.is_named == is_named, onclick)) }
            </div>
            if let Some(pin) = dragged {
                { small_button(text::let_name_go(), false, app.callback(move |()| Edit::TogglePin(index, pin))) }
            }
        </>
    }
}

fn details(app: &App, index: usize) -> Html {
    let place = |position| place(app, index, position);
    match app.model().open_map().source {
        Source::Contest(map) => html! {
            <>
                <div class="presets">{ for CORNERS.map(place) }</div>
                <div>{ city_form(app, index, &map.cities[index]) }</div>
            </>
        },
        Source::Chart(chart) => html! {
            <>
                { naming(app, index, &chart.points[index]) }
                if app.model().page.scene.instance().features[index].weight > 0 {
                    <div class="presets all-round">{ for ALL_ROUND.map(place) }</div>
                }
                <div>
                    { point_form(app, index, &chart.points[index], chart.is_map()) }
                </div>
            </>
        },
    }
}

fn place(app: &App, index: usize, position: Position) -> Html {
    let report = app.model().open_map().report_on_place(index, position);
    html! {
        <Preset
            name={text::labels::position(position)}
            about={report.description}
            pressed={report.is_pinned}
            class={(!report.can_be_pinned).then_some("barred")}
            title={report.can_be_pinned.then(text::pin_here)}
            onclick={app.callback(move |()| Edit::TogglePin(index, position))}
        />
    }
}

/// The browser keeps what is typed in it. Its key makes it a new form when the city has changed.
fn city_form(app: &App, index: usize, city: &City) -> Html {
    let onsubmit = app.submit_callback(move |event| {
        let fields = FormData::new_with_form(&event.target_unchecked_into()).ok()?;
        let words = FIELD_NAMES.map(|name| fields.get(name).as_string().unwrap_or_default());
        Some(Edit::City(index, words.join(" ")).into())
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
            { name_field(city.name(), None) }
            <button>{ text::apply() }</button>
            { number("X", city.x) }
            { number("Y", city.y) }
            { number("W", city.letter_width) }
            { number("H", city.letter_height) }
        </form>
    }
}

fn point_form(app: &App, index: usize, point: &Point, is_map: bool) -> Html {
    let Point { is_named, row, .. } = *point;
    let onsubmit = app.submit_callback(move |event| {
        let fields = FormData::new_with_form(&event.target_unchecked_into()).ok()?;
        let number = |name| fields.get(name).as_string()?.parse().ok();
        let point = Point {
            name: fields.get("name").as_string()?,
            x: number("x")?,
            y: number("y")?,
            priority: number("priority"),
            is_named,
            row,
        };
        Some(Edit::Point(index, point).into())
    });
    let number = |role: Role, name: &'static str, value: Option<f64>| {
        let required = role != Role::Priority;
        let value = value.map(number_text).unwrap_or_default();
        html! {
            <Field label={text::chart::role(role)}>
                <input type="number" step="any" {name} {required} ~defaultValue={value} />
            </Field>
        }
    };
    let [x_role, y_role] = Role::of_coordinates(is_map);
    let Point { name, x, y, .. } = point;
    let priority = point.priority.unwrap_or(f64::NAN);
    html! {
        <form
            key={format!("{index} {x} {y} {priority} {name}")}
            class="city-form of-point"
            {onsubmit}
        >
            { name_field(&point.name, Some(MAX_NAME_LENGTH)) }
            <button>{ text::apply() }</button>
            { number(x_role, "x", Some(point.x)) }
            { number(y_role, "y", Some(point.y)) }
            { number(Role::Priority, "priority", point.priority) }
        </form>
    }
}

fn name_field(name: &str, max_length: Option<usize>) -> Html {
    html! {
        <Field label={text::name()}>
            <input
            name="name"
            autocomplete="off"
            pattern=r".*\S.*"
            maxlength={max_length.map(|length| length.to_string())}
            required={!name.is_empty()}
            ~defaultValue={name.to_owned()}
        />
    </Field>
    }
}

/// A field of numbers takes no `Inf`.
fn number_text(value: f64) -> String {
    if value.abs() == INFINITE {
        format!("{value:e}")
    } else {
        coordinate_text(value)
    }
}
