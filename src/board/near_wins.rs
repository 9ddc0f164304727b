//! Where someone is close to a winning row, found for a whole tile at once.
//!
//! A *window* is h cells in a line, or 8 if h is more, that hold only one player's stones and free cells.

use super::arena::Id;
use super::bits::{CENTRE, Mask, Side, Window, offset, ones, opposite};
use super::good::Surroundings;
use super::rows::AXES;
use super::{Board, Cell, Player, Rect, Row};

/// A window reaches into the next tile, and no further.
const LONGEST_WINDOW: u64 = 8;
const EVERY_SIDE: u16 = 0x1ff;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NearWin {
    pub player: Player,
    /// How many stones the window lacks: 1 to 3.
    pub missing: usize,
    /// If it lacks one, the cell for that. Otherwise one of its stones.
    pub cell: Cell,
}

impl Board {
    /// The free cells of `area` where someone would make a winning row, in order.
    pub(crate) fn wins_in(&self, area: Rect) -> Vec<(Cell, Player)> {
        let mut wins = Vec::new();
        self.near_wins_near(area, &mut |NearWin {
                                            player,
                                            missing,
                                            cell,
                                        }| {
            let is_long = |row: &Row| row.length() >= self.rules.win_length();
            if missing == 1
                && area.contains(cell)
                && self.rows_through(player, cell).iter().any(is_long)
                && let Err(index) = wins.binary_search(&(cell, player))
            {
                wins.insert(index, (cell, player));
            }
        });
        wins
    }

    /// Visits the near wins of up to `budget` tiles from the one numbered `next`, and returns whether those were the last.
    pub(crate) fn scan_near_wins(
        &self,
        next: &mut usize,
        budget: usize,
        visit: &mut dyn FnMut(NearWin),
    ) -> bool {
        let end = next
            .saturating_add(budget)
            .min(self.tiles.all.slots().len());
        (*next..end).for_each(|id| self.near_wins_of_tile(id as Id, visit));
        *next = end;
        end == self.tiles.all.slots().len()
    }

    /// Visits the near wins whose windows meet `area`, and some that are near it.
    pub(crate) fn near_wins_near(&self, area: Rect, visit: &mut dyn FnMut(NearWin)) {
        for id in self.tiles.overlapping(area.widened(LONGEST_WINDOW - 1)) {
            self.near_wins_of_tile(id, visit);
        }
    }

    /// Of the windows whose first stone is in the tile, it gives all that lack one stone, and a few of the others.
    fn near_wins_of_tile(&self, id: Id, visit: &mut dyn FnMut(NearWin)) {
        let (tile, length) = (
            &self.tiles.all[id],
            self.rules.win_length().min(LONGEST_WINDOW) as usize,
        );
        let near = Surroundings::of(&self.tiles, id, EVERY_SIDE);
        let taken = near.taken(self.rules.area());
        for (_, layer) in self.tiles.stones.in_tile(tile.stones) {
            let (player, own) = (layer.player, near.stones_of(&self.tiles, layer.player));
            let closed = Window(std::array::from_fn(|side| taken.0[side] & !own.0[side]));
            for axis in AXES {
                let at_least = stones_in_windows(&own, &closed, axis, length);
                for missing in 1..length.min(4) {
                    // A row that has won already can win again, by a stone before its first.
                    let fuller = at_least[length - missing + 1]
                        & if missing == 1 {
                            own.seen(opposite(axis), 1)
                        } else {
                            Mask::MAX
                        };
                    let firsts = at_least[length - missing] & !fuller;
                    for first in ones(firsts)
                        .map(|bit| tile.key.cell(bit))
                        .take(if missing == 1 { 64 } else { 1 })
                    {
                        if missing > 1 {
                            visit(NearWin {
                                player,
                                missing,
                                cell: first,
                            });
                            continue;
                        }
                        // The gap is among the stones, or just before or after them.
                        let ahead = (1..length as u64).map(|steps| first.step(offset(axis), steps));
                        let free = |&cell: &Cell| {
                            self.rules.area().contains(cell) && self.owner(cell).is_none()
                        };
                        for cell in ahead
                            .chain([first.step(offset(opposite(axis)), 1)])
                            .filter(free)
                        {
                            visit(NearWin {
                                player,
                                missing,
                                cell,
                            });
                        }
                    }
                }
            }
        }
    }
}

/// For each count, the centre's stones that begin a window along `axis` with at least so many.
fn stones_in_windows(
    own: &Window,
    closed: &Window,
    axis: Side,
    length: usize,
) -> [Mask; LONGEST_WINDOW as usize + 1] {
    let mut at_least = [0; LONGEST_WINDOW as usize + 1];
    let [mut open_ahead, mut open_behind] = [[own.0[CENTRE]; LONGEST_WINDOW as usize]; 2];
    at_least[1] = own.0[CENTRE];
    for steps in 1..length {
        open_ahead[steps] = open_ahead[steps - 1] & !closed.seen(axis, steps as u32);
        open_behind[steps] = open_behind[steps - 1] & !closed.seen(opposite(axis), steps as u32);
        let stone = open_ahead[steps] & own.seen(axis, steps as u32);
        for count in (1..=steps).rev() {
            at_least[count + 1] |= at_least[count] & stone;
        }
    }
    let roomy = (0..length).fold(0, |roomy, ahead| {
        roomy | open_ahead[ahead] & open_behind[length - 1 - ahead]
    });
    at_least.map(|stones| stones & roomy)
}
