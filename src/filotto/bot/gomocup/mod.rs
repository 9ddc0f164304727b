//! The Gomocup protocol: lines in, lines out. It only translates, and leaves the moves to [`Bot`].

mod limits;
mod stones;
mod swap2;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::time::{Duration, Instant};

use super::search::alpha_beta::TranspositionTable;
use super::{Bot, Level};
use crate::Cell;
use crate::escape::message::quoted;
use crate::filotto::row_rule::{BLACK, LARGEST_FOR_RENJU};
use crate::filotto::{RowRule, renju};
use crate::search::budget::{Budget, stopwatch};
use limits::Limits;
use stones::{BOT, OPPONENT, Stones};

/// Yixin's number for Renju.
const YIXINS_RENJU: u64 = 2;
/// The keys of `INFO` that are followed.
const INFO_KEYS: [&str; 7] = [
    "timeout_turn",
    "timeout_match",
    "time_left",
    "max_memory",
    "max_node",
    "max_depth",
    "rule",
];

pub enum Reply {
    Nothing,
    Line(String),
    Exit,
}

/// An engine, in the protocol's own word.
pub struct Brain {
    seed: u64,
    level: Level,
    limits: Limits,
    rule: u64,
    game: Option<Stones>,
    table: RefCell<TranspositionTable>,
    /// Set between `BOARD` and `DONE`.
    reading_board: Option<BoardCommand>,
}

struct BoardCommand {
    /// The manager's clock runs from the command's first line.
    heard_at: Instant,
    /// The first fault so far.
    outcome: Result<(), String>,
    purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// `BOARD`
    Move,
    /// `YXBOARD`
    SetOut,
    /// `SWAP2BOARD`
    Swap2,
}

impl Brain {
    /// With `most_nodes`, the same seed gives the same moves, as long as the time is enough.
    pub fn new(level: Level, seed: u64, most_nodes: Option<u64>) -> Self {
        Self {
            seed,
            level,
            limits: Limits::new(most_nodes),
            rule: RowRule::Freestyle.gomocup_number(),
            table: RefCell::default(),
            game: None,
            reading_board: None,
        }
    }

    /// Acts on one line from the manager.
    pub fn hear(&mut self, line: &str) -> Reply {
        let heard_at = Instant::now();
        let line = line.trim();
        let (word, arguments) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let arguments = arguments.trim();
        let command = word.to_ascii_uppercase();

        let reading_board = self.reading_board.take();
        let outcome = match (command.as_str(), reading_board) {
            ("END", _) => Ok(Reply::Exit),
            ("DONE", Some(board)) => board.outcome.and_then(|()| match board.purpose {
                Purpose::Move => self.make_move(board.heard_at),
                Purpose::SetOut => Ok(Reply::Nothing),
                Purpose::Swap2 => self.play_swap2(board.heard_at),
            }),
            (_, Some(mut board)) => {
                board.outcome = board
                    .outcome
                    .and_then(|()| self.read_board_line(line, board.purpose));
                self.reading_board = Some(board);
                Ok(Reply::Nothing)
            }
            ("", None) => Ok(Reply::Nothing),
            ("INFO", None) => Ok(self.take_info(arguments)),
            ("BOARD", None) => Ok(self.begin_board(Purpose::Move, heard_at)),
            ("YXBOARD", None) => Ok(self.begin_board(Purpose::SetOut, heard_at)),
            ("SWAP2BOARD", None) => Ok(self.begin_board(Purpose::Swap2, heard_at)),
            ("START", None) => {
                numbers(arguments, "a board size").and_then(|[size]| self.start(size))
            }
            ("RECTSTART", None) => self.start_rectangle(arguments),
            ("RESTART", None) => self.size().and_then(|size| self.start(size)),
            ("BEGIN", None) => self.make_move(heard_at),
            ("TURN", None) => self.answer_move(arguments, heard_at),
            ("TAKEBACK", None) => self.take_back(arguments),
            ("YXSHOWFORBID", None) => self.show_forbidden_cells(),
            ("ABOUT", None) => {
                let version = env!("CARGO_PKG_VERSION");
                Ok(Reply::Line(format!(
                    "name=\"Filotto\", version=\"{version}\""
                )))
            }
            (_, None) => Ok(Reply::Line(format!(
                "UNKNOWN {} is not a command",
                quoted(word)
            ))),
        };
        outcome.unwrap_or_else(|fault| Reply::Line(format!("ERROR {fault}")))
    }

