//! How the Labels page looks.

mod answer;
mod city;
mod dialogs;
mod paint;

use yew::prelude::*;

use super::PageView;
use super::runtime::{self, use_app};
use super::shell::{ExportRow, Section, Shell, StepArrows, StepList};
use super::viewport::Frame;
use super::widgets::{DialogContent, Icon, SmallButton, ToolButton};
use crate::app::labels::{Action, Labels, LabelsAction, Model, text};
use crate::app::{Dialog, Document, Facts, Panel};

type App = runtime::App<Labels>;

const PANELS: &[Panel] = &[Panel::Answer, Panel::City, Panel::History];

impl PageView for Labels {
    const OPENS_PASTED_TEXT: bool = true;

    fn view() -> Html {
        html! { <LabelsPage /> }
    }

    fn paint(frame: &Frame, model: &Model) {
        paint::paint(frame, model);
    }
}

#[component]
fn LabelsPage() -> Html {
    let app: App = use_app();
    let model = app.model();
    let facts = model.document().facts().description();
    let subtitle = match model.document().title.trim() {
        "" => facts,
        title => format!("{title} · {facts}"),
    };
    let add_city = app.callback(|()| LabelsAction::ToggleAdding);
    let tools = html! {
        <ToolButton
            icon={Icon::Pin}
            label={text::add_city()}
            pressed={model.page.is_adding}
            onclick={add_city}
        />
    };
    let exports = html! {
        <>
            <ExportRow
                label="MAPS.OUT"
                about={text::about_answer()}
                onclick={app.callback(|()| LabelsAction::ExportAnswer)}
            />
            <ExportRow
                label="MAPS.DAT"
                about={text::about_cities()}
                onclick={app.callback(|()| LabelsAction::ExportMap)}
            />
            <ExportRow
                label="SVG"
                about={text::about_svg()}
                onclick={app.callback(|()| LabelsAction::ExportSvg)}
            />
        </>
    };
    let dialog = match model.dialog {
        Some(Dialog::New) => Some(DialogContent::new(
            text::new_map(),
            html! { <dialogs::NewMap /> },
        )),
        Some(Dialog::Help) => Some(DialogContent::new(
            text::help(),
            html! { <dialogs::Help /> },
        )),
        _ => None,
    };
    html! {
        <Shell<Labels>
            {subtitle}
            new_label={text::new_map()}
            board_label={text::viewport()}
            file_kinds={text::file_kinds()}
            status={html! { <Status /> }}
            {tools}
            panels={PANELS}
            {exports}
            {dialog}
        >
            <answer::AnswerPanel />
            <city::CityPanel />
            <HistoryPanel />
        </Shell<Labels>>
    }
}

#[component]
fn Status() -> Html {
    let app: App = use_app();
    let model = app.model();
    let sentence = if model.page.is_adding {
        text::adding().into()
    } else {
        model.describe_answer()
    };
    html! {
        <>
            <span class="sentence">{ sentence }</span>
            if model.is_solving() {
                <progress aria-label={text::solving()} />
                <SmallButton label={text::stop()} onclick={app.callback(|()| Action::Stop)} />
            }
        </>
    }
}

#[component]
fn HistoryPanel() -> Html {
    let app: App = use_app();
    let describe =
        move |step| html! { <span class="name">{ app.model().describe_step(step) }</span> };
    html! {
        <Section<Labels> panel={Panel::History}>
            <div class="panel-head"><h2>{ text::move_list() }</h2><StepArrows<Labels> /></div>
            <StepList<Labels> {describe} />
        </Section<Labels>>
    }
}
