//! Records as other programs really write them, and what is said of each.

use super::*;

fn remarks(text: &str) -> Vec<Remark> {
    let mut transcript = read(text, ANY).unwrap();
    match transcript.kind {
        Kind::Gomoku => drop(replay::<Variant>(&mut transcript).unwrap()),
        Kind::Hex => drop(replay::<Hex>(&mut transcript).unwrap()),
    }
    transcript.remarks
}

fn moves(game: &filotto::Game) -> String {
    Notation::MoveList.write(game).unwrap()
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

#[test]
fn at_little_golem_black_is_who_moves_first() {
    for name in ["littlegolem-names.hsgf", "littlegolem-timeout.hsgf"] {
        let game = hex(&sample(name));
        assert_eq!(
            Side::BOTH.map(|side| game.seats.name(side.player().number())),
            ["Winner", "Loser"]
        );
        assert_eq!(winning_side(&game), Some(Side::First));
        assert_eq!(stones(&game), ["a3 d9", "g7"]);
        assert_eq!(remarks(&sample(name)), []);
        let again = hex(&Notation::Sgf.write(&game).unwrap());
        assert_eq!(
            (again.seats.name(1), state(&again)),
            ("Winner", state(&game))
        );
    }
    let friendly = hex(
        r"(;FF[4]EV[null]PB[a\]PW[b;]]SZ[11]RE[W]SO[https://www.littlegolem.net];W[ad];B[swap])",
    );
    assert_eq!(
        Side::BOTH.map(|side| friendly.seats.name(side.player().number())),
        [r"a\", "b;]"]
    );
    assert_eq!(winning_side(&friendly), Some(Side::Second));
    let unplayed = hex("(;FF[4]EV[hex.ld.DEFAULT]PB[a]PW[b]SZ[13]RE[W])");
    assert_eq!(winning_side(&unplayed), Some(Side::Second));
}

#[test]
fn after_an_exchange_of_colours_the_result_still_names_the_player_in_pb() {
    for end in ["", ";B[resign]"] {
        let text = format!("(;GM[11]SZ[5]PB[Ann]PW[Bob]RE[B+];B[a1];W[swap-pieces];W[c3]{end})");
        let game = hex(&text);
        assert_eq!(winner(&game), "Ann");
        assert_eq!(remarks(&text), []);
        assert!(
            Notation::Sgf
                .write(&game)
                .unwrap()
                .contains("PB[Ann]PW[Bob]RE[B+")
        );
    }
}

#[test]
fn gomoku_quests_opening_stones_are_moves() {
    let game = gomoku(&sample("gomoku-quest-opening.sgf"));
    assert_eq!(
        (moves(&game).as_str(), winner(&game)),
        ("h8h9i8g9j8f10k8e11g8", "Alpha")
    );
    assert_eq!(remarks(&sample("gomoku-quest-opening.sgf")), []);
}

#[test]
fn a_file_of_another_game_is_gomoku_only_where_it_fits_and_never_hex() {
    let on_a_go_board = sample("gm1.sgf").replace("SZ[15]", "SZ[19]KM[6.5]");
    let unnamed = sample("gm1.sgf").replace("GM[1]", "");
    let unfinished = "(;GM[1]SZ[15];B[hh];W[hg])".into();
    for text in [
        sample("gm1.sgf"),
        sample("gm5.sgf"),
        on_a_go_board,
        unnamed,
        unfinished,
    ] {
        assert!(open::<Variant>(&text).is_ok(), "{text}");
        assert_eq!(remarks(&text)[0], Remark::AssumedGomoku, "{text}");
    }
    for text in [
        "(;SZ[19]HA[2]AB[dp][pd];W[dd];B[pp])",
        "(;SZ[13]AB[dj][jd];W[dd];B[jj])",
        "(;SZ[15]RE[W+3.5];B[dd];W[jj])",
        "(;SZ[11];B[a3];W[b4])",
        "(;EV[hexagon cup]SZ[13];W[dd])",
        "(;EV[null]KM[0.5]SZ[13]SO[http://www.littlegolem.com];W[dd])",
        r"(;C[no GM[4\]];W[ac])",
    ] {
        assert_eq!(open::<Variant>(text).err(), Some(Error::NoGame), "{text}");
    }
}

#[test]
fn comments_labels_and_facts_are_written_again() {
    let written = Notation::Sgf
        .write(&gomoku(&sample("comments.sgf")))
        .unwrap();
    let expected = "(;FF[4]CA[UTF-8]GM[4]SZ[15]PB[Alpha]PW[Beta]EV[Club night]DT[2020-01-02]\n\
        ;B[hh]C[A comment worth keeping](;W[hg]LB[ih:A];B[ih])(;W[ig]C[The other way];B[gi]))\n";
    assert_eq!(written, expected);
    let marked = "(;FF[4]CA[UTF-8]GM[11]SZ[5]RE[Void]C[a\\]\\\\\nb]\n;B[a1]TR[b2][c3]LB[e5:x:y])\n";
    assert_eq!(Notation::Sgf.write(&hex(marked)).unwrap(), marked);
}

#[test]
fn a_record_opens_as_people_paste_it() {
    let plain = "(;GM[4]SZ[15];B[hh];W[ig])";
    for text in [
        &format!("\u{feff}{plain}\r\n\u{1a}"),
        "( ;GM [4] SZ [ 15 ]\r\n; B [hh] ; W[ig] )",
        "(;GaMe[4]SiZe[15:15]RU[0]KM[0.0]C[];Black[hh];w[ig])",
    ] {
        let game = gomoku(text);
        assert_eq!(
            (moves(&game), remarks(text)),
            ("h8i9".into(), vec![]),
            "{text}"
        );
    }
    for text in [
        "[Black \"ann\"]\r\n[White \"bob\"]\r\n\r\n1. h8 i9\r\n1-0\r\n",
        "[Black \"ann\"] [Result \"1-0\"]\nh8 {the centre} i9",
    ] {
        assert_eq!(winner(&gomoku(text)), "ann");
    }
    assert_eq!(stones(&hex("11r9c1,a3:sf6")), ["f6", "c1"]);
    assert!(!has_signature("# from (;GM[4])\nc 15 2 5"));
}

#[test]
fn what_is_left_out_or_assumed_is_remarked() {
    use Remark::*;

    let sgf = |rest: &str| format!("(;GM[4]SZ[15]{rest})");
    let psq = |rest: &str| format!("Piskvorky 9x9, 5:5, 0\n1,1,0\n{rest}");
    let list = |rest: &str| format!("[Size \"9\"]{rest}");
    let five = ";B[aa];W[ba];B[ab];W[bb];B[ac];W[bc];B[ad];W[bd];B[ae]";
    for (text, expected) in [
        (
            sgf(";XY[hh,ii][jj];B[aa]BL[3]"),
            vec![UnreadCells(names(&["XY"]), 3), Unread(names(&["BL"]))],
        ),
        (
            sgf("PB[Ann];B[aa]PB[Bob]LB[zz:A]"),
            vec![Unread(names(&["PB", "LB[zz:A]"]))],
        ),
        (sgf("RE[Draw];B[aa]"), vec![]),
        (sgf("RE[1:0?];B[aa]"), vec![NoWinner("1:0?".into())]),
        (sgf(&format!("RE[W+]{five}")), vec![BoardOverruled]),
        (sgf(";B[aa];W[];B[bb]"), vec![Passes(1)]),
        (sgf(";B[resign];W[aa];AB[cc:dd]"), vec![MovesAfterEnd(1)]),
        (sgf("PB[Zoë]"), vec![AssumedEncoding]),
        (sgf("CA[UTF-8]PB[Zo\u{fffd}]"), vec![UnreadableLetters]),
        (sgf(&format!("PB[{}]", "a".repeat(1001))), vec![NameCut]),
        (format!("\nMy game:\n{}", sgf("")), vec![StrayText(2)]),
        (
            format!("{}\n{}\n;W[aa])", sgf(""), sgf("C[(;]")),
            vec![StrayText(3), OneOfMany(1, 2)],
        ),
        ("(;GM[11];B[a1])".into(), vec![AssumedSize(11)]),
        (
            "(;GM[11]SZ[5]RU[Misère])".into(),
            vec![Unread(names(&["RU"])), AssumedEncoding],
        ),
        ("h8 t3".into(), vec![AssumedGomoku, AssumedSize(20)]),
        (sample("gomocalc-link.txt"), vec![AssumedSize(15)]),
        (
            list("h8 89 g7"),
            vec![
                Misnumbered {
                    written: "89".into(),
                    at: 2,
                },
                AssumedGomoku,
            ],
        ),
        (
            list("[Clock \"5\"] h8 1/2-1/2"),
            vec![AssumedGomoku, Unread(names(&["Clock"]))],
        ),
        (psq("a\nb\n-1\n0,Freestyle"), vec![]),
        (psq("a\n-1"), vec![AssumedSeat]),
        (psq("a\nb\nc\n-1"), vec![StrayText(5)]),
        (psq("7"), vec![StrayText(3)]),
    ] {
        assert_eq!(remarks(&text), expected, "{text}");
    }
}

#[test]
fn a_library_of_openings_opens_and_a_flood_is_refused() {
    let mut library = String::from("(;GM[4]SZ[15]");
    for first in ('a'..='o').flat_map(|column| ('a'..='g').map(move |row| [column, row])) {
        library += &format!("(;B[{}]", String::from_iter(first));
        for column in 'a'..='o' {
            library.extend(('h'..='k').map(|row| format!("(;W[{column}{row}])")));
        }
        library += ")";
    }
    assert_eq!(
        gomoku(&(library + ")")).history().step_count(),
        1 + 105 * 61
    );

    for flood in ["C[]", ";", "(", "AB[][]"] {
        let text = format!("(;GM[4]SZ[15]{}", flood.repeat(300_000));
        assert!(
            matches!(read(&text, ANY), Err(Error::SgfTooLarge)),
            "{flood}"
        );
    }
}
