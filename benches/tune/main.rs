//! Learns `src/bot/weights.in` from games of gomoku that the bot plays against itself.

mod games;
mod learn;

use std::collections::VecDeque;
use std::path::PathBuf;

use clap::Parser;
use filotto::lab::network::{Network, Weights};
use filotto::lab::{every_core, in_parallel};
use games::{Contestant, Sample, play};
use learn::Learner;

/// Plays rounds of games, learns from them, and writes the weights after each round.
#[derive(Parser)]
struct Arguments {
    #[arg(long, default_value_t = 4)]
    rounds: u64,
    /// Games in each round
    #[arg(long, default_value_t = 4000)]
    games: u64,
    /// Nodes for each move
    #[arg(long, default_value_t = 5000)]
    nodes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value = "src/bot/weights.in")]
    out: PathBuf,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// The positions of this many rounds are learnt from.
const ROUNDS_KEPT: usize = 3;
/// After a round, the new network plays this many pairs of games against the old.
const TEST_PAIRS: u64 = 150;

fn main() -> std::io::Result<()> {
    let Arguments {
        rounds,
        games,
        nodes,
        seed,
        out,
        ..
    } = Arguments::parse();
    let mut weights: Weights = include!("../../src/bot/weights.in");
    let mut learner = Learner::new(&weights, seed);
    let mut recent_rounds: VecDeque<Vec<Sample>> = VecDeque::new();
    for round in 0..rounds {
        let first_seed = (seed << 48) | (round << 32);
        let old = Contestant {
            network: &Network::new(&weights),
            nodes,
        };
        if recent_rounds.len() == ROUNDS_KEPT {
            recent_rounds.pop_front();
        }
        recent_rounds.push_back(self_play(old, first_seed, games));

        let samples: Vec<&Sample> = recent_rounds.iter().flatten().collect();
        let losses = learner.learn(&samples);
        weights = learner.weights();

        let new = Contestant {
            network: &Network::new(&weights),
            nodes,
        };
        let share = share_of_points(new, old, first_seed + games);
        println!(
            "round {round}: {} positions, losses {:.4} and {:.3}, {:.0}% against the round before",
            samples.len(),
            losses.evaluation,
            losses.policy,
            100.0 * share
        );
        std::fs::write(&out, rust_source(&weights))?;
    }
    Ok(())
}

fn self_play(contestant: Contestant, first_seed: u64, games: u64) -> Vec<Sample> {
    let played = in_parallel(games, every_core(), |game| {
        play(contestant, contestant, first_seed + game)
    });
    played.into_iter().flat_map(|game| game.samples).collect()
}

/// The challenger's share of the points, over pairs of games with the colours swapped.
fn share_of_points(challenger: Contestant, opponent: Contestant, first_seed: u64) -> f32 {
    let points = in_parallel(TEST_PAIRS, every_core(), |pair| {
        let as_first = play(challenger, opponent, first_seed + pair);
        let as_second = play(opponent, challenger, first_seed + pair);
        as_first.first_players_points + 1.0 - as_second.first_players_points
    });
    points.iter().sum::<f32>() / (2 * TEST_PAIRS) as f32
}

fn rust_source(weights: &Weights) -> String {
    let mut text = String::from(
        "// Written by `cargo bench --bench tune`. `network.rs` explains the rows and columns.\n[\n",
    );
    for row in weights {
        text += &format!("    {row:?},\n");
    }
    text + "]\n"
}