    /// Only a message may answer `INFO`. The protocol has a key that is not known ignored.
    fn take_info(&mut self, info: &str) -> Reply {
        let mut words = info.split_whitespace();
        let key = words.next().unwrap_or_default().to_ascii_lowercase();
        let value = words.next().unwrap_or_default();
        match value.parse() {
            Ok(number) => self.set_limit_or_rule(&key, number),
            Err(_) if INFO_KEYS.contains(&key.as_str()) => {
                return Reply::Line(format!(
                    "MESSAGE {key} is unchanged: expected a whole number, but found {}",
                    quoted(value)
                ));
            }
            Err(_) => {}
        }
        Reply::Nothing
    }

    fn set_limit_or_rule(&mut self, key: &str, value: i128) {
        let amount = u64::try_from(value.max(0)).unwrap_or(u64::MAX);
        let time = Duration::from_millis(amount);
        // For the match's time, the memory, the nodes and the depth, 0 stands for no limit.
        let is_limit = amount > 0;
        match key {
            "timeout_turn" => self.limits.turn_time = time,
            "timeout_match" => {
                self.limits.match_time = is_limit.then_some(time);
                self.limits.restart_clock();
            }
            "time_left" => self.limits.time_left = Some(time),
            "max_memory" => {
                let bytes = usize::try_from(amount).unwrap_or(usize::MAX);
                self.limits.most_memory = is_limit.then_some(bytes);
            }
            "max_node" => self.limits.managers_nodes = is_limit.then_some(amount),
            "max_depth" => {
                let depth = u32::try_from(amount).unwrap_or(u32::MAX);
                self.limits.most_depth = is_limit.then_some(depth);
            }
            "rule" if self.rule != amount => {
                self.rule = amount;
                let row_rule = self.row_rule().unwrap_or_default();
                self.game
                    .iter_mut()
                    .for_each(|game| game.change_rule(row_rule));
            }
            _ => {}
        }
    }

    fn row_rule(&self) -> Option<RowRule> {
        let of_yixin = (self.rule == YIXINS_RENJU).then_some(RowRule::Renju);
        RowRule::with_gomocup_number(self.rule).or(of_yixin)
    }

    /// The protocol has no answer to `INFO`, so a rule that this game lacks is refused at the next
    /// start or move.
    fn checked_rule(&mut self) -> Result<RowRule, String> {
        let unknown = format!(
            "rule {} is not supported; expected 0 for freestyle, 1 for exactly five, or 4 for Renju",
            self.rule
        );
        let row_rule = self.row_rule().ok_or(unknown)?;
        if !row_rule.suits(self.game()?.board.rules()) {
            return Err(format!(
                "Renju needs a board of at most {LARGEST_FOR_RENJU}"
            ));
        }
        Ok(row_rule)
    }

    fn game(&mut self) -> Result<&mut Stones, String> {
        let no_board = || "there is no board yet; expected START first".into();
        self.game.as_mut().ok_or_else(no_board)
    }

    fn size(&mut self) -> Result<u64, String> {
        Ok(self.game()?.board.rules().size())
    }

    fn clear(&mut self, size: u64) -> Result<(), String> {
        self.game = Some(Stones::new(size, self.row_rule().unwrap_or_default())?);
        Ok(())
    }

    fn start(&mut self, size: u64) -> Result<Reply, String> {
        self.clear(size)?;
        self.limits.restart_clock();
        self.seed = self.seed.wrapping_add(1);
        self.checked_rule()?;
        Ok(Reply::Line("OK".into()))
    }

    fn start_rectangle(&mut self, arguments: &str) -> Result<Reply, String> {
        let [width, height] = numbers(arguments, "width,height")?;
        if width != height {
            return Err("the board must be square".into());
        }
        self.start(width)
    }

