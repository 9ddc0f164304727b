//! The console's frame and its tools.

use yew::prelude::*;

use super::App;
use super::compare::verdict_list;
use super::editor::ScriptPane;
use super::output::{diagnostics, output};
use super::prompt::Prompt;
use crate::app::filotto::{
    Action, ConsoleAction, DebugRequest, Debugger, FilottoPage, SettingsAction,
};
use crate::app::{Dialog, Page, Panel};

use crate::text::{self, grouped};
use crate::web::browser;
use crate::web::shell::{Section, open_file_button};
use crate::web::widgets::{Arrows, Icon, ToolButton, splitter};

const EXAMPLE: &str = include_str!("../../../tests/cases/example.in");
const FIGURE: &str = include_str!("../../../tests/cases/figure.in");
/// The test case goes on from the exam's figure to a win.
const MOVE_AFTER_FIGURE: &str = "i 2 6 6";

pub fn console_panel(app: &App) -> Html {
    let model = app.model();
    let settings = &model.page.own.settings;
    html! {
        <Section<FilottoPage>
            panel={Panel::Console}
            is_folded={!settings.is_console_open}
            style={format!("--dock:{}px", settings.console_height)}
        >
            { splitter(
                text::resize_console(),
                settings.console_height,
                app.callback(SettingsAction::ResizeConsole),
            ) }
            { script_tools(app) }
            if let Some(debugger) = model.page.own.console.debugger() {
                { stepper(app, debugger) }
            }
            <ScriptPane />
            { output_tools(app) }
            <div class="results" data-wide="">
                { output(app) }
                { verdict_list(app) }
                { diagnostics(app) }
                <Prompt />
            </div>
        </Section<FilottoPage>>
    }
}

fn script_tools(app: &App) -> Html {
    let model = app.model();
    let is_open = model.page.own.settings.is_console_open;
    let is_running = model.page.own.console.run_progress().is_some();
    let is_debugging = model.page.own.console.debugger().is_some();
    let toggle_debugger = app.callback(move |()| {
        if is_debugging {
            ConsoleAction::StopDebugging
        } else {
            ConsoleAction::Debug(DebugRequest::Line(1))
        }
    });
    let figure = FIGURE
        .split_once(MOVE_AFTER_FIGURE)
        .map_or(FIGURE, |(before, _)| before);
    let built_in = |label: &'static str, script: &'static str| {
        let onclick = app.callback(|_| ConsoleAction::Load(script.into()));
        html! { <button type="button" class="tool" {onclick}>{ label }</button> }
    };
    html! {
        <div class="script-tools">
            <button
                type="button"
                class="fold"
                aria-expanded={is_open.to_string()}
                onclick={app.callback(move |_| SettingsAction::ShowConsole(!is_open))}
            >
                { if is_open { Icon::Down.svg() } else { Icon::Up.svg() } }
                { text::console() }
            </button>
            <button
                type="button"
                class="primary small"
                title="Ctrl+Enter"
                aria-disabled={is_running.then_some("true")}
                onclick={app.callback(|_| ConsoleAction::Run)}
            >
                { Icon::Run.svg() }
                { text::run() }
            </button>
            <ToolButton
                icon={Icon::Stop}
                label={text::stop()}
                enabled={is_running}
                onclick={app.callback(|()| Action::Stop)}
            />
            <ToolButton
                icon={Icon::Step}
                label={text::debug()}
                labelled=true
                enabled={!is_running}
                pressed={is_debugging}
                onclick={toggle_debugger}
            />
            { open_file_button(app, text::open_file(), "tool") }
            { built_in(text::example(), EXAMPLE) }
            { built_in(text::figure(), figure) }
            <ToolButton
                icon={Icon::Clock}
                label={text::earlier_scripts()}
                onclick={app.callback(|()| Dialog::EarlierScripts)}
            />
        </div>
    }
}

/// The debugger's controls.
fn stepper(app: &App, debugger: &Debugger) -> Html {
    let line_field = |kind: &'static str, label: &'static str| {
        let oninput = app.filter_callback(|event: InputEvent| {
            let line = browser::value_of(&event).parse().ok()?;
            Some(ConsoleAction::Debug(DebugRequest::Line(line)).into())
        });
        html! {
            <input
                type={kind}
                min="0"
                max={debugger.last_line().to_string()}
                value={debugger.line.to_string()}
                aria-label={label}
                title={label}
                {oninput}
            />
        }
    };
    let ontravel = app.callback({
        let app = app.clone();
        move |travel| app.model().page.action_for_stepping(travel)
    });
    let close = app.callback(|()| ConsoleAction::StopDebugging);
    html! {
        <div class="stepper" role="group" aria-label={text::debugger()}>
            <Arrows
                first_label={text::first_line()}
                previous_label={text::step_back()}
                next_label={text::step_forward()}
                last_label={text::last_line()}
                is_at_start={debugger.line == 0}
                is_at_end={debugger.line == debugger.last_line()}
                {ontravel}
            />
            { line_field("range", text::script_position()) }
            { line_field("number", text::run_to_line()) }
            <ToolButton icon={Icon::Close} label={text::close_debugger()} onclick={close} />
        </div>
    }
}

fn output_tools(app: &App) -> Html {
    let line_count = app.model().page.own.console.transcript().line_count();
    let copy = app.callback(|()| ConsoleAction::CopyOutput);
    let download = app.callback(|()| ConsoleAction::DownloadOutput);
    let clear = app.callback(|()| ConsoleAction::ClearOutput);
    html! {
        <div class="output-tools">
            <details class="commands">
                <summary class="tool">{ text::commands() }</summary>
                { command_table() }
            </details>
            <button type="button" class="tool" onclick={app.callback(|_| Dialog::Compare)}>
                { text::compare() }
            </button>
            <span class="count">
                { (line_count > 0).then(|| text::line_count(grouped(line_count as u64))) }
            </span>
            <ToolButton icon={Icon::Copy} label={text::copy_output()} onclick={copy} />
            <ToolButton icon={Icon::Download} label={text::download_output()} onclick={download} />
            <ToolButton icon={Icon::Trash} label={text::clear()} onclick={clear} />
        </div>
    }
}

pub fn command_table() -> Html {
    html! {
        <table>
            for (form, summary) in text::script::command_summaries() {
                <tr>
                    <th scope="row"><code>{ form }</code></th>
                    <td>{ summary }</td>
                </tr>
            }
        </table>
    }
}
