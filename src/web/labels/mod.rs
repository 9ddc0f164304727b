//! How the Labels page looks.

mod answer;
mod city;
mod columns;
mod convert;
mod dialogs;
mod map;
mod paint;
mod sheet;

pub use sheet::add_font;

use web_sys::{File, HtmlCanvasElement};
use yew::prelude::*;

use super::PageView;
use super::runtime;
use super::shell::{Section, Shell, export_row, step_arrows, step_list};
use super::viewport::Frame;
use super::widgets::{DialogContent, Icon, ToolButton, small_button};
use crate::app::labels::{Action, ExportKind, Labels, LabelsAction, Model};
use crate::app::{Dialog, Panel};
use crate::text;

type App = runtime::App<Labels>;

impl PageView for Labels {
    fn view(app: &App) -> Html {
        whole_page(app)
    }

    fn paint(frame: &Frame, model: &Model) {
        paint::paint(frame, model);
    }

    async fn convert(file: &File, text: &str) -> Result<Option<File>, String> {
        convert::convert(file, text).await
    }

    fn whole_picture(model: &Model) -> Option<HtmlCanvasElement> {
        sheet::picture(model.open_map())
    }
}

fn whole_page(app: &App) -> Html {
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
    let export = |label: &'static str, about: &'static str, kind: ExportKind| {
        let onclick = app.callback(move |()| LabelsAction::Export(kind));
        export_row(label, about, onclick)
    };
    let exports = html! {
        if is_chart {
            { export("SVG", text::about_sheet_svg(), ExportKind::Svg) }
            { export("PNG", text::about_sheet_png(), ExportKind::Png) }
            { export("CSV", text::about_csv(), ExportKind::Csv) }
            { export("GeoJSON", text::about_geojson(), ExportKind::GeoJson) }
        } else {
            { export("MAPS.OUT", text::about_answer(), ExportKind::Answer) }
            { export("MAPS.DAT", text::about_cities(), ExportKind::Cities) }
            { export("SVG", text::about_svg(), ExportKind::Svg) }
        }
    };
    let content = |title, body| Some(DialogContent::new(title, body));
    let dialog = match model.shell.screen.dialog() {
        Some(Dialog::New) => content(text::new_map(), html! { <dialogs::NewMap /> }),
        Some(Dialog::Columns) => content(text::columns(), columns::columns_form(app)),
        Some(Dialog::Help) => content(text::help(), dialogs::help()),
        _ => None,
    };
    html! {
        <Shell<Labels>
            subtitle={model.open_map().subtitle()}
            new_label={text::new_map()}
            board_label={words.viewport}
            file_kinds={text::labels_file_kinds()}
            status={status(app)}
            {tools}
            panels={words.panels}
            {exports}
            {dialog}
        >
            if is_chart {
                { map::map_panel(app) }
            } else {
                { answer::answer_panel(app) }
            }
            { city::city_panel(app) }
            { history_panel(app) }
        </Shell<Labels>>
    }
}

fn status(app: &App) -> Html {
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
                { small_button(text::stop(), false, app.callback(|()| Action::Stop)) }
            }
        </>
    }
}

fn history_panel(app: &App) -> Html {
    let describe = |model: &Model, step| {
        html! { <span class="name">{ model.open_map().describe_step(step) }</span> }
    };
    html! {
        <Section<Labels> panel={Panel::History}>
            <div class="panel-head">
                <h2>{ text::move_list() }</h2>
                { step_arrows(app) }
            </div>
            { step_list(app, describe) }
        </Section<Labels>>
    }
}
