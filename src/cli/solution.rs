//! Running someone's program on a script, within limits, and leaving nothing of it behind.
//!
//! Its streams are files, so it can never block on a pipe, and nothing waits for a process that holds one open.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use super::{catch_interrupts, is_interrupted, read_text};

/// How far past twice the right output a program may print.
const SPARE_OUTPUT_BYTES: u64 = 1 << 20;
/// Debugging messages are no fault, until they are this many.
const MAX_STDERR_BYTES: u64 = 64 << 20;
const STDERR_BYTES_KEPT: u64 = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Normal,
    Crashed(ExitStatus),
    TimedOut,
    Endless,
}

pub(super) struct Attempt {
    pub ending: Ending,
    pub output: String,
    /// The last of it.
    pub stderr: String,
    pub time: Duration,
}

pub(super) struct Solution {
    program: OsString,
    arguments: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
}

impl Solution {
    /// `command` is the program and then its arguments.
    pub fn new(mut command: Vec<OsString>) -> Result<Self, String> {
        let solution = Self {
            program: command.remove(0),
            arguments: command,
            environment: Vec::new(),
        };
        // The program is in a process group of its own, so the terminal's Ctrl-C does not reach it.
        catch_interrupts()?;
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))
            .map_err(|error| solution.cannot_run(&error.into()))?;
        Ok(solution)
    }

    pub fn cannot_run(&self, error: &io::Error) -> String {
        let name = self.program.display();
        let advice = match error.kind() {
            ErrorKind::Interrupted => return "interrupted".into(),
            _ if !Path::new(&self.program).is_file() => String::new(),
            _ if self.program.as_encoded_bytes().ends_with(b".py") => {
                format!("; try python3 {name}")
            }
            ErrorKind::NotFound if Path::new(&self.program).components().count() == 1 => {
                format!("; try ./{name}")
            }
            _ => String::new(),
        };
        format!("cannot run {name}: {error}{advice}")
    }

    /// `expected_bytes` is the length of the right output.
    pub fn attempt(
        &self,
        script: &str,
        expected_bytes: usize,
        limit: Duration,
    ) -> io::Result<Attempt> {
        let (mut input, mut output, mut stderr) = (
            tempfile::tempfile()?,
            tempfile::tempfile()?,
            tempfile::tempfile()?,
        );
        input.write_all(script.as_bytes())?;
        input.rewind()?;
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).envs(self.environment.clone());
        command
            .stdin(input)
            .stdout(output.try_clone()?)
            .stderr(stderr.try_clone()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let (most_output, start) = (
            2 * expected_bytes as u64 + SPARE_OUTPUT_BYTES,
            Instant::now(),
        );
        let mut running = Running(command.spawn()?);
        let ending = loop {
            let status = running.0.try_wait()?;
            if is_interrupted() {
                return Err(ErrorKind::Interrupted.into());
            } else if output.metadata()?.len() > most_output
                || stderr.metadata()?.len() > MAX_STDERR_BYTES
            {
                break Ending::Endless;
            } else if let Some(status) = status {
                break if status.success() {
                    Ending::Normal
                } else {
                    Ending::Crashed(status)
                };
            } else if start.elapsed() > limit {
                break Ending::TimedOut;
            }
            std::thread::sleep(Duration::from_micros(500));
        };
        let time = start.elapsed();
        drop(running);
        let skipped = stderr.metadata()?.len().saturating_sub(STDERR_BYTES_KEPT);
        let (output, stderr) = (
            text(&mut output, 0, most_output)?,
            text(&mut stderr, skipped, STDERR_BYTES_KEPT)?,
        );
        Ok(Attempt {
            ending,
            output,
            stderr,
            time,
        })
    }
}

fn text(file: &mut File, start: u64, length: u64) -> io::Result<String> {
    file.seek(SeekFrom::Start(start))?;
    read_text(file.take(length))
}

/// Dropping it kills the process and whatever that has started.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
        #[cfg(target_os = "linux")]
        while kill_an_orphan().is_some() {}
    }
}

/// A process that has left its group becomes this one's child once its parent is dead.
#[cfg(target_os = "linux")]
fn kill_an_orphan() -> Option<()> {
    use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

    let children = std::fs::read_to_string("/proc/thread-self/children").ok()?;
    let orphan = Pid::from_raw(children.split_whitespace().next()?.parse().ok()?)?;
    kill_process(orphan, Signal::KILL).ok()?;
    waitpid(Some(orphan), WaitOptions::empty()).ok().map(drop)
}
