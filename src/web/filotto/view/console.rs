//! The console: its tools, its output, its diagnostics and its prompt.

use std::borrow::Cow;
use std::ops::Range;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::COMPARE;
use super::debugger::{stepper, verdict};
use super::editor::Editor;
use crate::judge::{Fault, cell_of};
use crate::script::{COMMANDS, Diagnostic, Usage};
use crate::web::browser;
use crate::web::filotto::Store;
use crate::web::filotto::action::{Action, ConsoleAction, LookAction};
use crate::web::filotto::state::{Request, Script, State};
use crate::web::filotto::{text, transfer};
use crate::web::language::{Language, grouped};
use crate::web::shell::transfer::open_text;
use crate::web::shell::view::{code_area, open_file};
use crate::web::widgets::{
    Content, Icon, On, Tag, button, handler, icon_button, labelled_button, long_list, splitter,
    tag, tagged, truth,
};

const EXAMPLE: &str = include_str!("../../../../tests/cases/example.in");
const FIGURE: &str = include_str!("../../../../tests/cases/figure.in");

pub fn console(store: &Store, state: &State) -> Tag {
    let (console, debugger, height) = (
        &state.page.console,
        state.page.debugger.as_ref(),
        state.page.settings.dock_height,
    );
    let (count, reader, resizer) = (
        console.transcript.borrow().line_count(),
        store.clone(),
        store.clone(),
    );
    let rows = move |lines: Range<usize>| output_rows(&reader, lines);
    let output = long_list(
        "div.long-list.output",
        text::output(),
        count,
        18.0,
        rows.into(),
        Some(console.reveal.clone()),
    );
    let results = tag("div.results")
        .attr("data-wide", "")
        .with(output)
        .with(debugger.and_then(|debugger| verdict(store, state, debugger)))
        .with(diagnostics(store, state))
        .with(html! { <Prompt store={store.clone()} label={text::prompt()} /> });
    let editor = html! {
        <Editor
            store={store.clone()} changes={console.script_changes} sought={console.sought_line}
            debugged={debugger.map(|debugger| debugger.line)} rules={state.game().rules()} language={Language::current()}
        />
    };
    let resize = Callback::from(move |height| resizer.dispatch(LookAction::DockHeight(height)));
    tag(if state.page.settings.dock_open {
        "section.console"
    } else {
        "section.console.folded"
    })
    .attr("style", format!("--dock:{height}px"))
    .with(splitter(text::resize_console(), height, resize))
    .with(script_tools(store, state))
    .with(debugger.map(|debugger| stepper(store, debugger)))
    .with(editor)
    .with(output_tools(store, count))
    .with(results)
}

fn script_tools(store: &Store, state: &State) -> Tag {
    let (open, running) = (
        state.page.settings.dock_open,
        state.page.is_running_script(),
    );
    let load = |text: &str| {
        button(
            "button.tool",
            store.on(ConsoleAction::Load(Script::new(text.into(), None))),
        )
    };
    let fold =
        button("button.fold", store.on(LookAction::Dock(!open))).attr("aria-expanded", truth(open));
    let run =
        button("button.primary.small", store.on(ConsoleAction::Run)).attr("title", "Ctrl+Enter");
    let debug = if state.page.debugger.is_some() {
        ConsoleAction::StopDebugging
    } else {
        ConsoleAction::Debug(Request::Line(1))
    };
    let bring_back = |earlier| {
        icon_button(
            Icon::Undo,
            text::earlier_script(),
            true,
            store.on(ConsoleAction::Load(earlier)),
        )
    };
    tag("div.script-tools")
        .with(
            fold.with(if open { Icon::Down } else { Icon::Up }.tag())
                .with(text::console()),
        )
        .with(
            run.attr_if(running, "aria-disabled", "true")
                .with(Icon::Run.tag())
                .with(text::run()),
        )
        .with(icon_button(
            Icon::Stop,
            text::stop(),
            running,
            store.on(Action::Stop),
        ))
        .with(
            labelled_button(Icon::Step, text::debug(), !running, store.on(debug))
                .attr("aria-pressed", truth(state.page.debugger.is_some())),
        )
        .with(open_file(
            store,
            "label.file.tool",
            text::open_file(),
            open_text,
        ))
        .with(load(EXAMPLE).with(text::example()))
        .with(load(FIGURE).with(text::figure()))
        .with(state.page.console.earlier.clone().map(bring_back))
}

