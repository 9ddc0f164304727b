//! Measuring a run's CPU time and peak memory.
//!
//! Linux counts a parent's memory toward its child's peak, and the judge holds large scripts. So a
//! fresh copy of this program, which holds nothing, starts the solution and reports on it.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::{Command, ExitCode, ExitStatus};
use std::time::{Duration, Instant};

use clap::Args;
use serde::{Deserialize, Serialize};
use wait4::Wait4;

use super::{Attempt, Ending, POLL_INTERVAL, Program};
use crate::cli::terminal::{seconds, write_file};
use crate::judge::speed::Cost;

pub const SUBCOMMAND: &str = "measure-one-run";
/// How long the measuring process has to write its report once the solution's time is up.
const REPORTING_TIME: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct Arguments {
    report: PathBuf,
    #[arg(value_parser = seconds)]
    limit: Duration,
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

#[derive(Serialize, Deserialize)]
struct Report {
    cost: Cost,
    /// `None` if its time ran out.
    raw_status: Option<i32>,
}

impl Program {
    /// Like [`Self::attempt`]. The cost is unknown if the run was cut short for its output.
    pub fn measure(
        &self,
        script: &str,
        expected_bytes: usize,
        limit: Duration,
    ) -> io::Result<(Attempt, Option<Cost>)> {
        let report_file = tempfile::NamedTempFile::new()?;
        let mut arguments = vec![
            SUBCOMMAND.into(),
            report_file.path().into(),
            limit.as_secs_f64().to_string().into(),
            "--".into(),
            self.program.clone(),
        ];
        arguments.extend(self.arguments.iter().cloned());
        let measurer = Self {
            program: std::env::current_exe()?.into(),
            arguments,
            environment: self.environment.clone(),
        };
        let mut attempt = measurer.attempt(script, expected_bytes, limit + REPORTING_TIME)?;
        if attempt.ending != Ending::Normal {
            return Ok((attempt, None));
        }
        let report: Report = serde_json::from_slice(&std::fs::read(report_file.path())?)?;
        attempt.ending = report
            .raw_status
            .map_or(Ending::TimedOut, |raw| status_from_raw(raw).into());
        Ok((attempt, Some(report.cost)))
    }
}

pub fn run(arguments: Arguments) -> Result<ExitCode, String> {
    let report =
        run_once(&arguments.command, arguments.limit).map_err(|error| error.to_string())?;
    let json = serde_json::to_string(&report).map_err(|error| error.to_string())?;
    write_file(&arguments.report, &json)?;
    Ok(ExitCode::SUCCESS)
}

fn run_once(command: &[OsString], limit: Duration) -> io::Result<Report> {
    let start = Instant::now();
    let mut child = Command::new(&command[0]).args(&command[1..]).spawn()?;
    let (usage, raw_status) = loop {
        if let Some(ended) = child.try_wait4()? {
            break (ended.rusage, Some(raw_of_status(ended.status)));
        }
        if start.elapsed() > limit {
            child.kill()?;
            break (child.wait4()?.rusage, None);
        }
        std::thread::sleep(POLL_INTERVAL);
    };
    let cost = Cost {
        cpu_seconds: (usage.utime + usage.stime).as_secs_f64(),
        peak_bytes: usage.maxrss,
    };
    Ok(Report { cost, raw_status })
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
