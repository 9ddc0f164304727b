//! `filotto review`.

use serde_json::{Value, json};

use super::run;

fn review(options: &[&str], input: &str) -> Value {
    let (code, stdout, stderr) = run(&[&["review", "--json"], options].concat(), input);
    assert_eq!(code, 0, "{options:?}: {stderr}");
    serde_json::from_str(&stdout).unwrap()
}

fn moves(review: &Value) -> String {
    let moves = review["moves"].as_array().unwrap().iter();
    Vec::from_iter(moves.map(|played| played["move"].as_str().unwrap())).join(" ")
}

#[test]
fn with_no_time_it_only_reads_any_record() {
    for (file, expected) in [
        ("records/gomoku.sgf", "h8 i9 g7 i7 i8 g9"),
        ("records/gomocalc-link.txt", "h8 i9 g7 i7 i8 g9"),
        ("records/hexgui.sgf", "a2 swap c3 d2"),
        ("records/littlegolem.hsgf", "a3 swap g7 d9"),
        ("records/hex-moves.txt", "a3 swap f6 g4 d7"),
        ("formats/record-2-review.json", "h8 h9 i8 i9 j8 a1 g8 f8 k8"),
    ] {
        let read = review(&["--time", "0", &format!("tests/{file}")], "");
        assert_eq!(
            (&*moves(&read), &read["losing_move"]),
            (expected, &Value::Null)
        );
    }
    for file in ["link-1.txt", "record-1.json", "hex-1.json"] {
        assert_ne!(
            moves(&review(
                &["--time", "0", &format!("tests/formats/{file}")],
                ""
            )),
            ""
        );
    }
    let list = review(
        &["--time", "0", "--game", "hex", "--size", "5", "-"],
        "a1 b2",
    );
    assert_eq!((&list["game"], &list["size"]), (&json!("hex"), &json!(5)));
}

#[test]
fn the_losing_move_is_named_with_its_proof() {
    let game = "a1 b2 b1 c1 a2 a3";
    let options = ["--game", "hex", "--size", "3", "-"];
    let json = review(&options, game);
    assert!(json["networks"][0].as_str().unwrap().starts_with("hex-"));
    assert_eq!(
        json["losing_moves"],
        json!([{ "player": 1, "move": 1, "proven": true }])
    );
    assert_eq!(
        (&json["losing_move"], &json["moves"][0]["mark"]),
        (&json!(1), &json!("missed_win"))
    );
    let (_, text, _) = run(&[&["review"], &options[..]].concat(), game);
    assert!(
        text.ends_with("Orange wins.\nBlue lost the game at move 1, a1. That is proven.\n"),
        "{text}"
    );
}

#[test]
fn what_is_no_record_is_refused_with_its_cause() {
    for (input, cause) in [
        ("c 9 2 4\ni 1 1 1", "standard input: it is no record"),
        ("h8 i9 h8", "move 3 (“h8”) is on a stone"),
        ("(;GM[1])", "a game of Go"),
        ("{\"format\":", "ends too early"),
        ("x#game=AAAA", "link"),
        (" \n", "it is empty"),
    ] {
        let (code, stdout, stderr) = run(&["review", "-"], input);
        assert!(
            code == 2 && stdout.is_empty() && stderr.contains(cause),
            "{input}: {stderr}"
        );
    }
}

#[test]
fn a_player_who_is_alone_wins_only_where_a_row_fits() {
    let solitaire = |win_length| {
        let step = |kind| json!({ "kind": kind, "edits": 1 });
        let record = json!({
            "format": "filotto",
            "version": 1,
            "steps": (["new", "move", "move", "move"].map(step)),
            "shown": 3,
            "script": [format!("c 3 1 {win_length}"), "i 1 0 0", "i 1 1 0", "i 1 2 0"],
        });
        review(&["--time", "10", "-"], &record.to_string())
    };
    let won = solitaire(3);
    assert_eq!(won["winner"], 1);
    assert_eq!(won["moves"][0]["proven"], true);
    let hopeless = solitaire(5);
    assert_eq!(hopeless["winner"], Value::Null);
    assert_eq!(hopeless["moves"][0]["chances"]["1"], 0.01);
}

