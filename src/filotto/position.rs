//! The stones of a game of Filotto, with what is kept up to date about them at each edit.

use foldhash::HashMap;

use super::bot::excerpt::{Excerpt, NearWinTracker, Participants};
use super::row_rule::RowRule;
use crate::play::{self, Situation};
use crate::{Board, Cell, Player, Row, Rules};

/// About a millisecond's work, which a page can do between two frames.
pub const TILES_AT_ONCE: usize = 1024;
/// After more edits than this, it is quicker for the tracker to read the board again.
const MAX_EDITS_TRACKED: usize = 64;

#[derive(Clone, Debug)]
pub struct Position {
    pub(super) board: Board,
    row_rule: RowRule,
    /// How many rows of exactly h each player has who needs one. The engine counts longer ones too.
    exact_rows: HashMap<Player, u64>,
    /// It hears of every edit, so that a bot's turn need not read the whole board.
    tracker: NearWinTracker,
    /// Since a bot last looked.
    edits_tracked: usize,
}

impl Position {
    pub(super) fn new(shape: Rules, row_rule: RowRule) -> Self {
        Self {
            board: Board::new(shape),
            row_rule,
            exact_rows: HashMap::default(),
            tracker: NearWinTracker::new(row_rule),
            edits_tracked: 0,
        }
    }

    pub(super) fn winners(&self) -> Vec<Player> {
        let has_exact_row = |player| self.exact_rows.get(&player).is_some_and(|&rows| rows > 0);
        let mut winners = self.board.winners();
        winners.retain(|&player| !self.row_rule.is_exact_for(player) || has_exact_row(player));
        winners
    }

    pub(super) fn excerpt(
        &mut self,
        stones_left: Option<u64>,
        situation: &Situation,
    ) -> Option<Excerpt> {
        self.edits_tracked = 0;
        let mut participants = Participants::from(&*situation.standings);
        // A record may hold a move by anyone.
        participants
            .retired
            .retain(|&retired| retired != situation.mover);
        let has_read_all = self.tracker.advance(&self.board, TILES_AT_ONCE);
        has_read_all.then(|| Excerpt {
            stones_left,
            swap2: situation.swap2,
            ..self
                .tracker
                .excerpt(&self.board, situation.mover, participants)
        })
    }

    /// `sign` is 1 for a stone that has come, and −1 for one that has gone.
    fn count_exact_rows(&mut self, player: Player, cell: Cell, sign: i64) {
        let exact = |length: u64| i64::from(length == self.board.rules().win_length());
        let stones_to = |end: Cell| end.x.abs_diff(cell.x).max(end.y.abs_diff(cell.y));
        // The stone joins the runs on its two sides into one.
        let gain = |row: Row| {
            exact(row.length()) - exact(stones_to(row.first)) - exact(stones_to(row.last))
        };
        let gained: i64 = self
            .board
            .rows_through(player, cell)
            .into_iter()
            .map(gain)
            .sum();
        if gained != 0 {
            let rows = self.exact_rows.entry(player).or_default();
            *rows = rows.saturating_add_signed(sign * gained);
        }
    }

    #[inline]
    fn track(&mut self, player: Player, cell: Cell, sign: i64) {
        if self.row_rule.is_exact_for(player) {
            self.count_exact_rows(player, cell, sign);
        }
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
            self.track(player, cell, 1);
        }
        was_free
    }

    #[inline]
    fn erase(&mut self, cell: Cell) -> Option<Player> {
        let owner = self.board.erase(cell)?;
        self.track(owner, cell, -1);
        Some(owner)
    }
}
