//! A GTP engine, as its controller sees it. Its process ends when it is dropped.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use filotto::lab::hex::{Level, Side};

pub struct Engine {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Engine {
    pub fn start(program: impl AsRef<OsStr>, arguments: &[String]) -> io::Result<Self> {
        let mut process = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self {
            output: BufReader::new(process.stdout.take().expect("piped")),
            process,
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
        self.ask(&format!("genmove {}", colour(side)))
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
