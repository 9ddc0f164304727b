//! The fuzzer's target for what a room is asked.

use std::sync::atomic::{AtomicU64, Ordering};

use filotto::filotto::Variant;
use filotto::hex::Hex;
use filotto::live::referee::{Referee, TokenHash};
use filotto::live::request::Join;
use filotto::live::{GameKind, Setup};
use filotto::play::history::record::{from_json, to_json};
use filotto::room::description::{Message, Presence};
use filotto::room::request::{NewTable, RoomEdit};
use filotto::room::{Change, Command, Context, Request, Room, RunningGame, SeatResult, State};

/// The first line is the room's setup. Each other is `finish`, which ends its games, or else a
/// token, a route, a number and a body, with spaces between them. The host's token is `0`.
pub fn ask_room(text: &str) {
    let mut lines = text.lines();
    let first_line = lines.next().unwrap_or_default();
    let Some(setup) = from_json(first_line).ok().filter(is_playable) else {
        return;
    };
    let state = State::new("Club", setup, TokenHash("0".into())).expect("the name is valid");
    let mut room = Room {
        state,
        results: Vec::new(),
    };
    for line in lines {
        if let Some(mut change) = change_for(&room, line) {
            start_new_games(&mut change);
            room.apply(change);
            check_what_is_stored_and_said(&room);
        }
    }
}

fn is_playable(setup: &Setup) -> bool {
    match setup.game {
        GameKind::Filotto => Referee::<Variant>::check_for_room(setup).is_ok(),
        GameKind::Hex => Referee::<Hex>::check_for_room(setup).is_ok(),
    }
}

fn change_for(room: &Room, line: &str) -> Option<Change> {
    static GAMES: AtomicU64 = AtomicU64::new(0);
    if line == "finish" {
        return Some(room.count(room.state.running.iter().map(finished).collect()));
    }
    let context = Context {
        now: 0,
        present: (1..=room.state.last_member).collect(),
        seed: 1,
        new_id: || GAMES.fetch_add(1, Ordering::Relaxed).to_string(),
    };
    room.decide(&command(line)?, &context).ok()
}

/// The seats finish in their order.
fn finished(game: &RunningGame) -> (String, Vec<SeatResult>) {
    let seat_count = game.seating.members.len() as u32;
    let result = |place: u32| SeatResult {
        place: place.into(),
        points: seat_count - place,
    };
    (
        game.seating.game.clone(),
        (1..=seat_count).map(result).collect(),
    )
}

fn command(line: &str) -> Option<Command> {
    let mut words = line.splitn(4, ' ');
    let token = TokenHash(words.next()?.into());
    let route = words.next()?;
    let number = words.next()?.parse().ok()?;
    let body = words.next().unwrap_or_default();
    let request = match route {
        "join" => {
            let Join { name, .. } = from_json(body).ok()?;
            return Some(Command::Join { name, token });
        }
        "edit" => Request::Edit(from_json(body).ok()?),
        "host" => Request::HandOver(TokenHash(body.into())),
        "member" => Request::EditMember(number, from_json(body).ok()?),
        "token" => Request::Reissue(number, TokenHash(body.into())),
        "remove" => Request::Remove(number),
        "round" => Request::StartRound(from_json(body).ok()?),
        "end-round" => Request::EndRound(number),
        "end-tournament" => Request::EndTournament(number),
        "table" => Request::OpenTable(from_json(body).ok()?),
        "sit" => Request::Sit(number),
        "stand" => Request::StandUp(number),
        "start" => Request::StartTable(number),
        "end-table" => Request::EndTable(number),
        _ => return None,
    };
    // The server checks a setup before the room sees it.
    if let Request::Edit(RoomEdit { setup, .. }) | Request::OpenTable(NewTable { setup }) = &request
        && !setup.as_ref().is_none_or(is_playable)
    {
        return None;
    }
    Some(Command::By(token, request))
}

/// A referee must accept every game that a room starts.
fn start_new_games(change: &mut Change) {
    for game in change.new_games.drain(..) {
        let entrants = game.entrants;
        let entries = match game.setup.game {
            GameKind::Filotto => Referee::<Variant>::entries_in_room(&game.setup, entrants, 1, 0),
            GameKind::Hex => Referee::<Hex>::entries_in_room(&game.setup, entrants, 1, 0),
        };
        assert_eq!(entries.err(), None);
    }
}

fn check_what_is_stored_and_said(room: &Room) {
    let reopened = from_json::<State>(&to_json(&room.state));
    assert_eq!(reopened.ok().as_ref(), Some(&room.state));
    let description = room.describe(|_| Presence::Here);
    let heard = Message::read(&to_json(&description));
    assert!(matches!(heard, Ok(Message::Room(read)) if *read == description));
}
