//! The debugger's controls, the form for another program's output, and the verdict on it.

use yew::prelude::*;

use crate::judge::{CellReason, Fault, is_below_zero};
use crate::script::Verb;
use crate::web::browser::{self, pasted_text, property};
use crate::web::filotto::Store;
use crate::web::filotto::action::{Action, ConsoleAction, LookAction};
use crate::web::filotto::state::{Debugger, Request, State, Suspect, Verdict};
use crate::web::filotto::{text, transfer};
use crate::web::language::grouped;
use crate::web::shell::view::{code_area, open_file, submit, with_arrows};
use crate::web::widgets::{Handler, Icon, On, Tag, button, icon_button, tag, tagged};

fn to_line(line: usize) -> Action {
    ConsoleAction::Debug(Request::Line(line)).into()
}

pub fn stepper(store: &Store, debugger: &Debugger) -> Tag {
    let (line, last) = (debugger.line, debugger.last_line());
    let field = |kind: &'static str, label: &'static str| {
        let oninput =
            store.with(|event: Event| Some(to_line(browser::value_of(&event).parse().ok()?)));
        let field = tag("input")
            .attr("type", kind)
            .attr("min", "0")
            .attr("max", last.to_string())
            .value(line.to_string());
        field
            .label(label)
            .attr("title", label)
            .on(On::oninput, oninput)
    };
    let bar = tag("div.stepper")
        .attr("role", "group")
        .label(text::debugger());
    let labels = [
        text::first_line(),
        text::step_back(),
        text::step_forward(),
        text::last_line(),
    ];
    with_arrows(bar, labels, line, last, &|line| store.on(to_line(line)))
        .with(field("range", text::script_position()))
        .with(field("number", text::run_to_line()))
        .with(icon_button(
            Icon::Close,
            text::close_debugger(),
            true,
            store.on(ConsoleAction::StopDebugging),
        ))
}

pub fn compare_form(store: &Store, state: &State) -> Tag {
    if state.page.console.script.text.length() == 0 {
        return tagged("p", text::nothing_to_compare());
    }
    let onsubmit = store.with(|event: SubmitEvent| {
        event.prevent_default();
        Some(transfer::their_output(property(
            &browser::find(".their-output")?,
            "value",
        )?))
    });
    // A text area would take long to lay a long text out, and nobody reads it there.
    let onpaste = store.with(|event: Event| {
        let long = pasted_text(&event).filter(|text| text.length() > 100_000)?;
        event.prevent_default();
        Some(transfer::their_output(long))
    });
    let field = code_area("textarea.their-output", text::their_output())
        .attr("autofocus", "")
        .on(On::onpaste, onpaste);
    let footer = tag("footer")
        .with(open_file(
            store,
            "label.file.button",
            text::open_file(),
            transfer::open_file,
        ))
        .with(submit(text::compare()));
    tag("form")
        .on(On::onsubmit, onsubmit)
        .with(tagged("p.soft", text::about_compare()))
        .with(field)
        .with(footer)
}

fn because(state: &State, why: CellReason) -> String {
    let would_make = |row: crate::Row| text::would_make(state.name_of(row.player), text::row(row));
    match why {
        CellReason::OffBoard => text::is_off_board().into(),
        CellReason::Free => text::is_free().into(),
        CellReason::Stone(owner) => text::holds_stone(state.name_of(owner)),
        CellReason::Row(row) => would_make(row),
        CellReason::NoRow(player) => text::makes_no_row(state.name_of(player)),
        CellReason::NoRowOfOthers(player) => text::others_make_no_row(state.name_of(player)),
        CellReason::SameBlock(row) => text::same_block(would_make(row)),
        CellReason::OtherBlock(row) => text::other_block(would_make(row)),
    }
}

fn summary(fault: &Fault) -> String {
    let quote = |line: &Option<String>| match line {
        Some(line) => format!("“{}”", line.trim_end().chars().take(60).collect::<String>()),
        None => text::end_of_output().into(),
    };
    match fault {
        Fault::Cells { missing, extra } => {
            text::wrong_cells(grouped(missing.len() as u64), grouped(extra.len() as u64))
        }
        Fault::Repeated(cell) => text::repeated(cell),
        Fault::Order(first, second) => text::wrong_order(first, second),
        Fault::Line {
            found: Some(line), ..
        } if is_below_zero(line) => text::off_board_line(line.trim()),
        Fault::Line { expected, found } => text::wrong_line(quote(expected), quote(found)),
    }
}

/// The reason for the answer to a `v`, while the board shows its moment.
fn win_or_not(state: &State, debugger: &Debugger) -> Option<String> {
    let board = state.game().position();
    let player = debugger
        .fault_on_show()
        .and(debugger.command)
        .filter(|command| command.verb == Verb::Won)?
        .player(board)?;
    Some(
        match board
            .winning_rows()
            .into_iter()
            .find(|row| row.player == player)
        {
            Some(row) => text::has_won(state.name_of(player), text::row(row)),
            None => text::has_not_won(state.name_of(player), board.rules().win_length()),
        },
    )
}

pub fn verdict(store: &Store, state: &State, debugger: &Debugger) -> Option<Tag> {
    let item = |sentence: String, onclick: Handler| {
        tag("li").with(button("button", onclick).with(sentence))
    };
    let (selector, list) = match debugger.verdict.as_ref()? {
        Verdict::Reading(..) => (
            "div.verdict",
            tag("ul").with(tagged("li", text::comparing())),
        ),
        Verdict::Same => (
            "div.verdict.same",
            tag("ul").with(tagged("li", text::outputs_agree())),
        ),
        &Verdict::Differs {
            line,
            ref fault,
            ref suspects,
        } => {
            let reason = win_or_not(state, debugger).unwrap_or_default();
            let headline = item(
                format!(
                    "{} {} {reason}",
                    text::first_difference(line),
                    summary(fault)
                ),
                store.on(to_line(line)),
            );
            let explain = |&Suspect { cell, missing, why }: &Suspect| {
                let why = because(state, why);
                let sentence = if missing {
                    text::missing(cell, why)
                } else {
                    text::extra(cell, why)
                };
                item(
                    sentence,
                    store.on(LookAction::Visit {
                        cell,
                        line: Some(line),
                    }),
                )
            };
            (
                "div.verdict",
                tag("ul")
                    .with(headline)
                    .with_all(suspects.as_deref().unwrap_or_default().iter().map(explain)),
            )
        }
    };
    Some(
        tag(selector)
            .attr("role", "status")
            .label(text::comparison())
            .with(list),
    )
}
