//! Self-play and searches, on a clock.

use std::time::Duration;

use fastrand::Rng;
use filotto::filotto::Game;
use filotto::filotto::bot::{Bot, Level};
use filotto::hex;
use filotto::hex::game::{Change, Game as HexGame, Place};
use filotto::play::Contest;
use filotto::play::analysis::{Analysis, Question};
use filotto::review::{Review, Reviewable, review_whole};
use filotto::search::budget::{Budget, stopwatch};
use filotto::worker::analyse;
use filotto::{Cell, Rules};

const MEMORY_BYTES: usize = 16 << 20;

fn clock(milliseconds: u64) -> impl Fn() -> f64 {
    stopwatch(Duration::from_millis(milliseconds))
}

pub fn review<G: Reviewable>(game: &mut G, milliseconds: u64) -> Review {
    let reviewed = review_whole(game, |search, _| {
        analyse(search, 1, Budget::timed(&clock(milliseconds)))
    });
    reviewed.expect("the game is short")
}

/// Of the shown position, with no hindsight.
pub fn analysis<G: Reviewable>(game: &mut G, milliseconds: u64) -> Analysis {
    let shown = game.tree().shown();
    let mover = game.moment(shown).to_move;
    let question = Question {
        played: None,
        count: 1,
    };
    let search = std::iter::repeat_with(|| game.search_at(shown, mover, question))
        .flatten()
        .next();
    analyse(
        &search.expect("it is endless"),
        1,
        Budget::timed(&clock(milliseconds)),
    )
    .unwrap_or_default()
}

/// A game with a few random stones near the middle.
pub fn opening(rules: Rules, stones: u64, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules);
    let around = rules.size() / 2 - 3..=rules.size() / 2 + 3;
    while game.board().stone_count() < stones {
        let _ = game.play(Cell::new(rng.u64(around.clone()), rng.u64(around.clone())));
    }
    game
}

/// The Master plays for everyone, until the game ends or it has made so many moves.
pub fn play_on(game: &mut Game, moves: usize, milliseconds: u64, rng: &mut Rng) {
    for _ in 0..moves {
        if game.is_over() {
            return;
        }
        let excerpt = game.excerpt(usize::MAX).expect("it has no limit");
        let clock = clock(milliseconds);
        let bot = Bot::new(
            Level::Master,
            rng.u64(..),
            Budget::timed(&clock),
            MEMORY_BYTES,
        );
        game.play(bot.choose(&excerpt).expect("the board is not full"))
            .expect("the cell is free");
    }
}

/// From two random stones.
pub fn game_of_hex(size: usize, milliseconds: u64, rng: &mut Rng) -> HexGame {
    let board = hex::Board::new(size).expect("the size is allowed");
    let mut game = HexGame::new(&board, false, Default::default());
    let mut player = hex::Player::new(hex::Level::Master, rng.u64(..));
    while !game.is_over() {
        let position = game.position();
        let spot = if game.history().step_count() <= 2 {
            rng.usize(board.spots())
        } else {
            player
                .choose(
                    &position.board,
                    position.turn,
                    Budget::timed(&clock(milliseconds)),
                )
                .moves[0]
        };
        let _ = game.make(Change::Move(Place::of(&board, spot)));
    }
    game
}
