//! Keeps track of where anyone is close to a win, so that an excerpt need not read the whole board.
//!
//! The tracker may keep a near win that an edit has spoilt, so it checks each one before it uses it.

use std::cmp::Reverse;

use super::long_rows;
use super::patches::{choose_patches, with_margin};
use super::{Excerpt, ImmediateWins, MARGIN, Participants, WINS_LISTED, is_searched};
use crate::board::NearWin;
use crate::filotto::{RowRule, renju};
use crate::{Board, Cell, Player, Rect};

/// A near win lacks at most this many stones.
const MAX_MISSING: usize = 3;
/// The most cells of each kind that a patch is tried around.
const CENTRES_OF_EACH_KIND: usize = 24;
const EDITS_REMEMBERED: usize = 4;
/// This many of the latest edits matter more than the near wins.
const URGENT_EDITS: usize = 2;

/// A free cell, and the length of the row that a stone there would make.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RowEnd {
    length: Reverse<u64>,
    cell: Cell,
}

/// Makes excerpts of one board. It reads the whole board once, and then only what is edited.
#[derive(Clone, Debug, Default)]
pub struct NearWinTracker {
    row_rule: RowRule,
    next_tile: usize,
    finished: bool,
    near_wins: NearWins,
    /// The latest is last.
    recent_edits: Vec<Cell>,
}

impl NearWinTracker {
    pub fn new(row_rule: RowRule) -> Self {
        Self {
            row_rule,
            ..Self::default()
        }
    }

    /// Reads up to `budget` more tiles, and returns whether it has read all. The board must not
    /// change meanwhile.
    pub fn advance(&mut self, board: &Board, budget: usize) -> bool {
        if !self.finished {
            let mut remember = |near_win| self.near_wins.remember(near_win);
            self.finished = board.scan_near_wins(&mut self.next_tile, budget, &mut remember);
        }
        self.finished
    }

    /// Starts again, after edits that it was not told of.
    #[inline]
    pub fn forget(&mut self) {
        if self.finished || self.next_tile > 0 {
            *self = Self::new(self.row_rule);
        }
    }

    /// Takes in an edit of one cell.
    pub fn note(&mut self, board: &Board, cell: Cell) {
        if self.finished {
            let mut remember = |near_win| self.near_wins.remember(near_win);
            board.near_wins_near(cell.into(), &mut remember);
        } else {
            self.forget();
        }
        if self.recent_edits.len() == EDITS_REMEMBERED {
            self.recent_edits.remove(0);
        }
        self.recent_edits.push(cell);
    }

    /// Reads what is left of the board, and cuts an excerpt for `mover`, who must not have retired.
    pub fn excerpt(&mut self, board: &Board, mover: Player, participants: Participants) -> Excerpt {
        self.advance(board, usize::MAX);
        let rules = board.rules();
        // What was edited last may be on a board that is gone.
        self.recent_edits
            .retain(|&cell| rules.area().contains(cell));

        let (wins, row_ends) = self.wins_and_row_ends(board, mover, &participants);
        let patches = choose_patches(board, &self.patch_centres(board, &wins, &row_ends));
        let mut stones = Vec::new();
        for &patch in &patches {
            stones.extend(board.stones_in(patch));
        }
        let has_margin = |&patch: &Rect| with_margin(board, patch) == patch;
        let complete = stones.len() as u64 == board.stone_count() && patches.iter().all(has_margin);
        let long_row_moves = if is_searched(rules, self.row_rule) {
            Vec::new()
        } else {
            let players = [mover, participants.next_after(rules, mover)];
            long_rows::best_moves(board, self.row_rule, &patches, &stones, players)
        };
        let fouls = self
            .row_rule
            .has_fouls_for(mover)
            .then(|| renju::forbidden_cells(board, mover));
        let forbidden = Vec::from_iter(fouls.into_iter().flatten().map(|(cell, _)| cell));
        Excerpt {
            rules,
            row_rule: self.row_rule,
            mover,
            participants,
            patches,
            stones,
            complete,
            wins,
            long_row_moves,
            free_cell: allowed_cell(board, &forbidden),
            forbidden,
            stones_left: None,
            swap2: None,
        }
    }

