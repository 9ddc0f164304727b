//! A match between `filotto gomocup` and another engine.

use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use clap::Args;
use filotto::{Board, Cell, Player, Rules};

use crate::engine::Engine;
use filotto::lab::in_parallel;

const SIZE: u64 = 20;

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
    /// How many games are played at once
    #[arg(long, default_value_t = 1)]
    threads: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn opening(line: &str) -> Option<Vec<Cell>> {
    let coordinate = |word: &str| (SIZE / 2).checked_add_signed(word.trim().parse().ok()?);
    let numbers: Vec<u64> = line.split(',').map(coordinate).collect::<Option<_>>()?;
    let (pairs, []) = numbers.as_chunks() else {
        return None;
    };
    Some(pairs.iter().map(|&[x, y]| Cell::new(x, y)).collect())
}

/// Filotto's points when it has the stones of `side`, and the time of its longest move.
fn play(arguments: &Arguments, opening: &[Cell], side: usize) -> io::Result<(f64, Duration)> {
    let limits = |time| {
        vec![
            format!("timeout_turn {time}"),
            "timeout_match 0".into(),
            "rule 0".into(),
        ]
    };
    let mut filotto = Command::new(env!("CARGO_BIN_EXE_filotto"));
    filotto.args(["gomocup", "--seed", &arguments.seed.to_string()]);
    let mut engines = [
        Engine::start(filotto, SIZE, &limits(arguments.time))?,
        Engine::start(
            Command::new(&arguments.engine),
            SIZE,
            &[limits(arguments.their_time), arguments.info.clone()].concat(),
        )?,
    ];
    let (mut board, mut moves) = (
        Board::new(Rules::new(SIZE, 2, 5).expect("gomoku")),
        Vec::new(),
    );
    while !board.is_full() {
        let (turn, player) = (
            (moves.len() + side) % 2,
            Player::new(1 + moves.len() as u64 % 2).expect("1 or 2"),
        );
        let cell = match opening.get(moves.len()) {
            Some(&cell) => cell,
            None => engines[turn].next_move(&moves, moves.len() < opening.len() + 2)?,
        };
        if board.place(player, cell) != Ok(true) {
            return Err(io::Error::other(format!(
                "{cell} cannot be played after {moves:?}"
            )));
        }
        moves.push(cell);
        if board.has_won(player) {
            return Ok((f64::from(turn == 0), engines[0].longest_move));
        }
    }
    Ok((0.5, engines[0].longest_move))
}

pub fn run(arguments: &Arguments) -> io::Result<()> {
    let text = std::fs::read_to_string(&arguments.openings)?;
    let read = |(number, line)| {
        opening(line).ok_or_else(|| io::Error::other(format!("line {number} is not an opening")))
    };
    let openings: Vec<_> = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty())
        .map(read)
        .collect::<Result<_, _>>()?;
    let games = in_parallel(2 * openings.len() as u64, arguments.threads, |game| {
        play(arguments, &openings[game as usize / 2], game as usize % 2)
    });
    let (points, times): (Vec<f64>, Vec<Duration>) =
        games.into_iter().collect::<io::Result<_>>()?;
    let count = |result: f64| points.iter().filter(|&&points| points == result).count();
    // The two games of an opening are not independent, so a pair is one sample.
    let pairs: Vec<f64> = points
        .chunks(2)
        .map(|pair| pair.iter().sum::<f64>() / 2.0)
        .collect();
    println!(
        "Filotto won {}, drew {} and lost {}: {}",
        count(1.0),
        count(0.5),
        count(0.0),
        filotto::lab::summary(&pairs)
    );
    println!(
        "Its longest move took {:.0?}",
        times.iter().max().unwrap_or(&Duration::ZERO)
    );
    Ok(())
}
