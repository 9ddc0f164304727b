//! What a bot is shown of a board: the places where it matters, of a bounded size whatever the board holds.

use crate::board::NearWin;
use crate::{Board, Cell, Player, Rect, Rules};

/// A board up to this size is one patch.
const LONGEST_SIDE: u64 = 48;
const MOST_CELLS: u64 = 4_000;
/// The free cells that a patch keeps around its stones, where it can.
const MARGIN: u64 = 8;
const FIGHTS_TRIED: usize = 24;
pub const WINS_LISTED: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    pub rules: Rules,
    pub mover: Player,
    /// They do not overlap.
    pub patches: Vec<Rect>,
    /// All those in the patches.
    pub stones: Vec<(Cell, Player)>,
    /// Whether there is no other stone, and none is near a patch's border.
    pub complete: bool,
    /// Cells anywhere that win at once, for the mover, for the next player, and for anyone else: a few of each.
    pub wins: [Vec<Cell>; 3],
    /// The free cells where the mover or the next player would make their longest rows, with the lengths.
    /// Only for an h too long to search.
    pub row_ends: Vec<(Cell, u64)>,
    /// A free cell, unless the board is full.
    pub spare: Option<Cell>,
}

impl Survey {
    /// How many turns after the mover's `player`'s comes.
    pub fn seat_of(&self, player: Player) -> usize {
        let (mover, number) = (self.mover.number(), player.number());
        let turns = if number >= mover {
            number - mover
        } else {
            self.rules.players() - mover + number
        };
        usize::try_from(turns).unwrap_or(usize::MAX)
    }
}

/// Remembers where on a board anyone is close to a win. It reads the whole board once, and then only what is edited.
///
/// It forgets nothing that still holds, and checks what it remembers before it uses it.
#[derive(Clone, Debug, Default)]
pub struct Scout {
    next_tile: usize,
    finished: bool,
    /// By how many stones are missing, from 1. The newest are last.
    near_wins: [Vec<NearWin>; 3],
    recent: Vec<Cell>,
}

impl Scout {
    /// Reads up to `budget` more tiles, and returns whether it has read all. The board must not change meanwhile.
    pub fn advance(&mut self, board: &Board, budget: usize) -> bool {
        let near_wins = &mut self.near_wins;
        self.finished = self.finished
            || board.scan_near_wins(&mut self.next_tile, budget, &mut |near_win| {
                remember(near_wins, near_win)
            });
        self.finished
    }

    /// Starts again, for a board that has changed without its knowing.
    #[inline]
    pub fn forget(&mut self) {
        if self.finished || self.next_tile > 0 {
            *self = Self::default();
        }
    }

    /// Takes in an edit of one cell.
    pub fn note(&mut self, board: &Board, cell: Cell) {
        if self.finished {
            board.near_wins_near(cell.into(), &mut |near_win| {
                remember(&mut self.near_wins, near_win)
            });
        } else {
            self.forget();
        }
        self.recent.drain(..self.recent.len().saturating_sub(3));
        self.recent.push(cell);
    }

    pub fn survey(&mut self, board: &Board, mover: Player) -> Survey {
        self.advance(board, usize::MAX);
        let (rules, next) = (board.rules(), board.rules().after(mover));
        let (mut wins, mut row_ends) = (<[Vec<Cell>; 3]>::default(), Vec::<(Cell, u64)>::new());
        for &NearWin { player, cell, .. } in self.near_wins[0].iter().rev() {
            let known = &mut wins
                [usize::from(player != mover) + usize::from(player != mover && player != next)];
            if known.len() < WINS_LISTED && !known.contains(&cell) && board.owner(cell).is_none() {
                let longest = board
                    .rows_through(player, cell)
                    .iter()
                    .map(|row| row.length())
                    .max()
                    .unwrap_or(0);
                if longest >= rules.win_length() {
                    known.push(cell);
                } else if (player == mover || player == next)
                    && row_ends.last().is_none_or(|&(_, best)| best < longest)
                {
                    row_ends.push((cell, longest));
                }
            }
        }
        let middle = Cell::new(rules.size() / 2, rules.size() / 2);
        let newest = |missing: usize| {
            self.near_wins[missing - 1]
                .iter()
                .rev()
                .take(FIGHTS_TRIED)
                .map(|near_win| near_win.cell)
        };
        let mut fights: Vec<Cell> = wins.concat();
        // What was edited last may be on a board that is gone.
        self.recent.retain(|&cell| rules.area().contains(cell));
        fights.extend(self.recent.iter().rev().take(2));
        (1..=3).for_each(|missing| fights.extend(newest(missing)));
        fights.extend(self.recent.iter().rev());
        fights.extend(board.some_stones().take(FIGHTS_TRIED));
        fights.extend(fights.is_empty().then_some(middle));

        let patches = if rules.size() <= LONGEST_SIDE {
            vec![rules.area()]
        } else {
            patches_around(board, &fights)
        };
        let mut stones = Vec::new();
        patches
            .iter()
            .for_each(|&patch| stones.extend(board.stones_in(patch)));
        let complete = stones.len() as u64 == board.stone_count()
            && patches
                .iter()
                .all(|&patch| with_margin(board, patch) == patch);
        Survey {
            rules,
            mover,
            patches,
            stones,
            complete,
            wins,
            row_ends,
            spare: board.some_free_cell(),
        }
    }
}

fn remember(near_wins: &mut [Vec<NearWin>; 3], near_win: NearWin) {
    let known = &mut near_wins[near_win.missing - 1];
    // One of the lesser near wins stands for those around it.
    let covered = |last: &NearWin| {
        Rect::from(last.cell)
            .widened(MARGIN)
            .contains(near_win.cell)
    };
    if near_win.missing == 1 || !known.last().is_some_and(covered) {
        known.push(near_win);
    }
}

fn with_margin(board: &Board, patch: Rect) -> Rect {
    let wider = board.stones_in(patch).fold(patch, |wider, (cell, _)| {
        wider.union(Rect::from(cell).widened(MARGIN))
    });
    wider.within(board.rules().area()).unwrap_or(patch)
}

/// Patches that hold as many of the fights as there is room for, the first ones first.
fn patches_around(board: &Board, fights: &[Cell]) -> Vec<Rect> {
    let sides = |patch: Rect| {
        (
            patch.max().x - patch.min().x + 1,
            patch.max().y - patch.min().y + 1,
        )
    };
    let fits = |patch: &Rect| sides(*patch).0.max(sides(*patch).1) <= LONGEST_SIDE;
    let mut patches: Vec<Rect> = Vec::new();
    for &fight in fights {
        if patches.iter().any(|patch| patch.contains(fight)) {
            continue;
        }
        let Some(mut patch) = Rect::from(fight)
            .widened(MARGIN)
            .within(board.rules().area())
        else {
            continue;
        };
        loop {
            let met = patches.iter().filter(|other| other.overlaps(patch));
            match Some(met.fold(with_margin(board, patch), |all, &other| all.union(other)))
                .filter(fits)
            {
                Some(wider) if wider != patch => patch = wider,
                _ => break,
            }
        }
        let mut others = patches.clone();
        others.retain(|&other| patch.union(other) != patch);
        let cells: u64 = others
            .iter()
            .chain([&patch])
            .map(|&patch| sides(patch).0 * sides(patch).1)
            .sum();
        if cells <= MOST_CELLS && !others.iter().any(|other| other.overlaps(patch)) {
            others.push(patch);
            patches = others;
        }
    }
    patches
}
