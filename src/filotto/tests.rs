use std::collections::BTreeMap;

use super::load::Loader;
use super::record::{OpenError, Record};
use super::*;
use crate::play::Contest;
use crate::play::history::record::Unreadable;

const RECORD_1: &str = include_str!("../../tests/formats/record-1.json");
const RECORD_2: &str = include_str!("../../tests/formats/record-2.json");
const CONTEST_2: &str = include_str!("../../tests/formats/record-2-contest.json");

fn player(number: u64) -> Player {
    Player::new(number).unwrap()
}

fn stones(game: &Game) -> (Rules, BTreeMap<Cell, Player>) {
    (
        game.rules(),
        game.board().stones_in(game.rules().area()).collect(),
    )
}

fn show(game: &mut Game, step: usize) {
    game.show(StepId(step));
    while !game.settle(3) {}
}

fn load(record: Record) -> Result<Game, OpenError> {
    let mut loader = Loader::new(record)?;
    while !loader.advance(3)? {}
    let mut game = loader.finish();
    game.settle(usize::MAX);
    Ok(game)
}

fn played(preset: Preset, moves: &[(u64, u64)]) -> Game {
    let mut game = Game::new(preset.rules());
    moves
        .iter()
        .for_each(|&(x, y)| game.play(Cell::new(x, y)).unwrap());
    game
}

#[test]
fn an_occupied_cell_costs_no_turn() {
    let mut game = played(Preset::ThreePlayers, &[(0, 0)]);
    assert_eq!(
        game.play(Cell::new(0, 0)),
        Err(Refusal::Occupied(player(1)))
    );
    assert_eq!(game.play(Cell::new(0, 15)), Err(Refusal::OffBoard));
    assert_eq!((game.turn(), game.history().step_count()), (player(2), 2));
}

#[test]
fn play_stops_at_each_new_win() {
    let mut game = played(Preset::TicTacToe, &[(0, 0), (0, 1), (1, 0), (1, 1), (2, 0)]);
    assert_eq!(game.outcome(), Some(Outcome::Won(vec![player(1)])));
    assert_eq!(game.play(Cell::new(0, 2)), Err(Refusal::Over));
    game.play_on();
    game.play(Cell::new(0, 2)).unwrap();
    game.play(Cell::new(2, 2)).unwrap();
    assert_eq!(game.outcome(), None);
    game.play(Cell::new(2, 1)).unwrap();
    assert_eq!(
        game.outcome(),
        Some(Outcome::Won(vec![player(1), player(2)]))
    );
}

#[test]
fn a_full_board_is_a_draw() {
    let game = played(
        Preset::TicTacToe,
        &[
            (0, 0),
            (1, 1),
            (2, 2),
            (0, 1),
            (2, 1),
            (2, 0),
            (0, 2),
            (1, 2),
            (1, 0),
        ],
    );
    assert_eq!(game.outcome(), Some(Outcome::Drawn));
}

#[test]
fn the_turn_follows_the_last_stone_that_was_really_placed() {
    let mut game = played(Preset::FourPlayers, &[(0, 0)]);
    game.begin(StepKind::Script);
    game.place(player(4), Cell::new(1, 1)).unwrap();
    game.place(player(2), Cell::new(1, 1)).unwrap();
    assert_eq!(game.turn(), player(1));
    show(&mut game, 1);
    game.erase(Cell::new(0, 0));
    assert_eq!((game.turn(), game.last_move()), (player(2), None));
    game.create(Preset::Gomoku.rules());
    assert_eq!(game.turn(), player(1));
}

#[test]
fn a_step_without_effect_keeps_what_there_is_to_redo() {
    let mut game = played(Preset::Gomoku, &[(0, 0), (1, 1)]);
    show(&mut game, 1);
    game.begin(StepKind::Script);
    game.erase(Cell::new(5, 5));
    game.abandon_step();
    assert_eq!(game.history().step_count(), 3);
}

