//! Rooms: their rounds, tables, standings and sockets, and what a crash or a race does to them.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{scope, sleep};
use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::{Deployment, Kind, Room, request, text, wait_until};

on_every_deployment!(
    a_class_plays_five_rounds_and_finds_its_standings_after_a_crash,
    the_host_ends_a_round_and_those_with_no_place_share_the_next,
    a_round_that_is_asked_for_many_times_at_once_starts_once,
    no_acknowledged_member_is_lost_or_doubled_by_a_crash,
    sockets_hear_of_their_table_and_a_projector_of_each_move,
    only_those_who_were_seen_lately_are_seated,
);

fn people_at(table: &Value) -> Vec<u64> {
    table["members"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(Value::as_u64)
        .collect()
}

fn points_in(state: &Value, member: &Value) -> Value {
    state["members"][member.as_u64().unwrap() as usize - 1]["points"].clone()
}

fn a_class_plays_five_rounds_and_finds_its_standings_after_a_crash(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let room = Room::with_seats(&site, 3, 30);
    let mut points: HashMap<u64, u64> = HashMap::new();
    let mut rounds = Vec::new();
    for number in 1..=5 {
        let tables = room.start_round(number);
        assert_eq!(tables.len(), 10);
        let next = room.send(&room.host, "POST /rounds", json!({"number": number + 1}));
        next.expect_refusal(409, "still on");
        scope(|scope| {
            for table in &tables {
                scope.spawn(|| room.play_out(table));
            }
        });
        for table in &tables {
            for (member, won) in people_at(table).into_iter().zip([2, 1, 0]) {
                *points.entry(member).or_default() += won;
            }
        }
        rounds.push(tables);
    }
    site.restart_all();

    assert_eq!(room.start_round(2), rounds[1]);
    room.send(&room.host, "POST /rounds", json!({"number": 7}))
        .expect_refusal(409, "number 6");
    room.send(&room.host, "POST /tournaments/1/end", json!({}))
        .expect(200);
    let state = room.state();
    assert_eq!(state["tournament"]["over"], true);
    for (number, member) in (1..).zip(state["members"].as_array().unwrap()) {
        assert_eq!(member["name"], format!("Pupil {number}"));
        assert_eq!([&member["games"], &member["points"]], [5, points[&number]]);
    }
    let best = points.values().max().unwrap();
    assert_eq!(state["tournament"]["standings"][0]["points"], *best);
    assert_eq!(room.get("/tournaments/1").expect(200), state["tournament"]);
}

fn the_host_ends_a_round_and_those_with_no_place_share_the_next(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let room = Room::with_seats(&site, 4, 4);
    let table = &room.start_round(1)[0];
    let game = room.game_at(table);
    for index in 0..9 {
        game.play(index + 1, index as u64 / 4, index as u64 % 4)
            .expect(200);
    }
    game.send_as(3, "POST resign", json!({})).expect(200);
    for _ in 0..2 {
        room.send(&room.host, "POST /rounds/1/end", json!({}))
            .expect(200);
    }
    let seats = game.state()["seats"].clone();
    assert_eq!(
        [0, 1, 2, 3].map(|seat| seats[seat]["place"].clone()),
        [1, 2, 4, 2]
    );
    let state = room.state();
    assert_eq!(
        [0, 1, 2, 3].map(|seat| points_in(&state, &table["members"][seat])),
        [3, 1, 0, 1]
    );
    game.send_as(1, "POST rematch", json!({}))
        .expect_refusal(409, "no rematch");
    room.start_round(2);
}

fn a_round_that_is_asked_for_many_times_at_once_starts_once(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let room = Room::with_seats(&site, 2, 8);
    let answers = scope(|scope| {
        let racers = [(); 6].map(|()| scope.spawn(|| room.start_round(1)));
        racers.map(|racer| racer.join().unwrap())
    });
    assert!(answers.iter().all(|tables| *tables == answers[0]));
    assert_eq!(site.database().number("SELECT count(*) FROM games"), 4);
}

fn no_acknowledged_member_is_lost_or_doubled_by_a_crash(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let room = &Room::with_seats(&site, 2, 0);
    let has_crashed = AtomicBool::new(false);
    let join = |name: String| {
        let body = json!({"name": name, "key": format!("the key of {name:>8}")});
        let mut answer = Default::default();
        wait_until(|| {
            answer = room.send("", "POST /members", body.clone());
            answer.status == 201
        });
        (answer.json()["member"].as_u64().unwrap(), name)
    };
    let join_until_crashed = |thread| {
        let names = (0..100).take_while(|_| !has_crashed.load(Ordering::SeqCst));
        Vec::from_iter(names.map(|number| join(format!("{thread}-{number}"))))
    };
    let joined = scope(|scope| {
        let threads = [0, 1, 2, 3].map(|thread| scope.spawn(move || join_until_crashed(thread)));
        wait_until(|| room.state()["members"].as_array().unwrap().len() >= 20);
        site.restart_all();
        has_crashed.store(true, Ordering::SeqCst);
        threads.map(|thread| thread.join().unwrap()).concat()
    });
    let members = room.state()["members"].clone();
    assert_eq!(members.as_array().unwrap().len(), joined.len());
    for (member, name) in joined {
        assert_eq!(members[member as usize - 1]["name"], name);
    }
}

fn sockets_hear_of_their_table_and_a_projector_of_each_move(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let room = Room::with_seats(&site, 2, 2);
    let mut phones = [0, 1].map(|index| room.connect("", json!({"token": room.tokens[index]})));
    let mut projector = room.connect("?boards=true", json!({"host_token": room.host}));
    assert_eq!(
        projector.find(|message| message["greeted"] == true)["host"],
        true
    );

    let table = &room.start_round(1)[0];
    for (member, phone) in (1..).zip(&mut phones) {
        let status = phone.find(|message| message["table"] == *table);
        assert_eq!(
            (&status["you"], &status["host"]),
            (&json!(member), &json!(false))
        );
    }
    room.play_out(table);
    let mut events = Vec::new();
    while events.len() < 9 {
        let board = projector.event_of_type("board");
        assert_eq!(board["after"], events.len());
        events.extend(board["events"].as_array().unwrap().clone());
    }
    assert_eq!(events, room.game_at(table).events());
    phones[0].find(|message| message["games"] == 1);

    room.send(&room.host, "DELETE ", json!({})).expect(200);
    for phone in &mut phones {
        assert_eq!(phone.reason_for_closing(), "there is no such room");
    }
}

fn only_those_who_were_seen_lately_are_seated(kind: Kind) {
    let site = Deployment::start(kind, &["--presence=4"]);
    let mut room = Room::with_seats(&site, 2, 4);
    let tables = room.start_round(1);
    let [mover, _] = people_at(&tables[0])[..] else {
        panic!()
    };
    let [on_socket, asker] = people_at(&tables[1])[..] else {
        panic!()
    };
    sleep(Duration::from_millis(4200));

    room.game_at(&tables[0]).play(1, 0, 0).expect(200);
    room.send(&room.tokens[asker as usize - 1], "GET ", json!({}))
        .expect(200);
    let _socket = room.connect("", json!({"token": room.tokens[on_socket as usize - 1]}));
    room.add("Late");
    wait_until(|| room.state().to_string().matches("away").count() == 1);
    room.send(&room.host, "POST /rounds/1/end", json!({}))
        .expect(200);
    let mut seated = Vec::from_iter(room.start_round(2).iter().flat_map(people_at));
    let mut expected = [mover, on_socket, asker, 5];
    seated.sort_unstable();
    expected.sort_unstable();
    assert_eq!(seated, expected);
}

#[test]
fn bots_fill_a_table_count_as_opponents_and_finish_their_game_unwatched() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let setup = json!({"game": "filotto", "n": 4, "k": 3, "h": 3});
    let room = Room::new(&site, setup, 1);
    let table = &room.start_round(1)[0];
    assert_eq!(table["members"], json!([1, null, null]));
    room.game_at(table)
        .send_as(1, "POST resign", json!({}))
        .expect(200);
    wait_until(|| room.state()["games"] == 1);

    let table = &room.start_round(2)[0];
    assert_eq!(table["members"][0], Value::Null);
    room.send(&room.host, "POST /rounds/2/end", json!({}))
        .expect(200);
    assert_eq!(room.state()["members"][0]["games"], 2);
}

