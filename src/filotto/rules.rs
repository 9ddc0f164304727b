//! Filotto's rules, as a layer above the engine. A variant never changes what a script answers.

use std::fmt;

use super::bot::Level;
use super::bot::excerpt::{Excerpt, NearWinTracker, Participants};
use super::{openings, points};
use crate::play::{self, Illegal, Move, Placement, Situation, Standings};
use crate::{Board, Cell, Player, Rect, Row, Rules};

/// About a millisecond's work, which a page can do between two frames.
pub const TILES_AT_ONCE: usize = 1024;
/// After more edits than this, it is quicker for the tracker to read the board again.
const MAX_EDITS_TRACKED: usize = 64;

/// Ten minutes, at five seconds a move.
const MOST_STONES_OF_A_GROUP: u16 = 120;
/// In a game for places, the first winner waits no longer than this for the others.
const ROUNDS_AFTER_A_WIN: u64 = 3;

/// A game of k players and h in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    /// Its n, k and h.
    pub shape: Rules,
    /// The move that brings the board to this many stones ends the game, and [`points`] decide it.
    pub stone_limit: Option<u16>,
}

impl From<Rules> for Variant {
    fn from(shape: Rules) -> Self {
        Self {
            shape,
            stone_limit: None,
        }
    }
}

impl Variant {
    /// A game that ends in about ten minutes, in which everyone gets as many stones.
    pub fn for_a_group(shape: Rules) -> Self {
        let rounds = u64::from(MOST_STONES_OF_A_GROUP) / shape.players();
        Self {
            shape,
            stone_limit: Some((rounds * shape.players()) as u16),
        }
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

    pub fn is_winning(self, row: Row) -> bool {
        self.shape.is_long_enough(row.length())
    }

    /// The winning rows that cross an area.
    pub fn winning_rows_in(self, board: &Board, area: Rect) -> Vec<Row> {
        board.winning_rows_in(area)
    }

    /// Each cell of an area where someone would win at once, with who would, in order.
    pub fn threats_in(self, board: &Board, area: Rect) -> Vec<(Cell, Player)> {
        board.wins_in(area)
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
        Position {
            board: Board::new(self.shape),
            tracker: NearWinTracker::default(),
            edits_tracked: 0,
        }
    }

    fn placement(
        self,
        position: &Position,
        _: &Situation,
        wanted: Move,
    ) -> Result<Placement, Illegal> {
        self.placement_on(position, wanted.cell().ok_or(Illegal::NoSwap)?)
    }

    fn winners(self, position: &Position) -> Vec<Player> {
        position.board.winners()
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

#[derive(Clone, Debug)]
pub struct Position {
    pub(super) board: Board,
    /// It hears of every edit, so that a bot's turn need not read the whole board.
    tracker: NearWinTracker,
    /// Since a bot last looked.
    edits_tracked: usize,
}

impl Position {
    /// What a bot is shown for the next move. `None` if reading the board needs more time.
    pub fn excerpt(&mut self, rules: Variant, situation: &Situation) -> Option<Excerpt> {
        self.edits_tracked = 0;
        let mut participants = Participants::from(&*situation.standings);
        // A record may hold a move by anyone.
        participants
            .retired
            .retain(|&retired| retired != situation.mover);
        let has_read_all = self.tracker.advance(&self.board, TILES_AT_ONCE);
        has_read_all.then(|| Excerpt {
            stones_left: rules.stones_left(self.board.stone_count(), &situation.standings),
            ..self
                .tracker
                .excerpt(&self.board, situation.mover, participants)
        })
    }

    #[inline]
    fn track(&mut self, cell: Cell) {
        self.edits_tracked += 1;
        if self.edits_tracked > MAX_EDITS_TRACKED {
            self.tracker.forget();
        }
        self.tracker.note(&self.board, cell);
    }
}

impl play::Position for Position {
    fn owner(&self, cell: Cell) -> Option<Player> {
        self.board.owner(cell)
    }

    #[inline]
    fn place(&mut self, player: Player, cell: Cell) -> bool {
        let was_free = self.board.place(player, cell) == Ok(true);
        if was_free {
            self.track(cell);
        }
        was_free
    }

    #[inline]
    fn erase(&mut self, cell: Cell) -> Option<Player> {
        let owner = self.board.erase(cell)?;
        self.track(cell);
        Some(owner)
    }
}
