//! A Gomocup engine, as its manager sees it.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use filotto::Cell;

/// Some engines drop a command that arrives right after their move.
const PAUSE: Duration = Duration::from_millis(10);
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Engine {
    process: Child,
    input: ChildStdin,
    lines: Receiver<io::Result<String>>,
    pub longest_move: Duration,
}

impl Engine {
    pub fn start(mut command: Command, size: u64, info: &[String]) -> io::Result<Self> {
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (input, output) = (
            process.stdin.take().expect("piped"),
            process.stdout.take().expect("piped"),
        );
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(output)
                .lines()
                .try_for_each(|line| sender.send(line))
        });
        let mut engine = Self {
            process,
            input,
            lines,
            longest_move: Duration::ZERO,
        };
        match engine.ask(&format!("START {size}"))?.as_str() {
            "OK" => info
                .iter()
                .try_for_each(|info| write!(engine.input, "INFO {info}\r\n"))?,
            refusal => {
                return Err(io::Error::other(format!(
                    "{command:?} answered START with {refusal}"
                )));
            }
        }
        Ok(engine)
    }

    fn ask(&mut self, command: &str) -> io::Result<String> {
        self.input.write_all(format!("{command}\r\n").as_bytes())?;
        loop {
            let line = self
                .lines
                .recv_timeout(PATIENCE)
                .map_err(io::Error::other)??;
            if !["MESSAGE", "DEBUG"]
                .iter()
                .any(|remark| line.starts_with(remark))
            {
                return Ok(line.trim().into());
            }
        }
    }

    /// Its move after `moves`, of which it has not yet heard the last, or any if it is `new` to the game.
    pub fn next_move(&mut self, moves: &[Cell], new: bool) -> io::Result<Cell> {
        let stone = |(index, Cell { x, y }): (usize, &Cell)| {
            format!("{x},{y},{}\r\n", 1 + (moves.len() - index) % 2)
        };
        let command = match moves.last() {
            Some(Cell { x, y }) if !new => format!("TURN {x},{y}"),
            _ => format!(
                "BOARD\r\n{}DONE",
                moves.iter().enumerate().map(stone).collect::<String>()
            ),
        };
        std::thread::sleep(PAUSE);
        let start = Instant::now();
        let answer = self.ask(&command)?;
        self.longest_move = self.longest_move.max(start.elapsed());
        let cell = answer
            .split_once(',')
            .and_then(|(x, y)| Some(Cell::new(x.parse().ok()?, y.parse().ok()?)));
        cell.ok_or_else(|| io::Error::other(format!("expected a move, but found {answer:?}")))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
