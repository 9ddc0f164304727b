//! What stands for a script that is too large for the editor: a few of its lines, and a field that
//! mends the first of them.

use yew::prelude::*;

use super::App;
use crate::app::filotto::{ConsoleAction, Script};
use crate::text;
use crate::web::browser;
use crate::web::widgets::{Icon, ToolButton};

const EXCERPT_LINES: usize = 12;

/// `first` is the index of the first line shown.
pub fn card(app: &App, script: &Script, first: usize, debugged_line: Option<usize>) -> Html {
    let lines = (first + 1..).zip(script.excerpt_from(first).take(EXCERPT_LINES));
    let remove = app.callback(|()| ConsoleAction::Load(String::new()));
    let copy = app.callback(|()| ConsoleAction::CopyScript);
    let download = app.callback(|()| ConsoleAction::DownloadScript);
    let go_to = |line: usize| app.callback(move |_| ConsoleAction::GoToLine(line as u64));
    html! {
        <div class="card">
            <p>
                <b>{ script.file_name.as_deref().unwrap_or(text::pasted_text()) }</b>
                <span>{ text::kilobytes(script.text.len()) }</span>
                if debugged_line.is_none() {
                    { line_fields(app, script, first) }
                }
                <ToolButton icon={Icon::Copy} label={text::copy_script()} onclick={copy} />
                <ToolButton icon={Icon::Download} label={text::download_script()} onclick={download} />
                <ToolButton icon={Icon::Close} label={text::remove()} onclick={remove} />
            </p>
            <pre>
                for (number, line) in lines {
                    <div
                        aria-current={(debugged_line == Some(number)).then_some("true")}
                        onclick={go_to(number)}
                    >
                        { format!("{number:>7}  {line}") }
                    </div>
                }
            </pre>
        </div>
    }
}

/// The browser keeps what is typed in them, or a render would undo it. Their keys make them new
/// fields when the line has changed.
fn line_fields(app: &App, script: &Script, index: usize) -> Html {
    let line = script.excerpt_from(index).next();
    let go_to = app.filter_callback(|event: Event| {
        let line = browser::value_of(&event).parse().ok()?;
        Some(ConsoleAction::GoToLine(line).into())
    });
    let replace = app
        .callback(move |event: Event| ConsoleAction::ReplaceLine(index, browser::value_of(&event)));
    html! {
        <>
            <input
                key={index}
                type="number"
                min="1"
                ~defaultValue={(index + 1).to_string()}
                aria-label={text::line_to_mend()}
                title={text::line_to_mend()}
                onchange={go_to}
            />
            <input
                key={format!("{index} {}", line.unwrap_or_default())}
                type="text"
                ~defaultValue={line.unwrap_or_default().to_owned()}
                disabled={line.is_none()}
                aria-label={text::text_of_line()}
                autocapitalize="off"
                spellcheck="false"
                onchange={replace}
            />
        </>
    }
}
