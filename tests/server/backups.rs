//! An SQLite database as a file: its name, its one server, and its backups.

use std::fs;
use std::process::Output;

use serde_json::json;

use crate::harness::{Deployment, Game, Kind};

#[track_caller]
fn expect_success(output: &Output) {
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{errors}");
}

#[track_caller]
fn expect_failure(output: &Output, cause: &str) {
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{errors}");
    assert_eq!(errors.matches(cause).count(), 1, "{errors}");
}

/// A timed game of four moves, which was backed up after two. Its server is then killed.
fn game_with_backup(site: &Deployment, back_up: impl Fn()) -> Game<'_> {
    let setup = json!({"game": "filotto", "n": 9, "k": 2, "h": 5, "clock": {"seconds": 3600}});
    let game = Game::new(site, setup, 2);
    for number in 1..=4 {
        game.play(number, number as u64, 0).expect(200);
        if number == 2 {
            back_up();
        }
    }
    site.kill_all();
    game
}

#[test]
fn a_backup_is_restored_and_the_earlier_database_is_kept() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let game = game_with_backup(&site, || {
        expect_success(&site.run(&["backup", "copy.db"]));
        expect_failure(&site.run(&["restore", "copy.db"]), "is using it");
    });
    expect_success(&site.run(&["restore", "copy.db"]));
    site.restart_all();
    assert_eq!(game.moves().len(), 2);

    site.kill_all();
    expect_success(&site.run(&["restore", "games.db.replaced-1"]));
    site.restart_all();
    assert_eq!(game.moves().len(), 4);
}

#[test]
fn a_backup_that_is_copied_over_the_database_does_not_get_its_log() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let game = game_with_backup(&site, || expect_success(&site.run(&["backup", "copy.db"])));
    fs::copy(site.file("copy.db"), site.file("games.db")).unwrap();
    site.restart_all();
    assert_eq!(game.moves().len(), 2);

    game.play(3, 8, 8).expect(200);
    site.restart_all();
    assert_eq!(game.moves().len(), 3);
}

#[test]
fn nor_does_one_that_sqlite_itself_has_made() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let game = game_with_backup(&site, || {
        let script = "import sqlite3, sys; \
            sqlite3.connect(sys.argv[1]).backup(sqlite3.connect(sys.argv[2]))";
        let mut python = std::process::Command::new("python3");
        python.args(["-c", script]);
        python.args([site.file("games.db"), site.file("copy.db")]);
        expect_success(&python.output().unwrap());
    });
    fs::copy(site.file("copy.db"), site.file("games.db")).unwrap();
    site.restart_all();
    assert_eq!(game.moves().len(), 2);
}

#[test]
fn nor_does_a_plain_copy_that_was_made_while_the_server_was_stopped() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let game = game_with_backup(&site, || {
        site.server(0).terminate();
        fs::copy(site.file("games.db"), site.file("copy.db")).unwrap();
        site.restart_all();
    });
    fs::copy(site.file("copy.db"), site.file("games.db")).unwrap();
    site.restart_all();
    assert_eq!(game.moves().len(), 2);
}

#[test]
fn neither_command_destroys_another_file() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let game = Game::tic_tac_toe(&site);
    fs::write(site.file("notes.txt"), "Buy milk").unwrap();
    expect_failure(&site.run(&["backup", "notes.txt"]), "not a backup");
    expect_failure(&site.run(&["backup", "./games.db"]), "itself");
    let mistyped = ["backup", "copy.db", "--database=sqlite://gmaes.db"];
    expect_failure(&site.run(&mistyped), "there is no");
    site.kill_all();
    expect_failure(
        &site.run(&["restore", "notes.txt"]),
        "file is not a database",
    );
    site.restart_all();
    game.get().expect(200);
    assert_eq!(fs::read(site.file("notes.txt")).unwrap(), b"Buy milk");
}

#[test]
fn a_second_server_refuses_the_same_file() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    std::os::unix::fs::symlink(site.file("games.db"), site.file("link.db")).unwrap();
    for database in ["--database=sqlite://games.db", "--database=sqlite:link.db"] {
        expect_failure(&site.run(&["--port=0", database]), "is using it");
    }
}

#[test]
fn the_path_is_taken_as_typed() {
    for name in ["my games.db", "100%41.db", "a#b è:c.db"] {
        let site = Deployment::start(Kind::Sqlite, &[&format!("--database=sqlite://{name}")]);
        Game::tic_tac_toe(&site);
        assert!(site.file(name).exists(), "{name}");
    }
    let site = Deployment::start(Kind::Sqlite, &[]);
    for (path, cause) in [
        ("", "a file's path"),
        (":memory:", "a file's path"),
        ("g%61mes.db", "there is games.db"),
    ] {
        let database = format!("--database=sqlite://{path}");
        expect_failure(&site.run(&["--port=0", &database]), cause);
    }
}
