//! A sequential test of a folder's network and tuning against the built-in ones. It stops as soon
//! as the games tell a gain from none.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use fastrand::Rng;

use super::folder::{CHAMPION, Folder};
use super::gomoku::{Duel, Engine, play_pair};
use super::lines::{Exact, Gomoku, Renju, duel_design};
use crate::filotto::RowRule;
use crate::filotto::bot::search::alpha_beta::Tuning;
use crate::filotto::bot::search::network::Network;
use crate::search::parallel::{every_core, in_parallel};

/// The log of the odds at which a verdict is wrong one time in twenty.
const DECISIVE_EVIDENCE: f64 = 2.94;
const PAIRS_BETWEEN_LOOKS: u64 = 50;
/// The trainer and the tuner number their seeds from 0, so these openings are new to both.
const FIRST_SEED: u64 = 1 << 63;

/// What a trial and the tuner both need.
#[derive(Args)]
pub struct Setting {
    /// Its champion.weights and its tuning.json are used, where it has them
    pub folder: PathBuf,
    /// freestyle, exact or renju
    #[arg(long, default_value = "freestyle")]
    pub rule: RowRule,
    /// Nodes for each move
    #[arg(long, default_value_t = 10_000)]
    pub nodes: u64,
    /// How many games are played at once
    #[arg(long, default_value_t = every_core())]
    pub threads: usize,
}

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    setting: Setting,
    /// The gain in Elo that is told from none
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u16).range(1..))]
    gain: u16,
    /// The most pairs of games
    #[arg(long, default_value_t = 3000, value_parser = clap::value_parser!(u64).range(1..))]
    pairs: u64,
}

impl Setting {
    pub fn open(&self) -> Result<Folder> {
        match self.rule {
            RowRule::Freestyle => Folder::open::<Gomoku>(&self.folder),
            RowRule::Exact => Folder::open::<Exact>(&self.folder),
            RowRule::Renju => Folder::open::<Renju>(&self.folder),
        }
    }

    /// `None` if the folder has none.
    pub fn network_in(&self, folder: &Folder) -> Result<Option<Network>> {
        let weights = folder.weights(CHAMPION)?;
        Ok(weights.map(|weights| Network::new(duel_design(self.rule), &weights)))
    }

    pub fn built_in_network(&self) -> &'static Network {
        Network::built_in(2, duel_design(self.rule).h as u64, self.rule)
    }

    pub fn duel<'a>(&self, challenger: Engine<'a>, champion: Engine<'a>) -> Duel<'a> {
        Duel {
            row_rule: self.rule,
            challenger,
            champion,
            nodes: self.nodes,
            exploration_rate: 0.0,
        }
    }
}

/// The built-in tuning, with these values rounded.
pub fn tuning_with(values: &BTreeMap<String, f64>) -> Result<Tuning> {
    let mut tuning = Tuning::BUILT_IN;
    let mut knobs = tuning.knobs();
    for (name, &value) in values {
        let knob = knobs.iter_mut().find(|knob| knob.name == name);
        let knob = knob.ok_or_else(|| anyhow::anyhow!("the search has no knob {name:?}"))?;
        ensure!(
            (0.0..=f64::from(i16::MAX)).contains(&value),
            "{name} is {value}; expected 0 to {}",
            i16::MAX
        );
        *knob.value = value.round() as i32;
    }
    Ok(tuning)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let setting = &arguments.setting;
    ensure!(
        setting.folder.is_dir(),
        "there is no folder {}",
        setting.folder.display()
    );
    let folder = setting.open()?;
    let network = setting.network_in(&folder)?;
    let challenger = Engine {
        network: network.as_ref().unwrap_or(setting.built_in_network()),
        tuning: tuning_with(&folder.tuning()?)?,
    };
    let duel = setting.duel(challenger, Engine::new(setting.built_in_network()));
    let mut shares = Vec::new();
    let mut evidence: f64 = 0.0;
    while evidence.abs() < DECISIVE_EVIDENCE && (shares.len() as u64) < arguments.pairs {
        let first_seed = FIRST_SEED + shares.len() as u64;
        shares.extend(in_parallel(
            PAIRS_BETWEEN_LOOKS.min(arguments.pairs - shares.len() as u64),
            setting.threads.max(1),
            |pair| {
                let [one, other] = play_pair(&duel, &mut Rng::with_seed(first_seed + pair));
                f64::from(one.challengers_points + other.challengers_points) / 2.0
            },
        ));
        evidence = evidence_of_gain(&shares, arguments.gain.into());
    }
    let verdict = match evidence {
        DECISIVE_EVIDENCE.. => "It gains",
        _ if evidence <= -DECISIVE_EVIDENCE => "It does not gain",
        _ => "There is no verdict",
    };
    println!(
        "{verdict}: it took {:.1}% in {} games.",
        100.0 * mean(&shares),
        2 * shares.len()
    );
    Ok(())
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

/// The log of the likelihood ratio of that gain to none, taking the pairs' shares to be normal.
fn evidence_of_gain(shares: &[f64], elo: f64) -> f64 {
    let hoped_for = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
    let found = mean(shares);
    let squares = Vec::from_iter(shares.iter().map(|share| (share - found).powi(2)));
    // Two engines that are the same split every pair.
    let variance = mean(&squares).max(f64::EPSILON);
    shares.len() as f64 * (hoped_for - 0.5) * (2.0 * found - 0.5 - hoped_for) / (2.0 * variance)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_games_speak_against_a_gain_and_a_lead_for_it() {
        let evidence = |shares: &[f64], times| evidence_of_gain(&shares.repeat(times), 15.0);
        assert!(evidence(&[0.0, 0.5, 0.5, 1.0], 10).abs() < 0.1);
        assert!(evidence(&[0.0, 0.5, 0.5, 1.0], 500) < -DECISIVE_EVIDENCE);
        assert!(evidence(&[0.0, 0.5, 1.0, 1.0], 100) > DECISIVE_EVIDENCE);
    }

    #[test]
    fn a_knob_that_the_search_lacks_is_refused() {
        let with = |name: &str| tuning_with(&[(name.into(), 3.0)].into());
        assert_ne!(with("most_fours").unwrap(), Tuning::BUILT_IN);
        assert!(with("most_fives").is_err());
    }
}
