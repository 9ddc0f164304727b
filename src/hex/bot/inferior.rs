//! Inferior cells: those whose colour is as good as settled, and the moves that a reply kills.
//!
//! A cell is *dead* if its colour cannot matter. Two cells are *captured* by a side if, when the
//! other side takes either, the reply on the second leaves that stone dead. Both kinds can be
//! filled in, which leaves the winner the same whoever is to move.

use super::grid::Grid;
use super::ring::{FREE, RINGS, Ring, directions_of, majority, mark_at, with_stone};
use super::set::Set;
use crate::hex::board::{DIRECTIONS, opposite_direction};
use crate::hex::{Side, Spot};

/// A cell with fewer stones round it is neither dead nor captured.
const MIN_STONES_ROUND: u32 = 3;

/// For each ring, whether the cell in its centre is dead.
static DEAD: [bool; RINGS] = {
    let mut dead = [false; RINGS];
    let mut ring = 0;
    while ring < RINGS {
        dead[ring] = is_dead(ring);
        ring += 1;
    }
    dead
};

/// Whatever fills the ring, each side's stones in it touch each other, so neither needs the centre.
const fn is_dead(ring: Ring) -> bool {
    let first = directions_of(ring, Side::First);
    let second = directions_of(ring, Side::Second);
    // A filling has a bit for each direction, which is set for the second side.
    let mut filling: u8 = 0;
    while filling < 1 << DIRECTIONS {
        if filling & first == 0 && filling & second == second {
            let rotated = filling >> 1 | (filling & 1) << (DIRECTIONS - 1);
            let colour_changes = (filling ^ rotated).count_ones();
            if colour_changes > 2 {
                return false;
            }
        }
        filling += 1;
    }
    true
}

/// Each side's captured cells, two by two.
#[derive(Default)]
pub struct Captured([Vec<[Spot; 2]>; 2]);

impl Captured {
    pub fn pairs(&self, side: Side) -> &[[Spot; 2]] {
        &self.0[side as usize]
    }

    pub fn cells<const W: usize>(&self, side: Side) -> Set<W> {
        self.pairs(side).as_flattened().iter().copied().collect()
    }
}

impl Grid {
    /// Where `side` replies to the other's stone on `spot`, to leave it dead.
    pub fn killer(&self, spot: Spot, side: Side) -> Option<Spot> {
        let ring = self.ring(spot);
        let direction = (0..DIRECTIONS).find(|&direction| kills(ring, direction, side))?;
        Some(self.neighbour(spot, direction))
    }

    /// Fills in what is dead or captured, until nothing more is.
    pub fn fill_in(&mut self) -> Captured {
        let mut captured = Captured::default();
        let mut changed = true;
        while changed {
            changed = false;
            for spot in 0..self.cell_count() {
                changed |= self.fill_in_cell(spot, &mut captured);
            }
        }
        captured
    }

    /// Returns whether it has filled the cell.
    fn fill_in_cell(&mut self, spot: Spot, captured: &mut Captured) -> bool {
        if !self.is_free(spot) {
            return false;
        }
        let ring = self.ring(spot);
        if ring.count_ones() < MIN_STONES_ROUND {
            return false;
        }
        if DEAD[ring] {
            self.place(spot, majority(ring));
            return true;
        }
        for side in Side::BOTH {
            if let Some(partner) = self.captured_with(spot, ring, side) {
                self.place(spot, side);
                self.place(partner, side);
                captured.0[side as usize].push([spot, partner]);
                return true;
            }
        }
        false
    }

    /// The neighbour that `side` has captured together with the free cell that has this ring.
    fn captured_with(&self, spot: Spot, ring: Ring, side: Side) -> Option<Spot> {
        for direction in 0..DIRECTIONS {
            if kills(ring, direction, side) {
                let partner = self.neighbour(spot, direction);
                if DEAD[with_stone(self.ring(partner), opposite_direction(direction), side)] {
                    return Some(partner);
                }
            }
        }
        None
    }
}

/// Whether `side` can play in this direction, and so leave the ring's centre dead.
fn kills(ring: Ring, direction: usize, side: Side) -> bool {
    mark_at(ring, direction) == FREE && DEAD[with_stone(ring, direction, side)]
}
