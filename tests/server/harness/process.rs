//! One running server.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::JoinHandle;

pub fn command() -> Command {
    // A write past a limit on files' size then fails, as on a full disk, and kills nothing.
    command_after("trap '' XFSZ")
}

/// The server, started by a shell that has run this first.
pub fn command_after(script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!(r#"{script}; exec "$0" "$@""#)]);
    command.arg(env!("CARGO_BIN_EXE_filotto-server"));
    command
}

pub struct Process {
    child: Child,
    /// Such as `127.0.0.1:8080`.
    pub address: String,
    /// What it logged as it started.
    pub first_lines: String,
    log: Option<JoinHandle<String>>,
}

impl Process {
    /// Returns once it listens, on a port of its own choice.
    pub fn start(mut command: Command) -> Self {
        command.arg("--port=0").stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        let mut log = String::new();
        let address = loop {
            let Some(Ok(line)) = lines.next() else {
                panic!("the server has not started: {log}");
            };
            log += &line;
            log += "\n";
            if let Some((_, address)) = line.split_once("listening on http://") {
                // In JSON, a quotation mark follows it.
                break address.split('"').next().unwrap().to_owned();
            }
        };
        let first_lines = log.clone();
        let read_on = move || log + &Vec::from_iter(lines.map_while(Result::ok)).join("\n");
        Self {
            child,
            address,
            first_lines,
            log: Some(std::thread::spawn(read_on)),
        }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.id());
        Command::new("sh").args(["-c", &script]).status().unwrap();
    }

    /// Sends SIGTERM, and returns how it has ended, with its log.
    pub fn terminate(&mut self) -> (ExitStatus, String) {
        self.signal("TERM");
        let status = self.child.wait().unwrap();
        (status, self.log.take().unwrap().join().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if let Some(log) = self.log.take().filter(|_| std::thread::panicking()) {
            eprintln!("{}", log.join().unwrap());
        }
    }
}
