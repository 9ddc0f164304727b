//! `filotto hex`: the player, for a GTP controller, and the 1997 contest.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Args, Subcommand};

use super::lines::converse;
use super::program::{Ending, Program};
use super::{fresh_seed, read_text, unless_pipe_closed};
use crate::hex::contest::{self, Contestant, GAME_TIME, Library};
use crate::hex::gtp::{Engine, Settings, Swap};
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
    /// How long to think about a move at most [default: a share of the clock's time if the
    /// controller sets one, or else 1000]
    #[arg(long, value_name = "MS")]
    move_time: Option<u64>,
    /// Play with the swap rule: open with a fair move, and take a good one over
    #[arg(long, value_name = "KIND")]
    swap: Option<Swap>,
    /// From 1, the greedy entry of 1997, to 5, full strength
    #[arg(long, default_value = "5")]
    level: Level,
    /// What its random choices follow [default: another each time]
    #[arg(long)]
    seed: Option<u64>,
    /// Search at most this many nodes for a move. With a seed, and time enough, the moves repeat
    /// exactly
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

impl Gtp {
    pub fn run(self) -> Result<ExitCode, String> {
        let player = Player::new(self.level, self.seed.unwrap_or_else(fresh_seed));
        let settings = Settings {
            move_time: self.move_time.map(Duration::from_millis),
            max_nodes: self.nodes,
            swap: self.swap,
        };
        let mut engine = Engine::new(player, settings);
        converse(|line| {
            let response = engine.respond(line).unwrap_or_default();
            if engine.has_quit {
                ControlFlow::Break(response)
            } else {
                ControlFlow::Continue(response)
            }
        })
    }
}

struct PlayedGame {
    record: String,
    time: Duration,
    /// Why it ended, if nobody won.
    why_unfinished: String,
}

impl Contest {
    pub fn run(self) -> Result<ExitCode, String> {
        let positions: Vec<Board> = contest::positions().collect();
        let games = self.chosen_games(positions.len())?;
        let mut program = if self.command.is_empty() {
            None
        } else {
            Some(Program::new(self.command.clone())?)
        };
        let mut total_points = 0;
        let mut written = writeln!(
            io::stdout(),
            "game   N  stones  level  moves    time  score  result"
        );
        for &game in &games {
            if written.is_err() {
                break;
            }
            let board = &positions[game - 1];
            let played = match &mut program {
                Some(program) => self
                    .play_program(program, board)
                    .map_err(|error| program.cannot_run(&error))?,
                None => self.play_ourselves(board),
            };
            let (row, points) = self.score(game, board, &played);
            total_points += points;
            written = writeln!(io::stdout(), "{row}");
        }
        if written.is_ok() {
            let score = f64::from(total_points) / games.len() as f64;
            written = writeln!(io::stdout(), "Score: {score:.1} of 100");
        }
        unless_pipe_closed(written)?;
        Ok(ExitCode::SUCCESS)
    }

    /// The numbers of the games to play, from 1.
    fn chosen_games(&self, count: usize) -> Result<Vec<usize>, String> {
        let all = 1..=count;
        if self.games.is_empty() {
            return Ok(all.collect());
        }
        if let Some(game) = self.games.iter().find(|game| !all.contains(game)) {
            return Err(format!("there is no game {game}; expected 1 to {count}"));
        }
        Ok(self.games.clone())
    }

    fn play_ourselves(&self, board: &Board) -> PlayedGame {
        let start = Instant::now();
        let mut library = Library::new(board.clone(), self.level, self.seed);
        let mut player = Contestant::new(self.player, self.seed);
        while library.winner.is_none()
            && let Some(spot) = player.choose(&library.board, Side::First)
        {
            let (row, column) = library.board.row_and_column(spot);
            library.put(row as i64, column as i64);
            library.make_move();
        }
        PlayedGame {
            record: library.record,
            time: start.elapsed(),
            why_unfinished: "quit early".into(),
        }
    }

    fn play_program(&self, program: &mut Program, board: &Board) -> io::Result<PlayedGame> {
        let record_file = tempfile::NamedTempFile::new()?;
        program.environment = vec![
            ("HEX_POSITION", board.to_string().into()),
            ("HEX_LEVEL", self.level.number().to_string().into()),
            ("HEX_SEED", self.seed.to_string().into()),
            ("HEX_OUT", record_file.path().into()),
        ];
        let attempt = program.attempt("", OUTPUT_BYTES, GAME_TIME)?;
        let record = read_text(File::open(record_file.path())?.take(RECORD_BYTES))?;
        // A `void main` ends with any exit status, so only the record tells how the game went.
        let why_unfinished = match attempt.ending {
            Ending::Crashed(status) if status.code().is_none() => format!("crashed ({status})"),
            Ending::Endless => "endless output".into(),
            _ if record.is_empty() => "never called HexLib".into(),
            _ => "quit early".into(),
        };
        Ok(PlayedGame {
            record,
            time: attempt.time,
            why_unfinished,
        })
    }

    /// A game's line in the table of results, and its points.
    fn score(&self, game: usize, board: &Board, played: &PlayedGame) -> (String, u32) {
        let (winner, moves) = contest::replay(board.clone(), &played.record);
        let points = contest::points(winner, played.time);
        let result = match winner {
            _ if played.time > GAME_TIME => "out of time",
            Some(Side::First) => "won",
            Some(Side::Second) => "lost",
            None => &played.why_unfinished,
        };
        let size = board.size();
        let stones = board.stones_of(Side::First).count();
        let level = self.level.number();
        let seconds = played.time.as_secs_f64();
        let text = format!(
            "{game:4} {size:3} {stones:7} {level:6} {moves:6} {seconds:5.1} s {points:6}  {result}"
        );
        (text, points)
    }
}
