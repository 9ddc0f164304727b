//! How the Labels page looks.

mod answer;
mod city;
mod columns;
mod dialogs;
mod map;
mod paint;
mod sheet;

pub use sheet::add_font;

use web_sys::HtmlCanvasElement;
use yew::prelude::*;

use super::PageView;
use super::runtime::{self, use_app};
use super::shell::{ExportRow, Section, Shell, StepArrows, StepList};
use super::viewport::Frame;
use super::widgets::{DialogContent, Icon, SmallButton, ToolButton};
use crate::app::labels::{Action, ExportKind, Labels, LabelsAction, Model};
use crate::app::{Dialog, Panel};
use crate::{Cell, text};

type App = runtime::App<Labels>;

impl PageView for Labels {
    fn view() -> Html {
        html! { <LabelsPage /> }
    }

    fn paint(frame: &Frame, model: &Model) {
        paint::paint(frame, model);
    }

    fn name_of_cell(model: &Model, cell: Cell) -> String {
        model.open_map().describe_cell(cell).0
    }

    fn contents_of_cell(model: &Model, cell: Cell) -> String {
        model.open_map().describe_cell(cell).1.into()
    }

    fn whole_picture(model: &Model) -> Option<HtmlCanvasElement> {
        sheet::picture(model.open_map())
    }
}

#[component]
fn LabelsPage() -> Html {
    let app: App = use_app();
    let model = app.model();
    let is_chart = model.page.scene.layout().is_some();
    let words = model.open_map().words();
    let add_city = app.callback(|()| LabelsAction::ToggleAdding);
    let tools = html! {
        <ToolButton
            icon={Icon::Pin}
            label={words.add}
            pressed={model.page.selection.is_adding()}
            onclick={add_city}
        />
    };
    let export_row = |label: &'static str, about: &'static str, kind: ExportKind| {
        let onclick = app.callback(move |()| LabelsAction::Export(kind));
        html! { <ExportRow {label} {about} {onclick} /> }
    };
    let exports = html! {
        if is_chart {
            { export_row("SVG", text::about_sheet_svg(), ExportKind::Svg) }
            { export_row("PNG", text::about_sheet_png(), ExportKind::Png) }
            { export_row("CSV", text::about_csv(), ExportKind::Csv) }
            { export_row("GeoJSON", text::about_geojson(), ExportKind::GeoJson) }
        } else {
            { export_row("MAPS.OUT", text::about_answer(), ExportKind::Answer) }
            { export_row("MAPS.DAT", text::about_cities(), ExportKind::Cities) }
            { export_row("SVG", text::about_svg(), ExportKind::Svg) }
        }
    };
    let content = |title, body| Some(DialogContent::new(title, body));
    let dialog = match model.shell.screen.dialog() {
        Some(Dialog::New) => content(text::new_map(), html! { <dialogs::NewMap /> }),
        Some(Dialog::Columns) => content(text::columns(), html! { <columns::ColumnsForm /> }),
        Some(Dialog::Help) => content(text::help(), html! { <dialogs::Help /> }),
        _ => None,
    };
    html! {
        <Shell<Labels>
            subtitle={model.open_map().subtitle()}
            new_label={text::new_map()}
            board_label={words.viewport}
            file_kinds={text::labels_file_kinds()}
            status={html! { <Status /> }}
            {tools}
            panels={words.panels}
            {exports}
            {dialog}
        >
            if is_chart {
                <map::MapPanel />
            } else {
                <answer::AnswerPanel />
            }
            <city::CityPanel />
            <HistoryPanel />
        </Shell<Labels>>
    }
}

#[component]
fn Status() -> Html {
    let app: App = use_app();
    let model = app.model();
    let sentence = if model.page.selection.is_adding() {
        model.open_map().words().adding.into()
    } else {
        model.open_map().describe_answer()
    };
    html! {
        <>
            <span class="sentence">{ sentence }</span>
            if model.open_map().is_solving() {
                <progress aria-label={text::solving()} />
                <SmallButton label={text::stop()} onclick={app.callback(|()| Action::Stop)} />
            }
        </>
    }
}

#[component]
fn HistoryPanel() -> Html {
    let app: App = use_app();
    let describe = move |step| html! { <span class="name">{ app.model().open_map().describe_step(step) }</span> };
    html! {
        <Section<Labels> panel={Panel::History}>
            <div class="panel-head"><h2>{ text::move_list() }</h2><StepArrows<Labels> /></div>
            <StepList<Labels> {describe} />
        </Section<Labels>>
    }
}
