mod at_random;
mod club_rules;
mod remarks;

use super::*;
use crate::filotto::{self, Variant};
use crate::hex::{self, Hex, Side};
use crate::play::{self, Ending, Exit, Move, Terms};
use crate::{Cell, Player, Rules};

const ANY: Reading = Reading {
    kind: None,
    size: None,
    row_rule: None,
    game: 0,
};

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/tests/records/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

fn open<R: play::Rules + TryFrom<Heading, Error = Error>>(text: &str) -> Result<Game<R>, Error> {
    replay(&mut read(text, ANY)?)
}

fn gomoku(text: &str) -> filotto::Game {
    assert_eq!(read(text, ANY).unwrap().kind, Kind::Gomoku, "{text}");
    open(text).unwrap()
}

fn hex(text: &str) -> hex::Game {
    assert_eq!(read(text, ANY).unwrap().kind, Kind::Hex, "{text}");
    open(text).unwrap()
}

fn stones(game: &hex::Game) -> [String; 2] {
    let board = game.position();
    Side::BOTH.map(|side| {
        let mut names: Vec<String> = board.stones_of(side).map(|spot| board.name(spot)).collect();
        names.sort();
        names.join(" ")
    })
}

fn winning_side<R: play::Rules>(game: &Game<R>) -> Option<Side> {
    game.outcome()?.winner().map(Side::of)
}

/// All that the shown step of a game of Hex has come to.
fn state(game: &hex::Game) -> (&hex::Board, Player, Option<Cell>, Option<&play::Outcome>) {
    (
        game.position(),
        game.turn(),
        game.last_move(),
        game.outcome(),
    )
}

fn winner<R: play::Rules>(game: &Game<R>) -> &str {
    assert!(game.is_over());
    game.seats
        .name(winning_side(game).unwrap().player().number())
}

#[test]
fn every_spelling_of_a_gomoku_game_gives_the_same_stones() {
    let samples = ["gomoku-moves.txt", "gomocalc-link.txt", "gomoku.sgf"].map(sample);
    let typed = [
        "H8, I9, G7, I7, I8, G9.",
        "1. h8 i9\r\n2. g7 i7\r\n3. i8 g9",
        "1 h8 2 i9 3)g7 4 i7;i8-g9",
    ];
    for text in samples.iter().map(String::as_str).chain(typed) {
        let game = gomoku(text);
        let stones = |player| {
            Vec::from_iter(
                game.board()
                    .stones(Player::new(player).unwrap())
                    .map(|cell| (cell.x, cell.y)),
            )
        };
        assert_eq!(
            [stones(1), stones(2)],
            [[(6, 6), (7, 7), (8, 7)], [(6, 8), (8, 6), (8, 8)]],
            "{text}"
        );
        assert_eq!(game.shape(), Rules::new(15, 2, 5).unwrap());
    }
    assert_eq!(gomoku(&samples[2]).seats.name(1), "Alpha");
    assert_eq!(winning_side(&gomoku("h8 i9 0-1\n")), Some(Side::Second));
    assert_eq!(gomoku("h8 t3").shape().size(), 20);
}

#[test]
fn a_psq_record_names_the_winner_that_it_records() {
    assert_eq!(
        winner(&gomoku(&sample("psq-second-seat-starts.psq"))),
        "winner.zip"
    );
    let renju = sample("psq-renju-overline.psq");
    assert_eq!(winner(&gomoku(&renju)), "beta.zip");
    assert_eq!(gomoku(&renju).rules(), filotto::Preset::Renju.rules());
    let freestyle = gomoku(&renju.replace("2,Renju", "1,FREESTYLE15"));
    assert_eq!(
        (winner(&freestyle), &freestyle.terms.other_rules),
        ("alpha.zip", &None)
    );

    let onto_stone =
        "Piskvorky 20x20, 11:11, 0\r\n1,1,5\r\n\r\n20, 3, 0\r\n1,1,0\r\n7up.exe\r\nb.zip\r\n-1\r\n";
    assert_eq!(
        gomoku(onto_stone).position_script(),
        "c 20 2 5\ni 1 0 19\ni 2 19 17\nf\n"
    );
    assert_eq!(winner(&gomoku(onto_stone)), "b.zip");
    assert_eq!(
        read(onto_stone, ANY).unwrap().remarks,
        [Remark::LastMoveOnStone]
    );
}

