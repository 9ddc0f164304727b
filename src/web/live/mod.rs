//! What the pages with a game show at a table on a server.

mod lobby;
mod online;
mod players;

pub use lobby::lobby;
pub use online::{OnlineFooter, OnlineOptions};
pub use players::{LivePlayersPanel, ProxyMark};

use yew::prelude::*;

use super::review::ReviewButton;
use super::runtime::{App, use_app};
use super::widgets::SmallButton;
use super::{GameView, browser};
use crate::app::Action;
use crate::app::Site;
use crate::app::live::{LiveAction, TableStatus};

fn send<P: GameView>(app: &App<P>, action: impl Into<LiveAction>) -> Callback<()> {
    let action = action.into();
    app.callback(move |()| Action::Live(action.clone()))
}

/// The status over the board.
pub fn status<P: GameView>(app: &App<P>, status: TableStatus) -> Html {
    html! {
        <>
            { status.player.map(|player| P::chip(&app.model(), player)) }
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
            if app.model().has_table_ended() {
                <ReviewButton<P> />
            }
            <small class="note" role="status">{ status.note }</small>
        </>
    }
}

/// In a copy of a live game, the button that leads back to the other players.
#[component]
pub fn ReturnButton<P: GameView>() -> Html {
    let app = use_app::<P>();
    let Some(offer) = app.model().offer_to_return() else {
        return Html::default();
    };
    html! {
        <SmallButton label={offer.label} primary={offer.is_primary} onclick={send(&app, offer.action)} />
    }
}

/// Has the tab's title say when the table waits for this browser's player.
#[hook]
pub fn use_turn_in_title<P>(app: &App<P>)
where
    P: GameView,
{
    let call = app.model().call_to_player();
    use_effect_with(call, |&call| {
        let own_title = Site::with_format(P::FORMAT).map_or("", |site| site.title);
        if let Some(call) = call {
            browser::document().set_title(&format!("{call} · {own_title}"));
        }
        move || {
            if call.is_some() {
                browser::document().set_title(own_title);
            }
        }
    });
}
