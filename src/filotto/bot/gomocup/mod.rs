//! The Gomocup protocol: lines in, lines out. It only translates, and leaves the moves to [`Bot`].

mod limits;

use std::time::{Duration, Instant};

use super::excerpt::{NearWinTracker, Participants};
use super::{Bot, Level};
use crate::escape::message::quoted;
use crate::filotto::renju;
use crate::search::budget::{Budget, stopwatch};
use crate::{Board, Cell, Player, Rules};
use limits::Limits;

/// The protocol's numbers for the two players, which are also the board's.
const BOT: u64 = 1;
const OPPONENT: u64 = 2;
const PLAYERS: u64 = 2;
const WIN_LENGTH: u64 = 5;
/// The only rule that is played: five or more in a row win.
const FREESTYLE: u64 = 0;
/// In Yixin's numbers and in Gomocup's. Its fouls can be shown, but the bot does not play it.
const RENJU: [u64; 2] = [2, 4];
const LARGEST_WITH_TWO_DIGITS: u64 = 100;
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
    game: Option<Game>,
    /// Set between `BOARD` and `DONE`.
    reading_board: Option<BoardCommand>,
}

struct BoardCommand {
    /// The manager's clock runs from the command's first line.
    heard_at: Instant,
    /// The first fault so far.
    outcome: Result<(), String>,
    /// `YXBOARD` only sets the stones out.
    asks_for_move: bool,
}

struct Game {
    board: Board,
    tracker: NearWinTracker,
    /// Whoever has placed the first stone.
    black: Player,
}

impl Brain {
    /// With `most_nodes`, the same seed gives the same moves, as long as the time is enough.
    pub fn new(level: Level, seed: u64, most_nodes: Option<u64>) -> Self {
        Self {
            seed,
            level,
            limits: Limits::new(most_nodes),
            rule: FREESTYLE,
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
            ("DONE", Some(board)) if !board.asks_for_move => board.outcome.map(|()| Reply::Nothing),
            ("DONE", Some(board)) => board.outcome.and_then(|()| self.make_move(board.heard_at)),
            (_, Some(mut board)) => {
                board.outcome = board.outcome.and_then(|()| self.read_board_line(line));
                self.reading_board = Some(board);
                Ok(Reply::Nothing)
            }
            ("", None) => Ok(Reply::Nothing),
            ("INFO", None) => Ok(self.take_info(arguments)),
            ("BOARD" | "YXBOARD", None) => {
                let outcome = self.size().and_then(|size| self.clear(size));
                self.reading_board = Some(BoardCommand {
                    heard_at,
                    outcome,
                    asks_for_move: command == "BOARD",
                });
                Ok(Reply::Nothing)
            }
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
            "rule" => self.rule = amount,
            _ => {}
        }
    }

    /// The protocol has no answer to `INFO`, so a rule that this game lacks is refused at the next
    /// start or move.
    fn check_rule(&self) -> Result<(), String> {
        match self.rule {
            FREESTYLE => Ok(()),
            rule => Err(format!(
                "rule {rule} is not supported; only 0, freestyle, is"
            )),
        }
    }

    fn game(&mut self) -> Result<&mut Game, String> {
        let no_board = || "there is no board yet; expected START first".into();
        self.game.as_mut().ok_or_else(no_board)
    }

    fn size(&mut self) -> Result<u64, String> {
        Ok(self.game()?.board.rules().size())
    }

    fn clear(&mut self, size: u64) -> Result<(), String> {
        let rules = Rules::new(size, PLAYERS, WIN_LENGTH).map_err(|error| error.to_string())?;
        self.game = Some(Game {
            board: Board::new(rules),
            tracker: NearWinTracker::default(),
            black: Player::FIRST,
        });
        Ok(())
    }

    fn start(&mut self, size: u64) -> Result<Reply, String> {
        self.clear(size)?;
        self.limits.restart_clock();
        self.seed = self.seed.wrapping_add(1);
        self.check_rule()?;
        Ok(Reply::Line("OK".into()))
    }

    fn start_rectangle(&mut self, arguments: &str) -> Result<Reply, String> {
        let [width, height] = numbers(arguments, "width,height")?;
        if width != height {
            return Err("the board must be square".into());
        }
        self.start(width)
    }

    fn read_board_line(&mut self, line: &str) -> Result<(), String> {
        if line.is_empty() {
            return Ok(());
        }
        let [x, y, owner] = numbers(line, "x,y,owner or DONE")?;
        let game = self.game()?;
        // Near wins are noted as the stones come, while the manager is still sending the rest.
        game.tracker.advance(&game.board, usize::MAX);
        game.place(owner, Cell::new(x, y))
    }

