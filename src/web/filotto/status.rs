//! The status over the board.

use yew::prelude::*;

use super::App;
use crate::app::game::Mode;
use crate::text;
use crate::web::game::{editing_status, playing_status, sentence};

pub fn status(app: &App) -> Html {
    let model = app.model();
    if let Some(progress) = model.page.own.console.run_progress() {
        return progress_bar(text::running_script(), progress);
    }
    if let Some(progress) = model.shell.library.opening_progress() {
        return progress_bar(text::opening_game(), progress);
    }
    if let Some(debugger) = model.page.own.console.debugger() {
        return sentence(text::reasons::debugger_status(
            debugger.line,
            &debugger.text,
        ));
    }
    let control = model.control();
    match control.mode {
        _ if control.is_live() || model.document().is_over() => playing_status(app),
        Mode::Play => playing_status(app),
        Mode::Edit => editing_status(&model),
        Mode::Inspect => sentence(text::inspecting().into()),
    }
}

fn progress_bar(label: &'static str, progress: f64) -> Html {
    html! {
        <><span>{ label }</span><progress aria-label={label} value={progress.to_string()} /></>
    }
}
