//! Measures `filotto labels solve`, as a whole process. Every answer goes through `filotto labels check`.

mod highs;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::{Parser, Subcommand};
use fastrand::Rng;
use wait4::Wait4;

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    kind: Kind,
    /// Cargo passes this
    #[arg(long, hide = true, global = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Kind {
    /// The count and the bound in a second, beside the greedy's and HiGHS's
    Maps {
        maps: Vec<PathBuf>,
        /// A Python that has highspy
        #[arg(long)]
        python: Option<PathBuf>,
        /// Seconds for HiGHS
        #[arg(long, default_value_t = 60)]
        their_time: u32,
    },
    /// How time and memory grow from 10,000 cities to 100,000, scattered with the density and the labels of a map
    Growth { like: PathBuf },
    /// How long it takes with 1000 long names crowded into small areas
    Crowded,
}

struct Run {
    count: usize,
    summary: String,
    time: Duration,
    memory: u64,
}

fn solve(map: &Path, size: u32, options: &[&str]) -> io::Result<Run> {
    let answer = tempfile::NamedTempFile::new()?;
    let tool = |name: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_filotto"));
        command
            .args(["labels", name, "--size", &size.to_string()])
            .arg(map);
        command
    };
    let (start, mut summary) = (Instant::now(), String::new());
    let mut process = tool("solve")
        .arg("--output")
        .arg(answer.path())
        .args(options)
        .stderr(Stdio::piped())
        .spawn()?;
    process
        .stderr
        .take()
        .expect("piped")
        .read_to_string(&mut summary)?;
    let (memory, time) = (process.wait4()?.rusage.maxrss, start.elapsed());
    if !tool("check")
        .arg(answer.path())
        .args(["--best", "0"])
        .output()?
        .status
        .success()
    {
        return Err(io::Error::other(format!(
            "the answer for {} is not legal: {summary}",
            map.display()
        )));
    }
    let count = std::fs::read_to_string(answer.path())?
        .lines()
        .filter(|&line| line != "-1 -1")
        .count();
    Ok(Run {
        count,
        summary: summary
            .split_once(": ")
            .unwrap_or_default()
            .1
            .trim()
            .trim_end_matches('.')
            .into(),
        time,
        memory,
    })
}

fn written(count: usize, line: impl FnMut() -> String) -> io::Result<tempfile::TempPath> {
    let path = tempfile::NamedTempFile::new()?.into_temp_path();
    std::fs::write(
        &path,
        std::iter::once(format!("{count}\n"))
            .chain(std::iter::repeat_with(line).take(count))
            .collect::<String>(),
    )?;
    Ok(path)
}

fn growth(like: &Path) -> io::Result<()> {
    let (text, mut rng) = (std::fs::read_to_string(like)?, Rng::with_seed(1));
    let labels: Vec<&str> = text
        .lines()
        .filter_map(|line| line.splitn(3, ' ').nth(2))
        .collect();
    let mut measure = |cities: usize| -> io::Result<Run> {
        let size = (1000.0 * (cities as f64 / labels.len() as f64).sqrt()) as u32;
        let map = written(cities, || {
            format!(
                "{} {} {}\n",
                rng.u32(..size),
                rng.u32(..size),
                labels[rng.usize(..labels.len())]
            )
        })?;
        let (long, mut limit) = (solve(&map, size, &["--time", "20"])?, 0.002);
        loop {
            let run = solve(&map, size, &["--time", &limit.to_string()])?;
            if run.count * 100 >= long.count * 99 {
                println!(
                    "{cities} cities: {} in {:.2?} ({}); within 1% in {:.2?}, with {} MB",
                    long.count,
                    long.time,
                    long.summary,
                    run.time,
                    run.memory >> 20
                );
                return Ok(run);
            }
            limit *= 1.2;
        }
    };
    let (small, large) = (measure(10_000)?, measure(100_000)?);
    println!(
        "Time grows {:.1}-fold, and memory {:.1}-fold",
        large.time.div_duration_f64(small.time),
        large.memory as f64 / small.memory as f64
    );
    Ok(())
}

fn crowded() -> io::Result<()> {
    let mut rng = Rng::with_seed(1);
    for side in [1, 10, 30, 100, 300] {
        let map = written(1000, || {
            format!(
                "{} {} 1 {} {}\n",
                400 + rng.u32(..side),
                400 + rng.u32(..side),
                rng.u32(1..4),
                "n".repeat(rng.usize(100..=200))
            )
        })?;
        let Run {
            count,
            summary,
            time,
            ..
        } = solve(&map, 1000, &[])?;
        println!("{side} × {side} cells: {count} ({summary}) in {time:.3?}");
    }
    Ok(())
}

fn main() -> io::Result<()> {
    match Arguments::parse().kind {
        Kind::Growth { like } => growth(&like),
        Kind::Crowded => crowded(),
        Kind::Maps {
            maps,
            python,
            their_time,
        } => maps.iter().try_for_each(|map| {
            let (
                Run {
                    count,
                    summary,
                    time,
                    ..
                },
                greedy,
            ) = (
                solve(map, 1000, &[])?,
                solve(map, 1000, &["--greedy"])?.count,
            );
            print!(
                "{}: greedy {greedy}; Filotto {count} ({summary}) in {time:.3?}",
                map.file_stem().unwrap_or_default().display()
            );
            if let Some(python) = &python {
                let [best, bound, seconds] =
                    highs::solve(python, &std::fs::read_to_string(map)?, their_time)?;
                print!(
                    "; HiGHS {best:.0} (upper bound {:.0}) in {seconds:.3} s, {:.0} times as long",
                    (bound + 1e-6).floor(),
                    seconds / time.as_secs_f64()
                );
            }
            println!();
            Ok(())
        }),
    }
}
