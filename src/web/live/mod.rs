//! What the pages with a game show at a table on a server.

mod lobby;
mod online;
mod players;

pub use lobby::lobby;
pub use online::{OnlineFooter, OnlineOptions};
pub use players::LivePlayersPanel;

use yew::prelude::*;

use super::review::ReviewButton;
use super::runtime::use_app;
use super::widgets::SmallButton;
use super::{GameApp, GameView, browser};
use crate::app::Action;
use crate::app::game::{GamePage, PageRules};
use crate::app::live::{LiveAction, Session, TableStatus};
use crate::text::Site;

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
                <ReviewButton<S> />
            }
            <small class="note" role="status">{ status.note }</small>
        </>
    }
}

/// In a copy of a live game, the button that leads back to the other players.
#[component]
pub fn ReturnButton<S: GameView>() -> Html {
    let app = use_app::<GamePage<S>>();
    let model = app.model();
    let open = model.shell.library.open();
    let Some(offer) = model.page.live.offer_to_return(&open.id) else {
        return Html::default();
    };
    html! {
        <SmallButton label={offer.label} primary={offer.is_primary} onclick={send(&app, offer.action)} />
    }
}

/// Has the tab's title say when the table waits for this browser's player.
#[hook]
pub fn use_turn_in_title<S>(app: &GameApp<S>)
where
    S: GameView,
{
    let model = app.model();
    let call = model.page.live.session().and_then(Session::call_to_player);
    use_effect_with(call, |&call| {
        let own_title = Site::with_format(S::Rules::FORMAT).map_or("", |site| site.title);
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
