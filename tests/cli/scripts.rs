//! Running scripts.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use crate::{run, start, success};

const EXAMPLE: &str = include_str!("../cases/example.in");
const ANSWERS: &str = include_str!("../cases/example.out");

#[test]
fn every_case_gives_its_output_from_a_file_and_from_stdin() {
    let files = fs::read_dir("tests/cases")
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let scripts: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .collect();
    assert!(scripts.len() >= 2);
    for path in scripts {
        let expected = success(&fs::read_to_string(path.with_extension("out")).unwrap());
        assert_eq!(run(&[path.to_str().unwrap()], ""), expected);
        assert_eq!(run(&[], fs::read(&path).unwrap()), expected);
        assert_eq!(run(&["-"], fs::read(&path).unwrap()), expected);
    }
}

#[test]
fn files_as_people_save_them_give_the_same_output() {
    let windows = format!("\u{feff}{}", EXAMPLE.replace('\n', "\r\n"));
    let saved = [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into_bytes(),
        EXAMPLE.trim_end().into(),
        EXAMPLE.replace('\n', "\n\n \t\n  # a comment\n").into(),
    ];
    for bytes in saved {
        assert_eq!(run(&[], bytes), success(ANSWERS));
    }
}

#[test]
fn a_list_echoes_its_line_as_typed() {
    let script =
        "C 9 2 3\n\tI 01\u{a0}0 000000000000000000000000000000\n  L\u{a0}\t001  \r\nF\nnever read";
    assert_eq!(run(&[], script), success("  L\u{a0}\t001  \n0 0\nf\n"));
}

#[test]
fn t_on_a_free_cell_and_a_missing_f_print_nothing() {
    assert_eq!(run(&[], "c 3 1 9\nt 1 1\ns 1"), success("s 1\n"));
    assert_eq!(run(&[], ""), success(""));
}

#[test]
fn a_rejected_line_is_explained_and_the_script_goes_on() {
    let too_long = format!("l{}1", " ".repeat(65_535));
    let far_too_long = "9".repeat(500_000);
    let rejected = [
        (
            "x 1",
            "unknown command \"x\"; expected c, i, e, l, s, t, b, v or f",
        ),
        (
            "\u{1b}[2J",
            "unknown command \"\\u{1b}[2J\"; expected c, i, e, l, s, t, b, v or f",
        ),
        (
            "i 1 2",
            "wrong number of arguments (2); expected \"i m x y\"",
        ),
        ("f 1", "wrong number of arguments (1); expected \"f\""),
        (
            "e -1 0",
            "\"-1\" is not a natural number; expected only the digits 0 to 9",
        ),
        (
            "e +1 0",
            "\"+1\" is not a natural number; expected only the digits 0 to 9",
        ),
        (
            "l 18446744073709551616",
            "18446744073709551616 is too large; expected at most 18446744073709551615",
        ),
        ("s 0", "there is no player 0; expected 1 to 2"),
        ("i 3 0 0", "there is no player 3; expected 1 to 2"),
        (
            "t 0 5",
            "(0, 5) is off the board; expected x and y from 0 to 4",
        ),
        ("c 0 1 3", "n is 0; expected a board size of 1 or more"),
        ("c 1 0 3", "k is 0; expected 1 player or more"),
        ("c 1 1 2", "h is 2; expected a winning length of 3 or more"),
        (
            "l\0 \x001\0",
            "a zero byte in the line; expected UTF-8 text, or UTF-16 with a byte-order mark",
        ),
        (&too_long, "the line is too long; expected at most 64 KiB"),
        (
            &far_too_long,
            "the line is too long; expected at most 64 KiB",
        ),
    ];
    for (line, cause) in rejected {
        let result = run(&[], format!("c 5 2 3\ni 1 4 4\n{line}\nl 1\n"));
        assert_eq!(
            result,
            (
                1,
                "l 1\n4 4\n".into(),
                format!("filotto: line 3: {cause}\n")
            )
        );
    }
    let no_board = "filotto: line 1: there is no board yet; expected \"c n k h\" first\n";
    assert_eq!(run(&[], "v 1\nf\n"), (1, "f\n".into(), no_board.into()));
}

#[test]
fn a_line_of_exactly_64_kib_is_read() {
    let line = format!("l{}1", " ".repeat(65_534));
    assert_eq!(
        run(&[], format!("c 5 2 3\r\n{line}\r\n")),
        success(&format!("{line}\n"))
    );
}

#[test]
fn only_a_hundred_diagnostics_are_shown() {
    let (code, _, stderr) = run(&[], "?\n".repeat(250));
    assert_eq!((code, stderr.lines().count()), (1, 101));
    assert!(stderr.ends_with("150 more not shown; 250 lines were rejected in all\n"));
}

#[test]
fn an_unreadable_file_is_named() {
    for path in ["no-such-file", "tests"] {
        let (code, stdout, stderr) = run(&[path], "");
        assert_eq!((code, stdout.as_str()), (2, ""));
        assert!(
            stderr.starts_with(&format!("filotto: cannot read {path}: ")),
            "{stderr}"
        );
    }
}

#[test]
fn each_answer_arrives_before_the_next_line_is_sent() {
    let mut child = start(&[]);
    let (mut stdin, mut stdout) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()).lines(),
    );
    for (question, answer) in [
        ("c 3 1 3\nv 1\n", "0"),
        ("s 1\nv", "s 1"),
        (" 1\n", "0"),
        ("f\n", "f"),
    ] {
        stdin.write_all(question.as_bytes()).unwrap();
        assert_eq!(stdout.next().unwrap().unwrap(), answer);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = start(&[]);
    drop(child.stdout.take());
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(b"c 3 1 3\nv 1\n")
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_example_in_the_help_is_right() {
    let (_, help, _) = run(&["--help"], "");
    assert!(help.contains("t x y"));
    let (script, rest) = help
        .split_once("$ printf '")
        .unwrap()
        .1
        .split_once("' | filotto\n")
        .unwrap();
    let shown: String = rest
        .lines()
        .take_while(|line| !line.is_empty())
        .map(|line| format!("{}\n", line.trim()))
        .collect();
    assert_eq!(run(&[], script.replace("\\n", "\n")), success(&shown));
}
