use std::collections::BTreeMap;

use super::load::Loader;
use super::record::{OpenError, Record};
use super::*;
use crate::play::history::record::Unreadable;
use crate::play::history::{Scope, StepId};
use crate::play::{Colour, Deed, Ending, Exit, Terms};
use crate::{Cell, Player, RuleError, Rules};

const RECORD_1: &str = include_str!("../../tests/formats/record-1.json");
const RECORD_2: &str = include_str!("../../tests/formats/record-2.json");
const CONTEST_2: &str = include_str!("../../tests/formats/record-2-contest.json");

fn player(number: u64) -> Player {
    Player::new(number).unwrap()
}

fn stones(game: &Game) -> (Rules, BTreeMap<Cell, Player>) {
    (
        game.shape(),
        game.board().stones_in(game.shape().area()).collect(),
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

fn empty(preset: Preset) -> Game {
    Game::new(preset.shape().into(), Terms::default())
}

fn played(preset: Preset, moves: &[(u64, u64)]) -> Game {
    let mut game = empty(preset);
    moves
        .iter()
        .for_each(|&(x, y)| game.play(Cell::new(x, y).into()).unwrap());
    game
}

#[test]
fn every_step_comes_back_as_it_was_also_through_a_record() {
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut game = empty(Preset::FourPlayers);
        let mut seen = vec![(stones(&game), game.turn())];
        for _ in 0..60 {
            let step = if rng.u8(..4) == 0 {
                rng.usize(..seen.len())
            } else {
                seen.len() - 1
            };
            show(&mut game, step);
            assert_eq!((stones(&game), game.turn()), seen[step]);
            game.begin(Deed::Script);
            for _ in 0..rng.usize(..12) {
                let cell = Cell::new(rng.u64(..4), rng.u64(..4));
                match rng.u8(..20) {
                    0 => game.create(Rules::new(rng.u64(4..9), rng.u64(2..5), 3).unwrap().into()),
                    1..8 => game.erase(cell),
                    _ => _ = game.place(player(rng.u64(1..=2)), cell),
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
                        game.give_turn(player(2));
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
    let mut game = empty(Preset::Endless);
    let draw_row = |game: &mut Game, y| {
        game.begin(Deed::Script);
        for x in 0..20_000 {
            assert!(game.place(player(1), Cell::new(x, y)));
        }
    };
    draw_row(&mut game, 0);
    game.end_step();
    let record = Record::of(&game);
    draw_row(&mut game, 1);
    game.abandon_step();
    game.settle(usize::MAX);
    assert_eq!(Record::of(&game), record);
    assert_eq!(stones(&load(record).unwrap()), stones(&game));
}

#[test]
fn the_sample_of_version_2_is_that_of_version_1_with_a_branch() {
    let mut game = load(Record::from_json(RECORD_1).unwrap()).unwrap();
    show(&mut game, 1);
    game.play(Cell::new(4, 4).into()).unwrap();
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
        (game.seats.name(3), game.seats.colour(player(3))),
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
    assert_eq!(game.score().points_of(3), 1);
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

/// Stored reviews and sessions name positions by these.
#[test]
fn positions_keep_the_ids_that_the_releases_gave_them() {
    let ids = |json| {
        let game = load(Record::from_json(json).unwrap()).unwrap();
        let history = game.history();
        Vec::from_iter(history.ids().map(|id| history.position_id(id).to_string()))
    };
    assert_eq!(
        ids(RECORD_2),
        [
            "cd8a33a154acec66",
            "bd061316845f1119",
            "ab6a675780b63d07",
            "fe5c532f643afcb3",
            "d6c05b71db8c36b0",
            "85f7e664147c7d03"
        ]
    );
    assert_eq!(
        ids(CONTEST_2),
        [
            "fba3b31decc5b410",
            "de96159d7fb00b0a",
            "7238ac982d28c991",
            "f5e7240632ed31f4"
        ]
    );
}

#[test]
fn the_samples_with_notes_and_reviews_are_written_as_they_were_read() {
    for json in [
        include_str!("../../tests/formats/record-2-notes.json"),
        include_str!("../../tests/formats/record-2-review.json"),
        include_str!("../../tests/formats/record-2-network.json"),
    ] {
        let game = load(Record::from_json(json).unwrap()).unwrap();
        assert_eq!(Record::of(&game).to_json(), json.trim_end());
    }
}

#[test]
fn the_sample_of_a_draw_opens_whole() {
    let json = include_str!("../../tests/formats/record-2-draw.json");
    let game = load(Record::from_json(json).unwrap()).unwrap();
    assert_eq!(Record::of(&game).to_json(), json.trim_end());
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.ending, outcome.winner()), (Ending::Declared, None));
    assert!(game.is_over());
}

#[test]
fn the_sample_of_teams_opens_whole() {
    let json = include_str!("../../tests/formats/record-3-teams.json");
    let game = load(Record::from_json(json).unwrap()).unwrap();
    assert_eq!(Record::of(&game).to_json(), json);
    assert_eq!(game.rules(), Preset::TwoTeams.rules());
    assert_eq!((game.opening().count(), game.seat_to_move()), (4, 5));
    assert_eq!(game.seats.name(3), "Eva");
}

#[test]
fn the_turn_after_an_exit_is_stored_whatever_turn_was_given_before_it() {
    let mut game = played(Preset::FourPlayers, &[(0, 0)]);
    game.give_turn(player(3));
    game.put_out(player(4), Exit::Resigned);
    for (turn, is_stored) in [(3, true), (2, false)] {
        assert_eq!(game.turn(), player(turn));
        let record = Record::of(&game);
        assert_eq!(record.steps[2].turn.is_some(), is_stored);
        assert_eq!(load(record).unwrap().turn(), player(turn));
        game.give_turn(player(2));
    }
}

#[test]
fn a_game_that_an_erasure_has_reopened_is_shared_without_its_old_ending() {
    for ending in [Deed::Exit(player(1), Exit::Resigned), Deed::Draw] {
        let mut game = played(Preset::Gomoku, &[(0, 0)]);
        game.declare(ending);
        game.erase(Cell::new(0, 0));
        game.end_step();
        game.take_back_to(game.history().shown());
        game.play(Cell::new(1, 1).into()).unwrap();
        let shared = |game: &Game| load(Record::shared(game, Scope::Shown)).unwrap();
        assert_eq!(shared(&game).outcome(), None);
        assert!(game.put_out(player(2), Exit::Resigned));
        assert_eq!(shared(&game).outcome(), game.outcome());
    }
}
