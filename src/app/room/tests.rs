//! The Rooms page's model, with the server's part played by hand.

use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::{Value, json};

use super::*;
use crate::app::live::{ApiReply, ApiRequest};
use crate::live::GameKind;
use crate::play::history::record::to_json;
use crate::room::description::{Description, MemberDescription, Presence, Status};
use crate::room::{Round, Seating};

const LINK: &str = "#room=abc";

struct Screen {
    page: RoomPage,
    now: f64,
    room: Description,
    requests: Vec<ApiRequest<Call>>,
    /// The open socket's attempt and greeting.
    socket: Option<(u64, Value)>,
    stored: Option<Keys>,
    address: String,
}

fn member_keys(token: &str) -> Option<Keys> {
    Some(Keys {
        token: Some(token.into()),
        ..Keys::default()
    })
}

fn seating(table: u32, kind: GameKind) -> Seating {
    let round = Some(Round {
        number: table,
        tournament: 1,
    });
    Seating {
        table,
        game: format!("g{table}"),
        kind,
        members: vec![Some(1), None],
        round,
        started_at: 0,
    }
}

impl Screen {
    fn at(fragment: &str, stored: Option<Keys>) -> Self {
        static KEYS: AtomicU32 = AtomicU32::new(0);
        let ada = MemberDescription {
            member: 1,
            name: "Ada".into(),
            games: 0,
            points: 0,
            place: None,
            presence: Presence::Here,
            sits_out: false,
        };
        let mut screen = Self {
            page: RoomPage::new(1, || Some(KEYS.fetch_add(1, Ordering::Relaxed).to_string())),
            now: 0.0,
            room: Description {
                name: "4B".into(),
                setup: usual_setup(),
                members: vec![ada],
                ..Description::default()
            },
            requests: Vec::new(),
            socket: None,
            stored: stored.clone(),
            address: fragment.into(),
        };
        screen.act(Action::Stored(Vec::from_iter(
            stored.map(|keys| ("abc".into(), keys)),
        )));
        screen.act(Action::Arrive(fragment.into()));
        screen
    }

    fn act(&mut self, action: Action) {
        for effect in self.page.update(self.now, action) {
            match effect {
                Effect::Request(request) => self.requests.push(request),
                Effect::Connect {
                    attempt, greeting, ..
                } => self.socket = Some((attempt, greeting.parse().unwrap())),
                Effect::Disconnect => self.socket = None,
                Effect::Store(_, keys) => self.stored = Some(keys),
                Effect::Forget(_) => self.stored = None,
                Effect::Go(fragment) | Effect::ReplaceAddress(fragment) => self.address = fragment,
                Effect::Copy(_) => {}
            }
        }
    }

    /// Answers the latest request, and returns that.
    fn answer(&mut self, reply: Option<(u16, String)>) -> ApiRequest<Call> {
        let request = self.requests.pop().unwrap();
        let reply = reply.map(|(status, body)| ApiReply { status, body });
        self.act(Action::Answered(request.call.clone(), reply));
        request
    }

    fn hear(&mut self, message: &impl serde::Serialize) {
        let attempt = self.socket.as_ref().unwrap().0;
        self.act(Action::Heard {
            attempt,
            text: Some(to_json(message)),
        });
    }

    /// The server knows the tokens `ada` and `host`.
    fn connect(&mut self) {
        self.answer(Some((200, to_json(&self.room))));
        self.hear_status();
    }

    fn hear_status(&mut self) {
        let greeting = &self.socket.as_ref().unwrap().1;
        let you = (greeting["token"] == "ada").then_some(1);
        let table = you.and(self.room.playing.last().cloned());
        self.hear(&Status {
            greeted: true,
            you,
            host: greeting["host_token"] == "host",
            table,
        });
    }

    fn set_games(&mut self, playing: &[Seating]) {
        self.room.playing = playing.into();
        self.hear_status();
        self.hear(&self.room.clone());
    }

    fn wait(&mut self, seconds: u32) {
        for _ in 0..seconds {
            self.now += 1000.0;
            self.act(Action::Tick);
            if self.socket.is_some() {
                self.hear_status();
            }
        }
    }

    fn visit(&self) -> &Visit {
        self.page.visit().unwrap()
    }

    fn frame(&self) -> Option<String> {
        self.visit().shown_game().map(|(_, address)| address)
    }
}

#[test]
fn a_screen_is_taken_to_each_table_once_and_comes_back_after_the_result() {
    let mut screen = Screen::at(LINK, member_keys("ada"));
    screen.connect();
    screen.set_games(&[seating(1, GameKind::Filotto)]);
    assert_eq!(screen.frame().unwrap(), "./#table=g1&seat=ada");
    screen.set_games(&[]);
    screen.wait(7);
    assert!(screen.frame().is_some());
    screen.wait(1);
    assert_eq!(screen.frame(), None);

    screen.set_games(&[seating(2, GameKind::Hex)]);
    assert_eq!(screen.frame().unwrap(), "hex.html#table=g2&seat=ada");
    screen.act(Action::BackToRoom);
    screen.wait(3);
    assert_eq!(screen.frame(), None);
    assert_eq!(screen.visit().own_game().unwrap().table, 2);

    // A table may start long after it got its number.
    screen.set_games(&[seating(0, GameKind::Hex)]);
    assert!(screen.frame().is_some());
}

