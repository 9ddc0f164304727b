//! The part of the form for a new game that says who plays.

use yew::prelude::*;

use super::seats::{level_names, level_select};
use super::teams::team_select;
use crate::app::game::{LineUp, SEATS_LISTED};
use crate::play::{MAX_MEMBERS, SeatNumber};
use crate::text;
use crate::web::widgets::{Choice, Field, Select, SmallButton};
use crate::web::{GameModel, GameView};

pub fn people_field(people: u64, onchoose: Callback<u64>) -> Html {
    let choices =
        Vec::from_iter((2..=MAX_MEMBERS).map(|count| Choice::new(count, count.to_string())));
    html! { <Field label={text::people()}><Select {choices} value={people} {onchoose} /></Field> }
}

/// A field for each seat. `default_name` is for one that has no name in the open game.
pub fn line_up_fields<S: GameView>(
    model: &GameModel<S>,
    line_up: &LineUp,
    seat_count: u64,
    default_name: &dyn Fn(SeatNumber) -> String,
    onchange: &Callback<LineUp>,
) -> Html {
    let open = model.shell.library.open();
    let levels = level_names(open.document.rules());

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
                    { level_select(&levels, line_up.bot(seat), set_bot, None) }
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
            if line_up.teams.is_some() { <SmallButton label={text::shuffle_teams()} onclick={shuffle} /> }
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
