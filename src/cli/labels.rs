//! `filotto labels`: solves a map, or checks an answer.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Args, Subcommand, value_parser};
use indicatif::ProgressBar;

use super::{
    Input, catch_interrupts, complain, is_interrupted, read_text, seconds, styled,
    unless_pipe_closed,
};
use crate::budget::{Budget, stopwatch};
use crate::labels::check::{self, Fault, MAX_FAULTS};
use crate::labels::{
    self, Answer, DEFAULT_SIZE, MAX_FILE_BYTES, MAX_SIZE, Map, Misread, Solution, Wishes, svg,
};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(Subcommand)]
pub(super) enum Tool {
    /// Label as many cities as possible
    Solve(Solve),
    /// Check an answer against the rules, and score it as the contest did
    Check(Check),
}

#[derive(Args)]
struct Size {
    /// How many cells the map has along each side
    #[arg(long, default_value_t = DEFAULT_SIZE, value_parser = value_parser!(u32).range(1..=i64::from(MAX_SIZE)))]
    size: u32,
}

#[derive(Args)]
#[command(after_help = "\
A map is the number of cities, then a line 'X Y W H Name' for each, where W and H are the
width and the height of one letter. The answer has the top-left cell of each label, or '-1 -1'.
Ctrl-C stops the search and gives the best answer so far.

Example:
  $ printf '1\\n7 3 1 2 Paarl\\n' | filotto labels solve")]
pub(super) struct Solve {
    /// The map, in the format of MAPS.DAT; standard input if it is left out or is "-"
    file: Option<PathBuf>,
    /// How long to search, unless the answer is proven best sooner [default: 1, or no limit with --iterations]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Search for at most this many steps, some millions a second. With no --time, the answer repeats exactly
    #[arg(long)]
    iterations: Option<u64>,
    /// What its random choices follow
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    size: Size,
    /// Give the answer of the greedy entry of 1997
    #[arg(long, conflicts_with_all = ["time", "iterations", "seed"])]
    greedy: bool,
    /// Write the answer here instead of to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also draw the answer here
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 if the answer is legal, 1 if it breaks a rule, 2 if a file cannot be read."
)]
pub(super) struct Check {
    /// The map, in the format of MAPS.DAT
    map: PathBuf,
    /// The answer, in the format of MAPS.OUT; "-" is standard input
    answer: PathBuf,
    #[command(flatten)]
    size: Size,
    /// The best known count [default: what the solver finds in a second]
    #[arg(long, value_name = "COUNT")]
    best: Option<usize>,
}

pub(super) fn run(tool: Tool) -> Result<ExitCode, String> {
    match tool {
        Tool::Solve(solve) => solve.run(),
        Tool::Check(check) => check.run(),
    }
}

fn read<T>(
    path: Option<&Path>,
    parse: impl FnOnce(&str) -> Result<T, Misread>,
) -> Result<T, String> {
    let Input { name, bytes } = Input::open(path)?;
    let mut bytes = bytes.take(MAX_FILE_BYTES as u64 + 1);
    let text = read_text(&mut bytes).map_err(|error| format!("cannot read {name}: {error}"))?;
    if bytes.limit() == 0 {
        return Err(format!(
            "{name} is over the limit of {} MB",
            MAX_FILE_BYTES / 1_000_000
        ));
    }
    let parsed = parse(&text).map_err(|misread| format!("{name}: {misread}"))?;
    if let Some(index) = text
        .lines()
        .position(|line| line.contains(char::REPLACEMENT_CHARACTER))
    {
        complain(format!(
            "{name}: line {}: not UTF-8; each byte that cannot be read counts as a letter",
            index + 1
        ));
    }
    Ok(parsed)
}

fn write(path: &Path, text: &str) -> Result<(), String> {
    std::fs::write(path, text).map_err(|error| format!("cannot write {}: {error}", path.display()))
}

fn search(map: &Map, seed: u64, time: Duration, nodes: u64) -> Solution {
    let (progress, stopwatch) = (
        styled(ProgressBar::new(1000), "{bar:40} {msg}"),
        stopwatch(time),
    );
    let clock = || {
        let used = stopwatch();
        if progress.position() < (1000.0 * used) as u64 {
            progress.set_position((1000.0 * used) as u64);
        }
        if is_interrupted() { 1.0 } else { used }
    };
    let mut report = |solution: &Solution| {
        progress.set_message(format!(
            "{} labels, at most {}",
            solution.count(),
            solution.bound
        ))
    };
    labels::solve(
        map,
        &Wishes::default(),
        seed,
        Budget {
            nodes,
            clock: Some(&clock),
        },
        &mut report,
    )
}

