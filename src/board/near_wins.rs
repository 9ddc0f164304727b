//! Where someone is close to a winning row, found for a whole tile at once.
//!
//! A *segment* is h cells in a line, or 8 if h is more, that hold only one player's stones and free
//! cells. The tile of its first stone answers for it.

use super::arena::Id;
use super::bits::{CENTRE, Mask, NEIGHBOURS, Side, TileKey, offset, ones, opposite};
use super::good::Surroundings;
use super::rows::AXES;
use super::window::Window;
use super::{Board, Cell, Player, Rect};

/// A segment reaches into the next tile, and no further.
const LONGEST_SEGMENT: usize = 8;
/// A segment that lacks more stones than this is not near a win.
const MAX_MISSING: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NearWin {
    pub player: Player,
    /// How many stones the segment lacks: 1 to 3.
    pub missing: usize,
    /// If it lacks one, the cell for that. Otherwise one of its stones.
    pub cell: Cell,
}

impl Board {
    /// Visits the near wins of up to `budget` tiles from the one numbered `next`, and returns
    /// whether those were the last.
    pub(crate) fn scan_near_wins(
        &self,
        next: &mut usize,
        budget: usize,
        visit: &mut dyn FnMut(NearWin),
    ) -> bool {
        let tile_count = self.tiles.all.slots().len();
        let end = next.saturating_add(budget).min(tile_count);
        for id in *next..end {
            self.near_wins_of_tile(id as Id, visit);
        }
        *next = end;
        end == tile_count
    }

    /// Visits the near wins whose segments meet `area`, and some that are near it.
    pub(crate) fn near_wins_near(&self, area: Rect, visit: &mut dyn FnMut(NearWin)) {
        let reach = LONGEST_SEGMENT as u64 - 1;
        for id in self.tiles.overlapping(area.widened(reach)) {
            self.near_wins_of_tile(id, visit);
        }
    }

    /// It is 0 if a stone of `player` on `cell` would be in no row.
    pub(crate) fn longest_row_through(&self, player: Player, cell: Cell) -> u64 {
        let rows = self.rows_through(player, cell);
        rows.iter().map(|row| row.length()).max().unwrap_or(0)
    }

    fn segment_length(&self) -> usize {
        self.rules.win_length().min(LONGEST_SEGMENT as u64) as usize
    }

    /// Of the segments whose first stone is in the tile, it gives all that lack one stone, and a
    /// few of the others.
    fn near_wins_of_tile(&self, id: Id, visit: &mut dyn FnMut(NearWin)) {
        let tile = &self.tiles.all[id];
        let near = Surroundings::of(&self.tiles, id, NEIGHBOURS);
        let taken = near.taken(self.rules.area());
        for layer in self.tiles.stones.in_tile(tile.stones) {
            let own = near.stones_of(&self.tiles, layer.player);
            let blocked = Window::from_fn(|side| taken[side] & !own[side]);
            for axis in AXES {
                self.near_wins_along(axis, tile.key, layer.player, &own, &blocked, visit);
            }
        }
    }

    /// The part of `near_wins_of_tile` for one player and one axis.
    fn near_wins_along(
        &self,
        axis: Side,
        key: TileKey,
        player: Player,
        own: &Window,
        blocked: &Window,
        visit: &mut dyn FnMut(NearWin),
    ) {
        let length = self.segment_length();
        let at_least = stones_in_segments(own, blocked, axis, length);
        let mut report = |missing, cell| {
            visit(NearWin {
                player,
                missing,
                cell,
            })
        };

        // A row that has won already can win again, by a stone before its first.
        let inside_a_win = at_least[length] & own.seen(opposite(axis), 1);
        for bit in ones(at_least[length - 1] & !inside_a_win) {
            // The gap is among the stones, or just before or after them.
            let first = key.cell(bit);
            let ahead = (1..length as u64).map(|steps| first.step(offset(axis), steps));
            let behind = first.step(offset(opposite(axis)), 1);
            for cell in ahead.chain([behind]) {
                if self.rules.area().contains(cell) && self.owner(cell).is_none() {
                    report(1, cell);
                }
            }
        }

        for missing in 2..=MAX_MISSING.min(length - 1) {
            let stones = length - missing;
            let firsts = at_least[stones] & !at_least[stones + 1];
            if firsts != 0 {
                report(missing, key.first_cell(firsts));
            }
        }
    }
}

/// For each count, the centre's stones that begin a segment along `axis` with at least so many.
fn stones_in_segments(
    own: &Window,
    blocked: &Window,
    axis: Side,
    length: usize,
) -> [Mask; LONGEST_SEGMENT + 1] {
    let mut at_least = [0; LONGEST_SEGMENT + 1];
    at_least[1] = own[CENTRE];
    // For each number of steps, the stones that nothing blocks for so far.
    let mut open_ahead = [own[CENTRE]; LONGEST_SEGMENT];
    let mut open_behind = [own[CENTRE]; LONGEST_SEGMENT];
    for steps in 1..length {
        open_ahead[steps] = open_ahead[steps - 1] & !blocked.seen(axis, steps as u32);
        open_behind[steps] = open_behind[steps - 1] & !blocked.seen(opposite(axis), steps as u32);
        let sees_a_stone = open_ahead[steps] & own.seen(axis, steps as u32);
        for count in (1..=steps).rev() {
            at_least[count + 1] |= at_least[count] & sees_a_stone;
        }
    }
    let mut has_room = 0;
    for ahead in 0..length {
        has_room |= open_ahead[ahead] & open_behind[length - 1 - ahead];
    }
    at_least.map(|stones| stones & has_room)
}
