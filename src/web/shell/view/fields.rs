//! Controls that several pages use.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::web::shell::transfer::{self, Opener};
use crate::web::shell::{Page, Store, text};
use crate::web::widgets::{
    Content, Handler, Icon, On, Tag, button, handler, icon_button, tag, tagged, truth,
};

pub fn switch(is_on: bool, onchange: Handler) -> Tag {
    tag("input")
        .attr("type", "checkbox")
        .attr("role", "switch")
        .checked(is_on)
        .on(On::onchange, onchange)
}

/// One of a row of buttons, of which one is pressed.
pub fn segment(label: &'static str, is_pressed: bool, onclick: Handler) -> Tag {
    button("button", onclick)
        .attr("aria-pressed", truth(is_pressed))
        .with(label)
}

pub fn eraser(is_pressed: bool, onclick: Handler) -> Tag {
    button("button.eraser", onclick)
        .attr("aria-pressed", truth(is_pressed))
        .with(Icon::Eraser.tag())
        .with(text::eraser())
}

pub fn option(value: u64, chosen: bool, name: String) -> Tag {
    tagged("option", name)
        .attr("value", value.to_string())
        .property("selected", chosen)
}

/// Chooses a person, whose value is 0, or a bot by the number of its level.
pub fn level_choice(levels: &[&'static str], chosen: Option<u8>) -> Tag {
    let names = (0..).zip([text::person()].into_iter().chain(levels.iter().copied()));
    tag("select").with_all(
        names.map(|(number, name)| {
            option(number.into(), number == chosen.unwrap_or(0), name.into())
        }),
    )
}

pub fn code_area(selector: &'static str, label: &'static str) -> Tag {
    tag(selector)
        .label(label)
        .attr("wrap", "off")
        .attr("spellcheck", "false")
        .attr("autocapitalize", "off")
}

/// A text field that takes `value` only when that changes, so that a render never undoes half-finished typing.
pub fn kept_input(value: String, placeholder: String, label: String, oninput: Handler) -> Html {
    html! { <KeptInput {value} {placeholder} {label} {oninput} /> }
}

#[derive(Properties, PartialEq)]
struct KeptInputProps {
    value: String,
    placeholder: String,
    label: String,
    oninput: Handler,
}

#[component]
fn KeptInput(props: &KeptInputProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), props.value.clone()), |(node, value)| {
        node.cast::<HtmlInputElement>()
            .filter(|field| !field.matches(":focus").unwrap_or(false))
            .inspect(|field| field.set_value(value));
    });
    let field = tag("input")
        .node(&node)
        .attr("maxlength", "80")
        .attr("placeholder", props.placeholder.clone());
    field
        .attr("aria-label", props.label.clone())
        .on(On::oninput, props.oninput.clone())
        .html()
}

pub fn open_file<P: Page>(
    store: &Store<P>,
    selector: &'static str,
    label: &'static str,
    open: Opener<P>,
) -> Tag {
    let store = store.clone();
    let onchange = handler(move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        input
            .files()
            .and_then(|files| files.get(0))
            .into_iter()
            .for_each(|file| transfer::read_file(&store, file, open));
        // So that choosing the same file again is a change too.
        input.set_value("");
    });
    let label = tag(selector)
        .attr("title", label)
        .with(Icon::Folder.tag())
        .with(tagged("span", label));
    label.with(
        tag("input.unseen")
            .attr("type", "file")
            .on(On::onchange, onchange),
    )
}

/// The button that a form starts on, and is sent by.
pub fn submit(label: &'static str) -> Tag {
    tagged("button.primary", label).attr("autofocus", "")
}

/// Adds buttons that go to the first, the previous, the next and the last of some numbered places.
pub fn with_arrows(
    mut bar: Tag,
    labels: [&'static str; 4],
    here: usize,
    last: usize,
    go: &dyn Fn(usize) -> Handler,
) -> Tag {
    let arrows = [
        (Icon::First, 0),
        (Icon::Back, here.saturating_sub(1)),
        (Icon::Forward, here + 1),
        (Icon::Last, last),
    ];
    for (&(icon, target), &label) in arrows.iter().zip(&labels) {
        bar = bar.with(icon_button(
            icon,
            label,
            target != here && target <= last,
            go(target),
        ));
    }
    bar
}
