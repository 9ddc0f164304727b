//! The debugger's controls, the form for another program's output, and the verdict on it.

use yew::prelude::*;

use super::editor::{pasted_text, property};
use super::fields::{open_file, tagged};
use crate::judge::{Fault, Why};
use crate::script::Verb;
use crate::web::browser;
use crate::web::filotto::action::{Action, ConsoleAction, LookAction};
use crate::web::filotto::state::{Debugger, Request, State, Suspect, Verdict};
use crate::web::filotto::store::Store;
use crate::web::filotto::{text, transfer};
use crate::web::language::grouped;
use crate::web::widgets::{Icon, icon_button};

fn to_line(line: usize) -> Action {
    ConsoleAction::Debug(Request::Line(line)).into()
}

pub fn stepper(store: &Store, debugger: &Debugger) -> Html {
    let (line, last) = (debugger.line, debugger.last_line());
    let go = |icon, label, target: usize| {
        icon_button(icon, label, target != line && target <= last, store.on(to_line(target)))
    };
    let field = |kind: &'static str, label: &'static str| {
        let oninput = store.with(|event: InputEvent| Some(to_line(browser::value_of(&event).parse().ok()?)));
        html! { <input type={kind} min="0" max={last.to_string()} value={line.to_string()} aria-label={label} title={label} {oninput} /> }
    };
    html! {
        <div class="stepper" role="group" aria-label={text::debugger()}>
            {go(Icon::First, text::first_line(), 0)}
            {go(Icon::Back, text::step_back(), line.saturating_sub(1))}
            {go(Icon::Forward, text::step_forward(), line + 1)}
            {go(Icon::Last, text::last_line(), last)}
            {field("range", text::script_position())}
            {field("number", text::run_to_line())}
            {icon_button(Icon::Close, text::close_debugger(), true, store.on(ConsoleAction::StopDebugging))}
        </div>
    }
}

pub fn compare_form(store: &Store) -> Html {
    let onsubmit = store.with(|event: SubmitEvent| {
        event.prevent_default();
        Some(transfer::their_output(property(&browser::find(".their-output")?, "value")?))
    });
    // A text area would take long to lay a long text out, and nobody reads it there.
    let onpaste = store.with(|event: Event| {
        let long = pasted_text(&event).filter(|text| text.length() > 100_000)?;
        event.prevent_default();
        Some(transfer::their_output(long))
    });
    html! {
        <form {onsubmit}>
            {tagged("p", "soft", text::about_compare())}
            <textarea class="their-output" aria-label={text::their_output()} wrap="off" spellcheck="false" autofocus=true {onpaste} />
            <footer>{open_file(store, "button", transfer::open_output)}{tagged("button", "primary", text::compare())}</footer>
        </form>
    }
}

fn because(state: &State, why: Why) -> String {
    let would_make = |row: crate::Row| text::would_make(state.name_of(row.player), text::row(row));
    match why {
        Why::OffBoard => text::is_off_board().into(),
        Why::Free => text::is_free().into(),
        Why::Stone(owner) => text::holds_stone(state.name_of(owner)),
        Why::Row(row) => would_make(row),
        Why::NoRow(player) => text::makes_no_row(state.name_of(player)),
        Why::NoRowOfOthers(player) => text::others_make_no_row(state.name_of(player)),
        Why::OtherBlock(row) => text::other_block(would_make(row)),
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
        Fault::Line { expected, found } => text::wrong_line(quote(expected), quote(found)),
    }
}

/// The reason for the answer to a `v`, while the board shows its moment.
fn win_or_not(state: &State, debugger: &Debugger) -> Option<String> {
    let board = state.game().position();
    let player =
        debugger.fault_on_show().and(debugger.command).filter(|command| command.verb == Verb::Won)?.player(board)?;
    Some(match board.winning_rows().into_iter().find(|row| row.player == player) {
        Some(row) => text::has_won(state.name_of(player), text::row(row)),
        None => text::has_not_won(state.name_of(player), board.rules().win_length()),
    })
}

pub fn verdict(store: &Store, state: &State, debugger: &Debugger) -> Option<Html> {
    let item =
        |sentence: String, onclick: Callback<MouseEvent>| html! { <li><button {onclick}>{sentence}</button></li> };
    let (class, items) = match debugger.verdict.as_ref()? {
        Verdict::Reading(..) => ("verdict", vec![tagged("li", "", text::comparing())]),
        Verdict::Same => ("verdict same", vec![tagged("li", "", text::outputs_agree())]),
        &Verdict::Differs { line, ref fault, ref suspects } => {
            let reason = win_or_not(state, debugger).unwrap_or_default();
            let mut items = vec![item(
                format!("{} {} {reason}", text::first_difference(line), summary(fault)),
                store.on(to_line(line)),
            )];
            for &Suspect { cell, missing, why } in suspects.iter().flatten() {
                let sentence = if missing {
                    text::missing(cell, because(state, why))
                } else {
                    text::extra(cell, because(state, why))
                };
                items.push(item(sentence, store.on(LookAction::Visit { cell, line: Some(line) })));
            }
            ("verdict", items)
        }
    };
    Some(html! { <div {class} role="status" aria-label={text::comparison()}><ul>{for items}</ul></div> })
}
