//! The script's editor, with line numbers and the lines that would be rejected.
//! A script too large for it is shown as a card instead.

use js_sys::JsString;
use web_sys::{Element, HtmlTextAreaElement};
use yew::prelude::*;

use super::App;
use super::card::card;
use crate::Rules;
use crate::app::ScrollRequest;
use crate::app::filotto::{ConsoleAction, DebugRequest, Script};
use crate::script::Diagnostic;
use crate::text::{self, Language};
use crate::web::browser;
use crate::web::runtime::use_app;

/// These two are as in `styles/console.css`.
pub const LINE_HEIGHT: i32 = 18;
const TOP_PADDING: i32 = 6;
/// Enough for a tall window.
const NUMBERS_SHOWN: usize = 80;
/// The text area would lay out a longer insertion slowly, or a line at a time, so it is not let in.
const LONGEST_PASTE: u32 = 20_000;
const LONGEST_TYPING: u32 = 500;

#[component]
pub fn ScriptPane() -> Html {
    let app: App = use_app();
    // These stay the same from render to render, so the editor renders only when its script does.
    let onaction = use_callback((), {
        let app = app.clone();
        move |action: ConsoleAction, ()| app.dispatch(action.into())
    });
    let onlongtext = use_callback((), {
        let app = app.clone();
        move |text: JsString, ()| {
            app.dispatch_later(async move {
                ConsoleAction::Type(browser::copy_long_text(&text).await).into()
            });
        }
    });
    let model = app.model();
    let console = &model.page.own.console;
    let debugged_line = console.debugger().map(|debugger| debugger.line);
    html! {
        <div class={if console.script().is_editable { "editor" } else { "editor attached" }}>
            if !console.script().is_editable {
                { card(&app, console.script(), console.excerpt_start(), debugged_line) }
            }
            <Editor
                script={console.script().clone()}
                rules={model.document().shape()}
                language={Language::current()}
                line_sought={console.line_sought().cloned()}
                {debugged_line}
                {onaction}
                {onlongtext}
            />
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct EditorProps {
    script: Script,
    /// Of the board on show, which decide what would be rejected.
    rules: Rules,
    language: Language,
    line_sought: Option<ScrollRequest<u64>>,
    debugged_line: Option<usize>,
    onaction: Callback<ConsoleAction>,
    /// Takes the whole new text, when an insertion is too long for the text area.
    onlongtext: Callback<JsString>,
}

#[component]
fn Editor(props: &EditorProps) -> Html {
    let node = use_node_ref();
    let scroll_top = use_state_eq(|| 0);
    let is_editable = props.script.is_editable;
    let typed = AttrValue::from(if is_editable {
        props.script.text.to_string()
    } else {
        String::new()
    });
    let rejected = use_memo((props.script.clone(), props.rules), |(script, rules)| {
        script.rejections(*rules)
    });

    use_effect_with(
        (node.clone(), props.line_sought.clone()),
        move |(node, sought)| {
            if is_editable && let (Some(area), Some(sought)) = (node.cast(), sought) {
                select_line(&area, sought.place as usize);
            }
        },
    );
    use_effect_with((node.clone(), props.debugged_line), |(node, line)| {
        if let (Some(area), Some(line)) = (node.cast(), line) {
            scroll_to_line(&area, *line);
        }
    });
    // Some keyboards paste by typing the whole text at once. Yew has no listener for that event.
    use_effect_with(
        (node.clone(), props.onlongtext.clone()),
        |(node, onlongtext)| {
            let onlongtext = onlongtext.clone();
            let intercept = move |event: &Event| {
                intercept(event, typed_text(event), LONGEST_TYPING, &onlongtext)
            };
            let listener = node
                .cast::<Element>()
                .map(|area| browser::listen(&area, "beforeinput", intercept));
            move || drop(listener)
        },
    );

    let onlongtext = props.onlongtext.clone();
    let onpaste = move |event: Event| {
        intercept(
            &event,
            browser::pasted_text(&event),
            LONGEST_PASTE,
            &onlongtext,
        )
    };
    let oninput = props
        .onaction
        .reform(|event: InputEvent| ConsoleAction::Type(browser::value_of(&event)));
    let onaction = props.onaction.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            onaction.emit(ConsoleAction::Run);
        }
    };
    let set_scroll_top = scroll_top.setter();
    let onscroll = move |event: Event| {
        set_scroll_top.set(event.target_unchecked_into::<Element>().scroll_top().max(0));
    };
    html! {
        <div class="typing">
            { gutter(props, &typed, &rejected, *scroll_top) }
            <textarea
                ref={node}
                value={typed}
                aria-label={text::script()}
                aria-invalid={(!rejected.is_empty()).then_some("true")}
                placeholder={if is_editable { text::script_hint() } else { text::replace_script() }}
                wrap="off"
                spellcheck="false"
                autocapitalize="off"
                {oninput}
                {onkeydown}
                {onscroll}
                {onpaste}
            />
        </div>
    }
}