fn output_tools(store: &Store, count: usize) -> Tag {
    tag("div.output-tools")
        .with(
            tag("details.commands")
                .with(tagged("summary.tool", text::commands()))
                .with(command_table()),
        )
        .with(button("button.tool", store.on(COMPARE)).with(text::compare()))
        .with(tag("span.count").with((count > 0).then(|| text::lines(grouped(count as u64)))))
        .with(icon_button(
            Icon::Copy,
            text::copy_output(),
            true,
            store.run(transfer::copy_output),
        ))
        .with(icon_button(
            Icon::Download,
            text::download_output(),
            true,
            store.run(transfer::save_output),
        ))
        .with(icon_button(
            Icon::Trash,
            text::clear(),
            true,
            store.on(ConsoleAction::Clear),
        ))
}

fn output_rows(store: &Store, lines: Range<usize>) -> Vec<Tag> {
    let state = store.state();
    let (transcript, debugger) = (
        state.page.console.transcript.borrow(),
        state.page.debugger.as_ref(),
    );
    let row = |(index, text): (usize, Cow<str>)| {
        let (line, here) = (
            debugger.and_then(|debugger| debugger.source_of(index)),
            debugger.map(|debugger| debugger.line),
        );
        let row = tagged(
            if line > here { "div.later" } else { "div" },
            text.to_string(),
        );
        let row = row.attr_if(line.is_some() && line == here, "aria-current", "true");
        match cell_of(&text) {
            Some(cell) => {
                let fault = debugger
                    .filter(|_| line == here)
                    .and_then(|debugger| debugger.fault_on_show());
                let is_missing = matches!(fault, Some(Fault::Cells { missing, .. }) if missing.binary_search(&cell).is_ok());
                row.attr("data-cell", if is_missing { "missing" } else { "" })
                    .click(store.on(LookAction::Visit { cell, line }))
            }
            None => row,
        }
    };
    lines
        .clone()
        .zip(transcript.lines_from(lines.start))
        .map(row)
        .collect()
}

pub fn command_table() -> Tag {
    let row = |usage: &Usage| {
        tag("tr")
            .with(
                tag("th")
                    .attr("scope", "row")
                    .with(tagged("code", usage.form)),
            )
            .with(tagged("td", text::command(usage)))
    };
    tag("table").with_all(COMMANDS.iter().map(row))
}

fn diagnostics(store: &Store, state: &State) -> Option<Tag> {
    let transcript = Some(state.page.console.transcript.borrow())
        .filter(|transcript| transcript.rejected() > 0)?;
    let hidden = transcript.rejected() - transcript.diagnostics().len() as u64;
    let item = |Diagnostic { line, problem }: &Diagnostic| {
        if state.page.console.prompted {
            return tagged("li", text::problem(problem));
        }
        let link = button("button", store.on(ConsoleAction::GoToLine(*line)))
            .with(tagged("b", text::line(line)));
        tag("li").with(link.with(": ").with(text::problem(problem)))
    };
    let list = tag("ul.diagnostics")
        .label(text::diagnostics())
        .with_all(transcript.diagnostics().iter().map(item));
    Some(list.with((hidden > 0).then(|| tagged("li", text::more_rejected(grouped(hidden))))))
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
            let (field, (back, draft)) = (
                event.target_unchecked_into::<HtmlInputElement>(),
                &mut *recalled.borrow_mut(),
            );
            let prompts = &store.state().page.console.prompts;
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
        let line =
            Some(browser::submitted(&event)("line")).filter(|line| !line.trim().is_empty())?;
        if !reader.state().is_busy() {
            recalled.take();
            field.cast::<HtmlInputElement>()?.set_value("");
        }
        Some(ConsoleAction::Prompt(line).into())
    });
    let field = code_area("input", label)
        .node(&node)
        .attr("name", "line")
        .attr("placeholder", *label)
        .attr("autocomplete", "off");
    tag("form.prompt")
        .on(On::onsubmit, onsubmit)
        .with(field.on(On::onkeydown, handler(onkeydown)))
        .html()
}
