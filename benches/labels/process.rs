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
