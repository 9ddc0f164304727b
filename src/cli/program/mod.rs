//! Running someone's program on a script, within limits, and leaving nothing of it behind.
//!
//! For a script its streams are files, so it can never block on a pipe, and nothing waits for a process that
//! holds one open.

pub(super) mod access;
pub(super) mod dialogue;
pub(super) mod folder;
pub(super) mod measure;
pub(super) mod paths;
mod running;
pub(super) mod sandbox;
pub(super) mod tools;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::terminal::{catch_interrupts, is_interrupted, read_text};
use crate::judge::speed::Cost;
pub(super) use folder::Folder;
use measure::{REPORTING_TIME, Report};
use running::{Running, adopt_orphans};
pub(super) use sandbox::Sandbox;

/// How far past twice the right output a program may print.
const SPARE_OUTPUT_BYTES: u64 = 1 << 20;
/// Debugging messages are no fault, until they are this many.
const MAX_STDERR_BYTES: u64 = 64 << 20;
const STDERR_BYTES_KEPT: u64 = 2_000;
const POLL_INTERVAL: Duration = Duration::from_micros(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Normal,
    Crashed(ExitStatus),
    TimedOut,
    Endless,
    Exceeded(Excess),
}

/// A limit of the sandbox that a program has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub(super) enum Excess {
    #[error("more than {0} MB of memory")]
    Megabytes(u64),
    #[error("more than {0} processes and threads")]
    Threads(u64),
}

impl From<ExitStatus> for Ending {
    fn from(status: ExitStatus) -> Self {
        if status.success() {
            Self::Normal
        } else {
            Self::Crashed(status)
        }
    }
}

/// What came of one run.
pub(super) struct Attempt {
    pub ending: Ending,
    pub output: String,
    /// Only the end of it, where a crash is explained.
    pub stderr: String,
    /// Where a compiler has its first error.
    pub start_of_stderr: String,
    pub time: Duration,
    /// Known if the run was measured, and not cut short for its output.
    pub cost: Option<Cost>,
}

pub(super) struct Program {
    /// The program and then its arguments.
    command: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    pub folder: Folder,
    pub sandbox: Option<Sandbox>,
}

impl Program {
    /// `command` is the program and then its arguments. It also readies this process to clean up
    /// after programs, which is done once however often it is asked.
    pub fn new(command: Vec<OsString>) -> Result<Self, String> {
        let solution = Self {
            command,
            environment: Vec::new(),
            folder: Folder::Kept(".".into()),
            sandbox: None,
        };
        // The program is in a process group of its own, so the terminal's Ctrl-C does not reach it.
        catch_interrupts()?;
        adopt_orphans().map_err(|error| solution.cannot_run(&error))?;
        Ok(solution)
    }

    /// The message for an error of [`Self::attempt`].
    pub fn cannot_run(&self, error: &io::Error) -> String {
        if error.kind() == ErrorKind::Interrupted {
            return "interrupted".into();
        }
        let name = self.command[0].display();
        match self.likely_command(error) {
            Some(command) => format!("cannot run {name}: {error}; try {command}"),
            None => format!("cannot run {name}: {error}"),
        }
    }

    /// What the user may have meant, if the program is a file that cannot be run as it was named.
    fn likely_command(&self, error: &io::Error) -> Option<String> {
        let path = Path::new(&self.command[0]);
        let name = path.display();
        if !path.is_file() {
            None
        } else if self.command[0].as_encoded_bytes().ends_with(b".py") {
            Some(format!("python3 {name}"))
        } else if error.kind() == ErrorKind::NotFound && path.components().count() == 1 {
            Some(format!("./{name}"))
        } else {
            None
        }
    }

    /// Runs the program once. `expected_bytes` is the length of the right output.
    pub fn attempt(
        &self,
        script: &str,
        expected_bytes: usize,
        limit: Duration,
    ) -> io::Result<Attempt> {
        if self.sandbox.is_some() {
            return self.measure(script, expected_bytes, limit);
        }
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        let _folder = self.folder.prepare_for(&mut command)?;
        self.run(command, script, Capture::new(expected_bytes)?, limit)
    }

