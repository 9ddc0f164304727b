//! The time and the memory of a whole process.

use std::io;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

pub struct Usage {
    /// What it has written to standard error.
    pub summary: String,
    pub time: Duration,
    pub peak_bytes: u64,
}

pub fn measure(command: &mut Command) -> io::Result<Usage> {
    let start = Instant::now();
    let mut process = command.stderr(Stdio::piped()).spawn()?;
    let summary = io::read_to_string(process.stderr.take().expect("piped"))?;
    let ending = process.wait4()?;
    if !ending.status.success() {
        return Err(io::Error::other(summary));
    }
    Ok(Usage {
        summary,
        time: start.elapsed(),
        peak_bytes: ending.rusage.maxrss,
    })
}

/// Prints how the usage grows from 10,000 points to 100,000. `usage_with` measures one map.
pub fn print_growth(mut usage_with: impl FnMut(usize) -> io::Result<Usage>) -> io::Result<()> {
    let small = usage_with(10_000)?;
    let large = usage_with(100_000)?;
    println!(
        "Time grows {:.1}-fold, and memory {:.1}-fold",
        large.time.div_duration_f64(small.time),
        large.peak_bytes as f64 / small.peak_bytes as f64
    );
    Ok(())
}
