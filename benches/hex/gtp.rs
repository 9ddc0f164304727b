//! A GTP engine, as its controller sees it. Its process ends when it is dropped.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use filotto::hex::{Level, Side};
use tempfile::NamedTempFile;

pub struct Engine {
    process: Child,
    output: BufReader<ChildStdout>,
    /// Its standard error since the last command.
    log: NamedTempFile,
    /// The time that all its moves have taken.
    pub thinking: Duration,
}

impl Engine {
    pub fn start(program: impl AsRef<OsStr>, arguments: &[String]) -> io::Result<Self> {
        let log = NamedTempFile::new()?;
        let mut process = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(File::options().append(true).open(&log)?)
            .spawn()?;
        Ok(Self {
            output: BufReader::new(process.stdout.take().expect("piped")),
            process,
            log,
            thinking: Duration::ZERO,
        })
    }

    pub fn filotto(level: Level, milliseconds: u64, seed: u64) -> io::Result<Self> {
        let level = level.number();
        let command = format!("hex gtp --level {level} --move-time {milliseconds} --seed {seed}");
        let arguments: Vec<String> = command.split(' ').map(String::from).collect();
        Self::start(env!("CARGO_BIN_EXE_filotto"), &arguments)
    }

    /// The answer to a command. A refusal is an error.
    pub fn ask(&mut self, command: &str) -> io::Result<String> {
        self.log.as_file().set_len(0)?;
        let input = self.process.stdin.as_mut().expect("piped");
        input.write_all(format!("{command}\n").as_bytes())?;
        let mut response = String::new();
        while !response.ends_with("\n\n") {
            if self.output.read_line(&mut response)? == 0 {
                break;
            }
        }
        match response.trim().strip_prefix('=') {
            Some(answer) => Ok(answer.trim().to_owned()),
            None => Err(io::Error::other(format!(
                "{command:?} was answered with {response:?}"
            ))),
        }
    }

    pub fn play(&mut self, side: Side, cell: &str) -> io::Result<()> {
        self.ask(&format!("play {} {cell}", colour(side)))?;
        Ok(())
    }

    pub fn generate_move(&mut self, side: Side) -> io::Result<String> {
        let start = Instant::now();
        let answer = self.ask(&format!("genmove {}", colour(side)));
        self.thinking += start.elapsed();
        answer
    }

    pub fn log_of_last_command(&self) -> io::Result<String> {
        Ok(String::from_utf8_lossy(&fs::read(&self.log)?).into())
    }
}

fn colour(side: Side) -> &'static str {
    match side {
        Side::First => "black",
        Side::Second => "white",
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
