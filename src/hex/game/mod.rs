//! A game of Hex as people play it: turns, the swap, an editor and a history.

mod contest;
mod record;
mod shared;

pub use record::{FORMAT, OpenError};

use serde::{Deserialize, Serialize};

use super::{Board, Level, Side, Spot};
use crate::play::analysis::SavedAnalyses;
use crate::play::history::record::to_json;
use crate::play::history::{self, Fingerprint, MAX_STEPS, Notes, StepId, Tree};
use crate::play::{Exit, Terms};

/// A cell as the contest counts it, from 1. A record holds it as a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u8, u8)", into = "(u8, u8)")]
pub struct Place {
    row: u8,
    column: u8,
}

impl From<(u8, u8)> for Place {
    fn from((row, column): (u8, u8)) -> Self {
        Self { row, column }
    }
}

impl From<Place> for (u8, u8) {
    fn from(place: Place) -> Self {
        (place.row, place.column)
    }
}

impl Place {
    pub fn of(board: &Board, spot: Spot) -> Self {
        let (row, column) = board.row_and_column(spot);
        Self::from((row as u8, column as u8))
    }

    pub fn spot(self, board: &Board) -> Option<Spot> {
        board.at(self.row.into(), self.column.into())
    }
}

/// What a step does. Version 1 lists a variant's fields by position, so their order must stay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// The empty board, which is every game's first step and no other.
    Start,
    Move(Place),
    /// The second player takes the first move over, mirrored.
    Swap,
    /// Gives cells to a side, or frees them.
    Edit {
        side: Option<Side>,
        cells: Vec<Place>,
    },
    Turn(Side),
    /// A side resigns, or runs out of time.
    Out {
        side: Side,
        why: Exit,
    },
    /// The players exchange colours, and the stone stays. Only records from elsewhere have it.
    #[serde(rename = "swap_sides")]
    SwapSides,
}

impl Change {
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Swap | Self::SwapSides)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub board: Board,
    pub turn: Side,
    pub last_move: Option<Spot>,
    pub winner: Option<Side>,
    /// Why the other side is out, if that is how the winner has won.
    pub exit: Option<Exit>,
}

impl Position {
    /// `None` if the change names a cell that is off the board, moves onto a stone, or gives up a
    /// game that is over.
    fn after(&self, change: &Change) -> Option<Self> {
        let mut next = self.clone();
        match change {
            Change::Start => return None,
            Change::Move(place) => {
                let spot = place.spot(&self.board)?;
                if self.board.owner(spot).is_some() {
                    return None;
                }
                next.board.set(spot, Some(self.turn));
                next.turn = self.turn.other();
                next.last_move = Some(spot);
            }
            Change::Swap => {
                next.board = self.board.swapped();
                next.turn = self.turn.other();
                next.last_move = Some(self.board.swapped_spot(self.last_move?));
            }
            Change::Edit { side, cells } => {
                for place in cells {
                    next.board.set(place.spot(&self.board)?, *side);
                }
                next.turn = side_to_move(&next.board);
                next.last_move = None;
            }
            Change::SwapSides => {}
            Change::Turn(side) => next.turn = *side,
            Change::Out { .. } if self.winner.is_some() => return None,
            Change::Out { side, why } => {
                next.winner = Some(side.other());
                next.exit = Some(*why);
                return Some(next);
            }
        }
        next.winner = next.board.winner();
        next.exit = None;
        Some(next)
    }
}

/// Whose turn a board's stones imply.
fn side_to_move(board: &Board) -> Side {
    if board.stones_of(Side::First).count() > board.stones_of(Side::Second).count() {
        Side::Second
    } else {
        Side::First
    }
}

/// A board has at most 400 cells, so each step keeps the position that it leads to.
#[derive(Clone, Debug)]
pub struct Step {
    pub change: Change,
    /// Who was to move before it.
    pub mover: Side,
    pub position: Position,
}

impl history::Step for Step {
    fn fingerprint(&self) -> Fingerprint {
        let size = self.position.board.size() as u64;
        let change = to_json(&self.change);
        Fingerprint::default().with(size).with_text(&change)
    }
}

/// Who plays each side: a bot of some level, or `None` for a person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats {
    pub first: Option<Level>,
    pub second: Option<Level>,
}

impl Seats {
    pub fn bot(self, side: Side) -> Option<Level> {
        match side {
            Side::First => self.first,
            Side::Second => self.second,
        }
    }