#[test]
fn every_step_comes_back_as_it_was_also_through_a_record() {
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut game = Game::new(Preset::FourPlayers.rules());
        let mut seen = vec![(stones(&game), game.turn())];
        for _ in 0..60 {
            let step = if rng.u8(..4) == 0 {
                rng.usize(..seen.len())
            } else {
                seen.len() - 1
            };
            show(&mut game, step);
            assert_eq!((stones(&game), game.turn()), seen[step]);
            game.begin(StepKind::Script);
            for _ in 0..rng.usize(..12) {
                let cell = Cell::new(rng.u64(..4), rng.u64(..4));
                match rng.u8(..20) {
                    0 => game.create(Rules::new(rng.u64(4..9), rng.u64(2..5), 3).unwrap()),
                    1..8 => game.erase(cell),
                    _ => drop(game.place(player(rng.u64(1..=2)), cell)),
                }
            }
            if game.has_edited() {
                if rng.u8(..8) == 0 {
                    game.abandon_step();
                    game.settle(usize::MAX);
                    continue;
                }
                game.end_step();
                if game.history().step_count() > seen.len() {
                    if rng.bool() {
                        game.set_turn(player(2));
                    }
                    seen.push((stones(&game), game.turn()));
                }
            }
        }
        let mut copy = load(Record::from_json(&Record::of(&game).to_json()).unwrap()).unwrap();
        assert_eq!(Record::of(&copy), Record::of(&game));
        assert_eq!(copy.history().fingerprint(), game.history().fingerprint());
        for (step, expected) in seen.iter().enumerate().rev() {
            show(&mut copy, step);
            assert_eq!(&(stones(&copy), copy.turn()), expected);
        }
    }
}

#[test]
fn a_step_that_spans_chunks_is_abandoned_without_a_trace() {
    let mut game = Game::new(Preset::Endless.rules());
    let draw_row = |game: &mut Game, y| {
        game.begin(StepKind::Script);
        for x in 0..20_000 {
            assert_eq!(game.place(player(1), Cell::new(x, y)), Ok(true));
        }
    };
    draw_row(&mut game, 0);
    let record = Record::of(&game);
    draw_row(&mut game, 1);
    game.abandon_step();
    game.settle(usize::MAX);
    assert_eq!(Record::of(&game), record);
    assert_eq!(stones(&load(record).unwrap()), stones(&game));
}

#[test]
fn a_branch_costs_the_log_only_its_own_edits() {
    let mut game = played(Preset::Gomoku, &[(0, 0), (1, 1), (2, 2), (3, 3)]);
    show(&mut game, 1);
    game.play(Cell::new(9, 9)).unwrap();
    assert_eq!(game.log().len(), 6);
    show(&mut game, 1);
    game.play(Cell::new(1, 1)).unwrap();
    assert_eq!(game.log().len(), 6);
    assert_eq!(game.history().tip(), StepId(4));
}

#[test]
fn the_sample_of_version_2_is_that_of_version_1_with_a_branch() {
    let mut game = load(Record::from_json(RECORD_1).unwrap()).unwrap();
    show(&mut game, 1);
    game.play(Cell::new(4, 4)).unwrap();
    show(&mut game, 3);
    assert_eq!(Record::of(&game).to_json(), RECORD_2.trim());
    let reopened = load(Record::from_json(RECORD_2).unwrap()).unwrap();
    assert_eq!(Record::of(&reopened).to_json(), RECORD_2.trim());
}

