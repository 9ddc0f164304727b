//! Talking with someone's program, a line at a time, while it runs.
//!
//! Each of its streams has a thread, so a program that stops reading, or never stops writing, holds
//! up only itself.

use std::io::{self, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

use tempfile::{NamedTempFile, TempDir};

use super::measure::{self, Report};
use super::running::Running;
use super::{Ending, POLL_INTERVAL, Program, STDERR_BYTES_KEPT};
use crate::cli::lines::read_line;
use crate::cli::terminal::is_interrupted;

/// A confined program is ended after this long, whatever it does.
const LONGEST_RUN: Duration = Duration::from_secs(7 * 24 * 3600);
/// How often a wait looks for Ctrl-C.
const INTERRUPT_INTERVAL: Duration = Duration::from_millis(50);

/// Why no line has come.
pub enum Silence {
    TimedOut,
    Closed,
}

/// Dropping it ends the program.
pub struct Dialogue {
    running: Running,
    input: Sender<String>,
    lines: Receiver<String>,
    end_of_stderr: Arc<Mutex<Vec<u8>>>,
    /// Where the sandbox says how the program has ended.
    report: Option<NamedTempFile>,
    _folder: Option<TempDir>,
}

impl Program {
    pub fn start_dialogue(&self) -> io::Result<Dialogue> {
        let (mut command, report, folder) = if let Some(sandbox) = &self.sandbox {
            let report = NamedTempFile::new()?;
            let mut command = sandbox.command(&self.folder, 0)?;
            command.args(measure::Arguments::words(
                report.path(),
                LONGEST_RUN,
                &self.command,
            ));
            (command, Some(report), None)
        } else {
            let mut command = Command::new(&self.command[0]);
            command.args(&self.command[1..]);
            let folder = self.folder.prepare_for(&mut command)?;
            (command, None, folder)
        };
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut running = Running::start(&mut command)?;
        let (stdin, stdout, stderr) = running.take_pipes().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Dialogue {
            running,
            input: write_in_background(stdin),
            lines: read_in_background(stdout),
            end_of_stderr: keep_end_in_background(stderr),
            report,
            _folder: folder,
        })
    }
}

impl Dialogue {
    /// It never waits. What a program that has ended is told goes nowhere.
    pub fn say(&self, text: String) {
        let _ = self.input.send(text);
    }

    /// The next line that the program prints, without the space around it.
    pub fn hear_by(&self, deadline: Instant) -> Result<String, Silence> {
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.lines.recv_timeout(left.min(INTERRUPT_INTERVAL)) {
                Ok(line) => return Ok(line.trim().into()),
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Closed),
                Err(RecvTimeoutError::Timeout) if left.is_zero() || is_interrupted() => {
                    return Err(Silence::TimedOut);
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// Gives the program some time to end by itself. `None` if it has not.
    pub fn await_end(&mut self, time: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + time;
        loop {
            let status = self.running.status().ok()?;
            if status.is_some() || Instant::now() > deadline {
                return status;
            }
            sleep(POLL_INTERVAL);
        }
    }

    /// Why its output has closed, with its last words if it had any.
    pub fn cause_of_end(&mut self) -> String {
        let ending = match (self.await_end(measure::REPORTING_TIME), &self.report) {
            (None, _) => return "it closed its output".into(),
            (Some(_), Some(report)) => Report::read(report.path()).map(|(ending, _)| ending),
            (Some(status), None) => Ok(status.into()),
        };
        let cause = match ending {
            Ok(Ending::Crashed(status)) => status.to_string(),
            Ok(Ending::Exceeded(excess)) => format!("it used {excess}"),
            Ok(_) => "exit status: 0".into(),
            Err(error) => format!("it cannot be run: {error}"),
        };
        let stderr = self
            .end_of_stderr
            .lock()
            .expect("nothing panics with it locked");
        match String::from_utf8_lossy(&stderr).trim().lines().next_back() {
            Some(last_words) => format!("{cause}; {last_words}"),
            None => cause,
        }
    }
}

fn write_in_background(mut stream: impl Write + Send + 'static) -> Sender<String> {
    let (sender, texts) = channel::<String>();
    spawn(move || {
        texts
            .iter()
            .try_for_each(|text| stream.write_all(text.as_bytes()))
    });
    sender
}

/// It reads only one line ahead, so a flood waits in the program's own pipe.
fn read_in_background(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = sync_channel(1);
    spawn(move || {
        let mut stream = BufReader::new(stream);
        while let Ok(Some(line)) = read_line(&mut stream)
            && sender.send(line).is_ok()
        {}
    });
    lines
}

fn keep_end_in_background(mut stream: impl Read + Send + 'static) -> Arc<Mutex<Vec<u8>>> {
    let end: Arc<Mutex<Vec<u8>>> = Arc::default();
    let shared = end.clone();
    spawn(move || {
        let mut buffer = [0; 8192];
        while let Ok(count @ 1..) = stream.read(&mut buffer) {
            let mut end = shared.lock().expect("nothing panics with it locked");
            end.extend_from_slice(&buffer[..count]);
            let excess = end.len().saturating_sub(STDERR_BYTES_KEPT as usize);
            end.drain(..excess);
        }
    });
    end
}
