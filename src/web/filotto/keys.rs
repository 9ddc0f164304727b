//! The keyboard. The help lists the same keys.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::action::{Action, GameAction, LookAction};
use super::state::{Mode, Popup, State};
use super::store::Store;
use crate::web::browser;

/// A key pressed on the board itself.
pub fn on_board(state: &State, event: &KeyboardEvent) -> Option<Action> {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return None;
    }
    let stride = if event.shift_key() { 10 } else { 1 };
    let action = match (event.key().as_str(), state.cursor) {
        ("ArrowLeft", _) => LookAction::Cursor(-stride, 0).into(),
        ("ArrowRight", _) => LookAction::Cursor(stride, 0).into(),
        ("ArrowUp", _) => LookAction::Cursor(0, stride).into(),
        ("ArrowDown", _) => LookAction::Cursor(0, -stride).into(),
        ("Enter" | " ", None) => LookAction::Cursor(0, 0).into(),
        ("Enter" | " ", Some(cell)) => GameAction::Activate { cell, unsure: false }.into(),
        ("Delete" | "Backspace", Some(cell)) if state.settings.mode == Mode::Edit => GameAction::Erase(cell).into(),
        _ => return None,
    };
    event.prevent_default();
    Some(action)
}

/// Handles a key pressed anywhere but in a field or a dialog, and returns `None` if it means nothing.
fn on_page(store: &Store, event: &KeyboardEvent) -> Option<()> {
    let within = |selector| {
        event.target().and_then(|target| target.dyn_into::<Element>().ok()?.closest(selector).ok()?).is_some()
    };
    let (shown, mode, popup_open) = {
        let state = store.state();
        (state.game().shown(), state.settings.mode, state.popup.is_some())
    };
    if event.default_prevented()
        || event.alt_key()
        || popup_open
        || within("textarea, select, input:not([type=checkbox])")
    {
        return None;
    }
    let scrolls_sideways = within(".console");
    let action: Action = match (event.ctrl_key() || event.meta_key(), event.key().as_str()) {
        (true, "z") | (false, "u") => GameAction::Undo.into(),
        (true, "Z" | "y") | (false, "r") => GameAction::Redo.into(),
        (true, _) => return None,
        (_, "ArrowLeft") if !scrolls_sideways => GameAction::Show(shown.saturating_sub(1)).into(),
        (_, "ArrowRight") if !scrolls_sideways => GameAction::Show(shown + 1).into(),
        (_, "ArrowUp") if within(".moves") => GameAction::Show(shown.saturating_sub(1)).into(),
        (_, "ArrowDown") if within(".moves") => GameAction::Show(shown + 1).into(),
        (_, "Home") if !scrolls_sideways => GameAction::Show(0).into(),
        (_, "End") if !scrolls_sideways => GameAction::Show(usize::MAX).into(),
        (_, key @ ("+" | "=" | "-")) => {
            let camera = store.view().camera();
            let cursor = store.state().cursor.filter(|&cell| camera.shows(cell.into()));
            store.view().zoom(cursor.map(|cell| camera.centre_of(cell)), if key == "-" { 1.0 / 1.5 } else { 1.5 });
            return Some(());
        }
        (_, "f") => LookAction::FitStones.into(),
        (_, "w") => LookAction::FitBoard.into(),
        (_, "g") => LookAction::Popup(Some(Popup::GoTo)).into(),
        (_, "n") => LookAction::Popup(Some(Popup::NewGame)).into(),
        (_, "?") => LookAction::Popup(Some(Popup::Help)).into(),
        (_, key @ ("," | ".")) => LookAction::Jump { forward: key == "." }.into(),
        (_, "e") => LookAction::Mode(if mode == Mode::Edit { Mode::Play } else { Mode::Edit }).into(),
        (_, "b") => {
            browser::focus_soon(".viewport");
            LookAction::Cursor(0, 0).into()
        }
        (_, "c") => {
            browser::focus_soon(".prompt input");
            LookAction::Dock(true).into()
        }
        (_, "Escape") => LookAction::Deselect.into(),
        _ => return None,
    };
    store.dispatch(action);
    Some(())
}

pub fn listen(store: &Store) {
    let store = store.clone();
    let on_key = move |event: &web_sys::Event| {
        _ = event.dyn_ref().and_then(|key| on_page(&store, key)).map(|()| event.prevent_default())
    };
    EventListener::new_with_options(
        &browser::window(),
        "keydown",
        EventListenerOptions::enable_prevent_default(),
        on_key,
    )
    .forget();
}
