//! What the fuzzer does with an input. Each parser's result is also put to use, and must survive being written and read again.

use std::time::Duration;

use crate::bot::gomocup::{Brain, Reply};
use crate::budget::Budget;
use crate::game::load::Loader;
use crate::game::record::{OpenError, Record};
use crate::game::{Game, psq};
use crate::judge::{Strictness, first_difference};
use crate::labels::project::Project;
use crate::labels::{Answer, MAX_SIZE, Map, Wishes, check, svg};
use crate::script::{Run, Status, Transcript};
use crate::{Board, Rules, bot, hex, labels, saved, script};

/// Panics if it finds a fault.
pub type Target = fn(&[u8]);

pub const TARGETS: [(&str, Target); 10] = [
    ("script", run_script),
    ("output", |bytes| compare_outputs(&text(bytes))),
    ("record", |bytes| {
        use_record(Record::from_json(&text(bytes)))
    }),
    ("psq", |bytes| {
        use_record(psq::read(&text(bytes), String::new()))
    }),
    ("gomocup", |bytes| talk_gomocup(&text(bytes))),
    ("hex", |bytes| open_hex(&text(bytes))),
    ("gtp", |bytes| talk_gtp(&text(bytes))),
    ("map", |bytes| solve_map(&text(bytes))),
    ("answer", |bytes| check_answer(&text(bytes))),
    ("project", |bytes| open_project(&text(bytes))),
];

/// Enough to start each search, and so little that the time goes to parsing.
const NODES: u64 = 20;

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

/// The command line, the console and the marks in its editor must all read a script alike.
fn run_script(bytes: &[u8]) {
    let (script, rules) = (
        [b"c 9 3 4\n", bytes].concat(),
        Rules::new(1, 1, 3).expect("these rules are valid"),
    );
    let (mut answers, mut rejected) = (Vec::new(), Vec::new());
    script::run(&script[..], &mut answers, |diagnostic| {
        rejected.push(diagnostic)
    })
    .expect("memory can be read");
    assert_eq!(script::rejections(&script, rules), rejected);
    let (mut run, mut board, mut transcript) =
        (Run::default(), Board::new(rules), Transcript::default());
    run.feed(script);
    while run.advance(&mut board, &mut transcript) == Status::Working {}
    assert_eq!(transcript.pages().collect::<Vec<_>>().concat(), answers);
}

fn compare_outputs(found: &str) {
    let expected = include_str!("../../tests/cases/example.out");
    let lines = |text: &str| Vec::from_iter(text.split_terminator('\n').map(String::from));
    let differs = |how| {
        first_difference(
            &mut lines(expected).into_iter(),
            &mut lines(found).into_iter(),
            how,
        )
        .is_some()
    };
    assert_eq!(differs(Strictness::Exact), lines(expected) != lines(found));
    assert!(differs(Strictness::Exact) || !differs(Strictness::Lenient));
}

fn load(record: Result<Record, OpenError>) -> Result<Game, OpenError> {
    let mut loader = Loader::new(record?)?;
    while !loader.advance(3)? {}
    Ok(loader.finish())
}

fn use_record(record: Result<Record, OpenError>) {
    let Ok(mut game) = load(record) else { return };
    let written = Record::of(&game);
    assert_eq!(
        load(Record::from_json(&written.to_json())).map(|again| Record::of(&again)),
        Ok(written)
    );
    for step in [game.shown(), 0, usize::MAX, game.steps().len() / 2] {
        game.show(step);
        while !game.settle(3) {}
        let _ = (
            game.outcome(),
            game.starter(),
            game.last_move(),
            game.survey(usize::MAX),
        );
        assert_eq!(
            game.position_script().count() as u64,
            game.position().stone_count() + 2
        );
    }
}

fn talk_gomocup(lines: &str) {
    let mut brain = Brain::new(bot::Level::Master, 1, Some(NODES));
    for line in lines.split_inclusive('\n') {
        if let Reply::Line(answer) = brain.hear(line) {
            assert!(
                !answer.contains(char::is_control),
                "{answer:?} is not one line"
            );
        }
    }
}

/// A text may be a position, the moves of `HEX.OUT`, or a record.
fn open_hex(text: &str) {
    hex::contest::replay(hex::Board::default(), text);
    let position = text
        .parse()
        .map(|board| hex::game::Game::new(&board, true, [None; 2]));
    let Ok(mut game) = position.or_else(|_| hex::game::Game::from_json(text)) else {
        return;
    };
    assert_eq!(
        hex::game::Game::from_json(&saved::write(&game.record)).as_ref(),
        Ok(&game)
    );
    for steps in [0, 1, usize::MAX] {
        game.show(steps);
        assert_eq!(
            game.position().board.to_string().parse().as_ref(),
            Ok(&game.position().board)
        );
    }
}

fn talk_gtp(lines: &str) {
    let mut engine = hex::gtp::Engine::new(
        hex::Player::new(hex::Level::Greedy, 1),
        Duration::from_millis(1),
        NODES,
    );
    for response in lines
        .split_inclusive('\n')
        .filter_map(|line| engine.hear(line))
    {
        assert!(response.starts_with(['=', '?']));
        assert_eq!(
            response.find("\n\n"),
            Some(response.len() - 2),
            "{response:?} is not one response"
        );
    }
}

fn solve_map(text: &str) {
    for map in [30, MAX_SIZE]
        .into_iter()
        .filter_map(|size| Map::read(text, size).ok())
    {
        assert_eq!(Map::read(&map.to_string(), map.size).as_ref(), Ok(&map));
        let solution = labels::solve(
            &map,
            &Wishes::default(),
            1,
            Budget {
                nodes: 50 * NODES,
                clock: None,
            },
            &mut |_| (),
        );
        let answer = map.answer(&solution.placing);
        assert_eq!(check::faults(&map, &answer), []);
        assert!(answer.count() <= solution.bound);
        // The picture has five tags of its own, three for a label and four for a city. None comes from a name.
        assert_eq!(
            svg::picture(&map, &answer).matches('<').count(),
            5 + 3 * answer.count() + 4 * map.cities.len()
        );
    }
}

fn check_answer(text: &str) {
    let map = Map::read(include_str!("../web/static/maps/sample.dat"), 1000)
        .expect("the sample is a map");
    let Ok(answer) = Answer::read(text, &map) else {
        return;
    };
    assert_eq!(
        Answer::read(&answer.to_string(), &map).as_ref(),
        Ok(&answer)
    );
    assert!(labels::looks_like_an_answer(text));
    assert!(
        check::faults(&map, &answer)
            .iter()
            .flat_map(|fault| fault.labels())
            .all(|city| answer.0[city].is_some())
    );
    svg::picture(&map, &answer);
}

fn open_project(json: &str) {
    let Ok(mut project) = Project::from_json(json) else {
        return;
    };
    assert_eq!(
        Project::from_json(&saved::write(&project.record)).as_ref(),
        Ok(&project)
    );
    if let Some(solution) = project.solution() {
        let map = &project.draft().map;
        assert_eq!(
            check::faults(map, &map.answer(&solution.placing)),
            [],
            "an illegal answer would be shown as ours"
        );
    }
    for steps in [0, 1, usize::MAX] {
        project.show(steps);
        let (map, pins) = (&project.draft().map, &project.draft().pins);
        assert_eq!(check::faults(map, &map.answer(pins)), []);
    }
}
