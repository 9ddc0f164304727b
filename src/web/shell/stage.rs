//! The viewport, and what floats over it.

use yew::prelude::*;

use crate::app::{Action, CameraMove, Export, FileAction, Notice, ScreenAction};
use crate::text;
use crate::web::PageView;
use crate::web::runtime::App;
use crate::web::viewport::Viewport;
use crate::web::widgets::{Icon, ToolButton, small_button};

pub fn stage<P: PageView>(app: &App<P>, label: &'static str, status: Html, tools: Html) -> Html {
    let model = app.model();
    let pointed_at = model.shell.pointer.pointed_at();
    let pointed_at = pointed_at.map(|cell| model.page.describe_cell(&model.shell, cell));
    let zoom_in = app.callback(|()| CameraMove::zoom_in(None));
    let zoom_out = app.callback(|()| CameraMove::zoom_out(None));
    html! {
        <main class={classes!("stage", model.shell.pointer.aim().map(|_| "aiming"))}>
            <Viewport<P> {label} />
            <div class="messages">
                <div class="status">{ status }</div>
                { notices(app) }
            </div>
            if let Some((name, contents)) = pointed_at {
                <p class="readout">
                    <b>{ name.trim_matches(['(', ')']) }</b>
                    { " " }
                    <span>{ contents }</span>
                </p>
            }
            <div
                class="view-tools"
                role="group"
                aria-label={text::view()}
            >
                <ToolButton icon={Icon::Plus} label={text::zoom_in()} onclick={zoom_in} />
                <ToolButton icon={Icon::Minus} label={text::zoom_out()} onclick={zoom_out} />
                <ToolButton
                    icon={Icon::Fit}
                    label={text::fit()}
                    onclick={app.callback(|()| Action::Fit)}
                />
                { tools }
            </div>
        </main>
    }
}

fn notices<P: PageView>(app: &App<P>) -> Html {
    let model = app.model();
    let dismiss = app.callback(|()| ScreenAction::DismissNotice);
    let notice = match model.shell.screen.notice().cloned() {
        Some(Notice::Problem(problem)) => html! {
            <div class="notice problem">
                <span>{ problem }</span>
                <ToolButton icon={Icon::Close} label={text::dismiss()} onclick={dismiss} />
            </div>
        },
        // The key makes each remark a new element, whose animation starts afresh.
        Some(Notice::Remark(remark)) => html! {
            <div
                key={remark.clone()}
                class="notice remark"
                onclick={dismiss.reform(|_| ())}
                onanimationend={dismiss.reform(|_| ())}
            >
                { remark }
            </div>
        },
        Some(Notice::Readings(readings)) => html! {
            <div class="notice guess">
                <span>{ readings.remarks.clone() }</span>
                { super::readings::choices(&readings, &app.callback(FileAction::Reread)) }
                <ToolButton icon={Icon::Close} label={text::dismiss()} onclick={dismiss} />
            </div>
        },
        None => Html::default(),
    };
    html! {
        <div role="alert">
            if model.is_saving_failing() {
                <div class="notice problem">
                    <span>{ text::not_saved() }</span>
                    { small_button(text::save_file(), false, app.callback(|()| FileAction::Export(Export::Record))) }
                </div>
            }
            { notice }
        </div>
    }
}
