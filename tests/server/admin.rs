//! Listing, exporting and deleting games, and the expiry of finished ones.

use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{Deployment, Game, Kind, wait_until};

on_every_deployment!(
    games_are_listed_while_the_server_runs,
    a_deleted_game_is_gone_for_those_who_have_it_open,
    finished_games_expire_only_if_a_flag_asks,
);

fn output_of(site: &Deployment, subcommand: &[&str]) -> String {
    let output = site.administer(subcommand);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn error_of(site: &Deployment, subcommand: &[&str]) -> String {
    let output = site.administer(subcommand);
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn games_are_listed_while_the_server_runs(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let finished = Game::tic_tac_toe(&site);
    finished.win_tic_tac_toe();
    let waiting = Game::new(&site, json!({"game": "hex", "n": 5}), 1);
    let damaged = Game::tic_tac_toe(&site);
    let sql = format!("UPDATE events SET body = '[' WHERE game = '{}'", damaged.id);
    site.database().run(&sql);

    let listed = output_of(&site, &["games", "list", "--json"]);
    let brief = |line: &str| {
        let game: Value = serde_json::from_str(line).unwrap();
        json!([game["id"], game["phase"], game["moves"], game["names"]])
    };
    let expected = [
        json!([finished.id, "over", 5, ["Person 1", "Person 2"]]),
        json!([waiting.id, "waiting", 0, ["Person 1"]]),
        json!([damaged.id, null, null, null]),
    ];
    assert_eq!(Vec::from_iter(listed.lines().map(brief)), expected);

    let text = output_of(&site, &["games", "list"]);
    assert!(
        text.contains(r#"Z  waiting  hex      n=5  moves=0  ["Person 1"]"#),
        "{text}"
    );
    assert!(text.ends_with("damaged\n"), "{text}");
}

fn a_deleted_game_is_gone_for_those_who_have_it_open(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let deleted = Game::tic_tac_toe(&site);
    let kept = Game::tic_tac_toe(&site);
    let mut socket = deleted.connect_as(1);
    let _other_socket = kept.connect_as(1);

    let error = error_of(&site, &["games", "delete", "abc", &deleted.id]);
    assert!(error.contains("there is no game abc\n"), "{error}");
    socket.reason_for_closing();
    deleted.get().expect(404);
    kept.play(1, 0, 0).expect(200);
    let games = site
        .database()
        .number("SELECT count(DISTINCT game) FROM events");
    assert_eq!(games, 1);
}

fn finished_games_expire_only_if_a_flag_asks(kind: Kind) {
    let keeping = Deployment::start(kind, &["--keep-playing=3"]);
    let kept = Game::tic_tac_toe(&keeping);
    kept.win_tic_tac_toe();
    let left = Game::tic_tac_toe(&keeping);

    let site = Deployment::start(kind, &["--keep-finished=1"]);
    let unfinished = Game::tic_tac_toe(&site);
    let finished = Game::tic_tac_toe(&site);
    finished.win_tic_tac_toe();

    wait_until(|| finished.get().status == 404 && left.get().status == 404);
    unfinished.get().expect(200);
    kept.get().expect(200);
}

#[test]
fn an_export_is_a_record_with_the_names_and_no_token() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let game = Game::tic_tac_toe(&site);
    game.win_tic_tac_toe();
    let hex = Game::new(&site, json!({"game": "hex", "n": 5}), 2);
    hex.play(1, 2, 2).expect(200);
    site.kill_all();

    let record = output_of(&site, &["games", "export", &game.id]);
    assert!(record.contains("Person 2") && !record.contains(&game.tokens[0]));
    std::fs::write(site.file("game.json"), record).unwrap();
    let mut review = Command::new(env!("CARGO_BIN_EXE_filotto"));
    let output = review
        .arg("review")
        .arg(site.file("game.json"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");

    let record = output_of(&site, &["games", "export", &hex.id]);
    assert!(record.contains(r#""format":"filotto-hex""#), "{record}");
    assert!(error_of(&site, &["games", "export", "abc"]).contains("there is no game abc"));

    site.restart(0);
    assert_eq!(game.moves().len(), 5);
}

#[test]
fn a_mistyped_database_is_not_made() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let error = error_of(&site, &["games", "list", "--database=sqlite://gmaes.db"]);
    assert!(error.contains("gmaes.db: there is no such file"), "{error}");
    assert!(!site.file("gmaes.db").exists());
}

#[test]
fn listing_a_backup_leaves_it_as_it_is() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let game = Game::tic_tac_toe(&site);
    output_of(&site, &["backup", "copy.db"]);
    let before = std::fs::read(site.file("copy.db")).unwrap();
    let listed = output_of(&site, &["games", "list", "--database=sqlite://copy.db"]);
    assert!(listed.contains(&game.id));
    assert!(std::fs::read(site.file("copy.db")).unwrap() == before);
}

#[test]
fn a_newer_schema_is_refused() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let sql = "UPDATE _sqlx_migrations SET version = 99 WHERE version = 1";
    site.database().run(sql);
    assert!(error_of(&site, &["games", "list"]).contains("a newer filotto-server"));
}
