//! Runs `filotto` and a textbook solution as whole processes on the same scripts, and compares
//! them.

mod baseline;
mod workloads;

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use clap::Parser;
use wait4::Wait4;
use workloads::{WORKLOADS, Workload};

/// The Growth column is the ratio of the times at these two sizes.
const SMALL_SIZE: u64 = 100_000;
const LARGE_SIZE: u64 = 1_000_000;

/// Compares filotto's time and peak memory with the baseline's.
#[derive(Parser)]
struct Arguments {
    /// The workloads to run; all of them if none is named
    #[arg(value_parser = WORKLOADS.map(|workload| workload.name))]
    names: Vec<String>,
    /// The seed of the scripts
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many times each program runs; its quickest run counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Only write the scripts, into this folder
    #[arg(long, value_name = "FOLDER")]
    write: Option<PathBuf>,
    /// Be the baseline program
    #[arg(long, hide = true)]
    baseline: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// The least time and the most memory of some runs.
#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    megabytes: f64,
}

impl Cost {
    const UNMEASURED: Self = Self {
        seconds: f64::INFINITY,
        megabytes: 0.0,
    };

    fn include_run(
        &mut self,
        program: &mut Command,
        script: &Path,
        output: &Path,
    ) -> io::Result<()> {
        program
            .stdin(File::open(script)?)
            .stdout(File::create(output)?);
        let start = Instant::now();
        let usage = program.spawn()?.wait4()?;
        self.seconds = self.seconds.min(start.elapsed().as_secs_f64());
        self.megabytes = self.megabytes.max(usage.rusage.maxrss as f64 / 1e6);
        if usage.status.success() {
            Ok(())
        } else {
            Err(io::Error::other(format!("{program:?}: {}", usage.status)))
        }
    }
}

fn write_script(workload: &Workload, size: u64, seed: u64, path: &Path) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    (workload.write)(&mut file, size, &mut fastrand::Rng::with_seed(seed))?;
    writeln!(file, "f")?;
    file.flush()
}

/// Streams both files, since a child's peak memory is never reported as less than its parent's.
fn same_bytes(one: &Path, other: &Path) -> io::Result<bool> {
    let bytes = |path| File::open(path).map(|file| BufReader::new(file).bytes().map(Result::ok));
    Ok(bytes(one)?.eq(bytes(other)?))
}

fn compare(workload: &Workload, arguments: &Arguments, folder: &Path) -> io::Result<()> {
    let script = folder.join("script");
    let our_output = folder.join("ours");
    let their_output = folder.join("theirs");
    let mut filotto = Command::new(env!("CARGO_BIN_EXE_filotto"));
    let mut baseline = Command::new(std::env::current_exe()?);
    baseline.arg("--baseline");

    let mut ours = Cost::UNMEASURED;
    let mut theirs = Cost::UNMEASURED;
    write_script(workload, workload.size, arguments.seed, &script)?;
    for _ in 0..arguments.runs {
        ours.include_run(&mut filotto, &script, &our_output)?;
        theirs.include_run(&mut baseline, &script, &their_output)?;
    }
    if !same_bytes(&our_output, &their_output)? {
        return Err(io::Error::other(format!(
            "the two programs disagree on {}",
            workload.name
        )));
    }

    let mut cost_at = |size| -> io::Result<Cost> {
        let mut cost = Cost::UNMEASURED;
        write_script(workload, size, arguments.seed, &script)?;
        for _ in 0..arguments.runs {
            cost.include_run(&mut filotto, &script, &our_output)?;
        }
        Ok(cost)
    };
    let small = cost_at(SMALL_SIZE)?;
    let large = cost_at(LARGE_SIZE)?;
    println!(
        "| {} | {} | {:.0} ms | {:.0} ms | {:.1} | {:.2} | {:.1} |",
        workload.name,
        workload.size,
        ours.seconds * 1e3,
        theirs.seconds * 1e3,
        theirs.seconds / ours.seconds,
        ours.megabytes / theirs.megabytes,
        large.seconds / small.seconds,
    );
    Ok(())
}

fn main() -> io::Result<()> {
    let arguments = Arguments::parse();
    if arguments.baseline {
        return baseline::main();
    }
    let is_chosen = |workload: &&Workload| {
        arguments.names.is_empty() || arguments.names.iter().any(|name| name == workload.name)
    };
    let chosen = WORKLOADS.iter().filter(is_chosen);
    if let Some(folder) = &arguments.write {
        fs::create_dir_all(folder)?;
        for workload in chosen {
            let path = folder.join(workload.name).with_extension("in");
            write_script(workload, workload.size, arguments.seed, &path)?;
        }
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    println!("| Workload | Size | Filotto | Baseline | Times faster | Memory ratio | Growth |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for workload in chosen {
        compare(workload, &arguments, folder.path())?;
    }
    Ok(())
}
