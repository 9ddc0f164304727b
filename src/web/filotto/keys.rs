//! The keyboard. The help lists the same keys.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::action::{Action, ConsoleAction, GameAction, LookAction};
use super::state::{Mode, Popup, Request, State};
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
        ("Delete" | "Backspace", Some(cell)) if state.mode() == Mode::Edit => GameAction::Erase(cell).into(),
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
    let (line, step, mode, popup_open) = {
        let state = store.state();
        (
            state.debugger.as_ref().map(|debugger| debugger.line),
            state.game().shown(),
            state.mode(),
            state.popup.is_some(),
        )
    };
    let shown = line.unwrap_or(step);
    let show = |index| {
        if line.is_some() { ConsoleAction::Debug(Request::Line(index)).into() } else { GameAction::Show(index).into() }
    };
    let switch_to = |wanted| LookAction::Mode(if mode == wanted { Mode::Play } else { wanted }).into();
    if event.default_prevented()
        || event.alt_key()
        || popup_open
        || within("textarea, select, input:not([type=checkbox])")
    {
        return None;
    }
    let scrolls_sideways = within(".results");
    let action: Action = match (event.ctrl_key() || event.meta_key(), event.key().as_str()) {
        (true, "z") | (false, "u") => GameAction::Undo.into(),
        (true, "Z" | "y") | (false, "r") => GameAction::Redo.into(),
        (true, _) => return None,
        (_, "ArrowLeft") if !scrolls_sideways => show(shown.saturating_sub(1)),
        (_, "ArrowRight") if !scrolls_sideways => show(shown + 1),
        (_, "ArrowUp") if within(".moves") => show(shown.saturating_sub(1)),
        (_, "ArrowDown") if within(".moves") => show(shown + 1),
        (_, "Home") if !scrolls_sideways => show(0),
        (_, "End") if !scrolls_sideways => show(usize::MAX),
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
        (_, "e") => switch_to(Mode::Edit),
        (_, "i") => switch_to(Mode::Inspect),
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
