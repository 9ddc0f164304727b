//! A GTP engine, as its controller sees it.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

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

    pub fn filotto(level: u8, milliseconds: u64, seed: u64) -> io::Result<Self> {
        let arguments = format!("hex gtp --level {level} --move-time {milliseconds} --seed {seed}");
        Self::start(
            env!("CARGO_BIN_EXE_filotto"),
            &Vec::from_iter(arguments.split(' ').map(String::from)),
        )
    }

    pub fn ask(&mut self, command: &str) -> io::Result<String> {
        self.process
            .stdin
            .as_ref()
            .expect("piped")
            .write_all(format!("{command}\n").as_bytes())?;
        let mut response = String::new();
        while !response.ends_with("\n\n") && self.output.read_line(&mut response)? > 0 {}
        let answer = response
            .trim()
            .strip_prefix('=')
            .map(|answer| answer.trim().to_owned());
        answer
            .ok_or_else(|| io::Error::other(format!("{command:?} was answered with {response:?}")))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
