//! This page's own HTML.

mod console;
mod debugger;
mod editor;
mod fields;
mod help;
mod highlights;
mod inspector;
mod moves;
mod new_game;
mod players;
mod stage;

use yew::prelude::*;

use super::action::LookAction;
use super::state::{CONSOLE, INSPECTOR, State};
use super::{Store, text};
use crate::web::shell::Popup;
use crate::web::shell::view::{Layout, Panel};
use crate::web::widgets::{Content, Icon, icon_button};

pub const GO_TO: Popup = Popup::Own("go to");
pub const COMPARE: Popup = Popup::Own("compare");

pub fn layout(store: &Store, state: &State) -> Layout {
    Layout {
        subtitle: text::rules(state.game().rules()),
        status: stage::status(store, state),
        tools: vec![
            icon_button(
                Icon::Board,
                text::whole_board(),
                true,
                store.on(LookAction::FitBoard),
            ),
            icon_button(Icon::Pin, text::go_to(), true, store.on(GO_TO)),
            state.hint_button(store),
        ],
        side: vec![
            Panel {
                name: "players",
                label: text::players(),
                section: players::players(store, state),
            },
            Panel {
                name: "highlights",
                label: text::highlights(),
                section: highlights::highlights(store, state),
            },
            Panel {
                name: INSPECTOR,
                label: text::inspector(),
                section: inspector::inspector(store, state),
            },
            Panel {
                name: "moves",
                label: text::moves(),
                section: moves::moves(store, state),
            },
        ],
        dock: Some(Panel {
            name: CONSOLE,
            label: text::console(),
            section: console::console(store, state),
        }),
    }
}

pub fn dialog(store: &Store, state: &State, popup: &Popup) -> (&'static str, Html) {
    let (rules, opponents) = (state.game().rules(), state.game().seats.first_bot());
    match popup {
        Popup::New => (
            text::new_game(),
            html! { <new_game::NewGame store={store.clone()} {rules} {opponents} /> },
        ),
        _ if *popup == GO_TO => (text::go_to(), stage::go_to(store, rules).html()),
        _ if *popup == COMPARE => (text::compare(), debugger::compare_form(store, state).html()),
        _ => (text::help(), help::help(state).html()),
    }
}