    /// There are none unless the rule is Renju and Black is to move.
    fn show_forbidden_cells(&mut self) -> Result<Reply, String> {
        let is_renju = RENJU.contains(&self.rule);
        let Game { board, black, .. } = self.game()?;
        if board.rules().size() > LARGEST_WITH_TWO_DIGITS {
            return Err(format!(
                "FORBID fits a board of at most {LARGEST_WITH_TWO_DIGITS}"
            ));
        }
        let mut line = String::from("FORBID ");
        if is_renju && board.stone_count().is_multiple_of(PLAYERS) {
            for (cell, _) in renju::forbidden_cells(board, *black) {
                line += &format!("{:02}{:02}", cell.x, cell.y);
            }
        }
        Ok(Reply::Line(line + "."))
    }

    fn take_back(&mut self, arguments: &str) -> Result<Reply, String> {
        let [x, y] = numbers(arguments, "x,y")?;
        let cell = Cell::new(x, y);
        let game = self.game()?;
        if game.board.erase(cell).is_none() {
            return Err(format!("there is no stone on {x},{y}"));
        }
        game.tracker.note(&game.board, cell);
        Ok(Reply::Line("OK".into()))
    }

    fn answer_move(&mut self, arguments: &str, heard_at: Instant) -> Result<Reply, String> {
        let [x, y] = numbers(arguments, "x,y")?;
        self.game()?.place(OPPONENT, Cell::new(x, y))?;
        self.make_move(heard_at)
    }

    fn make_move(&mut self, heard_at: Instant) -> Result<Reply, String> {
        self.check_rule()?;
        let time = self.limits.time_for_a_move();
        let clock = stopwatch(time.saturating_sub(heard_at.elapsed()));
        let budget = Budget {
            nodes: self.limits.most_nodes().unwrap_or(u64::MAX),
            clock: Some(&clock),
        };
        let bot = Bot {
            most_depth: self.limits.most_depth.unwrap_or(u32::MAX),
            ..Bot::new(self.level, self.seed, budget, self.limits.table_bytes())
        };
        let game = self.game()?;
        let excerpt = game
            .tracker
            .excerpt(&game.board, Player::FIRST, Participants::default());
        let cell = bot.choose(&excerpt).ok_or("the board is full")?;
        game.place(BOT, cell)?;
        self.limits.spend(heard_at.elapsed());
        Ok(Reply::Line(format!("{},{}", cell.x, cell.y)))
    }
}

impl Game {
    fn place(&mut self, owner: u64, cell: Cell) -> Result<(), String> {
        let player = self
            .board
            .rules()
            .player(owner)
            .map_err(|error| error.to_string())?;
        if self.board.stone_count() == 0 {
            self.black = player;
        }
        match self.board.place(player, cell) {
            Ok(true) => {
                self.tracker.note(&self.board, cell);
                Ok(())
            }
            Ok(false) => Err(format!("{},{} is occupied", cell.x, cell.y)),
            Err(error) => Err(error.to_string()),
        }
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_or_a_rule_that_cannot_be_read_is_told_in_a_message() {
        let mut brain = Brain::new(Level::Casual, 1, None);
        for key in INFO_KEYS {
            let Reply::Line(line) = brain.hear(&format!("INFO {key} 5s")) else {
                panic!("{key} is passed over");
            };
            assert!(line.starts_with(&format!("MESSAGE {key} ")) && line.ends_with("\"5s\""));
        }
        assert!(matches!(brain.hear("INFO folder C:"), Reply::Nothing));
    }

    #[test]
    fn the_forbidden_cells_are_those_of_whoever_started_while_they_are_to_move() {
        let mut brain = Brain::new(Level::Casual, 1, None);
        let mut hear = |lines: &str| {
            let line = |reply| {
                if let Reply::Line(line) = reply {
                    Some(line)
                } else {
                    None
                }
            };
            Vec::from_iter(
                lines
                    .split('/')
                    .map(|said| brain.hear(said))
                    .filter_map(line),
            )
        };
        let board = "yxboard/5,7,2/0,0,1/6,7,2/0,2,1/7,5,2/0,4,1/7,6,2/0,6,1/done";
        assert_eq!(
            hear(&format!("START 15/{board}/yxshowforbid")),
            ["OK", "FORBID ."]
        );
        assert_eq!(hear("INFO rule 2/YXSHOWFORBID"), ["FORBID 0707."]);
        assert_eq!(hear("TAKEBACK 0,6/YXSHOWFORBID"), ["OK", "FORBID ."]);
    }

    #[test]
    fn the_clock_runs_from_the_first_line_of_a_board() {
        let mut brain = Brain::new(Level::Casual, 1, None);
        for line in ["START 15", "INFO timeout_match 60000", "BOARD", "7,7,2"] {
            brain.hear(line);
        }
        brain.reading_board.as_mut().unwrap().heard_at -= Duration::from_secs(10);
        brain.hear("DONE");
        assert!(brain.limits.time_left.unwrap() <= Duration::from_secs(50));
    }
}
