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
/// A message quotes no more of a wrong word than this.
const MAX_QUOTED_CHARS: usize = 40;

/// What `undo` and `final_score` need to know of a move.
struct PastMove {
    board_before: Board,
    /// Who resigned by it.
    resigned: Option<Side>,
}

pub struct Engine {
    player: Player,
    move_time: Duration,
    max_nodes: u64,
    board: Board,
    history: Vec<PastMove>,
    pub has_quit: bool,
}

impl Engine {
    pub fn new(player: Player, move_time: Duration, max_nodes: u64) -> Self {
        Self {
            player,
            move_time,
            max_nodes,
            board: Board::default(),
            history: Vec::new(),
            has_quit: false,
        }
    }

    /// The response, with the blank line that ends it. A line without a command gets none.
    pub fn respond(&mut self, line: &str) -> Option<String> {
        let without_comment = line.split('#').next()?.to_ascii_lowercase();
        let mut words: Vec<&str> = without_comment
            .split(|letter: char| letter.is_whitespace() || letter.is_control())
            .filter(|word| !word.is_empty())
            .collect();
        let has_id = words.first()?.bytes().all(|byte| byte.is_ascii_digit());
        let id = if has_id { words.remove(0) } else { "" };
        Some(match self.execute(&words) {
            Ok(answer) => format!("={id} {answer}\n\n"),
            Err(why) => format!("?{id} {why}\n\n"),
        })
    }

    /// Runs a command, and returns its answer.
    fn execute(&mut self, words: &[&str]) -> Result<String, String> {
        if matches!(words, ["genmove" | "play", ..]) && self.history.len() >= MAX_MOVES {
            return Err(format!(
                "illegal move: a game has at most {MAX_MOVES} moves"
            ));
        }
        let clock = stopwatch(self.move_time);
        let budget = Budget {
            nodes: self.max_nodes,
            clock: Some(&clock),
        };
        Ok(match *words {
            ["protocol_version"] => "2".into(),
            ["name"] => "Filotto".into(),
            ["version"] => env!("CARGO_PKG_VERSION").into(),
            ["known_command", name] => COMMANDS.contains(&name).to_string(),
            ["list_commands"] => COMMANDS.join("\n"),
            ["hexgui-analyze_commands"] => "string/Solve/solve %c".into(),
            ["showboard"] => self.drawing(),
            ["final_score"] => self.final_score().into(),
            ["solve", colour] => match solve(&self.board, read_colour(colour)?, budget) {
                Some(Side::First) => "black".into(),
                Some(Side::Second) => "white".into(),
                None => "unknown".into(),
            },
            ["genmove", colour] => self.generate_move(read_colour(colour)?, budget),
            _ => {
                self.execute_without_answer(words)?;
                String::new()
            }
        })
    }

    fn execute_without_answer(&mut self, words: &[&str]) -> Result<(), String> {
        match *words {
            ["quit"] => {
                self.has_quit = true;
                Ok(())
            }
            ["boardsize", size] => self.clear(size.parse().ok()),
            ["boardsize", width, height] if width == height => self.clear(width.parse().ok()),
            ["boardsize", _, _] => Err(unacceptable_size()),
            ["clear_board"] => self.clear(Some(self.board.size())),
            ["play", colour, cell] => self.play(read_colour(colour)?, cell),
            ["undo"] => self.undo(),
            [name, ..] if COMMANDS.contains(&name) => Err(format!(
                "syntax error: wrong number of arguments for {name}"
            )),
            _ => Err("unknown command".into()),
        }
    }

    fn clear(&mut self, size: Option<usize>) -> Result<(), String> {
        self.board = size.and_then(Board::new).ok_or_else(unacceptable_size)?;
        self.history.clear();
        Ok(())
    }

    fn undo(&mut self) -> Result<(), String> {
        let last_move = self.history.pop().ok_or("cannot undo")?;
        self.board = last_move.board_before;
        Ok(())
    }

    fn play(&mut self, mover: Side, cell: &str) -> Result<(), String> {
        let board_before = self.board.clone();
        let mut resigned = None;
        match cell {
            "resign" => resigned = Some(mover),
            "swap-sides" => {}
            "swap-pieces" => self.swap_pieces()?,
            _ => self.place(mover, cell)?,
        }
        self.history.push(PastMove {
            board_before,
            resigned,
        });
        Ok(())
    }

    fn swap_pieces(&mut self) -> Result<(), String> {
        let stones = self.board.spots().len() - self.board.free_spots().count();
        if stones != 1 {
            return Err("illegal move: a swap needs exactly one stone on the board".into());
        }
        self.board = self.board.swapped();
        Ok(())
    }

    fn place(&mut self, mover: Side, cell: &str) -> Result<(), String> {
        let Some(spot) = self.board.spot_named(cell) else {
            let cell = quoted(cell);
            let last_cell = self.board.name(self.board.size() - 1);
            return Err(format!(
                "illegal move: {cell} is not a cell from a1 to {last_cell}"
            ));
        };
        if self.board.owner(spot).is_some() {
            return Err(format!("illegal move: {cell} is occupied"));
        }
        self.board.set(spot, Some(mover));
        Ok(())
    }

    fn generate_move(&mut self, mover: Side, budget: Budget) -> String {
        self.history.push(PastMove {
            board_before: self.board.clone(),
            resigned: None,
        });
        if self.board.winner().is_some() {
            return "resign".into();
        }
        let choice = self.player.choose(&self.board, mover, budget);
        let Some(&spot) = choice.moves.first() else {
            return "resign".into();
        };
        self.board.set(spot, Some(mover));
        self.board.name(spot)
    }

    fn final_score(&self) -> &'static str {
        let resigned = self.history.last().and_then(|last| last.resigned);
        match self.board.winner().or(resigned.map(Side::other)) {
            Some(Side::First) => "B+",
            Some(Side::Second) => "W+",
            None => "cannot score",
        }
    }

    /// The board as HexGui draws it, with the letters across.
    fn drawing(&self) -> String {
        let size = self.board.size();
        let mut text = String::from("\n  ");
        for letter in ('a'..).take(size) {
            let _ = write!(text, " {letter}");
        }
        for column in 0..size {
            let number = column + 1;
            let _ = write!(text, "\n{number:>width$} ", width = number + 1);
            for row in (0..size).rev() {
                text += match self.board.owner(row * size + column) {
                    Some(Side::First) => " B",
                    Some(Side::Second) => " W",
                    None => " .",
                };
            }
        }
        text
    }
}

fn read_colour(word: &str) -> Result<Side, String> {
    match word {
        "b" | "black" => Ok(Side::First),
        "w" | "white" => Ok(Side::Second),
        _ => Err(format!(
            "{} is not a colour; expected black or white",
            quoted(word)
        )),
    }
}

fn quoted(word: &str) -> String {
    let start: String = word.chars().take(MAX_QUOTED_CHARS).collect();
    format!("{start:?}")
}

fn unacceptable_size() -> String {
    format!("unacceptable size; expected a square of 1 to {MAX_SIZE}")
}
