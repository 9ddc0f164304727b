//! What each release has stored. Each `games-N.json` says what the interface gave for `games-N.db`.

use serde_json::{Value, json};

use crate::harness::{Deployment, Game, Kind, Room, text};

/// Later versions may add fields.
fn assert_contains(actual: &Value, expected: &Value) {
    match expected {
        Value::Object(fields) => {
            for (name, value) in fields {
                assert_contains(&actual[name], value);
            }
        }
        Value::Array(items) => {
            assert_eq!(actual.as_array().unwrap().len(), items.len());
            for (index, item) in items.iter().enumerate() {
                assert_contains(&actual[index], item);
            }
        }
        _ => assert_eq!(actual, expected),
    }
}

#[test]
fn a_database_of_version_1_opens_whole_and_its_tokens_hold() {
    expect_whole(
        include_bytes!("../formats/games-1.db"),
        include_str!("../formats/games-1.json"),
    );
}

#[test]
fn so_does_one_of_version_2() {
    expect_whole(
        include_bytes!("../formats/games-2.db"),
        include_str!("../formats/games-2.json"),
    );
}

#[test]
fn so_does_one_of_version_3_whose_room_plays_on() {
    let sample = include_str!("../formats/games-3.json");
    let site = expect_whole(include_bytes!("../formats/games-3.db"), sample);
    let sample: Value = serde_json::from_str(sample).unwrap();
    let room = Room {
        site: &site,
        id: text(&sample["room"]),
        host: text(&sample["host_token"]),
        tokens: Vec::new(),
    };
    assert_contains(&room.state(), &sample["description"]);
    room.send(&room.host, "POST /rounds/2/end", json!({}))
        .expect(200);
    assert_eq!(room.state()["games"], 4);
}

fn expect_whole(database: &[u8], sample: &str) -> Deployment {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("games.db"), database).unwrap();
    let keep_for_ever = ["--keep-waiting=4000000000", "--keep-playing=4000000000"];
    let site = Deployment::start_in(folder, Kind::Sqlite, &keep_for_ever);
    let sample: Value = serde_json::from_str(sample).unwrap();
    let game = |id: &str| Game {
        site: &site,
        id: id.into(),
        host: String::new(),
        tokens: Vec::new(),
    };
    for (id, expected) in sample["games"].as_object().unwrap() {
        assert_contains(&game(id).state(), expected);
    }
    let open = game(sample["open"].as_str().unwrap());
    let token = sample["token"].as_str().unwrap();
    let first = json!({"number": 1, "x": 0, "y": 0});
    open.send(token, "POST moves", first).expect(200);
    site
}
