//! The log and the metrics.

use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::{Deployment, Game, Kind, request};

/// Stops the server, and returns those lines of its log that have this field.
fn lines_with(site: &Deployment, field: &str) -> Vec<Value> {
    let (_, log) = site.server(0).terminate();
    assert!(!log.contains("Person"), "{log}");
    let lines = log.lines().map(|line| serde_json::from_str(line).unwrap());
    lines
        .filter(|line: &Value| !line[field].is_null())
        .collect()
}

#[test]
fn each_game_is_logged_as_it_opens_starts_and_ends() {
    let site = Deployment::start(Kind::Sqlite, &["--log-format=json"]);
    let game = Game::tic_tac_toe(&site);
    game.win_tic_tac_toe();
    // A retry changes nothing, and so is not logged.
    game.play(5, 2, 0).expect(200);
    let rematch = game.send_as(1, "POST rematch", json!({})).expect(200);

    let brief = |line: Value| json!([line["message"], line["id"], line["moves"]]);
    let lines = Vec::from_iter(lines_with(&site, "game").into_iter().map(brief));
    let expected = [
        json!(["a table is open", game.id, 0]),
        json!(["a game has started", game.id, 0]),
        json!(["a game is over", game.id, 5]),
        json!(["a game has started", rematch["id"], 0]),
    ];
    assert_eq!(lines, expected);
}

#[test]
fn refusals_are_logged_without_what_was_sent_and_a_flood_is_not() {
    let site = Deployment::start(Kind::Sqlite, &["--log-format=json"]);
    let game = Game::tic_tac_toe(&site);
    let quoting = game.send_as(1, "POST moves", json!({"number": "Person 1"}));
    quoting.expect_refusal(422, "Person 1");
    for _ in 0..400 {
        request(&site, "GET /api/Person", &[], "").expect(404);
    }

    let lines = lines_with(&site, "status");
    assert_eq!(lines[0]["route"], "/api/games/{id}/moves");
    assert_eq!(lines[0]["status"], 422);
    assert!((100..300).contains(&lines.len()), "{}", lines.len());
}

#[test]
fn a_slow_query_is_logged_by_its_name() {
    let site = Deployment::start(Kind::Sqlite, &["--log-format=json"]);
    let game = Game::tic_tac_toe(&site);
    let mut database = site.database();
    database.run("BEGIN IMMEDIATE");
    std::thread::scope(|scope| {
        scope.spawn(|| game.play(1, 0, 0).expect(200));
        std::thread::sleep(Duration::from_millis(1500));
        database.run("COMMIT");
    });
    let lines = lines_with(&site, "ms");
    assert!(lines.iter().any(|line| line["query"] == "commit"));
}

#[test]
fn metrics_are_only_on_an_address_of_their_own() {
    let plain = Deployment::start(Kind::Sqlite, &[]);
    assert!(!plain.server(0).first_lines.contains("metrics"));

    let site = Deployment::start(Kind::Sqlite, &["--metrics=127.0.0.1:0"]);
    Game::tic_tac_toe(&site).win_tic_tac_toe();
    let open = Game::tic_tac_toe(&site);
    let _socket = open.connect_as(1);
    open.play(1, 9, 9).expect(422);
    assert_eq!(request(&site, "GET /metrics", &[], "").status, 404);

    let log = site.server(0).first_lines.clone();
    let mut words = log.split_whitespace();
    let url = words.find(|word| word.ends_with("/metrics")).unwrap();
    let answer = ureq::get(url).config().proxy(None).build().call().unwrap();
    let text = answer.into_body().read_to_string().unwrap();
    for expected in [
        "filotto_sockets 1",
        "filotto_open_games 1",
        r#"filotto_games_total{phase="playing"} 2"#,
        r#"filotto_games_total{phase="over"} 1"#,
        r#"filotto_request_seconds_count{route="/api/games/{id}/moves",status="200"} 5"#,
        r#"filotto_request_seconds_count{route="/api/games/{id}/moves",status="422"} 1"#,
    ] {
        assert!(
            text.lines().any(|line| line == expected),
            "{expected}: {text}"
        );
    }
}
