//! The trainer. It learns a network from the games that it plays against itself, in rounds.
//! `docs/internals/training.md` explains the method.
//!
//! In each round the challenger, which is the network as it has been learnt so far, plays a match
//! against the champion, and takes its place if it wins. The games of that match are then learnt
//! from, so the match costs no time of its own.

mod cells;
mod folder;
mod gomoku;
mod hex;
mod learner;
mod line_network;
mod lines;
mod multiplayer;
mod openings;
mod operations;
mod targets;
#[cfg(test)]
mod tests;
mod trial;
mod tuner;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use candle_core::Tensor;
use clap::{Args, Parser};
use fastrand::Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::network::{Architecture, BadWeights, Layer, Weights};
use crate::search::parallel::{every_core, in_parallel};
use folder::{CHALLENGER, CHAMPION, Folder};
use learner::{Learner, Parameters};

/// Learns one of the bots' networks by self-play. It can be stopped at any time, and goes on from
/// its last whole round when it is run again.
#[derive(Parser)]
#[command(name = "filotto-train", version)]
enum Command {
    /// Learn the network for two players of Filotto
    Gomoku(Arguments),
    /// Learn the network for two who need exactly five in a row
    Exact(Arguments),
    /// Learn the network for Renju
    Renju(Arguments),
    /// Learn the network for three or four players
    Group(Arguments),
    /// Learn the network for five players and more
    Crowd(Arguments),
    /// Learn the network for Hex
    Hex(Arguments),
    /// Fit the margins and reductions of the search for two players, by SPSA
    Tune(tuner::Arguments),
    /// Test whether a folder's network and tuning beat the built-in ones
    Trial(trial::Arguments),
    /// Search every first move of Hex with the built-in network, and print the swap rule's table
    Openings(openings::Arguments),
}

#[derive(Args)]
struct Arguments {
    /// Where the positions and the weights are kept. The best weights are champion.weights
    folder: PathBuf,
    /// No round starts after this many minutes
    #[arg(long, default_value_t = 60)]
    minutes: u32,
    /// Pairs of games in each round
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    pairs: u32,
    /// Nodes for each move
    #[arg(long, default_value_t = 4000)]
    nodes: u64,
    /// How many of the latest positions are learnt from
    #[arg(long, default_value_t = 200_000, value_parser = clap::value_parser!(u32).range(1..))]
    replay_size: u32,
    /// How many positions are drawn from those for each new one
    #[arg(long, default_value_t = 4)]
    sample_reuse: u16,
    /// The size of the optimiser's steps
    #[arg(long, default_value_t = 0.001, value_parser = learning_rate)]
    learning_rate: f64,
    /// Play no games, but learn this many times over from the positions that are there, at a rate that falls to zero
    #[arg(long, value_name = "EPOCHS")]
    anneal: Option<u16>,
    /// How many games are played at once
    #[arg(long, default_value_t = every_core())]
    threads: usize,
}

fn learning_rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.parse().ok().filter(|&rate| rate > 0.0 && rate < 1.0);
    rate.ok_or("expected a number between 0 and 1, such as 0.001")
}

/// What the trainer must know of a game and its network.
trait Task {
    const ARCHITECTURE: Architecture;
    /// How many positions one step of gradient descent learns from.
    const BATCH: usize;
    /// The value has few numbers to learn from where the policy has many, so its loss is multiplied
    /// by this.
    const VALUE_WEIGHT: f64;

    type Network: Sync;
    /// A position, with the value and the policy that the network should give it.
    type Sample: Serialize + DeserializeOwned + Send;

    fn network(weights: &Weights) -> Self::Network;

    fn read_weights(file: &[u8]) -> Result<Weights, BadWeights> {
        Weights::read(Self::ARCHITECTURE, file)
    }

    /// A new network's weights in this layer are drawn from within this of zero.
    fn initial_range(layer: Layer) -> f32;

    /// Plays two games from one opening, with the seats exchanged.
    fn play_pair(contest: &Match<Self::Network>, rng: &mut Rng) -> [Game<Self::Sample>; 2];

    fn losses(parameters: &Parameters, batch: &[&Self::Sample], rng: &mut Rng) -> Result<Losses>;
}

struct Match<Network> {
    challenger: Network,
    champion: Network,
    /// For each move.
    nodes: u64,
}

