//! `filotto grade`: judges a whole class's solutions.

mod entry;
mod faults;
mod letters;
mod sheet;
mod template;

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use indicatif::ProgressBar;

use super::judge::{Checker, SpeedResult, SpeedTest, SpeedVerdict, Start, Suite, SuiteOptions};
use super::program::access::{Access, ConfinementOptions};
use super::terminal::{catch_interrupts, exit_code, is_interrupted, print, print_json, styled};
use crate::judge::speed::Operation;
use crate::search::parallel::{every_core, in_parallel};
use entry::Entry;
use letters::{LetterVerdicts, test_letters};
use template::Template;

#[derive(Args)]
#[command(after_help = "\
Each build and each run is confined to a new folder, with no other files of yours and no network.

Examples:
  $ filotto grade --build 'cc -ansi {} -o {out}' --speed --csv class/*.c > marks.csv
  $ filotto grade --run 'python3 {}' --script exam.in class/*.py

Exit status: 0 if every solution passes, 1 if one does not, 2 if they could not be judged.")]
pub(super) struct Arguments {
    /// The solutions: programs, or with --build or --run, source files or folders
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<PathBuf>,
    /// Build each first; {} stands for its file, and {out} for the program to write
    #[arg(long, value_name = "COMMAND", value_parser = Template::parse)]
    build: Option<Template>,
    /// Run each by this command, in which {} and {out} stand for the same
    #[arg(long, value_name = "COMMAND", value_parser = Template::parse)]
    run: Option<Template>,
    /// Test efficiency too, which takes up to a minute for each
    #[arg(long)]
    speed: bool,
    /// Print CSV instead of a table
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Where each distinct fault is saved
    #[arg(long, value_name = "FOLDER", default_value = "faults")]
    save: PathBuf,
    /// How many solutions to judge at once [default: one for each core]
    #[arg(short, long)]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    suite: SuiteOptions,
    #[command(flatten)]
    confinement: ConfinementOptions,
}

const UNTESTED_CASES: &str =
    "\nOnly --strict tries t on a free cell, k = 1, h > n and unusual spellings.\n";

/// All that is found of one solution.
#[derive(Default)]
struct Grade {
    name: String,
    /// Why it was not judged at all.
    obstacle: Option<Obstacle>,
    letters: LetterVerdicts,
    speed: Option<SpeedGrade>,
    remark: Option<String>,
}

enum Obstacle {
    /// With the compiler's complaint.
    BuildFailed(String),
    CannotRun(String),
}

struct SpeedGrade {
    verdict: SpeedVerdict,
    operations: Vec<(SpeedVerdict, &'static str)>,
}

impl Grade {
    fn passes(&self) -> bool {
        !self.fails()
            && self
                .speed
                .as_ref()
                .is_none_or(|speed| speed.verdict == SpeedVerdict::Fine)
    }

    fn fails(&self) -> bool {
        self.obstacle.is_some()
            || self.letters.iter().any(|letter| letter.failure().is_some())
            || self
                .speed
                .as_ref()
                .is_some_and(|speed| speed.verdict.is_failure())
    }
}

struct Grader {
    suite: Suite,
    build: Option<Template>,
    run: Option<Template>,
    tests_speed: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<ExitCode, String> {
    let Arguments {
        programs,
        build,
        run,
        save,
        ..
    } = arguments;
    if run.is_none() && build.as_ref().is_some_and(|build| !build.names_output()) {
        return Err(
            "--build needs {out} for the program to write, such as 'cc {} -o {out}'".into(),
        );
    }
    catch_interrupts()?;
    let words = Vec::from_iter(build.iter().chain(&run).flat_map(Template::words).cloned());
    let access = Access::for_class(&arguments.confinement, &words, &programs)?;
    // All are copied before any runs: a program cannot start while another thread's new process
    // still holds it open for writing.
    let entries = Vec::from_iter(programs.iter().map(|file| Entry::new(file, &access)));
    let grader = Grader {
        suite: Suite::new(arguments.suite)?,
        build,
        run,
        tests_speed: arguments.speed,
    };

    let count = programs.len() as u64;
    let progress = styled(ProgressBar::new(count), "{bar:40} {pos}/{len} solutions");
    progress.tick();
    let jobs = arguments.jobs.map_or_else(every_core, usize::from);
    let grades = in_parallel(count, jobs.min(programs.len()), |index| {
        let grade = grader.grade(&programs[index as usize], &entries[index as usize]);
        progress.inc(1);
        grade
    });
    drop(progress);
    let grades: Vec<Grade> = grades.into_iter().collect::<Result<_, _>>()?;

    if arguments.json {
        print_json(&sheet::json(&grades, &save))?;
    } else if arguments.csv {
        print(sheet::csv(&grades, &save, grader.tests_speed).map_err(|error| error.to_string())?)?;
    } else {
        print(sheet::table(&grades, &save, grader.tests_speed))?;
        if !grader.suite.is_strict() {
            print(UNTESTED_CASES)?;
        }
    }
    faults::save(&grades, &save)?;
    Ok(exit_code(grades.iter().all(Grade::passes)))
}

impl Grader {
    fn grade(&self, file: &Path, entry: &io::Result<Entry>) -> Result<Grade, String> {
        let mut grade = Grade {
            name: file.display().to_string(),
            ..Grade::default()
        };
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                grade.obstacle = Some(Obstacle::CannotRun(format!("cannot copy it: {error}")));
                return Ok(grade);
            }
        };
        if let Some(template) = &self.build
            && let Some(complaint) = entry.build(template)?
        {
            grade.obstacle = Some(Obstacle::BuildFailed(complaint));
            return Ok(grade);
        }
        let solution = entry.program(self.run.as_ref(), self.build.is_some())?;
        let checker = self.suite.checker(solution);
        let has_interpreter = self.run.as_ref().is_some_and(Template::has_fixed_program);
        match self.judge(checker, &mut grade) {
            // A missing interpreter is no student's fault.
            Err(message) if is_interrupted() || has_interpreter => return Err(message),
            Err(message) if self.build.is_none() && self.run.is_none() => {
                let hint = "source files need --build or --run";
                grade.obstacle = Some(Obstacle::CannotRun(format!("{message}; {hint}")));
            }
            Err(message) => grade.obstacle = Some(Obstacle::CannotRun(message)),
            Ok(()) => {}
        }
        Ok(grade)
    }

    fn judge(&self, mut checker: Checker, grade: &mut Grade) -> Result<(), String> {
        grade.letters = test_letters(&self.suite, &mut checker)?;
        grade.remark = checker.remark.take();
        if self.tests_speed {
            grade.speed = Some(grade_speed(&checker, self.suite.seed())?);
        }
        Ok(())
    }
}

fn grade_speed(checker: &Checker, seed: u64) -> Result<SpeedGrade, String> {
    let Start::Ready(test) = SpeedTest::start(checker, seed)? else {
        return Ok(SpeedGrade {
            verdict: SpeedVerdict::Failed,
            operations: Vec::new(),
        });
    };
    let results = test.measure_all(&Vec::from_iter(Operation::ALL), |_| Ok(()))?;
    let named = |result: &SpeedResult| (result.verdict(), result.operation.name);
    Ok(SpeedGrade {
        verdict: SpeedVerdict::of_all(&results),
        operations: results.iter().map(named).collect(),
    })
}
