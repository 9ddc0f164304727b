//! The Go Text Protocol, as Hex programs speak it: lines in, responses out. It only translates.

use std::fmt::Write;
use std::time::Duration;

use super::{Board, MAX_SIZE, Player, Side, solve};
use crate::budget::{Budget, stopwatch};

const COMMANDS: [&str; 15] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "boardsize",
    "clear_board",
    "play",
    "genmove",
    "undo",
    "showboard",
    "final_score",
    "solve",
    "hexgui-analyze_commands",
];

/// A board fills long before. Only moves that place nothing can reach it.
const MAX_MOVES: usize = 10_000;

pub struct Engine {
    player: Player,
    move_time: Duration,
    most_nodes: u64,
    board: Board,
    /// The board before each move, and who resigned by that move.
    earlier: Vec<(Board, Option<Side>)>,
    pub has_quit: bool,
}

fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(40).collect::<String>())
}

fn side(word: &str) -> Result<Side, String> {
    match word {
        "b" | "black" => Ok(Side::First),
        "w" | "white" => Ok(Side::Second),
        _ => Err(format!(
            "{} is not a colour; expected black or white",
            quoted(word)
        )),
    }
}

impl Engine {
    pub fn new(player: Player, move_time: Duration, most_nodes: u64) -> Self {
        Self {
            player,
            move_time,
            most_nodes,
            board: Board::default(),
            earlier: Vec::new(),
            has_quit: false,
        }
    }

    /// The response, with the blank line that ends it. A line without a command gets none.
    pub fn hear(&mut self, line: &str) -> Option<String> {
        let line = line.split('#').next()?.to_ascii_lowercase();
        let mut words: Vec<&str> = line
            .split(|letter: char| letter.is_whitespace() || letter.is_control())
            .collect();
        words.retain(|word| !word.is_empty());
        let id = if words.first()?.bytes().all(|byte| byte.is_ascii_digit()) {
            words.remove(0)
        } else {
            ""
        };
        Some(match self.obey(&words) {
            Ok(answer) => format!("={id} {answer}\n\n"),
            Err(why) => format!("?{id} {why}\n\n"),
        })
    }

    fn obey(&mut self, words: &[&str]) -> Result<String, String> {
        let clock = stopwatch(self.move_time);
        let budget = Budget {
            nodes: self.most_nodes,
            clock: Some(&clock),
        };
        match *words {
            ["protocol_version"] => return Ok("2".into()),
            ["name"] => return Ok("Filotto".into()),
            ["version"] => return Ok(env!("CARGO_PKG_VERSION").into()),
            ["known_command", name] => return Ok(COMMANDS.contains(&name).to_string()),
            ["list_commands"] => return Ok(COMMANDS.join("\n")),
            ["hexgui-analyze_commands"] => return Ok("string/Solve/solve %c".into()),
            ["showboard"] => return Ok(self.drawing()),
            ["final_score"] => {
                let resigned = self.earlier.last().and_then(|&(_, resigned)| resigned);
                let winner = self.board.winner().or(resigned.map(Side::other));
                return Ok(winner
                    .map_or("cannot score", |side| ["B+", "W+"][side as usize])
                    .into());
            }
            ["solve", mover] => {
                return Ok(solve(&self.board, side(mover)?, budget)
                    .map_or("unknown", |side| ["black", "white"][side as usize])
                    .into());
            }
            ["genmove" | "play", ..] if self.earlier.len() >= MAX_MOVES => {
                return Err(format!(
                    "illegal move: a game has at most {MAX_MOVES} moves"
                ));
            }
            ["genmove", mover] => return Ok(self.generate(side(mover)?, budget)),
            ["quit"] => self.has_quit = true,
            ["boardsize", size] => self.clear(size.parse().ok())?,
            ["boardsize", width, height] => {
                self.clear(width.parse().ok().filter(|_| width == height))?
            }
            ["clear_board"] => self.clear(Some(self.board.size()))?,
            ["play", mover, cell] => self.play(side(mover)?, cell)?,
            ["undo"] => self.board = self.earlier.pop().ok_or("cannot undo")?.0,
            [name, ..] if COMMANDS.contains(&name) => {
                return Err(format!(
                    "syntax error: wrong number of arguments for {name}"
                ));
            }
            _ => return Err("unknown command".into()),
        }
        Ok(String::new())
    }

    fn clear(&mut self, size: Option<usize>) -> Result<(), String> {
        self.board = size.and_then(Board::new).ok_or(format!(
            "unacceptable size; expected a square of 1 to {MAX_SIZE}"
        ))?;
        self.earlier.clear();
        Ok(())
    }

    fn play(&mut self, mover: Side, cell: &str) -> Result<(), String> {
        let mut board = self.board.clone();
        match (cell, board.named(cell)) {
            ("resign" | "swap-sides", _) => {}
            ("swap-pieces", _) if board.spots().len() - board.free_spots().count() == 1 => {
                board = board.swapped()
            }
            ("swap-pieces", _) => {
                return Err("illegal move: a swap needs exactly one stone on the board".into());
            }
            (_, Some(spot)) if board.owner(spot).is_none() => board.set(spot, Some(mover)),
            (_, Some(_)) => return Err(format!("illegal move: {cell} is occupied")),
            (_, None) => {
                return Err(format!(
                    "illegal move: {} is not a cell from a1 to {}",
                    quoted(cell),
                    board.name(board.size() - 1)
                ));
            }
        }
        self.earlier.push((
            std::mem::replace(&mut self.board, board),
            (cell == "resign").then_some(mover),
        ));
        Ok(())
    }

    fn generate(&mut self, mover: Side, budget: Budget) -> String {
        self.earlier.push((self.board.clone(), None));
        let choice = self
            .board
            .winner()
            .is_none()
            .then(|| self.player.choose(&self.board, mover, budget));
        let Some(&spot) = choice.as_ref().and_then(|choice| choice.moves.first()) else {
            return "resign".into();
        };
        self.board.set(spot, Some(mover));
        self.board.name(spot)
    }

    fn drawing(&self) -> String {
        let size = self.board.size();
        let mut text = (b'a'..)
            .take(size)
            .fold(String::from("\n  "), |text, letter| {
                format!("{text} {}", char::from(letter))
            });
        for number in 1..=size {
            let _ = write!(text, "\n{number:>width$} ", width = number + 1);
            for spot in (0..size).rev().map(|row| row * size + number - 1) {
                text += self
                    .board
                    .owner(spot)
                    .map_or(" .", |side| [" B", " W"][side as usize]);
            }
        }
        text
    }
}
