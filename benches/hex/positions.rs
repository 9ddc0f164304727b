//! The player and the solver on positions whose answers are known.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use filotto::hex::{Board, Level, Side, solve};
use filotto::search::budget::{Budget, stopwatch};
use filotto::search::parallel::in_parallel;

use crate::Limits;
use crate::gtp::Engine;

/// For each size from 2, the first moves that win.
const FIRST_MOVES: &str = include_str!("../../src/hex/first-moves.tsv");

/// A row of the table of puzzles. Its lists of cells are parted by spaces.
struct Puzzle<'a> {
    name: &'a str,
    size: &'a str,
    to_move: &'a str,
    black: &'a str,
    white: &'a str,
    winning_moves: &'a str,
}

impl<'a> Puzzle<'a> {
    fn read(row: &'a str) -> io::Result<Self> {
        let columns: Vec<&str> = row.split('\t').collect();
        let [name, size, to_move, black, white, winning_moves] = columns[..] else {
            return Err(io::Error::other("expected six columns"));
        };
        Ok(Self {
            name,
            size,
            to_move,
            black,
            white,
            winning_moves,
        })
    }

    /// Returns whether Filotto chooses a winning move.
    fn attempt(&self, milliseconds: u64) -> io::Result<bool> {
        let mut engine = Engine::filotto(Level::Master, milliseconds, 1)?;
        engine.ask(&format!("boardsize {}", self.size))?;
        for (side, cells) in [(Side::First, self.black), (Side::Second, self.white)] {
            for cell in cells.split_whitespace() {
                engine.play(side, cell)?;
            }
        }
        let chosen = engine.ask(&format!("genmove {}", self.to_move))?;
        Ok(is_listed(&chosen, self.winning_moves))
    }
}

fn is_listed(cell: &str, cells: &str) -> bool {
    cells.split(' ').any(|listed| listed == cell)
}

pub fn puzzles(table: &Path, limits: Limits) -> io::Result<()> {
    let text = std::fs::read_to_string(table)?;
    let rows = text.lines().skip(1);
    let puzzles: Vec<Puzzle> = rows.map(Puzzle::read).collect::<io::Result<_>>()?;
    let total = puzzles.len();
    let attempts = in_parallel(total as u64, limits.threads, |index| {
        puzzles[index as usize].attempt(limits.time)
    });
    let mut missed = Vec::new();
    for (puzzle, is_right) in puzzles.iter().zip(attempts) {
        if !is_right? {
            missed.push(puzzle.name);
        }
    }
    let right = total - missed.len();
    let percent = 100.0 * right as f64 / total as f64;
    println!("Missed: {}", missed.join(" "));
    println!("A winning move in {right} of {total}: {percent:.0}%");
    Ok(())
}

struct SolvedMove {
    agrees_with_table: bool,
    time: Duration,
}

pub fn first_moves(largest: usize, limits: Limits) {
    for row in FIRST_MOVES.lines().skip(1).take(largest - 1) {
        let (size, winning_moves) = row.split_once('\t').expect("two columns");
        let empty: Board = size.parse().expect("a size");
        // A half turn of the board gives the other moves.
        let moves = empty.spots().len().div_ceil(2);
        let results = in_parallel(moves as u64, limits.threads, |spot| {
            solve_first_move(&empty, spot as usize, winning_moves, limits.time)
        });
        let solved: Vec<SolvedMove> = results.into_iter().flatten().collect();
        let wrong = solved.iter().filter(|one| !one.agrees_with_table).count();
        let longest = solved.iter().map(|one| one.time).max().unwrap_or_default();
        println!(
            "{size} × {size}: solved {} of {moves}, {wrong} wrong, the longest in {longest:.3?}",
            solved.len()
        );
    }
}

/// `None` if the time runs out.
fn solve_first_move(
    empty: &Board,
    spot: usize,
    winning_moves: &str,
    milliseconds: u64,
) -> Option<SolvedMove> {
    let mut board = empty.clone();
    board.set(spot, Some(Side::First));
    let start = Instant::now();
    let clock = stopwatch(Duration::from_millis(milliseconds));
    let wins = solve(&board, Side::Second, Budget::timed(&clock))? == Side::First;
    Some(SolvedMove {
        agrees_with_table: wins == is_listed(&board.name(spot), winning_moves),
        time: start.elapsed(),
    })
}
