//! The time and the memory of a whole process.

use std::io;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

/// The search for a sufficient time limit starts from this one, and raises it by a factor.
const FIRST_LIMIT_SECONDS: f64 = 0.002;
const LIMIT_GROWTH: f64 = 1.2;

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

/// The usage of the first run that comes within 1% of `best`, as the time limit rises. `solve`
/// takes the limit in seconds, and returns its answer's score.
pub fn usage_to_come_close(
    best: u64,
    mut solve: impl FnMut(&str) -> io::Result<(u64, Usage)>,
) -> io::Result<Usage> {
    let mut limit = FIRST_LIMIT_SECONDS;
    loop {
        let (score, usage) = solve(&limit.to_string())?;
        if score * 100 >= best * 99 {
            let megabytes = usage.peak_bytes >> 20;
            println!("  within 1% in {:.2?}, with {megabytes} MB", usage.time);
            return Ok(usage);
        }
        limit *= LIMIT_GROWTH;
    }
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
