//! The 1997 contest: the library that a program plays against, its record of the game, and the
//! score. The program is always the first player.

use std::fmt::Write;
use std::time::{Duration, Instant};

use super::{Board, Level, Player, Side, Spot};
use crate::search::budget::{Budget, stopwatch};

/// For a whole game, with the library's share.
pub const GAME_TIME: Duration = Duration::from_secs(40);
/// What a player plans to spend on a game. The rules allow the library 20 s.
const THINKING_TIME: Duration = Duration::from_secs(18);
/// A player shares out its time as if it had at least this many moves left.
const MIN_MOVES_PLANNED: u32 = 4;
/// It plans on one more move for this many free cells.
const FREE_CELLS_PER_MOVE: u32 = 12;
/// A program that is stuck in a loop should not fill the disk.
const IGNORED_CALLS_RECORDED: u32 = 1000;

const POINTS_FOR_WIN: u32 = 100;
const POINTS_FOR_LOSS: u32 = 20;

/// Each is a sure win for the first player, who is to move.
pub fn positions() -> impl Iterator<Item = Board> {
    include_str!("positions.txt")
        .lines()
        .filter_map(|line| line.parse().ok())
}

/// Among how many moves a player shares out the time that it has left.
pub fn moves_planned(board: &Board) -> u32 {
    MIN_MOVES_PLANNED + board.free_spots().count() as u32 / FREE_CELLS_PER_MOVE
}

/// A player who shares its time out over a game.
pub struct Contestant {
    player: Player,
    time_left: Duration,
}

impl Contestant {
    pub fn new(level: Level, seed: u64) -> Self {
        Self {
            player: Player::new(level, seed),
            time_left: THINKING_TIME,
        }
    }

    pub fn choose(&mut self, board: &Board, side: Side) -> Option<Spot> {
        if self.time_left.is_zero() {
            self.player.level = Level::Greedy;
        }
        let start = Instant::now();
        let clock = stopwatch(self.time_left / moves_planned(board));
        let choice = self.player.choose(board, side, Budget::timed(&clock));
        self.time_left = self.time_left.saturating_sub(start.elapsed());
        choice.moves.first().copied()
    }
}

/// HexLib, without its C interface and its file.
pub struct Library {
    pub board: Board,
    opponent: Contestant,
    /// Its own latest move.
    pub last_move: Option<Spot>,
    pub winner: Option<Side>,
    program_has_moved: bool,
    ignored_calls: u32,
    /// The lines of `HEX.OUT` that have not been taken yet.
    pub record: String,
}

impl Library {
    pub fn new(board: Board, level: Level, seed: u64) -> Self {
        let record = format!(
            "size {}\nposition {board}\nlevel {}\nseed {seed}\n",
            board.size(),
            level.number()
        );
        let opponent = Contestant::new(level, seed);
        let mut library = Self {
            board,
            opponent,
            last_move: None,
            winner: None,
            program_has_moved: false,
            ignored_calls: 0,
            record,
        };
        library.record_any_win();
        library
    }

    /// Makes the program's move, or records why it is ignored.
    pub fn put(&mut self, row: i64, column: i64) {
        match self.check_move(row, column) {
            Ok(spot) => self.place(spot, Side::First),
            Err(why) if self.ignored_calls < IGNORED_CALLS_RECORDED => {
                self.ignored_calls += 1;
                let _ = writeln!(self.record, "ignored {row} {column}: {why}");
            }
            Err(_) => {}
        }
    }

    fn check_move(&self, row: i64, column: i64) -> Result<Spot, &'static str> {
        if self.winner.is_some() {
            return Err("the game is over");
        }
        if self.program_has_moved {
            return Err("a second move before MakeLibMove");
        }
        let spot = self.board.at(row, column).ok_or("off the board")?;
        if self.board.owner(spot).is_some() {
            return Err("the cell is taken");
        }
        Ok(spot)
    }

    /// Makes the library's move, unless the game is over.
    pub fn make_move(&mut self) {
        if self.winner.is_some() {
            return;
        }
        if let Some(spot) = self.opponent.choose(&self.board, Side::Second) {
            self.last_move = Some(spot);
            self.place(spot, Side::Second);
        }
    }

    fn place(&mut self, spot: Spot, side: Side) {
        self.board.set(spot, Some(side));
        self.program_has_moved = side == Side::First;
        let (row, column) = self.board.row_and_column(spot);
        let _ = writeln!(self.record, "{} {row} {column}", name(side));
        self.record_any_win();
    }

    fn record_any_win(&mut self) {
        self.winner = self.board.winner();
        if let Some(winner) = self.winner {
            let _ = writeln!(self.record, "winner {}", name(winner));
        }
    }
}

/// What the record calls a side.
fn name(side: Side) -> &'static str {
    match side {
        Side::First => "program",
        Side::Second => "library",
    }
}

/// The winner that the moves of a record make, and how many of them are the program's.
pub fn replay(mut board: Board, record: &str) -> (Option<Side>, usize) {
    let mut programs_moves = 0;
    for line in record.lines() {
        if let Some((side, spot)) = read_move(&board, line)
            && board.owner(spot).is_none()
        {
            board.set(spot, Some(side));
            if side == Side::First {
                programs_moves += 1;
            }
        }
    }
    (board.winner(), programs_moves)
}

/// `None` for a line of the record that is not a move on this board.
fn read_move(board: &Board, line: &str) -> Option<(Side, Spot)> {
    let words: Vec<&str> = line.split(' ').collect();
    let [who, row, column] = words[..] else {
        return None;
    };
    let side = Side::BOTH.into_iter().find(|&side| name(side) == who)?;
    let spot = board.at(row.parse().ok()?, column.parse().ok()?)?;
    Some((side, spot))
}

/// Out of 100. A game that was left unfinished has no winner.
pub fn points(winner: Option<Side>, time: Duration) -> u32 {
    if time > GAME_TIME {
        return 0;
    }
    match winner {
        Some(Side::First) => POINTS_FOR_WIN,
        Some(Side::Second) => POINTS_FOR_LOSS,
        None => 0,
    }
}
