//! What a bot is shown of a board: the places that matter. An excerpt has a bounded size, whatever
//! the board holds.

mod long_rows;
mod patches;
mod tracker;

pub use tracker::NearWinTracker;

use crate::filotto::RowRule;
use crate::play::{Standings, Swap2};
use crate::{Board, Cell, Player, Rect, Rules};

/// The searches keep what lies in one direction from a cell in a byte.
pub const FURTHEST_SIGHT: u64 = 8;

/// The most cells in each list of [`ImmediateWins`].
pub const WINS_LISTED: usize = 8;
/// The free cells that a patch keeps around its stones, where it can.
const MARGIN: u64 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub rules: Rules,
    pub row_rule: RowRule,
    pub mover: Player,
    pub participants: Participants,
    /// The parts of the board that are shown. They do not overlap.
    pub patches: Vec<Rect>,
    /// All the stones in the patches.
    pub stones: Vec<(Cell, Player)>,
    /// Whether there is no other stone, and none is near a patch's border.
    pub complete: bool,
    pub wins: ImmediateWins,
    /// Only for an h too long to search: the best moves, best first. Such rows may be longer than a
    /// patch, so they are rated on the board itself.
    pub long_row_moves: Vec<Cell>,
    /// Where the mover would foul.
    pub forbidden: Vec<Cell>,
    /// A free cell that is not one of those, if there is any.
    pub free_cell: Option<Cell>,
    /// In a game that ends on points, how many more stones are placed at most.
    pub stones_left: Option<u64>,
    /// `None` once the colours are settled.
    pub swap2: Option<Swap2>,
}

/// Who is still playing, and for what. The default is everyone, for the first win.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Participants {
    /// Those who take no more turns. Their stones only stand in the way.
    pub retired: Vec<Player>,
    /// Whether the game goes on after a win, for the next place.
    pub is_for_places: bool,
}

impl From<&Standings> for Participants {
    fn from(standings: &Standings) -> Self {
        Self {
            retired: standings.retired().collect(),
            is_for_places: standings.winners_retire(),
        }
    }
}

impl Participants {
    /// Who moves after `player`.
    fn next_after(&self, rules: Rules, player: Player) -> Player {
        let mut next = rules.after(player);
        while next != player && self.retired.contains(&next) {
            next = rules.after(next);
        }
        next
    }
}

/// Cells anywhere on the board that win at once, by whom they win for. Each list holds only a few.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImmediateWins {
    pub mover: Vec<Cell>,
    pub next_player: Vec<Cell>,
    pub others: Vec<Cell>,
}

/// How many cells each way decide what a stone makes. An exact row depends on the cell beyond it.
pub fn sight(h: u64, is_exact: bool) -> u64 {
    if is_exact { h } else { h - 1 }
}

/// Whether rows are short enough for the searches.
fn is_searched(rules: Rules, row_rule: RowRule) -> bool {
    sight(rules.win_length(), !row_rule.is_freestyle()) <= FURTHEST_SIGHT
}

impl Excerpt {
    pub fn is_searched(&self) -> bool {
        is_searched(self.rules, self.row_rule)
    }

    pub fn players_left(&self) -> u64 {
        self.rules.players() - self.participants.retired.len() as u64
    }

    pub fn next_player(&self) -> Player {
        self.participants.next_after(self.rules, self.mover)
    }

    /// Each of those who play, from the mover on.
    pub fn players_in_turn(&self) -> impl Iterator<Item = Player> {
        let endless = std::iter::successors(Some(self.mover), |&player| {
            Some(self.participants.next_after(self.rules, player))
        });
        endless.take(usize::try_from(self.players_left()).unwrap_or(usize::MAX))
    }

    /// For two players: the same position, as the other would see it if it were their turn.
    /// It does not list their fouls.
    pub fn with_turn_passed(&self) -> Self {
        let mut passed = self.clone();
        passed.mover = self.next_player();
        passed.forbidden.clear();
        std::mem::swap(&mut passed.wins.mover, &mut passed.wins.next_player);
        passed
    }

    /// For places the game goes on after a win, so a block that cannot stop it wastes a turn.
    pub fn is_block_wasted(&self) -> bool {
        self.participants.is_for_places
            && self.players_left() > 2
            && self.wins.next_player.len() > 1
    }

    /// The excerpt of an empty board, once the mover has put a stone on it.
    pub fn after_first_stone(&self, cell: Cell) -> Self {
        let mut board = Board::new(self.rules);
        let _ = board.place(self.mover, cell);
        let participants = self.participants.clone();
        Self {
            stones_left: self.stones_left.map(|left| left.saturating_sub(1)),
            ..NearWinTracker::new(self.row_rule).excerpt(&board, self.next_player(), participants)
        }
    }

    /// How many turns after the mover `player` moves. For one who never will, it is `usize::MAX`.
    pub fn seat_of(&self, player: Player) -> usize {
        if self.participants.retired.contains(&player) {
            return usize::MAX;
        }
        let distance = self.distance_to(player);
        let retired = self.participants.retired.iter();
        let passed_over = retired.filter(|&&retired| self.distance_to(retired) < distance);
        usize::try_from(distance - passed_over.count() as u64).unwrap_or(usize::MAX)
    }

    /// How far round the table `player` sits from the mover.
    fn distance_to(&self, player: Player) -> u64 {
        let mover = self.mover.number();
        let number = player.number();
        if number >= mover {
            number - mover
        } else {
            self.rules.players() - mover + number
        }
    }
}

impl ImmediateWins {
    /// The three lists, the most urgent first.
    pub fn lists(&self) -> [&[Cell]; 3] {
        [&self.mover, &self.next_player, &self.others]
    }
}
