//! The Go Text Protocol, as Hex programs speak it: lines in, responses out.

mod clock;

use std::fmt::Write;
use std::str::FromStr;
use std::time::{Duration, Instant};

use super::contest::moves_planned;
use super::{Board, Level, MAX_SIZE, Player, Side, SwapRule, solve};
use crate::escape::message::quoted;
use crate::search::budget::{Budget, stopwatch};
use clock::{Clock, Period};

const COMMANDS: [&str; 18] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "boardsize",
    "clear_board",
    "play",
    "genmove",
    "undo",
    "showboard",
    "final_score",
    "komi",
    "time_settings",
    "time_left",
    "solve",
    "hexgui-analyze_commands",
];

/// A board fills long before. Only moves that place nothing can reach it.
const MAX_MOVES: usize = 10_000;

/// The time for a move, unless there is a clock or a time of the user's.
const USUAL_MOVE_TIME: Duration = Duration::from_secs(1);
/// One part in this many of such a time is kept for the analysis that is under way when it is up.
const FIXED_TIME_RESERVE_DIVISOR: u32 = 30;

/// What a swap does to the board.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Swap {
    /// The first stone is mirrored and changes colour, and Black moves next
    Pieces,
    /// As in Benzene: the stone stays, the players exchange colours, and White moves next
    Sides,
}

#[derive(Clone, Copy, Default)]
pub struct Settings {
    /// The longest that a move may take.
    pub move_time: Option<Duration>,
    pub max_nodes: Option<u64>,
    /// With `None` the engine never swaps, but the other player may swap pieces.
    pub swap: Option<Swap>,
}

/// What `undo` and `final_score` need to know of a move.
struct PastMove {
    board_before: Board,
    /// Who resigned by it.
    resigned: Option<Side>,
    /// Whether the players exchanged colours by it, each with their own clock.
    exchanged_colours: bool,
}

pub struct Engine {
    player: Player,
    settings: Settings,
    /// What both clocks start a game at.
    starting_clock: Option<Clock>,
    /// For each side.
    clocks: [Option<Clock>; 2],
    board: Board,
    history: Vec<PastMove>,
    pub has_quit: bool,
}

impl Engine {
    pub fn new(player: Player, settings: Settings) -> Self {
        Self {
            player,
            settings,
            starting_clock: None,
            clocks: [None; 2],
            board: Board::default(),
            history: Vec::new(),
            has_quit: false,
        }
    }

    /// The response, with the blank line that ends it. A line without a command gets none.
    pub fn respond(&mut self, line: &str) -> Option<String> {
        let without_comment = line.split('#').next()?.to_ascii_lowercase();
        let mut words: Vec<&str> = without_comment
            .split(|letter: char| letter.is_whitespace() || letter.is_control())
            .filter(|word| !word.is_empty())
            .collect();
        let has_id = words.first()?.bytes().all(|byte| byte.is_ascii_digit());
        let id = if has_id { words.remove(0) } else { "" };
        Some(match self.execute(&words) {
            Ok(answer) => format!("={id} {answer}\n\n"),
            Err(why) => format!("?{id} {why}\n\n"),
        })
    }

    /// Runs a command, and returns its answer.
    fn execute(&mut self, words: &[&str]) -> Result<String, String> {
        if matches!(words, ["genmove" | "play", ..]) && self.history.len() >= MAX_MOVES {
            return Err(format!(
                "illegal move: a game has at most {MAX_MOVES} moves"
            ));
        }
        Ok(match *words {
            ["protocol_version"] => "2".into(),
            ["name"] => "Filotto".into(),
            ["version"] => env!("CARGO_PKG_VERSION").into(),
            ["known_command", name] => COMMANDS.contains(&name).to_string(),
            ["list_commands"] => COMMANDS.join("\n"),
            ["hexgui-analyze_commands"] => "string/Solve/solve %c".into(),
            ["showboard"] => self.drawing(),
            ["final_score"] => self.final_score().into(),
            ["solve", colour] => self.solve(read_colour(colour)?).into(),
            ["genmove", colour] => self.generate_move(read_colour(colour)?)?,
            _ => {
                self.execute_without_answer(words)?;
                String::new()
            }
        })
    }

