//! `filotto judge`: tries a solution on random scripts, and shrinks the first that it fails on.

use std::ffi::OsString;
use std::io::{self, Write as _};
use std::mem::discriminant;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::ProgressBar;

use super::generate::Scripts;
use super::solution::{Attempt, Ending, Solution};
use super::{printable, seconds, styled, unless_pipe_closed};
use crate::judge::{
    Difference, Fault, Strictness, Trial, explain, first_difference, generate, shrink,
};

/// The first script is this short, since a fault that shows there is quick to shrink.
const SHORTEST: u64 = 30;
const SHRINKING_TIME: Duration = Duration::from_secs(30);
const LINES_SHOWN: usize = 40;

#[derive(Args)]
#[command(after_help = "\
By default the comparison ignores line endings, trailing space and the spacing of a list's first line.
With --strict it is exact.

Example:
  $ filotto judge --save failing.in -- python3 solution.py

Exit status: 0 if every output agrees, 1 if one does not, 2 if the program could not be run.")]
pub(super) struct Arguments {
    /// Write the shrunk script here if the solution fails
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// How many scripts to try
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    runs: u64,
    /// How many commands the last and longest script has
    #[arg(long, visible_alias = "length", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(2..=1_000_000))]
    lines: u64,
    /// How long the program may take over one script
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    scripts: Scripts,
    /// The solution, which reads a script on standard input
    #[arg(last = true, required = true, value_names = ["PROGRAM", "ARGS"], num_args = 1..)]
    command: Vec<OsString>,
}

/// A script, and what the solution made of it.
struct Hearing {
    trial: Trial,
    expected: String,
    attempt: Attempt,
    difference: Option<Difference>,
}

impl Hearing {
    fn passed(&self) -> bool {
        self.attempt.ending == Ending::Normal && self.difference.is_none()
    }

    fn fails_like(&self, other: &Self) -> bool {
        !self.passed() && discriminant(&self.attempt.ending) == discriminant(&other.attempt.ending)
    }
}

struct Judge {
    solution: Solution,
    strictness: Strictness,
    timeout: Duration,
}

impl Judge {
    fn hear(&self, trial: Trial, limit: Duration) -> io::Result<Hearing> {
        let expected = trial.answers();
        let attempt = self
            .solution
            .attempt(&trial.to_string(), expected.len(), limit)?;
        let [mut right, mut found] =
            [&expected, &attempt.output].map(|text| text.split_terminator('\n').map(String::from));
        let difference = first_difference(&mut right, &mut found, self.strictness).or_else(|| {
            let last = expected
                .lines()
                .last()
                .filter(|_| self.strictness == Strictness::Exact && attempt.output != expected)?;
            let fault = Fault::Line {
                expected: Some(format!("{last}\n")),
                found: Some(last.into()),
            };
            Some(Difference {
                answer: expected.lines().count() - 1,
                fault,
            })
        });
        Ok(Hearing {
            trial,
            expected,
            attempt,
            difference,
        })
    }

    /// The smallest failure of the same kind that it finds. `usual_time` is the longest that a good run has taken.
    fn shrink(
        &self,
        failure: Hearing,
        usual_time: Duration,
        progress: &ProgressBar,
    ) -> io::Result<Hearing> {
        // Waiting the whole time for each hang would take minutes, so only the result is given that.
        let limit = match failure.attempt.ending {
            Ending::TimedOut => self
                .timeout
                .min(2 * usual_time + Duration::from_millis(250)),
            _ => self.timeout,
        };
        let (deadline, mut smallest, mut error) = (Instant::now() + SHRINKING_TIME, None, None);
        let answer = failure
            .difference
            .as_ref()
            .map(|difference| difference.answer);
        shrink(failure.trial.clone(), answer, &mut |trial| {
            if Instant::now() > deadline || error.is_some() {
                return false;
            }
            progress.tick();
            let hearing = self
                .hear(trial.clone(), limit)
                .map_err(|cause| error = Some(cause));
            let Some(hearing) = hearing.ok().filter(|hearing| hearing.fails_like(&failure)) else {
                return false;
            };
            progress.set_message(format!(
                "Found a fault. Shrinking its script: {} lines",
                trial.to_string().lines().count()
            ));
            smallest = Some(hearing);
            true
        });
        let smallest = match (error, smallest) {
            (Some(error), _) => return Err(error),
            (None, Some(hearing)) if limit < self.timeout => {
                Some(self.hear(hearing.trial, self.timeout)?)
            }
            (None, smallest) => smallest,
        };
        Ok(smallest
            .filter(|hearing| hearing.fails_like(&failure))
            .unwrap_or(failure))
    }

