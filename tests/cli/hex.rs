//! GTP, HexLib and the contest.

use crate::{run, success};

/// The responses to these commands, which must end the program well.
fn gtp(commands: &str) -> String {
    let (code, responses, errors) = run(&["hex", "gtp"], commands);
    assert_eq!(code, 0);
    assert_eq!(errors, "");
    responses
}

#[test]
fn gtp_sets_stones_up_in_any_order_and_finds_the_winning_move() {
    let dialogue = [
        ("1 boardsize 3\r", Some("=1 ")),
        ("play W a2 # a comment", Some("= ")),
        ("", None),
        ("play white c2", Some("= ")),
        ("2 genmove b", Some("=2 b2")),
        (
            "showboard",
            Some("= \n   a b c\n 1  . . .\n  2  W B W\n   3  . . ."),
        ),
        ("undo", Some("= ")),
        ("solve w", Some("= white")),
        ("play b a2", Some("? illegal move: a2 is occupied")),
        (
            "play b d1",
            Some("? illegal move: \"d1\" is not a cell from a1 to c3"),
        ),
        (
            "boardsize 21",
            Some("? unacceptable size; expected a square of 1 to 20"),
        ),
        ("fly", Some("? unknown command")),
        ("quit", Some("= ")),
        ("name", None),
    ];
    let mut commands = String::new();
    let mut responses = String::new();
    for (command, response) in dialogue {
        commands += &format!("{command}\n");
        if let Some(response) = response {
            responses += &format!("{response}\n\n");
        }
    }
    assert_eq!(run(&["hex", "gtp"], commands), success(&responses));
}

#[test]
fn gtp_swaps_the_first_stone() {
    let responses = gtp("boardsize 3\nplay b b1\nplay w swap-pieces\nshowboard\n");
    assert!(responses.contains(" 1  . . .\n  2  W . .\n"));
}

#[test]
fn gtp_resigns_a_game_that_is_over() {
    let responses = gtp("boardsize 1\ngenmove b\ngenmove w\nfinal_score\n");
    assert_eq!(responses, "= \n\n= a1\n\n= resign\n\n= B+\n\n");
}

#[test]
fn gtp_scores_a_resignation_and_limits_a_game() {
    let responses = gtp("play b resign\nfinal_score\nundo\nfinal_score\n");
    assert_eq!(responses, "= \n\n= W+\n\n= \n\n= cannot score\n\n");
    let responses = gtp(&"play b swap-sides\n".repeat(10_001));
    let refusal = "? illegal move: a game has at most 10000 moves\n\n";
    assert_eq!(responses, "= \n\n".repeat(10_000) + refusal);
}

/// The score and the result of each game, and the last line.
fn contest(arguments: &[&str]) -> Vec<String> {
    let (code, output, errors) = run(&[&["hex", "contest"], arguments].concat(), "");
    assert_eq!(code, 0);
    assert_eq!(errors, "");
    let mut results = Vec::new();
    for row in output.lines().skip(1) {
        let after_time = row.split_once(" s ").map_or(row, |(_, rest)| rest);
        results.push(after_time.trim().into());
    }
    results
}

#[test]
fn the_contest_scores_wins_and_losses() {
    assert_eq!(
        contest(&["--games", "1,2,5", "--level", "5"]),
        ["100  won", "100  won", "100  won", "Score: 100.0 of 100"]
    );
    assert_eq!(
        contest(&["--games", "1,4", "--player", "1", "--level", "5"]),
        ["100  won", "20  lost", "Score: 60.0 of 100"]
    );
    let (code, _, _) = run(&["hex", "contest", "--games", "0"], "");
    assert_eq!(code, 2);
}

#[cfg(unix)]
mod hexlib {
    use std::path::Path;
    use std::process::{Command, Output};

    use super::contest;

    const RUDE_RECORD: &str = "\
size 3
position .../x.o/...
level 1
seed 1
ignored 2147483647 -2147483648: off the board
ignored 2 3: the cell is taken
program 3 2
ignored 3 3: a second move before MakeLibMove
library 1 3
program 3 3
winner program
ignored 1 1: the game is over
";

    fn build_hexlib(folder: &Path) {
        let status = Command::new("scripts/build-hexlib").arg(folder).status();
        assert!(status.unwrap().success());
    }

    /// Compiles a C program against the HexLib in `folder`, and returns its path.
    fn compile(name: &str, folder: &Path) -> String {
        let folder = folder.to_str().unwrap();
        let source = format!("tests/hex/{name}.c");
        let program = format!("{folder}/{name}");
        let status = Command::new("cc")
            .args(["-std=c89", "-Wall", "-Werror", "-Wno-main"])
            .args([&source, "-o", &program])
            .args(["-I", folder, "-L", folder, "-lhex"])
            .status();
        assert!(status.unwrap().success());
        program
    }

    fn play(program: &str, position: &str, folder: &Path) -> Output {
        Command::new(program)
            .current_dir(folder)
            .env("HEX_POSITION", position)
            .env("HEX_LEVEL", "1")
            .output()
            .unwrap()
    }

    fn read_record(folder: &Path) -> String {
        std::fs::read_to_string(folder.join("HEX.OUT")).unwrap()
    }

    #[test]
    fn a_c_program_links_with_hexlib_and_plays() {
        let temporary = tempfile::tempdir().unwrap();
        let folder = temporary.path();
        build_hexlib(folder);
        let player = compile("player", folder);
        let rude = compile("rude", folder);

        let answers = play(&rude, ".../x.o/...", folder).stdout;
        assert_eq!(
            String::from_utf8(answers).unwrap(),
            "3 -1 -1 -1 0 1 2 -1 -1 0 0 1 3 2 1 3\n"
        );
        assert_eq!(read_record(folder), RUDE_RECORD);

        play(&player, "7", folder);
        let record = read_record(folder);
        assert!(record.starts_with("size 7\n"));
        assert!(record.lines().last().unwrap().starts_with("winner "));

        let refusal = play(&player, "xx/o", folder);
        assert_eq!(refusal.status.code(), Some(2));
        assert_eq!(
            String::from_utf8(refusal.stderr).unwrap(),
            "HexLib: HEX_POSITION: line 2 has a length of 1; expected 2, the number of lines\n"
        );

        let results = contest(&["--games", "1,20", "--level", "2", "--", &player]);
        assert_eq!(results[0], "100  won");
        let results = contest(&["--games", "20", "--", &rude]);
        assert_eq!(results, ["0  quit early", "Score: 0.0 of 100"]);
        let results = contest(&["--games", "1", "--", "true"]);
        assert_eq!(results[0], "0  never called HexLib");
    }
}
