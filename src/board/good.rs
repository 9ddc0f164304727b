//! Good cells, found for a whole tile at once by shifting bitboards.
//!
//! A stone *supports* the free cell next to it when its owner also has the cell behind it (`XX.`) or
//! the one beyond (`X.X`). A cell is good for m with respect to a block exactly when a stone of m in
//! that block supports it. Each tile answers for the cells that its own stones support, so a tile
//! without stones needs no record.

use super::arena::{Id, NONE};
use super::bits::{CENTRE, Halo, Mask, Side, Sides, TileKey, Window, ones, opposite, sides_near};
use super::tiles::Tiles;
use super::{Player, Rect};

/// An array with an expression's value for each side. Unlike a loop, it makes every shift a constant
/// even in the page's build, which is optimised for size.
macro_rules! for_each_side {
    (|$side:ident| $value:expr) => { for_each_side!($side, $value, 0 1 2 3 4 5 6 7 8) };
    ($side:ident, $value:expr, $($each:literal)*) => { [$(if $each == CENTRE { 0 } else { let $side: Side = $each; $value }),*] };
}

/// What one player's stones in one tile make good.
#[derive(Clone, Copy, Debug)]
pub(super) struct Support {
    /// The stones that support a cell.
    pub stones: Mask,
    /// The cells that they support.
    pub cells: Halo,
}

/// For each side, the centre's stones that would make a row with one more stone next to them on that side.
fn paired(own: &Window, among: Mask) -> [Mask; 9] {
    let stones = own.0[CENTRE] & among;
    for_each_side!(|side| stones & (own.seen(opposite(side), 1) | own.seen(side, 2)))
}

#[inline(always)]
fn union(&[a, b, c, d, _, e, f, g, h]: &[Mask; 9]) -> Mask {
    a | b | c | d | e | f | g | h
}

/// A tile and those of its neighbours that matter to it.
pub(super) struct Surroundings {
    key: TileKey,
    /// The neighbours that were looked up and exist.
    pub found: Sides,
    pub ids: [Id; 9],
    heads: [Id; 9],
    occupied: Window,
}

impl Surroundings {
    /// Looks up the neighbours that the tile's stones are near, and those in `also`.
    #[inline]
    pub fn of(tiles: &Tiles, id: Id, also: Sides) -> Self {
        let centre = &tiles.all[id];
        let mut near = Self {
            key: centre.key,
            found: 0,
            ids: [NONE; 9],
            heads: [NONE; 9],
            occupied: Window::default(),
        };
        (near.heads[CENTRE], near.occupied.0[CENTRE]) = (centre.stones, centre.occupied);
        for side in ones(u64::from(
            (sides_near(centre.occupied) | also) & !(1 << CENTRE),
        )) {
            let side = side as Side;
            if let Some(id) = tiles.find(centre.key.beside(side)) {
                let tile = &tiles.all[id];
                near.found |= 1 << side;
                (near.ids[side], near.heads[side], near.occupied.0[side]) =
                    (id, tile.stones, tile.occupied);
            }
        }
        near
    }

    /// The centre's stones that have anyone's stone where a partner would be. Only their owners can support a cell.
    #[inline]
    pub fn candidates(&self) -> Mask {
        union(&paired(&self.occupied, Mask::MAX))
    }

    /// What those of `player`'s stones in the centre tile that are in `among` make good, if anything.
    #[inline]
    pub fn support(
        &self,
        tiles: &Tiles,
        board: Rect,
        player: Player,
        among: Mask,
    ) -> Option<Support> {
        let paired = paired(&self.stones_of(tiles, player), among);
        if union(&paired) == 0 {
            return None;
        }
        let taken = self.taken(board);
        let supporting = for_each_side!(|side| paired[side] & !taken.seen(side, 1));
        let stones = union(&supporting);
        (stones != 0).then(|| Support {
            stones,
            cells: Halo::from_steps(&supporting),
        })
    }

    #[inline]
    pub fn stones_of(&self, tiles: &Tiles, player: Player) -> Window {
        let mut own = Window::default();
        for side in ones(u64::from(self.found | 1 << CENTRE)) {
            let layer = tiles.stones.find(self.heads[side as Side], player);
            own.0[side as Side] = layer.map_or(0, |(_, layer)| layer.value);
        }
        own
    }

    /// The cells where no stone can go: occupied, or off the board.
    #[inline]
    pub fn taken(&self, board: Rect) -> Window {
        let last = TileKey::of(board.max());
        if self.key.x > 0 && self.key.y > 0 && self.key.x + 1 < last.x && self.key.y + 1 < last.y {
            return self.occupied;
        }
        Window(std::array::from_fn(|side| {
            self.occupied.0[side] | !self.key.beside(side).clip(board)
        }))
    }
}
