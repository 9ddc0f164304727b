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

/// The answers to some commands, with `--swap` and this kind.
fn answers_with_swap(kind: &str, commands: &[&str]) -> Vec<String> {
    let arguments = ["hex", "gtp", "--swap", kind, "--nodes", "1000"];
    let (_, responses, _) = run(&arguments, commands.join("\n") + "\n");
    let responses = responses.split_terminator("\n\n");
    responses.map(|response| response.trim().into()).collect()
}

#[test]
fn gtp_takes_a_good_first_move_over_only_if_it_has_the_rule() {
    let commands = ["boardsize 5", "play b d2", "genmove w", "play b d2"];
    assert_eq!(
        answers_with_swap("pieces", &commands)[2..],
        ["= swap-pieces", "="]
    );
    assert_eq!(
        answers_with_swap("sides", &commands)[2..],
        ["= swap-pieces", "? illegal move: d2 is occupied"]
    );
    assert!(!gtp(&commands.join("\n")).contains("swap"));
    let after_a_bad_move = answers_with_swap("pieces", &["boardsize 5", "play b a1", "genmove w"]);
    assert_eq!(after_a_bad_move[2].len(), "= c3".len());
}

#[test]
fn gtp_lets_only_white_swap_and_only_once() {
    let as_hexgui_sends_a_swap = [
        "boardsize 5",
        "clear_board",
        "play white c3",
        "genmove black",
    ];
    let reply = &answers_with_swap("pieces", &as_hexgui_sends_a_swap)[3];
    assert_eq!(reply.len(), "= c2".len(), "{reply}");
    for (kind, moves) in [
        ("pieces", &["play w c3", "play b swap"][..]),
        ("pieces", &["play b c3", "play b swap"]),
        ("pieces", &["play b c3", "play w swap", "play b swap"]),
        ("sides", &["play b c3", "play w swap", "play w swap"]),
    ] {
        let last = answers_with_swap(kind, moves).pop().unwrap();
        assert!(last.starts_with("? illegal move: only White"), "{moves:?}");
    }
}

#[test]
fn gtp_with_benzenes_swap_leaves_the_stone_and_lets_white_move_again() {
    for word in ["swap", "swap-pieces"] {
        let swap = format!("play w {word}");
        let commands = ["boardsize 5", "play b d2", &swap, "genmove w", "showboard"];
        let answers = answers_with_swap("sides", &commands);
        assert_eq!(answers[2], "=");
        assert_eq!(answers[3].len(), "= c3".len());
        let second_row = answers[4].lines().nth(3).unwrap();
        assert_eq!(second_row.split_whitespace().nth(4), Some("B"));
    }
}

#[test]
fn gtp_thinks_for_as_long_as_the_clock_says() {
    // With no time left the move is that of no search, however long a move may otherwise take.
    let game = "komi 0.5\ntime_settings 600 0 0\ntime_left b 0 0\ngenmove b\n";
    let hasty = run(
        &["hex", "gtp", "--seed", "1", "--move-time", "9999999"],
        game,
    );
    assert_eq!(
        hasty,
        run(&["hex", "gtp", "--seed", "1", "--move-time", "0"], game)
    );
    assert!(!hasty.1.contains('?'), "{hasty:?}");
    assert_eq!(
        gtp("time_left b soon 0\n"),
        "? syntax error: \"soon\" is not a number of seconds\n\n"
    );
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
    #[ignore = "it needs Free Pascal"]
    fn a_pascal_program_links_with_hexlib_and_hears_its_moves() {
        let temporary = tempfile::tempdir().unwrap();
        let folder = temporary.path();
        build_hexlib(folder);
        let folders = ["-Fu", "-Fl", "-FE"].map(|option| format!("{option}{}", folder.display()));
        let status = Command::new("fpc")
            .arg("tests/hex/player.pas")
            .args(folders)
            .status();
        assert!(status.unwrap().success());

        let player = format!("{}/player", folder.display());
        let heard = String::from_utf8(play(&player, "7", folder).stdout).unwrap();
        let record = read_record(folder);
        let replies = record.lines().filter(|line| line.starts_with("library "));
        assert!(
            heard.lines().eq(replies) && !heard.is_empty(),
            "{heard}{record}"
        );
        assert!(record.contains("\nwinner "));
        let results = contest(&["--games", "1,5", "--level", "4", "--", &player]);
        assert_eq!(results[0], "100  won");
        assert!(
            results[1].ends_with("won") || results[1].ends_with("lost"),
            "{results:?}"
        );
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
