//! Measures `filotto labels solve`, as a whole process. Every answer goes through
//! `filotto labels check`.

use std::io;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use filotto::labels::Map;
use filotto::text;
use tempfile::{NamedTempFile, TempPath};

use crate::highs;
use crate::process::{self, Usage};

const USUAL_SIZE: u32 = 1000;
const LARGEST_SIZE: u32 = 1_000_000;
/// HiGHS's bound may be this far below a whole number through rounding alone.
const ROUNDING: f64 = 1e-6;

struct Run {
    count: usize,
    /// What the solver says of its bound.
    verdict: String,
    usage: Usage,
}

fn labels_command(tool: &str, map: &Path, size: u32) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_filotto"));
    command.args(["labels", tool, "--size", &size.to_string()]);
    command.arg(map);
    command
}

fn is_legal(map: &Path, size: u32, answer: &Path) -> io::Result<bool> {
    // With a best count given, the checker does not run the solver.
    let output = labels_command("check", map, size)
        .arg(answer)
        .args(["--best", "0"])
        .output()?;
    Ok(output.status.success())
}

fn solve(map: &Path, size: u32, options: &[&str]) -> io::Result<Run> {
    let answer = NamedTempFile::new()?;
    let mut command = labels_command("solve", map, size);
    command.arg("--output").arg(answer.path()).args(options);
    let usage = process::measure(&mut command)?;
    let summary = &usage.summary;

    if !is_legal(map, size, answer.path())? {
        let message = format!("the answer for {} is not legal: {summary}", map.display());
        return Err(io::Error::other(message));
    }
    let labels = std::fs::read_to_string(answer.path())?;
    let (_, verdict) = summary.split_once(": ").unwrap_or_default();
    Ok(Run {
        count: labels.lines().filter(|&line| line != "-1 -1").count(),
        verdict: verdict.trim().trim_end_matches('.').into(),
        usage,
    })
}

/// Writes a temporary map. `next_city` gives each of its lines.
fn write_map(cities: usize, mut next_city: impl FnMut() -> String) -> io::Result<TempPath> {
    let mut text = format!("{cities}\n");
    for _ in 0..cities {
        text += &next_city();
        text.push('\n');
    }
    let path = NamedTempFile::new()?.into_temp_path();
    std::fs::write(&path, text)?;
    Ok(path)
}

/// The first run that comes within 1% of a long one, on a random map. `labels` has the `W H Name`
/// of each city of a map of the usual size, whose density is kept.
fn time_to_come_close(cities: usize, labels: &[&str], rng: &mut Rng) -> io::Result<Usage> {
    let size = (f64::from(USUAL_SIZE) * (cities as f64 / labels.len() as f64).sqrt()) as u32;
    let map = write_map(cities, || {
        let x = rng.u32(..size);
        let y = rng.u32(..size);
        let label = labels[rng.usize(..labels.len())];
        format!("{x} {y} {label}")
    })?;
    let long = solve(&map, size, &["--time", "20"])?;
    println!(
        "{cities} cities: {} in {:.2?} ({})",
        long.count, long.usage.time, long.verdict
    );
    process::usage_to_come_close(long.count as u64, |limit| {
        let run = solve(&map, size, &["--time", limit])?;
        Ok((run.count as u64, run.usage))
    })
}

pub fn growth(like: &Path) -> io::Result<()> {
    let text = std::fs::read_to_string(like)?;
    let labels: Vec<&str> = text
        .lines()
        .filter_map(|line| line.splitn(3, ' ').nth(2))
        .collect();
    let mut rng = Rng::with_seed(1);
    process::print_growth(|cities| time_to_come_close(cities, &labels, &mut rng))
}

pub fn crowded() -> io::Result<()> {
    let mut rng = Rng::with_seed(1);
    for side in [1, 10, 30, 100, 300] {
        let map = write_map(1000, || {
            let x = 400 + rng.u32(..side);
            let y = 400 + rng.u32(..side);
            let height = rng.u32(1..4);
            let name = "n".repeat(rng.usize(100..=200));
            format!("{x} {y} 1 {height} {name}")
        })?;
        let run = solve(&map, USUAL_SIZE, &[])?;
        println!(
            "{side} × {side} cells: {} ({}) in {:.3?}",
            run.count, run.verdict, run.usage.time
        );
    }
    let mut letter_sizes = ["100000 1", "1 200000"].into_iter().cycle();
    let map = write_map(200_000, || {
        let letter_size = letter_sizes.next().expect("it is endless");
        format!(
            "{} {} {letter_size} A",
            rng.u32(..LARGEST_SIZE),
            rng.u32(..LARGEST_SIZE)
        )
    })?;
    let run = solve(&map, LARGEST_SIZE, &[])?;
    println!(
        "200,000 crossing labels: {} ({}) in {:.3?}",
        run.count, run.verdict, run.usage.time
    );
    Ok(())
}

/// Prints a line for one map, with HiGHS's figures if there is a Python to run it.
pub fn compare(map: &Path, python: Option<&Path>, their_time: u32) -> io::Result<()> {
    let ours = solve(map, USUAL_SIZE, &[])?;
    let greedy = solve(map, USUAL_SIZE, &["--greedy"])?;
    let name = map.file_stem().unwrap_or_default().display();
    print!(
        "{name}: greedy {}; Filotto {} ({}) in {:.3?}",
        greedy.count, ours.count, ours.verdict, ours.usage.time
    );
    if let Some(python) = python {
        let map = Map::read(&std::fs::read_to_string(map)?, USUAL_SIZE)
            .map_err(|error| io::Error::other(text::labels::parse_error(&error)))?;
        let theirs = highs::solve(python, &map.instance(), their_time)?;
        print!(
            "; HiGHS {:.0} (upper bound {:.0}) in {:.3} s, {:.0} times as long",
            theirs.weight,
            (theirs.bound + ROUNDING).floor(),
            theirs.seconds,
            theirs.seconds / ours.usage.time.as_secs_f64()
        );
    }
    println!();
    Ok(())
}
