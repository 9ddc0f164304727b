//! The cells that can share a row of three with an edited cell, and whose support the edit changes.
//!
//! A *star* is those 16 cells. It is 5 cells wide and a tile is 8, so no two of its cells have the
//! same bit, even in different tiles. One mask or array can describe a star that lies in four.

use std::array::from_fn;

use super::Player;
use super::arena::{Id, NONE};
use super::bits::{
    CENTRE, Mask, NEIGHBOURS, SIDE_COUNT, Side, Sides, TileKey, affected_by, bit_of, each_side,
    offset, ones, side_of,
};
use super::roster::{NO_TAG, Tag, tag_of};
use super::tiles::Tiles;

/// A star has an arm toward each neighbour, in the order of their sides.
const ARMS: usize = 8;

/// Where a cell of a star is.
#[derive(Clone, Copy)]
struct Spot {
    side: u8,
    bit: u8,
}

/// The star around one of a tile's cells.
#[derive(Clone, Copy)]
struct Layout {
    /// On each arm, the cell one step away and the cell two steps away.
    near: [Spot; ARMS],
    far: [Spot; ARMS],
    /// The same cells, by the tile that they are in.
    parts: [Mask; SIDE_COUNT],
}

static LAYOUTS: [Layout; 64] = {
    let mut layouts = [Layout::around(0); 64];
    let mut bit = 0;
    while bit < 64 {
        layouts[bit] = Layout::around(bit as u32);
        bit += 1;
    }
    layouts
};

impl Layout {
    const fn around(bit: u32) -> Self {
        let near = spots(bit, 1);
        let far = spots(bit, 2);
        let mut parts = [0; SIDE_COUNT];
        let mut arm = 0;
        while arm < ARMS {
            parts[near[arm].side as usize] |= 1 << near[arm].bit;
            parts[far[arm].side as usize] |= 1 << far[arm].bit;
            arm += 1;
        }
        Self { near, far, parts }
    }
}

/// The cells that are `steps` from `bit`, along each arm.
const fn spots(bit: u32, steps: u64) -> [Spot; ARMS] {
    let centre = TileKey { x: 1, y: 1 }.cell(bit);
    let mut spots = [Spot { side: 0, bit: 0 }; ARMS];
    let mut arm = 0;
    while arm < ARMS {
        let direction = if arm < CENTRE { arm } else { arm + 1 };
        let cell = centre.step(offset(direction), steps);
        let TileKey { x, y } = TileKey::of(cell);
        spots[arm] = Spot {
            side: side_of(x as i64 - 1, y as i64 - 1) as u8,
            bit: bit_of(cell) as u8,
        };
        arm += 1;
    }
    spots
}

pub(super) struct Star {
    layout: &'static Layout,
    /// The tiles that it reaches and that exist.
    found: Sides,
    ids: [Id; SIDE_COUNT],
    /// The owners of the layout's cells.
    near: Ring,
    far: Ring,
}

/// The stones that may have gained or lost support by an edit.
pub(super) struct Changed {
    /// Those in the star.
    pub cells: Mask,
    /// Whether the edited stone is one too.
    pub has_centre: bool,
}

impl Star {
    #[inline(always)]
    pub fn around(tiles: &Tiles, tile: Id, bit: u32) -> Self {
        let layout = &LAYOUTS[bit as usize];
        let mut found = 0;
        let mut ids = [NONE; SIDE_COUNT];
        // A tile with a roster has its tags at hand. The others' are written into one array.
        let mut rosters = [None; SIDE_COUNT];
        let mut listed = [NO_TAG; 64];
        let mut add_tile = |side: Side, id: Id| {
            let head = tiles.all[id].stones;
            found |= 1 << side;
            ids[side] = id;
            rosters[side] = tiles.stones.roster_tags(head);
            tiles
                .stones
                .write_listed_tags(head, layout.parts[side], &mut listed);
        };
        add_tile(CENTRE, tile);
        let key = tiles.all[tile].key;
        for side in each_side(affected_by(bit) & NEIGHBOURS) {
            if let Some(id) = tiles.find(key.beside(side)) {
                add_tile(side, id);
            }
        }

        let tags = rosters.map(|roster| roster.unwrap_or(&listed));
        let tag_on = |spot: Spot| tags[spot.side as usize][spot.bit as usize % 64];
        Self {
            layout,
            found,
            ids,
            near: Ring::new(from_fn(|arm| tag_on(layout.near[arm]))),
            far: Ring::new(from_fn(|arm| tag_on(layout.far[arm]))),
        }
    }

    /// Its tiles, each with the star's cells there.
    #[inline(always)]
    pub fn tiles(&self) -> impl Iterator<Item = (Id, Mask)> {
        each_side(self.found).map(|side| (self.ids[side], self.layout.parts[side]))
    }

    /// If not, none of `player`'s stones touches the edited cell.
    #[inline(always)]
    pub fn may_touch(&self, player: Player) -> bool {
        self.near.arms_with(tag_of(player)) != 0
    }

    /// What changes when `mover`'s stone comes or goes.
    ///
    /// Support comes from three cells in a line, of which one is free and two have the same owner.
    /// The edited cell is at the end of eight such lines, and in the middle of four.
    #[inline(always)]
    pub fn changed_by(&self, mover: Player) -> Changed {
        let Self { near, far, .. } = *self;
        let mover = tag_of(mover);
        let near_is_free = near.arms_with(NO_TAG);
        // The third cell of a line through the edited cell and the near one.
        let third_is_free = far.arms_with(NO_TAG) | near.opposite().arms_with(NO_TAG);
        let has_partner = near.arms_like(far) | near.arms_like(near.opposite());

        // Stones that support the edited cell while it is free.
        let supporting_centre = has_partner & !near_is_free;
        // The mover's stones that support a cell together with the edited one.
        let near_partners = near.arms_with(mover) & third_is_free;
        let far_partners = far.arms_with(mover) & near_is_free;
        Changed {
            cells: cells_on(&self.layout.near, supporting_centre | near_partners)
                | cells_on(&self.layout.far, far_partners),
            has_centre: (near_partners | far_partners) != 0,
        }
    }
}

#[inline(always)]
fn cells_on(spots: &[Spot; ARMS], arms: Arms) -> Mask {
    let each_arm = ones(arms).map(|top_bit| top_bit as usize / 8);
    each_arm.fold(0, |cells, arm| cells | 1 << spots[arm].bit)
}

/// A set of arms, as the top bit of a byte for each.
type Arms = u64;

/// A tag for each arm, in one word, so that all eight are compared at once.
#[derive(Clone, Copy)]
struct Ring(u64);

impl Ring {
    #[inline(always)]
    fn new(tags: [Tag; ARMS]) -> Self {
        Self(u64::from_le_bytes(tags))
    }

    /// Each arm takes the tag of the one opposite.
    #[inline(always)]
    fn opposite(self) -> Self {
        Self(self.0.swap_bytes())
    }

    #[inline(always)]
    fn arms_with(self, tag: Tag) -> Arms {
        self.arms_like(Self::new([tag; ARMS]))
    }

    /// The arms on which two rings have the same tag.
    #[inline(always)]
    fn arms_like(self, other: Self) -> Arms {
        const LOW_BITS: u64 = u64::from_le_bytes([0x7f; ARMS]);
        let differences = self.0 ^ other.0;
        // The sum carries into a byte's top bit if any of its other bits is set.
        let differing = ((differences & LOW_BITS) + LOW_BITS) | differences;
        !(differing | LOW_BITS)
    }
}
