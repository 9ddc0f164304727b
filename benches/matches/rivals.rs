//! This build's Master in one seat of each preset, and another build's in all the others.
//!
//! The other build runs this benchmark's `seat`. That reads a position from each line, as `n k h
//! milliseconds seed x y x y …`, and answers with its move, as `x y`.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use clap::Args;
use filotto::filotto::bot::excerpt::{NearWinTracker, Participants};
use filotto::filotto::bot::{Bot, Level};
use filotto::search::budget::{Budget, stopwatch};
use filotto::search::parallel::{every_core, in_parallel};
use filotto::{Board, Cell, Player, Rules};

use crate::summary::summary;

const BOT_MEMORY_BYTES: usize = 16 << 20;
/// The n, k and h of the presets for three players and more.
const PRESETS: [[u64; 3]; 4] = [[15, 3, 4], [17, 4, 4], [21, 5, 4], [31, 6, 4]];

#[derive(Args)]
pub struct Arguments {
    /// This benchmark's program from the other build
    rival: PathBuf,
    /// Games on each preset
    #[arg(long, default_value_t = 120)]
    games: u64,
    /// Milliseconds for each move
    #[arg(long, default_value_t = 50)]
    time: u64,
    #[arg(long, value_delimiter = ',', default_value = "3,4,5,6")]
    players: Vec<u64>,
    /// How many games are played at once
    #[arg(long, default_value_t = every_core())]
    threads: usize,
}

pub fn run(arguments: &Arguments) -> io::Result<()> {
    let is_chosen = |[_, k, _]: &[u64; 3]| arguments.players.contains(k);
    for preset @ [n, k, h] in PRESETS.into_iter().filter(is_chosen) {
        let games = in_parallel(arguments.games, arguments.threads, |game| {
            play(&arguments.rival, preset, arguments.time, game)
        });
        let games: Vec<Option<bool>> = games.into_iter().collect::<io::Result<_>>()?;
        let decided: Vec<f64> = games.iter().flatten().map(|&won| f64::from(won)).collect();
        let wins: f64 = decided.iter().sum();
        println!(
            "({n}, {k}, {h}): {} drawn; won {wins} of {}, {}; {:.2} times its fair share",
            games.len() - decided.len(),
            decided.len(),
            summary(&decided),
            wins * k as f64 / decided.len() as f64
        );
    }
    Ok(())
}

/// Whether this build wins, or `None` for a draw. The game's number gives it its seat.
fn play(rival: &Path, [n, k, h]: [u64; 3], time: u64, game: u64) -> io::Result<Option<bool>> {
    let mut process = Command::new(rival)
        .arg("seat")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut input = process.stdin.take().expect("piped");
    let mut answers = BufReader::new(process.stdout.take().expect("piped")).lines();
    let mut position = format!("{n} {k} {h} {time} {game}");
    let mut outcome = None;
    for turn in 0..n * n {
        let is_own_turn = turn % k == game % k;
        let answer = if is_own_turn {
            choose(&position)?
        } else {
            input.write_all(format!("{position}\n").as_bytes())?;
            answers.next().ok_or(io::ErrorKind::UnexpectedEof)??
        };
        position += &format!(" {answer}");
        if !Request::read(&position)?.board.winners().is_empty() {
            outcome = Some(is_own_turn);
            break;
        }
    }
    drop(input);
    process.wait()?;
    Ok(outcome)
}

/// Answers positions until the input ends.
pub fn take_seat() -> io::Result<()> {
    for position in io::stdin().lines() {
        println!("{}", choose(&position?)?);
    }
    Ok(())
}

fn choose(position: &str) -> io::Result<String> {
    let request = Request::read(position)?;
    let excerpt =
        NearWinTracker::default().excerpt(&request.board, request.mover, Participants::default());
    let clock = stopwatch(request.time);
    let budget = Budget::timed(&clock);
    let bot = Bot::new(Level::Master, request.seed, budget, BOT_MEMORY_BYTES);
    let cell = bot.choose(&excerpt).ok_or(io::ErrorKind::InvalidInput)?;
    Ok(format!("{} {}", cell.x, cell.y))
}

struct Request {
    board: Board,
    mover: Player,
    time: Duration,
    seed: u64,
}

impl Request {
    fn read(position: &str) -> io::Result<Self> {
        let numbers: Result<Vec<u64>, _> = position.split(' ').map(str::parse).collect();
        let numbers = numbers.map_err(io::Error::other)?;
        let [n, k, h, time, seed, ref moves @ ..] = numbers[..] else {
            return Err(io::Error::other("expected five numbers before the moves"));
        };
        let mut board = Board::new(Rules::new(n, k, h).map_err(io::Error::other)?);
        let mut mover = Player::FIRST;
        for &[x, y] in moves.as_chunks().0 {
            if board.place(mover, Cell::new(x, y)) != Ok(true) {
                return Err(io::Error::other(format!("{x} {y} cannot be played")));
            }
            mover = board.rules().after(mover);
        }
        Ok(Self {
            board,
            mover,
            time: Duration::from_millis(time),
            seed,
        })
    }
}
