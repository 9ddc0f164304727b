//! `filotto arena`: plays bots against each other.

mod entrant;
mod protocols;
mod report;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, value_parser};
use indicatif::ProgressBar;

use super::program::access::ConfinementOptions;
use super::terminal::{
    Input, catch_interrupts, complain, is_interrupted, numbers, print, print_json, seconds, styled,
    write_file,
};
use crate::Cell;
use crate::arena::{Bout, GameResult, MAX_MOVES, Summary, openings, rotation, schedule};
use crate::filotto::record::Record;
use crate::filotto::{Game, Preset, RowRule, Variant};
use crate::play::history::Fingerprint;
use crate::play::history::record::MAX_NAME_LENGTH;
use crate::play::{MAX_MEMBERS, Rules, Standings, Teams, Terms};
use crate::search::parallel::{every_core, in_parallel};
use crate::worker::Thinking;
use entrant::Entrant;
use protocols::Times;

const MAX_PLAYERS: usize = 1000;
/// How many games each player gets, unless someone chooses.
const GAMES_EACH: usize = 50;
const ABOUT_KEPT_TEAMS: &str = "The teams never mixed, so each player has their team's score. More players than seats mix them.\n";
const DAY_MS: u64 = 24 * 3600 * 1000;

#[derive(Args)]
#[command(after_help = "\
A command reads a script's c, i and f, and answers 'm p' with player p's move, as 'x y'. It is \
confined to a new folder, with no other files of yours and no network.

Examples:
  $ filotto arena --game 15,3,4 --time 100 ./ada 'python3 bob.py' level:3
  $ filotto arena --preset 2 --save games level:4 gomocup:./pbrain-other

Exit status: 0 if the games were played, whoever made a fault in them, or else 2.")]
pub(super) struct Arguments {
    /// Each is level:1 to level:4, rung:1 to rung:8 of the ladder, gomocup:COMMAND, or a command
    #[arg(required = true, value_name = "PLAYER")]
    players: Vec<String>,
    /// The game that the page offers for this many people [default: 2]
    #[arg(long, value_name = "PEOPLE", conflicts_with = "game")]
    preset: Option<u64>,
    /// A board of N by N, for K players and H in a row
    #[arg(long, value_name = "N,K,H", value_parser = numbers::<3>)]
    game: Option<[u64; 3]>,
    /// With --game, which rows win: freestyle, exact or renju
    #[arg(
        long,
        default_value = "freestyle",
        requires = "game",
        conflicts_with = "preset"
    )]
    rule: RowRule,
    /// A winner retires, and the others play on for the lower places
    #[arg(long)]
    places: bool,
    /// With --game, start from these, each for a round of games: a line such as "0,0, 1,-1" has moves from the centre
    #[arg(
        long,
        value_name = "FILE",
        requires = "game",
        conflicts_with = "preset"
    )]
    openings: Option<PathBuf>,
    /// More INFO for Gomocup engines, such as "max_node 10000"
    #[arg(long, value_name = "SETTING")]
    info: Vec<String>,
    /// How many games to play in all [default: enough for 50 each]
    #[arg(long, value_parser = value_parser!(u32).range(1..=100_000))]
    games: Option<u32>,
    /// The milliseconds for a move
    #[arg(long, value_name = "MS", default_value_t = 200, value_parser = value_parser!(u64).range(1..=DAY_MS))]
    time: u64,
    /// Give Filotto's own bots so many nodes a move instead of a time, so that a seed repeats their games
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// How long a program may take to start
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    start_time: Duration,
    /// A game that gets this long is a draw
    #[arg(long, value_name = "MOVES", default_value_t = MAX_MOVES as u32, value_parser = value_parser!(u32).range(1..=100_000))]
    max_moves: u32,
    /// What the seating, a preset's openings and Filotto's own bots follow
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print CSV instead of a table
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON instead of a table, with every game
    #[arg(long)]
    json: bool,
    /// Save each game here, as a record that the page opens
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// How many games to play at once [default: one for each core]
    #[arg(short, long)]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    confinement: ConfinementOptions,
}