    /// Like [`Self::attempt`], with the cost.
    pub fn measure(
        &self,
        script: &str,
        expected_bytes: usize,
        limit: Duration,
    ) -> io::Result<Attempt> {
        let capture = Capture::new(expected_bytes)?;
        let _folder;
        let mut command = if let Some(sandbox) = &self.sandbox {
            sandbox.command(&self.folder, capture.max_output_bytes)?
        } else {
            let mut command = Command::new(std::env::current_exe()?);
            command.arg(measure::SUBCOMMAND);
            _folder = self.folder.prepare_for(&mut command)?;
            command
        };
        let report = tempfile::NamedTempFile::new()?;
        command.args(measure::Arguments::words(
            report.path(),
            limit,
            &self.command,
        ));
        let mut attempt = self.run(
            command,
            script,
            capture,
            limit.saturating_add(REPORTING_TIME),
        )?;
        if attempt.ending == Ending::Normal {
            let (ending, cost) = Report::read(report.path())?;
            attempt.ending = ending;
            attempt.cost = Some(cost);
        }
        Ok(attempt)
    }

    fn run(
        &self,
        mut command: Command,
        script: &str,
        capture: Capture,
        limit: Duration,
    ) -> io::Result<Attempt> {
        let mut input = tempfile::tempfile()?;
        input.write_all(script.as_bytes())?;
        input.rewind()?;
        command
            .envs(self.environment.clone())
            .stdin(input)
            .stdout(capture.output.try_clone()?)
            .stderr(capture.stderr.try_clone()?);
        let start = Instant::now();
        let mut running = Running::start(&mut command)?;
        let ending = wait(&mut running, &capture, start, limit)?;
        let time = start.elapsed();
        drop(running);
        Ok(Attempt {
            ending,
            output: read_part(&capture.output, 0, capture.max_output_bytes)?,
            stderr: capture.read_end_of_stderr()?,
            start_of_stderr: read_part(&capture.stderr, 0, STDERR_BYTES_KEPT)?,
            time,
            cost: None,
        })
    }
}

/// The files to which a program writes.
struct Capture {
    output: File,
    stderr: File,
    max_output_bytes: u64,
}

impl Capture {
    fn new(expected_bytes: usize) -> io::Result<Self> {
        Ok(Self {
            output: tempfile::tempfile()?,
            stderr: tempfile::tempfile()?,
            max_output_bytes: 2 * expected_bytes as u64 + SPARE_OUTPUT_BYTES,
        })
    }

    fn is_overflowing(&self) -> io::Result<bool> {
        Ok(self.output.metadata()?.len() > self.max_output_bytes
            || self.stderr.metadata()?.len() > MAX_STDERR_BYTES)
    }

    fn read_end_of_stderr(&self) -> io::Result<String> {
        let length = self.stderr.metadata()?.len();
        let start = length.saturating_sub(STDERR_BYTES_KEPT);
        read_part(&self.stderr, start, STDERR_BYTES_KEPT)
    }
}

fn read_part(mut file: &File, start: u64, length: u64) -> io::Result<String> {
    file.seek(SeekFrom::Start(start))?;
    read_text(file.take(length))
}

/// Waits until the process ends, or passes a limit.
fn wait(
    running: &mut Running,
    capture: &Capture,
    start: Instant,
    limit: Duration,
) -> io::Result<Ending> {
    loop {
        // The status comes first, so that all the output of an ended process is measured.
        let status = running.status()?;
        if is_interrupted() {
            return Err(ErrorKind::Interrupted.into());
        }
        if capture.is_overflowing()? {
            return Ok(Ending::Endless);
        }
        match status {
            Some(status) => return Ok(status.into()),
            None if start.elapsed() > limit => return Ok(Ending::TimedOut),
            None => std::thread::sleep(POLL_INTERVAL),
        }
    }
}
