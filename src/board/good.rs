//! Good cells, found for a whole tile at once by shifting bitboards.
//!
//! A stone *supports* the free cell next to it when its owner also has the cell behind it (`XX.`)
//! or the one beyond (`X.X`). A cell is good for m with respect to a block exactly when a stone of
//! m in that block supports it. Each tile answers for the cells that its own stones support, so a
//! tile without stones needs no record.

use super::arena::{Id, NONE};
use super::bits::{
    CENTRE, Mask, NEIGHBOURS, SIDE_COUNT, Side, Sides, TileKey, bottom_lines, each_side,
    left_columns, opposite, sides_near,
};
use super::layers::OfStones;
use super::tiles::Tiles;
use super::window::{Halo, Window};
use super::{Player, Rect};

/// An array with an expression's value for each neighbour, and 0 for the centre. Unlike a loop, it
/// makes every shift a constant even in a build that is optimised for size.
macro_rules! for_each_side {
    (|$side:ident| $value:expr) => {
        for_each_side!($side, $value, 0 1 2 3 4 5 6 7 8)
    };
    ($side:ident, $value:expr, $($each:literal)*) => {
        [$({
            let $side: Side = $each;
            if $side == CENTRE { 0 } else { $value }
        }),*]
    };
}

/// What one player's stones in one tile make good.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Support {
    /// The stones that support a cell.
    pub stones: Mask,
    /// The cells that they support.
    pub cells: Halo,
}

impl OfStones for Support {
    #[inline(always)]
    fn stones(&self) -> Mask {
        self.stones
    }
}

/// For each side, the centre's stones that would make a row with one more stone next to them on
/// that side.
fn paired(own: &Window, among: Mask) -> [Mask; SIDE_COUNT] {
    let stones = own[CENTRE] & among;
    for_each_side!(|side| {
        let behind = own.seen(opposite(side), 1);
        let beyond = own.seen(side, 2);
        stones & (behind | beyond)
    })
}

#[inline(always)]
fn union(masks: &[Mask; SIDE_COUNT]) -> Mask {
    masks.iter().fold(0, |all, mask| all | mask)
}

/// A tile and those of its neighbours that matter to it.
pub(super) struct Surroundings {
    key: TileKey,
    /// The neighbours that were looked up and exist.
    pub found: Sides,
    pub ids: [Id; SIDE_COUNT],
    /// Each tile's head in `Tiles::stones`.
    heads: [Id; SIDE_COUNT],
    occupied: Window,
}

impl Surroundings {
    /// Looks up the neighbours that the tile's stones are near, and those in `also`.
    #[inline]
    pub fn of(tiles: &Tiles, id: Id, also: Sides) -> Self {
        Self::with_sides(tiles, id, sides_near(tiles.all[id].occupied) | also)
    }

    /// Looks up only the neighbours on `sides`.
    #[inline]
    pub fn with_sides(tiles: &Tiles, id: Id, sides: Sides) -> Self {
        let centre = &tiles.all[id];
        let mut near = Self {
            key: centre.key,
            found: 0,
            ids: [NONE; SIDE_COUNT],
            heads: [NONE; SIDE_COUNT],
            occupied: Window::default(),
        };
        near.heads[CENTRE] = centre.stones;
        near.occupied[CENTRE] = centre.occupied;
        for side in each_side(sides & NEIGHBOURS) {
            if let Some(id) = tiles.find(centre.key.beside(side)) {
                let tile = &tiles.all[id];
                near.found |= 1 << side;
                near.ids[side] = id;
                near.heads[side] = tile.stones;
                near.occupied[side] = tile.occupied;
            }
        }
        near
    }

    /// The centre's stones that would support a cell if all stones were one player's. No other
    /// stone can.
    #[inline]
    pub fn candidates(&self, board: Rect) -> Mask {
        let supporting = self.supporting(&self.occupied, board, Mask::MAX);
        supporting.map_or(0, |supporting| union(&supporting))
    }

    /// For each side, the centre's stones of `own` and `among` that support the cell on that side.
    /// It is `None` if no stone has a partner.
    #[inline(always)]
    fn supporting(&self, own: &Window, board: Rect, among: Mask) -> Option<[Mask; SIDE_COUNT]> {
        let paired = paired(own, among);
        if union(&paired) == 0 {
            return None;
        }
        let taken = self.taken(board);
        Some(for_each_side!(|side| paired[side] & !taken.seen(side, 1)))
    }

    /// What those of `player`'s stones in the centre tile that are in `among` make good, if
    /// anything.
    #[inline]
    pub fn support(
        &self,
        tiles: &Tiles,
        board: Rect,
        player: Player,
        among: Mask,
    ) -> Option<Support> {
        // With many players, each has few stones in a tile, and most neighbours cannot matter.
        let own = self.stones_on_sides(tiles, player, sides_near(among));
        let supporting = self.supporting(&own, board, among)?;
        let stones = union(&supporting);
        (stones != 0).then(|| Support {
            stones,
            cells: Halo::from_steps(&supporting),
        })
    }

    #[inline]
    pub fn stones_of(&self, tiles: &Tiles, player: Player) -> Window {
        self.stones_on_sides(tiles, player, NEIGHBOURS)
    }

    /// `player`'s stones in the centre and in the neighbours on `sides`.
    #[inline]
    fn stones_on_sides(&self, tiles: &Tiles, player: Player, sides: Sides) -> Window {
        let mut own = Window::default();
        for side in each_side((self.found & sides) | (1 << CENTRE)) {
            let layer = tiles.stones.find(self.heads[side], player);
            own[side] = layer.map_or(0, |layer| layer.value);
        }
        own
    }

    /// The cells where no stone can go: occupied, or off the board.
    #[inline]
    pub fn taken(&self, board: Rect) -> Window {
        let last = TileKey::of(board.max());
        let is_inner = |at: u64, last: u64| at > 0 && at + 1 < last;
        if is_inner(self.key.x, last.x) && is_inner(self.key.y, last.y) {
            return self.occupied;
        }
        let columns = places_on_board(self.key.x, board.max().x).map(left_columns);
        let lines = places_on_board(self.key.y, board.max().y).map(bottom_lines);
        Window::from_fn(|side| self.occupied[side] | !(columns[side / 3] & lines[side % 3]))
    }
}

/// Along one axis, how many of its eight places are on the board, for the tile before `tile`, for
/// that one, and for the next. `last` is the board's last coordinate.
#[inline(always)]
fn places_on_board(tile: u64, last: u64) -> [u32; 3] {
    let from_tile = (last - 8 * tile + 1).min(16) as u32;
    let before = if tile == 0 { 0 } else { 8 };
    [before, from_tile.min(8), from_tile.saturating_sub(8)]
}
