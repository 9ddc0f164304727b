//! Undo, Redo, and the list of steps with its branches.

use std::ops::Range;

use yew::prelude::*;

use crate::app::{Action, Document, Model, Panel, ScrollRequest, Travel};
use crate::play::history::{ListRow, StepId};
use crate::text;
use crate::web::PageView;
use crate::web::runtime::App;
use crate::web::widgets::{Arrows, Icon, LongList, ToolButton};

const ROW_HEIGHT: f64 = 28.0;

pub fn undo_buttons<P: PageView>(app: &App<P>) -> Html {
    let model = app.model();
    let undo = app.callback(|()| Travel::Undo);
    let redo = app.callback(|()| Travel::Redo);
    html! {
        <>
            <ToolButton
                icon={Icon::Undo}
                label={text::undo()}
                enabled={model.shell.library.can_undo()}
                onclick={undo}
            />
            <ToolButton
                icon={Icon::Redo}
                label={text::redo()}
                enabled={model.shell.library.can_redo()}
                onclick={redo}
            />
        </>
    }
}

pub fn step_arrows<P: PageView>(app: &App<P>) -> Html {
    let model = app.model();
    let history = model.document().history();
    html! {
        <Arrows
            first_label={text::first_move()}
            previous_label={text::previous_move()}
            next_label={text::next_move()}
            last_label={text::last_move()}
            is_at_start={history.shown() == StepId::ROOT}
            is_at_end={history.shown() == history.tip()}
            ontravel={app.callback(Action::Travel)}
        />
    }
}

/// Renders what a step did.
type Describe<P> = fn(&Model<P>, StepId) -> Html;

pub fn step_list<P: PageView>(app: &App<P>, describe: Describe<P>) -> Html {
    let model = app.model();
    let history = model.document().history();
    let all_rows = history.list_rows();
    let count = all_rows.len();
    let shown_row = all_rows
        .iter()
        .position(|&row| row == ListRow::Step(history.shown()));
    // On a phone the list has no height to scroll in until its sheet is opened.
    let reveal = shown_row.map(|row| ScrollRequest {
        place: row..row + 1,
        count: matches!(
            model.shell.screen.panel(),
            Some(Panel::Moves | Panel::History)
        )
        .into(),
    });
    let rows = {
        let app = app.clone();

        move |range: Range<usize>| -> Html {
            all_rows[range]
                .iter()
                .map(|&row| step_row(&app, row, describe))
                .collect()
        }
    };
    html! {
        <LongList
            class="steps"
            label={text::move_list()}
            {count}
            row_height={ROW_HEIGHT}
            {rows}
            {reveal}
        />
    }
}

/// The arrow keys reach the steps of the line, so only a branch is a stop for the Tab key.
fn step_row<P: PageView>(app: &App<P>, row: ListRow, describe: Describe<P>) -> Html {
    let model = app.model();
    let history = model.document().history();
    let (ListRow::Step(step) | ListRow::Branch(step)) = row;
    // Yew may put a list's render off, and another document may be open by then.
    if !history.contains(step) {
        return Html::default();
    }
    let is_branch = row == ListRow::Branch(step);
    let is_undone = history.depth(step) > history.depth(history.shown());
    let is_in_variation = history.played_end().is_some() && !history.is_played(step);
    let about_branch = || {
        if history.is_played(step) {
            return text::as_played().into();
        }
        text::steps(history.on_from(step).count() as u64)
    };
    html! {
        <button
            type="button"
            class={classes!(is_undone.then_some("undone"), is_branch.then_some("branch"), is_in_variation.then_some("variation"))}
            tabindex={if is_branch { "0" } else { "-1" }}
            title={is_branch.then(text::another_line)}
            aria-current={(step == history.shown()).then_some("step")}
            onclick={app.callback(move |_| Travel::To(step))}
        >
            <span class="ordinal">
                if is_branch {
                    { text::or() }
                } else {
                    { history.number(step) }
                }
            </span>
            { describe(&model, step) }
            if is_branch {
                <small>{ about_branch() }</small>
            }
        </button>
    }
}
