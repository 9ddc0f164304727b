//! Running a solution on scripts of growing size, within a budget of time.

use std::time::{Duration, Instant};

use super::checker::Checker;
use super::outcome::{Outcome, Verdict};
use crate::cli::program::Program;
use crate::judge::Trial;
use crate::judge::speed::{Cost, Operation, SMALLEST_SIZE, Sample, Series, empty_script};

/// For all the operations together, on the wall clock. It leaves room for the last run to end.
const BUDGET: Duration = Duration::from_secs(50);
/// The most that a run on an empty script may take, whatever `--timeout` says.
const LONGEST_START_UP: Duration = Duration::from_secs(10);
/// On the smallest script, a program hangs if it takes this much longer than twice its start.
const HANGING_TIME: Duration = Duration::from_secs(2);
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
    /// A script got a wrong answer, a crash or endless output, or the smallest one a hang.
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

    pub fn is_failure(self) -> bool {
        matches!(self, Self::Failed | Self::TooSlow)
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
        } else if self.series.is_within_allowed() {
            SpeedVerdict::Fine
        } else {
            SpeedVerdict::Unmeasured
        }
    }
}

pub struct SpeedTest<'a> {
    checker: &'a Checker,
    /// This program, to be timed beside the solution.
    filotto: Option<Program>,
    seed: u64,
    /// On an empty script: the CPU time, and the time on the wall clock.
    start_up_seconds: f64,
    start_up_wait: Duration,
    deadline: Instant,
}

pub enum Start<'a> {
    Ready(Box<SpeedTest<'a>>),
    FailsOnEmptyScript(Box<Outcome>),
}

impl<'a> SpeedTest<'a> {
    pub fn start(checker: &'a Checker, seed: u64) -> Result<Start<'a>, String> {
        let deadline = Instant::now() + BUDGET;
        let limit = checker.timeout.min(LONGEST_START_UP);
        let first = checker.run(empty_script(), limit)?;
        if !first.passed() {
            return Ok(Start::FailsOnEmptyScript(Box::new(first)));
        }
        let start_up_wait = first.attempt.time;
        let mut test = Self {
            checker,
            filotto: None,
            seed,
            start_up_seconds: 0.0,
            start_up_wait,
            deadline,
        };
        let runs = if start_up_wait < QUICK_START_UP {
            START_UP_RUNS
        } else {
            1
        };
        let mut times = Vec::new();
        for _ in 0..runs {
            let outcome = test.run(&checker.solution, empty_script(), limit)?;
            times.extend(outcome.attempt.cost.map(|cost| cost.cpu_seconds));
        }
        test.start_up_seconds = times.into_iter().reduce(f64::min).unwrap_or(0.0);
        Ok(Start::Ready(Box::new(test)))
    }

    pub fn beside_filotto(mut self) -> Result<Self, String> {
        let program = std::env::current_exe().map_err(|error| error.to_string())?;
        self.filotto = Some(Program::new(vec![program.into()])?);
        Ok(self)
    }

    /// `on_result` hears of each operation as soon as it is done.
    pub fn measure_all(
        &self,
        operations: &[&'static Operation],
        mut on_result: impl FnMut(&SpeedResult) -> Result<(), String>,
    ) -> Result<Vec<SpeedResult>, String> {
        let mut results = Vec::new();
        for (index, operation) in operations.iter().enumerate() {
            let result = self.measure(operation, operations.len() - index)?;
            on_result(&result)?;
            results.push(result);
        }
        Ok(results)
    }

    /// Takes an even share of the time, for this and the other `operations_left`.
    fn measure(
        &self,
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
            let outcome = self.run(&self.checker.solution, trial, limit)?;
            let has_finished = !matches!(outcome.verdict, Verdict::TimeOut(_));
            let hangs = stones == SMALLEST_SIZE && limit > 2 * self.start_up_wait + HANGING_TIME;
            if (has_finished || hangs) && !outcome.passed() {
                result.failure = Some(outcome);
                return Ok(result);
            }
            let Some(cost) = outcome.attempt.cost else {
                break;
            };
            let filotto = self.cost_to_filotto(outcome.trial)?;
            result.series.add(Sample {
                stones,
                cost,
                has_finished,
                filotto,
            });
            if !has_finished {
                break;
            }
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
            let outcome = self.run(&self.checker.solution, trial, share.min(time_left))?;
            if let Some(cost) = outcome.attempt.cost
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
        let outcome = self.run(filotto, trial, limit)?;
        Ok(outcome.attempt.cost.filter(|_| outcome.passed()))
    }

    fn run(&self, program: &Program, trial: Trial, limit: Duration) -> Result<Outcome, String> {
        self.checker
            .run_with(program, Program::measure, trial, limit)
    }
}

/// `None` once too little is left to start a program in.
fn time_until(deadline: Instant) -> Option<Duration> {
    let left = deadline.saturating_duration_since(Instant::now());
    (left > Duration::from_millis(10)).then_some(left)
}
