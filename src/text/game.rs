//! Names, places, clocks and exits, in any game.

use crate::play::{Exit, Game, Rules, SeatNumber, TimeControl};
use crate::{Player, text};

pub fn exit(name: &str, exit: Exit) -> String {
    match exit {
        Exit::Resigned => text::resigns(name),
        Exit::OutOfTime => text::out_of_time(name),
        Exit::Forfeited => text::forfeits(name),
        Exit::Fouled => text::fouls(name),
    }
}

pub fn place(place: u64) -> String {
    match place {
        1 => text::first_place().into(),
        2 => text::second_place().into(),
        3 => text::third_place().into(),
        ..=20 => text::later_place(place),
        _ => text::place_after_twenty(place),
    }
}

pub fn time_control(control: TimeControl) -> String {
    text::minutes_and_increment(f64::from(control.seconds) / 60.0, control.increment)
}

/// As a clock shows it. It reaches 0:00 only when the time is gone.
pub fn time_left(milliseconds: u64) -> String {
    let seconds = milliseconds.div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// At a table, a forfeit is a game that the others have claimed.
pub fn exit_from_table(name: &str, why: Exit) -> String {
    match why {
        Exit::Forfeited => text::stayed_away(name),
        Exit::Resigned | Exit::OutOfTime | Exit::Fouled => exit(name, why),
    }
}

/// In the largest unit that gives at least two, rounded down.
pub fn wait(milliseconds: u64) -> String {
    const MINUTE: u64 = 60;
    const HOUR: u64 = 60 * MINUTE;
    const DAY: u64 = 24 * HOUR;
    match milliseconds / 1000 {
        count if count >= 2 * DAY => text::days(count / DAY),
        count if count >= 2 * HOUR => text::hours(count / HOUR),
        count if count >= 2 * MINUTE => text::minutes(count / MINUTE),
        count => text::short_seconds(count),
    }
}

/// A seat's own name, or else the one that `default_name` gives its player.
pub fn name_of_seat<R: Rules>(
    game: &Game<R>,
    seat: SeatNumber,
    default_name: fn(Player) -> String,
) -> String {
    match (game.seats.name(seat).trim(), game.side_at(seat)) {
        ("", Some(player)) if game.teams().is_none() => default_name(player),
        ("", _) => text::player(seat),
        (name, _) => name.into(),
    }
}

/// A team's name, or else that of the player's one seat.
pub fn name_of_player<R: Rules>(
    game: &Game<R>,
    player: Player,
    default_name: fn(Player) -> String,
) -> String {
    match game.teams() {
        Some(_) => text::team(player),
        None => name_of_seat(game, game.side_of(player).number(), default_name),
    }
}
