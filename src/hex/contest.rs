//! The 1997 contest: the library that a program plays against, its record of the game, and the score.

use std::fmt::Write;
use std::time::{Duration, Instant};

use super::{Board, Level, Player, Side, Spot};
use crate::budget::{Budget, stopwatch};

/// For a whole game, with the library's share.
pub const GAME_TIME: Duration = Duration::from_secs(40);
/// What a player plans to spend on a game. The rules allow the library 20 s.
const THINKING_TIME: Duration = Duration::from_secs(18);
/// A program that is stuck in a loop should not fill the disk.
const IGNORED_CALLS_RECORDED: u32 = 1000;

/// Each is a sure win for the first player, who is to move.
pub fn positions() -> impl Iterator<Item = Board> {
    include_str!("positions.txt")
        .lines()
        .filter_map(|line| line.parse().ok())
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
        let (start, clock) = (
            Instant::now(),
            stopwatch(self.time_left / (4 + board.free_spots().count() as u32 / 12)),
        );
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
    pub last: Option<Spot>,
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
            last: None,
            winner: None,
            program_has_moved: false,
            ignored_calls: 0,
            record,
        };
        library.check_for_win();
        library
    }

    pub fn put(&mut self, row: i64, column: i64) {
        let why = match self.board.at(row, column) {
            _ if self.winner.is_some() => "the game is over",
            _ if self.program_has_moved => "a second move before MakeLibMove",
            None => "off the board",
            Some(spot) if self.board.owner(spot).is_some() => "the cell is taken",
            Some(spot) => return self.place(spot, Side::First),
        };
        if self.ignored_calls < IGNORED_CALLS_RECORDED {
            self.ignored_calls += 1;
            let _ = writeln!(self.record, "ignored {row} {column}: {why}");
        }
    }

    pub fn make_move(&mut self) {
        if let Some(spot) = self
            .winner
            .is_none()
            .then(|| self.opponent.choose(&self.board, Side::Second))
            .flatten()
        {
            self.last = Some(spot);
            self.place(spot, Side::Second);
        }
    }

    fn place(&mut self, spot: Spot, side: Side) {
        self.board.set(spot, Some(side));
        self.program_has_moved = side == Side::First;
        let (row, column) = self.board.row_and_column(spot);
        let _ = writeln!(self.record, "{} {row} {column}", name(side));
        self.check_for_win();
    }

    fn check_for_win(&mut self) {
        self.winner = self
            .board
            .winner()
            .inspect(|&side| _ = writeln!(self.record, "winner {}", name(side)));
    }
}

fn name(side: Side) -> &'static str {
    ["program", "library"][side as usize]
}

/// The winner that the moves of a record make, and how many of them are the program's.
pub fn replay(mut board: Board, record: &str) -> (Option<Side>, usize) {
    let mut moves = 0;
    for line in record.lines() {
        let [who, row, column] = line.split(' ').collect::<Vec<_>>()[..] else {
            continue;
        };
        let side = Side::BOTH.into_iter().find(|&side| name(side) == who);
        let spot = row
            .parse()
            .ok()
            .zip(column.parse().ok())
            .and_then(|(row, column)| board.at(row, column));
        if let (Some(side), Some(spot)) = (side, spot.filter(|&spot| board.owner(spot).is_none())) {
            board.set(spot, Some(side));
            moves += usize::from(side == Side::First);
        }
    }
    (board.winner(), moves)
}

/// Out of 100. A game that was left unfinished has no winner.
pub fn points(winner: Option<Side>, time: Duration) -> u32 {
    winner
        .filter(|_| time <= GAME_TIME)
        .map_or(0, |side| [100, 20][side as usize])
}