#[test]
fn a_room_plays_hex_teams_and_swap2_and_gives_each_member_their_sides_points() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let swap2 = json!({"game": "filotto", "n": 15, "k": 2, "h": 5, "swap2": true});
    let teams = json!({"game": "hex", "n": 5, "teams": [1, 2, 1, 2]});
    for (setup, quitters, points) in [
        (swap2, &[1][..], &[0, 1][..]),
        (teams, &[2, 4], &[1, 0, 1, 0]),
    ] {
        let room = Room::new(&site, setup, points.len());
        let table = &room.start_round(1)[0];
        for &seat in quitters {
            room.game_at(table)
                .send_as(seat, "POST resign", json!({}))
                .expect(200);
        }
        let state = room.state();
        let members = table["members"].as_array().unwrap();
        assert_eq!(
            Vec::from_iter(members.iter().map(|member| points_in(&state, member))),
            points
        );
    }
}

#[test]
fn members_open_a_table_of_any_game_and_it_counts_for_all_time_only() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let room = Room::with_seats(&site, 3, 3);
    let [ada, bea, cai] = &room.tokens[..] else {
        panic!()
    };
    let two_seats = json!({"setup": {"game": "filotto", "n": 9, "k": 2, "h": 3}});
    assert_eq!(
        room.send(ada, "POST /tables", two_seats).expect(201)["table"],
        1
    );
    room.send(bea, "POST /tables/1/seats", json!({}))
        .expect(200);
    room.send(cai, "POST /tables/1/seats", json!({}))
        .expect_refusal(409, "has started");
    let table = &room.state()["playing"][0];
    room.play_out(table);
    let state = room.state();
    assert_eq!(points_in(&state, &table["members"][0]), 1);
    assert_eq!(state["tournament"], Value::Null);

    room.send(cai, "POST /tables", json!({})).expect(201);
    room.send(cai, "POST /tables/2/start", json!({}))
        .expect(200);
    assert_eq!(people_at(&room.state()["playing"][0]), [3]);
}

