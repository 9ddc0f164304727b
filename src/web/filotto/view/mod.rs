//! The page's HTML. Most parts are plain functions of the state; the few with state of their own are components.

mod console;
mod debugger;
mod editor;
mod fields;
mod games;
mod help;
mod highlights;
mod inspector;
mod moves;
mod new_game;
mod players;
mod share;
mod stage;

use yew::prelude::*;

use super::action::LookAction;
use super::state::{Panel, Popup, State};
use super::store::Store;
use super::{text, transfer};
use crate::web::language::Language;
use crate::web::widgets::{Content, Dialog, Icon, Tag, button, labelled_button, tag, tagged, truth};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub store: Store,
}

#[component]
pub fn Page(Props { store }: &Props) -> Html {
    let render = use_force_update();
    store.on_change(Callback::from(move |()| render.force_update()));
    let state = &*store.state();
    use_effect_with((state.game().turn(), state.brush(), state.mode()), |_| _ = players::reveal_chosen());
    let panel = match state.panel {
        None => "",
        Some(Panel::Players) => "players",
        Some(Panel::Highlights) => "highlights",
        Some(Panel::Inspector) => "inspector",
        Some(Panel::Moves) => "moves",
        Some(Panel::Console) => "console",
    };
    let side = tag("aside.side")
        .label(text::game())
        .with(players::players(store, state))
        .with(highlights::highlights(store, state))
        .with(inspector::inspector(store, state))
        .with(moves::moves(store, state));
    let shows = state.popup.as_ref().map(|popup| dialog(store, state, popup));
    tag("div.page")
        .attr_if(state.panel.is_some(), "data-panel", panel)
        .with(top_bar(store, state))
        .with(stage::stage(store, state))
        .with(side)
        .with(console::console(store, state))
        .with(sheet_tabs(store, state))
        .with(html! { <Dialog {shows} onclose={store.on(LookAction::Popup(None))} /> })
        .with(tagged("div.unseen", state.announcement.clone()).attr("role", "status"))
        .html()
}

fn top_bar(store: &Store, state: &State) -> Tag {
    let (open, other) = (|popup| store.on(LookAction::Popup(Some(popup))), Language::current().other());
    let language = button("button.tool.language", store.on(LookAction::SwitchLanguage)).attr("lang", other.tag());
    tag("header.top-bar")
        .with(tag("h1").with(tag("img").attr("src", "icon.svg").attr("alt", "")).with("Filotto"))
        .with(tagged("p.rules", text::rules(state.game().rules())))
        .with(labelled_button(Icon::Plus, text::new_game(), true, open(Popup::NewGame)))
        .with(labelled_button(Icon::List, text::games(), true, open(Popup::Games)))
        .with(labelled_button(Icon::Share, text::share(), !state.is_busy(), store.run(transfer::share)))
        .with(labelled_button(Icon::Help, text::help(), true, open(Popup::Help)))
        .with(language.attr("title", other.own_name()).label(other.own_name()).with(other.tag()))
}

fn sheet_tabs(store: &Store, state: &State) -> Tag {
    let tabs = [
        (Panel::Players, text::players()),
        (Panel::Highlights, text::highlights()),
        (Panel::Inspector, text::inspector()),
        (Panel::Moves, text::moves()),
        (Panel::Console, text::console()),
    ];
    let tab = |&(panel, label): &(Panel, &'static str)| {
        button("button", store.on(LookAction::Panel(panel)))
            .attr("aria-expanded", truth(state.panel == Some(panel)))
            .with(label)
    };
    tag("nav.sheet-tabs").label(text::panels()).with_all(tabs.iter().map(tab))
}

fn dialog(store: &Store, state: &State, popup: &Popup) -> (&'static str, Html) {
    let rules = state.game().rules();
    match popup {
        Popup::NewGame => (text::new_game(), html! { <new_game::NewGame store={store.clone()} {rules} /> }),
        Popup::GoTo => (text::go_to(), stage::go_to(store, rules).html()),
        Popup::Compare => (text::compare(), debugger::compare_form(store).html()),
        Popup::Games => (text::games(), games::games(store, state).html()),
        Popup::Share(link) => (text::share(), share::share(store, state, link.as_deref()).html()),
        Popup::Help => (text::help(), help::help(state).html()),
    }
}
