//! `filotto labels`: labels someone's own points, or solves and checks the contest's maps.

mod columns;
mod contest;
mod look;
mod place;

use std::path::Path;
use std::time::Duration;

use clap::{Args, Subcommand};
use indicatif::ProgressBar;

use super::terminal::{is_interrupted, seconds, styled};
use crate::labels::{self, Instance, Solution, SolveOptions};
use crate::search::budget::{Budget, stopwatch};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
const DEFAULT_SEED: u64 = 1;
const PROGRESS_STEPS: u64 = 1000;

#[derive(Subcommand)]
pub(super) enum Tool {
    /// Draw a map or a scatter plot of your own points, with no name on another
    Place(Box<place::Place>),
    /// Label as many cities as possible, on a map of the contest
    Solve(contest::Solve),
    /// Check an answer against the rules, and score it as the contest did
    Check(contest::Check),
}

#[derive(Args)]
struct Effort {
    /// How long to search, unless the answer is proven best sooner [default: 1, or no limit with
    /// --iterations]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Search for at most this many steps, some millions a second. With no --time, the answer
    /// repeats exactly
    #[arg(long)]
    iterations: Option<u64>,
    /// What its random choices follow
    #[arg(long, default_value_t = DEFAULT_SEED)]
    seed: u64,
}

impl Effort {
    const DEFAULT: Self = Self {
        time: None,
        iterations: None,
        seed: DEFAULT_SEED,
    };

    fn time_limit(&self) -> Duration {
        match self.time {
            Some(time) => time,
            None if self.iterations.is_some() => Duration::MAX,
            None => DEFAULT_TIME,
        }
    }

    /// Runs the solver with a progress bar. A Ctrl-C that is caught uses up its time.
    fn search(&self, instance: &Instance, describe: fn(&Solution) -> String) -> Solution {
        let progress = styled(ProgressBar::new(PROGRESS_STEPS), "{bar:40} {msg}");
        let stopwatch = stopwatch(self.time_limit());
        let clock = || {
            let used = stopwatch();
            let position = (PROGRESS_STEPS as f64 * used) as u64;
            if progress.position() < position {
                progress.set_position(position);
            }
            if is_interrupted() { 1.0 } else { used }
        };
        let budget = Budget {
            nodes: self.iterations.unwrap_or(u64::MAX),
            clock: Some(&clock),
        };
        let mut report = |solution: &Solution| progress.set_message(describe(solution));
        let options = SolveOptions::default();
        labels::solve(instance, &options, self.seed, budget, &mut report)
    }
}

/// `remedy` says which things need a file each.
fn check_files_differ<'a>(
    paths: impl Iterator<Item = &'a Path>,
    remedy: &str,
) -> Result<(), String> {
    let mut files = Vec::new();
    for path in paths {
        // A file that does not exist yet has no canonical path.
        if let Ok(file) = path.canonicalize().or_else(|_| std::path::absolute(path)) {
            if files.contains(&file) {
                return Err(format!("{} is given twice; {remedy}", file.display()));
            }
            files.push(file);
        }
    }
    Ok(())
}
