//! Teams in the list of players.

use yew::prelude::*;

use super::seats::chosen_player;
use super::standings::{match_points, place_or_clock, winner_star};
use crate::Player;
use crate::play::{SeatNumber, Teams};
use crate::text;
use crate::web::widgets::{Choice, Select};
use crate::web::{GameApp, GameView};

/// A team's own row, and one for each member. `stone` begins the first, and `member` fills the others.
pub fn team_rows<S: GameView>(
    app: &GameApp<S>,
    team: Player,
    stone: Html,
    member: fn(&GameApp<S>, SeatNumber) -> Html,
) -> Html {
    let model = app.model();
    let game = model.document();
    let next = game.seat_after(game.history().shown(), team);
    let is_chosen = chosen_player(&model) == Some(team);
    let member_row = |seat: SeatNumber| {
        let is_next = seat == next;
        let has_turn = is_next && model.control().mover() == Some(team);
        html! {
            <li
                class={classes!("member", is_next.then_some("next"), has_turn.then_some("chosen"))}
            >
                { member(app, seat) }
                <span class="standing">{ match_points(&model, seat) }</span>
            </li>
        }
    };
    let has_own_mark = is_chosen && model.control().mover().is_none();
    html! {
        <>
            <li class={classes!("team", has_own_mark.then_some("chosen"))}>
                { stone }
                <span class="seat">
                    { model.names().told_player(team) }
                    <small>{ S::goal_of(&model, team) }</small>
                </span>
                { winner_star(&model, team) }
                <span class="standing">{ place_or_clock(&model, team) }</span>
            </li>
            { for game.seats_of(team).into_iter().map(member_row) }
        </>
    }
}

/// Puts a seat into one of the teams. `name` is the seat's.
pub fn team_select(teams: &Teams, seat: SeatNumber, name: &str, onchoose: Callback<u64>) -> Html {
    let choices =
        Vec::from_iter((1..=teams.count()).map(|team| Choice::new(team, text::team(team))));
    let value = teams.of(seat).map_or(0, Player::number);
    html! { <Select {choices} {value} {onchoose} label={Some(text::team_of(name))} /> }
}
