//! Races, crashes and a full disk. No acknowledged move may be lost or doubled.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{scope, sleep};
use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::{Deployment, Game, Kind, Postgres, request, wait_until};

on_every_deployment!(
    of_two_moves_with_one_number_exactly_one_is_made,
    a_server_is_killed_in_the_middle_of_moves,
);

/// Nobody wins it, since a row would be longer than the board.
fn endless_game(site: &Deployment) -> Game<'_> {
    let setup = json!({"game": "filotto", "n": 100_000, "k": 3, "h": 100_001});
    Game::new(site, setup, 3)
}

fn of_two_moves_with_one_number_exactly_one_is_made(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let game = &endless_game(&site);
    for number in 1..=30 {
        let statuses = scope(|scope| {
            let racers = [0, 1].map(|y| scope.spawn(move || game.play(number, number as u64, y)));
            racers.map(|racer| racer.join().unwrap().status)
        });
        assert!(matches!(statuses, [200, 409] | [409, 200]), "{statuses:?}");
        let winning_y = statuses.iter().position(|&status| status == 200);
        assert_eq!(game.moves()[number - 1]["y"], json!(winning_y));
    }
}

/// Reads a game's moves from its events, with a new socket whenever one breaks.
fn follow(game: &Game, is_done: impl Fn(usize) -> bool) -> Vec<Value> {
    let mut events = 0;
    let mut moves = Vec::new();
    wait_until(|| {
        let Ok(mut socket) = game.try_to_watch(events) else {
            return false;
        };
        while let Ok(message) = socket.read() {
            if message["seq"].is_u64() {
                events += 1;
                assert_eq!(message["seq"], events);
            }
            if message["type"] == "move" {
                moves.push(message["x"].clone());
            }
            if is_done(moves.len()) {
                return true;
            }
        }
        false
    });
    moves
}

/// Plays without a pause, and sends each move until it is acknowledged, while things break.
fn play_through(site: &Deployment, seed: u64, break_something: impl Fn(usize) + Sync) {
    const BREAKS: usize = 4;
    let game = endless_game(site);
    let acknowledged = AtomicUsize::new(0);
    let last_move = AtomicUsize::new(usize::MAX);
    let followed = scope(|scope| {
        let watcher =
            scope.spawn(|| follow(&game, |seen| seen >= last_move.load(Ordering::SeqCst)));
        let breaker = scope.spawn(|| {
            let mut random = fastrand::Rng::with_seed(seed);
            for round in 0..BREAKS {
                let before = acknowledged.load(Ordering::SeqCst);
                wait_until(|| acknowledged.load(Ordering::SeqCst) > before + 2);
                sleep(Duration::from_micros(random.u64(..20_000)));
                break_something(round);
            }
        });
        for number in 1.. {
            let is_last = breaker.is_finished();
            if is_last {
                last_move.store(number, Ordering::SeqCst);
            }
            wait_until(|| {
                let status = game.play(number, number as u64, 0).status;
                // A 409 would mean that an acknowledged move is missing.
                assert!(matches!(status, 0 | 200 | 503), "move {number}: {status}");
                status == 200
            });
            acknowledged.store(number, Ordering::SeqCst);
            if is_last {
                break;
            }
        }
        watcher.join().unwrap()
    });
    let expected: Vec<Value> = (1..=last_move.into_inner()).map(Value::from).collect();
    site.restart_all();
    let stored: Vec<Value> = game.moves().iter().map(|made| made["x"].clone()).collect();
    assert_eq!(stored, expected);
    assert_eq!(followed, expected);
}

fn a_server_is_killed_in_the_middle_of_moves(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    play_through(&site, 1, |round| site.restart(round));
}

#[test]
fn the_database_is_killed_in_the_middle_of_moves() {
    let postgres = Postgres::new();
    let site = Deployment::start_on(&postgres, Kind::TwoServers);
    play_through(&site, 2, |_| {
        postgres.crash();
        postgres.start();
    });
}

#[test]
fn a_move_is_refused_while_the_database_is_down() {
    let postgres = Postgres::new();
    let site = Deployment::start_on(&postgres, Kind::Postgres);
    let game = Game::tic_tac_toe(&site);
    postgres.crash();
    let refused = game.play(1, 0, 0);
    refused.expect_refusal(503, "database");
    assert!(refused.headers.contains_key("retry-after"));
    request(&site, "GET /api/health", &[], "").expect_refusal(503, "database");

    postgres.start();
    wait_until(|| game.play(1, 0, 0).status == 200);
    assert_eq!(game.moves().len(), 1);
}

#[test]
fn a_locked_row_holds_up_only_its_own_game() {
    let site = Deployment::start(Kind::Postgres, &[]);
    let locked = Game::tic_tac_toe(&site);
    let other = endless_game(&site);
    let mut database = site.database();
    database.run(&format!(
        "BEGIN; SELECT events FROM games WHERE id = '{}' FOR UPDATE",
        locked.id
    ));
    scope(|scope| {
        let retries = scope.spawn(|| (0..2).for_each(|_| drop(locked.play(1, 0, 0).expect(503))));
        for number in (1..).take_while(|_| !retries.is_finished()) {
            other.play(number, number as u64, 0).expect(200);
            sleep(Duration::from_millis(20));
        }
    });
    let waiting = "SELECT count(*) FROM pg_locks JOIN pg_stat_activity USING (pid) \
        WHERE datname = current_database() AND NOT granted";
    assert_eq!(database.number(waiting), 0);
    database.run("ROLLBACK");
    locked.play(1, 0, 0).expect(200);
}

#[cfg(target_os = "linux")]
#[test]
fn a_move_is_refused_while_the_disk_is_full() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let limit_files_to = |bytes| {
        let id = site.server(0).id() as i32;
        let limit = Some((bytes, rlimit::INFINITY));
        rlimit::prlimit(id, rlimit::Resource::FSIZE, limit, None).unwrap();
    };
    let game = Game::tic_tac_toe(&site);
    game.play(1, 0, 0).expect(200);
    limit_files_to(site.file("games.db-wal").metadata().unwrap().len());
    game.play(2, 1, 1).expect_refusal(503, "cannot be written");
    request(&site, "GET /api/health", &[], "").expect(503);
    assert_eq!(game.moves().len(), 1);

    limit_files_to(rlimit::INFINITY);
    game.play(2, 1, 1).expect(200);
    wait_until(|| request(&site, "GET /api/health", &[], "").status == 200);
    site.restart_all();
    assert_eq!(game.moves().len(), 2);
}