#[test]
fn a_branch_must_start_from_an_older_step() {
    for (right, wrong) in [
        (r#""parent":1"#, r#""parent":5"#),
        (r#""tip":4"#, r#""tip":6"#),
    ] {
        let opened = Record::from_json(&RECORD_2.replace(right, wrong)).and_then(load);
        assert_eq!(opened.err(), Some(OpenError::Inconsistent));
    }
}

#[test]
fn the_sample_of_version_1_opens_whole() {
    let game = load(Record::from_json(RECORD_1).unwrap()).unwrap();
    assert_eq!(
        game.board().owner(Cell::new(u64::MAX - 1, 0)),
        Some(player(3))
    );
    assert_eq!(
        (game.board().stone_count(), game.turn(), game.starter()),
        (4, player(1), player(3))
    );
    assert_eq!(
        (game.seats.name(player(3)), game.seats.colour(player(3))),
        ("Niccolò", Colour::from_hex(0xaa3377))
    );
    let upgraded = RECORD_1
        .replace(r#""version":1"#, r#""version":2"#)
        .replace(r#""shown":3"#, r#""shown":3,"tip":4"#);
    assert_eq!(Record::of(&game).to_json(), upgraded.trim());
}

#[test]
fn a_faulty_record_says_what_is_wrong() {
    let off_board = RuleError::OffBoard {
        cell: Cell::new(u64::MAX, 0),
        size: u64::MAX,
    };
    let faults = [
        (
            r#""version":1,"title":"#,
            r#""version":7,"steps":0,"x":"#,
            OpenError::Unreadable(Unreadable::Newer(7)),
        ),
        (
            "filotto",
            "chess",
            OpenError::Unreadable(Unreadable::OtherFormat(Some("chess".into()))),
        ),
        (r#""shown":3"#, r#""shown":5"#, OpenError::Inconsistent),
        (r#""edits":4"#, r#""edits":5"#, OpenError::Inconsistent),
        (r#""edits":4"#, r#""edits":3"#, OpenError::Inconsistent),
        (r#""edits":4"#, r#""edits":4000000000"#, OpenError::TooLarge),
        (r#""turn":3"#, r#""turn":4"#, OpenError::Inconsistent),
        ("#aa3377", "red;x:y", OpenError::Colour("red;x:y".into())),
        ("551614 0", "551615 0", OpenError::Line(2, off_board.into())),
        ("e 5 5", "e 6 6", OpenError::NotAnEdit(7)),
        ("e 5 5", "s 1", OpenError::NotAnEdit(7)),
    ];
    for (right, wrong, error) in faults {
        assert_eq!(
            Record::from_json(&RECORD_1.replace(right, wrong))
                .and_then(load)
                .err(),
            Some(error)
        );
    }
}

#[test]
fn a_long_text_in_a_record_is_refused_in_a_short_message() {
    let open = |right, wrong: String| {
        Record::from_json(&RECORD_1.replacen(right, &wrong, 1))
            .and_then(load)
            .err()
    };
    for field in [r#""title":""#, r#""name":""#] {
        assert_eq!(open(field, format!("{field}{}", "é".repeat(900))), None);
        assert_eq!(
            open(field, format!("{field}{}", "é".repeat(1001))),
            Some(OpenError::Unreadable(Unreadable::LongName))
        );
    }
    let Some(OpenError::Unreadable(Unreadable::Json(message))) = open("move", "é".repeat(99_999))
    else {
        panic!()
    };
    assert!(
        message.len() < 400 && message.contains("é… at line 1 column"),
        "{message}"
    );
}

#[test]
fn the_sample_of_a_contest_opens_whole() {
    let game = load(Record::from_json(CONTEST_2).unwrap()).unwrap();
    assert_eq!(Record::of(&game).to_json(), CONTEST_2.trim_end());
    assert_eq!(game.turn(), player(1));
    let times = [1, 2, 3].map(|number| game.time_left(player(number)).unwrap());
    assert_eq!(times, [61_000, 59_500, 0]);
    assert_eq!(game.score().points_of(player(3)), 1);
}

#[test]
fn an_exit_that_cannot_be_is_refused() {
    for (right, wrong) in [
        (r#""player":3"#, r#""player":4"#),
        (r#""player":3"#, r#""player":0"#),
        (r#""kind":"exit""#, r#""kind":"move""#),
        (r#""edits":0,"#, r#""edits":0,"turn":3,"#),
        (r#","out":{"player":3,"why":"out_of_time"}"#, ""),
        ("c 9 3 3", "c 9 65 3"),
    ] {
        let record = Record::from_json(&CONTEST_2.replace(right, wrong)).unwrap();
        assert_eq!(load(record).err(), Some(OpenError::Inconsistent), "{wrong}");
    }
}
