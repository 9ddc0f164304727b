//! Moves the keyboard's focus, and keeps it from falling on nothing.

use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::App;
use crate::app::FocusTarget;
use crate::web::{PageView, browser};

pub fn move_to(target: FocusTarget) {
    focus_first(match target {
        FocusTarget::Board => &[".viewport"],
        FocusTarget::Editor => &[".editor textarea"],
        FocusTarget::Prompt => &[".prompt input"],
    });
}

fn focus_first(selectors: &[&str]) {
    let mut found = selectors
        .iter()
        .filter_map(|selector| browser::find::<HtmlElement>(selector));
    if let Some(element) = found.next() {
        let _ = element.focus();
    }
}

/// After each render, the focus goes where the model has asked. If the render has removed the
/// focused element, it goes to the open dialog or to the board.
#[hook]
pub fn use_focus<P>(app: App<P>)
where
    P: PageView,
{
    // A component's function runs before Yew changes the document, and its effect after.
    let focused_before = browser::find::<Element>(":focus");
    use_effect(move || {
        let was_removed = focused_before.is_some_and(|element| !element.is_connected());
        if let Some(target) = app.services().pending_focus.take() {
            move_to(target);
        } else if was_removed && browser::find::<Element>(":focus").is_none() {
            focus_first(&["dialog[open] button", ".viewport"]);
        }
    });
}
