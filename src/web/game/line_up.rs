//! The part of the form for a new game that says who plays.

use yew::prelude::*;

use super::seats::level_select;
use super::teams::team_select;
use crate::app::game::{LineUp, PageRules, SEATS_LISTED};
use crate::play::SeatNumber;
use crate::web::widgets::{Field, small_button};
use crate::web::{GameModel, GameView};
use crate::{Player, text};

/// A field for each seat.
pub fn line_up_fields<S: GameView>(
    model: &GameModel<S>,
    line_up: &LineUp,
    seat_count: u64,
    onchange: &Callback<LineUp>,
) -> Html {
    let open = model.shell.library.open();

    let default_name = |seat| match Player::new(seat).filter(|_| line_up.teams.is_none()) {
        Some(player) => S::Rules::default_name(player),
        None => text::player(seat),
    };
    let field = |seat: SeatNumber| {
        let label = match open.document.seats.name(seat).trim() {
            _ if seat > SEATS_LISTED => text::opponents().into(),
            name if name.is_empty() || open.has_guests => default_name(seat),
            name => name.into(),
        };
        let set_bot = edit(line_up, onchange, move |line_up, level| {
            line_up.set_bot(seat, level)
        });
        let set_team = edit(line_up, onchange, move |line_up, team| {
            line_up.set_team(seat, team)
        });
        html! {
            <div class="seat-fields">
                <Field label={label.clone()}>
                    { level_select::<S::Rules>(line_up.bot(seat), set_bot, None) }
                </Field>
                { line_up.teams.as_ref().map(|teams| team_select(teams, seat, &label, set_team)) }
            </div>
        }
    };
    let shuffle = edit(line_up, onchange, |line_up, ()| {
        line_up.shuffle(js_sys::Math::random().to_bits())
    });
    html! {
        <div class={classes!("numbers", line_up.teams.is_some().then_some("in-teams"))}>
            { for (1..=seat_count.min(SEATS_LISTED + 1)).map(field) }
            if line_up.teams.is_some() {
                { small_button(text::shuffle_teams(), false, shuffle) }
            }
        </div>
    }
}

/// A callback that changes the line-up.
fn edit<T: 'static>(
    line_up: &LineUp,
    onchange: &Callback<LineUp>,
    change: impl Fn(&mut LineUp, T) + 'static,
) -> Callback<T> {
    let line_up = line_up.clone();
    onchange.reform(move |value| {
        let mut changed = line_up.clone();
        change(&mut changed, value);
        changed
    })
}
