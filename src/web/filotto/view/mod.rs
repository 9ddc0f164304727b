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
use crate::web::widgets::{Dialog, Icon, labelled_button};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub store: Store,
}

#[component]
pub fn Page(Props { store }: &Props) -> Html {
    let render = use_force_update();
    store.on_change(Callback::from(move |()| render.force_update()));
    let state = &*store.state();
    let panel = state.panel.map(|panel| match panel {
        Panel::Players => "players",
        Panel::Highlights => "highlights",
        Panel::Inspector => "inspector",
        Panel::Moves => "moves",
        Panel::Console => "console",
    });
    html! {
        <div class="page" data-panel={panel}>
            {top_bar(store, state)}
            {stage::stage(store, state)}
            <aside class="side" aria-label={text::game()}>
                {players::players(store, state)}
                {highlights::highlights(store, state)}
                {inspector::inspector(store, state)}
                {moves::moves(store, state)}
            </aside>
            {console::console(store, state)}
            {sheet_tabs(store, state)}
            <Dialog shows={state.popup.as_ref().map(|popup| dialog(store, state, popup))} onclose={store.on::<()>(LookAction::Popup(None))} />
            <div class="unseen" role="status">{&state.announcement}</div>
        </div>
    }
}

fn top_bar(store: &Store, state: &State) -> Html {
    let (open, other) = (|popup| store.on(LookAction::Popup(Some(popup))), Language::current().other());
    html! {
        <header class="top-bar">
            <h1><img src="icon.svg" alt="" width="24" height="24" />{"Filotto"}</h1>
            <p class="rules">{text::rules(state.game().rules())}</p>
            {labelled_button(Icon::Plus, text::new_game(), true, open(Popup::NewGame))}
            {labelled_button(Icon::List, text::games(), true, open(Popup::Games))}
            {labelled_button(Icon::Share, text::share(), !state.is_busy(), store.run(transfer::share))}
            {labelled_button(Icon::Help, text::help(), true, open(Popup::Help))}
            <button
                class="tool language" lang={other.tag()} title={other.own_name()} aria-label={other.own_name()}
                onclick={store.on::<MouseEvent>(LookAction::SwitchLanguage)}
            >{other.tag()}</button>
        </header>
    }
}

fn sheet_tabs(store: &Store, state: &State) -> Html {
    let tabs = [
        (Panel::Players, text::players()),
        (Panel::Highlights, text::highlights()),
        (Panel::Inspector, text::inspector()),
        (Panel::Moves, text::moves()),
        (Panel::Console, text::console()),
    ];
    let tab = |(panel, label): (Panel, &'static str)| {
        html! {
            <button aria-expanded={fields::truth(state.panel == Some(panel))} onclick={store.on::<MouseEvent>(LookAction::Panel(panel))}>
                {label}
            </button>
        }
    };
    html! { <nav class="sheet-tabs" aria-label={text::panels()}>{for tabs.into_iter().map(tab)}</nav> }
}

fn dialog(store: &Store, state: &State, popup: &Popup) -> (&'static str, Html) {
    let rules = state.game().rules();
    match popup {
        Popup::NewGame => (text::new_game(), html! { <new_game::NewGame store={store.clone()} {rules} /> }),
        Popup::GoTo => (text::go_to(), html! { <stage::GoTo store={store.clone()} {rules} /> }),
        Popup::Compare => (text::compare(), debugger::compare_form(store)),
        Popup::Games => (text::games(), games::games(store, state)),
        Popup::Share(link) => (text::share(), share::share(store, state, link.as_deref())),
        Popup::Help => (text::help(), help::help(state)),
    }
}
