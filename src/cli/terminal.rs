//! What the subcommands share: their input, their messages, and Ctrl-C.

use std::fmt::Display;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use encoding_rs_io::DecodeReaderBytesBuilder;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// Signals that come within this time are one. `timeout` sends each of its own twice.
const SAME_INTERRUPT: Duration = Duration::from_millis(50);
/// As a shell reports a program that Ctrl-C has ended.
const INTERRUPTED_STATUS: i32 = 130;

pub(super) struct Input {
    pub name: String,
    pub bytes: Box<dyn Read + Send>,
}

impl Input {
    /// Standard input, if there is no path or it is `-`.
    pub fn open(path: Option<&Path>) -> Result<Self, String> {
        let Some(path) = path.filter(|path| *path != "-") else {
            return Ok(Self {
                name: "standard input".into(),
                bytes: Box::new(io::stdin()),
            });
        };
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| format!("cannot read {name}: {error}"))?;
        let bytes = Box::new(file);
        Ok(Self { name, bytes })
    }

    /// Its name and all of its bytes, unless it has more than `max_bytes`.
    pub fn read_whole(path: Option<&Path>, max_bytes: usize) -> Result<(String, Vec<u8>), String> {
        let input = Self::open(path)?;
        let name = input.name;
        let mut bytes = Vec::new();
        let mut limited = input.bytes.take(max_bytes as u64 + 1);
        limited
            .read_to_end(&mut bytes)
            .map_err(|error| format!("cannot read {name}: {error}"))?;
        if bytes.len() > max_bytes {
            let megabytes = max_bytes / 1_000_000;
            return Err(format!("{name} is over the limit of {megabytes} MB"));
        }
        Ok((name, bytes))
    }
}

/// A stream as UTF-8, by its byte-order mark.
pub(super) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
}

/// All of a stream. What is not text becomes U+FFFD.
pub(super) fn read_text(bytes: impl Read) -> io::Result<String> {
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(bytes);
    io::read_to_string(decoder)
}

pub(super) fn write_file(path: &Path, text: &str) -> Result<(), String> {
    std::fs::write(path, text).map_err(|error| format!("cannot write {}: {error}", path.display()))
}

/// A text with nothing in it that a terminal would act on.
pub(super) fn printable(text: &str) -> String {
    let mut printable = String::new();
    for character in text.chars() {
        if character.is_control() && character != '\t' {
            printable.extend(character.escape_debug());
        } else {
            printable.push(character);
        }
    }
    printable
}

/// Rows of fields, in columns.
pub(super) fn aligned(rows: &[Vec<String>]) -> String {
    let width_of = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows[0].len()).map(width_of).collect();
    let mut text = String::new();
    for row in rows {
        let padded = row
            .iter()
            .zip(&widths)
            .map(|(field, width)| format!("{field:width$}  "));
        text += padded.collect::<String>().trim_end();
        text += "\n";
    }
    text
}

/// Unlike `eprintln!`, this does not panic when nobody reads standard error.
pub(super) fn complain(message: impl Display) {
    let _ = io::stderr().write_all(format!("filotto: {message}\n").as_bytes());
}

/// A reader that has gone away, as `head` does, is no failure.
pub(super) fn unless_pipe_closed(written: io::Result<()>) -> Result<(), String> {
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}"))
        }
        _ => Ok(()),
    }
}

pub(super) fn print(text: impl Display) -> Result<(), String> {
    unless_pipe_closed(write!(io::stdout(), "{text}"))
}

pub(super) fn print_json(value: &impl Serialize) -> Result<(), String> {
    let json = serde_json::to_string_pretty(value).map_err(|error| error.to_string())?;
    print(json + "\n")
}

/// How a program ends that has done its job: with 0, or with 1 if it found a fault in its input.
pub(super) fn exit_code(is_faultless: bool) -> ExitCode {
    if is_faultless {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

/// A progress bar that follows `template`, and leaves nothing behind when it is dropped.
pub(super) fn styled(progress: ProgressBar, template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    progress
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

/// Reads an option's value.
pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse().map(Duration::try_from_secs_f64) {
        Ok(Ok(duration)) if !duration.is_zero() => Ok(duration),
        _ => Err("expected a number of seconds above 0"),
    }
}

/// Reads an option's value, such as `3,4`.
pub(super) fn numbers<const COUNT: usize>(text: &str) -> Result<[u64; COUNT], String> {
    let numbers: Option<Vec<u64>> = text
        .split(',')
        .map(|word| word.trim().parse().ok())
        .collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or(format!(
        "expected {COUNT} natural numbers with commas between them"
    ))
}

/// A seed that differs from run to run.
pub(super) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0)
}

/// After this, Ctrl-C only makes [`is_interrupted`] true.
pub(super) fn catch_interrupts() -> Result<(), String> {
    on_interrupt(|| INTERRUPTED.store(true, Ordering::Relaxed))
}

/// The same, but a second Ctrl-C ends the program.
pub(super) fn catch_one_interrupt() -> Result<(), String> {
    let mut first = None;
    on_interrupt(move || {
        if first.get_or_insert_with(Instant::now).elapsed() > SAME_INTERRUPT {
            std::process::exit(INTERRUPTED_STATUS);
        }
        INTERRUPTED.store(true, Ordering::Relaxed);
    })
}

fn on_interrupt(handler: impl FnMut() + Send + 'static) -> Result<(), String> {
    #[cfg(unix)]
    keep_ignoring_hang_ups();
    match ctrlc::set_handler(handler) {
        Ok(()) | Err(ctrlc::Error::MultipleHandlers) => Ok(()),
        Err(error) => Err(error.to_string()),
    }
}

/// The handler takes SIGHUP too, which would undo `nohup`. So where that signal is ignored, it is
/// blocked in this thread and in those that it starts.
#[cfg(unix)]
fn keep_ignoring_hang_ups() {
    use nix::sys::signal::{SigSet, Signal};

    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        // Safe Rust cannot ask how a signal is handled, but a child inherits that it is ignored.
        let mut child = std::process::Command::new("/bin/sh");
        child.args(["-c", "kill -HUP $$"]);
        if child.status().is_ok_and(|status| status.success()) {
            let _ = SigSet::from(Signal::SIGHUP).thread_block();
        }
    });
}

pub(super) fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
