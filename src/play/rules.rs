//! All that makes one game differ from another. Nothing else knows what is legal, or what wins.

use std::fmt::{Debug, Display};
use std::sync::Arc;

use super::history::Fingerprint;
use super::{Deed, Edit, Move, Point, Standings, Swap2};
use crate::{Cell, Player};

/// Stones on a board. Every cell that it is given is on that board.
pub trait Position {
    fn owner(&self, cell: Cell) -> Option<Player>;
    /// Returns whether the cell was free. A stone that is there stays.
    fn place(&mut self, player: Player, cell: Cell) -> bool;
    /// Returns whose stone it was.
    fn erase(&mut self, cell: Cell) -> Option<Player>;
}

/// What a move depends on, besides the stones.
#[derive(Clone, Debug)]
pub struct Situation {
    pub mover: Player,
    /// Since the empty board.
    pub steps_made: usize,
    /// The cell that was played on, if the last step was a move.
    pub last_move: Option<Cell>,
    pub standings: Arc<Standings>,
    /// `None` once the colours are settled.
    pub swap2: Option<Swap2>,
}

/// What a move does to the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The cell that gets the mover's stone.
    pub cell: Cell,
    /// A stone that leaves the board first.
    pub lifted: Option<Cell>,
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The game has ended.
    #[error("the game is over")]
    Over,
    /// The board has no such cell.
    #[error("the cell is off the board")]
    OffBoard,
    /// With the owner of the stone that is there.
    #[error("the cell is taken by player {0}")]
    Occupied(Player),
    /// It is a move without a cell, which the rules do not offer now.
    #[error("the rules do not offer that move now")]
    NotOnOffer,
    /// Renju forbids the cell to Black.
    #[error("a stone on that cell is a foul")]
    Foul,
}

/// A value is one game on one board. It displays as the numbers that describe it.
pub trait Rules: Copy + Eq + Debug + Display + Send + Sync + 'static {
    type Position: Position + Clone + Debug;

    /// The board has this many cells a side.
    fn size(self) -> u64;

    fn players(self) -> u64;

    /// Its bots have the levels from 1 to this.
    fn top_level(self) -> u8;

    fn empty_position(self) -> Self::Position;

    /// What a move that places a stone would do, in a game that is not over.
    fn placement(
        self,
        position: &Self::Position,
        situation: &Situation,
        wanted: Move,
    ) -> Result<Placement, Illegal>;

    /// Everyone whose stones win, in the order of their numbers.
    fn winners(self, position: &Self::Position) -> Vec<Player>;

    /// Whether the player's stone on this cell is a foul, or would be one. A foul loses the game.
    fn is_foul(self, _: &Self::Position, _: Player, _: Cell) -> bool {
        false
    }

    fn allows_pass(self, _stone_count: u64) -> bool {
        false
    }

    /// Whether a game begins with [`Swap2`].
    fn has_swap2(self) -> bool {
        false
    }

    /// Each player's points, from player 1 on, if a move has ended the game by making it too long.
    fn final_points(self, _: &Self::Position, _: &Standings) -> Option<Vec<u64>> {
        None
    }

    /// Stones to set out before the first move, which the seed chooses. Every player gets as many.
    fn opening(self, _seed: u64) -> Option<Vec<Cell>> {
        None
    }

    /// Who moves in a position that was set up, if not the player after the last stone's.
    fn turn_in(self, _: &Self::Position) -> Option<Player> {
        None
    }

    /// Whether player 1 always starts, so that a rematch changes the seats and not the starter.
    fn has_fixed_starter(self) -> bool {
        false
    }

    /// `None` if it is off the board.
    fn cell_at(self, point: Point) -> Option<Cell> {
        Some(Cell::new(point.letter, point.number)).filter(|&cell| self.has_cell(cell))
    }

    fn point_of(self, cell: Cell) -> Point {
        Point {
            letter: cell.x,
            number: cell.y,
        }
    }

    /// Whether its records make a step of giving the turn away.
    fn records_turns(self) -> bool {
        false
    }

    /// A step's fingerprint, if its records have another than the usual one.
    fn fingerprint(self, _: Deed, _: impl Iterator<Item = Edit<Self>>) -> Option<Fingerprint> {
        None
    }

    /// Such as `h8`, on a board that has a letter for every line.
    fn cell_name(self, cell: Cell) -> Option<String> {
        let has_name = self.size() <= Point::LETTERS && self.has_cell(cell);
        has_name.then(|| self.point_of(cell).name())?
    }

    fn has_cell(self, cell: Cell) -> bool {
        cell.x.max(cell.y) < self.size()
    }

    /// The usual move, which puts a stone on a free cell.
    fn placement_on(self, position: &Self::Position, cell: Cell) -> Result<Placement, Illegal> {
        if !self.has_cell(cell) {
            return Err(Illegal::OffBoard);
        }
        match position.owner(cell) {
            Some(owner) => Err(Illegal::Occupied(owner)),
            None => Ok(Placement { cell, lifted: None }),
        }
    }

    /// `None` if the game has no such player.
    fn player(self, number: u64) -> Option<Player> {
        Player::new(number).filter(|_| number <= self.players())
    }

    /// The next in turn.
    fn after(self, player: Player) -> Player {
        let next = player.number().wrapping_add(1);
        self.player(next).unwrap_or(Player::FIRST)
    }
}
