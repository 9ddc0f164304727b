//! GTP, HexLib and the contest.

use std::process::Command;

use crate::{run, success};

#[test]
fn gtp_sets_stones_up_in_any_order_and_finds_the_winning_move() {
    let commands = "1 boardsize 3\r\nplay W a2 # a comment\n\nplay white c2\n2 genmove b\nshowboard\nundo\nsolve w\nplay b a2\nplay b d1\nboardsize 21\nfly\nquit\nname\n";
    let responses = [
        "=1 ",
        "= ",
        "= ",
        "=2 b2",
        "= \n   a b c\n 1  . . .\n  2  W B W\n   3  . . .",
        "= ",
        "= white",
        "? illegal move: a2 is occupied",
        "? illegal move: \"d1\" is not a cell from a1 to c3",
        "? unacceptable size; expected a square of 1 to 20",
        "? unknown command",
        "= ",
    ];
    assert_eq!(
        run(&["hex", "gtp"], commands),
        success(&(responses.join("\n\n") + "\n\n"))
    );
    assert!(
        run(
            &["hex", "gtp"],
            "boardsize 3\nplay b b1\nplay w swap-pieces\nshowboard\n"
        )
        .1
        .contains(" 1  . . .\n  2  W . .\n")
    );
    assert_eq!(
        run(
            &["hex", "gtp"],
            "boardsize 1\ngenmove b\ngenmove w\nfinal_score\n"
        ),
        success("= \n\n= a1\n\n= resign\n\n= B+\n\n")
    );
}

#[test]
fn gtp_scores_a_resignation_and_limits_a_game() {
    let (_, responses, _) = run(
        &["hex", "gtp"],
        "play b resign\nfinal_score\nundo\nfinal_score\n",
    );
    assert_eq!(responses, "= \n\n= W+\n\n= \n\n= cannot score\n\n");
    let (_, responses, _) = run(&["hex", "gtp"], "play b swap-sides\n".repeat(10_001));
    assert_eq!(
        responses,
        "= \n\n".repeat(10_000) + "? illegal move: a game has at most 10000 moves\n\n"
    );
}

/// The score and the result of each game, and the last line.
fn contest(arguments: &[&str]) -> Vec<String> {
    let (code, output, errors) = run(&[&["hex", "contest"], arguments].concat(), "");
    assert_eq!((code, &errors[..]), (0, ""));
    output
        .lines()
        .skip(1)
        .map(|row| {
            row.split_once(" s ")
                .map_or(row, |(_, end)| end)
                .trim()
                .into()
        })
        .collect()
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
    assert_eq!(run(&["hex", "contest", "--games", "0"], "").0, 2);
}

#[cfg(unix)]
#[test]
fn a_c_program_links_with_hexlib_and_plays() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        Command::new("scripts/build-hexlib")
            .arg(folder.path())
            .status()
            .unwrap()
            .success()
    );
    let [player, rude] = ["player", "rude"].map(|name| {
        let (program, mut compiler) = (folder.path().join(name), Command::new("cc"));
        compiler
            .args([
                "-std=c89",
                "-Wall",
                "-Werror",
                "-Wno-main",
                &format!("tests/hex/{name}.c"),
                "-o",
            ])
            .arg(&program);
        assert!(
            compiler
                .arg("-I")
                .arg(folder.path())
                .arg("-L")
                .arg(folder.path())
                .arg("-lhex")
                .status()
                .unwrap()
                .success()
        );
        program.into_os_string().into_string().unwrap()
    });
    let play = |program: &str, position| {
        Command::new(program)
            .current_dir(&folder)
            .env("HEX_POSITION", position)
            .env("HEX_LEVEL", "1")
            .output()
            .unwrap()
    };
    let record = || std::fs::read_to_string(folder.path().join("HEX.OUT")).unwrap();

    assert_eq!(
        String::from_utf8(play(&rude, ".../x.o/...").stdout).unwrap(),
        "3 -1 -1 -1 0 1 2 -1 -1 0 0 1 3 2 1 3\n"
    );
    let expected = "size 3\nposition .../x.o/...\nlevel 1\nseed 1\nignored 2147483647 -2147483648: off the board\nignored 2 3: the cell is taken\n\
        program 3 2\nignored 3 3: a second move before MakeLibMove\nlibrary 1 3\nprogram 3 3\nwinner program\nignored 1 1: the game is over\n";
    assert_eq!(record(), expected);
    play(&player, "7");
    assert!(
        record().starts_with("size 7\n") && record().lines().last().unwrap().starts_with("winner ")
    );
    let refusal = play(&player, "xx/o");
    assert_eq!(
        (refusal.status.code(), &refusal.stderr[..]),
        (
            Some(2),
            &b"HexLib: HEX_POSITION: line 2 has a length of 1; expected 2, the number of lines\n"[..]
        )
    );

    assert_eq!(
        contest(&["--games", "1,20", "--level", "2", "--", &player])[0],
        "100  won"
    );
    assert_eq!(
        contest(&["--games", "20", "--", &rude]),
        ["0  quit early", "Score: 0.0 of 100"]
    );
    assert_eq!(
        contest(&["--games", "1", "--", "true"])[0],
        "0  never called HexLib"
    );
}
