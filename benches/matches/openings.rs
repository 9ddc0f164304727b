//! Searches for the openings of `src/filotto/openings.tsv`.
//!
//! It tries random ones, and gives more games to those that do best. Bots of one level often play an
//! opening out in much the same way, so it then chooses a set whose leanings cancel out.

use clap::Args;
use fastrand::Rng;
use filotto::Cell;
use filotto::arena::GameResult;
use filotto::filotto::Variant;
use filotto::filotto::bot::Level;
use filotto::filotto::openings::turned;
use filotto::play::{Ending, Rules};

use crate::common::{bot, game_from, listed, scattered, series, shape};

const LEVELS: [Level; 2] = [Level::Casual, Level::Strong];
/// Each round keeps one in so many, and doubles their games.
const THINNING: usize = 2;
const FIRST_GAMES: usize = 8;
/// A colour should get this many moves, or in a duel enough for four people to have four each.
const LEAST_MOVES_EACH: u64 = 8;
const LEAST_MOVES: u64 = 32;
/// The shares of games that may be shorter than that, and may end on points, at no cost.
const TOO_SHORT: f64 = 0.38;
const ON_POINTS: f64 = 0.2;
/// In choosing the set, the weight of each opening's own faults beside those of the whole.
const WEIGHT_OF_EACH: f64 = 0.1;

#[derive(Args)]
pub struct Arguments {
    /// n,k,h
    #[arg(value_delimiter = ',', required = true)]
    game: Vec<u64>,
    #[arg(long, default_value_t = 384)]
    candidates: usize,
    /// How many are kept
    #[arg(long, default_value_t = 16)]
    count: usize,
    /// The most stones that a colour is given
    #[arg(long, default_value_t = 2)]
    stones: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// How the games at one level have gone.
#[derive(Clone, Default)]
struct Tally {
    games: f64,
    wins: Vec<f64>,
    too_short: f64,
    on_points: f64,
}

#[derive(Clone)]
struct Candidate {
    cells: Vec<Cell>,
    /// For each of the levels.
    tallies: [Tally; LEVELS.len()],
}

impl Tally {
    fn note(&mut self, result: &GameResult) {
        let colours = result.seats.len();
        let least_moves = match colours {
            2 => LEAST_MOVES,
            _ => LEAST_MOVES_EACH * colours as u64,
        };
        self.add(&Self {
            games: 1.0,
            wins: (0..colours)
                .map(|colour| f64::from(result.winner == Some(colour)))
                .collect(),
            too_short: f64::from((result.moves.len() as u64) < least_moves),
            on_points: f64::from(result.ending == Ending::Points),
        });
    }

    fn add(&mut self, more: &Self) {
        self.wins.resize(more.wins.len(), 0.0);
        for (wins, more) in self.wins.iter_mut().zip(&more.wins) {
            *wins += more;
        }
        self.games += more.games;
        self.too_short += more.too_short;
        self.on_points += more.on_points;
    }

    /// A tie lowers them all.
    fn shares(&self) -> Vec<f64> {
        let fair = self.games / self.wins.len() as f64;
        self.wins.iter().map(|wins| wins / fair).collect()
    }

    /// How far it is from the aims.
    fn loss(&self) -> f64 {
        let unfairness: f64 = self
            .shares()
            .iter()
            .map(|share| (share - 1.0).powi(2))
            .sum();
        let excess = |count: f64, allowed: f64| (count / self.games - allowed).max(0.0).powi(2);
        unfairness / self.wins.len() as f64
            + 4.0 * excess(self.too_short, TOO_SHORT)
            + excess(self.on_points, ON_POINTS)
    }
}

impl Candidate {
    fn play(&mut self, rules: Variant, games: usize, seed: u64) {
        let new_game = |_, seed| {
            let cells = self
                .cells
                .iter()
                .map(|&cell| turned(rules.shape, cell, seed));
            game_from(rules, &Vec::from_iter(cells))
        };
        for (level, tally) in LEVELS.into_iter().zip(&mut self.tallies) {
            let results = series(games, seed, new_game, |_, seed| bot(level, seed));
            results.iter().for_each(|result| tally.note(result));
        }
    }

    fn loss(&self) -> f64 {
        self.tallies.iter().map(Tally::loss).sum()
    }
}

pub fn run(arguments: &Arguments) {
    let [n, k, h] = arguments.game[..] else {
        panic!("expected n,k,h");
    };
    let rules = Variant::for_a_group(shape([n, k, h]));
    let mut random = Rng::with_seed(arguments.seed);
    let new_candidate = |_| Candidate {
        cells: scattered(
            rules.shape,
            k * random.u64(1..=arguments.stones),
            random.u64(2..=n / 2),
            &mut random,
        ),
        tallies: Default::default(),
    };
    let mut candidates = Vec::from_iter((0..arguments.candidates).map(new_candidate));
    let mut games = FIRST_GAMES;
    loop {
        for candidate in &mut candidates {
            candidate.play(rules, games, random.u64(..));
        }
        candidates.sort_by(|one, other| one.loss().total_cmp(&other.loss()));
        if candidates.len() < 2 * THINNING * arguments.count {
            break;
        }
        candidates.truncate(candidates.len() / THINNING);
        games *= 2;
    }
    while candidates.len() > arguments.count {
        drop_least_useful(&mut candidates);
    }
    for candidate in &candidates {
        let names = candidate
            .cells
            .iter()
            .filter_map(|&cell| rules.cell_name(cell));
        println!("{n},{k},{h}\t{}", Vec::from_iter(names).join(" "));
    }
    for (level, tally) in LEVELS.iter().zip(together(&candidates).tallies) {
        let too_short = 100.0 * tally.too_short / tally.games;
        eprintln!(
            "{level:?}: shares {}; {too_short:.0}% too short",
            listed(&tally.shares())
        );
    }
}

/// Their games, as if they were all of one opening.
fn together(candidates: &[Candidate]) -> Candidate {
    let mut all = candidates[0].clone();
    for candidate in &candidates[1..] {
        for (tally, more) in all.tallies.iter_mut().zip(&candidate.tallies) {
            tally.add(more);
        }
    }
    all
}

fn drop_least_useful(candidates: &mut Vec<Candidate>) {
    let loss_without = |index: usize| {
        let rest = [&candidates[..index], &candidates[index + 1..]].concat();
        let mean_loss = rest.iter().map(Candidate::loss).sum::<f64>() / rest.len() as f64;
        together(&rest).loss() + WEIGHT_OF_EACH * mean_loss
    };
    let least_useful = (0..candidates.len())
        .min_by(|&one, &other| loss_without(one).total_cmp(&loss_without(other)));
    candidates.remove(least_useful.expect("there are candidates"));
}
