//! Every route of a room, with every kind of token.

use serde_json::{Value, json};

use crate::harness::{Deployment, Game, Kind, Room, text};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Holder {
    Nobody,
    Guesser,
    Host,
    FormerHost,
    /// Member 1, whom the routes name.
    Member,
    OtherMember,
    /// Member 1's, before they got a new one.
    OldToken,
    Removed,
    OtherRoomsHost,
    OtherRoomsMember,
    GamesHost,
    GamesPlayer,
}

use Holder::*;

const ANYONE: &[Holder] = &[
    Nobody,
    Guesser,
    Host,
    FormerHost,
    Member,
    OtherMember,
    OldToken,
    Removed,
    OtherRoomsHost,
    OtherRoomsMember,
    GamesHost,
    GamesPlayer,
];
const MEMBERS: &[Holder] = &[Member, OtherMember];

/// Each with its body, and those who may use it.
fn routes() -> Vec<(&'static str, Value, &'static [Holder])> {
    vec![
        ("GET ", json!({}), ANYONE),
        ("GET /standings.csv", json!({}), ANYONE),
        ("GET /results.csv", json!({}), ANYONE),
        ("GET /games.zip", json!({}), ANYONE),
        ("GET /tournaments/1", json!({}), ANYONE),
        ("POST /members", json!({"name": "Ada"}), ANYONE),
        ("PATCH ", json!({"closed": true}), &[Host]),
        ("DELETE ", json!({}), &[Host]),
        ("POST /host", json!({}), &[Host]),
        ("PATCH /members/1", json!({"name": "Ada"}), &[Host]),
        (
            "PATCH /members/1",
            json!({"sits_out": true}),
            &[Host, Member],
        ),
        ("DELETE /members/1", json!({}), &[Host, Member]),
        ("POST /members/1/token", json!({}), &[Host]),
        ("POST /rounds", json!({"number": 1}), &[Host]),
        ("POST /rounds/1/end", json!({}), &[Host]),
        ("POST /tournaments/1/end", json!({}), &[Host]),
        ("POST /tables", json!({}), MEMBERS),
        ("POST /tables/2/seats", json!({}), MEMBERS),
        ("DELETE /tables/2/seats", json!({}), MEMBERS),
        ("POST /tables/2/start", json!({}), MEMBERS),
        ("POST /tables/2/end", json!({}), &[Host]),
    ]
}

/// A room in its first round, whose two members also wait at table 2.
struct Scene<'a> {
    room: Room<'a>,
    game: Game<'a>,
    tokens: Vec<(Holder, String)>,
}

impl<'a> Scene<'a> {
    fn new(site: &'a Deployment) -> Self {
        let mut room = Room::with_seats(site, 2, 3);
        let other_room = Room::with_seats(site, 2, 1);
        let other_game = Game::tic_tac_toe(site);
        let mut tokens = vec![
            (Nobody, String::new()),
            (Guesser, "0".repeat(48)),
            (FormerHost, room.host.clone()),
            (OldToken, room.tokens[0].clone()),
            (OtherMember, room.tokens[1].clone()),
            (Removed, room.tokens[2].clone()),
            (OtherRoomsHost, other_room.host),
            (OtherRoomsMember, other_room.tokens[0].clone()),
            (GamesHost, other_game.host),
            (GamesPlayer, other_game.tokens[0].clone()),
        ];
        room.send(&room.host, "DELETE /members/3", json!({}))
            .expect(200);
        let table = &room.start_round(1)[0];
        room.tokens[0] = text(
            &room
                .send(&room.host, "POST /members/1/token", json!({}))
                .expect(201)["token"],
        );
        room.host = text(&room.send(&room.host, "POST /host", json!({})).expect(201)["host_token"]);
        let three_seats = json!({"setup": {"game": "filotto", "n": 9, "k": 3, "h": 4}});
        room.send(&room.tokens[0], "POST /tables", three_seats)
            .expect(201);
        room.send(&room.tokens[1], "POST /tables/2/seats", json!({}))
            .expect(200);
        tokens.extend([(Host, room.host.clone()), (Member, room.tokens[0].clone())]);
        Self {
            game: room.game_at(table),
            room,
            tokens,
        }
    }

    fn token_of(&self, holder: Holder) -> &str {
        &self
            .tokens
            .iter()
            .find(|(own, _)| *own == holder)
            .unwrap()
            .1
    }
}

#[test]
fn a_route_works_for_those_who_may_use_it_and_changes_nothing_for_the_others() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let revisions = || site.database().number("SELECT sum(revision) FROM rooms");
    for (line, body, allowed) in routes() {
        let mut scene = Scene::new(&site);
        let before = revisions();
        for &holder in ANYONE.iter().filter(|holder| !allowed.contains(holder)) {
            let answer = scene.room.send(scene.token_of(holder), line, body.clone());
            assert_eq!(answer.status, 401, "{line} by {holder:?}");
        }
        assert_eq!(revisions(), before, "{line}");
        for (index, &holder) in allowed.iter().enumerate() {
            if index > 0 && allowed != ANYONE {
                scene = Scene::new(&site);
            }
            let answer = scene.room.send(scene.token_of(holder), line, body.clone());
            assert!(
                matches!(answer.status, 200 | 201),
                "{line} by {holder:?}: {}",
                answer.text()
            );
            assert!(
                !scene.tokens[1..]
                    .iter()
                    .any(|(_, token)| answer.text().contains(token))
            );
        }
    }
}

#[test]
fn a_socket_and_a_rooms_game_know_each_token_for_what_it_is() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let scene = Scene::new(&site);
    for (holder, token) in &scene.tokens {
        let mut socket = scene
            .room
            .connect("", json!({"token": token, "host_token": token}));
        let status = socket.find(|message| message["greeted"] == true);
        assert_eq!(status["host"], *holder == Host, "{holder:?}");
        assert_eq!(
            status["you"].is_u64(),
            MEMBERS.contains(holder),
            "{holder:?}"
        );

        let reaction = scene
            .game
            .send(token, "POST react", json!({"phrase": "hello"}));
        assert_eq!(
            reaction.status,
            if MEMBERS.contains(holder) { 200 } else { 401 },
            "{holder:?}"
        );
        scene
            .game
            .send(token, "POST seats/1/token", json!({}))
            .expect(401);
    }
}
