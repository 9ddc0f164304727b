//! Self-play and searches, on a clock.

use std::time::Duration;

use fastrand::Rng;
use filotto::filotto::Game;
use filotto::filotto::bot::{Bot, Level};
use filotto::hex::{self, Hex, Side};
use filotto::play::analysis::{Analysis, Question};
use filotto::play::{self, Terms};
use filotto::review::{Review, review_whole};
use filotto::search::budget::{Budget, stopwatch};
use filotto::worker::analyse;
use filotto::worker::protocol::{Searchable, Snapshot};
use filotto::{Cell, Rules};

const MEMORY_BYTES: usize = 16 << 20;

fn clock(milliseconds: u64) -> impl Fn() -> f64 {
    stopwatch(Duration::from_millis(milliseconds))
}

pub fn review<R: Searchable>(game: &mut play::Game<R>, milliseconds: u64) -> Review {
    let reviewed = review_whole(game, 1, |snapshot, question, _| {
        analyse(snapshot, question, 1, Budget::timed(&clock(milliseconds)))
    });
    reviewed.expect("the game is short")
}

/// Of the shown position, with no hindsight.
pub fn analysis<R: Searchable>(game: &mut play::Game<R>, milliseconds: u64) -> Analysis {
    let snapshot = Snapshot::take_at_once(game, game.turn());
    let question = Question {
        played: None,
        count: 1,
    };
    analyse(&snapshot, question, 1, Budget::timed(&clock(milliseconds))).unwrap_or_default()
}

/// A game with a few random stones near the middle.
pub fn opening(rules: Rules, stones: u64, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules.into(), Terms::default());
    let around = rules.size() / 2 - 3..=rules.size() / 2 + 3;
    while game.board().stone_count() < stones {
        let _ = game.play(Cell::new(rng.u64(around.clone()), rng.u64(around.clone())).into());
    }
    game
}

/// The Master plays for everyone, until the game ends or it has made so many moves.
pub fn play_on(game: &mut Game, moves: usize, milliseconds: u64, rng: &mut Rng) {
    for _ in 0..moves {
        if game.is_over() {
            return;
        }
        let (rules, situation) = (game.rules(), game.situation());
        let mut attempts =
            std::iter::repeat_with(|| rules.excerpt(game.position_mut(), &situation)).flatten();
        let excerpt = attempts.next().expect("it is endless");
        let clock = clock(milliseconds);
        let bot = Bot::new(
            Level::Master,
            rng.u64(..),
            Budget::timed(&clock),
            MEMORY_BYTES,
        );
        game.play(bot.choose(&excerpt).expect("the board is not full").into())
            .expect("the cell is free");
    }
}

/// From two random stones.
pub fn game_of_hex(size: usize, milliseconds: u64, rng: &mut Rng) -> hex::Game {
    let board = hex::Board::new(size).expect("the size is allowed");
    let mut game = hex::Game::new(Hex::on(&board, false), Terms::default());
    let mut player = hex::Player::new(hex::Level::Master, rng.u64(..));
    while !game.is_over() {
        let spot = if game.history().step_count() <= 2 {
            rng.usize(board.spots())
        } else {
            player
                .choose(
                    game.position(),
                    Side::of(game.turn()),
                    Budget::timed(&clock(milliseconds)),
                )
                .moves[0]
        };
        let _ = game.play(board.cell_of(spot).into());
    }
    game
}
