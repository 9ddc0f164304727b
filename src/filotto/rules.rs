//! Filotto's rules, as a layer above the engine. A variant never changes what a script answers.

use super::bot::excerpt::Excerpt;
use crate::play::history::Fingerprint;
use std::fmt;

use super::bot::Level;
use super::position::Position;
use super::renju::{self, Foul};
use super::row_rule::{BLACK, LARGEST_FOR_RENJU, RowRule};
use super::{openings, points};
use crate::play::{self, Deed, Edit, Illegal, Move, Placement, Situation, Standings};
use crate::{Board, Cell, Player, Rect, Row, Rules};

/// Ten minutes, at five seconds a move.
const MOST_STONES_OF_A_GROUP: u16 = 120;
/// In a game for places, the first winner waits no longer than this for the others.
const ROUNDS_AFTER_A_WIN: u64 = 3;

/// Renju allows a pass after so many moves.
const STONES_BEFORE_A_PASS: u64 = 3;

/// A game of k players and h in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    /// Its n, k and h.
    pub shape: Rules,
    /// The move that brings the board to this many stones ends the game, and [`points`] decide it.
    pub stone_limit: Option<u16>,
    pub row_rule: RowRule,
    pub has_swap2: bool,
}

/// A rule that does not go with a game's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Misfit {
    /// Renju has its own players, row and boards.
    #[error("Renju needs two players, five in a row, and a board of at most {LARGEST_FOR_RENJU}")]
    Renju,
    /// The library offers no game with this opening.
    #[doc(hidden)]
    #[error(
        "swap2 needs two players, a row of at least 4, a board of at least 3, and a rule other than Renju"
    )]
    Swap2,
}

impl From<Rules> for Variant {
    fn from(shape: Rules) -> Self {
        Self {
            shape,
            stone_limit: None,
            row_rule: RowRule::Freestyle,
            has_swap2: false,
        }
    }
}

impl Variant {
    /// A game that ends in about ten minutes, in which everyone gets as many stones.
    pub fn for_a_group(shape: Rules) -> Self {
        let rounds = u64::from(MOST_STONES_OF_A_GROUP) / shape.players();
        Self {
            stone_limit: Some((rounds * shape.players()) as u16),
            ..shape.into()
        }
    }

    pub fn new(shape: Rules, row_rule: RowRule, has_swap2: bool) -> Result<Self, Misfit> {
        if !row_rule.suits(shape) {
            return Err(Misfit::Renju);
        }
        // With a shorter row, the opening's stones could win.
        if has_swap2
            && (shape.players() != 2
                || shape.win_length() < 4
                || shape.size() < 3
                || row_rule == RowRule::Renju)
        {
            return Err(Misfit::Swap2);
        }
        Ok(Self {
            row_rule,
            has_swap2,
            ..shape.into()
        })
    }

    /// How many more may be placed, in a game that has a limit and has not been edited past it.
    pub fn stones_left(self, stone_count: u64, standings: &Standings) -> Option<u64> {
        let limit = u64::from(self.stone_limit.filter(|_| standings.is_ranked())?);
        let last_rounds = ROUNDS_AFTER_A_WIN * (self.shape.players() - 1);
        let limit = match standings.stones_at_first_place() {
            Some(stones) => limit.min(stones + last_rounds),
            None => limit,
        };
        limit.checked_sub(stone_count)
    }

    /// What a bot is shown for the next move. `None` if reading the board needs more time.
    pub fn excerpt(self, position: &mut Position, situation: &Situation) -> Option<Excerpt> {
        let stones_left = self.stones_left(position.board.stone_count(), &situation.standings);
        position.excerpt(stones_left, situation)
    }

    pub fn is_winning(self, row: Row) -> bool {
        self.row_rule
            .is_winning(self.shape, row.player, row.length())
    }

    pub fn winning_rows_in(self, board: &Board, area: Rect) -> Vec<Row> {
        self.row_rule.winning_rows_in(board, area)
    }

    pub fn threats_in(self, board: &Board, area: Rect) -> Vec<(Cell, Player)> {
        self.row_rule.threats_in(board, area)
    }

    /// The free cells where Black would foul, in order, each with its foul.
    pub fn forbidden_cells(self, board: &Board) -> Vec<(Cell, Foul)> {
        if self.row_rule.has_fouls_for(BLACK) {
            renju::forbidden_cells(board, BLACK)
        } else {
            Vec::new()
        }
    }

    /// Of the player's stone on a cell, whether or not it is there.
    pub fn foul_at(self, board: &Board, player: Player, cell: Cell) -> Option<Foul> {
        self.row_rule
            .has_fouls_for(player)
            .then(|| renju::foul_at(board, player, cell))?
    }
}

impl play::Rules for Variant {
    type Position = Position;

    fn size(self) -> u64 {
        self.shape.size()
    }

    fn players(self) -> u64 {
        self.shape.players()
    }

    fn top_level(self) -> u8 {
        Level::Master.number()
    }

    fn empty_position(self) -> Position {
        Position::new(self.shape, self.row_rule)
    }

    fn placement(
        self,
        position: &Position,
        _: &Situation,
        wanted: Move,
    ) -> Result<Placement, Illegal> {
        self.placement_on(position, wanted.cell().ok_or(Illegal::NotOnOffer)?)
    }

    fn winners(self, position: &Position) -> Vec<Player> {
        position.winners()
    }

    fn is_foul(self, position: &Position, player: Player, cell: Cell) -> bool {
        self.foul_at(&position.board, player, cell).is_some()
    }

    fn allows_pass(self, stone_count: u64) -> bool {
        self.row_rule == RowRule::Renju && stone_count >= STONES_BEFORE_A_PASS
    }

    fn has_swap2(self) -> bool {
        self.has_swap2
    }

    /// A script's `c` does not name the rule, and the same stones under another are another position.
    fn fingerprint(
        self,
        deed: Deed,
        edits: impl Iterator<Item = Edit<Self>>,
    ) -> Option<Fingerprint> {
        let is_for_clubs = self.has_swap2 || !self.row_rule.is_freestyle();
        let of_rule = Fingerprint::default()
            .with(self.row_rule.gomocup_number())
            .with(self.has_swap2.into());
        (deed == Deed::New && is_for_clubs)
            .then(|| edits.fold(of_rule, |earlier, edit| edit.mixed_into(earlier)))
    }

    fn has_fixed_starter(self) -> bool {
        self.has_swap2 || self.row_rule == RowRule::Renju
    }

    fn final_points(self, position: &Position, standings: &Standings) -> Option<Vec<u64>> {
        let board = &position.board;
        let is_last_stone = self.stones_left(board.stone_count(), standings) == Some(0);
        is_last_stone.then(|| points::of_everyone(board))
    }

    fn opening(self, seed: u64) -> Option<Vec<Cell>> {
        self.stone_limit
            .and_then(|_| openings::choose(self.shape, seed))
    }
}

/// As the arguments of a script's `c`.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.shape;
        write!(
            f,
            "{} {} {}",
            shape.size(),
            shape.players(),
            shape.win_length()
        )
    }
}
