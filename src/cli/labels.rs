//! `filotto labels`: solves a map, or checks an answer.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Args, Subcommand, value_parser};
use indicatif::ProgressBar;

use super::terminal::{
    Input, catch_interrupts, complain, exit_code, is_interrupted, read_text, seconds, styled,
    unless_pipe_closed, write_file,
};
use crate::budget::{Budget, stopwatch};
use crate::labels::check::{self, Fault, MAX_FAULTS};
use crate::labels::{
    self, Answer, DEFAULT_SIZE, MAX_FILE_BYTES, MAX_SIZE, Map, ParseError, Placing, Solution,
    SolveOptions, svg,
};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
const DEFAULT_SEED: u64 = 1;
const PROGRESS_STEPS: u64 = 1000;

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
    #[arg(long, default_value_t = DEFAULT_SIZE)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_SIZE)))]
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
#[command(after_help = "\
Exit status: 0 if the answer is legal, 1 if it breaks a rule, 2 if a file cannot be read.")]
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

/// Reads a map or an answer, and warns of bytes that are not text.
fn read<T>(
    path: Option<&Path>,
    parse: impl FnOnce(&str) -> Result<T, ParseError>,
) -> Result<T, String> {
    let Input { name, bytes } = Input::open(path)?;
    let mut bytes = bytes.take(MAX_FILE_BYTES as u64 + 1);
    let text = read_text(&mut bytes).map_err(|error| format!("cannot read {name}: {error}"))?;
    if bytes.limit() == 0 {
        let megabytes = MAX_FILE_BYTES / 1_000_000;
        return Err(format!("{name} is over the limit of {megabytes} MB"));
    }
    let parsed = parse(&text).map_err(|parse_error| format!("{name}: {parse_error}"))?;
    let is_damaged = |line: &str| line.contains(char::REPLACEMENT_CHARACTER);
    if let Some(index) = text.lines().position(is_damaged) {
        let line = index + 1;
        complain(format!(
            "{name}: line {line}: not UTF-8; each byte that cannot be read counts as a letter"
        ));
    }
    Ok(parsed)
}

/// Runs the solver with a progress bar. A Ctrl-C that is caught uses up its time.
fn search(map: &Map, seed: u64, time: Duration, nodes: u64) -> Solution {
    let progress = styled(ProgressBar::new(PROGRESS_STEPS), "{bar:40} {msg}");
    let stopwatch = stopwatch(time);
    let clock = || {
        let used = stopwatch();
        let position = (PROGRESS_STEPS as f64 * used) as u64;
        if progress.position() < position {
            progress.set_position(position);
        }
        if is_interrupted() { 1.0 } else { used }
    };
    let budget = Budget {
        nodes,
        clock: Some(&clock),
    };
    let mut report = |solution: &Solution| {
        let count = solution.count();
        progress.set_message(format!("{count} labels, at most {}", solution.bound));
    };
    labels::solve(map, &SolveOptions::default(), seed, budget, &mut report)
}

/// A placing, and what the summary says of it.
struct Labelling {
    placing: Placing,
    verdict: String,
}

impl Solve {
    fn run(self) -> Result<ExitCode, String> {
        self.check_files_differ()?;
        let map = read(self.file.as_deref(), |text| Map::read(text, self.size.size))?;
        catch_interrupts()?;
        let start = Instant::now();
        let Labelling { placing, verdict } = self.label(&map);
        let answer = map.answer(&placing);
        let seconds = start.elapsed().as_secs_f64();

        let text = answer.to_string();
        let saved = match &self.output {
            Some(path) => write_file(path, &text),
            None => Ok(()),
        };
        // An answer that cannot go to its file is not lost.
        if self.output.is_none() || saved.is_err() {
            unless_pipe_closed(io::stdout().write_all(text.as_bytes()))?;
        }
        let _ = writeln!(
            io::stderr(),
            "Labelled {} of {} cities in {seconds:.3} s: {verdict}.",
            answer.count(),
            map.cities.len()
        );
        if let Some(path) = &self.svg {
            write_file(path, &svg::picture(&map, &answer))?;
        }
        saved?;
        Ok(ExitCode::SUCCESS)
    }

