//! The fuzzers' targets for live games: what a server is asked, and what a page is told.

use filotto::filotto::Variant;
use filotto::hex::Hex;
use filotto::live::referee::{Command, Context, PlayerAction, Referee, TokenHash};
use filotto::live::request::Join;
use filotto::live::{Event, GameKind, Message, Setup, Table};
use filotto::play::Rules;
use filotto::play::history::record::from_json;

const MILLISECONDS_PER_REQUEST: u64 = 7000;

/// The first line is a game's setup. Each other is a token, a route and a body, with spaces between
/// them. The host's token is `0`.
pub fn ask_referee(text: &str) {
    let mut lines = text.lines();
    let Ok(setup) = from_json::<Setup>(lines.next().unwrap_or_default()) else {
        return;
    };
    let commands = lines.filter_map(command);
    match setup.game {
        GameKind::Filotto => referee::<Variant>(setup, commands),
        GameKind::Hex => referee::<Hex>(setup, commands),
    }
}

fn command(line: &str) -> Option<Command> {
    let (token, request) = line.split_once(' ')?;
    let (route, body) = request.split_once(' ').unwrap_or((request, ""));
    let token = TokenHash(token.into());
    let action = match route {
        "seats" => {
            let Join { name, .. } = from_json(body).ok()?;
            return Some(Command::Sit { name, token });
        }
        "clock" => return Some(Command::CheckClock),
        "bots" => PlayerAction::SeatBot(from_json(body).ok()?),
        "unseat" => PlayerAction::Unseat(body.parse().ok()?),
        "start" => PlayerAction::Start,
        "moves" => PlayerAction::Move(from_json(body).ok()?),
        "resign" => PlayerAction::Resign,
        "takebacks" => PlayerAction::Takeback(from_json(body).ok()?),
        "lend" => PlayerAction::Lend(body.parse().ok()?),
        "claim" => PlayerAction::Claim(body.parse().ok()?),
        "token" => {
            let (seat, new_token) = body.split_once(' ')?;
            PlayerAction::Reissue(seat.parse().ok()?, TokenHash(new_token.into()))
        }
        "return" => PlayerAction::Return,
        "teams" => PlayerAction::SetTeams(from_json(body).ok()?),
        "rematch" => PlayerAction::Rematch {
            id: "next".into(),
            shuffle: false,
            setup: from_json(body).ok(),
        },
        "end" => PlayerAction::End(from_json(body).ok()?),
        _ => return None,
    };
    Some(Command::By(token, action))
}

/// Whatever the referee decides, the server and a page must both be able to follow.
fn referee<R: Rules + TryFrom<Setup, Error = String>>(
    setup: Setup,
    commands: impl Iterator<Item = Command>,
) {
    let Ok(first) = Referee::<R>::create(setup, Some(TokenHash("0".into())), 0) else {
        return;
    };
    let mut referee = Referee::<R>::new(&first).expect("it has accepted the setup");
    let mut on_page = Table::<R>::new(&first.event).expect("it has accepted the setup");
    let mut context = Context::default();
    for command in commands {
        context.now += MILLISECONDS_PER_REQUEST;
        for entry in referee.decide(&command, &context).unwrap_or_default() {
            referee.apply(&entry).expect("it has decided this itself");
            let event = event_in(&entry.to_json(1)).expect("it has written this itself");
            on_page.apply(&event).expect("the server has accepted it");
        }
        assert_eq!(on_page.turn(), referee.table.turn());
        referee.due_action();
    }
    if referee.table.rematch.is_some() {
        let entries = referee.entries_of_rematch(true, None, &[], context.now);
        let mut next = Referee::<R>::new(&entries[0]).expect("a rematch has the same setup");
        for entry in &entries[1..] {
            next.apply(entry).expect("a rematch has the same players");
        }
    }
}

fn event_in(message: &str) -> Option<Event> {
    match Message::read(message).ok()? {
        Message::Event { event, .. } => Some(event),
        Message::Status(_) | Message::Signal(_) => None,
    }
}

/// Each line is a message from a socket.
pub fn follow_events(text: &str) {
    follow::<Variant>(text);
    follow::<Hex>(text);
}

fn follow<R: Rules + TryFrom<Setup, Error = String>>(text: &str) {
    let mut events = text.lines().filter_map(event_in);
    let Some(Ok(mut table)) = events.next().map(|first| Table::<R>::new(&first)) else {
        return;
    };
    for event in events {
        if table.apply(&event).is_err() {
            return;
        }
        table.winners();
        for seat in table.seat_numbers() {
            table.move_to_take_back(seat);
        }
    }
}
