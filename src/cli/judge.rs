//! `filotto judge`: tries a solution on random scripts, and shrinks the first that it fails on.

use std::ffi::OsString;
use std::io::{self, Write as _};
use std::mem::discriminant;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use indicatif::ProgressBar;

use super::generate::ScriptOptions;
use super::solution::{Attempt, Ending, Solution};
use super::terminal::{printable, seconds, styled, unless_pipe_closed, write_file};
use crate::judge::{
    Difference, Fault, Section, Strictness, Trial, explain, first_difference, generate, shrink,
};

/// The first script is this short, since a fault that shows there is quick to shrink.
const FIRST_LENGTH: u64 = 30;
const SHRINKING_TIME: Duration = Duration::from_secs(30);
/// While a time-out is shrunk, a run may take twice the usual time and this much more.
const TIME_MARGIN: Duration = Duration::from_millis(250);
const LINES_SHOWN: usize = 40;
const CHARACTERS_SHOWN: usize = 200;

#[derive(Args)]
#[command(after_help = "\
By default the comparison ignores line endings, trailing space and the spacing of a list's \
first line.
With --strict it is exact.

Example:
  $ filotto judge --save failing.in -- python3 solution.py

Exit status: 0 if every output agrees, 1 if one does not, 2 if the program could not be run.")]
pub(super) struct Arguments {
    /// Write the shrunk script here if the solution fails
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// How many scripts to try
    #[arg(long, default_value_t = 40, value_parser = value_parser!(u64).range(1..=1_000_000))]
    runs: u64,
    /// How many commands the last and longest script has
    #[arg(long, visible_alias = "length", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u64).range(2..=1_000_000))]
    lines: u64,
    /// How long the program may take over one script
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    options: ScriptOptions,
    /// The solution, which reads a script on standard input
    #[arg(last = true, required = true, value_names = ["PROGRAM", "ARGS"], num_args = 1..)]
    command: Vec<OsString>,
}

impl Arguments {
    /// The scripts grow evenly, up to `lines` commands in the last.
    fn length_of_script(&self, index: u64) -> u64 {
        let growth = self.lines.saturating_sub(FIRST_LENGTH);
        let last_index = self.runs - 1;
        self.lines - growth * (last_index - index) / last_index.max(1)
    }
}

pub(super) fn run(arguments: Arguments) -> Result<ExitCode, String> {
    let Arguments { runs, options, .. } = &arguments;
    let judge = Judge::new(&arguments)?;
    let cannot_run = |error| judge.solution.cannot_run(&error);

    let progress = styled(ProgressBar::new(*runs), "{bar:40} {pos}/{len} scripts");
    let mut usual_time = Duration::ZERO;
    let mut commands = 0;
    for index in 0..*runs {
        let length = arguments.length_of_script(index);
        let seed = options.seed.wrapping_add(index);
        let lines = generate(options.recipe(), seed, length).map_err(|error| error.to_string())?;
        let outcome = judge
            .test(lines.collect(), judge.timeout)
            .map_err(cannot_run)?;
        if outcome.passed() {
            usual_time = usual_time.max(outcome.attempt.time);
            commands += length;
            progress.inc(1);
            continue;
        }
        drop(progress);
        let smallest = judge.shrink(outcome, usual_time).map_err(cannot_run)?;
        let report = judge.report(&smallest);
        let number = index + 1;
        unless_pipe_closed(writeln!(
            io::stdout(),
            "{report}\nShrunk from script {number} of {runs} (seed {seed}, {length} lines)."
        ))?;
        if let Some(path) = &arguments.save {
            write_file(path, &smallest.trial.to_string())?;
        }
        return Ok(ExitCode::FAILURE);
    }
    drop(progress);
    unless_pipe_closed(writeln!(
        io::stdout(),
        "The outputs agree. Scripts: {runs}. Commands: {commands}."
    ))?;
    Ok(ExitCode::SUCCESS)
}

/// A script, and what the solution made of it.
struct Outcome {
    trial: Trial,
    expected: String,
    attempt: Attempt,
    difference: Option<Difference>,
}

impl Outcome {
    fn passed(&self) -> bool {
        self.attempt.ending == Ending::Normal && self.difference.is_none()
    }

    fn fails_like(&self, other: &Self) -> bool {
        !self.passed() && discriminant(&self.attempt.ending) == discriminant(&other.attempt.ending)
    }

    fn sections(&self) -> Vec<Section> {
        let Attempt { output, stderr, .. } = &self.attempt;
        let mut sections = vec![
            Section::new("Script", self.trial.to_string()),
            Section::new("Expected output", &self.expected),
            Section::new("The program's output", output),
        ];
        if self.attempt.ending == Ending::Normal {
            if let Some(difference) = &self.difference {
                sections.extend(explain(&self.trial, difference));
            }
        } else if !stderr.trim().is_empty() {
            sections.push(Section::new("The end of its standard error", stderr));
        }
        sections
    }
}

