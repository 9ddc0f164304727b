//! `filotto labels solve` and `check`, for the maps of the contest.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use clap::{Args, value_parser};
use encoding_rs::UTF_8;

use super::{Effort, check_files_differ};
use crate::cli::terminal::{Input, catch_one_interrupt, complain, exit_code, print, write_file};
use crate::labels::contest::check::{self, Fault, MAX_FAULTS};
use crate::labels::contest::{DEFAULT_SIZE, ParseError, svg};
use crate::labels::table::first_damaged_line;
use crate::labels::{self, Answer, MAX_FILE_BYTES, MAX_SIZE, Map, Solution};
use crate::text;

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
pub(in crate::cli) struct Solve {
    /// The map, in the format of MAPS.DAT; standard input if it is left out or is "-"
    file: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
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
pub(in crate::cli) struct Check {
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

/// Reads a map or an answer, and warns of bytes that are not text.
fn read<T>(
    path: Option<&Path>,
    parse: impl FnOnce(&str) -> Result<T, ParseError>,
) -> Result<T, String> {
    let (name, bytes) = Input::read_whole(path, MAX_FILE_BYTES)?;
    let (text, ..) = UTF_8.decode(&bytes);
    let parsed =
        parse(&text).map_err(|error| format!("{name}: {}", text::labels::parse_error(&error)))?;
    if let Some(line) = first_damaged_line(&text) {
        complain(format!(
            "{name}: line {line}: not UTF-8; each byte that cannot be read counts as a letter"
        ));
    }
    Ok(parsed)
}

fn progress(solution: &Solution) -> String {
    format!("{} labels, at most {}", solution.count(), solution.bound)
}

impl Solve {
    pub fn run(self) -> Result<ExitCode, String> {
        let paths = [&self.file, &self.output, &self.svg].into_iter().flatten();
        let remedy = "the map, the answer and the picture need a file each";
        check_files_differ(paths.map(PathBuf::as_path), remedy)?;
        let map = read(self.file.as_deref(), |text| Map::read(text, self.size.size))?;
        let instance = map.instance();
        catch_one_interrupt()?;
        let start = Instant::now();
        let solution = if self.greedy {
            Solution::unproven(&instance, labels::greedy(&instance))
        } else {
            self.effort.search(&instance, progress)
        };
        let verdict = self.verdict(&solution);
        let answer = instance.answer(&solution.placing);
        let seconds = start.elapsed().as_secs_f64();

        let text = answer.to_string();
        let saved = match &self.output {
            Some(path) => write_file(path, &text),
            None => Ok(()),
        };
        // An answer that cannot go to its file is not lost.
        if self.output.is_none() || saved.is_err() {
            print(text)?;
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

    fn verdict(&self, solution: &Solution) -> String {
        if self.greedy {
            "by the greedy of 1997".into()
        } else if solution.is_optimal() {
            format!("upper bound {}, optimal", solution.bound)
        } else {
            format!("upper bound {}", solution.bound)
        }
    }
}

impl Check {
    pub fn run(self) -> Result<ExitCode, String> {
        let map = read(Some(&self.map), |text| Map::read(text, self.size.size))?;
        let answer = read(Some(&self.answer), |text| Answer::read(text, &map))?;
        let faults = check::faults(&map, &answer);
        let report = if faults.is_empty() {
            self.legal_report(&map, answer.count())
        } else {
            fault_report(&map, &faults) + &score_line(answer.count(), 0, false)
        };
        print(report)?;
        Ok(exit_code(faults.is_empty()))
    }

    fn legal_report(&self, map: &Map, count: usize) -> String {
        // It is never below `count`, which a legal answer has reached.
        let mut best = self.best.unwrap_or(0).max(count);
        let mut remark = "";
        if self.best.is_none() {
            let solution = Effort::DEFAULT.search(&map.instance(), progress);
            best = best.max(solution.count());
            if best as u64 == solution.bound {
                remark = ", which is optimal";
            }
        }
        let cities = map.cities.len();
        let summary = format!(
            "Legal: {count} of {cities} cities are labelled. The best known is {best}{remark}.\n"
        );
        summary + &score_line(count, best, true)
    }
}

fn fault_report(map: &Map, faults: &[Fault]) -> String {
    let name = |city: usize| format!("{} (city {})", map.cities[city].name(), city + 1);
    let sentence = |&fault| text::labels::fault_naming(fault, name) + "\n";
    let sentences: String = faults.iter().map(sentence).collect();
    match faults.len() {
        MAX_FAULTS => format!("{sentences}Faults: {MAX_FAULTS} or more.\n"),
        count => format!("{sentences}Faults: {count}.\n"),
    }
}

fn score_line(count: usize, best_known: usize, is_legal: bool) -> String {
    // It is rounded down to a tenth, so that only the best count shows as 100.
    let score = (10.0 * check::score(count, best_known, is_legal)).floor() / 10.0;
    format!("Score: {score}%\n")
}