impl<Network> Match<Network> {
    fn network_of(&self, is_challenger: bool) -> &Network {
        if is_challenger {
            &self.challenger
        } else {
            &self.champion
        }
    }
}

struct Game<Sample> {
    /// From 0 to 1.
    challengers_points: f32,
    samples: Vec<Sample>,
}

/// Cross-entropies, as means over a batch.
struct Losses {
    value: Tensor,
    policy: Tensor,
}

/// Runs the trainer, with the process's arguments.
pub fn main() -> Result<()> {
    match Command::parse() {
        Command::Gomoku(arguments) => train::<lines::Gomoku>(&arguments),
        Command::Exact(arguments) => train::<lines::Exact>(&arguments),
        Command::Renju(arguments) => train::<lines::Renju>(&arguments),
        Command::Tune(arguments) => tuner::tune(&arguments),
        Command::Trial(arguments) => trial::run(&arguments),
        Command::Group(arguments) => train::<lines::Group>(&arguments),
        Command::Crowd(arguments) => train::<lines::Crowd>(&arguments),
        Command::Hex(arguments) => train::<hex::Hex>(&arguments),
        Command::Openings(arguments) => openings::print_table(&arguments),
    }
}

fn train<S: Task>(arguments: &Arguments) -> Result<()> {
    let deadline = Instant::now() + Duration::from_mins(arguments.minutes.into());
    let replay_size = arguments.replay_size as usize;
    let folder = Folder::open::<S>(&arguments.folder)?;
    let mut champion = folder
        .weights(CHAMPION)?
        .unwrap_or_else(learner::untrained::<S>);
    let mut challenger = folder
        .weights(CHALLENGER)?
        .unwrap_or_else(|| champion.clone());
    let mut learner = Learner::<S>::new(&challenger, arguments.learning_rate)?;
    let mut samples = folder.latest_samples(replay_size)?;

    if let Some(epochs) = arguments.anneal {
        ensure!(
            !samples.is_empty(),
            "the folder has no positions to learn from"
        );
        let losses = learner.anneal(&samples, epochs.into(), &mut Rng::with_seed(0))?;
        let annealed = learner.weights()?;
        folder.save_weights(CHALLENGER, &annealed)?;
        folder.save_weights(CHAMPION, &annealed)?;
        println!(
            "The champion is {}. It has learnt from {} positions, and ended with losses of {losses}.",
            annealed.name(),
            samples.len()
        );
        return Ok(());
    }
    for round in folder.rounds_done()? + 1.. {
        let start = Instant::now();
        let games = play_match::<S>(&challenger, &champion, round, arguments);
        let points: f32 = games.iter().map(|game| game.challengers_points).sum();
        let share = points / games.len() as f32;
        if share > 0.5 {
            champion = challenger;
        }
        let new_samples: Vec<_> = games.into_iter().flat_map(|game| game.samples).collect();
        let new_count = new_samples.len();
        folder.save_weights(CHAMPION, &champion)?;
        samples.extend(new_samples);
        samples.drain(..samples.len().saturating_sub(replay_size.max(new_count)));
        let playing_time = start.elapsed();

        let draws = new_count * usize::from(arguments.sample_reuse);
        let losses = learner.learn(&samples, draws, &mut Rng::with_seed(round))?;
        challenger = learner.weights()?;
        folder.save_weights(CHALLENGER, &challenger)?;
        // This comes last, because a round counts as done once its positions are there.
        folder.save_samples(round, &samples[samples.len() - new_count..])?;
        println!(
            "Round {round}: the challenger took {:.0}%, and the champion is {}. Played {new_count} \
             positions in {:.0?}, and learnt for {:.0?}, with losses of {losses}.",
            100.0 * share,
            champion.name(),
            playing_time,
            start.elapsed() - playing_time,
        );
        if Instant::now() >= deadline {
            break;
        }
    }
    Ok(())
}

fn play_match<S: Task>(
    challenger: &Weights,
    champion: &Weights,
    round: u64,
    arguments: &Arguments,
) -> Vec<Game<S::Sample>> {
    let contest = Match {
        challenger: S::network(challenger),
        champion: S::network(champion),
        nodes: arguments.nodes,
    };
    let pairs = in_parallel(arguments.pairs.into(), arguments.threads.max(1), |pair| {
        S::play_pair(&contest, &mut Rng::with_seed(round << 32 | pair))
    });
    pairs.into_iter().flatten().collect()
}
