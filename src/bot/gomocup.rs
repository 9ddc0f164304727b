//! The Gomocup protocol: lines in, lines out. It only translates.

use std::time::{Duration, Instant};

use super::survey::Scout;
use super::{Bot, Level};
use crate::budget::{Budget, stopwatch};
use crate::{Board, Cell, Player, Rules};

/// What the program needs besides its table.
const BASE_MEMORY: usize = 6 << 20;
const MOST_MEMORY: usize = 64 << 20;
/// A match's time is shared out as if this many moves were still to come.
const MOVES_AHEAD: u32 = 12;

pub enum Reply {
    Nothing,
    Line(String),
    Exit,
}

pub struct Brain {
    seed: u64,
    level: Level,
    most_nodes: Option<u64>,
    game: Option<(Board, Scout)>,
    /// Set between `BOARD` and `DONE`, with the first fault so far.
    reading_board: Option<Result<(), String>>,
    turn_time: Duration,
    /// `None` if the match has no limit.
    match_time: Option<Duration>,
    time_left: Option<Duration>,
    most_memory: Option<usize>,
    rule: u64,
}

fn numbers<const N: usize>(text: &str, form: &str) -> Result<[u64; N], String> {
    let numbers: Option<Vec<u64>> = text
        .split(',')
        .map(|word| word.trim().parse().ok())
        .collect();
    let shown: String = text.chars().take(40).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| format!("expected {form}, but found {shown:?}"))
}

impl Brain {
    /// With `most_nodes`, the same seed gives the same moves, as long as the time is enough.
    pub fn new(level: Level, seed: u64, most_nodes: Option<u64>) -> Self {
        let turn_time = Duration::from_secs(1);
        Self {
            seed,
            level,
            most_nodes,
            game: None,
            reading_board: None,
            turn_time,
            match_time: None,
            time_left: None,
            most_memory: None,
            rule: 0,
        }
    }

    pub fn hear(&mut self, line: &str) -> Reply {
        let (start, line) = (Instant::now(), line.trim());
        let (word, rest) = line
            .split_once(char::is_whitespace)
            .map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let ok = |()| "OK".to_owned();
        let answer = match (
            word.to_ascii_uppercase().as_str(),
            self.reading_board.take(),
        ) {
            ("END", _) => return Reply::Exit,
            ("DONE", Some(read)) => read.and_then(|()| self.make_move(start)),
            (word, Some(read)) => {
                self.reading_board = Some(if word.is_empty() {
                    read
                } else {
                    read.and_then(|()| self.set_up(line))
                });
                return Reply::Nothing;
            }
            ("", _) => return Reply::Nothing,
            ("INFO", _) => {
                self.take_info(rest);
                return Reply::Nothing;
            }
            ("BOARD", _) => {
                self.reading_board = Some(self.size().and_then(|size| self.clear(size)));
                return Reply::Nothing;
            }
            ("START", _) => numbers(rest, "a board size")
                .and_then(|[size]| self.start(size))
                .map(ok),
            ("RECTSTART", _) => numbers(rest, "width,height").and_then(|[width, height]| {
                if width == height {
                    self.start(width).map(ok)
                } else {
                    Err("the board must be square".into())
                }
            }),
            ("RESTART", _) => self.size().and_then(|size| self.start(size)).map(ok),
            ("BEGIN", _) => self.make_move(start),
            ("TURN", _) => numbers(rest, "x,y")
                .and_then(|[x, y]| self.place(2, Cell::new(x, y)))
                .and_then(|()| self.make_move(start)),
            ("TAKEBACK", _) => numbers(rest, "x,y")
                .and_then(|[x, y]| self.take_back(Cell::new(x, y)))
                .map(ok),
            ("ABOUT", _) => Ok(format!(
                "name=\"Filotto\", version=\"{}\"",
                env!("CARGO_PKG_VERSION")
            )),
            _ => {
                return Reply::Line(format!(
                    "UNKNOWN {:?} is not a command",
                    word.chars().take(40).collect::<String>()
                ));
            }
        };
        Reply::Line(answer.unwrap_or_else(|why| format!("ERROR {why}")))
    }

