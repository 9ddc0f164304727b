//! Teams at a table, and games that start from stones and end on points.

use serde_json::{Value, json};

use crate::harness::{Deployment, Game, Kind, request};

on_every_deployment!(
    teams_are_chosen_take_turns_and_are_reshuffled,
    only_a_team_sees_where_its_members_point
);

fn in_teams(teams: &[u64]) -> Value {
    json!({"game": "filotto", "n": 9, "k": 2, "h": 3, "teams": teams, "wait_for_host": true})
}

fn teams_are_chosen_take_turns_and_are_reshuffled(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let game = Game::new(&site, in_teams(&[1, 2, 1, 2]), 4);
    let set_teams =
        |token: &str, teams: &[u64]| game.send(token, "POST teams", json!({"teams": teams}));
    set_teams(&game.tokens[1], &[1, 1, 1, 2]).expect_refusal(401, "host");
    set_teams(&game.host, &[1, 1, 1, 1]).expect_refusal(422, "two or three teams");
    set_teams(&game.host, &[1, 2, 3, 1]).expect_refusal(422, "another number");
    set_teams(&game.host, &[1, 1, 1, 2]).expect(200);
    game.send(&game.host, "POST start", Value::Null).expect(200);
    set_teams(&game.host, &[1, 2, 1, 2]).expect_refusal(409, "started");

    for (number, (seat, x, y)) in (1..).zip([(1, 0, 0), (4, 0, 5), (2, 1, 0), (4, 5, 5), (3, 2, 0)])
    {
        assert_eq!(game.state()["turn"], seat);
        game.send_as(
            seat,
            "POST moves",
            json!({"number": number, "x": x, "y": y}),
        )
        .expect(200);
    }
    site.restart_all();
    assert_eq!(game.state()["winners"], json!([1, 2, 3]));

    let mut next = game.clone();
    let rematch = game
        .send_as(4, "POST rematch?shuffle=true", Value::Null)
        .expect(200);
    next.id = rematch["id"].as_str().unwrap().into();
    let state = next.state();
    assert_eq!(state["teams"][3], 1);
    assert_eq!(
        [0, 1, 2, 3].map(|seat| state["seats"][seat]["points"].clone()),
        [1, 1, 1, 0]
    );
}

fn only_a_team_sees_where_its_members_point(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let game = Game::new(&site, in_teams(&[1, 2, 1, 2]), 4);
    game.send(&game.host, "POST start", Value::Null).expect(200);
    let [mut mate, mut rival] = [1, 2].map(|seat| game.connect_as(seat));
    let mut watcher = game.watch(0);
    let point = |seat, x| game.send_as(seat, "POST point", json!({"x": x, "y": 4}));
    point(3, 9).expect_refusal(422, "off the board");
    point(3, 5).expect(200);
    assert_eq!(
        mate.event_of_type("pointing"),
        json!({"type": "pointing", "player": 3, "x": 5, "y": 4})
    );
    point(4, 6).expect(200);
    assert_eq!(rival.event_of_type("pointing")["player"], 4);

    game.play(1, 0, 0).expect(200);
    let first = watcher.find(|message| message["type"] == "pointing" || message["type"] == "move");
    assert_eq!(first["type"], "move");
    assert!(
        game.events()
            .iter()
            .all(|event| event["type"] != "pointing")
    );
}

#[test]
fn a_game_starts_from_its_opening_and_ends_on_points() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let setup = |opening: Value| json!({"game": "filotto", "n": 9, "k": 2, "h": 3, "stone_limit": 4, "opening": opening});
    for (opening, cause) in [
        (json!([[0, 0], [0, 0]]), "taken"),
        (json!([[9, 0]]), "off the board"),
        (json!([[0, 0], [1, 1], [2, 2], [3, 3]]), "leaves no move"),
    ] {
        request(&site, "POST /api/games", &[], &setup(opening).to_string())
            .expect_refusal(422, cause);
    }
    let game = Game::new(&site, setup(json!([[0, 0], [5, 5]])), 2);
    game.play(1, 5, 5).expect_refusal(422, "taken by player 2");
    game.play(1, 8, 0).expect(200);
    game.play(2, 5, 6).expect(200);
    assert_eq!(game.state()["winners"], json!([2]));
}
