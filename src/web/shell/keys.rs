//! The keyboard. The help lists the same keys.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use super::{Action, Page, Popup, Saved, State, Store, Touch, Travel};
use crate::web::browser;

/// A key pressed on the board itself.
pub fn on_board<P: Page>(state: &State<P>, event: &KeyboardEvent) -> Option<Action<P::Action>> {
    // On a slow device, a key can come before the dialog that was asked for has taken the focus.
    if event.ctrl_key() || event.meta_key() || event.alt_key() || state.popup.is_some() {
        return None;
    }
    let stride = if event.shift_key() { 10 } else { 1 };
    let action = match (event.key().as_str(), state.cursor) {
        ("ArrowLeft", _) => Action::Cursor(-stride, 0),
        ("ArrowRight", _) => Action::Cursor(stride, 0),
        ("ArrowUp", _) => Action::Cursor(0, stride),
        ("ArrowDown", _) => Action::Cursor(0, -stride),
        ("Enter" | " ", None) => Action::Cursor(0, 0),
        ("Enter" | " ", Some(cell)) => Touch::Activate {
            cell,
            unsure: false,
        }
        .into(),
        ("Delete" | "Backspace", Some(cell)) => Touch::Erase(cell).into(),
        _ => return None,
    };
    event.prevent_default();
    Some(action)
}

/// Handles a key pressed anywhere but in a field or a dialog, and returns `None` if it means nothing.
fn on_page<P: Page>(store: &Store<P>, event: &KeyboardEvent) -> Option<()> {
    let (state, key, within) = (store.state(), event.key(), |selector| {
        browser::is_within(event, selector)
    });
    if event.default_prevented()
        || event.alt_key()
        || state.popup.is_some()
        || within(browser::FIELDS)
    {
        return None;
    }
    let timeline = state.page.timeline();
    let shown = timeline.map_or(state.game().shown(), |(shown, _)| shown);
    let show = |index| timeline.map_or(Travel::To(index).into(), |(_, go)| Action::Own(go(index)));
    let scrolls_sideways = within("[data-wide]");
    let action = match (event.ctrl_key() || event.meta_key(), key.as_str()) {
        (true, "z") | (false, "u") => Travel::Undo.into(),
        (true, "Z" | "y") | (false, "r") => Travel::Redo.into(),
        (true, _) => return None,
        (_, "ArrowLeft") if !scrolls_sideways => show(shown.saturating_sub(1)),
        (_, "ArrowRight") if !scrolls_sideways => show(shown + 1),
        (_, "ArrowUp") if within(".moves") => show(shown.saturating_sub(1)),
        (_, "ArrowDown") if within(".moves") => show(shown + 1),
        (_, "Home") if !scrolls_sideways => show(0),
        (_, "End") if !scrolls_sideways => show(usize::MAX),
        (_, "+" | "=" | "-") => {
            let camera = store.view().camera();
            let cursor = state.cursor.filter(|&cell| camera.shows(cell.into()));
            drop(state);
            store.view().zoom(
                cursor.map(|cell| camera.centre_of(cell)),
                if key == "-" { 1.0 / 1.5 } else { 1.5 },
            );
            return Some(());
        }
        (_, "f") => Action::Fit,
        (_, "n") => Popup::New.into(),
        (_, "?") => Popup::Help.into(),
        (_, "b") => Action::Cursor(0, 0),
        (_, "Escape") => Action::Deselect,
        (_, key) => P::key(&state, key)?,
    };
    drop(state);
    if let Action::Cursor(..) = action {
        store.view().canvas()?.focus().ok()?;
    }
    store.dispatch(action);
    Some(())
}

pub fn listen<P: Page>(store: &Store<P>) {
    let store = store.clone();
    let on_key = move |event: &web_sys::Event| {
        _ = event
            .dyn_ref()
            .and_then(|key| on_page(&store, key))
            .map(|()| event.prevent_default())
    };
    EventListener::new_with_options(
        &browser::window(),
        "keydown",
        EventListenerOptions::enable_prevent_default(),
        on_key,
    )
    .forget();
}
