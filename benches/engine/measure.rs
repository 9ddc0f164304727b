//! Running programs on a script as whole processes, and checking that they answer alike.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use tempfile::TempDir;
use wait4::Wait4;

/// The extensions of the two programs' outputs, which lie beside the script.
const OURS: &str = "ours";
const THEIRS: &str = "theirs";

/// The least time and the most memory of some runs.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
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

/// Writes what `commands` gives, and the `f` that ends a script.
pub fn write_script(
    path: &Path,
    commands: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    commands(&mut file)?;
    writeln!(file, "f")?;
    file.flush()
}

/// Filotto and the programs that it is compared with.
pub struct Programs {
    filotto: Command,
    peer: Command,
    floor: Command,
    runs: u32,
    folder: TempDir,
}

impl Programs {
    pub fn new(peer: Command, runs: u32) -> io::Result<Self> {
        let mut floor = Command::new(std::env::current_exe()?);
        floor.arg("--floor");
        Ok(Self {
            floor,
            filotto: Command::new(env!("CARGO_BIN_EXE_filotto")),
            peer,
            runs,
            folder: tempfile::tempdir()?,
        })
    }

    /// The file that they read.
    pub fn script(&self) -> PathBuf {
        self.folder.path().join("script")
    }

    pub fn run_filotto(&mut self) -> io::Result<Cost> {
        let script = self.script();
        let output = script.with_extension(OURS);
        let mut cost = Cost::UNMEASURED;
        for _ in 0..self.runs {
            cost.include_run(&mut self.filotto, &script, &output)?;
        }
        Ok(cost)
    }

    /// Filotto's time divided by the floor's. They run in turn.
    pub fn times_the_floor(&mut self) -> io::Result<f64> {
        let script = self.script();
        let (ours, floor) = run_in_turn(&mut self.filotto, &mut self.floor, &script, self.runs)?;
        Ok(ours.seconds / floor.seconds)
    }

    /// Runs the two in turn, and returns Filotto's cost and the peer's.
    pub fn run_both(&mut self, name: &str) -> io::Result<(Cost, Cost)> {
        let script = self.script();
        let (ours, theirs) = run_in_turn(&mut self.filotto, &mut self.peer, &script, self.runs)?;
        if !same_bytes(&script.with_extension(OURS), &script.with_extension(THEIRS))? {
            let message = format!("the two programs disagree on {name}");
            return Err(io::Error::other(message));
        }
        Ok((ours, theirs))
    }
}

/// Returns Filotto's cost and the other program's.
fn run_in_turn(
    filotto: &mut Command,
    other: &mut Command,
    script: &Path,
    runs: u32,
) -> io::Result<(Cost, Cost)> {
    let mut ours = Cost::UNMEASURED;
    let mut theirs = Cost::UNMEASURED;
    for _ in 0..runs {
        ours.include_run(filotto, script, &script.with_extension(OURS))?;
        theirs.include_run(other, script, &script.with_extension(THEIRS))?;
    }
    Ok((ours, theirs))
}

/// Streams both files, since a child's peak memory is never reported as less than its parent's.
fn same_bytes(one: &Path, other: &Path) -> io::Result<bool> {
    let mut one = BufReader::new(File::open(one)?);
    let mut other = BufReader::new(File::open(other)?);
    loop {
        let chunk = one.fill_buf()?;
        if chunk != other.fill_buf()? {
            return Ok(false);
        }
        let length = chunk.len();
        if length == 0 {
            return Ok(true);
        }
        one.consume(length);
        other.consume(length);
    }
}