    pub fn set_bot(&mut self, side: Side, level: Option<Level>) {
        match side {
            Side::First => self.first = level,
            Side::Second => self.second = level,
        }
    }

    pub fn exchanged(self) -> Self {
        Self {
            first: self.second,
            second: self.first,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Illegal,
    HistoryIsFull,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub title: String,
    pub seats: Seats,
    pub terms: Terms,
    pub analyses: SavedAnalyses,
    pub notes: Notes,
    /// The first side's and the second's. They are blank unless the game was played online or elsewhere.
    names: [String; 2],
    has_swap_rule: bool,
    history: Tree<Step>,
}

impl Game {
    /// The board's stones are its first steps.
    pub fn new(start: &Board, has_swap_rule: bool, seats: Seats) -> Self {
        let empty = Position {
            board: Board::new(start.size()).unwrap_or_default(),
            turn: Side::First,
            last_move: None,
            winner: None,
            exit: None,
        };
        let mut game = Self {
            title: String::new(),
            seats,
            terms: Terms::default(),
            analyses: SavedAnalyses::default(),
            notes: Notes::default(),
            names: Default::default(),
            has_swap_rule,
            history: Tree::new(Step {
                change: Change::Start,
                mover: Side::First,
                position: empty,
            }),
        };
        for side in Side::BOTH {
            let stones = start.stones_of(side);
            let cells: Vec<Place> = stones.map(|spot| Place::of(start, spot)).collect();
            if !cells.is_empty() {
                let side = Some(side);
                game.make(Change::Edit { side, cells })
                    .expect("the cells are on this board");
            }
        }
        game
    }

    pub fn history(&self) -> &Tree<Step> {
        &self.history
    }

    pub fn history_mut(&mut self) -> &mut Tree<Step> {
        &mut self.history
    }

    pub fn position(&self) -> &Position {
        &self.history.shown_step().position
    }

    pub fn name_of(&self, side: Side) -> &str {
        &self.names[side as usize]
    }

    pub fn set_name(&mut self, side: Side, name: String) {
        self.names[side as usize] = name;
    }

    pub fn has_swap_rule(&self) -> bool {
        self.has_swap_rule
    }

    /// Whether the next move may be taken over.
    pub fn may_be_swapped(&self) -> bool {
        self.has_swap_rule && self.history.shown() == StepId::ROOT
    }

    pub fn may_swap(&self) -> bool {
        self.is_time_to_swap() && self.position().winner.is_none()
    }

    fn is_time_to_swap(&self) -> bool {
        let after_one_step = self.history.depth(self.history.shown()) == 1;
        self.has_swap_rule && after_one_step && self.position().last_move.is_some()
    }

    pub fn show(&mut self, step: StepId) {
        self.history.show(step);
    }

    /// The step that a change would be, after the shown one.
    fn step_for(&self, change: Change) -> Option<Step> {
        if change == Change::Swap && !self.is_time_to_swap() {
            return None;
        }
        Some(Step {
            position: self.position().after(&change)?,
            mover: self.position().turn,
            change,
        })
    }

    pub fn make(&mut self, change: Change) -> Result<(), Refusal> {
        if self.history.step_count() > MAX_STEPS {
            return Err(Refusal::HistoryIsFull);
        }
        if change.is_move() && self.position().winner.is_some() {
            return Err(Refusal::Illegal);
        }
        let step = self.step_for(change).ok_or(Refusal::Illegal)?;
        if step.change.is_move() || step.position.exit.is_some() {
            self.history.push_or_follow(step);
        } else {
            // A stroke may go on, and must not grow a step that was there before.
            self.history.push(step);
        }
        Ok(())
    }

    /// Adds cells to the stroke that the shown step is. If it is not one, they start a new one.
    pub fn extend_stroke(&mut self, side: Option<Side>, more: Vec<Place>) -> Result<(), Refusal> {
        let change = Change::Edit {
            side,
            cells: more.clone(),
        };
        let position = self.position().after(&change).ok_or(Refusal::Illegal)?;
        let is_leaf = self.history.shown() == self.history.tip();
        let step = self.history.shown_step_mut();
        match &mut step.change {
            Change::Edit { side: drawn, cells } if is_leaf && *drawn == side => {
                cells.extend(more);
                step.position = position;
                Ok(())
            }
            _ => self.make(change),
        }
    }
}