#[test]
fn an_endless_file_is_refused_at_its_limit() {
    let (status, _, stderr) = run(&["review", "/dev/zero"], "");
    assert_eq!(
        (status, &*stderr),
        (2, "filotto: /dev/zero is over the limit of 50 MB\n")
    );
}

#[test]
fn a_file_in_sgf_is_read_in_the_encoding_that_it_names() {
    for (file, [first, second]) in [
        ("latin1.sgf", ["Zoë", "René"]),
        ("gb2312.sgf", ["黑方", "白方"]),
        ("shift-jis.sgf", ["山田能", "佐藤"]),
    ] {
        let path = format!("tests/records/{file}");
        let (_, text, remarks) = run(&["review", "--time", "0", &path], "");
        assert!(
            text.starts_with(&format!("1: {first}\n2: {second}\n")),
            "{text}"
        );
        assert_eq!(remarks, "");
    }
    let read = |bytes: &[u8]| run(&["review", "--time", "0", "-"], bytes);
    let (_, text, remarks) = read(b"(;GM[4]SZ[15]PB[Zo\xeb];B[hh])");
    assert!(text.contains("Zoë") && remarks.contains("names no encoding"));
    let (_, converted, _) = read("(;GM[4]CA[GB2312]PB[黑方];B[hh])".as_bytes());
    assert!(converted.contains("黑方"));
    let (_, _, remarks) = read(b"(;GM[4]CA[Klingon]PB[Zo\xeb];B[hh])");
    assert!(remarks.contains("Some letters could not be read"));
}

#[test]
fn a_records_notes_are_printed_and_its_guesses_are_told() {
    let options = ["--time", "0", "tests/records/comments.sgf"];
    let (_, text, _) = run(&[&["review"], &options[..]].concat(), "");
    let notes = "Event: Club night\nDate: 2020-01-02\n\
        After move 1: A comment worth keeping\nAfter move 2: [A on i8]\n";
    assert!(text.ends_with(notes), "{text}");
    let json = review(&options, "");
    assert_eq!(
        json["facts"],
        json!({ "DT": "2020-01-02", "EV": "Club night" })
    );
    assert_eq!(
        json["notes"][1]["labels"],
        json!([{ "cell": "i8", "text": "A" }])
    );

    let list = "d1 a1 d2 a2 d3 a3 d4 a4 d5 a5 d6 a6 d7";
    let guessed = review(&["--time", "0", "--game", "hex", "-"], list);
    assert!(
        guessed["remarks"]
            .to_string()
            .contains("11 × 11 is a guess")
    );
    let given = review(&["--time", "0", "--game", "hex", "--size", "7", "-"], list);
    assert_eq!(
        (&given["winner"], &given["remarks"]),
        (&json!(1), &json!([]))
    );
    let overruled = review(
        &["--time", "0", "--size", "7", "tests/records/gomoku.sgf"],
        "",
    );
    assert!(overruled["remarks"].to_string().contains("own size, 15"));
}

#[test]
fn a_stand_ins_moves_are_named() {
    let record = r#"{"format": "filotto", "version": 2, "terms": {"stand_in_moves": [2]},
        "steps": [{"kind": "new", "edits": 1}, {"kind": "move", "edits": 1}, {"kind": "move", "edits": 1}],
        "shown": 2, "script": ["c 9 2 4", "i 1 4 4", "i 2 5 5"]}"#;
    let (_, _, remarks) = run(&["review", "--time", "0", "-"], record);
    assert!(remarks.contains("who was away: 2."), "{remarks}");
}

#[test]
fn a_drawn_game_is_called_a_draw() {
    let options = ["--time", "0", "-"];
    for (record, is_draw) in [
        ("(;GM[4]SZ[15]RE[0];B[hh];W[ii])", true),
        ("h8 i9 1/2-1/2", true),
        ("(;GM[4]SZ[2];B[aa];W[ab];B[ba];W[bb])", true),
        (include_str!("../formats/record-2-draw.json"), true),
        (include_str!("../formats/hex-2-draw.json"), true),
        ("h8 i9", false),
        ("h8 i9 1-0", false),
    ] {
        let (_, text, _) = run(&[&["review"], &options[..]].concat(), record);
        assert_eq!(text.contains("The game is a draw."), is_draw, "{text}");
        assert_eq!(review(&options, record)["draw"], is_draw, "{record}");
    }
}
