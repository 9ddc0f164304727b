//! The levels against each other, and against the one-ply player.

use std::time::Duration;

use clap::Args;
use fastrand::Rng;
use filotto::arena::{Contender, Standing, Summary};
use filotto::filotto::bot::Level;
use filotto::worker::{LevelBot, Thinking};

use crate::common::{game_from, scattered, series, shape};
use crate::one_ply::OnePly;

/// A game between levels starts from this many random stones, at most this far from the middle.
const OPENING_STONES: u64 = 2;
const OPENING_RADIUS: u64 = 3;

#[derive(Args)]
pub struct Arguments {
    /// Games in each match
    #[arg(long, default_value_t = 200)]
    games: usize,
    /// Milliseconds for each move
    #[arg(long, default_value_t = 200)]
    time: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// In a crowd, the others are bots of this level, from 1 to 4, instead of one-ply players
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=4))]
    others: Option<u8>,
}

impl Arguments {
    /// `None` is the one-ply player.
    fn contender(&self, level: Option<Level>, seed: u64) -> Box<dyn Contender> {
        let thinking = Thinking::Time(Duration::from_millis(self.time));
        match level {
            Some(level) => Box::new(LevelBot::new(level, thinking, seed)),
            None => Box::new(OnePly(Rng::with_seed(seed))),
        }
    }
}

/// The Master against copies of another player.
pub fn crowd(arguments: &Arguments) {
    let others = arguments.others.and_then(Level::numbered);
    for numbers @ [_, k, _] in [[15, 3, 4], [9, 4, 3]] {
        let results = series(
            arguments.games,
            arguments.seed,
            |_, _| game_from(shape(numbers).into(), &[]),
            |player, seed| {
                arguments.contender(
                    if player == 0 {
                        Some(Level::Master)
                    } else {
                        others
                    },
                    seed,
                )
            },
        );
        let master = Standing::of(0, &results);
        let drawn = Summary::of(&results, k as usize, k as usize).undecided();
        let wins_of_each_other = (results.len() - drawn - master.wins) as f64 / (k - 1) as f64;
        println!(
            "{numbers:?}: won {}, {}; each other won {wins_of_each_other:.1}; drawn {drawn}",
            master.wins, master.win_rate
        );
    }
}

/// Each level against the one below, and then the one-ply player against the lowest.
pub fn levels(arguments: &Arguments) {
    for &[lower, higher] in Level::ALL.array_windows() {
        println!(
            "{higher:?} against {lower:?}: {}",
            duel(arguments, [Some(higher), Some(lower)]).score
        );
    }
    println!(
        "One-ply against Beginner: {}",
        duel(arguments, [None, Some(Level::Beginner)]).score
    );
}

/// How the first does at gomoku. Each opening is played with both colours.
fn duel(arguments: &Arguments, players: [Option<Level>; 2]) -> Standing {
    let gomoku = shape([15, 2, 5]);
    let new_game = |index: u64, _| {
        let mut random = Rng::with_seed((arguments.seed << 32) | (index / 2));
        game_from(
            gomoku.into(),
            &scattered(gomoku, OPENING_STONES, OPENING_RADIUS, &mut random),
        )
    };
    let contender = |player: usize, seed| arguments.contender(players[player], seed);
    Standing::of(
        0,
        &series(arguments.games, arguments.seed, new_game, contender),
    )
}