    fn begin_board(&mut self, purpose: Purpose, heard_at: Instant) -> Reply {
        let outcome = self.size().and_then(|size| self.clear(size));
        self.reading_board = Some(BoardCommand {
            heard_at,
            outcome,
            purpose,
        });
        Reply::Nothing
    }

    fn read_board_line(&mut self, line: &str, purpose: Purpose) -> Result<(), String> {
        if line.is_empty() {
            return Ok(());
        }
        if purpose == Purpose::Swap2 {
            // Some managers add an owner, which the order already tells.
            let with_owner = numbers(line, "x,y or DONE").map(|[x, y, _]| [x, y]);
            let [x, y] = with_owner.or_else(|_| numbers(line, "x,y or DONE"))?;
            return self.game()?.place_in_turn(Cell::new(x, y));
        }
        let [x, y, owner] = numbers(line, "x,y,owner or DONE")?;
        self.game()?.place(owner, Cell::new(x, y))
    }

    /// There are none unless the rule is Renju and Black is to move.
    fn show_forbidden_cells(&mut self) -> Result<Reply, String> {
        let is_renju = self.checked_rule() == Ok(RowRule::Renju);
        let game = self.game()?;
        let mut line = String::from("FORBID ");
        if is_renju && game.colour_in_turn() == BLACK {
            for (cell, _) in renju::forbidden_cells(&game.board, BLACK) {
                line += &format!("{:02}{:02}", cell.x, cell.y);
            }
        }
        Ok(Reply::Line(line + "."))
    }

    fn take_back(&mut self, arguments: &str) -> Result<Reply, String> {
        let [x, y] = numbers(arguments, "x,y")?;
        self.game()?.take_back(Cell::new(x, y))?;
        Ok(Reply::Line("OK".into()))
    }

    fn answer_move(&mut self, arguments: &str, heard_at: Instant) -> Result<Reply, String> {
        let [x, y] = numbers(arguments, "x,y")?;
        self.game()?.place(OPPONENT, Cell::new(x, y))?;
        self.make_move(heard_at)
    }

    fn make_move(&mut self, heard_at: Instant) -> Result<Reply, String> {
        self.checked_rule()?;
        let game = self.game()?;
        let excerpt = game.excerpt(game.bots_colour());
        // The protocol has no pass, so a foul is played if nothing else is left.
        let chosen = self.think(heard_at, 1.0, |bot| bot.choose(&excerpt));
        let cell = chosen
            .or(excerpt.forbidden.first().copied())
            .ok_or("the board is full")?;
        self.game()?.place(BOT, cell)?;
        self.limits.spend(heard_at.elapsed());
        Ok(Reply::Line(written(cell)))
    }

    /// The search ends when the share `deadline` of the move's time is gone.
    fn think<T>(&self, heard_at: Instant, deadline: f64, search: impl FnOnce(Bot) -> T) -> T {
        let time = self.limits.time_for_a_move().mul_f64(deadline);
        let clock = stopwatch(time.saturating_sub(heard_at.elapsed()));
        let most_nodes = self.limits.most_nodes();
        let budget = Budget {
            nodes: most_nodes.unwrap_or(u64::MAX),
            clock: Some(&clock),
        };
        search(Bot {
            most_depth: self.limits.most_depth.unwrap_or(u32::MAX),
            // With a limit on its nodes or its depth, a search is meant to be repeatable.
            table: (most_nodes.is_none() && self.limits.most_depth.is_none())
                .then_some(&self.table),
            ..Bot::new(self.level, self.seed, budget, self.limits.table_bytes())
        })
    }
}

fn written(cell: Cell) -> String {
    format!("{},{}", cell.x, cell.y)
}

/// Reads exactly `N` numbers with commas between them. `form` describes them in the error.
fn numbers<const N: usize>(text: &str, form: &str) -> Result<[u64; N], String> {
    let fault = || format!("expected {form}, but found {}", quoted(text));
    let mut numbers: Vec<u64> = Vec::new();
    for word in text.split(',') {
        numbers.push(word.trim().parse().map_err(|_| fault())?);
    }
    numbers.try_into().map_err(|_| fault())
}