    /// Checks the cells that were one stone short of a win against the board. For a long h, those
    /// of the mover and the next player that do not win are listed too, the longest first.
    fn wins_and_row_ends(
        &self,
        board: &Board,
        mover: Player,
        participants: &Participants,
    ) -> (ImmediateWins, Vec<RowEnd>) {
        let rules = board.rules();
        let next_player = participants.next_after(rules, mover);
        let mut wins = ImmediateWins::default();
        let mut row_ends: Vec<RowEnd> = Vec::new();
        for &NearWin { player, cell, .. } in self.near_wins.newest_first(1) {
            if participants.retired.contains(&player) {
                continue;
            }
            let listed = if player == mover {
                &mut wins.mover
            } else if player == next_player {
                &mut wins.next_player
            } else {
                &mut wins.others
            };
            if listed.len() >= WINS_LISTED || listed.contains(&cell) || board.owner(cell).is_some()
            {
                continue;
            }
            if self.row_rule.wins_at(board, player, cell) {
                listed.push(cell);
            } else if player == mover || player == next_player {
                let length = Reverse(board.longest_row_through(player, cell));
                row_ends.push(RowEnd { length, cell });
            }
        }
        row_ends.sort_unstable();
        row_ends.dedup();
        (wins, row_ends)
    }

    /// The cells that a bot should see the surroundings of, the most urgent first.
    fn patch_centres(&self, board: &Board, wins: &ImmediateWins, row_ends: &[RowEnd]) -> Vec<Cell> {
        let mut centres = wins.lists().concat();
        centres.extend(self.recent_edits.iter().rev().take(URGENT_EDITS));
        if !is_searched(board.rules(), self.row_rule) {
            let longest = row_ends.iter().take(CENTRES_OF_EACH_KIND);
            centres.extend(longest.map(|end| end.cell));
        }
        for missing in 1..=MAX_MISSING {
            let newest = self
                .near_wins
                .newest_first(missing)
                .take(CENTRES_OF_EACH_KIND);
            centres.extend(newest.map(|near_win| near_win.cell));
        }
        centres.extend(self.recent_edits.iter().rev());
        centres.extend(board.some_stones().take(CENTRES_OF_EACH_KIND));
        if centres.is_empty() {
            let middle = board.rules().size() / 2;
            centres.push(Cell::new(middle, middle));
        }
        centres
    }
}

/// Only a small board has forbidden cells, so all of that can be looked through.
fn allowed_cell(board: &Board, forbidden: &[Cell]) -> Option<Cell> {
    if forbidden.is_empty() {
        return board.some_free_cell();
    }
    let lines = 0..board.rules().size();
    let mut cells = lines
        .clone()
        .flat_map(|x| lines.clone().map(move |y| Cell::new(x, y)));
    cells.find(|cell| board.owner(*cell).is_none() && !forbidden.contains(cell))
}

/// The near wins that a tracker has seen. Some may no longer hold.
#[derive(Clone, Debug, Default)]
struct NearWins {
    /// A list for each number of missing stones, from 1. The newest are last.
    by_missing: [Vec<NearWin>; MAX_MISSING],
}

impl NearWins {
    fn remember(&mut self, near_win: NearWin) {
        let known = &mut self.by_missing[near_win.missing - 1];
        // One of the lesser near wins stands for those around it.
        let is_close = |last: &NearWin| {
            Rect::from(last.cell)
                .widened(MARGIN)
                .contains(near_win.cell)
        };
        if near_win.missing == 1 || !known.last().is_some_and(is_close) {
            known.push(near_win);
        }
    }

    fn newest_first(&self, missing: usize) -> impl Iterator<Item = &NearWin> {
        self.by_missing[missing - 1].iter().rev()
    }
}
