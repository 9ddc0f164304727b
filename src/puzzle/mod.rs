//! Puzzles: what one asks, how an answer is judged, and what a player has solved.
//! `docs/internals/puzzles.md` explains the proofs and the ratings.

mod code;
#[cfg(any(feature = "app", all(test, feature = "cli")))]
pub mod lessons;
#[cfg(any(feature = "app", all(test, feature = "cli")))]
pub mod progress;
#[cfg(feature = "bots")]
pub mod proof;
#[cfg(feature = "study")]
pub mod set;
mod setting;
mod symmetry;
mod verdict;

pub use code::BadCode;
pub use setting::Setting;
pub use verdict::{Judgement, Theme, Verdict};

use crate::sorting;
use crate::{Cell, Player};

/// A win this short is against every defence, with any moves. A longer one is by unbroken threats.
pub const MOVES_IN_FULL: u8 = 3;
pub const MAX_MOVES: u8 = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub setting: Setting,
    /// In order, by player and then by cell. None of them has won.
    stones: Vec<(Player, Cell)>,
    /// Who is to move.
    pub solver: Player,
    pub goal: Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// In so many of the solver's own moves, with the winning one.
    Win(u8),
    /// The same, where the way is to leave Black only a foul.
    ForceFoul(u8),
    /// One move, after which the opponent has no win in so many.
    Defend(u8),
    /// The same, where just one move does that.
    OnlyDefence(u8),
    /// One move of Hex that still wins, however long that takes.
    KeepWinning,

    /// The first steps ask for one move that leaves a single block,
    JoinBlocks,
    /// or for a cell that is good for the solver,
    GoodCell,
    /// or for one that is bad.
    BadCell,
}

impl Goal {
    /// How many moves the solver makes.
    pub fn moves(self) -> u8 {
        self.moves_to_win().unwrap_or(1)
    }

    pub fn moves_to_win(self) -> Option<u8> {
        match self {
            Self::Win(moves) | Self::ForceFoul(moves) => Some(moves),
            _ => None,
        }
    }

    /// The length of the opponent's win that must be stopped.
    pub fn threat(self) -> Option<u8> {
        match self {
            Self::Defend(moves) | Self::OnlyDefence(moves) => Some(moves),
            _ => None,
        }
    }

    /// How many moves of one player the solver must see ahead.
    pub fn length(self) -> u8 {
        self.threat().unwrap_or(self.moves())
    }
}

impl Puzzle {
    /// The stones must be on the board, each on a cell of its own.
    pub fn new(
        setting: Setting,
        mut stones: Vec<(Player, Cell)>,
        solver: Player,
        goal: Goal,
    ) -> Self {
        sorting::sort(&mut stones);
        Self {
            setting,
            stones,
            solver,
            goal,
        }
    }

    pub fn stones(&self) -> &[(Player, Cell)] {
        &self.stones
    }

    /// Who makes the move with this index. The solver's first has 0.
    pub fn mover_of(&self, index: usize) -> Player {
        let turns = (self.solver.number() - 1 + index as u64) % self.setting.players();
        Player::new(turns + 1).expect("it is not 0")
    }

    /// Everyone's moves in turn, with who makes each.
    pub fn in_turn(&self, moves: &[Cell]) -> impl Iterator<Item = (Player, Cell)> {
        let numbered = moves.iter().enumerate();
        numbered.map(|(index, &cell)| (self.mover_of(index), cell))
    }

    pub fn stones_after(&self, moves: &[Cell]) -> Vec<(Player, Cell)> {
        Vec::from_iter(self.stones.iter().copied().chain(self.in_turn(moves)))
    }

    /// Whether these could be everyone's moves in turn: each on a free cell, and none a foul.
    pub fn allows(&self, moves: &[Cell]) -> bool {
        let mut stones = self.stones.clone();
        self.in_turn(moves).all(|(player, cell)| {
            let is_legal = self.setting.is_legal(&stones, player, cell);
            stones.push((player, cell));
            is_legal
        })
    }
}
