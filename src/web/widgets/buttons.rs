//! The kinds of button.

use yew::prelude::*;

use super::Icon;
use crate::app::Travel;

#[derive(Properties, PartialEq)]
pub struct ToolButtonProps {
    pub icon: Icon,
    pub label: &'static str,
    pub onclick: Callback<()>,
    /// Whether its label is shown too, where the screen is wide enough.
    #[prop_or_default]
    pub labelled: bool,
    #[prop_or(true)]
    pub enabled: bool,
    /// For a button that stays down.
    #[prop_or_default]
    pub pressed: Option<bool>,
}

/// A button with an icon. A disabled one can still hold the focus, so a keyboard is not thrown out.
#[component]
pub fn ToolButton(props: &ToolButtonProps) -> Html {
    html! {
        <button
            type="button"
            class={if props.labelled { "tool labelled" } else { "tool" }}
            title={props.label}
            aria-disabled={(!props.enabled).then_some("true")}
            aria-pressed={props.pressed.map(|pressed| pressed.to_string())}
            onclick={props.enabled.then(|| props.onclick.reform(|_| ()))}
        >
            { props.icon.svg() }
            <span>{ props.label }</span>
        </button>
    }
}

/// A `primary` one is the thing to do next.
pub fn small_button(label: impl Into<AttrValue>, primary: bool, onclick: Callback<()>) -> Html {
    button_of(label.into(), primary, onclick)
}

fn button_of(label: AttrValue, primary: bool, onclick: Callback<()>) -> Html {
    let class = if primary { "small primary" } else { "small" };
    html! { <button type="button" {class} onclick={onclick.reform(|_| ())}>{ label }</button> }
}

/// One of a row of buttons, of which one is pressed.
pub fn segment(label: &'static str, pressed: bool, onclick: Callback<()>) -> Html {
    let onclick = onclick.reform(|_| ());
    html! { <button type="button" aria-pressed={pressed.to_string()} {onclick}>{ label }</button> }
}

#[derive(Properties, PartialEq)]
pub struct PresetProps {
    pub name: &'static str,
    pub about: AttrValue,
    pub onclick: Callback<()>,
    #[prop_or_default]
    pub pressed: Option<bool>,
    #[prop_or_default]
    pub autofocus: bool,
    #[prop_or_default]
    pub class: Option<&'static str>,
    #[prop_or_default]
    pub title: Option<&'static str>,
}

/// A large button with a name and a line about it.
#[component]
pub fn Preset(props: &PresetProps) -> Html {
    html! {
        <button
            type="button"
            class={props.class}
            title={props.title}
            autofocus={props.autofocus}
            aria-pressed={props.pressed.map(|pressed| pressed.to_string())}
            onclick={props.onclick.reform(|_| ())}
        >
            <b>{ props.name }</b>
            <span>{ props.about.clone() }</span>
        </button>
    }
}

#[derive(Properties, PartialEq)]
pub struct ArrowsProps {
    pub first_label: &'static str,
    pub previous_label: &'static str,
    pub next_label: &'static str,
    pub last_label: &'static str,
    pub is_at_start: bool,
    pub is_at_end: bool,
    pub ontravel: Callback<Travel>,
}

/// Four buttons that step through a sequence.
#[component]
pub fn Arrows(props: &ArrowsProps) -> Html {
    let arrow = |icon: Icon, label: &'static str, enabled: bool, travel: Travel| {
        let onclick = props.ontravel.reform(move |()| travel);
        html! { <ToolButton {icon} {label} {enabled} {onclick} /> }
    };
    html! {
        <>
            { arrow(Icon::First, props.first_label, !props.is_at_start, Travel::ToStart) }
            { arrow(Icon::Back, props.previous_label, !props.is_at_start, Travel::Back) }
            { arrow(Icon::Forward, props.next_label, !props.is_at_end, Travel::Forward) }
            { arrow(Icon::Last, props.last_label, !props.is_at_end, Travel::ToEnd) }
        </>
    }
}
