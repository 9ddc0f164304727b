//! What a server does unasked: bots' moves, clocks, and expiry.

use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::{Deployment, Game, Kind, wait_until};

on_every_deployment!(
    bots_play_on_through_a_restart,
    whoever_runs_out_of_time_is_out_once,
    an_outage_costs_no_time,
    only_unfinished_games_expire,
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

fn only_unfinished_games_expire(kind: Kind) {
    let site = Deployment::start(kind, &["--keep-waiting=1", "--keep-playing=4"]);
    let finished = Game::tic_tac_toe(&site);
    finished.send_as(1, "POST resign", Value::Null).expect(200);
    let abandoned = Game::tic_tac_toe(&site);
    let unstarted = Game::new(&site, json!({"game": "hex", "n": 5}), 0);
    let mut watchers = [abandoned.watch(0), abandoned.watch(0)];

    wait_until(|| unstarted.get().status == 404);
    abandoned.get().expect(200);
    for watcher in &mut watchers {
        assert_eq!(watcher.reason_for_closing(), "connect again");
    }
    wait_until(|| abandoned.get().status == 404);
    site.restart_all();
    assert_eq!(finished.state()["winners"], json!([2]));
}