struct Judge {
    solution: Solution,
    strictness: Strictness,
    timeout: Duration,
}

impl Judge {
    fn new(arguments: &Arguments) -> Result<Self, String> {
        let strictness = if arguments.options.strict {
            Strictness::Exact
        } else {
            Strictness::Lenient
        };
        Ok(Self {
            solution: Solution::new(arguments.command.clone())?,
            strictness,
            timeout: arguments.timeout,
        })
    }

    /// Runs the solution on a script, for at most `limit`.
    fn test(&self, trial: Trial, limit: Duration) -> io::Result<Outcome> {
        let script = trial.to_string();
        let expected = trial.expected_output();
        let attempt = self.solution.attempt(&script, expected.len(), limit)?;
        let difference = self.compare(&expected, &attempt.output);
        Ok(Outcome {
            trial,
            expected,
            attempt,
            difference,
        })
    }

    fn compare(&self, expected: &str, found: &str) -> Option<Difference> {
        let mut expected_lines = expected.split_terminator('\n').map(String::from);
        let mut found_lines = found.split_terminator('\n').map(String::from);
        let difference = first_difference(&mut expected_lines, &mut found_lines, self.strictness);
        if difference.is_some() || self.strictness == Strictness::Lenient || found == expected {
            return difference;
        }
        // The lines are the same, so only the last line feed can be missing.
        let (answer, last_line) = expected.lines().enumerate().last()?;
        let fault = Fault::Line {
            expected: Some(format!("{last_line}\n")),
            found: Some(last_line.into()),
        };
        Some(Difference { answer, fault })
    }

    /// The smallest failure of the same kind that it finds. `usual_time` is the longest that a good
    /// run has taken.
    fn shrink(&self, failure: Outcome, usual_time: Duration) -> io::Result<Outcome> {
        let spinner =
            styled(ProgressBar::new_spinner(), "{spinner} {msg}").with_message("Found a fault.");
        // Waiting the whole time for each hang would take minutes, so only the result gets that.
        let limit = match failure.attempt.ending {
            Ending::TimedOut => self.timeout.min(2 * usual_time + TIME_MARGIN),
            _ => self.timeout,
        };
        let Some(mut smallest) = self.seek_smaller(&failure, limit, &spinner)? else {
            return Ok(failure);
        };
        if limit < self.timeout {
            smallest = self.test(smallest.trial, self.timeout)?;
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
    ) -> io::Result<Option<Outcome>> {
        let deadline = Instant::now() + SHRINKING_TIME;
        let mut result = Ok(None);
        let mut still_fails = |trial: &Trial| {
            if Instant::now() > deadline || result.is_err() {
                return false;
            }
            spinner.tick();
            match self.test(trial.clone(), limit) {
                Ok(outcome) if outcome.fails_like(failure) => {
                    let lines = trial.to_string().lines().count();
                    let message = format!("Found a fault. Shrinking its script: {lines} lines");
                    spinner.set_message(message);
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
        let difference = failure.difference.as_ref();
        let answer = difference.map(|difference| difference.answer);
        shrink(failure.trial.clone(), answer, &mut still_fails);
        result
    }

    fn verdict(&self, ending: Ending) -> String {
        let timeout = self.timeout;
        match ending {
            Ending::Normal => "Wrong answer.".into(),
            Ending::Crashed(status) => format!("Crash: the program ended with {status}."),
            Ending::TimedOut => {
                format!("Time-out: the program was still running after {timeout:?}.")
            }
            Ending::Endless => {
                "Endless output: the program was stopped after printing far too much.".into()
            }
        }
    }

    fn report(&self, failure: &Outcome) -> String {
        let mut report = self.verdict(failure.attempt.ending) + "\n";
        for Section { title, text } in failure.sections() {
            report += &format!("\n{title}:\n{}", indented(&text));
        }
        report
    }
}

/// The start of a text, with nothing in it that a terminal would act on.
fn indented(text: &str) -> String {
    let mut shown = String::new();
    for line in text.lines().take(LINES_SHOWN) {
        let start: String = line.chars().take(CHARACTERS_SHOWN).collect();
        shown += &format!("  {}\n", printable(&start));
    }
    let count = text.lines().count();
    if count == 0 {
        shown += "  (nothing)\n";
    } else if count > LINES_SHOWN {
        shown += &format!("  ({} more lines)\n", count - LINES_SHOWN);
    }
    shown
}