#[test]
fn hex_records_open_with_their_swaps_and_results() {
    let hexgui = hex(&sample("hexgui.sgf"));
    assert_eq!(stones(&hexgui), ["c3", "b1 d2"]);
    assert_eq!(
        hexgui.standings().last_out(),
        Some((Player::FIRST, Exit::Resigned))
    );
    let golem = hex(&sample("littlegolem.hsgf"));
    assert_eq!(
        (stones(&golem), golem.position().size()),
        (["g7", "c1 d9"].map(String::from), 13)
    );
    assert_eq!(
        (golem.seats.name(1), winning_side(&golem)),
        ("Alpha", Some(Side::Second))
    );
    for name in ["hexworld-link.txt", "hex-moves.txt"] {
        let game = hex(&sample(name));
        assert_eq!(
            (stones(&game), game.position().size()),
            (["d7 f6", "c1 g4"].map(String::from), 11)
        );
    }
    for swap in ["swap-pieces", "SWAP", "swap-sides"] {
        let old = hex(&format!(
            "(;GM[11]PB[A]PW[B];B[b3];BL[0]W[{swap}];W[f5];B[g5])"
        ));
        assert_eq!(
            (stones(&old), old.seats.name(1)),
            (["b3 g5", "f5"].map(String::from), "B")
        );
    }
    let puzzle = hex("(;GM[11]SZ[6];AB[a4][a1:a2]AW[b5]PL[B])");
    assert_eq!(
        (stones(&puzzle), Side::of(puzzle.turn())),
        (["a1 a2 a4", "b5"].map(String::from), Side::First)
    );
}

#[test]
fn variations_become_branches_and_the_first_is_the_game_as_played() {
    let text = "(;FF[4]CA[UTF-8]GM[4]SZ[15]PB[A\\]b]\n;AB[aa];PL[W];W[hh](;B[ii];W[jj])(;B[gg](;W[ff])(;W[ee])))\n";
    let game = gomoku(text);
    assert_eq!(game.history().step_count(), 8);
    assert_eq!(game.last_move(), Some(Cell::new(9, 5)));
    assert_eq!(game.history().played_end(), Some(game.history().shown()));
    assert_eq!(Notation::Sgf.write(&game).unwrap(), text);
}

#[test]
fn a_fault_is_named_with_its_place() {
    let text = String::from;
    for (record, error) in [
        ("hello world", Error::Unknown),
        ("i1 2 3", Error::Unknown),
        ("h8 i9 ix", Error::NotAMove(Place::Move(3), text("ix"))),
        ("h8i9h8", Error::Occupied(Place::Move(3), text("h8"))),
        ("h8 a27", Error::OffBoard(Place::Move(2), text("a27"))),
        ("(;GM[1];B[aa])", Error::OtherGame(1)),
        ("(;SZ[19];B[aa])", Error::NoGame),
        ("(;GM[4]\n;B[hh]\n?;W[ii])", Error::SgfSyntax(3)),
        ("(;GM[4]SZ[big])", Error::Value(text("SZ[big]"))),
        (
            "(;GM[4];B[hh][ii])",
            Error::NotAMove(Place::Move(1), text("B[hh][ii]")),
        ),
        (
            "Piskvorky 9x9, 11:11, 0\n1,1,5\n2,x,0\na.exe",
            Error::NotAMove(Place::Line(3), text("2,x,0")),
        ),
        (
            "Piskvorky 9x9, 11:11, 0\n1,1,5\noops\n2,2",
            Error::NotAMove(Place::Line(3), text("oops")),
        ),
        ("(;GM[4];B[hh];W[i", Error::CutOff),
        (
            "(;GM[4]SZ[15:9])",
            Error::NotSquare {
                width: 15,
                height: 9,
            },
        ),
        (
            "(;GM[4];B[hh];W[swap])",
            Error::MisplacedSwap(Place::Move(2)),
        ),
        (
            "(;GM[4];B[hh]W[ii])",
            Error::NotAMove(Place::Move(2), text("W[ii]")),
        ),
        (
            &format!("(;GM[4]SZ[52]{})", ";AB[aa:ZZ]".repeat(9)),
            Error::TooLong(20_000),
        ),
        ("Piskvorky 0x0, 11:11, 0", Error::PsqHeader),
        (
            "Piskvorky 9x9, 11:11, 0\n1;1;5\n2,2,0",
            Error::NotAMove(Place::Line(2), text("1;1;5")),
        ),
        (
            "Piskvorky 9x9, 11:11, 0\n10,1,5",
            Error::OffBoard(Place::Line(2), text("")),
        ),
    ] {
        assert_eq!(open::<Variant>(record).err(), Some(error), "{record:.40}");
    }
    let hex_error = |record| open::<Hex>(record).err().unwrap();
    assert_eq!(
        hex_error("a3 b4 swap"),
        Error::MisplacedSwap(Place::Move(3))
    );
    assert_eq!(
        hex_error("https://hexworld.org/board/#21c1,k11"),
        Error::Size { size: 21, most: 20 }
    );
    assert_eq!(
        read(&sample("hexworld-29.txt"), ANY).err(),
        Some(Error::Size { size: 29, most: 20 })
    );
}