impl Solve {
    fn run(self) -> Result<ExitCode, String> {
        let whole = |path: &PathBuf| {
            path.canonicalize()
                .or_else(|_| std::path::absolute(path))
                .ok()
        };
        let files = Vec::from_iter(
            [&self.file, &self.output, &self.svg]
                .into_iter()
                .flatten()
                .filter_map(whole),
        );
        if let Some(file) = files
            .iter()
            .find(|&file| files.iter().filter(|&other| other == file).count() > 1)
        {
            return Err(format!(
                "{} is given twice; the map, the answer and the picture need a file each",
                file.display()
            ));
        }
        let map = read(self.file.as_deref(), |text| Map::read(text, self.size.size))?;
        catch_interrupts()?;
        let (start, time) = (
            Instant::now(),
            self.time.unwrap_or(if self.iterations.is_some() {
                Duration::MAX
            } else {
                DEFAULT_TIME
            }),
        );
        let (placing, verdict) = if self.greedy {
            (labels::greedy(&map), "by the greedy of 1997".into())
        } else {
            let solution = search(&map, self.seed, time, self.iterations.unwrap_or(u64::MAX));
            let verdict = format!(
                "upper bound {}{}",
                solution.bound,
                if solution.is_optimal() {
                    ", optimal"
                } else {
                    ""
                }
            );
            (solution.placing, verdict)
        };
        let (answer, seconds) = (map.answer(&placing), start.elapsed().as_secs_f64());
        let saved = self.output.map(|path| write(&path, &answer.to_string()));
        // An answer that cannot go to its file is not lost.
        if saved != Some(Ok(())) {
            unless_pipe_closed(io::stdout().write_all(answer.to_string().as_bytes()))?;
        }
        let _ = writeln!(
            io::stderr(),
            "Labelled {} of {} cities in {seconds:.3} s: {verdict}.",
            answer.count(),
            map.cities.len()
        );
        self.svg
            .map(|path| write(&path, &svg::picture(&map, &answer)))
            .transpose()?;
        saved.transpose().map(|_| ExitCode::SUCCESS)
    }
}

impl Check {
    fn run(self) -> Result<ExitCode, String> {
        let map = read(Some(&self.map), |text| Map::read(text, self.size.size))?;
        let answer = read(Some(&self.answer), |text| Answer::read(text, &map))?;
        let (faults, count, cities) = (
            check::faults(&map, &answer),
            answer.count(),
            map.cities.len(),
        );
        let name = |city: usize| format!("{} (city {})", map.cities[city].name(), city + 1);
        let sentence = |fault: &Fault| match *fault {
            Fault::Adrift(city) => format!(
                "The label of {} does not touch it at a corner.\n",
                name(city)
            ),
            Fault::OffMap(city) => format!(
                "The label of {} is not wholly inside the map.\n",
                name(city)
            ),
            Fault::Overlap(first, second) => format!(
                "The labels of {} and {} overlap.\n",
                name(first),
                name(second)
            ),
            Fault::Covers(label, city) => {
                format!("The label of {} covers {}.\n", name(label), name(city))
            }
        };
        let mut report: String = faults.iter().map(sentence).collect();
        let mut best = self.best.unwrap_or(0);
        report += &match faults.len() {
            0 => {
                let solution = self
                    .best
                    .is_none()
                    .then(|| search(&map, 1, DEFAULT_TIME, u64::MAX));
                best = solution.as_ref().map_or(best, Solution::count).max(count);
                let proven = if solution.is_some_and(|solution| solution.bound == best) {
                    ", which is optimal"
                } else {
                    ""
                };
                format!(
                    "Legal: {count} of {cities} cities are labelled. The best known is {best}{proven}.\n"
                )
            }
            MAX_FAULTS => format!("Faults: {MAX_FAULTS} or more.\n"),
            found => format!("Faults: {found}.\n"),
        };
        // Rounded down, so that only the best count shows as 100.
        let score = (10.0 * check::score(count, best, faults.is_empty())).floor() / 10.0;
        unless_pipe_closed(writeln!(io::stdout(), "{report}Score: {score}%"))?;
        Ok(ExitCode::from(u8::from(!faults.is_empty())))
    }
}
