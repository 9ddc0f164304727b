//! Whole games against another GTP engine. They come in pairs, in which Filotto has each colour.

use std::io;
use std::path::Path;
use std::time::Duration;

use filotto::lab::hex::{Board, Level, Side, solve};
use filotto::lab::{Budget, in_parallel, stopwatch, summary};

use crate::Limits;
use crate::gtp::Engine;

/// For solving the position in which the other engine has failed.
const JUDGING_TIME: Duration = Duration::from_secs(10);
/// The games against the greedy go through this many sizes, from the smallest.
const GREEDY_SIZES: usize = 16;
const SMALLEST_GREEDY_SIZE: usize = 5;
const MATCH_SIZE: usize = 11;
/// A match goes through this many first moves, from `a2`.
const MATCH_OPENINGS: u64 = 10;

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

pub fn against_greedy(games: u64, limits: Limits) -> io::Result<()> {
    let outcomes = in_parallel(games, limits.threads, |game| {
        let greedy = Engine::filotto(Level::Greedy, 0, 0)?;
        let size = SMALLEST_GREEDY_SIZE + game as usize / 2 % GREEDY_SIZES;
        play(game, greedy, size, None, limits)
    });
    report(outcomes)
}

pub fn against_engine(
    program: &Path,
    setup: &[String],
    games: u64,
    limits: Limits,
) -> io::Result<()> {
    let outcomes = in_parallel(games, limits.threads, |game| {
        let mut opponent = Engine::start(program, &[])?;
        for command in setup {
            opponent.ask(command)?;
        }
        let opening = format!("a{}", 2 + game / 2 % MATCH_OPENINGS);
        play(game, opponent, MATCH_SIZE, Some(&opening), limits)
    });
    report(outcomes)
}

/// The game's number gives Filotto its colour and its seed.
fn play(
    game: u64,
    mut opponent: Engine,
    size: usize,
    mut opening: Option<&str>,
    limits: Limits,
) -> io::Result<Outcome> {
    let filottos_side = Side::BOTH[game as usize % 2];
    let mut filotto = Engine::filotto(Level::Master, limits.time, game)?;
    for engine in [&mut filotto, &mut opponent] {
        engine.ask(&format!("boardsize {size} {size}"))?;
    }
    let mut board = Board::new(size).expect("a size");
    let mut side = Side::First;
    loop {
        let is_filottos_turn = side == filottos_side;
        let (mover, waiter) = if is_filottos_turn {
            (&mut filotto, &mut opponent)
        } else {
            (&mut opponent, &mut filotto)
        };
        let cell = if let Some(cell) = opening.take() {
            mover.play(side, cell)?;
            cell.to_owned()
        } else {
            match mover.generate_move(side) {
                Ok(cell) => cell,
                Err(error) if is_filottos_turn => return Err(error),
                Err(_) => return Ok(Outcome::judged(&board, side)),
            }
        };
        // An answer that is not a cell counts as a resignation.
        let Some(spot) = board.spot_named(&cell) else {
            return Ok(Outcome::played_out(!is_filottos_turn));
        };
        waiter.play(side, &cell)?;
        board.set(spot, Some(side));
        if board.winner().is_some() {
            return Ok(Outcome::played_out(is_filottos_turn));
        }
        side = side.other();
    }
}

fn report(outcomes: Vec<io::Result<Outcome>>) -> io::Result<()> {
    let outcomes: Vec<Outcome> = outcomes.into_iter().collect::<io::Result<_>>()?;
    let decided = outcomes.iter().filter_map(|outcome| outcome.wins);
    let points: Vec<f64> = decided.map(f64::from).collect();
    let total: f64 = points.iter().sum();
    println!(
        "Filotto won {total} of {}: {}",
        points.len(),
        summary(&points)
    );

    let broken_off: Vec<&Outcome> = outcomes.iter().filter(|game| game.broke_off).collect();
    if !broken_off.is_empty() {
        let count = |wins| broken_off.iter().filter(|game| game.wins == wins).count();
        println!(
            "Where the other engine failed, {} were proven won, {} lost, and {} do not count",
            count(Some(true)),
            count(Some(false)),
            count(None)
        );
    }
    Ok(())
}