#[test]
fn a_notation_is_offered_only_where_it_reads_back_the_same() {
    fn offered<R: play::Rules + TryFrom<Heading, Error = Error> + TryInto<Heading>>(
        game: &Game<R>,
    ) -> [bool; 3] {
        Notation::ALL.map(|notation| notation.write(game).is_some())
    }
    let played = |n, k, h, starter| {
        let mut game = filotto::Game::new(Rules::new(n, k, h).unwrap().into(), Terms::default());
        game.give_turn(Player::new(starter).unwrap());
        game.play(Cell::new(2, 2).into()).unwrap();
        game
    };
    assert_eq!(offered(&played(15, 2, 5, 1)), [true, true, false]);
    assert_eq!(offered(&played(19, 2, 5, 1)), [true, false, false]);
    assert_eq!(offered(&played(15, 2, 5, 2)), [true, false, false]);
    for (n, k, h) in [(15, 3, 5), (15, 2, 4), (99, 2, 5)] {
        assert_eq!(offered(&played(n, k, h, 1)), [false; 3]);
    }
    assert_eq!(
        offered(&gomoku(&sample("psq-renju-overline.psq"))),
        [true, true, false]
    );
    assert_eq!(offered(&hex(&sample("hexgui.sgf"))), [true, false, true]);
    for (notation, name) in [
        (Notation::MoveList, "hex-moves.txt"),
        (Notation::HexWorld, "hexworld-link.txt"),
    ] {
        assert_eq!(
            notation.write(&hex(&sample(name))).unwrap(),
            sample(name).trim()
        );
    }
}

#[test]
fn random_games_of_hex_with_branches_read_back_from_sgf_with_their_results() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let board = hex::Board::new(random.usize(2..8)).unwrap();
        let mut game = hex::Game::new(Hex::on(&board, random.bool()), Terms::default());
        for _ in 0..30 {
            let cell = board.cell_of(random.usize(board.spots()));
            match random.u8(..20) {
                0..3 => _ = game.play(Move::Swap),
                3 => _ = game.put_out(Side::Second.player(), Exit::OutOfTime),
                4 => _ = game.put_out(Side::First.player(), Exit::Resigned),
                _ => _ = game.play(cell.into()),
            }
            if random.u8(..8) == 0 {
                game.go_to(random.choice(Vec::from_iter(game.history().ids())).unwrap());
            }
        }
        game.go_to(game.history().tip());
        let end = game.history().shown();
        game.history_mut().mark_as_played(end);
        let text = Notation::Sgf
            .write(&game)
            .unwrap_or_else(|| panic!("{}", hex::record::Record::of(&game).to_json()));
        assert_eq!(state(&hex(&text)), state(&game), "{text}");
    }
}

#[test]
fn a_drawn_record_is_a_draw_and_is_exported_as_one() {
    fn assert_drawn<R: play::Rules + TryFrom<Heading, Error = Error> + TryInto<Heading>>(
        game: &Game<R>,
    ) {
        let written = Notation::Sgf.write(game).unwrap();
        assert!(written.contains("RE[0]"), "{written}");
        for game in [game, &open(&written).unwrap()] {
            let outcome = game.outcome().unwrap();
            assert_eq!((outcome.ending, outcome.winner()), (Ending::Declared, None));
            assert!(game.is_over());
            assert_eq!(game.moves_back().count(), 2);
        }
    }
    for text in [
        "(;GM[4]SZ[15]RE[0];B[hh];W[ii])",
        "(;GM[4]SZ[15]RE[Draw];B[hh];W[ii])",
        "1. h8 i9 1/2-1/2",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\na.exe\nb.exe\n-1\n0,Standard\n",
    ] {
        assert_drawn(&gomoku(text));
    }
    assert_drawn(&hex("(;GM[11]SZ[5]RE[0];B[a1];W[b2])"));
}
