//! What the fuzzer does with an input. Each parser's result is also put to use, and must survive
//! being written and read again.

mod labels;
mod live;
mod puzzles;
mod rooms;
mod sheets;

use std::time::Duration;

use filotto::arena::openings;
use filotto::filotto::bot;
use filotto::filotto::bot::gomocup::{Brain, Reply};
use filotto::filotto::load::Loader;
use filotto::filotto::record::{OpenError, Record};
use filotto::filotto::{Game, Preset};
use filotto::judge::{Strictness, first_difference};
use filotto::notation::{self, Kind, Notation, Reading};
use filotto::play::Terms;
use filotto::play::history::{Step, StepId, Tree};
use filotto::review::Review;
use filotto::script::{Opening, Run, Status, Transcript};
use filotto::worker::protocol::Snapshot;
use filotto::{Board, Rules, hex, script};

/// Panics if it finds a fault.
pub type Target = fn(&[u8]);

pub const TARGETS: [(&str, Target); 19] = [
    ("script", run_script),
    ("output", |bytes| compare_outputs(&text(bytes))),
    ("record", |bytes| {
        use_record(Record::from_json(&text(bytes)))
    }),
    ("notation", |bytes| open_notation(&text(bytes))),
    ("gomocup", |bytes| talk_gomocup(&text(bytes))),
    ("hex", |bytes| open_hex(&text(bytes))),
    ("gtp", |bytes| talk_gtp(&text(bytes))),
    ("map", |bytes| labels::solve_map(&text(bytes))),
    ("answer", |bytes| labels::check_answer(&text(bytes))),
    ("table", |bytes| labels::chart_table(&text(bytes))),
    ("project", |bytes| labels::open_project(&text(bytes))),
    ("requests", |bytes| live::ask_referee(&text(bytes))),
    ("events", |bytes| live::follow_events(&text(bytes))),
    ("puzzle", |bytes| puzzles::solve(&text(bytes))),
    ("progress", |bytes| puzzles::open_progress(&text(bytes))),
    ("room", |bytes| rooms::ask_room(&text(bytes))),
    ("workbook", sheets::open_workbook),
    ("shapes", sheets::replace_shapes),
    ("openings", |bytes| set_out_openings(&text(bytes))),
];

/// Enough to start each search, and so little that the time goes to parsing.
const NODES: u64 = 20;

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

/// A few steps from all over a history.
fn steps_to_visit<T: Step>(history: &Tree<T>) -> [StepId; 4] {
    let count = history.step_count();
    [history.shown().0, 0, count - 1, count / 2].map(StepId)
}

/// The command line, the console and the marks in its editor must all read a script alike.
fn run_script(bytes: &[u8]) {
    let script = [b"c 9 3 4\n", bytes].concat();
    let rules = Rules::new(1, 1, 3).expect("these rules are valid");
    let mut answers = Vec::new();
    let mut rejected = Vec::new();
    let reject = |diagnostic| rejected.push(diagnostic);
    script::run(&script[..], &mut answers, reject).expect("memory can be read");
    assert_eq!(script::rejections(&script, rules), rejected);

    let mut run = Run::new(Opening::of(&script));
    let mut board = Board::new(rules);
    let mut transcript = Transcript::default();
    run.feed(script);
    while run.advance(&mut board, &mut transcript) == Status::Working {}
    assert_eq!(transcript.pages().collect::<Vec<_>>().concat(), answers);
}

fn compare_outputs(found: &str) {
    let lines = |text: &str| Vec::from_iter(text.split_terminator('\n').map(String::from));
    let expected = lines(include_str!("../../cases/example.out"));
    let found = lines(found);
    let differs = |strictness| {
        let mut expected = expected.iter().cloned();
        let mut found = found.iter().cloned();
        first_difference(&mut expected, &mut found, strictness).is_some()
    };
    assert_eq!(differs(Strictness::Exact), expected != found);
    assert!(differs(Strictness::Exact) || !differs(Strictness::Lenient));
}

fn load(record: Result<Record, OpenError>) -> Result<Game, OpenError> {
    let mut loader = Loader::new(record?)?;
    while !loader.advance(3)? {}
    Ok(loader.finish())
}

