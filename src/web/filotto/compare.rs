//! The form for another program's output, and the verdict on it.

use yew::prelude::*;

use super::App;
use crate::app::TextFile;
use crate::app::filotto::{
    Action, CELLS_EXPLAINED, ConsoleAction, DebugRequest, LookAction, Suspect, Verdict,
};
use crate::judge::Fault;
use crate::text;
use crate::web::browser;
use crate::web::widgets::file_button;

/// A text area would take long to lay out a longer text, and nobody reads it there.
const LONGEST_SHOWN: u32 = 100_000;

fn compare_with(output: TextFile) -> Action {
    ConsoleAction::Compare(output).into()
}

pub fn compare_form(app: &App) -> Html {
    if app.model().page.own.console.script().is_empty() {
        return html! { <p>{ text::nothing_to_compare() }</p> };
    }
    let theirs = app.model().page.own.console.their_output().clone();
    let (typed, placeholder) = if theirs.is_editable {
        (theirs.text.to_string(), None)
    } else {
        (
            String::new(),
            Some(text::long_output_kept(text::kilobytes(theirs.text.len()))),
        )
    };
    let oninput =
        app.callback(|event: InputEvent| ConsoleAction::TypeTheirOutput(browser::value_of(&event)));
    let onsubmit = app.submit_callback(|_| Some(ConsoleAction::CompareTyped.into()));
    let onpaste = {
        let app = app.clone();
        move |event: Event| {
            if let Some(text) =
                browser::pasted_text(&event).filter(|text| text.length() > LONGEST_SHOWN)
            {
                event.prevent_default();
                app.read_pasted(text, compare_with);
            }
        }
    };
    let onfile = app.file_callback(compare_with);
    html! {
        <form {onsubmit}>
            <p class="soft">{ text::about_compare() }</p>
            <textarea
                value={typed}
                {placeholder}
                class="their-output"
                aria-label={text::their_output()}
                wrap="off"
                spellcheck="false"
                autocapitalize="off"
                autofocus=true
                {oninput}
                {onpaste}
            />
            <footer>
                { file_button(text::open_file(), "button", onfile) }
                <button class="primary">{ text::compare() }</button>
            </footer>
        </form>
    }
}

pub fn verdict_list(app: &App) -> Html {
    let model = app.model();
    let debugger = model.page.own.console.debugger();
    let Some(verdict) = debugger.and_then(|debugger| debugger.verdict.as_ref()) else {
        return Html::default();
    };
    let items = match verdict {
        Verdict::Reading { .. } => html! { <li>{ text::comparing() }</li> },
        Verdict::Same => html! { <li>{ text::outputs_agree() }</li> },
        Verdict::Differs {
            line,
            fault,
            suspects,
        } => difference(app, *line, fault, suspects.as_deref().unwrap_or_default()),
    };
    let theirs = debugger.and_then(|debugger| debugger.theirs.as_ref());
    let judges_verdict = theirs.and_then(|theirs| theirs.verdict.as_ref());
    let is_fine = matches!(verdict, Verdict::Same) && judges_verdict.is_none();
    html! {
        <div
            class={classes!("verdict", is_fine.then_some("same"))}
            role="status"
            aria-label={text::comparison()}
        >
            <ul>
                if let Some(verdict) = judges_verdict {
                    <li>{ text::judges_verdict(verdict) }</li>
                }
                { items }
            </ul>
        </div>
    }
}

fn difference(app: &App, line: usize, fault: &Fault, suspects: &[Suspect]) -> Html {
    let model = app.model();
    let reason = model.scene().describe_disputed_win().unwrap_or_default();
    let headline = format!(
        "{} {} {reason}",
        text::first_difference(line),
        text::reasons::fault(fault)
    );
    let go_to_line = app.callback(move |_| ConsoleAction::Debug(DebugRequest::Line(line)));
    let go_to_cell = |cell| app.callback(move |_| LookAction::Visit { cell, line });
    let off_board = match fault {
        Fault::Cells { off_board, .. } => &off_board[..],
        _ => &[],
    };
    html! {
        <>
            <li><button type="button" onclick={go_to_line}>{ headline }</button></li>
            for suspect in suspects {
                <li>
                    <button type="button" onclick={go_to_cell(suspect.cell)}>
                        { model.scene().describe_suspect(suspect) }
                    </button>
                </li>
            }
            for cell in off_board.iter().take(CELLS_EXPLAINED) {
                <li>{ text::cell_is_extra(cell, text::is_off_board()) }</li>
            }
        </>
    }
}
