//! The options that `judge` and `grade` share, and the scripts that they stand for.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, value_parser};

use super::checker::Checker;
use crate::cli::generate::ScriptOptions;
use crate::cli::program::Program;
use crate::cli::terminal::{Input, read_text, seconds};
use crate::judge::{Strictness, Trial, generate};

const DEFAULT_RUNS: u64 = 40;
/// The first random script is this short, since a fault that shows there is quick to shrink.
const FIRST_LENGTH: u64 = 30;
/// The judge keeps a script in memory, in order to shrink it.
const MAX_SCRIPT_BYTES: usize = 200_000_000;

#[derive(Args)]
pub struct SuiteOptions {
    /// Try this script of your own; it may be given several times
    #[arg(long = "script", value_name = "FILE")]
    scripts: Vec<PathBuf>,
    /// How many random scripts to try [default: 40, or none with --script]
    #[arg(long, value_parser = value_parser!(u64).range(1..=1_000_000))]
    runs: Option<u64>,
    /// How many commands the last and longest random script has
    #[arg(long, visible_alias = "length", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u64).range(2..=1_000_000))]
    lines: u64,
    /// How long the program may take over one script
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    random: ScriptOptions,
}

/// Someone's own scripts, and then the random ones.
pub struct Suite {
    options: SuiteOptions,
    own: Vec<Trial>,
    random_count: u64,
}

/// One script of a suite.
pub struct Case {
    pub trial: Trial,
    /// Where it comes from, in words.
    pub source: String,
}

impl Suite {
    pub fn new(options: SuiteOptions) -> Result<Self, String> {
        let own = options.scripts.iter().map(|path| read_trial(path));
        let own: Vec<Trial> = own.collect::<Result<_, _>>()?;
        let default_runs = if own.is_empty() { DEFAULT_RUNS } else { 0 };
        let random_count = options.runs.unwrap_or(default_runs);
        let suite = Self {
            options,
            own,
            random_count,
        };
        // Numbers that make no game are refused before any program runs.
        suite
            .cases()
            .take(suite.own.len() + 1)
            .try_for_each(|case| case.map(drop))?;
        Ok(suite)
    }

    pub fn seed(&self) -> u64 {
        self.options.random.seed
    }

    pub fn is_strict(&self) -> bool {
        self.options.random.recipe.strict
    }

    pub fn script_count(&self) -> u64 {
        self.own.len() as u64 + self.random_count
    }

    pub fn checker(&self, solution: Program) -> Checker {
        let strictness = Strictness::exact_if(self.is_strict());
        Checker::new(solution, strictness, self.options.timeout)
    }

    pub fn cases(&self) -> impl Iterator<Item = Result<Case, String>> {
        let own = self
            .own
            .iter()
            .zip(&self.options.scripts)
            .map(|(trial, path)| {
                Ok(Case {
                    trial: trial.clone(),
                    source: path.display().to_string(),
                })
            });
        own.chain((0..self.random_count).map(|index| self.random_case(index)))
    }

    fn random_case(&self, index: u64) -> Result<Case, String> {
        let length = self.length_of_script(index);
        let seed = self.seed().wrapping_add(index);
        let lines = generate(self.options.random.recipe, seed, length);
        let (number, count) = (index + 1, self.random_count);
        Ok(Case {
            trial: lines.map_err(|error| error.to_string())?.collect(),
            source: format!("script {number} of {count} (seed {seed}, {length} lines)"),
        })
    }

    /// The scripts grow evenly, up to `lines` commands in the last.
    fn length_of_script(&self, index: u64) -> u64 {
        let longest = self.options.lines;
        let growth = longest.saturating_sub(FIRST_LENGTH);
        let last_index = self.random_count - 1;
        longest - growth * (last_index - index) / last_index.max(1)
    }
}

fn read_trial(path: &Path) -> Result<Trial, String> {
    let (name, bytes) = Input::read_whole(Some(path), MAX_SCRIPT_BYTES)?;
    let text = read_text(&bytes[..]).map_err(|error| format!("cannot read {name}: {error}"))?;
    text.parse()
        .map_err(|why| format!("cannot judge by {name}: {why}"))
}