fn use_record(record: Result<Record, OpenError>) {
    let Ok(mut game) = load(record) else { return };
    let _ = Review::of(&game).map(|review| review.losing_moves().len());
    let written = Record::of(&game);
    let reopened = load(Record::from_json(&written.to_json()));
    assert_eq!(reopened.as_ref().map(Record::of), Ok(written));
    for step in steps_to_visit(game.history()) {
        game.show(step);
        while !game.settle(3) {}
        let stones = game.board().stone_count();
        assert_eq!(stones, game.history().shown_step().stone_count);
        assert_eq!(game.position_script().lines().count() as u64, stones + 2);
        // These must not panic.
        game.outcome();
        game.starter();
        game.last_move();
        let mover = game.turn();
        Snapshot::take_at_once(&mut game, mover);
    }
}

fn open_notation(text: &str) {
    let games = notation::games_in(text, Kind::Gomoku);
    let last_game = Reading {
        game: games.count.saturating_sub(1),
        ..Reading::default()
    };
    let Ok(mut transcript) = notation::read(text, last_game) else {
        return;
    };
    // Writing must not panic, and what has opened must also open from its own record.
    match transcript.kind {
        Kind::Gomoku => {
            let Ok(game) = notation::replay(&mut transcript) else {
                return;
            };
            let _ = Notation::ALL.map(|notation| notation.write(&game));
            assert!(load(Ok(Record::of(&game))).is_ok());
            use_record(Ok(Record::of(&game)));
        }
        Kind::Hex => {
            let Ok(game) = notation::replay::<hex::Hex>(&mut transcript) else {
                return;
            };
            let _ = Notation::ALL.map(|notation| notation.write(&game));
            assert!(hex::record::load(&hex::record::Record::of(&game).to_json()).is_ok());
        }
    }
}

fn set_out_openings(text: &str) {
    for rules in [Preset::Gomoku, Preset::Renju].map(Preset::rules) {
        for opening in openings::read("", text, rules).unwrap_or_default() {
            let game = openings::set_out(rules, Terms::default(), &opening);
            assert_eq!(game.board().stone_count(), opening.len() as u64);
            assert!(!game.is_over());
        }
    }
}

fn talk_gomocup(lines: &str) {
    let mut brain = Brain::new(bot::Level::Master, 1, Some(NODES));
    for line in lines.split_inclusive('\n') {
        if let Reply::Line(answer) = brain.hear(line) {
            let is_one_line = !answer.contains(char::is_control);
            assert!(is_one_line, "{answer:?} is not one line");
        }
    }
}

/// A text may be a position, the moves of `HEX.OUT`, or a record.
fn open_hex(text: &str) {
    use hex::record::{Record, load};

    hex::contest::replay(hex::Board::default(), text);
    let opened = match text.parse() {
        Ok(board) => {
            let mut game = hex::Game::new(hex::Hex::on(&board, true), Terms::default());
            game.set_up(&board);
            Ok(game)
        }
        Err(_) => load(text),
    };
    let Ok(mut game) = opened else { return };
    let written = Record::of(&game).to_json();
    let reopened = load(&written);
    assert_eq!(
        reopened.map(|game| Record::of(&game).to_json()),
        Ok(written)
    );
    for step in steps_to_visit(game.history()) {
        game.go_to(step);
        let board = game.position();
        assert_eq!(board.to_string().parse().as_ref(), Ok(board));
    }
}

fn talk_gtp(lines: &str) {
    let player = hex::Player::new(hex::Level::Greedy, 1);
    let settings = hex::gtp::Settings {
        move_time: Some(Duration::from_millis(1)),
        max_nodes: Some(NODES),
        swap: None,
    };
    let mut engine = hex::gtp::Engine::new(player, settings);
    for line in lines.split_inclusive('\n') {
        if let Some(response) = engine.respond(line) {
            assert!(response.starts_with(['=', '?']));
            let is_one_response = response.find("\n\n") == Some(response.len() - 2);
            assert!(is_one_response, "{response:?} is not one response");
        }
    }
}