    fn report(
        &self,
        Hearing {
            trial,
            expected,
            attempt,
            difference,
        }: &Hearing,
    ) -> String {
        let verdict = match attempt.ending {
            Ending::Normal => "Wrong answer.".into(),
            Ending::Crashed(status) => format!("Crash: the program ended with {status}."),
            Ending::TimedOut => format!(
                "Time-out: the program was still running after {:?}.",
                self.timeout
            ),
            Ending::Endless => {
                "Endless output: the program was stopped after printing far too much.".into()
            }
        };
        let texts = [
            ("Script", &trial.to_string()),
            ("Expected output", expected),
            ("The program's output", &attempt.output),
        ];
        let mut sections = Vec::from(texts.map(|(title, text)| (title.to_owned(), text.clone())));
        if attempt.ending != Ending::Normal && !attempt.stderr.trim().is_empty() {
            sections.push((
                "The end of its standard error".into(),
                attempt.stderr.clone(),
            ));
        } else if let (Ending::Normal, Some(difference)) = (attempt.ending, difference) {
            sections.extend(explain(trial, difference));
        }
        sections
            .iter()
            .fold(verdict + "\n", |report, (title, text)| {
                format!("{report}\n{title}:\n{}", indented(text))
            })
    }
}

/// The start of a text, with nothing in it that a terminal would act on.
fn indented(text: &str) -> String {
    let shown = text
        .lines()
        .take(LINES_SHOWN)
        .map(|line| printable(&line.chars().take(200).collect::<String>()));
    let note = match text.lines().count() {
        0 => Some("(nothing)".into()),
        count => (count > LINES_SHOWN).then(|| format!("({} more lines)", count - LINES_SHOWN)),
    };
    shown
        .chain(note)
        .map(|line| format!("  {line}\n"))
        .collect()
}

pub(super) fn run(
    Arguments {
        save,
        runs,
        lines,
        timeout,
        scripts,
        command,
    }: Arguments,
) -> Result<ExitCode, String> {
    let strictness = if scripts.strict {
        Strictness::Exact
    } else {
        Strictness::Lenient
    };
    let judge = Judge {
        solution: Solution::new(command)?,
        strictness,
        timeout,
    };
    let cannot_run = |error| judge.solution.cannot_run(&error);

    let progress = styled(ProgressBar::new(runs), "{bar:40} {pos}/{len} scripts");
    let (mut usual_time, mut commands) = (Duration::ZERO, 0);
    for run in 0..runs {
        let shortest = SHORTEST.min(lines);
        let length = lines
            - (u128::from(lines - shortest) * u128::from(runs - 1 - run)
                / u128::from(runs - 1).max(1)) as u64;
        let seed = scripts.seed.wrapping_add(run);
        let trial = generate(scripts.recipe(), seed, length)
            .map_err(|error| error.to_string())?
            .collect();
        let hearing = judge.hear(trial, timeout).map_err(cannot_run)?;
        if hearing.passed() {
            (usual_time, commands) = (usual_time.max(hearing.attempt.time), commands + length);
            progress.inc(1);
            continue;
        }
        drop(progress);
        let spinner =
            styled(ProgressBar::new_spinner(), "{spinner} {msg}").with_message("Found a fault.");
        let smallest = judge
            .shrink(hearing, usual_time, &spinner)
            .map_err(cannot_run)?;
        drop(spinner);
        let report = judge.report(&smallest);
        unless_pipe_closed(writeln!(
            io::stdout(),
            "{report}\nShrunk from script {} of {runs} (seed {seed}, {length} lines).",
            run + 1
        ))?;
        if let Some(path) = save {
            let written = std::fs::write(&path, smallest.trial.to_string());
            written.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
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
