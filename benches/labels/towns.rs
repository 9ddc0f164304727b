//! Measures `filotto labels place`, as a whole process and without leaders, by the labels that it writes.

use std::io;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use filotto::labels::chart::{Chart, Layout, Style};
use filotto::labels::table::{Columns, Reading, Table};
use filotto::text;
use serde::Deserialize;
use tempfile::NamedTempFile;

use crate::highs;
use crate::process::{self, Usage};

/// A map is this many pixels wide for the square root of its points, but no less than by default.
const WIDTH_PER_ROOT: f64 = 30.0;

#[derive(Deserialize)]
struct Label {
    weight: u64,
}

struct Run {
    names: usize,
    weight: u64,
    usage: Usage,
}

impl Run {
    /// What the solver says of its weight and its bound.
    fn verdict(&self) -> &str {
        let (_, rest) = self.usage.summary.split_once(" s: ").unwrap_or_default();
        rest.split('.').next().unwrap_or_default()
    }
}

pub fn width_for(points: usize) -> u32 {
    Style::DEFAULT
        .width
        .max((WIDTH_PER_ROOT * (points as f64).sqrt()) as u32)
}

fn place(table: &Path, width: u32, options: &[&str]) -> io::Result<Run> {
    let output = NamedTempFile::with_suffix(".csv")?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_filotto"));
    command
        .args([
            "labels",
            "place",
            "--no-leaders",
            "--width",
            &width.to_string(),
        ])
        .args(options);
    command.arg(table).arg("--output").arg(output.path());
    let usage = process::measure(&mut command)?;
    let labels: Vec<Label> = csv::Reader::from_path(&output)?
        .deserialize()
        .collect::<Result<_, _>>()?;
    Ok(Run {
        names: labels.len(),
        weight: labels.iter().map(|label| label.weight).sum(),
        usage,
    })
}

fn gain(ours: f64, theirs: f64) -> String {
    format!("{:+.1}%", 100.0 * (ours / theirs - 1.0))
}

pub fn read_chart(path: &Path) -> io::Result<Chart> {
    let table = Table::read(&std::fs::read_to_string(path)?, &[])
        .map_err(|error| io::Error::other(text::chart::table_error(&error)))?;
    let import = table.import(Reading::of(Columns::OF_TOWNS));
    Ok(import
        .map_err(|number| io::Error::other(format!("{number:?}")))?
        .chart)
}

/// Prints a line for one table, with HiGHS's figures if there is a Python to run it.
pub fn compare(path: &Path, python: Option<&Path>, their_time: u32) -> io::Result<()> {
    let mut chart = read_chart(path)?;
    chart.style.leaders = false;
    let width = width_for(chart.points.len());
    chart.style.width = width;
    let ours = place(path, width, &[])?;
    let greedy = place(path, width, &["--greedy"])?;
    print!(
        "{}, {width} wide: {} names, {} in {:.3?}; over the greedy {} in weight and {} in names",
        path.file_stem().unwrap_or_default().display(),
        ours.names,
        ours.verdict(),
        ours.usage.time,
        gain(ours.weight as f64, greedy.weight as f64),
        gain(ours.names as f64, greedy.names as f64),
    );
    if let Some(python) = python {
        let theirs = highs::solve(python, &Layout::of(&chart).instance, their_time)?;
        print!(
            "; HiGHS {:.0} (upper bound {:.0}) in {:.2} s, of which Filotto has {:.3}%",
            theirs.weight,
            theirs.bound,
            theirs.seconds,
            100.0 * ours.weight as f64 / theirs.weight
        );
    }
    println!();
    Ok(())
}

/// Points at random in a square of this side, with populations by Zipf's law.
fn write_table(points: usize, side: f64, rng: &mut Rng) -> io::Result<NamedTempFile> {
    // Two corners hold the frame, however small the square is.
    let mut text = String::from("name,x,y,population\nA,0,0,1\nB,1,1,1\n");
    for rank in 1..points - 1 {
        let name = String::from_iter((0..rng.usize(4..14)).map(|_| rng.lowercase()));
        let [x, y] = [rng.f64(), rng.f64()].map(|share| 0.5 + side * (share - 0.5));
        text += &format!("{name},{x:.6},{y:.6},{}\n", 100_000_000 / (rank + 100));
    }
    let file = NamedTempFile::new()?;
    std::fs::write(&file, text)?;
    Ok(file)
}

/// The first run that comes close to the weight of a long one.
fn time_to_come_close(points: usize, rng: &mut Rng) -> io::Result<Usage> {
    let table = write_table(points, 1.0, rng)?;
    let width = width_for(points);
    let long = place(table.path(), width, &["--time", "30"])?;
    println!("{points} points: {} in 30 s", long.verdict());
    process::usage_to_come_close(long.weight, |limit| {
        let run = place(table.path(), width, &["--time", limit])?;
        Ok((run.weight, run.usage))
    })
}

pub fn growth() -> io::Result<()> {
    let mut rng = Rng::with_seed(1);
    process::print_growth(|points| time_to_come_close(points, &mut rng))
}

pub fn crowded() -> io::Result<()> {
    let mut rng = Rng::with_seed(1);
    for side in [0.0, 0.01, 0.1, 1.0] {
        let table = write_table(200_000, side, &mut rng)?;
        let run = place(table.path(), width_for(200_000), &[])?;
        println!(
            "200,000 points on {side} of the width: {} names in {:.3?}, with {} MB",
            run.names,
            run.usage.time,
            run.usage.peak_bytes >> 20
        );
    }
    Ok(())
}
