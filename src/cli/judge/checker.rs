//! Trying one solution on scripts, and shrinking a script that it fails on.

use std::io;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::outcome::{Outcome, Verdict};
use crate::cli::program::{Attempt, Ending, Program};
use crate::judge::{Strictness, Trial, shrink};

const SHRINKING_TIME: Duration = Duration::from_secs(30);
/// While a time-out is shrunk, a run may take twice the usual time and this much more.
const TIME_MARGIN: Duration = Duration::from_millis(250);

pub struct Checker {
    pub solution: Program,
    pub strictness: Strictness,
    pub timeout: Duration,
    /// Whether a run passes that goes wrong only at its `f`.
    pub overlooks_finish: bool,
    /// Lines that start with one of these words are overlooked too.
    pub chatter: Vec<String>,
    /// What there is to say of the runs that have passed.
    pub remark: Option<String>,
    /// The longest that such a run has taken.
    usual_time: Duration,
}

impl Checker {
    pub fn new(solution: Program, strictness: Strictness, timeout: Duration) -> Self {
        Self {
            solution,
            strictness,
            timeout,
            overlooks_finish: false,
            chatter: Vec::new(),
            remark: None,
            usual_time: Duration::ZERO,
        }
    }

    /// Runs the solution on a script, and returns the outcome if it fails.
    pub fn failure_on(&mut self, trial: Trial) -> Result<Option<Outcome>, String> {
        let outcome = self.run(trial, self.timeout)?;
        if !outcome.passed() {
            return Ok(Some(outcome));
        }
        self.usual_time = self.usual_time.max(outcome.attempt.time);
        self.remark = self.remark.take().or(outcome.remark());
        Ok(None)
    }

    pub fn run(&self, trial: Trial, limit: Duration) -> Result<Outcome, String> {
        self.run_with(&self.solution, Program::attempt, trial, limit)
    }

    /// `how` is [`Program::attempt`] or [`Program::measure`].
    pub fn run_with(
        &self,
        program: &Program,
        how: fn(&Program, &str, usize, Duration) -> io::Result<Attempt>,
        trial: Trial,
        limit: Duration,
    ) -> Result<Outcome, String> {
        let expected = trial.expected_output();
        let attempt = how(program, &trial.to_string(), expected.len(), limit);
        let mut attempt = attempt.map_err(|error| program.cannot_run(&error))?;
        if !self.chatter.is_empty() {
            let is_kept = |line: &&str| {
                !self
                    .chatter
                    .iter()
                    .any(|word| line.split_whitespace().next() == Some(word))
            };
            attempt.output = attempt
                .output
                .split_inclusive('\n')
                .filter(is_kept)
                .collect();
        }
        // With the `f` supplied, a list that lacks its last cells is told from one that was cut off.
        let lacks_finish = expected.ends_with("f\n") && !attempt.output.trim_end().ends_with('f');
        if self.overlooks_finish && lacks_finish && attempt.ending == Ending::Normal {
            attempt.output += "f\n";
        }
        let mut outcome = Outcome::new(trial, expected, attempt, self.strictness, limit);
        if self.overlooks_finish && outcome.fails_only_at_finish() {
            outcome.verdict = Verdict::Right;
        }
        Ok(outcome)
    }

    /// The smallest failure of the same kind that it finds.
    pub fn shrink(&self, failure: Outcome, spinner: &ProgressBar) -> Result<Outcome, String> {
        // Waiting the whole time for each hang would take minutes, so only the result gets that.
        let limit = match failure.verdict {
            Verdict::TimeOut(_) => self.timeout.min(2 * self.usual_time + TIME_MARGIN),
            _ => self.timeout,
        };
        let Some(mut smallest) = self.seek_smaller(&failure, limit, spinner)? else {
            return Ok(failure);
        };
        if limit < self.timeout {
            smallest = self.run(smallest.trial, self.timeout)?;
            if !smallest.fails_like(&failure) {
                return Ok(failure);
            }
        }
        Ok(smallest)
    }

    /// Runs the shrinker, with `limit` for each run. The result is `None` if it made no progress.
    fn seek_smaller(
        &self,
        failure: &Outcome,
        limit: Duration,
        spinner: &ProgressBar,
    ) -> Result<Option<Outcome>, String> {
        let mut result = Ok(None);
        let mut still_fails = |trial: &Trial| {
            if result.is_err() {
                return false;
            }
            spinner.tick();
            match self.run(trial.clone(), limit) {
                Ok(outcome) if outcome.fails_like(failure) => {
                    let lines = trial.to_string().lines().count();
                    spinner.set_message(format!(
                        "Found a fault. Shrinking its script: {lines} lines"
                    ));
                    result = Ok(Some(outcome));
                    true
                }
                Ok(_) => false,
                Err(error) => {
                    result = Err(error);
                    false
                }
            }
        };
        let deadline = Instant::now() + SHRINKING_TIME;
        shrink(
            failure.trial.clone(),
            failure.blamed_line(),
            deadline,
            &mut still_fails,
        );
        result
    }
}
