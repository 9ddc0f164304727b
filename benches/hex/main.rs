//! Measures the Hex player and its solver. Each game or puzzle has one thread.

mod gtp;

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Parser, Subcommand};
use filotto::lab::hex::{Board, Side, solve};
use filotto::lab::{Budget, stopwatch};
use filotto::lab::{every_core, in_parallel};
use gtp::Engine;

const COLOURS: [&str; 2] = ["black", "white"];
/// For solving the position in which the other engine has failed.
const JUDGING_TIME: Duration = Duration::from_secs(10);

struct Outcome {
    /// Whether Filotto wins. `None` if the game broke off in a position that was not solved.
    wins: Option<bool>,
    /// Whether the other engine failed to give a move.
    broke_off: bool,
}

impl Outcome {
    fn played_out(wins: bool) -> Self {
        Self {
            wins: Some(wins),
            broke_off: false,
        }
    }

    fn judged(board: &Board, failed: Side) -> Self {
        let winner = solve(board, failed, Budget::timed(&stopwatch(JUDGING_TIME)));
        Self {
            wins: winner.map(|winner| winner != failed),
            broke_off: true,
        }
    }
}

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    kind: Kind,
    /// Milliseconds for each move, or for each position that is solved
    #[arg(long, global = true, default_value_t = 1000)]
    time: u64,
    /// How many games or positions are worked on at once
    #[arg(long, global = true, default_value_t = every_core())]
    threads: usize,
    /// Cargo passes this
    #[arg(long, hide = true, global = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Kind {
    /// How often its move wins, in a table with the columns name, size, to_move, black, white and winning_moves
    Puzzles { table: PathBuf },
    /// Solves every first move, and compares with tests/hex/first-moves.tsv
    FirstMoves {
        #[arg(long, default_value_t = 7)]
        largest: usize,
    },
    /// Against the greedy of 1997, on sizes 5 to 20, with both colours
    Greedy {
        #[arg(long, default_value_t = 100)]
        games: u64,
    },
    /// Against another GTP engine on 11 × 11, from first moves along the edge, with both colours
    Match {
        engine: PathBuf,
        /// Commands that set it up, such as its time for a move
        #[arg(long)]
        setup: Vec<String>,
        #[arg(long, default_value_t = 20)]
        games: u64,
    },
}

impl Arguments {
    fn puzzles(&self, table: &Path) -> io::Result<()> {
        let text = std::fs::read_to_string(table)?;
        let rows: Vec<Vec<&str>> = text
            .lines()
            .skip(1)
            .map(|line| line.split('\t').collect())
            .collect();
        let missed = in_parallel(rows.len() as u64, self.threads, |index| {
            let [name, size, mover, black, white, winning] = rows[index as usize][..] else {
                return Err(io::Error::other("expected six columns"));
            };
            let mut engine = Engine::filotto(5, self.time, 1)?;
            engine.ask(&format!("boardsize {size}"))?;
            for (colour, cells) in COLOURS.into_iter().zip([black, white]) {
                cells
                    .split_whitespace()
                    .try_for_each(|cell| engine.ask(&format!("play {colour} {cell}")).map(drop))?;
            }
            let chosen = engine.ask(&format!("genmove {mover}"))?;
            Ok((!winning.split(' ').any(|cell| cell == chosen)).then_some(name))
        });
        let missed: Vec<&str> = missed
            .into_iter()
            .filter_map(Result::transpose)
            .collect::<io::Result<_>>()?;
        let right = rows.len() - missed.len();
        println!(
            "Missed: {}\nA winning move in {right} of {}: {:.0}%",
            missed.join(" "),
            rows.len(),
            100.0 * right as f64 / rows.len() as f64
        );
        Ok(())
    }

