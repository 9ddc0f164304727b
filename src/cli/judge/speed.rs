//! Running a solution on scripts of growing size, within a budget of time.

use std::time::{Duration, Instant};

use super::checker::Checker;
use super::outcome::{Outcome, Verdict};
use crate::cli::solution::Solution;
use crate::judge::speed::{Cost, Operation, Sample, Series, empty_script};
use crate::judge::{Strictness, Trial};

/// For all the operations together, on the wall clock. It leaves room for the last run to end.
const BUDGET: Duration = Duration::from_secs(50);
/// The quickest of so many runs on an empty script is the time that the program takes to start.
const START_UP_RUNS: u32 = 3;
/// A program that takes longer to start is timed on the empty script only once.
const QUICK_START_UP: Duration = Duration::from_millis(300);

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SpeedVerdict {
    Fine,
    /// The time ran out before the growth showed.
    Unmeasured,
    /// A script got a wrong answer, a crash or endless output.
    Failed,
    TooSlow,
}

impl SpeedVerdict {
    pub fn of_all(results: &[SpeedResult]) -> Self {
        results
            .iter()
            .map(SpeedResult::verdict)
            .max()
            .unwrap_or(Self::Fine)
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Fine => "ok",
            Self::Unmeasured => "unmeasured",
            Self::Failed => "failed",
            Self::TooSlow => "slow",
        }
    }
}

/// How the program did on one operation.
pub struct SpeedResult {
    pub operation: &'static Operation,
    pub series: Series,
    /// It is at the size after the last sample's.
    pub failure: Option<Outcome>,
    pub last_size: u64,
}

impl SpeedResult {
    pub fn verdict(&self) -> SpeedVerdict {
        if self.failure.is_some() {
            SpeedVerdict::Failed
        } else if self.operation.may_be_quadratic() {
            SpeedVerdict::Fine
        } else if self.series.is_too_steep() {
            SpeedVerdict::TooSlow
        } else if self.series.is_conclusive() {
            SpeedVerdict::Fine
        } else {
            SpeedVerdict::Unmeasured
        }
    }
}

pub struct SpeedTest<'a> {
    solution: &'a Solution,
    /// This program, to be timed beside the solution.
    filotto: Option<Solution>,
    strictness: Strictness,
    seed: u64,
    start_up_seconds: f64,
    deadline: Instant,
}

impl<'a> SpeedTest<'a> {
    /// The inner error is the solution's failure on a script with no stones.
    pub fn start(checker: &'a mut Checker, seed: u64) -> Result<Result<Self, Outcome>, String> {
        let start = Instant::now();
        // Three such runs must fit the budget, whatever --timeout says.
        checker.timeout = checker.timeout.min(BUDGET / 5);
        if let Some(failure) = checker.failure_on(empty_script())? {
            return Ok(Err(failure));
        }
        let runs = if start.elapsed() < QUICK_START_UP {
            START_UP_RUNS
        } else {
            1
        };
        let mut test = Self {
            solution: &checker.solution,
            filotto: None,
            strictness: checker.strictness,
            seed,
            start_up_seconds: 0.0,
            deadline: start + BUDGET,
        };
        let mut times = Vec::new();
        for _ in 0..runs {
            let (_, cost) = test.run(test.solution, empty_script(), checker.timeout)?;
            times.extend(cost.map(|cost| cost.cpu_seconds));
        }
        test.start_up_seconds = times.into_iter().reduce(f64::min).unwrap_or(0.0);
        Ok(Ok(test))
    }

    pub fn beside_filotto(mut self) -> Result<Self, String> {
        let program = std::env::current_exe().map_err(|error| error.to_string())?;
        self.filotto = Some(Solution::new(vec![program.into()])?);
        Ok(self)
    }

    /// Takes an even share of the time, for this and the other `operations_left`.
    pub fn measure(
        &mut self,
        operation: &'static Operation,
        operations_left: usize,
    ) -> Result<SpeedResult, String> {
        let share = time_until(self.deadline).unwrap_or_default() / operations_left as u32;
        let own_deadline = Instant::now() + share;
        let series = Series::new(self.start_up_seconds, operation.allowed_exponent);
        let mut result = SpeedResult {
            operation,
            series,
            failure: None,
            last_size: 0,
        };
        while let Some(stones) = result.series.next_size()
            && let Some(limit) = time_until(own_deadline)
        {
            result.last_size = stones;
            let trial = operation.script(stones, self.seed);
            let (outcome, cost) = self.run(self.solution, trial, limit)?;
            let has_finished = !matches!(outcome.verdict, Verdict::TimeOut(_));
            if has_finished && !outcome.passed() {
                result.failure = Some(outcome);
                return Ok(result);
            }
            let Some(cost) = cost else { break };
            let filotto = self.cost_to_filotto(outcome.trial)?;
            result.series.samples.push(Sample {
                stones,
                cost,
                has_finished,
                filotto,
            });
        }
        if result.verdict() == SpeedVerdict::TooSlow {
            self.measure_last_again(&mut result, share)?;
        }
        Ok(result)
    }

    /// A busy machine only ever adds time, so the lesser of two measurements is the truer.
    fn measure_last_again(&self, result: &mut SpeedResult, share: Duration) -> Result<(), String> {
        if let Some(sample) = result.series.samples.last_mut()
            && sample.has_finished
            && let Some(time_left) = time_until(self.deadline)
        {
            let trial = result.operation.script(sample.stones, self.seed);
            if let (outcome, Some(cost)) = self.run(self.solution, trial, share.min(time_left))?
                && outcome.passed()
            {
                sample.cost.cpu_seconds = sample.cost.cpu_seconds.min(cost.cpu_seconds);
            }
        }
        Ok(())
    }

    fn cost_to_filotto(&self, trial: Trial) -> Result<Option<Cost>, String> {
        let (Some(filotto), Some(limit)) = (&self.filotto, time_until(self.deadline)) else {
            return Ok(None);
        };
        let (outcome, cost) = self.run(filotto, trial, limit)?;
        Ok(cost.filter(|_| outcome.passed()))
    }

    fn run(
        &self,
        program: &Solution,
        trial: Trial,
        limit: Duration,
    ) -> Result<(Outcome, Option<Cost>), String> {
        let expected = trial.expected_output();
        let measured = program.measure(&trial.to_string(), expected.len(), limit);
        let (attempt, cost) = measured.map_err(|error| program.cannot_run(&error))?;
        Ok((
            Outcome::new(trial, expected, attempt, self.strictness, limit),
            cost,
        ))
    }
}

/// `None` once too little is left to start a program in.
fn time_until(deadline: Instant) -> Option<Duration> {
    let left = deadline.saturating_duration_since(Instant::now());
    (left > Duration::from_millis(10)).then_some(left)
}