    fn execute_without_answer(&mut self, words: &[&str]) -> Result<(), String> {
        match *words {
            ["quit"] => {
                self.has_quit = true;
                Ok(())
            }
            ["boardsize", size] => self.clear(size.parse().ok()),
            ["boardsize", width, height] if width == height => self.clear(width.parse().ok()),
            ["boardsize", _, _] => Err(unacceptable_size()),
            ["clear_board"] => self.clear(Some(self.board.size())),
            ["play", colour, cell] => self.play(read_colour(colour)?, cell),
            ["undo"] => self.undo(),
            // Controllers that were made for Go send it, but Hex has no points.
            ["komi", points] => read_number::<f64>(points, "a number").map(drop),
            ["time_settings", main_time, time, stones] => {
                let byo_yomi = read_period(time, stones)?;
                self.starting_clock = Clock::new(read_seconds(main_time)?, byo_yomi);
                self.clocks = [self.starting_clock; 2];
                Ok(())
            }
            // Benzene leaves out the stones.
            ["time_left", colour, time] => self.set_time_left(colour, time, "0"),
            ["time_left", colour, time, stones] => self.set_time_left(colour, time, stones),
            [name, ..] if COMMANDS.contains(&name) => Err(format!(
                "syntax error: wrong number of arguments for {name}"
            )),
            _ => Err("unknown command".into()),
        }
    }

    fn clear(&mut self, size: Option<usize>) -> Result<(), String> {
        self.board = size.and_then(Board::new).ok_or_else(unacceptable_size)?;
        self.history.clear();
        self.clocks = [self.starting_clock; 2];
        Ok(())
    }

    fn set_time_left(&mut self, colour: &str, time: &str, stones: &str) -> Result<(), String> {
        let side = read_colour(colour)?;
        let left = read_period(time, stones)?;
        self.clocks[side as usize].get_or_insert_default().left = left;
        Ok(())
    }

    fn undo(&mut self) -> Result<(), String> {
        let last_move = self.history.pop().ok_or("cannot undo")?;
        self.board = last_move.board_before;
        if last_move.exchanged_colours {
            self.clocks.reverse();
        }
        Ok(())
    }

    fn play(&mut self, mover: Side, cell: &str) -> Result<(), String> {
        let board_before = self.board.clone();
        let mut resigned = None;
        let mut exchanged_colours = false;
        match cell {
            "resign" => resigned = Some(mover),
            "swap-sides" => exchanged_colours = true,
            "swap" | "swap-pieces" if !self.is_time_to_swap(mover) => {
                return Err("illegal move: only White may swap, after Black's first stone".into());
            }
            "swap" | "swap-pieces" => match self.settings.swap {
                Some(Swap::Sides) => exchanged_colours = true,
                Some(Swap::Pieces) | None => self.board = self.board.swapped(),
            },
            _ => self.place(mover, cell)?,
        }
        if exchanged_colours {
            self.clocks.reverse();
        }
        self.history.push(PastMove {
            board_before,
            resigned,
            exchanged_colours,
        });
        Ok(())
    }

    /// HexGui sends a swap as a new board with one white stone, which Black may not take back.
    fn is_time_to_swap(&self, mover: Side) -> bool {
        let has_black_opened = self.board.stones_of(Side::First).count() == 1;
        mover == Side::Second && self.history.len() == 1 && has_black_opened
    }

    fn place(&mut self, mover: Side, cell: &str) -> Result<(), String> {
        let Some(spot) = self.board.spot_named(cell) else {
            let cell = quoted(cell);
            let last_cell = self.board.name(self.board.size() - 1);
            return Err(format!(
                "illegal move: {cell} is not a cell from a1 to {last_cell}"
            ));
        };
        if self.board.owner(spot).is_some() {
            return Err(format!("illegal move: {cell} is occupied"));
        }
        self.board.set(spot, Some(mover));
        Ok(())
    }

    fn generate_move(&mut self, mover: Side) -> Result<String, String> {
        let start = Instant::now();
        let answer = self.choose_move(mover);
        if let Some(clock) = &mut self.clocks[mover as usize] {
            clock.spend(start.elapsed());
        }
        self.play(mover, &answer)?;
        Ok(answer)
    }

    fn choose_move(&mut self, mover: Side) -> String {
        if self.board.winner().is_some() {
            return "resign".into();
        }
        let time = self.thinking_time(mover);
        let clock = stopwatch(time);
        let budget = self.budget(&clock);
        let rule = self.swap_rule(mover);
        let level = self.player.level;
        // The higher levels analyse a position once at least, which a short clock cannot afford.
        if time.is_zero() && self.clocks[mover as usize].is_some() {
            self.player.level = level.min(Level::Casual);
        }
        let choice = self.player.choose_under(rule, &self.board, mover, budget);
        self.player.level = level;
        match choice.moves.first() {
            _ if choice.swaps => "swap-pieces".into(),
            Some(&spot) => self.board.name(spot),
            None => "resign".into(),
        }
    }

