//! Someone's program as a contender: a solution that knows `m`, or a Gomocup engine.

use std::time::{Duration, Instant};

use crate::arena::{Contender, Fault};
use crate::cli::program::dialogue::{Dialogue, Silence};
use crate::escape::message::quoted;
use crate::filotto::{Game, RowRule, Variant};
use crate::play::Edit;
use crate::{Cell, Player};

/// An answer may come this much after its time, since a busy machine is slow to pass it on.
const GRACE: Duration = Duration::from_millis(100);
/// How long a program has to end by itself, once the game is over.
const TIME_TO_END: Duration = Duration::from_millis(200);
/// Some engines drop a command that comes right after their move.
const PAUSE_FOR_AN_ENGINE: Duration = Duration::from_millis(10);
/// How the lines start with which an engine only passes a remark.
const REMARKS: [&str; 3] = ["MESSAGE", "DEBUG", "UNKNOWN"];

#[derive(Clone, Copy)]
pub struct Times {
    pub to_start: Duration,
    pub to_move: Duration,
}

fn answer_by(dialogue: &mut Dialogue, deadline: Instant) -> Result<String, Fault> {
    dialogue.hear_by(deadline).map_err(|silence| match silence {
        Silence::TimedOut => Fault::Late,
        Silence::Closed => Fault::Ended(dialogue.cause_of_end()),
    })
}

/// From an answer that must be two numbers, which `divides` parts.
fn cell_in(answer: &str, divides: fn(char) -> bool) -> Result<Cell, Fault> {
    let cell = || {
        let (x, y) = answer.split_once(divides)?;
        Some(Cell::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
    };
    cell().ok_or_else(|| Fault::NotAMove(quoted(answer)))
}

/// A program that could not be started goes out at its first turn.
pub struct Absent(pub String);

impl Contender for Absent {
    fn choose(&mut self, _: &mut Game) -> Result<Cell, Fault> {
        Err(Fault::Ended(self.0.clone()))
    }
}

pub struct Solution {
    dialogue: Dialogue,
    /// It never says that it has started, so its first move gets that time too.
    time_to_start: Option<Duration>,
    time_to_move: Duration,
}

impl Solution {
    pub fn new(dialogue: Dialogue, rules: Variant, times: Times) -> Self {
        dialogue.say(format!("{}\n", Edit::Create(rules)));
        Self {
            dialogue,
            time_to_start: Some(times.to_start),
            time_to_move: times.to_move,
        }
    }
}

impl Contender for Solution {
    fn hear(&mut self, player: Player, cell: Cell) {
        self.dialogue
            .say(format!("{}\n", Edit::<Variant>::Place(player, cell)));
    }

    fn choose(&mut self, game: &mut Game) -> Result<Cell, Fault> {
        let time = self.time_to_start.take().unwrap_or_default() + self.time_to_move + GRACE;
        self.dialogue.say(format!("m {}\n", game.turn()));
        let answer = answer_by(&mut self.dialogue, Instant::now() + time)?;
        cell_in(&answer, char::is_whitespace)
    }

    fn finish(&mut self) {
        self.dialogue.say("f\n".into());
        self.dialogue.await_end(TIME_TO_END);
    }
}

pub struct Engine {
    dialogue: Dialogue,
    times: Times,
    stones: Vec<(Player, Cell)>,
    /// How many stones the board had after its last move.
    stones_known: Option<usize>,
    row_rule: RowRule,
    /// The `INFO` that it gets after the usual.
    info: Vec<String>,
}

impl Engine {
    pub fn new(dialogue: Dialogue, rules: Variant, times: Times, info: &[String]) -> Self {
        dialogue.say(format!("START {}\r\n", rules.shape.size()));
        Self {
            dialogue,
            times,
            stones: Vec::new(),
            stones_known: None,
            row_rule: rules.row_rule,
            info: info.into(),
        }
    }

    /// The first line that is no mere remark.
    fn reply_within(&mut self, time: Duration) -> Result<String, Fault> {
        let deadline = Instant::now() + time + GRACE;
        while Instant::now() < deadline {
            let line = answer_by(&mut self.dialogue, deadline)?;
            if !line.is_empty() && !REMARKS.iter().any(|remark| line.starts_with(remark)) {
                return Ok(line);
            }
        }
        Err(Fault::Late)
    }

    /// Many engines load their weights only for their first move, so that gets the time to start too.
    fn first_reply(&mut self, own: Player) -> Result<String, Fault> {
        let greeting = self.reply_within(self.times.to_start)?;
        if greeting != "OK" {
            return Err(Fault::Ended(format!(
                "it answered START with {}",
                quoted(&greeting)
            )));
        }
        let rule = self.row_rule.gomocup_number();
        let milliseconds = self.times.to_move.as_millis();
        self.dialogue.say(format!(
            "INFO timeout_turn {milliseconds}\r\nINFO timeout_match 0\r\nINFO rule {rule}\r\n"
        ));
        for setting in &self.info {
            self.dialogue.say(format!("INFO {setting}\r\n"));
        }
        self.dialogue.say(self.position_for(own));
        self.reply_within(self.times.to_start + self.times.to_move)
    }

    /// The protocol numbers the engine 1, and its opponent 2.
    fn position_for(&self, own: Player) -> String {
        if self.stones.is_empty() {
            return "BEGIN\r\n".into();
        }
        let mut command = String::from("BOARD\r\n");
        for &(player, Cell { x, y }) in &self.stones {
            let owner = if player == own { 1 } else { 2 };
            command += &format!("{x},{y},{owner}\r\n");
        }
        command + "DONE\r\n"
    }
}

impl Contender for Engine {
    fn hear(&mut self, player: Player, cell: Cell) {
        self.stones.push((player, cell));
    }

    fn choose(&mut self, game: &mut Game) -> Result<Cell, Fault> {
        let answer = match self.stones_known {
            None => self.first_reply(game.turn())?,
            Some(known) => {
                // In a team it has missed its team-mates' moves, which TURN cannot tell.
                let command = match self.stones[known..] {
                    [(_, Cell { x, y })] => format!("TURN {x},{y}\r\n"),
                    _ => self.position_for(game.turn()),
                };
                std::thread::sleep(PAUSE_FOR_AN_ENGINE);
                self.dialogue.say(command);
                self.reply_within(self.times.to_move)?
            }
        };
        self.stones_known = Some(self.stones.len() + 1);
        cell_in(&answer, |letter| letter == ',')
    }

    fn finish(&mut self) {
        self.dialogue.say("END\r\n".into());
        self.dialogue.await_end(TIME_TO_END);
    }
}
