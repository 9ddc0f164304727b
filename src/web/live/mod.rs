//! What the pages with a game show at a table on a server.

mod lobby;
mod online;
mod players;

pub use lobby::lobby;
pub use online::{OnlineFooter, OnlineOptions};
pub use players::LivePlayersPanel;

use yew::prelude::*;

use super::review::review_button;
use super::widgets::SmallButton;
use super::{GameApp, GameView};
use crate::app::Action;
use crate::app::live::{LiveAction, TableStatus};

fn send<S: GameView>(app: &GameApp<S>, action: impl Into<LiveAction>) -> Callback<()> {
    let action = action.into();
    app.callback(move |()| Action::Live(action.clone()))
}

/// The status over the board.
pub fn status<S: GameView>(app: &GameApp<S>, status: TableStatus) -> Html {
    html! {
        <>
            { status.player.map(|player| S::chip(&app.model(), player)) }
            <span class={classes!("sentence", status.is_problem.then_some("fault"))}>
                { status.sentence }
            </span>
            if !status.offers.is_empty() {
                <span class="offers">
                    for offer in status.offers {
                        <SmallButton
                            label={offer.label}
                            primary={offer.is_primary}
                            onclick={send(app, offer.action)}
                        />
                    }
                </span>
            }
            if app.model().control().has_table_ended() {
                { review_button(app) }
            }
            <small class="note" role="status">{ status.note }</small>
        </>
    }
}

/// In a copy of a live game, the button that leads back to the other players.
pub fn return_button<S: GameView>(app: &GameApp<S>) -> Html {
    let model = app.model();
    let open = model.shell.library.open();
    let Some(offer) = model.page.live.offer_to_return(&open.id) else {
        return Html::default();
    };
    html! {
        <SmallButton label={offer.label} primary={offer.is_primary} onclick={send(app, offer.action)} />
    }
}
