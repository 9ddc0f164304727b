//! A run's output, and the lines that it rejected.

use std::ops::Range;

use yew::prelude::*;

use super::App;
use super::editor::LINE_HEIGHT;
use crate::app::filotto::{ConsoleAction, Debugger, LookAction, TheirOutput};
use crate::judge::{Fault, cell_of};
use crate::script::Diagnostic;
use crate::text::{self, grouped};
use crate::web::widgets::LongList;

/// A cell of a board of up to this size fits half a phone's width.
const LARGEST_WITH_SHORT_LINES: u64 = 100_000_000;

pub fn output(app: &App) -> Html {
    let model = app.model();
    let console = &model.page.own.console;
    let has_long_lines = model.document().shape().size() > LARGEST_WITH_SHORT_LINES;
    let rows = {
        let app = app.clone();
        move |lines: Range<usize>| -> Html {
            let model = app.model();
            let texts = model.page.own.console.transcript().lines_from(lines.start);
            lines
                .zip(texts)
                .map(|(index, text)| output_line(&app, index, &text))
                .collect()
        }
    };
    let theirs = console
        .debugger()
        .and_then(|debugger| debugger.theirs.clone());
    html! {
        <div class={if has_long_lines { "outputs long-lines" } else { "outputs" }}>
            <div>
                if theirs.is_some() {
                    <p aria-hidden="true">{ text::right_output() }</p>
                }
                if let Some(line) = console.stopped_after() {
                    <p>{ text::script_stopped(grouped(line)) }</p>
                }
                if console.has_lost_output() {
                    <p>{ text::output_not_kept() }</p>
                }
                <LongList
                    class="output"
                    label={text::output()}
                    count={console.transcript().line_count()}
                    row_height={f64::from(LINE_HEIGHT)}
                    {rows}
                    reveal={console.output_sought().clone()}
                />
            </div>
            if let Some(theirs) = theirs {
                { their_output(app, theirs) }
            }
        </div>
    }
}

/// It scrolls with the debugger too, since the two outputs agree up to the difference.
fn their_output(app: &App, theirs: TheirOutput) -> Html {
    let count = theirs.line_count;
    let reveal = app.model().page.own.console.output_sought().clone();
    let app = app.clone();
    let rows = move |lines: Range<usize>| -> Html {
        let model = app.model();
        let debugger = model.page.own.console.debugger();
        let row = |(index, text): (usize, &str)| {
            let is_extra =
                debugger.is_some_and(|debugger| debugger.is_extra_in_theirs(index, text));
            html! { <div class={is_extra.then_some("extra")}>{ text }</div> }
        };
        lines
            .clone()
            .zip(theirs.text.excerpt_from(lines.start))
            .map(row)
            .collect()
    };
    html! {
        <div>
            <p aria-hidden="true">{ text::their_output_heading() }</p>
            <LongList
                class="theirs"
                label={text::their_output_heading()}
                {count}
                row_height={f64::from(LINE_HEIGHT)}
                {rows}
                {reveal}
            />
        </div>
    }
}

/// A line that names a cell leads to it.
fn output_line(app: &App, index: usize, text: &str) -> Html {
    let model = app.model();
    let debugger = model.page.own.console.debugger();
    let source = debugger.and_then(|debugger| debugger.source_of(index));
    let debugged = debugger.map(|debugger| debugger.line);
    let is_current = source.is_some() && source == debugged;
    let cell = cell_of(text);
    let is_missing = match (cell, debugger.and_then(Debugger::fault_on_show)) {
        (Some(cell), Some(Fault::Cells { missing, .. })) => {
            is_current && missing.binary_search(&cell).is_ok()
        }
        _ => false,
    };
    let visit = |cell| {
        app.callback(move |_| LookAction::VisitPrinted {
            cell,
            output_line: index,
        })
    };
    html! {
        <div
            class={(source > debugged).then_some("later")}
            aria-current={is_current.then_some("true")}
            data-cell={cell.map(|_| if is_missing { "missing" } else { "" })}
            onclick={cell.map(visit)}
        >
            { text }
        </div>
    }
}

pub fn diagnostics(app: &App) -> Html {
    let model = app.model();
    let console = &model.page.own.console;
    let diagnostics = console.transcript().diagnostics();
    if diagnostics.is_empty() {
        return Html::default();
    }
    let unlisted = console.unlisted_rejections();
    html! {
        <ul class="diagnostics" aria-label={text::diagnostics()}>
            for &Diagnostic { line, ref problem } in diagnostics {
                <li>
                    if console.was_prompted() {
                        { text::script::problem(problem) }
                    } else {
                        <button
                            type="button"
                            onclick={app.callback(move |_| ConsoleAction::GoToLine(line))}
                        >
                            <b>{ text::line(line) }</b>{ ": " }{ text::script::problem(problem) }
                        </button>
                    }
                </li>
            }
            if unlisted > 0 {
                <li>{ text::more_rejected(grouped(unlisted)) }</li>
            }
        </ul>
    }
}
