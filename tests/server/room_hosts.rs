//! What a room's host and the server's operator can do, and what is left of a name afterwards.

use std::io::{Cursor, read_to_string};

use serde_json::{Value, json};
use zip::ZipArchive;

use crate::harness::{Deployment, Kind, Room, request, text, wait_until};

on_every_deployment!(
    a_new_token_takes_a_seat_over_in_the_middle_of_a_game,
    a_member_who_leaves_forfeits_and_no_game_keeps_their_name,
    a_deleted_room_leaves_nothing,
    an_operator_lists_exports_and_deletes_rooms,
);

/// SQLite's files are searched too.
fn expect_no_trace_of(name: &str, site: &Deployment) {
    for (table, column) in [("events", "body"), ("rooms", "state"), ("results", "body")] {
        let sql = format!("SELECT count(*) FROM {table} WHERE {column} LIKE '%{name}%'");
        assert_eq!(site.database().number(&sql), 0, "{table}");
    }
    for file in ["games.db", "games.db-wal"] {
        let bytes = std::fs::read(site.file(file)).unwrap_or_default();
        assert!(!String::from_utf8_lossy(&bytes).contains(name), "{file}");
    }
}

fn a_new_token_takes_a_seat_over_in_the_middle_of_a_game(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let room = Room::with_seats(&site, 2, 2);
    let table = &room.start_round(1)[0];
    let game = room.game_at(table);
    let _old_phone = game.connect_as(1);
    let line = format!("POST /members/{}/token", table["members"][0]);
    let reissue = || {
        room.send(
            &room.host,
            &line,
            json!({"key": "a key that is long enough"}),
        )
        .expect(201)
    };
    let token = text(&reissue()["token"]);
    assert_eq!(reissue()["token"], token);

    game.play(1, 0, 0).expect(401);
    room.send(&game.tokens[0], "POST /tables", json!({}))
        .expect(401);
    game.send(&token, "POST moves", json!({"number": 1, "x": 0, "y": 0}))
        .expect(200);
}

fn a_member_who_leaves_forfeits_and_no_game_keeps_their_name(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let mut room = Room::with_seats(&site, 3, 2);
    let join = json!({"name": "Rude", "key": "a key that is long enough"});
    room.tokens.push(text(
        &room.send("", "POST /members", join.clone()).expect(201)["token"],
    ));
    let finished = &room.start_round(1)[0];
    room.play_out(finished);
    let running = &room.start_round(2)[0];
    let games = [finished, running].map(|table| room.game_at(table));
    let mut watchers = [0, 1].map(|_| games[1].watch(0));
    // Each server is asked.
    let count_of = |name: &str| {
        [0, 0, 1, 1]
            .iter()
            .filter(|&&index| games[index].get().text().contains(name))
            .count()
    };
    assert_eq!(count_of("Rude"), 4);

    room.send(&room.host, "PATCH /members/3", json!({"name": "Zenobia"}))
        .expect(200);
    for watcher in &mut watchers {
        assert_eq!(watcher.reason_for_closing(), "connect again");
    }
    wait_until(|| count_of("Zenobia") == 4);
    expect_no_trace_of("Rude", &site);

    for _ in 0..2 {
        room.send(&room.tokens[2], "DELETE /members/3", json!({}))
            .expect(200);
    }
    wait_until(|| count_of("Zenobia") == 0);
    expect_no_trace_of("Zenobia", &site);
    assert!(
        !Value::from(games[0].events())
            .to_string()
            .contains("Zenobia")
    );
    assert!(
        Value::from(games[1].events())
            .to_string()
            .contains("forfeited")
    );
    games[1]
        .send(&room.tokens[2], "POST resign", json!({}))
        .expect(401);
    room.send("", "POST /members", join)
        .expect_refusal(409, "used before");
    assert_eq!(room.state()["members"].as_array().unwrap().len(), 2);
}

fn a_deleted_room_leaves_nothing(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let room = Room::with_seats(&site, 2, 50);
    let tables = room.start_round(1);
    room.play_out(&tables[0]);
    let mut watcher = room.game_at(&tables[1]).watch(0);
    room.send(&room.host, "DELETE ", json!({})).expect(200);
    watcher.reason_for_closing();
    for table in &tables {
        room.get("").expect(404);
        room.game_at(table).get().expect(404);
    }
    expect_no_trace_of("Pupil", &site);
    assert_eq!(site.database().number("SELECT count(*) FROM sightings"), 0);
}

