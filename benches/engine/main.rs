//! Runs `filotto`, a textbook solution and a floor as whole processes on the same scripts, and
//! compares them.

mod baseline;
mod floor;
mod measure;
mod mixes;
mod shapes;
mod workloads;

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use clap::Parser;
use fastrand::Rng;
use measure::{Programs, write_script};
use mixes::Mix;
use workloads::{WORKLOADS, Workload, melee_of};

/// The Growth column is the ratio of the times at these two sizes.
const SMALL_SIZE: u64 = 100_000;
const LARGE_SIZE: u64 = 1_000_000;
/// A mix that the baseline finishes sooner is too short to compare.
const SHORTEST_SECONDS: f64 = 0.1;

/// Compares filotto's time and peak memory with the baseline's.
#[derive(Parser)]
struct Arguments {
    /// The workloads to run; all of them if none is named
    #[arg(value_parser = WORKLOADS.map(|workload| workload.name))]
    names: Vec<String>,
    /// Run this many random mixes instead, with one seed after another
    #[arg(long, value_name = "COUNT", conflicts_with = "names")]
    mixes: Option<u64>,
    /// Run melee instead, with each of these numbers of players
    #[arg(long, value_name = "K,K…", value_delimiter = ',', conflicts_with_all = ["names", "mixes", "write"])]
    players: Vec<NonZeroU64>,
    /// The seed of the scripts
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many times each program runs; its quickest run counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Compare with this program, such as an earlier filotto, instead of the baseline
    #[arg(long, value_name = "PROGRAM")]
    against: Option<PathBuf>,
    /// Only write the scripts, into this folder
    #[arg(long, value_name = "FOLDER")]
    write: Option<PathBuf>,
    /// Be the baseline program
    #[arg(long, hide = true)]
    baseline: bool,
    /// Be the floor
    #[arg(long, hide = true)]
    floor: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

impl Arguments {
    fn workloads(&self) -> impl Iterator<Item = &Workload> {
        let is_named = |workload: &Workload| self.names.iter().any(|name| name == workload.name);
        let all = WORKLOADS.iter();
        all.filter(move |workload| self.names.is_empty() || is_named(workload))
    }

    fn mix_seeds(&self) -> Option<impl Iterator<Item = u64>> {
        let count = self.mixes?;
        Some((self.seed..).take(count as usize))
    }

    fn peer(&self) -> io::Result<Command> {
        if let Some(program) = &self.against {
            return Ok(Command::new(program));
        }
        let mut baseline = Command::new(std::env::current_exe()?);
        baseline.arg("--baseline");
        Ok(baseline)
    }
}

fn write_workload(workload: &Workload, size: u64, seed: u64, path: &Path) -> io::Result<()> {
    let mut rng = Rng::with_seed(seed);
    write_script(path, |out| (workload.write)(out, size, &mut rng))
}

fn write_mix(seed: u64, path: &Path) -> io::Result<Mix> {
    let mut rng = Rng::with_seed(seed);
    let mix = Mix::draw(&mut rng);
    write_script(path, |out| mix.write(out, &mut rng))?;
    Ok(mix)
}

fn write_all(arguments: &Arguments, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let path = |name: &str| folder.join(name).with_extension("in");
    if let Some(seeds) = arguments.mix_seeds() {
        for seed in seeds {
            write_mix(seed, &path(&format!("mix-{seed}")))?;
        }
        return Ok(());
    }
    for workload in arguments.workloads() {
        write_workload(
            workload,
            workload.size,
            arguments.seed,
            &path(workload.name),
        )?;
    }
    Ok(())
}

fn compare_workload(programs: &mut Programs, workload: &Workload, seed: u64) -> io::Result<()> {
    let script = programs.script();
    write_workload(workload, workload.size, seed, &script)?;
    let (ours, theirs) = programs.run_both(workload.name)?;
    let times_the_floor = programs.times_the_floor()?;
    write_workload(workload, SMALL_SIZE, seed, &script)?;
    let small = programs.run_filotto()?;
    write_workload(workload, LARGE_SIZE, seed, &script)?;
    let large = programs.run_filotto()?;
    println!(
        "| {} | {} | {:.0} ms | {:.0} ms | {:.2} | {times_the_floor:.1} | {:.2} | {:.1} |",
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

fn compare_melees(programs: &mut Programs, players: &[NonZeroU64], seed: u64) -> io::Result<()> {
    println!("| Players | Times faster |");
    println!("|--:|--:|");
    for &k in players {
        let mut rng = Rng::with_seed(seed);
        write_script(&programs.script(), |out| {
            melee_of(k.get(), out, LARGE_SIZE, &mut rng)
        })?;
        let (ours, theirs) = programs.run_both(&format!("melee with {k} players"))?;
        println!("| {k} | {:.2} |", theirs.seconds / ours.seconds);
    }
    Ok(())
}

fn compare_mixes(programs: &mut Programs, seeds: impl Iterator<Item = u64>) -> io::Result<()> {
    println!("| Seed | Filotto | Baseline | Times faster | Mix |");
    println!("|--:|--:|--:|--:|---|");
    let mut ratios = Vec::new();
    for seed in seeds {
        let mix = write_mix(seed, &programs.script())?;
        let (ours, theirs) = programs.run_both(&format!("the mix of seed {seed}"))?;
        let ratio = theirs.seconds / ours.seconds;
        println!(
            "| {seed} | {:.0} ms | {:.0} ms | {ratio:.2} | {mix:?} |",
            ours.seconds * 1e3,
            theirs.seconds * 1e3,
        );
        if theirs.seconds > SHORTEST_SECONDS {
            ratios.push((ratio, seed));
        }
    }
    ratios.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    let count = ratios.len();
    println!("\nThe baseline took over {SHORTEST_SECONDS} s on {count} mixes.");
    if let Some((worst, seed)) = ratios.first() {
        let slower = ratios.partition_point(|&(ratio, _)| ratio < 1.0);
        let (median, _) = ratios[count / 2];
        println!("Filotto was slower on {slower} of those.");
        println!("The median ratio is {median:.2}, and the worst {worst:.2}, with seed {seed}.");
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let arguments = Arguments::parse();
    if arguments.baseline {
        return baseline::main();
    }
    if arguments.floor {
        return floor::main();
    }
    if let Some(folder) = &arguments.write {
        return write_all(&arguments, folder);
    }
    let mut programs = Programs::new(arguments.peer()?, arguments.runs)?;
    if let Some(seeds) = arguments.mix_seeds() {
        return compare_mixes(&mut programs, seeds);
    }
    if !arguments.players.is_empty() {
        return compare_melees(&mut programs, &arguments.players, arguments.seed);
    }
    println!(
        "| Workload | Size | Filotto | Baseline | Times faster | Times the floor | Memory ratio | Growth |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for workload in arguments.workloads() {
        compare_workload(&mut programs, workload, arguments.seed)?;
    }
    Ok(())
}
