//! The console: its tools, its output, its diagnostics and its prompt.

use std::ops::Range;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::editor::Editor;
use super::fields::{open_file, truth};
use crate::script::{COMMANDS, Diagnostic};
use crate::web::browser;
use crate::web::filotto::action::{Action, ConsoleAction, LookAction};
use crate::web::filotto::state::{Script, State};
use crate::web::filotto::store::Store;
use crate::web::filotto::{text, transfer};
use crate::web::language::grouped;
use crate::web::widgets::{Icon, LongList, Splitter, icon_button, labelled_button};

const EXAMPLE: &str = include_str!("../../../../tests/cases/example.in");
const FIGURE: &str = include_str!("../../../../tests/cases/figure.in");

pub fn console(store: &Store, state: &State) -> Html {
    let (open, console, running) = (state.settings.dock_open, &state.console, state.is_running_script());
    let (transcript, load) =
        (console.transcript.clone(), |text: &str| store.on(ConsoleAction::Load(Script::new(text.into(), None))));
    let count = transcript.borrow().line_count();
    let rows = move |lines: Range<usize>| {
        transcript
            .borrow()
            .lines_from(lines.start)
            .take(lines.len())
            .map(|line| html! { <div>{line.into_owned()}</div> })
            .collect::<Html>()
    };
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
                {labelled_button(Icon::Stop, text::stop(), running, store.on(Action::Stop))}
                {open_file(store, "tool labelled")}
                <button class="tool" onclick={load(EXAMPLE)}>{text::example()}</button>
                <button class="tool" onclick={load(FIGURE)}>{text::figure()}</button>
            </div>
            <Editor store={store.clone()} changes={console.script_changes} sought={console.sought_line} language={crate::web::language::Language::current()} />
            <div class="output-tools">
                <details class="commands"><summary class="tool">{text::commands()}</summary>{command_table()}</details>
                <span class="count">{if count > 0 { text::lines(grouped(count as u64)) } else { String::new() }}</span>
                {icon_button(Icon::Copy, text::copy_output(), true, store.run(transfer::copy_output))}
                {icon_button(Icon::Download, text::download_output(), true, store.run(transfer::save_output))}
                {icon_button(Icon::Trash, text::clear(), true, store.on(ConsoleAction::Clear))}
            </div>
            <div class="results">
                <LongList class="output" label={text::output()} {count} row_height=18.0 {rows} reveal={console.reveal} />
                {diagnostics(store, state)}
                <Prompt store={store.clone()} label={text::prompt()} />
            </div>
        </section>
    }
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
