//! The cells that can share a row of three with an edited cell, and whose support the edit changes.
//!
//! A *star* is those 16 cells. It is narrower than a tile, so each of them has a bit of its own,
//! whichever tile it is in. That lets one mask or array describe a star that lies in four tiles.

use super::Player;
use super::arena::{Id, NONE};
use super::bits::{
    CENTRE, Mask, NEIGHBOURS, SIDE_COUNT, Side, Sides, TileKey, affected_by, bit_of, each_side,
    offset, side_of,
};
use super::roster::{NO_TAG, Tag, tag_of};
use super::rows::AXES;
use super::tiles::Tiles;

/// For each cell and side, the part of the cell's star that is in the tile on that side.
static PARTS: [[Mask; SIDE_COUNT]; 64] = {
    let mut parts = [[0; SIDE_COUNT]; 64];
    let mut bit = 0;
    while bit < 64 {
        parts[bit] = parts_of_star(bit as u32);
        bit += 1;
    }
    parts
};

const fn parts_of_star(bit: u32) -> [Mask; SIDE_COUNT] {
    let centre = TileKey { x: 1, y: 1 }.cell(bit);
    let mut parts = [0; SIDE_COUNT];
    let mut direction = 0;
    while direction < SIDE_COUNT {
        let mut steps = 1;
        while direction != CENTRE && steps <= 2 {
            let cell = centre.step(offset(direction), steps);
            let TileKey { x, y } = TileKey::of(cell);
            parts[side_of(x as i64 - 1, y as i64 - 1)] |= 1 << bit_of(cell);
            steps += 1;
        }
        direction += 1;
    }
    parts
}

pub(super) struct Star {
    /// The edited cell.
    bit: u32,
    /// The tiles that it reaches and that exist.
    found: Sides,
    ids: [Id; SIDE_COUNT],
    /// Its stones' owners, by bit.
    tags: [Tag; 64],
}

impl Star {
    #[inline(always)]
    pub fn around(tiles: &Tiles, tile: Id, bit: u32) -> Self {
        let mut star = Self {
            bit,
            found: 0,
            ids: [NONE; SIDE_COUNT],
            tags: [NO_TAG; 64],
        };
        star.add_tile(tiles, CENTRE, tile);
        let key = tiles.all[tile].key;
        for side in each_side(affected_by(bit) & NEIGHBOURS) {
            if let Some(id) = tiles.find(key.beside(side)) {
                star.add_tile(tiles, side, id);
            }
        }
        star
    }

    #[inline(always)]
    fn add_tile(&mut self, tiles: &Tiles, side: Side, id: Id) {
        self.found |= 1 << side;
        self.ids[side] = id;
        let head = tiles.all[id].stones;
        tiles
            .stones
            .copy_tags(head, self.part(side), &mut self.tags);
    }

    #[inline(always)]
    fn part(&self, side: Side) -> Mask {
        PARTS[self.bit as usize][side]
    }

    /// Its tiles, each with the star's cells there.
    #[inline(always)]
    pub fn tiles(&self) -> impl Iterator<Item = (Id, Mask)> {
        each_side(self.found).map(|side| (self.ids[side], self.part(side)))
    }

    /// The bit of the cell that is `steps` along `axis` from the edited one.
    #[inline(always)]
    fn bit_along(&self, axis: Side, steps: i64) -> usize {
        let (dx, dy) = offset(axis);
        let x = i64::from(self.bit / 8) + dx * steps;
        let y = i64::from(self.bit % 8) + dy * steps;
        (8 * x.rem_euclid(8) + y.rem_euclid(8)) as usize
    }

    /// The cells whose stones may have gained or lost support, now that `mover`'s stone has come or
    /// gone. The edited cell is one of them if that stone may support anything.
    ///
    /// Support comes from three cells in a line, of which one is free and two have the same owner.
    #[inline(always)]
    pub fn changed_by(&self, mover: Player) -> Mask {
        let mover = tag_of(mover);
        let mut changed = 0;
        for axis in AXES {
            for (one, other) in [(-2, -1), (-1, 1), (1, 2)] {
                let one = self.bit_along(axis, one);
                let other = self.bit_along(axis, other);
                let least = self.tags[one].min(self.tags[other]);
                let most = self.tags[one].max(self.tags[other]);
                let is_pair = (least == most) & (least != NO_TAG);
                let pairs_with_mover = (least == NO_TAG) & (most == mover);
                let both: Mask = 1 << one | 1 << other;
                changed |= Mask::from(is_pair | pairs_with_mover) * both;
                changed |= Mask::from(pairs_with_mover) << self.bit;
            }
        }
        changed
    }
}