#[test]
fn a_bad_room_is_refused_with_its_cause_and_a_retry_gets_the_same_one() {
    let site = Deployment::start(Kind::Sqlite, &["--rooms=2"]);
    let create = |body: Value| request(&site, "POST /api/rooms", &[], &body.to_string());
    let hex = json!({"game": "hex", "n": 5});
    create(json!({"name": " ", "setup": hex})).expect_refusal(422, "1 to 40");
    create(json!({"name": "4B"})).expect_refusal(422, "setup");
    let alone = json!({"game": "filotto", "n": 5, "k": 1, "h": 3});
    create(json!({"name": "4B", "setup": alone})).expect_refusal(422, "two seats or more");
    let keyed = json!({"name": "4B", "setup": hex, "key": "a key that is long enough"});
    let first = create(keyed.clone()).expect(201);
    assert_eq!(create(keyed).expect(201), first);
    assert_ne!(
        text(&create(json!({"name": "4C", "setup": hex})).expect(201)["id"]),
        text(&first["id"])
    );
    create(json!({"name": "4D", "setup": hex})).expect_refusal(429, "limit of 2 rooms");
    request(&site, "GET /api/rooms", &[], "").expect(405);
    request(&site, "GET /api/rooms/abc", &[], "").expect_refusal(404, "no such room");
}

#[test]
fn results_outlast_their_games_and_only_an_unused_room_expires() {
    let site = Deployment::start(Kind::Sqlite, &["--keep-finished=1", "--keep-playing=3"]);
    let unused = Room::with_seats(&site, 2, 1);
    let room = Room::with_seats(&site, 2, 2);
    let table = &room.start_round(1)[0];
    room.play_out(table);
    wait_until(|| unused.get("").status == 404);
    assert_eq!(points_in(&room.state(), &table["members"][0]), 1);
    wait_until(|| room.game_at(table).get().status == 404);
    assert_eq!(room.state()["games"], 1);
}