    fn first_moves(&self, largest: usize) {
        let table = include_str!("../../tests/hex/first-moves.tsv")
            .lines()
            .filter_map(|line| line.split_once('\t'));
        for (empty, winning) in table
            .filter_map(|(size, winning)| Some((size.parse::<Board>().ok()?, winning)))
            .take(largest - 1)
        {
            // A half turn of the board gives the other moves.
            let results = in_parallel(
                empty.spots().len().div_ceil(2) as u64,
                self.threads,
                |spot| {
                    let (mut board, start, clock) = (
                        empty.clone(),
                        Instant::now(),
                        stopwatch(Duration::from_millis(self.time)),
                    );
                    board.set(spot as usize, Some(Side::First));
                    let wins = solve(&board, Side::Second, Budget::timed(&clock))? == Side::First;
                    Some((
                        wins == winning
                            .split(' ')
                            .any(|cell| cell == board.name(spot as usize)),
                        start.elapsed(),
                    ))
                },
            );
            let (solved, size) = (results.iter().flatten(), empty.size());
            let (wrong, longest) = (
                solved.clone().filter(|(agrees, _)| !agrees).count(),
                solved.clone().map(|&(_, time)| time).max(),
            );
            println!(
                "{size} × {size}: solved {} of {}, {wrong} wrong, the longest in {:.3?}",
                solved.count(),
                results.len(),
                longest.unwrap_or_default()
            );
        }
    }

    /// Filotto has the stones of `side`.
    fn game(
        &self,
        theirs: Engine,
        size: usize,
        side: usize,
        opening: Option<String>,
        seed: u64,
    ) -> io::Result<Outcome> {
        let (mut engines, mut board) = (
            [Engine::filotto(5, self.time, seed)?, theirs],
            Board::new(size).expect("a size"),
        );
        engines
            .iter_mut()
            .try_for_each(|engine| engine.ask(&format!("boardsize {size} {size}")).map(drop))?;
        let mut given = opening;
        loop {
            let turn = (board.spots().len() - board.free_spots().count()) % 2;
            let (mover, colour) = (usize::from(turn != side), COLOURS[turn]);
            let cell = match given.take() {
                Some(cell) => engines[mover]
                    .ask(&format!("play {colour} {cell}"))
                    .map(|_| cell)?,
                None => match engines[mover].ask(&format!("genmove {colour}")) {
                    Err(_) if mover == 1 => return Ok(Outcome::judged(&board, Side::BOTH[turn])),
                    answer => answer?,
                },
            };
            let Some(spot) = board.named(&cell) else {
                return Ok(Outcome::played_out(mover == 1));
            };
            engines[1 - mover].ask(&format!("play {colour} {cell}"))?;
            board.set(spot, Some(Side::BOTH[turn]));
            if board.winner().is_some() {
                return Ok(Outcome::played_out(mover == 0));
            }
        }
    }

    fn play(&self, games: u64, game: impl Fn(u64) -> io::Result<Outcome> + Sync) -> io::Result<()> {
        let outcomes: Vec<Outcome> = in_parallel(games, self.threads, game)
            .into_iter()
            .collect::<io::Result<_>>()?;
        let points: Vec<f64> = outcomes
            .iter()
            .filter_map(|outcome| outcome.wins)
            .map(f64::from)
            .collect();
        println!(
            "Filotto won {} of {}: {}",
            points.iter().sum::<f64>(),
            points.len(),
            filotto::lab::summary(&points)
        );
        if outcomes.iter().any(|outcome| outcome.broke_off) {
            let [won, lost, open] = [Some(true), Some(false), None].map(|wins| {
                outcomes
                    .iter()
                    .filter(|outcome| outcome.broke_off && outcome.wins == wins)
                    .count()
            });
            println!(
                "Where the other engine failed, {won} were proven won, {lost} lost, and {open} do not count"
            );
        }
        Ok(())
    }
}

fn main() -> io::Result<()> {
    let arguments = Arguments::parse();
    match &arguments.kind {
        Kind::Puzzles { table } => arguments.puzzles(table),
        Kind::FirstMoves { largest } => {
            arguments.first_moves(*largest);
            Ok(())
        }
        Kind::Greedy { games } => arguments.play(*games, |game| {
            arguments.game(
                Engine::filotto(1, 0, 0)?,
                5 + game as usize / 2 % 16,
                game as usize % 2,
                None,
                game,
            )
        }),
        Kind::Match {
            engine,
            setup,
            games,
        } => arguments.play(*games, |game| {
            let mut theirs = Engine::start(engine, &[])?;
            setup
                .iter()
                .try_for_each(|command| theirs.ask(command).map(drop))?;
            arguments.game(
                theirs,
                11,
                game as usize % 2,
                Some(format!("a{}", 2 + game / 2 % 10)),
                game,
            )
        }),
    }
}