struct Arena {
    arguments: Arguments,
    rules: Variant,
    terms: Terms,
    entrants: Vec<Entrant>,
    /// It is empty unless someone has brought some.
    openings: Vec<Vec<Cell>>,
}

pub(super) fn run(arguments: Arguments) -> Result<ExitCode, String> {
    catch_interrupts()?;
    let arena = Arena::new(arguments)?;
    let results = arena.play_all();
    arena.report(&results)?;
    if is_interrupted() {
        return Err("interrupted; only the games that had ended are counted".into());
    }
    Ok(ExitCode::SUCCESS)
}

impl Arguments {
    fn rules_and_terms(&self) -> Result<(Variant, Terms), String> {
        let terms = Terms::new(self.places, None);
        if let Some([n, k, h]) = self.game {
            let shape = crate::Rules::new(n, k, h).map_err(|error| format!("--game: {error}"))?;
            let rules = Variant::new(shape, self.rule, false)
                .map_err(|misfit| format!("--rule: {misfit}"))?;
            return Ok((rules, terms));
        }
        let people = self.preset.unwrap_or(2);
        let preset = Preset::for_people(people).first();
        let preset = preset.ok_or(format!("--preset is {people}; expected 2 to {MAX_MEMBERS}"))?;
        let teams = preset.teams_of(people);
        Ok((preset.rules(), Terms { teams, ..terms }))
    }
}

impl Arena {
    fn new(arguments: Arguments) -> Result<Self, String> {
        let (rules, terms) = arguments.rules_and_terms()?;
        let players = arguments.players.len();
        let seats = seat_count(rules, &terms);
        if !Standings::is_ranked_for(seats) {
            return Err(format!("--game: k is {seats}; expected 2 to 64"));
        }
        if !(seats as usize..=MAX_PLAYERS).contains(&players) {
            return Err(format!(
                "the players are {players}; this game takes {seats} to {MAX_PLAYERS}"
            ));
        }
        let read_openings = |path: &PathBuf| {
            let (name, bytes) = Input::read_whole(Some(path), openings::MAX_FILE_BYTES)?;
            let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
            openings::read(&name, &text, rules)
        };
        let openings = arguments.openings.as_ref().map(read_openings).transpose()?;
        let named = |name: &String| Entrant::named(name, rules, &arguments.confinement);
        let entrants = arguments
            .players
            .iter()
            .map(named)
            .collect::<Result<_, _>>()?;
        if let Some(folder) = &arguments.save {
            prepare_folder(folder)?;
        }
        Ok(Self {
            arguments,
            rules,
            terms,
            entrants,
            openings: openings.unwrap_or_default(),
        })
    }

    fn seats(&self) -> usize {
        seat_count(self.rules, &self.terms) as usize
    }

    /// Whether moving on by one seat leaves everyone with the same team-mates.
    fn keeps_teams(&self) -> bool {
        let is_even = (self.seats() as u64).is_multiple_of(self.rules.shape.players());
        self.terms.teams.is_some() && self.entrants.len() == self.seats() && is_even
    }

    /// An opening from a file is kept for a round of games, so that everyone has it from each seat.
    fn new_game(&self, index: u64) -> Game {
        let round = index as usize / self.seats();
        let seed = Fingerprint::default().with(self.arguments.seed).with(index);
        let opening = match round.checked_rem(self.openings.len()) {
            Some(line) => self.openings[line].clone(),
            None => self.rules.opening(seed.short().into()).unwrap_or_default(),
        };
        openings::set_out(self.rules, self.terms.clone(), &opening)
    }

