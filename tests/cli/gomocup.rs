//! The Gomocup protocol, as a manager sees it.

use crate::{run, success};

/// The replies to some commands, which are sent with the protocol's line ends.
fn replies_to(commands: &[&str]) -> Vec<String> {
    let input = commands.join("\r\n") + "\r\n";
    let (code, output, errors) = run(&["gomocup", "--seed", "1", "--nodes", "2000"], input);
    assert_eq!(code, 0);
    assert_eq!(errors, "");
    output.lines().map(String::from).collect()
}

/// A `BOARD` command with four stones of `owner` in a row, which only 19,4 completes.
fn board_with_a_four(owner: u64) -> String {
    let stones: String = (0..4).map(|y| format!("19,{y},{owner}\r\n")).collect();
    format!("BOARD\r\n{stones}DONE")
}

fn is_a_move(reply: &str) -> bool {
    let Some((x, y)) = reply.split_once(',') else {
        return false;
    };
    x.parse::<u8>().is_ok() && y.parse::<u8>().is_ok()
}

#[test]
fn it_wins_and_says_nothing_after_the_end() {
    let board = board_with_a_four(1);
    let replies = replies_to(&["START 20", "INFO folder C:\\x", &board, "END", "ABOUT"]);
    assert_eq!(replies, ["OK", "19,4"]);
}

#[test]
fn it_blocks_takes_back_and_restarts() {
    let replies = replies_to(&[
        "start 20",
        &board_with_a_four(2),
        "TAKEBACK 19,4",
        "TURN 0,0",
        "RESTART",
        "TURN 19,4",
    ]);
    assert_eq!(replies[..5], ["OK", "19,4", "OK", "19,4", "OK"]);
    assert!(is_a_move(&replies[5]), "{replies:?}");
}

#[test]
fn it_refuses_what_it_cannot_do_and_keeps_running() {
    let replies = replies_to(&[
        "BEGIN",
        "START 0",
        "RECTSTART 20,15",
        "START 20",
        "TURN 20,0",
        "TURN x",
        "YXBALANCE",
        "INFO rule 8",
        "BEGIN",
        "INFO rule 0",
        "START 20",
    ]);
    let first_words: Vec<&str> = replies
        .iter()
        .filter_map(|line| line.split(' ').next())
        .collect();
    assert_eq!(
        first_words,
        [
            "ERROR", "ERROR", "ERROR", "OK", "ERROR", "ERROR", "UNKNOWN", "ERROR", "OK"
        ]
    );
    assert_eq!(
        replies[7],
        "ERROR rule 8 is not supported; expected 0 for freestyle, 1 for exactly five, or 4 for Renju"
    );
}

#[test]
fn a_limit_on_nodes_or_on_depth_ends_a_search_that_has_all_day() {
    let game = |limit: &str, arguments: &[&str]| {
        let commands =
            format!("START 15\nINFO timeout_turn 86400000\n{limit}\nTURN 7,7\nTURN 2,2\n");
        run(&[&["gomocup", "--seed", "1"], arguments].concat(), commands)
    };
    assert_eq!(
        game("INFO max_node 1000", &[]),
        game("INFO max_node 0", &["--nodes", "1000"])
    );
    let (_, replies, _) = game("INFO max_depth 2", &[]);
    assert_eq!(replies.lines().filter(|reply| is_a_move(reply)).count(), 2);
}

#[test]
fn it_moves_without_time_or_memory() {
    let commands = "INFO timeout_turn 0\nINFO max_memory 1\nSTART 1\nBEGIN\n";
    assert_eq!(run(&["gomocup"], commands), success("OK\n0,0\n"));
}

#[cfg(unix)]
#[test]
fn under_a_brains_name_it_needs_no_arguments() {
    use std::os::unix::process::CommandExt;
    let commands = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&commands, "ABOUT\r\n").unwrap();
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_filotto"))
        .arg0("engines/pbrain-filotto")
        .stdin(commands.reopen().unwrap())
        .output()
        .unwrap();
    assert!(output.stdout.starts_with(b"name=\"Filotto\", version="));
}
