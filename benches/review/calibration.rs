//! Of the positions that a review rates at some chance, how many are won.

use clap::Args;
use fastrand::Rng;
use filotto::Rules;
use filotto::play::Game;
use filotto::review::Review;
use filotto::search::parallel::{every_core, in_parallel};
use filotto::worker::protocol::Searchable;

use crate::play;

const BANDS: usize = 10;

#[derive(Args)]
pub struct Arguments {
    /// n,k,h for Filotto, or a size for Hex
    #[arg(value_delimiter = ',', num_args = 1..=3)]
    rules: Vec<u64>,
    #[arg(long, default_value_t = 200)]
    games: u64,
    /// The milliseconds for each move, and for each position of the review
    #[arg(long, default_value_t = 40)]
    time: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// One player's chance in one position, and their share of the result.
#[derive(Clone, Copy)]
struct Forecast {
    chance: f32,
    result: f32,
}

#[derive(Default)]
struct Forecasts {
    of_review: Vec<Forecast>,
    /// From a search of each third position alone, as the running analysis gives them.
    without_hindsight: Vec<Forecast>,
}

pub fn run(arguments: &Arguments) {
    let time = arguments.time;
    let games = in_parallel(arguments.games, every_core(), |number| {
        let mut rng = Rng::with_seed(arguments.seed << 32 | number);
        match arguments.rules[..] {
            [n, k, h] => {
                let mut game =
                    play::opening(Rules::new(n, k, h).expect("valid rules"), 2 * k, &mut rng);
                play::play_on(&mut game, usize::MAX, time, &mut rng);
                forecasts(game, time)
            }
            [size] => forecasts(play::game_of_hex(size as usize, time, &mut rng), time),
            _ => panic!("the rules are n,k,h or one size"),
        }
    });
    print_table(
        "The review",
        &Vec::from_iter(games.iter().flat_map(|game| game.of_review.clone())),
    );
    print_table(
        "Without hindsight",
        &Vec::from_iter(games.iter().flat_map(|game| game.without_hindsight.clone())),
    );
}

fn forecasts<R: Searchable>(mut game: Game<R>, time: u64) -> Forecasts {
    let review: Review = play::review(&mut game, time);
    let last = review.entries.last().expect("the game has moves");
    let mut forecasts = Forecasts::default();
    for (index, (entry, _)) in review.moves().enumerate() {
        let alone = (index % 3 == 0).then(|| {
            game.go_to(entry.step);
            play::analysis(&mut game, time)
        });
        for player in review.players() {
            let result = last.chance_of(player).unwrap_or(0.0);
            let forecast = |chance| Forecast { chance, result };
            let best = alone.as_ref().and_then(|alone| alone.candidates.first());
            forecasts
                .of_review
                .extend(entry.chance_of(player).map(forecast));
            forecasts.without_hindsight.extend(
                best.and_then(|best| best.evaluation.chance_of(player))
                    .map(forecast),
            );
        }
    }
    forecasts
}

fn print_table(title: &str, forecasts: &[Forecast]) {
    println!("{title}\nrated  positions   won");
    for band in 0..=BANDS {
        let is_in_band =
            |forecast: &&Forecast| (forecast.chance * BANDS as f32).round() as usize == band;
        let results: Vec<f32> = forecasts
            .iter()
            .filter(is_in_band)
            .map(|forecast| forecast.result)
            .collect();
        let won = 100.0 * results.iter().sum::<f32>() / results.len().max(1) as f32;
        println!(
            "{:>4}% {:>10} {won:>4.0}%",
            100 * band / BANDS,
            results.len()
        );
    }
}
