//! The stated limits.

use serde_json::{Value, json};

use crate::harness::{Deployment, Game, Kind, Socket, request, wait_until};

#[test]
fn a_class_of_a_hundred_behind_one_address_meets_no_limit() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let lesson = Game::tic_tac_toe(&site);
    let mut sockets: Vec<Socket> = (0..100).map(|_| lesson.watch(4)).collect();
    for _ in 0..50 {
        let game = Game::tic_tac_toe(&site);
        sockets.extend([game.connect_as(1), game.connect_as(2)]);
        game.play(1, 1, 1).expect(200);
    }
    lesson.play(1, 2, 2).expect(200);
    for watcher in &mut sockets[..100] {
        assert_eq!(watcher.event()["x"], 2);
    }
}

#[test]
fn whoever_sends_a_huge_body_gets_to_read_the_refusal() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let answer = request(&site, "POST /api/games", &[], &" ".repeat(10_000_000));
    answer.expect_refusal(413, "4096");
}

fn is_refused_from(site: &Deployment, forwarded: &str) -> bool {
    let headers = [("x-forwarded-for", forwarded)];
    let answer = request(site, "GET /api/health", &headers, "");
    if answer.status != 200 {
        answer.expect_refusal(429, "too many requests");
        assert_eq!(answer.headers["retry-after"], "1");
    }
    answer.status != 200
}

#[test]
fn a_forwarded_address_counts_only_behind_a_trusted_proxy() {
    let from_many =
        |site| (0..200).any(|last| is_refused_from(site, &format!("192.0.2.{last}:4711")));
    let open = Deployment::start(Kind::Sqlite, &["--requests-per-second=1"]);
    assert!(from_many(&open));
    let (_, log) = open.server(0).terminate();
    assert_eq!(log.matches("without --trust-proxy").count(), 1);
    let proxied = Deployment::start(Kind::Sqlite, &["--requests-per-second=1", "--trust-proxy"]);
    assert!(!from_many(&proxied));
    let disguised = |first| format!("192.0.2.{first}, 198.51.100.1");
    assert!((0..200).any(|first| is_refused_from(&proxied, &disguised(first))));
}

#[test]
fn the_end_of_a_game_makes_room_for_another() {
    let site = Deployment::start(Kind::Sqlite, &["--open-games=1"]);
    let create = || request(&site, "POST /api/games", &[], r#"{"game": "hex", "n": 5}"#);
    let game = Game::tic_tac_toe(&site);
    create().expect_refusal(429, "1 open games");
    game.send_as(1, "POST resign", Value::Null).expect(200);
    create().expect(201);
}

#[test]
fn one_address_cannot_take_the_last_of_the_open_games() {
    let site = Deployment::start(Kind::Sqlite, &["--open-games=1000", "--trust-proxy"]);
    let create_from = |address| {
        let headers = [("x-forwarded-for", address)];
        let setup = r#"{"game": "hex", "n": 5}"#;
        request(&site, "POST /api/games", &headers, setup).status == 201
    };
    let made = (0..).take_while(|_| create_from("192.0.2.1")).count();
    assert!((750..1000).contains(&made), "{made}");
    assert!(create_from("192.0.2.2"));
}

#[test]
fn watchers_cannot_crowd_out_the_players() {
    let site = Deployment::start(Kind::Sqlite, &["--watchers=1"]);
    let game = Game::tic_tac_toe(&site);
    let mut watcher = game.watch(0);
    let mut player = game.connect_as(1);
    assert_eq!(game.state()["is_full_of_watchers"], true);
    assert!(game.watch(0).reason_for_closing().contains("watchers"));
    game.play(1, 0, 0).expect(200);
    assert_eq!(player.event_of_type("move"), watcher.event_of_type("move"));
}

#[test]
fn an_address_gets_its_sockets_back() {
    let site = Deployment::start(Kind::Sqlite, &["--sockets-per-address=1"]);
    let game = Game::tic_tac_toe(&site);
    let first = game.watch(0);
    assert_eq!(game.try_to_watch(0).unwrap_err(), 429);
    drop(first);
    wait_until(|| game.try_to_watch(0).is_ok());
}

#[test]
fn a_socket_that_stops_reading_is_dropped() {
    let site = Deployment::start(Kind::Sqlite, &["--silence=5"]);
    let game = Game::tic_tac_toe(&site);
    let _asleep = game.connect_as(1);
    let mut awake = game.connect_as(2);
    game.play(1, 0, 0).expect(200);
    assert_eq!(awake.event()["type"], "move");
    awake.find(|message| message["connected"] == json!([2]));
}

#[test]
fn a_socket_may_send_only_a_token() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let game = Game::tic_tac_toe(&site);
    let mut socket = game.watch(0);
    socket.send("hello");
    assert!(socket.reason_for_closing().contains("token"));
}