    fn play_all(&self) -> Vec<GameResult> {
        let (players, seats) = (self.entrants.len(), self.seats());
        let usual_count = (GAMES_EACH * players).div_ceil(seats);
        let count = self
            .arguments
            .games
            .map_or(usual_count, |games| games as usize);
        let tables = if self.terms.teams.is_some() && players == seats {
            rotation(seats, count)
        } else {
            schedule(players, seats, count, self.arguments.seed)
        };
        let progress = styled(
            ProgressBar::new(count as u64),
            "{bar:40} {pos}/{len} games, {eta} left",
        );
        progress.tick();
        let jobs = self.arguments.jobs.map_or_else(every_core, usize::from);
        let results = in_parallel(count as u64, jobs.min(count), |index| {
            let result = self.play(index, &tables[index as usize]);
            progress.inc(1);
            result
        });
        results.into_iter().flatten().collect()
    }

    /// `None` after Ctrl-C, which would pass for a fault of whoever was to move.
    fn play(&self, index: u64, table: &[usize]) -> Option<GameResult> {
        if is_interrupted() {
            return None;
        }
        let arguments = &self.arguments;
        let times = Times {
            to_start: arguments.start_time.min(Duration::from_millis(DAY_MS)),
            to_move: Duration::from_millis(arguments.time),
        };
        let thinking = arguments
            .nodes
            .map_or(Thinking::Time(times.to_move), Thinking::Nodes);
        let mut game = self.new_game(index);
        let mut contenders = Vec::new();
        for (seat, &entrant) in (1..).zip(table) {
            let name = report::distinct_name(&arguments.players, entrant);
            game.seats.seat_mut(seat).name = name.chars().take(MAX_NAME_LENGTH).collect();
            let seed = Fingerprint::default()
                .with(arguments.seed)
                .with(index)
                .with(seat);
            contenders.push(self.entrants[entrant].seat(
                self.rules,
                times,
                thinking,
                seed.short().into(),
                &arguments.info,
            ));
        }
        let mut bout = Bout::play(game, contenders, arguments.max_moves as usize);
        if is_interrupted() {
            return None;
        }
        if let Some(folder) = &arguments.save {
            bout.game.title = format!("Game {}", index + 1);
            // The standings are worth having even if the disk is full.
            let saved = write_file(
                &record_path(folder, index),
                &Record::of(&bout.game).to_json(),
            );
            saved.unwrap_or_else(complain);
        }
        Some(GameResult::of(index + 1, &bout, table))
    }

    fn report(&self, results: &[GameResult]) -> Result<(), String> {
        let names = &self.arguments.players;
        let summary = Summary::of(results, names.len(), self.rules.shape.players() as usize);
        if self.arguments.json {
            print_json(&report::json(self.rules.shape, results, &summary, names))
        } else if self.arguments.csv {
            print(report::csv(&summary, names).map_err(|error| error.to_string())?)
        } else {
            let table = report::table(&summary, names);
            print(
                table
                    + if self.keeps_teams() {
                        ABOUT_KEPT_TEAMS
                    } else {
                        ""
                    },
            )
        }
    }
}

fn seat_count(rules: Variant, terms: &Terms) -> u64 {
    terms
        .teams
        .as_ref()
        .map_or(rules.shape.players(), Teams::seat_count)
}

fn record_path(folder: &Path, index: u64) -> PathBuf {
    folder.join(format!("game-{:04}.json", index + 1))
}

/// An earlier tournament's games are never written over.
fn prepare_folder(folder: &Path) -> Result<(), String> {
    let name = folder.display();
    std::fs::create_dir_all(folder).map_err(|error| format!("cannot make {name}: {error}"))?;
    let files =
        std::fs::read_dir(folder).map_err(|error| format!("cannot read {name}: {error}"))?;
    let mut names = files.flatten().map(|file| file.file_name());
    if names.any(|name| name.to_string_lossy().starts_with("game-")) {
        return Err(format!(
            "--save: {name} has saved games already; name another folder"
        ));
    }
    Ok(())
}
