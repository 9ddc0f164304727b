//! Whole games between two GTP engines. They come in pairs, in which each has each colour.

use std::io;
use std::path::Path;
use std::time::Duration;

use filotto::arena::Estimate;
use filotto::hex::{Board, Level, Side};
use filotto::search::parallel::in_parallel;

use crate::Limits;
use crate::gtp::Engine;

/// The games against the greedy go through this many sizes, from the smallest.
const GREEDY_SIZES: usize = 16;
const SMALLEST_GREEDY_SIZE: usize = 5;
const MATCH_SIZE: usize = 11;
/// A match goes through this many first moves, from `a2`.
const MATCH_OPENINGS: u64 = 10;
/// MoHex logs this once it has proven its own loss, and then often crashes.
const ADMISSION: &str = "Opponent has won";
/// A game in which the opponent crashes for any other reason is played up to this many times.
const MAX_ATTEMPTS: u32 = 5;

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Won,
    Lost,
    /// The opponent crashed right after its admission.
    Conceded,
    /// It crashed at any other time.
    BrokenOff,
}

/// How a game went for the engine that is measured.
struct Outcome {
    ending: Ending,
    replays: u32,
    /// The measured engine's, and the opponent's.
    thinking: [Duration; 2],
    moves: u32,
}

pub fn against_greedy(games: u64, limits: Limits) -> io::Result<()> {
    report(in_parallel(games, limits.threads, |game| {
        let master = Engine::filotto(Level::Master, limits.time, game)?;
        let greedy = Engine::filotto(Level::Greedy, 0, 0)?;
        let size = SMALLEST_GREEDY_SIZE + game as usize / 2 % GREEDY_SIZES;
        play(game, [master, greedy], size, None)
    }))
}

/// Each level against the one below.
pub fn levels(games: u64, limits: Limits) -> io::Result<()> {
    for &[lower, higher] in Level::ALL.array_windows() {
        println!("{higher:?} against {lower:?}");
        report(in_parallel(games, limits.threads, |game| {
            let engine = |level| Engine::filotto(level, limits.time, game);
            let engines = [engine(higher)?, engine(lower)?];
            play(game, engines, MATCH_SIZE, Some(&opening(game)))
        }))?;
    }
    Ok(())
}

pub fn against_engine(
    program: &Path,
    setup: &[String],
    games: u64,
    limits: Limits,
) -> io::Result<()> {
    let attempt = |game| {
        let master = Engine::filotto(Level::Master, limits.time, game)?;
        let mut opponent = Engine::start(program, &[])?;
        for command in setup {
            opponent.ask(command)?;
        }
        play(game, [master, opponent], MATCH_SIZE, Some(&opening(game)))
    };
    report(in_parallel(games, limits.threads, |game| {
        for replays in 0..MAX_ATTEMPTS {
            let outcome = attempt(game)?;
            if outcome.ending != Ending::BrokenOff {
                return Ok(Outcome { replays, ..outcome });
            }
        }
        let why = format!("the other engine failed {MAX_ATTEMPTS} times in game {game}");
        Err(io::Error::other(why))
    }))
}

fn opening(game: u64) -> String {
    format!("a{}", 2 + game / 2 % MATCH_OPENINGS)
}

/// The first engine is the one that is measured. The game's number gives it its colour.
fn play(
    game: u64,
    mut engines: [Engine; 2],
    size: usize,
    mut opening: Option<&str>,
) -> io::Result<Outcome> {
    for engine in &mut engines {
        engine.ask(&format!("boardsize {size} {size}"))?;
    }
    let mut board = Board::new(size).expect("a size");
    let mut side = Side::First;
    let mut moves = 0;
    let ending = loop {
        let is_own_turn = side == Side::BOTH[game as usize % 2];
        let [own, opponent] = &mut engines;
        let (mover, waiter, if_mover_wins, if_mover_loses) = if is_own_turn {
            (own, opponent, Ending::Won, Ending::Lost)
        } else {
            (opponent, own, Ending::Lost, Ending::Won)
        };
        let answer = match opening.take() {
            Some(cell) => mover.play(side, cell).map(|()| cell.to_owned()),
            None => mover.generate_move(side),
        };
        let cell = match answer {
            Ok(cell) => cell,
            Err(error) if is_own_turn => return Err(error),
            Err(_) if mover.log_of_last_command()?.contains(ADMISSION) => break Ending::Conceded,
            Err(_) => break Ending::BrokenOff,
        };
        // An answer that is not a cell counts as a resignation.
        let Some(spot) = board.spot_named(&cell) else {
            break if_mover_loses;
        };
        board.set(spot, Some(side));
        moves += 1;
        if board.winner().is_some() {
            break if_mover_wins;
        }
        match waiter.play(side, &cell) {
            Err(_) if is_own_turn => break Ending::BrokenOff,
            told => told?,
        }
        side = side.other();
    };
    Ok(Outcome {
        ending,
        replays: 0,
        thinking: engines.map(|engine| engine.thinking),
        moves,
    })
}

fn report(outcomes: Vec<io::Result<Outcome>>) -> io::Result<()> {
    let outcomes: Vec<Outcome> = outcomes.into_iter().collect::<io::Result<_>>()?;
    let is_won = |game: &Outcome| matches!(game.ending, Ending::Won | Ending::Conceded);
    let points: Vec<f64> = outcomes.iter().map(is_won).map(f64::from).collect();
    let total: f64 = points.iter().sum();
    println!("Won {total} of {}: {}", points.len(), Estimate::of(&points));

    let moves_each = outcomes.iter().map(|game| game.moves).sum::<u32>() / 2;
    let [own, opponents] = [0, 1].map(|engine| {
        let thinking: Duration = outcomes.iter().map(|game| game.thinking[engine]).sum();
        thinking / moves_each.max(1)
    });
    println!("Its mean move took {own:.0?}, and the opponent's {opponents:.0?}");

    let is_conceded = |game: &&Outcome| game.ending == Ending::Conceded;
    let conceded = outcomes.iter().filter(is_conceded).count();
    let replays: u32 = outcomes.iter().map(|game| game.replays).sum();
    if conceded > 0 || replays > 0 {
        println!(
            "The opponent crashed {conceded} times after proving its own loss, which counts as a \
             win, and {replays} times otherwise, after which the game was played again"
        );
    }
    Ok(())
}
