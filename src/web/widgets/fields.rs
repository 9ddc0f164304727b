//! The kinds of field.

use web_sys::{File, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::Icon;
use crate::web::browser;

#[derive(Properties, PartialEq)]
pub struct FieldProps {
    pub label: AttrValue,
    pub children: Html,
}

/// A control of a form, under its label.
#[component]
pub fn Field(props: &FieldProps) -> Html {
    html! {
        <label class="field"><span>{ props.label.clone() }</span>{ props.children.clone() }</label>
    }
}

/// `label` is for a switch that is not inside one.
pub fn switch(is_on: bool, ontoggle: Callback<()>, label: Option<&'static str>) -> Html {
    html! {
        <input
            type="checkbox"
            role="switch"
            aria-label={label}
            title={label}
            checked={is_on}
            onchange={ontoggle.reform(|_| ())}
        />
    }
}

/// A row with a label, and its switch at the end.
pub fn labelled_switch(label: &'static str, is_on: bool, ontoggle: Callback<()>) -> Html {
    html! { <label class="switch"><span>{ label }</span>{ switch(is_on, ontoggle, None) }</label> }
}

#[derive(Clone, PartialEq)]
pub struct Choice {
    value: u64,
    name: AttrValue,
}

impl Choice {
    pub fn new(value: impl Into<u64>, name: impl Into<AttrValue>) -> Self {
        Self {
            value: value.into(),
            name: name.into(),
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct SelectProps {
    pub choices: Vec<Choice>,
    pub value: u64,
    pub onchoose: Callback<u64>,
    /// For a select that is not inside a label.
    #[prop_or_default]
    pub label: Option<AttrValue>,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    let node = use_node_ref();
    // Once someone has chosen, an option's `selected` attribute no longer has any effect.
    use_effect({
        let node = node.clone();
        let value = props.value.to_string();
        move || {
            if let Some(select) = node.cast::<HtmlSelectElement>()
                && select.value() != value
            {
                select.set_value(&value);
            }
        }
    });
    let chosen_value = |event: Event| browser::value_of(&event).parse().ok();
    let onchoose = props.onchoose.clone();
    let onchange = move |event| {
        if let Some(value) = chosen_value(event) {
            onchoose.emit(value);
        }
    };
    html! {
        <select ref={node} aria-label={props.label.clone()} title={props.label.clone()} {onchange}>
            for choice in &props.choices {
                <option value={choice.value.to_string()} selected={choice.value == props.value}>
                    { choice.name.clone() }
                </option>
            }
        </select>
    }
}

#[derive(Properties, PartialEq)]
pub struct KeptInputProps {
    pub value: AttrValue,
    pub placeholder: AttrValue,
    pub label: AttrValue,
    pub oninput: Callback<InputEvent>,
}

/// A text field that ignores `value` while it has the focus, so that no render undoes typing.
#[component]
pub fn KeptInput(props: &KeptInputProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), props.value.clone()), |(node, value)| {
        if let Some(field) = node.cast::<HtmlInputElement>()
            && !field.matches(":focus").unwrap_or(false)
        {
            field.set_value(value);
        }
    });
    // What was typed may have been refused.
    let value = props.value.clone();
    let onblur = move |event: FocusEvent| {
        event
            .target_unchecked_into::<HtmlInputElement>()
            .set_value(&value)
    };
    html! {
        <input
            ref={node}
            {onblur}
            maxlength="80"
            placeholder={props.placeholder.clone()}
            aria-label={props.label.clone()}
            oninput={props.oninput.clone()}
        />
    }
}

/// `look` has the classes of the kind of button that it should look like.
pub fn file_button(label: &'static str, look: &'static str, onfile: Callback<File>) -> Html {
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            onfile.emit(file);
        }
        // So that choosing the same file again is a change too.
        input.set_value("");
    };
    html! {
        <label class={format!("file {look}")} title={label}>
            { Icon::Folder.svg() }
            <span>{ label }</span>
            <input class="unseen" type="file" {onchange} />
        </label>
    }
}