    fn swap_rule(&self, mover: Side) -> SwapRule {
        let has_rule = self.settings.swap.is_some();
        SwapRule {
            may_be_swapped: has_rule && mover == Side::First && self.history.is_empty(),
            may_swap: has_rule && self.is_time_to_swap(mover),
        }
    }

    fn solve(&self, mover: Side) -> &'static str {
        match solve(
            &self.board,
            mover,
            self.budget(&stopwatch(self.move_time())),
        ) {
            Some(Side::First) => "black",
            Some(Side::Second) => "white",
            None => "unknown",
        }
    }

    fn thinking_time(&self, mover: Side) -> Duration {
        let Some(clock) = self.clocks[mover as usize] else {
            return self.move_time();
        };
        let share = clock.time_for_a_move(moves_planned(&self.board));
        match self.settings.move_time {
            Some(_) => share.min(self.move_time()),
            None => share,
        }
    }

    /// The time for a move, whatever the clocks say.
    fn move_time(&self) -> Duration {
        let time = self.settings.move_time.unwrap_or(USUAL_MOVE_TIME);
        time - time / FIXED_TIME_RESERVE_DIVISOR
    }

    fn budget<'a>(&self, clock: &'a dyn Fn() -> f64) -> Budget<'a> {
        Budget {
            nodes: self.settings.max_nodes.unwrap_or(u64::MAX),
            clock: Some(clock),
        }
    }

    fn final_score(&self) -> &'static str {
        let resigned = self.history.last().and_then(|last| last.resigned);
        match self.board.winner().or(resigned.map(Side::other)) {
            Some(Side::First) => "B+",
            Some(Side::Second) => "W+",
            None => "cannot score",
        }
    }

    /// The board as HexGui draws it, with the letters across.
    fn drawing(&self) -> String {
        let size = self.board.size();
        let mut text = String::from("\n  ");
        for letter in ('a'..).take(size) {
            let _ = write!(text, " {letter}");
        }
        for column in 0..size {
            let number = column + 1;
            let _ = write!(text, "\n{number:>width$} ", width = number + 1);
            for row in (0..size).rev() {
                text += match self.board.owner(row * size + column) {
                    Some(Side::First) => " B",
                    Some(Side::Second) => " W",
                    None => " .",
                };
            }
        }
        text
    }
}

fn read_colour(word: &str) -> Result<Side, String> {
    match word {
        "b" | "black" => Ok(Side::First),
        "w" | "white" => Ok(Side::Second),
        _ => Err(format!(
            "{} is not a colour; expected black or white",
            quoted(word)
        )),
    }
}

/// `kind` describes it in the error.
fn read_number<T: FromStr>(word: &str, kind: &str) -> Result<T, String> {
    let fault = |_| format!("syntax error: {} is not {kind}", quoted(word));
    word.parse().map_err(fault)
}

/// Some controllers send fractions, and a clock that has run over is below zero.
fn read_seconds(word: &str) -> Result<Duration, String> {
    let seconds: f64 = read_number(word, "a number of seconds")?;
    Ok(Duration::from_secs_f64(
        seconds.max(0.0).min(u32::MAX.into()),
    ))
}

fn read_period(time: &str, stones: &str) -> Result<Period, String> {
    Ok(Period {
        time: read_seconds(time)?,
        stones: read_number(stones, "a number of stones")?,
    })
}

fn unacceptable_size() -> String {
    format!("unacceptable size; expected a square of 1 to {MAX_SIZE}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_time_on_its_clock_the_master_moves_as_the_casual_bot_does() {
        let first_move = |level| {
            let mut engine = Engine::new(Player::new(level, 1), Settings::default());
            for line in ["boardsize 19", "time_settings 1 0 0", "time_left b 0 0"] {
                engine.respond(line);
            }
            engine.respond("genmove b")
        };
        assert_eq!(first_move(Level::Master), first_move(Level::Casual));
    }

    #[test]
    fn the_clocks_follow_their_players_through_a_swap_of_sides_and_its_undoing() {
        let mut engine = Engine::new(Player::new(Level::Greedy, 1), Settings::default());
        let mut blacks_seconds_after = |line| {
            engine.respond(line);
            engine.clocks[Side::First as usize]
                .unwrap()
                .left
                .time
                .as_secs()
        };
        assert_eq!(blacks_seconds_after("time_settings 60 0 0"), 60);
        assert_eq!(blacks_seconds_after("time_left b 10"), 10);
        assert_eq!(blacks_seconds_after("play b a1"), 10);
        assert_eq!(blacks_seconds_after("play w swap-sides"), 60);
        assert_eq!(blacks_seconds_after("undo"), 10);
    }
}
