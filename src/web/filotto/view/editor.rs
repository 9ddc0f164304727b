//! The script's editor, with line numbers and the lines that would be rejected.
//! A script too large for it is shown as a card instead.

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::JsString;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::Rules;
use crate::script::rejections;
use crate::web::browser::{pasted_text, property};
use crate::web::filotto::Store;
use crate::web::filotto::action::{Action, ConsoleAction};
use crate::web::filotto::state::{Console, Request, Script};
use crate::web::filotto::{text, transfer};
use crate::web::language::{Language, grouped};
use crate::web::shell::view::code_area;
use crate::web::widgets::{Content, Icon, On, Tag, handler, icon_button, tag, tagged};

/// As in `styles/console.css`.
const LINE_HEIGHT: i32 = 18;
/// Enough for a tall window.
const NUMBERS_SHOWN: usize = 80;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub store: Store,
    /// These are here so that the editor renders when they change, and not with the rest of the page.
    pub changes: u64,
    pub sought: Option<(u64, u32)>,
    /// The debugger's line.
    pub debugged: Option<usize>,
    pub rules: Rules,
    pub language: Language,
}

/// Takes over the insertion of a long text, which the text area would lay out slowly, or a line at a time.
fn insert_if_long(event: &Event, inserted: JsString, long: u32) -> Option<Action> {
    let area: HtmlTextAreaElement = event.target_unchecked_into();
    let (typed, start, end) = (
        property(&area, "value")?,
        area.selection_start().ok()??,
        area.selection_end().ok()??,
    );
    (inserted.length() > long).then(|| {
        event.prevent_default();
        transfer::typed(
            typed
                .slice(0, start)
                .concat(&inserted)
                .concat(&typed.slice(end, typed.length())),
        )
    })
}

/// Some keyboards paste by typing the whole text at once.
fn watch_typing(area: &HtmlTextAreaElement, store: &Store) -> EventListener {
    let insert = store.with(|event: Event| {
        let typed = property(&event, "inputType")
            .filter(|kind| *kind == "insertText")
            .and(property(&event, "data"));
        insert_if_long(&event, typed?, 500)
    });
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(area, "beforeinput", options, move |event| {
        insert.emit(event.clone())
    })
}

fn select_line(area: &HtmlTextAreaElement, script: &str, line: u64) {
    let mut lengths = script
        .split('\n')
        .map(|line| line.encode_utf16().count() as u32);
    let start: u32 = lengths
        .by_ref()
        .take(line as usize - 1)
        .map(|length| length + 1)
        .sum();
    let _ = area.focus();
    let _ = area.set_selection_range(start, start + lengths.next().unwrap_or(0));
    area.set_scroll_top(line as i32 * LINE_HEIGHT - area.client_height() / 2);
}

#[component]
pub fn Editor(
    &Props {
        ref store,
        sought,
        debugged,
        rules,
        ..
    }: &Props,
) -> Html {
    let (node, scroll_top, console) = (
        use_node_ref(),
        use_state_eq(|| 0),
        &store.state().page.console,
    );
    let typed = console.script.editable.clone().unwrap_or_default();
    use_effect_with(sought, {
        let (node, script) = (node.clone(), console.script.editable.clone());
        move |sought| {
            if let (Some(area), Some(script), Some((line, _))) = (node.cast(), script, sought) {
                select_line(&area, &script, *line);
            }
        }
    });
    use_effect_with((node.clone(), debugged), |(node, line)| {
        if let (Some(area), Some(line)) = (node.cast::<HtmlTextAreaElement>(), line) {
            let top = (*line as i32 - 1) * LINE_HEIGHT;
            area.set_scroll_top(
                area.scroll_top()
                    .max(top + 3 * LINE_HEIGHT - area.client_height())
                    .min(top),
            );
        }
    });
    use_effect_with((node.clone(), store.clone()), |(node, store)| {
        let listener = node.cast().map(|area| watch_typing(&area, store));
        move || drop(listener)
    });
    let oninput = store.with(|event: InputEvent| {
        Some(transfer::typed(property(&event.target()?.into(), "value")?))
    });
    let onpaste = store.with(|event: Event| insert_if_long(&event, pasted_text(&event)?, 20_000));
    let onkeydown = store.with(|event: KeyboardEvent| {
        (event.key() == "Enter" && (event.ctrl_key() || event.meta_key()))
            .then(|| ConsoleAction::Run.into())
    });
    let set_scroll_top = scroll_top.setter();
    let onscroll = move |event: Event| {
        set_scroll_top.set(
            event
                .target_unchecked_into::<HtmlTextAreaElement>()
                .scroll_top(),
        )
    };
    let skipped = (*scroll_top / LINE_HEIGHT).max(0) as usize;
    let rejected = rejections(typed.as_bytes(), rules);
    let number = |line: usize| {
        let problem = rejected
            .iter()
            .find(|rejected| rejected.line == line as u64)
            .map(|rejected| text::problem(&rejected.problem));
        let onclick = store.on(ConsoleAction::Debug(Request::Line(line)));
        let number = tagged("span", line.to_string()).attr(
            "title",
            problem.clone().unwrap_or(text::run_to_line().into()),
        );
        tag(if problem.is_some() {
            "div.rejected"
        } else {
            "div"
        })
        .attr_if(debugged == Some(line), "aria-current", "true")
        .with(number.click(onclick))
        .with(problem.map(|problem| tagged("i", problem)))
    };
    let gutter = tag("div.gutter")
        .attr("aria-hidden", "true")
        .attr(
            "style",
            format!("top:{}px", 6 - (*scroll_top).max(0) % LINE_HEIGHT),
        )
        .with_all(
            (skipped + 1..=typed.split('\n').count().min(skipped + NUMBERS_SHOWN)).map(number),
        );
    let attached = console.script.editable.is_none();
    let area = code_area("textarea", text::script())
        .node(&node)
        .value(typed)
        .attr(
            "placeholder",
            if attached {
                text::replace_script()
            } else {
                text::script_hint()
            },
        )
        .attr_if(!rejected.is_empty(), "aria-invalid", "true")
        .on(On::oninput, oninput)
        .on(On::onkeydown, onkeydown)
        .on(On::onscroll, handler(onscroll))
        .on(On::onpaste, onpaste);
    tag(if attached {
        "div.editor.attached"
    } else {
        "div.editor"
    })
    .with(attached.then(|| card(store, console, debugged)))
    .with(tag("div.typing").with(gutter).with(area))
    .html()
}

fn card(store: &Store, console: &Console, debugged: Option<usize>) -> Tag {
    let (first, lines) = &console.excerpt;
    let line = |(number, line): (u64, &String)| {
        tagged("div", format!("{number:>7}  {line}")).attr_if(
            debugged == Some(number as usize),
            "aria-current",
            "true",
        )
    };
    let head = tag("p")
        .with(tagged(
            "b",
            console
                .script
                .name
                .clone()
                .unwrap_or(text::pasted_text().into()),
        ))
        .with(tagged(
            "span",
            format!(
                "{} kB",
                grouped(u64::from(console.script.text.length() / 1000))
            ),
        ))
        .with(icon_button(
            Icon::Close,
            text::remove(),
            true,
            store.on(ConsoleAction::Load(Script::default())),
        ));
    tag("div.card")
        .with(head)
        .with(tag("pre").with_all((*first..).zip(lines).map(line)))
}
