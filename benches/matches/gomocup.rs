//! A match between `filotto gomocup` and another engine. Each opening is played with both colours.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use clap::Args;
use filotto::search::parallel::in_parallel;
use filotto::{Board, Cell, Player, Rules};

use crate::engine::Engine;
use crate::summary::summary;

const SIZE: u64 = 20;
const WIN: f64 = 1.0;
const DRAW: f64 = 0.5;
const LOSS: f64 = 0.0;

#[derive(Args)]
pub struct Arguments {
    /// The other engine's program
    engine: PathBuf,
    /// One opening a line, as moves in turn from the centre, such as "0,0, 1,0, 1,3"
    openings: PathBuf,
    /// Milliseconds for each of Filotto's moves
    #[arg(long, default_value_t = 200)]
    time: u64,
    /// The same for the other engine
    #[arg(long, default_value_t = 200)]
    their_time: u64,
    /// More INFO for the other engine, such as "max_node 10000"
    #[arg(long)]
    info: Vec<String>,
    /// How often each opening is played with each colour
    #[arg(long, default_value_t = 2)]
    rounds: u64,
    /// How many games are played at once
    #[arg(long, default_value_t = 1)]
    threads: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// How a game went for Filotto.
struct Outcome {
    points: f64,
    /// Filotto's, and the other engine's.
    move_times: [Vec<Duration>; 2],
}

pub fn run(arguments: &Arguments) -> io::Result<()> {
    let openings = read_openings(&arguments.openings)?;
    let games_in_a_round = 2 * openings.len() as u64;
    let count = arguments.rounds * games_in_a_round;
    let games = in_parallel(count, arguments.threads, |game| {
        let opening = &openings[(game % games_in_a_round) as usize / 2];
        let seed = arguments.seed + game / games_in_a_round;
        play(arguments, opening, game.is_multiple_of(2), seed)
    });
    let outcomes: Vec<Outcome> = games.into_iter().collect::<io::Result<_>>()?;

    let count = |points: f64| outcomes.iter().filter(|game| game.points == points).count();
    // The two games of an opening are not independent, so a pair is one sample.
    let mean_points = |pair: &[Outcome]| pair.iter().map(|game| game.points).sum::<f64>() / 2.0;
    let pairs: Vec<f64> = outcomes.chunks(2).map(mean_points).collect();
    println!(
        "Filotto won {}, drew {} and lost {}: {}",
        count(WIN),
        count(DRAW),
        count(LOSS),
        summary(&pairs)
    );
    for (index, name) in ["Filotto", "The other engine"].into_iter().enumerate() {
        let times = || outcomes.iter().flat_map(|game| &game.move_times[index]);
        let mean = times().sum::<Duration>() / times().count().max(1) as u32;
        let longest = times().max().copied().unwrap_or_default();
        println!("{name} took {mean:.0?} for its mean move, and {longest:.0?} for its longest");
    }
    Ok(())
}

fn read_openings(path: &Path) -> io::Result<Vec<Vec<Cell>>> {
    let text = std::fs::read_to_string(path)?;
    let mut openings = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        if line.trim().is_empty() {
            continue;
        }
        let Some(opening) = parse_opening(line) else {
            return Err(io::Error::other(format!("line {number} is not an opening")));
        };
        openings.push(opening);
    }
    Ok(openings)
}

fn parse_opening(line: &str) -> Option<Vec<Cell>> {
    let mut coordinates = Vec::new();
    for word in line.split(',') {
        let from_centre = word.trim().parse().ok()?;
        coordinates.push((SIZE / 2).checked_add_signed(from_centre)?);
    }
    let (pairs, []) = coordinates.as_chunks() else {
        return None;
    };
    Some(pairs.iter().map(|&[x, y]| Cell::new(x, y)).collect())
}

/// The `INFO` that both engines get.
fn settings(milliseconds: u64) -> Vec<String> {
    vec![
        format!("timeout_turn {milliseconds}"),
        "timeout_match 0".into(),
        "rule 0".into(),
    ]
}

fn start_filotto(arguments: &Arguments, seed: u64) -> io::Result<Engine> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_filotto"));
    command.args(["gomocup", "--seed", &seed.to_string()]);
    Engine::start(command, SIZE, &settings(arguments.time))
}

fn start_opponent(arguments: &Arguments) -> io::Result<Engine> {
    let mut info = settings(arguments.their_time);
    info.extend_from_slice(&arguments.info);
    Engine::start(Command::new(&arguments.engine), SIZE, &info)
}

fn play(
    arguments: &Arguments,
    opening: &[Cell],
    filotto_starts: bool,
    seed: u64,
) -> io::Result<Outcome> {
    let mut filotto = start_filotto(arguments, seed)?;
    let mut opponent = start_opponent(arguments)?;
    let mut board = Board::new(Rules::new(SIZE, 2, 5).expect("gomoku"));
    let mut moves = Vec::new();
    let mut player = Player::FIRST;
    let mut points = DRAW;
    while !board.is_full() {
        let is_filottos_turn = (player == Player::FIRST) == filotto_starts;
        let cell = match opening.get(moves.len()) {
            Some(&cell) => cell,
            None if is_filottos_turn => filotto.next_move(&moves)?,
            None => opponent.next_move(&moves)?,
        };
        if board.place(player, cell) != Ok(true) {
            return Err(io::Error::other(format!(
                "{cell} cannot be played after {moves:?}"
            )));
        }
        moves.push(cell);
        if board.has_won(player) {
            points = if is_filottos_turn { WIN } else { LOSS };
            break;
        }
        player = board.rules().after(player);
    }
    Ok(Outcome {
        points,
        move_times: [&filotto, &opponent].map(|engine| engine.move_times.clone()),
    })
}
