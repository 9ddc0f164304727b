//! The status over the board.

use crate::filotto::RowRule;
use crate::filotto::Variant;
use yew::prelude::*;

use super::App;
use crate::app::filotto::Model;
use crate::app::game::Mode;
use crate::text::{self, grouped};
use crate::web::game::{editing_status, playing_status, sentence};

const MOST_STONES_PICTURED: u64 = 6;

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

/// So many stones side by side, as far as there is room for them.
pub fn goal(model: &Model) -> Html {
    // What swap2 asks for needs the room.
    if model.document().shown().swap2.is_some() {
        return Html::default();
    }
    row_goal(model.document().rules())
}

pub fn row_goal(rules: Variant) -> Html {
    let length = rules.shape.win_length();
    let goal = match rules.row_rule {
        RowRule::Freestyle => text::row_wins_game(grouped(length)),
        RowRule::Exact => text::exact_row_wins_game(grouped(length)),
        RowRule::Renju => text::renju_goal().into(),
    };
    let style = format!("--stones:{}", length.min(MOST_STONES_PICTURED));
    html! {
        <>
            <span class="row" {style} />
            { goal }
        </>
    }
}

fn progress_bar(label: &'static str, progress: f64) -> Html {
    html! {
        <>
            <span>{ label }</span>
            <progress aria-label={label} value={progress.to_string()} />
        </>
    }
}
