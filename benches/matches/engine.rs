//! A Gomocup engine, as its manager sees it. Its process ends when it is dropped.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use filotto::Cell;

/// Some engines drop a command that arrives right after their move.
const PAUSE: Duration = Duration::from_millis(10);
const TIMEOUT: Duration = Duration::from_secs(30);

pub struct Engine {
    process: Child,
    input: ChildStdin,
    lines: Receiver<io::Result<String>>,
    /// How long each of its moves has taken.
    pub move_times: Vec<Duration>,
}

impl Engine {
    /// Starts the program and a game, and then sends each of `info` in an `INFO` command.
    pub fn start(mut command: Command, size: u64, info: &[String]) -> io::Result<Self> {
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let input = process.stdin.take().expect("piped");
        let output = process.stdout.take().expect("piped");
        let mut engine = Self {
            process,
            input,
            lines: read_in_background(output),
            move_times: Vec::new(),
        };
        let answer = engine.ask(&format!("START {size}"))?;
        if answer != "OK" {
            return Err(io::Error::other(format!(
                "{command:?} answered START with {answer}"
            )));
        }
        for setting in info {
            write!(engine.input, "INFO {setting}\r\n")?;
        }
        Ok(engine)
    }

    /// Sends a command, and returns the first line in reply that is not a mere remark.
    fn ask(&mut self, command: &str) -> io::Result<String> {
        self.input.write_all(format!("{command}\r\n").as_bytes())?;
        loop {
            let line = self
                .lines
                .recv_timeout(TIMEOUT)
                .map_err(io::Error::other)??;
            if !line.starts_with("MESSAGE") && !line.starts_with("DEBUG") {
                return Ok(line.trim().into());
            }
        }
    }

    /// Its move after `moves`. It is told all of them the first time, and later only the last.
    pub fn next_move(&mut self, moves: &[Cell]) -> io::Result<Cell> {
        let command = match moves.last() {
            Some(Cell { x, y }) if !self.move_times.is_empty() => format!("TURN {x},{y}"),
            _ => board_command(moves),
        };
        std::thread::sleep(PAUSE);
        let start = Instant::now();
        let answer = self.ask(&command)?;
        self.move_times.push(start.elapsed());
        parse_move(&answer)
            .ok_or_else(|| io::Error::other(format!("expected a move, but found {answer:?}")))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// A channel can be read with a timeout, which a pipe cannot.
fn read_in_background(output: ChildStdout) -> Receiver<io::Result<String>> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        for line in BufReader::new(output).lines() {
            if sender.send(line).is_err() {
                break;
            }
        }
    });
    receiver
}

/// The protocol numbers the engine that is to move 1, and its opponent 2.
fn board_command(moves: &[Cell]) -> String {
    let mut command = String::from("BOARD\r\n");
    for (index, Cell { x, y }) in moves.iter().enumerate() {
        let moves_ago = moves.len() - index;
        let owner = 1 + moves_ago % 2;
        command += &format!("{x},{y},{owner}\r\n");
    }
    command + "DONE"
}

fn parse_move(answer: &str) -> Option<Cell> {
    let (x, y) = answer.split_once(',')?;
    Some(Cell::new(x.parse().ok()?, y.parse().ok()?))
}
