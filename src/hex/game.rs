//! A game of Hex as people play it: turns, the swap, an editor and a history. It is its own record: see `docs/formats.md`.

use serde::{Deserialize, Serialize};

use super::{Board, Level, Side, Spot};
use crate::saved::{self, History, Unreadable};

const FORMAT: &str = "filotto-hex";
const VERSION: u32 = 1;

/// A row and a column, as the contest counts them.
pub type Place = (u8, u8);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    Move(Place),
    /// The second player takes the first move over, mirrored.
    Swap,
    /// Gives cells to a side, or frees them.
    Edit(Option<Side>, Vec<Place>),
    Turn(Side),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    format: String,
    version: u32,
    #[serde(default)]
    pub title: String,
    size: usize,
    #[serde(default)]
    pub swap: bool,
    /// `None` for a person.
    #[serde(default)]
    pub bots: [Option<Level>; 2],
    history: History<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpenError {
    Unreadable(Unreadable),
    Size(usize),
    /// The number of a step that cannot be made, from 1.
    Step(usize),
    History,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub board: Board,
    pub turn: Side,
    pub last_move: Option<Spot>,
}

impl Position {
    fn make(&mut self, step: &Step) -> Option<()> {
        match *step {
            Step::Move(place) => {
                let spot = self
                    .spot(place)
                    .filter(|&spot| self.board.owner(spot).is_none())?;
                self.board.set(spot, Some(self.turn));
                (self.turn, self.last_move) = (self.turn.other(), Some(spot));
            }
            Step::Swap => {
                self.last_move = Some(self.board.swapped_spot(self.last_move?));
                (self.board, self.turn) = (self.board.swapped(), self.turn.other());
            }
            Step::Edit(stone, ref places) => {
                for &place in places {
                    self.board.set(self.spot(place)?, stone);
                }
                let [first, second] = Side::BOTH.map(|side| self.board.stones_of(side).count());
                (self.turn, self.last_move) = (Side::BOTH[usize::from(first > second)], None);
            }
            Step::Turn(side) => self.turn = side,
        }
        Some(())
    }

    pub fn spot(&self, (row, column): Place) -> Option<Spot> {
        self.board.at(row.into(), column.into())
    }

    pub fn place(&self, spot: Spot) -> Place {
        let (row, column) = self.board.row_and_column(spot);
        (row as u8, column as u8)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub record: Record,
    position: Position,
    winner: Option<Side>,
    /// Who made each step.
    movers: Vec<Side>,
}

impl Game {
    /// The board's stones are its first steps.
    pub fn new(start: &Board, swap: bool, bots: [Option<Level>; 2]) -> Self {
        let (size, history) = (start.size(), History::default());
        let record = Record {
            format: FORMAT.into(),
            version: VERSION,
            title: String::new(),
            size,
            swap,
            bots,
            history,
        };
        let position = Position {
            board: Board::new(size).unwrap_or_default(),
            turn: Side::First,
            last_move: None,
        };
        let mut game = Self {
            record,
            position,
            winner: None,
            movers: Vec::new(),
        };
        for side in Side::BOTH
            .into_iter()
            .filter(|&side| start.stones_of(side).next().is_some())
        {
            game.make(
                Step::Edit(
                    Some(side),
                    start
                        .stones_of(side)
                        .map(|spot| game.position.place(spot))
                        .collect(),
                ),
                false,
            );
        }
        game
    }

    pub fn from_json(json: &str) -> Result<Self, OpenError> {
        Self::of(saved::read(json, FORMAT, VERSION).map_err(OpenError::Unreadable)?)
    }

    /// Replays every step, and keeps the position after those that are done.
    fn of(record: Record) -> Result<Self, OpenError> {
        let history = Some(&record.history)
            .filter(|history| history.is_sound())
            .ok_or(OpenError::History)?;
        let board = Board::new(record.size).ok_or(OpenError::Size(record.size))?;
        let mut current = Position {
            board,
            turn: Side::First,
            last_move: None,
        };
        let (mut position, mut movers) = (current.clone(), Vec::new());
        for (number, step) in (1..).zip(history.steps()) {
            movers.push(current.turn);
            let allowed = *step != Step::Swap || record.swap && number == 2;
            current
                .make(step)
                .filter(|()| allowed)
                .ok_or(OpenError::Step(number))?;
            if number == history.done().len() {
                position = current.clone();
            }
        }
        Ok(Self {
            winner: position.board.winner(),
            record,
            position,
            movers,
        })
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    pub fn history(&self) -> &History<Step> {
        &self.record.history
    }

    /// Who was to move before the step with this index.
    pub fn mover_of(&self, step: usize) -> Side {
        self.movers.get(step).copied().unwrap_or(self.position.turn)
    }

    pub fn may_swap(&self) -> bool {
        self.record.swap
            && self.winner.is_none()
            && matches!(self.history().done(), [Step::Move(_)])
    }

    /// Changes the history, unless the result is no game, and returns whether it did.
    fn revise(&mut self, change: impl FnOnce(&mut History<Step>)) -> bool {
        let mut record = self.record.clone();
        change(&mut record.history);
        Self::of(record).map(|game| *self = game).is_ok()
    }

    pub fn show(&mut self, steps: usize) {
        self.revise(|history| history.show(steps));
    }

    /// Returns whether the step could be made. An edit that `continues` a stroke joins the step before.
    pub fn make(&mut self, step: Step, continues: bool) -> bool {
        let is_move = matches!(step, Step::Move(_) | Step::Swap);
        !(is_move && self.winner.is_some())
            && self.revise(|history| match (history.last_mut(), step) {
                (Some(Step::Edit(earlier, places)), Step::Edit(stone, more))
                    if continues && *earlier == stone =>
                {
                    places.extend(more)
                }
                (_, step) => history.push(step),
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_of_version_1_opens_whole() {
        let json = include_str!("../../tests/formats/hex-1.json");
        let mut game = Game::from_json(json).unwrap();
        assert_eq!(saved::write(&game.record), json.trim_end());
        assert_eq!(
            (game.position.board.to_string(), game.position.turn),
            (".../..o/...".into(), Side::First)
        );
        game.show(usize::MAX);
        assert_eq!(
            (game.position.board.to_string(), game.winner),
            ("xxx/..o/...".into(), Some(Side::First))
        );
        assert!(!game.make(Step::Move((1, 1)), false));
    }

    #[test]
    fn impossible_records_are_refused_by_their_step() {
        let json = include_str!("../../tests/formats/hex-1.json");
        for (right, wrong, error) in [
            ("\"swap\":true", "\"swap\":false", OpenError::Step(2)),
            ("[3,3]", "[2,3]", OpenError::Step(5)),
            ("[3,2]", "[4,2]", OpenError::Step(3)),
            ("\"size\":3", "\"size\":21", OpenError::Size(21)),
            ("\"shown\":2", "\"shown\":6", OpenError::History),
            (
                "\"version\":1",
                "\"version\":2",
                OpenError::Unreadable(Unreadable::Newer { found: 2, known: 1 }),
            ),
        ] {
            assert_eq!(Game::from_json(&json.replace(right, wrong)), Err(error));
        }
    }
}
