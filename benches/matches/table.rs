//! Games played within this process: against the one-ply player, and between levels.

use std::time::Duration;

use clap::Args;
use fastrand::Rng;
use filotto::lab::survey::Scout;
use filotto::lab::{Bot, Level};
use filotto::lab::{Budget, stopwatch};
use filotto::{Board, Cell, Player, Rules};

use crate::one_ply;
use filotto::lab::summary;
use filotto::lab::{every_core, in_parallel};

#[derive(Args)]
pub struct Arguments {
    /// Games in each match
    #[arg(long, default_value_t = 200)]
    games: u64,
    /// Milliseconds for each move
    #[arg(long, default_value_t = 200)]
    time: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// In a crowd, the others are bots of this level, from 1 to 4, instead of one-ply players
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=4))]
    others: Option<u8>,
}

/// The seat of the winner. A seat without a level is the one-ply player's. The first `random_stones` fall near the middle.
fn play(
    arguments: &Arguments,
    rules: Rules,
    seats: &[Option<Level>],
    random_stones: u64,
    seed: u64,
) -> Option<usize> {
    let (mut board, mut rng, mut player) = (
        Board::new(rules),
        Rng::with_seed(arguments.seed << 32 | seed),
        Player::FIRST,
    );
    loop {
        let seat = player.number() as usize - 1;
        let clock = stopwatch(Duration::from_millis(arguments.time));
        let budget = Budget::timed(&clock);
        let cell = match seats[seat] {
            _ if board.stone_count() < random_stones => Cell::new(
                rules.size() / 2 - 3 + rng.u64(..7),
                rules.size() / 2 - 3 + rng.u64(..7),
            ),
            Some(level) => Bot {
                level,
                seed: rng.u64(..),
                budget,
                memory_bytes: 8 << 20,
            }
            .choose(&Scout::default().survey(&board, player))?,
            None => one_ply::choose(&board, player, &mut rng)?,
        };
        if board.place(player, cell).expect("a cell of the board") {
            if board.has_won(player) {
                return Some(seat);
            }
            player = rules.after(player);
        }
    }
}

pub fn crowd(arguments: &Arguments) {
    let others = arguments
        .others
        .and_then(|number| Level::numbered(number.into()));
    for (n, k, h) in [(15, 3, 4), (9, 4, 3)] {
        let rules = Rules::new(n, k, h).expect("a preset");
        let winners = in_parallel(arguments.games, every_core(), |game| {
            let seats: Vec<_> = (0..k)
                .map(|seat| {
                    if seat == game % k {
                        Some(Level::Master)
                    } else {
                        others
                    }
                })
                .collect();
            play(arguments, rules, &seats, 0, game).map(|winner| winner as u64 == game % k)
        });
        let count = |result| winners.iter().filter(|&&winner| winner == result).count();
        let (ours, theirs) = (
            count(Some(true)),
            count(Some(false)) as f64 / (k - 1) as f64,
        );
        let share = summary(&Vec::from_iter(
            winners
                .iter()
                .map(|&winner| f64::from(winner == Some(true))),
        ));
        println!(
            "({n}, {k}, {h}): won {ours}, {share}; each other won {theirs:.1}; drawn {}; ratio {:.1}",
            count(None),
            ours as f64 / theirs
        );
    }
}

pub fn levels(arguments: &Arguments) {
    let rules = Rules::new(15, 2, 5).expect("gomoku");
    for &[lower, higher] in Level::ALL.array_windows() {
        let pairs = in_parallel(arguments.games / 2, every_core(), |pair| {
            let points = |seats: [Level; 2]| {
                play(arguments, rules, &seats.map(Some), 2, pair)
                    .map_or(0.5, |winner| f64::from(seats[winner] == higher))
            };
            (points([lower, higher]) + points([higher, lower])) / 2.0
        });
        println!("{higher:?} against {lower:?}: {}", summary(&pairs));
    }
}
