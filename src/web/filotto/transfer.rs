//! Scripts and their output on their way in and out, and Gomocup's records.

use js_sys::JsString;

use super::action::{Action, ConsoleAction, LookAction, OwnAction};
use super::state::{Request, Script};
use super::{Filotto, Store, text, view};
use crate::game::psq;
use crate::web::files;
use crate::web::shell::{Notice, Page, transfer};

/// Opens a `.psq` file or a script, or another program's output while that is being asked for.
pub fn open_file(store: &Store, contents: JsString, name: String) {
    if store.state().popup == Some(view::COMPARE) {
        store.dispatch(their_output(contents));
    } else if psq::is_psq(&String::from(contents.slice(0, 200)))
        || name.to_ascii_lowercase().ends_with(".psq")
    {
        store.dispatch(match psq::read(&String::from(contents), name) {
            Ok(record) => Action::Own(OwnAction::Open(Box::new(record))),
            Err(error) => Notice::Problem(text::cannot_open(text::open_error(&error))).into(),
        });
    } else {
        store.dispatch(within_limit(contents, Some(name), ConsoleAction::Load));
        store.dispatch(LookAction::Dock(true));
        store.dispatch(Action::Popup(None));
    }
}

fn within_limit(
    text: JsString,
    name: Option<String>,
    action: fn(Script) -> ConsoleAction,
) -> Action {
    if text.length() > Filotto::MAX_FILE_BYTES {
        transfer::too_large::<Filotto>().into()
    } else {
        action(Script::new(text, name)).into()
    }
}

pub fn typed(text: JsString) -> Action {
    within_limit(text, None, ConsoleAction::Type)
}

pub fn their_output(text: JsString) -> Action {
    within_limit(text, None, |output| {
        ConsoleAction::Debug(Request::Compare(output))
    })
}

pub fn save_position(store: &Store) {
    transfer::save(
        store,
        "txt",
        "text/plain",
        store.state().game().position_script(),
    );
}

pub fn save_output(store: &Store) {
    files::download(
        "output.txt",
        files::blob(
            store.state().page.console.transcript.borrow().pages(),
            "text/plain",
        ),
    );
}

pub fn copy_output(store: &Store) {
    let output = store.state().page.console.transcript.borrow().text();
    transfer::copy(store, &output);
}
