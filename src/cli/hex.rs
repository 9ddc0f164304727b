//! `filotto hex`: the player, for a GTP controller, and the 1997 contest.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Args, Subcommand};

use super::lines::converse;
use super::solution::{Ending, Solution};
use super::{fresh_seed, read_text, unless_pipe_closed};
use crate::hex::contest::{self, Contestant, GAME_TIME, Library};
use crate::hex::gtp::Engine;
use crate::hex::{Board, Level, Player, Side};

/// Programs of the time draw the board after each move.
const OUTPUT_BYTES: usize = 16 << 20;
/// Ten times what HexLib can write about one game.
const RECORD_BYTES: u64 = 1 << 20;

#[derive(Subcommand)]
pub(super) enum Tool {
    /// Play by the Go Text Protocol, for HexGui and for matches
    Gtp(Gtp),
    /// Play the contest's positions against HexLib, and score them as in 1997
    Contest(Contest),
}

#[derive(Args)]
pub(super) struct Gtp {
    /// How long to think about a move
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    move_time: u64,
    /// From 1, the greedy entry of 1997, to 5, full strength
    #[arg(long, default_value = "5")]
    level: Level,
    /// What its random choices follow [default: another each time]
    #[arg(long)]
    seed: Option<u64>,
    /// Search at most this many nodes for a move. With a seed, and time enough, the moves repeat exactly
    #[arg(long)]
    nodes: Option<u64>,
}

#[derive(Args)]
#[command(after_help = "\
A win scores 100, a loss 20, and a game that is unfinished or takes over 40 s scores 0.

Example:
  $ filotto hex contest --level 5 -- ./my-player")]
pub(super) struct Contest {
    /// The library's level, from 1, the greedy entry of 1997, to 5, full strength
    #[arg(long, default_value = "3")]
    level: Level,
    /// The level of Filotto's own player, who competes when there is no PROGRAM
    #[arg(
        long,
        value_name = "LEVEL",
        default_value = "5",
        conflicts_with = "command"
    )]
    player: Level,
    /// What the library's random choices follow
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Play only these games, by their numbers, such as 3,4,21
    #[arg(long, value_delimiter = ',')]
    games: Vec<usize>,
    /// A program that is linked with HexLib
    #[arg(last = true, value_names = ["PROGRAM", "ARGS"], num_args = 1..)]
    command: Vec<OsString>,
}

pub(super) fn run(tool: Tool) -> Result<ExitCode, String> {
    match tool {
        Tool::Gtp(Gtp {
            move_time,
            level,
            seed,
            nodes,
        }) => {
            // Some is kept for the analysis that is under way when the time is up.
            let (player, time) = (
                Player::new(level, seed.unwrap_or_else(fresh_seed)),
                Duration::from_millis(move_time - move_time / 30),
            );
            let mut engine = Engine::new(player, time, nodes.unwrap_or(u64::MAX));
            converse(|line| {
                let response = engine.hear(line).unwrap_or_default();
                if engine.has_quit {
                    ControlFlow::Break(response)
                } else {
                    ControlFlow::Continue(response)
                }
            })
        }
        Tool::Contest(contest) => contest.run(),
    }
}

/// A game's record, its time, and why it ended if nobody won.
type Played = (String, Duration, String);

impl Contest {
    fn play_ourselves(&self, board: Board) -> Played {
        let (start, mut library) = (Instant::now(), Library::new(board, self.level, self.seed));
        let mut player = Contestant::new(self.player, self.seed);
        while let Some(spot) = library
            .winner
            .is_none()
            .then(|| player.choose(&library.board, Side::First))
            .flatten()
        {
            let (row, column) = library.board.row_and_column(spot);
            library.put(row as i64, column as i64);
            library.make_move();
        }
        (library.record, start.elapsed(), "quit early".into())
    }

    fn play_program(&self, program: &mut Solution, board: &Board) -> io::Result<Played> {
        let record = tempfile::NamedTempFile::new()?;
        program.environment = vec![
            ("HEX_POSITION", board.to_string().into()),
            ("HEX_LEVEL", self.level.number().to_string().into()),
            ("HEX_SEED", self.seed.to_string().into()),
            ("HEX_OUT", record.path().into()),
        ];
        let attempt = program.attempt("", OUTPUT_BYTES, GAME_TIME)?;
        let record = read_text(File::open(record.path())?.take(RECORD_BYTES))?;
        // A `void main` ends with any exit status, so only the record tells how the game went.
        let why = match attempt.ending {
            Ending::Crashed(status) if status.code().is_none() => format!("crashed ({status})"),
            Ending::Endless => "endless output".into(),
            _ if record.is_empty() => "never called HexLib".into(),
            _ => "quit early".into(),
        };
        Ok((record, attempt.time, why))
    }

    fn run(self) -> Result<ExitCode, String> {
        let positions = Vec::from_iter(contest::positions());
        let games = if self.games.is_empty() {
            Vec::from_iter(1..=positions.len())
        } else {
            self.games.clone()
        };
        if let Some(game) = games
            .iter()
            .find(|game| !(1..=positions.len()).contains(game))
        {
            return Err(format!(
                "there is no game {game}; expected 1 to {}",
                positions.len()
            ));
        }
        let mut program = (!self.command.is_empty())
            .then(|| Solution::new(self.command.clone()))
            .transpose()?;
        let (mut total, mut written) = (
            0,
            writeln!(
                io::stdout(),
                "game   N  stones  level  moves    time  score  result"
            ),
        );
        for &game in &games {
            let board = positions[game - 1].clone();
            let (record, time, why) = match &mut program {
                _ if written.is_err() => break,
                Some(program) => self
                    .play_program(program, &board)
                    .map_err(|error| program.cannot_run(&error))?,
                None => self.play_ourselves(board.clone()),
            };
            let (size, stones, level) = (
                board.size(),
                board.stones_of(Side::First).count(),
                self.level.number(),
            );
            let (winner, moves) = contest::replay(board, &record);
            let (points, seconds) = (contest::points(winner, time), time.as_secs_f64());
            let result = if time > GAME_TIME {
                "out of time"
            } else {
                winner.map_or(&why[..], |side| ["won", "lost"][side as usize])
            };
            total += points;
            written = writeln!(
                io::stdout(),
                "{game:4} {size:3} {stones:7} {level:6} {moves:6} {seconds:5.1} s {points:6}  {result}"
            );
        }
        let score = f64::from(total) / games.len() as f64;
        unless_pipe_closed(
            written.and_then(|()| writeln!(io::stdout(), "Score: {score:.1} of 100")),
        )?;
        Ok(ExitCode::SUCCESS)
    }
}