    fn check_files_differ(&self) -> Result<(), String> {
        let mut files = Vec::new();
        for path in [&self.file, &self.output, &self.svg].into_iter().flatten() {
            // A file that does not exist yet has no canonical path.
            if let Ok(file) = path.canonicalize().or_else(|_| std::path::absolute(path)) {
                files.push(file);
            }
        }
        for (index, file) in files.iter().enumerate() {
            if files[index + 1..].contains(file) {
                return Err(format!(
                    "{} is given twice; the map, the answer and the picture need a file each",
                    file.display()
                ));
            }
        }
        Ok(())
    }

    fn time_limit(&self) -> Duration {
        match self.time {
            Some(time) => time,
            None if self.iterations.is_some() => Duration::MAX,
            None => DEFAULT_TIME,
        }
    }

    fn label(&self, map: &Map) -> Labelling {
        if self.greedy {
            return Labelling {
                placing: labels::greedy(map),
                verdict: "by the greedy of 1997".into(),
            };
        }
        let nodes = self.iterations.unwrap_or(u64::MAX);
        let solution = search(map, self.seed, self.time_limit(), nodes);
        let mut verdict = format!("upper bound {}", solution.bound);
        if solution.is_optimal() {
            verdict += ", optimal";
        }
        Labelling {
            placing: solution.placing,
            verdict,
        }
    }
}

/// The count against which an answer is scored.
struct BestKnown {
    count: usize,
    is_optimal: bool,
}

impl Check {
    fn run(self) -> Result<ExitCode, String> {
        let map = read(Some(&self.map), |text| Map::read(text, self.size.size))?;
        let answer = read(Some(&self.answer), |text| Answer::read(text, &map))?;
        let faults = check::faults(&map, &answer);
        let report = if faults.is_empty() {
            self.legal_report(&map, answer.count())
        } else {
            fault_report(&map, &faults) + &score_line(answer.count(), 0, false)
        };
        unless_pipe_closed(io::stdout().write_all(report.as_bytes()))?;
        Ok(exit_code(faults.is_empty()))
    }

    /// It is never below `count`, which a legal answer has reached.
    fn best_known(&self, map: &Map, count: usize) -> BestKnown {
        if let Some(best) = self.best {
            return BestKnown {
                count: best.max(count),
                is_optimal: false,
            };
        }
        let solution = search(map, DEFAULT_SEED, DEFAULT_TIME, u64::MAX);
        let count = solution.count().max(count);
        BestKnown {
            count,
            is_optimal: count == solution.bound,
        }
    }

    fn legal_report(&self, map: &Map, count: usize) -> String {
        let cities = map.cities.len();
        let best = self.best_known(map, count);
        let remark = if best.is_optimal {
            ", which is optimal"
        } else {
            ""
        };
        let summary = format!(
            "Legal: {count} of {cities} cities are labelled. The best known is {}{remark}.\n",
            best.count
        );
        summary + &score_line(count, best.count, true)
    }
}

fn fault_report(map: &Map, faults: &[Fault]) -> String {
    let sentences: String = faults
        .iter()
        .map(|&fault| describe(map, fault) + "\n")
        .collect();
    match faults.len() {
        MAX_FAULTS => format!("{sentences}Faults: {MAX_FAULTS} or more.\n"),
        count => format!("{sentences}Faults: {count}.\n"),
    }
}

fn describe(map: &Map, fault: Fault) -> String {
    let name = |city: usize| format!("{} (city {})", map.cities[city].name(), city + 1);
    match fault {
        Fault::NotAtCorner(city) => {
            format!("The label of {} does not touch it at a corner.", name(city))
        }
        Fault::OffMap(city) => format!("The label of {} is not wholly inside the map.", name(city)),
        Fault::Overlap(one, other) => {
            format!("The labels of {} and {} overlap.", name(one), name(other))
        }
        Fault::Covers(label, city) => {
            format!("The label of {} covers {}.", name(label), name(city))
        }
    }
}

fn score_line(count: usize, best_known: usize, is_legal: bool) -> String {
    // It is rounded down to a tenth, so that only the best count shows as 100.
    let score = (10.0 * check::score(count, best_known, is_legal)).floor() / 10.0;
    format!("Score: {score}%\n")
}