/// The numbers of the lines in view, with what is wrong with each.
fn gutter(props: &EditorProps, typed: &str, rejected: &[Diagnostic], scroll_top: i32) -> Html {
    let lines_above = (scroll_top / LINE_HEIGHT) as usize;
    let numbered = |(line, typed): (usize, &str)| {
        let rejection = rejected
            .iter()
            .find(|rejection| rejection.line == line as u64);
        let problem = rejection.map(|rejection| text::script::problem(&rejection.problem));
        let title = problem.clone().unwrap_or(text::run_to_line().into());
        let onclick = props
            .onaction
            .reform(move |_| ConsoleAction::Debug(DebugRequest::Line(line)));
        html! {
            <div
                class={problem.is_some().then_some("rejected")}
                aria-current={(props.debugged_line == Some(line)).then_some("true")}
            >
                <span {title} {onclick}>{ line }</span>
                if let Some(problem) = problem {
                    // An unseen copy of the line keeps the reason from being drawn over it.
                    <s data-line={typed.to_owned()} />
                    <i>{ problem }</i>
                }
            </div>
        }
    };
    let lines_in_view = (1..)
        .zip(typed.split('\n'))
        .skip(lines_above)
        .take(NUMBERS_SHOWN);
    let style = format!("top:{}px", TOP_PADDING - scroll_top % LINE_HEIGHT);
    html! {
        <div class="gutter" aria-hidden="true" {style}>
            { for lines_in_view.map(numbered) }
        </div>
    }
}

/// What a `beforeinput` event is about to type.
fn typed_text(event: &Event) -> Option<JsString> {
    browser::string_property(event, "inputType").filter(|kind| *kind == "insertText")?;
    browser::string_property(event, "data")
}

/// Makes an insertion in place of the text area, if it is longer than `longest`.
fn intercept(
    event: &Event,
    inserted: Option<JsString>,
    longest: u32,
    onlongtext: &Callback<JsString>,
) {
    let area: HtmlTextAreaElement = event.target_unchecked_into();
    if let Some(inserted) = inserted.filter(|text| text.length() > longest)
        && let Some(old) = browser::string_property(&area, "value")
        && let Ok(Some(start)) = area.selection_start()
        && let Ok(Some(end)) = area.selection_end()
    {
        event.prevent_default();
        onlongtext.emit(
            old.slice(0, start)
                .concat(&inserted)
                .concat(&old.slice(end, old.length())),
        );
    }
}

fn select_line(area: &HtmlTextAreaElement, line: usize) {
    let script = area.value();
    let mut lengths = script
        .split('\n')
        .map(|line| line.encode_utf16().count() as u32);
    let start: u32 = lengths
        .by_ref()
        .take(line - 1)
        .map(|length| length + 1)
        .sum();
    let _ = area.focus();
    let _ = area.set_selection_range(start, start + lengths.next().unwrap_or(0));
    area.set_scroll_top(line as i32 * LINE_HEIGHT - area.client_height() / 2);
}

/// Scrolls as little as shows a line and the two after it.
fn scroll_to_line(area: &Element, line: usize) {
    let top = (line as i32 - 1) * LINE_HEIGHT;
    let least = top + 3 * LINE_HEIGHT - area.client_height();
    area.set_scroll_top(area.scroll_top().max(least).min(top));
}
