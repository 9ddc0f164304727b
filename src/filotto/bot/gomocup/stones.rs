//! The engine's board. The protocol says whose each stone is, and Renju asks who has started. So
//! whoever has placed the first stone is Black here, and is player 1.

use crate::filotto::RowRule;
use crate::filotto::bot::excerpt::{Excerpt, NearWinTracker, Participants};
use crate::filotto::row_rule::BLACK;
use crate::{Board, Cell, Player, Rules};

/// The protocol's numbers for the two.
pub const BOT: u64 = 1;
pub const OPPONENT: u64 = 2;
const WIN_LENGTH: u64 = 5;

pub struct Stones {
    pub board: Board,
    tracker: NearWinTracker,
    /// The protocol's number for Black.
    black: u64,
}

impl Stones {
    pub fn new(size: u64, row_rule: RowRule) -> Result<Self, String> {
        let rules = Rules::new(size, 2, WIN_LENGTH).map_err(|error| error.to_string())?;
        Ok(Self {
            board: Board::new(rules),
            tracker: NearWinTracker::new(row_rule),
            black: BOT,
        })
    }

    pub fn change_rule(&mut self, row_rule: RowRule) {
        self.tracker = NearWinTracker::new(row_rule);
    }

    /// Whose stone would be next, if the two have moved in turn.
    pub fn colour_in_turn(&self) -> Player {
        self.colour_if(self.board.stone_count().is_multiple_of(2))
    }

    fn colour_of(&self, owner: u64) -> Player {
        self.colour_if(owner == self.black || self.board.stone_count() == 0)
    }

    fn colour_if(&self, is_black: bool) -> Player {
        if is_black {
            BLACK
        } else {
            self.board.rules().after(BLACK)
        }
    }

    pub fn place(&mut self, owner: u64, cell: Cell) -> Result<(), String> {
        self.board
            .rules()
            .player(owner)
            .map_err(|error| error.to_string())?;
        if self.board.stone_count() == 0 {
            self.black = owner;
        }
        self.put(self.colour_of(owner), cell)
    }

    /// For the stones of an opening, which are nobody's yet.
    pub fn place_in_turn(&mut self, cell: Cell) -> Result<(), String> {
        self.put(self.colour_in_turn(), cell)
    }

    /// Gives this owner the colour that is in turn.
    pub fn give_turn_to(&mut self, owner: u64) {
        let other = BOT + OPPONENT - owner;
        self.black = if self.colour_in_turn() == BLACK {
            owner
        } else {
            other
        };
    }

    fn put(&mut self, colour: Player, cell: Cell) -> Result<(), String> {
        // Near wins are noted as the stones come, while the manager is still sending the rest.
        self.tracker.advance(&self.board, usize::MAX);
        if !self
            .board
            .place(colour, cell)
            .map_err(|error| error.to_string())?
        {
            return Err(format!("{},{} is occupied", cell.x, cell.y));
        }
        self.tracker.note(&self.board, cell);
        Ok(())
    }

    pub fn take_back(&mut self, cell: Cell) -> Result<(), String> {
        self.board
            .erase(cell)
            .ok_or_else(|| format!("there is no stone on {},{}", cell.x, cell.y))?;
        self.tracker.note(&self.board, cell);
        Ok(())
    }

    pub fn bots_colour(&self) -> Player {
        self.colour_of(BOT)
    }

    pub fn excerpt(&mut self, mover: Player) -> Excerpt {
        self.tracker
            .excerpt(&self.board, mover, Participants::default())
    }
}
