//! What happens to the whole window: keys, dropped files, pasted text, links, and leaving.

use std::rc::Rc;

use js_sys::JsString;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{DataTransfer, DragEvent, Event, File, KeyboardEvent};
use yew::Callback;

use super::{App, files, link, memos};
use crate::app::keys::{Focus, KeyPress};
use crate::app::{Action, ActionOf, FileAction, Notice, ScreenAction, TextFile, Timer};
use crate::play::history::link::packed_in_link;
use crate::text;
use crate::web::{PageView, browser};

/// The service worker sends a visitor here with this, in place of a page that it does not have.
const OFFLINE_FRAGMENT: &str = "#offline";

pub fn listen<P: PageView>(app: &App<P>) {
    on_window(app, "pointerdown", |_, _: &Event| note_input(true));
    on_window(app, "keydown", on_key);
    on_window(app, "dragover", |_, event: &DragEvent| {
        if dragged_files(event).is_some() {
            event.prevent_default();
        }
    });
    on_window(app, "drop", on_drop);
    on_window(app, "paste", on_paste);
    on_window(app, "hashchange", |app, _: &Event| {
        spawn_local(follow_address(app.clone()))
    });
    on_window(app, "visibilitychange", |app, _: &Event| {
        let is_hidden = browser::document().hidden();
        app.dispatch(if is_hidden {
            Action::Hide
        } else {
            Action::ShowAgain
        });
    });
    on_window(app, "focus", |app, _: &Event| {
        app.dispatch(Action::ShowAgain)
    });
    for kind in ["storage", "pageshow"] {
        on_window(app, kind, |app, _: &Event| {
            app.dispatch(Action::Memos(memos::all()))
        });
    }
    on_window(app, "beforeunload", |app, event: &Event| {
        app.dispatch(Action::Timer(Timer::SessionPauseOver));
        // The browser then asks before it closes the page.
        let model = app.model();
        if model.shell.library.unsaved_documents().next().is_some() {
            event.prevent_default();
        }
    });
    // Not every browser hides a page before it unloads it.
    on_window(app, "pagehide", |app, _: &Event| app.dispatch(Action::Hide));
}

fn on_window<P: PageView, E: JsCast + 'static>(
    app: &App<P>,
    kind: &'static str,
    handle: fn(&App<P>, &E),
) {
    let app = app.clone();
    browser::listen(&browser::window(), kind, move |event| handle(&app, event)).forget();
}

/// The root element has `data-pointer` while the last input was not a key, and `data-tabbed` while the last key was Tab.
fn note_input(is_by_pointer: bool) {
    browser::flag_root("data-pointer", is_by_pointer);
}

fn on_key<P: PageView>(app: &App<P>, event: &KeyboardEvent) {
    note_input(false);
    browser::flag_root("data-tabbed", event.key() == "Tab");
    let is_within = |selector| browser::is_within(event, selector);
    if event.default_prevented() || is_within(browser::FIELDS) || event.alt_key() {
        return;
    }
    // A key that is held down on Start must not go on to place stones.
    if event.repeat() && matches!(event.key().as_str(), "Enter" | " ") {
        return;
    }
    let places = [
        ("dialog", Focus::Dialog),
        (".viewport", Focus::Board),
        (".moves", Focus::MoveList),
        ("[data-wide]", Focus::WidePane),
    ];
    let place = places.into_iter().find(|(selector, _)| is_within(selector));
    let press = KeyPress {
        key: event.key(),
        with_command: event.ctrl_key() || event.meta_key(),
        with_shift: event.shift_key(),
        focus: place.map_or(Focus::Elsewhere, |(_, focus)| focus),
    };
    let action = app.model().action_for_key(&press);
    if let Some(action) = action {
        event.prevent_default();
        app.dispatch(action);
    }
}

fn dragged_files(event: &DragEvent) -> Option<DataTransfer> {
    let data = event.data_transfer()?;
    data.types().includes(&"Files".into(), 0).then_some(data)
}

fn on_drop<P: PageView>(app: &App<P>, event: &DragEvent) {
    if let Some(file) = dragged_files(event).and_then(|data| data.files()?.get(0)) {
        event.prevent_default();
        app.read_file(file, |file| FileAction::Open(file).into());
    }
}

