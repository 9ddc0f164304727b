//! The end of a game: the podium, and what can be done next.

use yew::prelude::*;

use super::faces::face_of;
use super::standings::{match_caption, match_points, place_badge};
use crate::app::game::PlayAction;
use crate::app::{Dialog, Travel};
use crate::play::{Outcome, Placing, SeatNumber};
use crate::text;
use crate::web::review::review_button;
use crate::web::widgets::small_button;
use crate::web::{GameApp, GameView, live};

const PODIUM_PLACES: usize = 3;

/// The podium takes the place of the list of players, so that it never hides a stone.
pub fn podium_or<S: GameView>(app: &GameApp<S>, list: Html) -> Html {
    match app.model().podium() {
        Some(outcome) => podium(app, outcome),
        None => Html::from_iter([list, match_caption(app)]),
    }
}

fn podium<S: GameView>(app: &GameApp<S>, outcome: &Outcome) -> Html {
    let model = app.model();
    let (game, names) = (model.document(), model.names());
    let member = |seat: SeatNumber| {
        html! {
            <p>
                { face_of(game, seat) }
                <bdi>{ names.listed_seat(seat) }</bdi>
                { match_points(&model, seat) }
            </p>
        }
    };
    // Those who tie stand on the steps together, or not at all.
    let is_raised = |place| {
        outcome
            .places
            .get(PODIUM_PLACES)
            .is_none_or(|first_off| place < first_off.place)
    };
    let raised = outcome
        .places
        .iter()
        .filter(|placing| is_raised(placing.place))
        .count();
    let step = |&Placing { player, place }: &Placing| {
        html! {
            <li data-place={place.to_string()} class={is_raised(place).then_some("raised")}>
                <div>{ for game.seats_of(player).into_iter().map(member) }</div>
                <div class="step">{ S::chip(&model, player) }{ place_badge(place) }</div>
            </li>
        }
    };
    let offers = match model.table_status() {
        Some(status) => live::offers(app, status.offers),
        None => offers_after_game(app),
    };
    html! {
        <>
            <ol
                class="podium"
                style={format!("--raised:{raised}")}
                tabindex="0"
                aria-label={text::players()}
            >
                { for outcome.places.iter().map(step) }
            </ol>
            { match_caption(app) }
            { offers }
        </>
    }
}

/// For a game at this screen.
pub(super) fn offers_after_game<S: GameView>(app: &GameApp<S>) -> Html {
    let model = app.model();
    let game = model.document();
    let is_in_play = model.control().is_in_play();
    let offers_rematch = is_in_play && model.offers_rematch();
    let mut offers = Vec::new();
    let challenge = model.challenge().filter(|_| offers_rematch);
    let is_rematch_next = challenge.is_none();
    if let Some((character, game)) = challenge {
        let onclick = app.callback(move |()| game.clone());
        offers.push(small_button(
            text::next_opponent(character.name()),
            true,
            onclick,
        ));
    }
    if offers_rematch {
        offers.push(small_button(
            text::rematch(),
            is_rematch_next,
            app.callback(|()| PlayAction::Rematch),
        ));
    }
    if game.shown().outcome.is_some() || game.outcome().is_some() {
        offers.push(review_button(app));
    }
    if offers_rematch && game.teams().is_some() {
        offers.push(play_button(
            app,
            text::rematch_with_new_teams(),
            PlayAction::Reshuffle,
        ));
    }
    if offers_rematch && model.is_for_playing() {
        offers.push(small_button(
            text::change_game(),
            false,
            app.callback(|()| Dialog::ChangeGame),
        ));
    }
    if offers_rematch && model.control().may_take_back() {
        offers.push(small_button(
            text::take_back(),
            false,
            app.callback(|()| Travel::Undo),
        ));
    }
    if S::OFFERS_PLAY_ON && is_in_play && game.shown().may_play_on() {
        offers.push(play_button(app, text::play_on(), PlayAction::PlayOn));
    }
    html! { <span class="offers">{ for offers }</span> }
}

pub(super) fn play_button<S: GameView>(
    app: &GameApp<S>,
    label: &'static str,
    action: PlayAction,
) -> Html {
    small_button(label, false, app.callback(move |()| action.clone()))
}
