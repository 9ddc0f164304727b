//! The frame of every page's HTML. Most parts are plain functions of the state; the few with state of their own are components.

mod bots;
mod fields;
mod games;
mod help;
mod history;
mod share;
mod stage;
mod top_bar;

pub use fields::{
    code_area, eraser, kept_input, level_choice, open_file, option, segment, submit, switch,
    with_arrows,
};
pub use help::keyboard;
pub use history::{step_list, with_undo};
pub use share::Export;

use yew::prelude::*;

use super::{Action, Page, Popup, State, Store, text};
use crate::web::widgets::{Content, Dialog, Tag, button, tag, tagged, truth};

/// What a page calls the things that it keeps.
pub struct Words {
    pub new: &'static str,
    pub library: &'static str,
    pub file_kinds: &'static str,
    /// Read out for the viewport.
    pub board: &'static str,
}

/// A phone shows one at a time, in its bottom sheet.
pub struct Panel {
    pub name: &'static str,
    pub label: &'static str,
    pub section: Tag,
}

/// A page's own parts.
pub struct Layout {
    pub subtitle: String,
    pub status: Tag,
    /// Buttons beside those that zoom.
    pub tools: Vec<Tag>,
    pub side: Vec<Panel>,
    /// Under the viewport.
    pub dock: Option<Panel>,
}

#[derive(Properties)]
pub struct Props<P: Page> {
    pub store: Store<P>,
}

impl<P: Page> PartialEq for Props<P> {
    fn eq(&self, other: &Self) -> bool {
        self.store == other.store
    }
}

#[component]
pub fn Root<P: Page>(Props { store }: &Props<P>) -> Html {
    let render = use_force_update();
    store.on_change(Callback::from(move |()| render.force_update()));
    let state = &*store.state();
    let Layout {
        subtitle,
        status,
        tools,
        side,
        dock,
    } = P::layout(store, state);
    let tab = |&Panel { name, label, .. }: &Panel| {
        button("button", store.on(Action::Panel(name)))
            .attr("aria-expanded", truth(state.panel == Some(name)))
            .with(label)
    };
    let tabs = tag("nav.sheet-tabs")
        .label(text::panels())
        .with_all(side.iter().chain(&dock).map(tab));
    let section = |Panel {
                       name,
                       label,
                       section,
                   }| {
        section
            .label(label)
            .attr_if(state.panel == Some(name), "data-open", "")
    };
    let shows = state
        .popup
        .as_ref()
        .map(|popup| dialog(store, state, popup));
    tag("div.page")
        .attr_if(
            state.panel.is_some(),
            "data-panel",
            state.panel.unwrap_or_default(),
        )
        .with(top_bar::top_bar(store, state, subtitle))
        .with(stage::stage(store, state, status, tools))
        .with(
            tag("aside.side")
                .label(text::panels())
                .with_all(side.into_iter().map(section)),
        )
        .with(dock.map(section))
        .with(tabs)
        .with(html! { <Dialog {shows} onclose={store.on(Action::Popup(None))} /> })
        .with(tagged("div.unseen", state.announcement.clone()).attr("role", "status"))
        .html()
}

fn dialog<P: Page>(store: &Store<P>, state: &State<P>, popup: &Popup) -> (&'static str, Html) {
    match popup {
        Popup::Library => (P::words().library, games::games(store, state).html()),
        Popup::Share(link) => (
            text::share(),
            share::share(store, state, link.as_deref()).html(),
        ),
        _ => P::dialog(store, state, popup),
    }
}
