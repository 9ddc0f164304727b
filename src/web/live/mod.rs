//! What the pages with a game show at a table on a server.

mod lobby;
mod players;
mod talk;

pub use lobby::{NAME_KEY, is_loopback, lobby};
pub use players::LivePlayersPanel;
pub use talk::{notification_switch, talk};

use super::game::face_of;
use crate::live::Table;
use yew::prelude::*;

use super::review::review_button;
use super::widgets::small_button;
use super::{GameApp, GameView};
use crate::app::Action;
use crate::app::live::{LiveAction, Offer, TableStatus};

fn send<S: GameView>(app: &GameApp<S>, action: impl Into<LiveAction>) -> Callback<()> {
    let action = action.into();
    app.callback(move |()| Action::Live(action.clone()))
}

/// The status over the board.
pub fn status<S: GameView>(app: &GameApp<S>, status: TableStatus) -> Html {
    let mover = app
        .model()
        .page
        .live
        .table()
        .and_then(Table::turn)
        .filter(|_| status.offers.is_empty());
    html! {
        <>
            { status.player.map(|player| S::chip(&app.model(), player)) }
            { mover.map(|seat| face_of(app.model().document(), seat)) }
            <span class={classes!("sentence", status.is_problem.then_some("fault"))}>
                { status.sentence }
            </span>
            if app.model().podium().is_none() {
                { offers(app, status.offers) }
            }
        </>
    }
}

pub fn offers<S: GameView>(app: &GameApp<S>, offers: Vec<Offer>) -> Html {
    let mut buttons = Vec::from_iter(offers.into_iter().map(|offer| offer_button(app, offer)));
    if app.model().control().has_table_ended() {
        // It comes right after Rematch.
        buttons.insert(buttons.len().min(1), review_button(app));
    }
    html! { <span class="offers">{ for buttons }</span> }
}

fn offer_button<S: GameView>(app: &GameApp<S>, offer: Offer) -> Html {
    small_button(offer.label, offer.is_primary, send(app, offer.action))
}

/// In a copy of a live game, the button that leads back to the other players.
pub fn return_button<S: GameView>(app: &GameApp<S>) -> Html {
    let model = app.model();
    let open = model.shell.library.open();
    let offer = model.page.live.offer_to_return(&open.id);
    offer
        .map(|offer| offer_button(app, offer))
        .unwrap_or_default()
}
