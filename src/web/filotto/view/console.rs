//! The console: its tools, its output, its diagnostics and its prompt.

use std::borrow::Cow;
use std::ops::Range;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::debugger::{stepper, verdict};
use super::editor::Editor;
use super::fields::{button, open_file, truth};
use crate::judge::cell_of;
use crate::script::{COMMANDS, Diagnostic};
use crate::web::browser;
use crate::web::filotto::action::{Action, ConsoleAction, LookAction};
use crate::web::filotto::state::{Debugger, Popup, Request, Script, State};
use crate::web::filotto::store::Store;
use crate::web::filotto::{text, transfer};
use crate::web::language::{Language, grouped};
use crate::web::widgets::{Icon, LongList, Splitter, icon_button, labelled_button};

const EXAMPLE: &str = include_str!("../../../../tests/cases/example.in");
const FIGURE: &str = include_str!("../../../../tests/cases/figure.in");

pub fn console(store: &Store, state: &State) -> Html {
    let (open, console, running) = (state.settings.dock_open, &state.console, state.is_running_script());
    let load = |text: &str| store.on(ConsoleAction::Load(Script::new(text.into(), None)));
    let (count, debugged) =
        (console.transcript.borrow().line_count(), state.debugger.as_ref().map(|debugger| debugger.line));
    let reader = store.clone();
    let rows = move |lines: Range<usize>| output_rows(&reader, lines);
    let debug = if debugged.is_some() { ConsoleAction::StopDebugging } else { ConsoleAction::Debug(Request::Line(1)) };
    html! {
        <section class={classes!("console", (!open).then_some("folded"))} style={format!("--dock:{}px", state.settings.dock_height)} aria-label={text::console()}>
            <Splitter label={text::resize_console()} height={state.settings.dock_height} onresize={store.with(|height| Some(LookAction::DockHeight(height).into()))} />
            <div class="script-tools">
                <button class="fold" aria-expanded={truth(open)} onclick={store.on::<MouseEvent>(LookAction::Dock(!open))}>
                    {if open { Icon::Down } else { Icon::Up }.html()}{text::console()}
                </button>
                <button class="primary small" title="Ctrl+Enter" aria-disabled={running.then_some("true")} onclick={store.on::<MouseEvent>(ConsoleAction::Run)}>
                    {Icon::Run.html()}{text::run()}
                </button>
                {icon_button(Icon::Stop, text::stop(), running, store.on(Action::Stop))}
                {labelled_button(Icon::Step, text::debug(), !running, store.on(debug))}
                {open_file(store, "tool", transfer::open_file)}
                {button("tool", text::example(), load(EXAMPLE))}
                {button("tool", text::figure(), load(FIGURE))}
                {for console.earlier.clone().map(|earlier| icon_button(Icon::Undo, text::earlier_script(), true, store.on(ConsoleAction::Load(earlier))))}
            </div>
            {for state.debugger.as_ref().map(|debugger| stepper(store, debugger))}
            <Editor
                store={store.clone()} changes={console.script_changes} sought={console.sought_line} {debugged}
                rules={state.game().rules()} language={Language::current()}
            />
            <div class="output-tools">
                <details class="commands"><summary class="tool">{text::commands()}</summary>{command_table()}</details>
                {button("tool", text::compare(), store.on(LookAction::Popup(Some(Popup::Compare))))}
                <span class="count">{if count > 0 { text::lines(grouped(count as u64)) } else { String::new() }}</span>
                {icon_button(Icon::Copy, text::copy_output(), true, store.run(transfer::copy_output))}
                {icon_button(Icon::Download, text::download_output(), true, store.run(transfer::save_output))}
                {icon_button(Icon::Trash, text::clear(), true, store.on(ConsoleAction::Clear))}
            </div>
            <div class="results">
                <LongList class="output" label={text::output()} {count} row_height=18.0 {rows} reveal={console.reveal.clone()} />
                {for state.debugger.as_ref().and_then(|debugger| verdict(store, state, debugger))}
                {diagnostics(store, state)}
                <Prompt store={store.clone()} label={text::prompt()} />
            </div>
        </section>
    }
}

