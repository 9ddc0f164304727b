//! Playouts: random games that fill the board, in which each side saves its bridges.
//!
//! A full board has exactly one winner, so nobody looks for a chain until the end.

use fastrand::Rng;

use super::grid::Grid;
use super::ring::{FREE, RINGS, Ring, mark, mark_at};
use crate::hex::board::{DIRECTIONS, next_direction, previous_direction};
use crate::hex::{Side, Spot};

/// For each side and each ring round the other's last stone, the directions that save a bridge,
/// one bit for each.
static BRIDGE_SAVES: [[u8; RINGS]; 2] = [bridge_saves(Side::First), bridge_saves(Side::Second)];

/// A move saves a bridge if it is on a free cell of the ring between two of the side's stones.
const fn bridge_saves(side: Side) -> [u8; RINGS] {
    let mut saves = [0; RINGS];
    let mut ring = 0;
    while ring < RINGS {
        let mut direction = 0;
        while direction < DIRECTIONS {
            if mark_at(ring, direction) == FREE
                && mark_at(ring, previous_direction(direction)) == mark(side)
                && mark_at(ring, next_direction(direction)) == mark(side)
            {
                saves[ring] |= 1 << direction;
            }
            direction += 1;
        }
        ring += 1;
    }
    saves
}

/// Whether the cell in the centre of a ring is one of the two inside a bridge of `side`.
#[inline]
pub fn is_in_bridge(ring: Ring, side: Side) -> bool {
    BRIDGE_SAVES[side as usize][ring] != 0
}

#[derive(Default)]
pub struct Playout {
    /// The cells that have not been drawn yet. Some may have been taken to save a bridge.
    undrawn: Vec<u16>,
}

impl Playout {
    /// Fills the grid, and returns the winner.
    pub fn run(
        &mut self,
        grid: &mut Grid,
        mut mover: Side,
        mut last_move: Option<Spot>,
        rng: &mut Rng,
    ) -> Side {
        self.undrawn.clear();
        self.undrawn
            .extend(grid.free_spots().map(|spot| spot as u16));
        while let Some(spot) = self.next_move(grid, mover, last_move, rng) {
            grid.place(spot, mover);
            mover = mover.other();
            last_move = Some(spot);
        }
        if grid.has_won(Side::First) {
            Side::First
        } else {
            Side::Second
        }
    }

    /// `None` once the grid is full.
    #[inline]
    fn next_move(
        &mut self,
        grid: &Grid,
        mover: Side,
        last_move: Option<Spot>,
        rng: &mut Rng,
    ) -> Option<Spot> {
        if let Some(intrusion) = last_move {
            let saves = BRIDGE_SAVES[mover as usize][grid.ring(intrusion)];
            if saves != 0 {
                return Some(grid.neighbour(intrusion, random_direction(saves, rng)));
            }
        }
        while !self.undrawn.is_empty() {
            let index = rng.u32(..self.undrawn.len() as u32) as usize;
            let spot = Spot::from(self.undrawn.swap_remove(index));
            if grid.is_free(spot) {
                return Some(spot);
            }
        }
        None
    }
}

/// The first of some directions, one bit for each, that is met going round from a random start.
#[inline]
fn random_direction(directions: u8, rng: &mut Rng) -> usize {
    let is_only_one = directions.is_power_of_two();
    let start = if is_only_one {
        0
    } else {
        rng.u32(..DIRECTIONS as u32)
    };
    let twice_round = u32::from(directions) << DIRECTIONS | u32::from(directions);
    let direction = start + (twice_round >> start).trailing_zeros();
    direction as usize % DIRECTIONS
}
