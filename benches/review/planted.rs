//! Whether the review names a losing move that was planted in a level game of gomoku.

use clap::Args;
use fastrand::Rng;
use filotto::arena::Estimate;
use filotto::filotto::Game;
use filotto::search::parallel::{every_core, in_parallel};
use filotto::{Cell, Rules};

use crate::play;

/// The games take turns among these lengths of the forced win, in plies.
const LENGTHS: [std::ops::RangeInclusive<usize>; 3] = [1..=7, 8..=11, 12..=15];
const LEVEL: std::ops::RangeInclusive<f32> = 0.35..=0.65;
/// These are milliseconds.
const MOVE_TIME: u64 = 50;
const PROOF_TIME: u64 = 300;
const MOVES_TRIED: usize = 6;

#[derive(Args)]
pub struct Arguments {
    #[arg(long, default_value_t = 90)]
    games: u64,
    /// The review's milliseconds for each position
    #[arg(long, default_value_t = 250)]
    time: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) {
    let scores = in_parallel(arguments.games, every_core(), |number| {
        let mut rng = Rng::with_seed(arguments.seed << 32 | number);
        let lengths = &LENGTHS[number as usize % LENGTHS.len()];
        let mut game = std::iter::repeat_with(|| plant(lengths, &mut rng))
            .flatten()
            .next()
            .expect("it is endless");
        let planted = game.board().stone_count() as usize;
        play::play_on(&mut game, usize::MAX, MOVE_TIME, &mut rng);
        let review = play::review(&mut game, arguments.time);
        f64::from(
            review
                .losing_moves()
                .last()
                .is_some_and(|losing| losing.played.number == planted),
        )
    });
    for (index, lengths) in LENGTHS.iter().enumerate() {
        let of_length: Vec<f64> = scores
            .iter()
            .copied()
            .skip(index)
            .step_by(LENGTHS.len())
            .collect();
        println!("A win in {lengths:?} plies: {}", Estimate::of(&of_length));
    }
    println!("All: {}", Estimate::of(&scores));
}

/// A level game, and then one move after which a win of such a length is proven.
fn plant(lengths: &std::ops::RangeInclusive<usize>, rng: &mut Rng) -> Option<Game> {
    let mut game = play::opening(Rules::new(15, 2, 5).ok()?, 4, rng);
    play::play_on(&mut game, rng.usize(4..20), MOVE_TIME / 5, rng);
    let mover = game.turn();
    let chance = play::analysis(&mut game, PROOF_TIME)
        .candidates
        .first()?
        .evaluation
        .chance_of(mover)?;
    if game.is_over() || !LEVEL.contains(&chance) {
        return None;
    }
    let stones: Vec<Cell> = game
        .board()
        .stones_in(game.shape().area())
        .map(|(cell, _)| cell)
        .collect();
    (0..MOVES_TRIED).find_map(|_| {
        let near = rng.choice(&stones)?;
        let cell = Cell::new(
            (near.x + rng.u64(..5)).checked_sub(2)?,
            (near.y + rng.u64(..5)).checked_sub(2)?,
        );
        let mut planted = game.clone();
        planted.play(cell.into()).ok()?;
        let reply = play::analysis(&mut planted, PROOF_TIME)
            .candidates
            .into_iter()
            .next()?;
        (reply.evaluation.is_proven_win_for(planted.turn()) && lengths.contains(&reply.line.len()))
            .then_some(planted)
    })
}
