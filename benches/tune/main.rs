//! Learns `src/bot/weights.in` from games of gomoku that the bot plays against itself.

mod games;
mod learn;

use std::fmt::Write;
use std::path::PathBuf;

use clap::Parser;
use filotto::lab::network::{Network, Weights};
use filotto::lab::{every_core, in_parallel};
use games::{Contestant, play};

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
const TEST_PAIRS: u64 = 150;

fn source(weights: &Weights) -> String {
    let mut text = String::from(
        "// Written by `cargo bench --bench tune`. `network.rs` explains the rows and columns.\n[\n",
    );
    for row in weights {
        let _ = writeln!(text, "    {row:?},");
    }
    text + "]\n"
}

/// The first contestant's share of the points, over pairs of games with the colours swapped.
fn share(a: Contestant, b: Contestant, seed: u64, pairs: u64) -> f32 {
    let points = in_parallel(pairs, every_core(), |pair| {
        play([a, b], seed + pair).0 + 1.0 - play([b, a], seed + pair).0
    });
    points.iter().sum::<f32>() / (2 * pairs) as f32
}

fn main() -> std::io::Result<()> {
    let Arguments {
        rounds,
        games,
        nodes,
        seed,
        out,
        ..
    } = Arguments::parse();
    let (mut weights, mut kept): (Weights, _) = (include!("../../src/bot/weights.in"), Vec::new());
    let mut learner = learn::Learner::new(&weights, seed);
    for round in 0..rounds {
        let (old, first_seed) = (Network::new(&weights), seed << 48 | round << 32);
        let teacher = Contestant {
            network: &old,
            nodes,
        };
        kept.drain(..kept.len().saturating_sub(ROUNDS_KEPT - 1));
        kept.push(in_parallel(games, every_core(), |game| {
            play([teacher; 2], first_seed + game).1
        }));
        let samples: Vec<_> = kept.iter().flatten().flatten().collect();
        let (score_loss, move_loss) = learner.learn(&samples);
        weights = learner.weights();
        let pupil = Contestant {
            network: &Network::new(&weights),
            nodes,
        };
        let share = share(pupil, teacher, first_seed + games, TEST_PAIRS);
        println!(
            "round {round}: {} positions, losses {score_loss:.4} and {move_loss:.3}, {:.0}% against the round before",
            samples.len(),
            100.0 * share
        );
        std::fs::write(&out, source(&weights))?;
    }
    Ok(())
}
