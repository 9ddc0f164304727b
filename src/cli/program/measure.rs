//! Measuring a run's CPU time and peak memory.
//!
//! Linux counts a parent's memory toward its child's peak, and the judge holds large scripts. So a
//! fresh copy of this program, which holds nothing, starts the solution and reports on it.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus};
use std::time::{Duration, Instant};

use clap::Args;
use serde::{Deserialize, Serialize};
use wait4::Wait4;

use super::{Ending, Excess, POLL_INTERVAL};
use crate::cli::terminal::seconds;
use crate::judge::speed::Cost;

pub const SUBCOMMAND: &str = "measure-one-run";
/// How long the measuring process has to start, and to write its report once the time is up.
pub(super) const REPORTING_TIME: Duration = Duration::from_secs(2);

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    report: PathBuf,
    #[arg(value_parser = seconds)]
    limit: Duration,
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Report {
    Ran(Cost, End),
    /// With the system's number for the error.
    NotStarted(i32),
    /// The measuring process could not do its own part.
    Failed(String),
}

#[derive(Serialize, Deserialize)]
pub(super) enum End {
    RawStatus(i32),
    TimedOut,
    Exceeded(Excess),
}

impl Report {
    pub fn read(path: &Path) -> io::Result<(Ending, Cost)> {
        match serde_json::from_slice(&std::fs::read(path)?)? {
            Self::Ran(cost, End::RawStatus(raw)) => Ok((status_from_raw(raw).into(), cost)),
            Self::Ran(cost, End::TimedOut) => Ok((Ending::TimedOut, cost)),
            Self::Ran(cost, End::Exceeded(excess)) => Ok((Ending::Exceeded(excess), cost)),
            Self::NotStarted(number) => Err(io::Error::from_raw_os_error(number)),
            Self::Failed(message) => Err(io::Error::other(message)),
        }
    }
}

impl Arguments {
    /// As they are given on the command line.
    pub(super) fn words(report: &Path, limit: Duration, command: &[OsString]) -> Vec<OsString> {
        let limit = limit.as_secs_f64().to_string();
        [&[report.into(), limit.into(), "--".into()], command].concat()
    }

    /// The file is opened first, since `measure` may put it out of reach.
    pub(super) fn report(
        &self,
        measure: impl FnOnce() -> io::Result<Report>,
    ) -> Result<ExitCode, String> {
        let file = File::create(&self.report).map_err(|error| error.to_string())?;
        let report = measure().unwrap_or_else(|error| Report::Failed(error.to_string()));
        serde_json::to_writer(file, &report).map_err(|error| error.to_string())?;
        Ok(ExitCode::SUCCESS)
    }

    /// Runs the command until it ends, its time is up, or `watch` finds an excess.
    pub(super) fn run_once(&self, mut watch: impl FnMut() -> Option<Excess>) -> io::Result<Report> {
        let start = Instant::now();
        let started = Command::new(&self.command[0])
            .args(&self.command[1..])
            .spawn();
        let mut child = match started {
            Ok(child) => child,
            Err(error) => return error.raw_os_error().map(Report::NotStarted).ok_or(error),
        };
        let (usage, end) = loop {
            if let Some(ended) = child.try_wait4()? {
                break (ended.rusage, End::RawStatus(raw_of_status(ended.status)));
            }
            let time_out = (start.elapsed() > self.limit).then_some(End::TimedOut);
            if let Some(end) = watch().map(End::Exceeded).or(time_out) {
                child.kill()?;
                break (child.wait4()?.rusage, end);
            }
            std::thread::sleep(POLL_INTERVAL);
        };
        let cost = Cost {
            cpu_seconds: (usage.utime + usage.stime).as_secs_f64(),
            peak_bytes: usage.maxrss,
        };
        Ok(Report::Ran(cost, end))
    }
}

pub fn run(arguments: Arguments) -> Result<ExitCode, String> {
    arguments.report(|| arguments.run_once(|| None))
}

#[cfg(unix)]
fn raw_of_status(status: ExitStatus) -> i32 {
    std::os::unix::process::ExitStatusExt::into_raw(status)
}

#[cfg(unix)]
fn status_from_raw(raw: i32) -> ExitStatus {
    std::os::unix::process::ExitStatusExt::from_raw(raw)
}

#[cfg(windows)]
fn raw_of_status(status: ExitStatus) -> i32 {
    status.code().unwrap_or(1)
}

#[cfg(windows)]
fn status_from_raw(raw: i32) -> ExitStatus {
    std::os::windows::process::ExitStatusExt::from_raw(raw.cast_unsigned())
}
