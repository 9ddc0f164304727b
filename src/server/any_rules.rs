//! The rules of either game. A page knows which it has, but a server holds both.

use std::fmt;

use crate::filotto::{self, Variant};
use crate::hex::{self, Hex};
use crate::live::{GameKind, Setup};
use crate::play::Standings;
use crate::play::{Illegal, Move, Placement, Point, Position, Rules, Situation};
use crate::worker::protocol::{Searchable, Snapshot};
use crate::{Cell, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyRules {
    Filotto(Variant),
    Hex(Hex),
}

/// It has its rules too, so that the two cannot differ.
#[derive(Clone, Debug)]
pub enum AnyPosition {
    Filotto(Variant, Box<filotto::Position>),
    Hex(Hex, hex::Board),
}

/// Evaluates an expression for the rules inside, or for a position and its rules.
macro_rules! either {
    ($any:expr, $rules:pat_param => $body:expr) => {
        match $any {
            AnyRules::Filotto($rules) => $body,
            AnyRules::Hex($rules) => $body,
        }
    };
    ($any:expr, $rules:pat_param, $position:ident => $body:expr) => {
        match $any {
            AnyPosition::Filotto($rules, $position) => $body,
            AnyPosition::Hex($rules, $position) => $body,
        }
    };
}

impl TryFrom<Setup> for AnyRules {
    type Error = String;

    fn try_from(setup: Setup) -> Result<Self, String> {
        match setup.game {
            GameKind::Filotto => setup.try_into().map(Self::Filotto),
            GameKind::Hex => setup.try_into().map(Self::Hex),
        }
    }
}

/// A live game is never edited or recorded here, so the methods for that keep their defaults.
impl Rules for AnyRules {
    type Position = AnyPosition;

    fn size(self) -> u64 {
        either!(self, rules => rules.size())
    }

    fn players(self) -> u64 {
        either!(self, rules => rules.players())
    }

    fn top_level(self) -> u8 {
        either!(self, rules => rules.top_level())
    }

    fn empty_position(self) -> AnyPosition {
        match self {
            Self::Filotto(rules) => AnyPosition::Filotto(rules, Box::new(rules.empty_position())),
            Self::Hex(rules) => AnyPosition::Hex(rules, rules.empty_position()),
        }
    }

    fn placement(
        self,
        position: &AnyPosition,
        situation: &Situation,
        wanted: Move,
    ) -> Result<Placement, Illegal> {
        either!(position, rules, position => rules.placement(position, situation, wanted))
    }

    fn winners(self, position: &AnyPosition) -> Vec<Player> {
        either!(position, rules, position => rules.winners(position))
    }

    fn final_points(self, position: &AnyPosition, standings: &Standings) -> Option<Vec<u64>> {
        either!(position, rules, position => rules.final_points(position, standings))
    }

    fn is_foul(self, position: &AnyPosition, player: Player, cell: Cell) -> bool {
        either!(position, rules, position => rules.is_foul(position, player, cell))
    }

    fn allows_pass(self, stone_count: u64) -> bool {
        either!(self, rules => rules.allows_pass(stone_count))
    }

    fn has_swap2(self) -> bool {
        either!(self, rules => rules.has_swap2())
    }

    fn opening(self, seed: u64) -> Option<Vec<Cell>> {
        either!(self, rules => rules.opening(seed))
    }

    fn has_fixed_starter(self) -> bool {
        either!(self, rules => rules.has_fixed_starter())
    }

    fn cell_at(self, point: Point) -> Option<Cell> {
        either!(self, rules => rules.cell_at(point))
    }

    fn point_of(self, cell: Cell) -> Point {
        either!(self, rules => rules.point_of(cell))
    }
}

impl Searchable for AnyRules {
    fn snapshot(self, position: &mut AnyPosition, situation: &Situation) -> Option<Snapshot> {
        either!(position, rules, position => rules.snapshot(position, situation))
    }
}

impl fmt::Display for AnyRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        either!(self, rules => rules.fmt(f))
    }
}

impl AnyPosition {
    fn stones(&mut self) -> &mut dyn Position {
        match self {
            Self::Filotto(_, position) => &mut **position,
            Self::Hex(_, board) => board,
        }
    }
}

impl Position for AnyPosition {
    fn owner(&self, cell: Cell) -> Option<Player> {
        match self {
            Self::Filotto(_, position) => position.owner(cell),
            Self::Hex(_, board) => Position::owner(board, cell),
        }
    }

    fn place(&mut self, player: Player, cell: Cell) -> bool {
        self.stones().place(player, cell)
    }

    fn erase(&mut self, cell: Cell) -> Option<Player> {
        self.stones().erase(cell)
    }
}
