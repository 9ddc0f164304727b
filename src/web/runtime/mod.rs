//! Runs a model in the browser: it feeds it actions, carries out its effects, and has it drawn.

mod app;
mod attention;
mod back_cache;
mod database;
mod effects;
pub mod files;
mod focus;
pub mod language;
mod link;
mod listeners;
mod memos;
pub mod network;
mod other_tabs;
mod services;
mod sound;
mod tab;
mod worker;

pub use app::{App, use_app};
pub use attention::{choose_notifications, keep_awake, wants_notifications};
pub use focus::use_focus;
pub use link::{invitation, seat_link};

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{PageView, browser};
use crate::app::{Action, Document};
use services::Services;
use tab::JournalFile;

#[wasm_bindgen]
extern "C" {
    /// Defined in `static/boot.js`, which must work when the wasm does not.
    #[wasm_bindgen(js_name = reportCrash)]
    fn report_crash(cause: &str);
}

/// What every page does first. It returns whether the page can start.
pub fn prepare() -> bool {
    std::panic::set_hook(Box::new(|panic| report_crash(&panic.to_string())));
    let Some(texts) = language::first_texts() else {
        report_crash("The page's texts are damaged.");
        return false;
    };
    texts.make_current();
    true
}

pub fn start<P: PageView>() {
    if !prepare() {
        return;
    }
    let mut tab = tab::identify();
    let journal = JournalFile::open(P::Document::FORMAT, &mut tab);
    let app = App::<P>::new(Services::new(P::Document::FORMAT, journal));
    app.services()
        .other_tabs
        .listen(app.callback(Action::OtherTab));
    // Nothing is shown until the stored document is back, or an empty board would flash by.
    app.on_change(Callback::from(|app: App<P>| {
        if app.model().shell.library.is_ready_to_show() {
            app.on_change(Callback::noop());
            spawn_local(show_page(app));
        }
    }));
    app.dispatch(Action::Start(tab));
    app.dispatch(Action::Memos(memos::all()));
}

async fn show_page<P: PageView>(app: App<P>) {
    listeners::follow_address(app.clone()).await;
    listeners::listen(&app);
    if let Some(root) = browser::find("#app") {
        yew::Renderer::<Root<P>>::with_root_and_props(root, RootProps { app }).render();
    }
}

#[derive(Properties)]
struct RootProps<P: PageView> {
    app: App<P>,
}

impl<P: PageView> PartialEq for RootProps<P> {
    fn eq(&self, other: &Self) -> bool {
        self.app == other.app
    }
}

#[component]
fn Root<P: PageView>(RootProps { app }: &RootProps<P>) -> Html {
    let render = use_force_update();
    app.on_change(Callback::from(move |_| render.force_update()));
    html! {
        <ContextProvider<App<P>> context={app.latest()}>{ P::view(app) }</ContextProvider<App<P>>>
    }
}