fn on_paste<P: PageView>(app: &App<P>, event: &Event) {
    let pasted = browser::pasted_text(event).filter(|text| text.length() > 0);
    if let Some(text) = pasted.filter(|_| !browser::is_within(event, browser::FIELDS)) {
        app.read_pasted(text, |file| FileAction::Open(file).into());
    }
}

fn problem<A>(sentence: String) -> Action<A> {
    ScreenAction::Notify(Notice::Problem(sentence)).into()
}

/// Acts on what the page's address has after its `#`.
pub async fn follow_address<P: PageView>(app: App<P>) {
    let fragment = browser::window().location().hash().unwrap_or_default();
    if fragment == OFFLINE_FRAGMENT {
        browser::replace_fragment("");
        app.dispatch(problem(text::page_not_kept_offline().into()));
    } else if let Some(open) = link::read_invitation(&fragment) {
        browser::replace_fragment("");
        app.dispatch(Action::Live(open));
    } else if let Some(packed) = packed_in_link(&fragment) {
        // Or a reload would open it again over the moves made since.
        browser::replace_fragment("");
        let for_study = packed.strip_suffix(link::STUDY_SUFFIX);
        let record = link::unpack(for_study.unwrap_or(packed)).await;
        app.dispatch(FileAction::OpenLink(record).into());
        if for_study.is_some() {
            app.dispatch(Action::Study);
        }
    } else if let Some(action) = P::action_for_fragment(&fragment) {
        browser::replace_fragment("");
        app.dispatch(Action::Page(action));
    } else if !fragment.is_empty() {
        app.dispatch(problem(text::unknown_link().into()));
    }
}

impl<P: PageView> App<P> {
    /// Reads a file and sends the action for it, or says why it cannot be read.
    pub fn read_file(&self, file: File, action: fn(TextFile) -> ActionOf<P>) {
        self.services().last_file.replace(Some(file));
        self.read_last_file_as("UTF-8", action);
    }

    pub fn file_callback(&self, action: fn(TextFile) -> ActionOf<P>) -> Callback<File> {
        let app = self.clone();
        Callback::from(move |file| app.read_file(file, action))
    }

    pub fn read_last_file_as(&self, encoding: &'static str, action: fn(TextFile) -> ActionOf<P>) {
        let Some(file) = self.services().last_file.borrow().clone() else {
            return;
        };
        self.dispatch_later(async move {
            match read::<P>(&file, encoding).await {
                Ok(text_file) => action(text_file),
                Err(why) => problem(why),
            }
        });
    }

    pub fn read_pasted(&self, text: JsString, action: fn(TextFile) -> ActionOf<P>) {
        self.dispatch_later(async move { action(text_file(String::new(), &text).await) });
    }
}

async fn read<P: PageView>(file: &File, encoding: &str) -> Result<TextFile, String> {
    if file.size() > P::MAX_FILE_BYTES as f64 {
        return Err(text::too_large(P::MAX_FILE_BYTES));
    }
    let unreadable = || text::cannot_read(file.name());
    let as_it_is = decode(file, encoding).await.ok_or_else(unreadable)?;
    match P::convert(file, &as_it_is.text).await? {
        Some(converted) => decode(&converted, encoding).await.ok_or_else(unreadable),
        None => Ok(as_it_is),
    }
}

/// A file in SGF names its own encoding.
async fn decode(file: &File, encoding: &str) -> Option<TextFile> {
    let mut decoded = text_file(file.name(), &files::read_text(file, encoding).await?).await;
    if let Some(own) = decoded.own_encoding() {
        return Some(text_file(file.name(), &files::read_text(file, own).await?).await);
    }
    let has_replacements = decoded.text.contains(char::REPLACEMENT_CHARACTER);
    decoded.is_damaged = has_replacements && !files::is_utf8(file).await;
    Some(decoded)
}

async fn text_file(name: String, contents: &JsString) -> TextFile {
    let text = Rc::new(browser::copy_long_text(contents).await);
    TextFile {
        name,
        text,
        is_damaged: false,
    }
}
