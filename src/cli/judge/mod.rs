//! `filotto judge`: tries a solution on scripts, and shrinks the first that it fails on.

mod checker;
mod drawing;
mod explanation;
mod outcome;
mod speed;
mod speed_report;
mod suite;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use indicatif::ProgressBar;
use serde_json::json;

use super::generate::operation_parser;
use super::program::{Folder, Program, paths::from_anywhere};
use super::terminal::{exit_code, print, print_json, styled, write_file};
use crate::judge::speed::Operation;
pub(super) use {
    checker::Checker,
    outcome::{Outcome, Verdict},
    speed::{SpeedResult, SpeedTest, SpeedVerdict, Start},
    suite::{Suite, SuiteOptions},
};

#[derive(Args)]
#[command(after_help = "\
By default the comparison ignores line endings, trailing space and the spacing of a list's \
first line.
With --strict it is exact, and the program must exit with 0.
Each run has a new folder, with links to what is in the current one. The program is taken to be \
your own, and has your rights; 'filotto grade' confines other people's.

Examples:
  $ filotto judge --save failing.in -- python3 solution.py
  $ filotto judge --speed -- ./solution

Exit status: 0 if the program passes, 1 if it fails, 2 if it could not be run or measured.")]
pub(super) struct Arguments {
    #[command(flatten)]
    output: Output,
    /// Test how the program's time grows with the number of stones
    #[arg(long)]
    #[arg(conflicts_with_all = ["scripts", "runs", "lines", "size", "players", "win_length", "large"])]
    speed: bool,
    /// Test the speed of this operation alone; it may be given several times
    #[arg(long = "operation", value_name = "NAME", requires = "speed", value_parser = operation_parser())]
    operations: Vec<&'static Operation>,
    #[command(flatten)]
    suite: SuiteOptions,
    /// The solution, which reads a script on standard input
    #[arg(last = true, required = true, value_names = ["PROGRAM", "ARGS"], num_args = 1..)]
    command: Vec<OsString>,
}

/// Where the result goes.
#[derive(Args)]
struct Output {
    /// Write the shrunk script here if the solution fails
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write a failure here as one JSON file, which the page opens at the difference
    #[arg(long, value_name = "FILE")]
    save_failure: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long = "json")]
    is_json: bool,
}

impl Output {
    fn save(&self, failure: &Outcome) -> Result<(), String> {
        if let Some(path) = &self.save {
            write_file(path, &failure.trial.to_string())?;
        }
        if let Some(path) = &self.save_failure {
            write_file(path, &failure.to_file().to_json())?;
        }
        Ok(())
    }

    /// `source` is the script that it was shrunk from.
    fn report_failure(&self, failure: &Outcome, source: Option<&str>) -> Result<ExitCode, String> {
        if self.is_json {
            print_json(
                &json!({ "verdict": failure.verdict.word(), "source": source, "failure": failure.to_json() }),
            )?;
        } else {
            let origin = source.map(|source| format!("\nShrunk from {source}.\n"));
            print(failure.report() + &origin.unwrap_or_default())?;
        }
        self.save(failure)?;
        Ok(ExitCode::FAILURE)
    }
}

pub(super) fn run(arguments: Arguments) -> Result<ExitCode, String> {
    let output = arguments.output;
    let suite = Suite::new(arguments.suite)?;
    let words = arguments.command.iter().map(|word| from_anywhere(word));
    let mut solution = Program::new(words.collect())?;
    solution.folder = Folder::NewLike(".".into());
    let checker = suite.checker(solution);
    if !arguments.speed {
        return judge_answers(&suite, checker, &output);
    }
    let is_chosen = |operation: &&Operation| {
        let chosen = &arguments.operations;
        chosen.is_empty() || chosen.iter().any(|one| one.name == operation.name)
    };
    let operations: Vec<&Operation> = Operation::ALL.iter().filter(is_chosen).collect();
    judge_speed(&operations, suite.seed(), checker, &output)
}

fn judge_answers(suite: &Suite, mut checker: Checker, output: &Output) -> Result<ExitCode, String> {
    let scripts = suite.script_count();
    let progress = styled(ProgressBar::new(scripts), "{bar:40} {pos}/{len} scripts");
    let mut commands = 0;
    for case in suite.cases() {
        let case = case?;
        commands += case.trial.verbs().count();
        if let Some(failure) = checker.failure_on(case.trial)? {
            drop(progress);
            let spinner = styled(ProgressBar::new_spinner(), "{spinner} {msg}")
                .with_message("Found a fault.");
            let smallest = checker.shrink(failure, &spinner)?;
            drop(spinner);
            return output.report_failure(&smallest, Some(&case.source));
        }
        progress.inc(1);
    }
    drop(progress);
    let verdict = Verdict::Right;
    if output.is_json {
        print_json(
            &json!({ "verdict": verdict.word(), "scripts": scripts, "commands": commands, "remark": checker.remark }),
        )?;
    } else {
        let remark = checker
            .remark
            .map(|remark| remark + "\n")
            .unwrap_or_default();
        print(format!(
            "{verdict} Scripts: {scripts}. Commands: {commands}.\n{remark}"
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn judge_speed(
    operations: &[&'static Operation],
    seed: u64,
    checker: Checker,
    output: &Output,
) -> Result<ExitCode, String> {
    let test = match SpeedTest::start(&checker, seed)? {
        Start::Ready(test) => test.beside_filotto()?,
        Start::FailsOnEmptyScript(failure) => return output.report_failure(&failure, None),
    };
    let progress = styled(
        ProgressBar::new(operations.len() as u64),
        "{bar:40} {pos}/{len} operations",
    );
    let results = test.measure_all(operations, |result| {
        progress.inc(1);
        if output.is_json {
            return Ok(());
        }
        progress.suspend(|| print(speed_report::section(result, seed)))
    })?;
    drop(progress);

    let verdict = SpeedVerdict::of_all(&results);
    if output.is_json {
        print_json(&speed_report::to_json(&results))?;
    } else {
        print(speed_report::summary(&results))?;
    }
    if let Some(failure) = results.iter().find_map(|result| result.failure.as_ref()) {
        output.save(failure)?;
    }
    if verdict == SpeedVerdict::Unmeasured {
        return Err(
            "the program's speed could not be measured in the time; try one --operation".into(),
        );
    }
    Ok(exit_code(verdict == SpeedVerdict::Fine))
}