#[test]
fn someone_who_stays_at_a_finished_game_is_still_taken_to_the_next() {
    let mut screen = Screen::at(LINK, member_keys("ada"));
    screen.connect();
    screen.set_games(&[seating(1, GameKind::Filotto)]);
    screen.set_games(&[]);
    screen.act(Action::Stay);
    screen.wait(60);
    assert!(screen.frame().unwrap().contains("g1"));
    screen.set_games(&[seating(2, GameKind::Filotto)]);
    assert!(screen.frame().unwrap().contains("g2"));
}

#[test]
fn a_projector_is_nobodys_seat_and_folds_its_boards() {
    let mut screen = Screen::at("#room=abc&projector", member_keys("ada"));
    screen.connect();
    screen.set_games(&[seating(1, GameKind::Hex)]);
    assert_eq!(screen.frame(), None);
    let created = json!({"type": "created", "setup": {"game": "hex", "n": 5}, "score": crate::play::Score::default()});
    screen.hear(&json!({"type": "board", "game": "g1", "after": 0, "events": [created, {"type": "started"}]}));
    screen.hear(&json!({"type": "board", "game": "g1", "after": 2, "events": [{"type": "move", "player": 1, "x": 3, "y": 1}]}));
    let board = screen.visit().board("g1").unwrap();
    assert_eq!(
        (&board.picture.stones[0].cells[..], board.turn),
        (&[(3, 1)][..], Some(2))
    );
    screen.set_games(&[]);
    assert!(screen.visit().board("g1").is_none());
}

#[test]
fn a_join_whose_answer_is_lost_is_sent_again_with_its_key_even_after_a_reload() {
    let mut screen = Screen::at(LINK, None);
    screen.connect();
    screen.act(Action::Ask(Ask::Join(" ada ".into())));
    assert!(screen.page.fault().unwrap().contains("member already") && screen.requests.is_empty());

    screen.act(Action::Ask(Ask::Join("Bea".into())));
    let first = screen.answer(None);
    for _ in 0..2 {
        screen.wait(1);
        assert_eq!(screen.answer(None).body, first.body);
    }
    assert!(screen.page.fault().unwrap().contains("cannot be reached"));

    let mut screen = Screen::at(LINK, screen.stored);
    screen.connect();
    screen.act(Action::Ask(Ask::Join("Bea".into())));
    assert_eq!(
        screen
            .answer(Some((201, r#"{"member": 1, "token": "ada"}"#.into())))
            .body,
        first.body
    );
    screen.connect();
    assert_eq!(screen.visit().you(), Some(1));
    assert_eq!(screen.stored.unwrap().join_key, None);
}

#[test]
fn a_links_tokens_leave_the_address_and_are_kept_only_if_they_work() {
    let mut screen = Screen::at("#room=abc&seat=ada&host=host.", member_keys("lost"));
    assert_eq!(screen.address, LINK);
    screen.connect();
    screen.connect();
    assert_eq!(
        screen.visit().private_address().to_string(),
        "#room=abc&seat=ada&host=host"
    );

    let mut screen = Screen::at("#room=abc&seat=stale&host=stale", screen.stored);
    screen.connect();
    screen.connect();
    assert_eq!(screen.page.dialog(), Some(&Dialog::SwitchSeat));
    screen.act(Action::SwitchSeat);
    screen.connect();
    screen.connect();
    assert!(screen.page.fault().unwrap().contains("no longer works"));
    assert!(screen.visit().is_host() && screen.visit().you() == Some(1));
}

#[test]
fn a_silent_socket_is_replaced_and_a_missing_room_is_forgotten_only_when_asked() {
    let mut screen = Screen::at(LINK, member_keys("ada"));
    screen.connect();
    screen.now += 5000.0;
    screen.act(Action::Tick);
    assert_eq!(screen.visit().problem(), Some(text::reconnecting()));
    screen.wait(2);
    screen.answer(Some((404, r#"{"error": ""}"#.into())));
    assert_eq!(screen.visit().problem(), Some(text::no_such_room()));
    assert!(screen.stored.is_some());
    screen.act(Action::ForgetRoom);
    assert_eq!(screen.stored, None);
}

#[test]
fn a_late_answer_from_one_room_is_not_taken_for_anothers() {
    let mut screen = Screen::at(LINK, None);
    screen.connect();
    screen.act(Action::Ask(Ask::Join("Bea".into())));
    screen.act(Action::Arrive("#room=def".into()));
    screen.connect();
    screen.act(Action::Ask(Ask::Join("Bea".into())));
    screen.requests.reverse();
    screen.answer(Some((201, r#"{"member": 1, "token": "ada"}"#.into())));
    assert!(screen.page.is_busy() && screen.stored.unwrap().token.is_none());
}

#[test]
fn another_tabs_join_makes_this_one_a_member() {
    let mut screen = Screen::at(LINK, None);
    screen.connect();
    screen.act(Action::Stored(vec![(
        "abc".into(),
        member_keys("ada").unwrap(),
    )]));
    screen.connect();
    assert_eq!(screen.visit().you(), Some(1));
}

#[test]
fn stored_keys_of_version_1_are_read() {
    let keys: Keys =
        serde_json::from_str(include_str!("../../../tests/formats/room-keys-1.json")).unwrap();
    assert_eq!(
        (
            keys.name.as_str(),
            keys.token.as_deref(),
            keys.host_token.as_deref()
        ),
        ("4B", Some("ada"), Some("host"))
    );
}