    /// The protocol has no answer to `INFO`, so a rule that this game lacks is refused at the next start or move.
    fn take_info(&mut self, info: &str) {
        let mut words = info.split_whitespace();
        let (Some(key), Some(Ok(value))) = (words.next(), words.next().map(str::parse::<i128>))
        else {
            return;
        };
        let amount = u64::try_from(value.max(0)).unwrap_or(u64::MAX);
        match key.to_ascii_lowercase().as_str() {
            "timeout_turn" => self.turn_time = Duration::from_millis(amount),
            "timeout_match" => {
                self.match_time = (amount > 0).then(|| Duration::from_millis(amount));
                self.time_left = self.match_time;
            }
            "time_left" => self.time_left = Some(Duration::from_millis(amount)),
            "max_memory" => {
                self.most_memory = (amount > 0).then(|| amount.try_into().unwrap_or(usize::MAX))
            }
            "rule" => self.rule = amount,
            _ => {}
        }
    }

    fn check_rule(&self) -> Result<(), String> {
        if self.rule == 0 {
            Ok(())
        } else {
            Err(format!(
                "rule {} is not supported; only 0, freestyle, is",
                self.rule
            ))
        }
    }

    fn game(&mut self) -> Result<&mut (Board, Scout), String> {
        self.game
            .as_mut()
            .ok_or_else(|| "there is no board yet; expected START first".into())
    }

    fn size(&mut self) -> Result<u64, String> {
        Ok(self.game()?.0.rules().size())
    }

    fn clear(&mut self, size: u64) -> Result<(), String> {
        self.game = Some((
            Board::new(Rules::new(size, 2, 5).map_err(|error| error.to_string())?),
            Scout::default(),
        ));
        Ok(())
    }

    fn start(&mut self, size: u64) -> Result<(), String> {
        self.clear(size)?;
        (self.time_left, self.seed) = (self.match_time, self.seed.wrapping_add(1));
        self.check_rule()
    }

    /// The bot is player 1, and its opponent player 2.
    fn place(&mut self, number: u64, cell: Cell) -> Result<(), String> {
        let (board, scout) = self.game()?;
        match board
            .rules()
            .player(number)
            .and_then(|player| board.place(player, cell))
        {
            Ok(true) => scout.note(board, cell),
            Ok(false) => return Err(format!("{},{} is occupied", cell.x, cell.y)),
            Err(error) => return Err(error.to_string()),
        }
        Ok(())
    }

    fn set_up(&mut self, line: &str) -> Result<(), String> {
        let [x, y, owner] = numbers(line, "x,y,owner or DONE")?;
        // The stones are scouted as they come, so that a large board does not eat into the time for the move.
        let (board, scout) = self.game()?;
        scout.advance(board, usize::MAX);
        self.place(owner, Cell::new(x, y))
    }

    fn take_back(&mut self, cell: Cell) -> Result<(), String> {
        let (board, scout) = self.game()?;
        board
            .erase(cell)
            .ok_or_else(|| format!("there is no stone on {},{}", cell.x, cell.y))?;
        scout.note(board, cell);
        Ok(())
    }

    fn make_move(&mut self, start: Instant) -> Result<String, String> {
        self.check_rule()?;
        let allowed = self.time_left.map_or(self.turn_time, |left| {
            self.turn_time.min(left / MOVES_AHEAD)
        });
        // Some is kept for the pipes, and for a machine that is busy with something else.
        let time = allowed.saturating_sub(Duration::from_millis(12) + allowed / 25);
        let clock = stopwatch(time.saturating_sub(start.elapsed()));
        // A table too large for the time would only miss the cache.
        let useful = (time.as_secs_f64() * 40e6) as usize;
        let memory_bytes = self.most_memory.map_or(MOST_MEMORY, |most| {
            most.saturating_sub(BASE_MEMORY).min(MOST_MEMORY)
        });
        let bot = Bot {
            level: self.level,
            seed: self.seed,
            budget: Budget {
                nodes: self.most_nodes.unwrap_or(u64::MAX),
                clock: Some(&clock),
            },
            memory_bytes: memory_bytes.min(self.most_nodes.map_or(useful, |nodes| {
                nodes.saturating_mul(32).min(MOST_MEMORY as u64) as usize
            })),
        };
        let (board, scout) = self.game()?;
        let cell = bot
            .choose(&scout.survey(board, Player::FIRST))
            .ok_or("the board is full")?;
        self.place(1, cell)?;
        self.time_left = self
            .time_left
            .map(|left| left.saturating_sub(start.elapsed()));
        Ok(format!("{},{}", cell.x, cell.y))
    }
}