fn output_rows(store: &Store, lines: Range<usize>) -> Html {
    let state = store.state();
    let (transcript, debugger) = (state.console.transcript.borrow(), state.debugger.as_ref());
    let row = |(index, line): (usize, Cow<str>)| {
        let moment = match debugger.map(Debugger::printed) {
            Some(printed) if printed.contains(&index) => "current",
            Some(printed)
                if index >= printed.end && debugger.is_some_and(|debugger| debugger.source_of(index).is_some()) =>
            {
                "later"
            }
            _ => "",
        };
        let visit =
            |cell| store.on(LookAction::Visit { cell, line: debugger.and_then(|debugger| debugger.source_of(index)) });
        let onclick: Option<Callback<MouseEvent>> = cell_of(&line).map(visit);
        html! { <div class={classes!(moment, onclick.is_some().then_some("cell"))} {onclick}>{line.into_owned()}</div> }
    };
    lines.clone().zip(transcript.lines_from(lines.start)).map(row).collect()
}

pub fn command_table() -> Html {
    html! {
        <table>
            {for COMMANDS.iter().map(|usage| html! { <tr><th scope="row"><code>{usage.form}</code></th><td>{text::command(usage)}</td></tr> })}
        </table>
    }
}

fn diagnostics(store: &Store, state: &State) -> Html {
    let transcript = state.console.transcript.borrow();
    let hidden = transcript.rejected() - transcript.diagnostics().len() as u64;
    let item = |Diagnostic { line, problem }: &Diagnostic| {
        if state.console.prompted {
            return html! { <li>{text::problem(problem)}</li> };
        }
        html! {
            <li><button onclick={store.on::<MouseEvent>(ConsoleAction::GoToLine(*line))}><b>{text::line(line)}</b>{": "}{text::problem(problem)}</button></li>
        }
    };
    html! {
        if transcript.rejected() > 0 {
            <ul class="diagnostics" aria-label={text::diagnostics()}>
                {for transcript.diagnostics().iter().map(item)}
                if hidden > 0 {
                    <li>{text::more_rejected(grouped(hidden))}</li>
                }
            </ul>
        }
    }
}

#[derive(Properties, PartialEq)]
struct PromptProps {
    store: Store,
    label: &'static str,
}

#[component]
fn Prompt(PromptProps { store, label }: &PromptProps) -> Html {
    // How far back in the history the field is, and what was typed before going back.
    let recalled = use_mut_ref(|| (0_usize, String::new()));
    let (node, store) = (use_node_ref(), store.clone());
    let onkeydown = {
        let (store, recalled) = (store.clone(), recalled.clone());
        move |event: KeyboardEvent| {
            let (field, (back, draft)) =
                (event.target_unchecked_into::<HtmlInputElement>(), &mut *recalled.borrow_mut());
            let prompts = &store.state().console.prompts;
            if *back == 0 {
                *draft = field.value();
            }
            *back = match event.key().as_str() {
                "ArrowUp" => (*back + 1).min(prompts.len()),
                "ArrowDown" => back.saturating_sub(1),
                _ => return,
            };
            event.prevent_default();
            field.set_value(prompts.get(prompts.len() - *back).unwrap_or(draft));
        }
    };
    let (field, reader) = (node.clone(), store.clone());
    let onsubmit = store.with(move |event: SubmitEvent| {
        let line = Some(browser::submitted(&event)("line")).filter(|line| !line.trim().is_empty())?;
        if !reader.state().is_busy() {
            recalled.take();
            field.cast::<HtmlInputElement>()?.set_value("");
        }
        Some(ConsoleAction::Prompt(line).into())
    });
    html! {
        <form class="prompt" {onsubmit}>
            <input ref={node} name="line" aria-label={*label} placeholder={*label} autocomplete="off" autocapitalize="off" spellcheck="false" {onkeydown} />
        </form>
    }
}
