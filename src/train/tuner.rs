//! Fits the search's knobs by SPSA. Each pair of games is between two tunings, which lie a step to
//! either side of the present one in every knob. The present one then moves towards the winner.
//!
//! The games' positions are kept as rounds, so a network can learn from them afterwards.

use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use fastrand::Rng;

use super::gomoku::{Engine, play_pair};
use super::trial::{Setting, tuning_with};
use crate::filotto::bot::search::alpha_beta::Tuning;
use crate::search::parallel::in_parallel;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    setting: Setting,
    /// No round starts after this many minutes
    #[arg(long, default_value_t = 60)]
    minutes: u32,
    /// Pairs of games in each round
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    pairs: u64,
    /// The share of its step by which a knob moves for a lead of one game
    #[arg(long, default_value_t = 0.01, value_parser = super::learning_rate)]
    learning_rate: f64,
}

pub fn tune(arguments: &Arguments) -> Result<()> {
    let deadline = Instant::now() + Duration::from_mins(arguments.minutes.into());
    let setting = &arguments.setting;
    let folder = setting.open()?;
    let network = setting.network_in(&folder)?;
    let network = network.as_ref().unwrap_or(setting.built_in_network());
    let mut values = folder.tuning()?;
    for round in folder.rounds_done()? + 1.. {
        let mut present = tuning_with(&values)?;
        let pairs = in_parallel(arguments.pairs, setting.threads.max(1), |pair| {
            let mut rng = Rng::with_seed(round << 32 | pair);
            let signs = Vec::from_iter(
                present
                    .clone()
                    .knobs()
                    .iter()
                    .map(|_| if rng.bool() { 1 } else { -1 }),
            );
            let engine = |side| Engine {
                network,
                tuning: stepped(present, &signs, side),
            };
            let games = play_pair(&setting.duel(engine(1), engine(-1)), &mut rng);
            (signs, games)
        });
        let mut samples = Vec::new();
        for (signs, games) in pairs {
            let lead: f32 = games
                .iter()
                .map(|game| 2.0 * game.challengers_points - 1.0)
                .sum();
            for (knob, sign) in present.knobs().into_iter().zip(signs) {
                let value = values
                    .entry(knob.name.into())
                    .or_insert((*knob.value).into());
                let change =
                    arguments.learning_rate * f64::from(lead) * f64::from(sign * knob.step);
                *value = (*value + change).max(0.0);
            }
            samples.extend(games.into_iter().flat_map(|game| game.samples));
        }
        folder.save_tuning(&values)?;
        folder.save_samples(round, &samples)?;
        println!("Round {round}: {:?}", tuning_with(&values)?);
        if Instant::now() >= deadline {
            break;
        }
    }
    Ok(())
}

/// `side` is 1 or −1.
fn stepped(mut tuning: Tuning, signs: &[i32], side: i32) -> Tuning {
    for (knob, sign) in tuning.knobs().into_iter().zip(signs) {
        *knob.value = (*knob.value + side * sign * knob.step).max(0);
    }
    tuning
}
