//! The Gomocup protocol.

use crate::{run, success};

fn talk(lines: &str) -> Vec<String> {
    let (code, output, errors) = run(
        &["gomocup", "--seed", "1", "--nodes", "2000"],
        lines.replace('\n', "\r\n"),
    );
    assert_eq!((code, &errors[..]), (0, ""));
    output.lines().map(String::from).collect()
}

#[test]
fn it_wins_blocks_and_takes_back() {
    let four = |owner| {
        (0..4)
            .map(|y| format!("19,{y},{owner}\n"))
            .collect::<String>()
    };
    assert_eq!(
        talk(&format!(
            "START 20\nINFO folder C:\\x\nBOARD\n{}DONE\nEND\nABOUT\n",
            four(1)
        )),
        ["OK", "19,4"]
    );
    let said = talk(&format!(
        "start 20\nBOARD\n{}DONE\nTAKEBACK 19,4\nTURN 0,0\nRESTART\nTURN 19,4\n",
        four(2)
    ));
    assert_eq!(said[..5], ["OK", "19,4", "OK", "19,4", "OK"]);
    assert!(
        said[5]
            .split_once(',')
            .is_some_and(|(x, y)| x.parse::<u8>().is_ok() && y.parse::<u8>().is_ok())
    );
}

#[test]
fn it_refuses_what_it_cannot_do_and_keeps_running() {
    let said = talk(
        "BEGIN\nSTART 0\nRECTSTART 20,15\nSTART 20\nTURN 20,0\nTURN x\nSWAP2BOARD\nINFO rule 1\nBEGIN\nINFO rule 0\nSTART 20\n",
    );
    let words: Vec<&str> = said
        .iter()
        .filter_map(|line| line.split(' ').next())
        .collect();
    assert_eq!(
        words,
        [
            "ERROR", "ERROR", "ERROR", "OK", "ERROR", "ERROR", "UNKNOWN", "ERROR", "OK"
        ]
    );
    assert_eq!(
        said[7],
        "ERROR rule 1 is not supported; only 0, freestyle, is"
    );
    assert_eq!(
        run(
            &["gomocup"],
            "INFO timeout_turn 0\nINFO max_memory 1\nSTART 1\nBEGIN\n"
        ),
        success("OK\n0,0\n")
    );
}

#[cfg(unix)]
#[test]
fn under_a_brains_name_it_needs_no_arguments() {
    use std::os::unix::process::CommandExt;
    let commands = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&commands, "ABOUT\r\n").unwrap();
    let mut brain = std::process::Command::new(env!("CARGO_BIN_EXE_filotto"));
    let output = brain
        .arg0("engines/pbrain-filotto")
        .stdin(commands.reopen().unwrap())
        .output()
        .unwrap();
    assert!(output.stdout.starts_with(b"name=\"Filotto\", version="));
}
