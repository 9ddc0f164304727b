//! What a server does unasked: bots' moves, clocks, and expiry.

use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::{Deployment, Game, Kind, wait_until};

on_every_deployment!(
    bots_play_on_through_a_restart,
    bots_rest_until_someone_comes,
    a_bot_answers_a_person_who_has_no_socket,
    whoever_runs_out_of_time_is_out_once,
    a_clock_that_an_older_version_stored_runs_out_with_nobody_there,
    clocks_run_on_when_the_date_goes_back,
    an_outage_costs_no_time,
    only_unfinished_games_expire,
    an_outage_does_not_count_toward_expiry,
    a_game_that_expires_closes_its_sockets,
);

fn count_of(events: &[Value], kind: &str) -> usize {
    events.iter().filter(|event| event["type"] == kind).count()
}

fn bots_play_on_through_a_restart(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let game = Game::new(&site, json!({"game": "filotto", "n": 3, "k": 2, "h": 4}), 0);
    for level in [1, 3] {
        let answer = game.send(&game.host, "POST bots", json!({ "level": level }));
        answer.expect(200);
    }
    game.watch(0).event_of_type("move");
    site.restart_all();
    wait_until(|| game.state()["phase"] == "over");
    assert_eq!(count_of(&game.events(), "move"), 9);
}

fn endless_table(site: &Deployment, people: usize, bots: usize) -> Game<'_> {
    let setup = json!({"game": "filotto", "n": 2000, "k": people + bots, "h": 1000});
    let game = Game::new(site, setup, people);
    for _ in 0..bots {
        let answer = game.send(&game.host, "POST bots", json!({"level": 1}));
        answer.expect(200);
    }
    game
}

fn bots_rest_until_someone_comes(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let mut database = site.database();
    let game = endless_table(&site, 0, 2);
    sleep(Duration::from_secs(1));
    assert_eq!(database.count_moves(), 0);

    game.state();
    wait_until(|| database.count_moves() > 0);
    sleep(Duration::from_secs(1));
    assert_eq!(database.count_moves(), 1);

    let _watcher = game.watch(0);
    wait_until(|| database.count_moves() > 4);
}

fn a_bot_answers_a_person_who_has_no_socket(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    endless_table(&site, 1, 2).play(1, 5, 5).expect(200);
    site.restart_all();
    let mut database = site.database();
    wait_until(|| database.count_moves() == 3);
}

fn timed_game(site: &Deployment, seconds: u32) -> Game<'_> {
    let clock = json!({"seconds": seconds, "increment": 0});
    let setup = json!({"game": "filotto", "n": 9, "k": 3, "h": 4, "clock": clock});
    let game = Game::new(site, setup, 3);
    game.play(1, 0, 0).expect(200);
    game
}

fn whoever_runs_out_of_time_is_out_once(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let game = timed_game(&site, 1);
    site.restart_all();
    wait_until(|| game.state()["phase"] == "over");
    assert_eq!(count_of(&game.events(), "out"), 2);
    assert_eq!(game.state()["winners"], json!([1]));
}

fn a_clock_that_an_older_version_stored_runs_out_with_nobody_there(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    timed_game(&site, 600);
    site.kill_all();
    let mut database = site.database();
    database.run("UPDATE games SET is_due = 1, deadline = NULL");
    site.restart_all();
    wait_until(|| database.number("SELECT count(deadline) FROM games WHERE is_due = 0") == 1);

    site.kill_all();
    database.run("UPDATE uptime SET downtime = downtime - 600000");
    site.restart_all();
    let exits = r#"SELECT count(*) FROM events WHERE body LIKE '%out_of_time%'"#;
    wait_until(|| database.number(exits) == 1);
}

#[test]
fn a_game_with_a_long_clock_is_not_kept_in_memory() {
    let site = Deployment::start(Kind::Sqlite, &["--log=debug"]);
    timed_game(&site, 7 * 24 * 3600);
    let short = timed_game(&site, 600);
    site.kill_all();
    let mut database = site.database();
    database.run("UPDATE uptime SET downtime = downtime - 600000");
    site.restart_all();
    let events = format!("SELECT events FROM games WHERE id = '{}'", short.id);
    wait_until(|| database.number(&events) == 7);
    let (_, log) = site.server(0).terminate();
    assert_eq!(log.matches("loaded").count(), 1, "{log}");
}

fn clocks_run_on_when_the_date_goes_back(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let game = timed_game(&site, 600);
    let an_hour_ahead = "UPDATE uptime SET seen_at = seen_at + 3600000, \
        downtime = downtime + 3600000";
    site.database().run(an_hour_ahead);
    let time_left = || game.state()["seats"][1]["time_left"].as_u64().unwrap();
    let before = time_left();
    wait_until(|| time_left() < before - 2000);
    assert_eq!(game.state()["turn"], 2);
}

fn an_outage_costs_no_time(kind: Kind) {
    const OUTAGE: Duration = Duration::from_secs(4);
    let site = Deployment::start(kind, &[]);
    let game = timed_game(&site, 600);
    let started = std::time::Instant::now();
    site.kill_all();
    sleep(OUTAGE);
    site.restart_all();
    game.play(2, 1, 1).expect(200);

    let uptime = started.elapsed() - OUTAGE;
    let spent = game.events().pop().unwrap()["spent"].as_u64().unwrap();
    let allowed = uptime + OUTAGE / 2;
    assert!(Duration::from_millis(spent) < allowed, "{spent} ms");
}

const DAY_MS: u64 = 24 * 3600 * 1000;

fn only_unfinished_games_expire(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let finished = Game::tic_tac_toe(&site);
    finished.send_as(1, "POST resign", Value::Null).expect(200);
    let abandoned = Game::tic_tac_toe(&site);
    let unstarted = Game::new(&site, json!({"game": "hex", "n": 5}), 0);
    let stay_up_for = |days: u64| {
        site.kill_all();
        let sql = format!("UPDATE uptime SET downtime = downtime - {}", days * DAY_MS);
        site.database().run(&sql);
        site.restart_all();
    };

    stay_up_for(8);
    wait_until(|| unstarted.get().status == 404);
    abandoned.get().expect(200);
    stay_up_for(83);
    wait_until(|| abandoned.get().status == 404);
    assert_eq!(finished.state()["winners"], json!([2]));
}

fn an_outage_does_not_count_toward_expiry(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let kept = Game::tic_tac_toe(&site);
    let expired = Game::new(&site, json!({"game": "hex", "n": 5}), 0);
    site.kill_all();
    let mut database = site.database();
    let (outage, uptime) = (100 * DAY_MS, 8 * DAY_MS);
    database.run(&format!(
        "UPDATE games SET touched_at = touched_at - {outage}; \
        UPDATE uptime SET seen_at = seen_at - {outage}, downtime = downtime - {outage} - {uptime}"
    ));
    site.restart_all();
    wait_until(|| expired.get().status == 404);
    kept.get().expect(200);
}

fn a_game_that_expires_closes_its_sockets(kind: Kind) {
    let site = Deployment::start(kind, &["--keep-playing=1"]);
    let game = Game::new(&site, json!({"game": "hex", "n": 5}), 1);
    let mut watchers = [game.watch(0), game.watch(0)];
    game.join(json!({"name": "Bea"})).expect(201);
    for watcher in &mut watchers {
        assert_eq!(watcher.reason_for_closing(), "connect again");
    }
}