#[test]
fn a_closed_room_refuses_newcomers_and_a_new_host_replaces_the_old() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let mut room = Room::with_seats(&site, 2, 1);
    room.send(&room.host, "PATCH ", json!({"closed": true}))
        .expect(200);
    room.send("", "POST /members", json!({"name": "Bea"}))
        .expect_refusal(409, "closed");

    let hand_over = |key| room.send(&room.host, "POST /host", json!({ "key": key }));
    let new_host = text(&hand_over("a key that is long enough").expect(201)["host_token"]);
    assert_eq!(
        hand_over("a key that is long enough").expect(201)["host_token"],
        new_host
    );
    hand_over("another key that is long enough").expect(401);
    let edit = json!({"closed": false, "name": "5B", "setup": {"game": "hex", "n": 5}});
    room.send(&room.host, "PATCH ", edit.clone()).expect(401);
    room.send(&new_host, "PATCH ", edit).expect(200);
    room.add("Bea");
    room.host = new_host;
    assert_eq!(room.game_at(&room.start_round(1)[0]).state()["game"], "hex");
    assert_eq!(room.state()["name"], "5B");
}

fn file_in(archive: &[u8], name: &str) -> String {
    let mut archive = ZipArchive::new(Cursor::new(archive)).unwrap();
    read_to_string(archive.by_name(name).unwrap()).unwrap()
}

#[test]
fn downloads_have_the_results_and_the_records_and_keep_names_as_text() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let mut room = Room::with_seats(&site, 2, 0);
    room.add("=1+1");
    room.add("Zoë, \"Z\"");
    let table = &room.start_round(1)[0];
    room.play_out(table);
    let row_of = |seat: usize| match table["members"][seat].as_u64() {
        Some(1) => "1,'=1+1",
        _ => r#"2,"Zoë, ""Z""""#,
    };
    let (winner, loser) = (row_of(0), row_of(1));
    assert_eq!(
        room.get("/standings.csv?tournament=1").text(),
        format!(
            "\u{feff}place,member,name,games,points,opposition\n1,{winner},1,1,0\n2,{loser},1,0,1\n"
        )
    );
    let game = text(&table["game"]);
    assert!(
        room.get("/results.csv")
            .text()
            .ends_with(&format!("Z,1,1,1,{game},2,{loser},false,2,0\n"))
    );
    let record = file_in(&room.get("/games.zip").bytes, "games/round-1-table-1.json");
    assert_eq!(
        record + "\n",
        String::from_utf8(site.administer(&["games", "export", &game]).stdout).unwrap()
    );
    room.get("/games.zip?part=2").expect_refusal(422, "1 to 1");
    room.get("/standings.csv?tournament=2")
        .expect_refusal(422, "no tournament 2");
}

fn an_operator_lists_exports_and_deletes_rooms(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let room = Room::with_seats(&site, 2, 2);
    let table = &room.start_round(1)[0];
    room.play_out(table);
    let listed = String::from_utf8(site.administer(&["rooms", "list"]).stdout).unwrap();
    assert!(
        listed.starts_with(&room.id) && listed.ends_with("members=2  rounds=1  games=1  \"4B\"\n"),
        "{listed}"
    );

    // No server has counted the game yet.
    let archive = site.administer(&["rooms", "export", &room.id]).stdout;
    assert_eq!(
        file_in(&archive, "results.csv"),
        room.get("/results.csv").text()
    );
    assert!(file_in(&archive, "games/round-1-table-1.json").contains("Pupil 2"));

    let mut phone = room.connect("", json!({}));
    assert!(
        site.administer(&["rooms", "delete", &room.id])
            .status
            .success()
    );
    assert_eq!(phone.reason_for_closing(), "there is no such room");
    wait_until(|| room.game_at(table).get().status == 404);
    let again = site.administer(&["rooms", "delete", &room.id]);
    assert!(String::from_utf8_lossy(&again.stderr).contains("there is no room"));
}

#[test]
fn with_a_key_only_its_holders_make_games_and_rooms() {
    let site = Deployment::start(Kind::Sqlite, &["--key=the-clubs-own-key"]);
    let setup = json!({"game": "hex", "n": 5});
    for (kind, body, join) in [
        ("games", setup.clone(), "seats"),
        ("rooms", json!({"name": "4B", "setup": setup}), "members"),
    ] {
        let create = |headers| {
            request(
                &site,
                &format!("POST /api/{kind}"),
                headers,
                &body.to_string(),
            )
        };
        create(&[]).expect_refusal(401, "key");
        create(&[("authorization", "Bearer some-other-key")]).expect(401);
        let created = create(&[("authorization", "Bearer the-clubs-own-key")]).expect(201);
        let line = format!("POST /api/{kind}/{}/{join}", text(&created["id"]));
        request(&site, &line, &[], r#"{"name": "Ada"}"#).expect(201);
    }
    assert!(String::from_utf8_lossy(&site.run(&["--key=short"]).stderr).contains("12 or more"));
}
