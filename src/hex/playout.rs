//! Random games to the end, in which each side saves its bridges.

use fastrand::Rng;

use super::grid::{Grid, RINGS, Ring, mark};
use super::{Side, Spot};

/// For each side and each ring round the other's last stone, the ways in which a free cell lies between two own stones.
static SAVES: [[u8; RINGS]; 2] = {
    let (mut saves, mut index) = ([[0; RINGS]; 2], 0);
    while index < 2 * RINGS * 6 {
        let (side, ring, way) = (index / (RINGS * 6), index / 6 % RINGS, index % 6);
        let twice: u64 = (ring | ring << 12) as u64;
        if twice >> (2 * ((way + 5) % 6)) & 0x3f == (side as u64 + 1) * 0b01_00_01 {
            saves[side][ring] |= 1 << way;
        }
        index += 1;
    }
    saves
};

#[derive(Default)]
pub struct Playout {
    order: Vec<u16>,
}

impl Playout {
    /// Fills the grid, and returns the winner.
    pub fn run(
        &mut self,
        grid: &mut Grid,
        mut mover: Side,
        mut last: Option<Spot>,
        rng: &mut Rng,
    ) -> Side {
        self.order.clear();
        self.order.extend(grid.free().map(|spot| spot as u16));
        loop {
            let ring: Ring = last.map_or(0, |last| grid.ring(last));
            let spot = match (SAVES[mover as usize][ring], last) {
                (ways @ 1.., Some(last)) => {
                    let turn = if ways.is_power_of_two() {
                        0
                    } else {
                        rng.u32(..6)
                    };
                    let way = turn + ((u32::from(ways) * 0b100_0001) >> turn).trailing_zeros();
                    grid.around[last][way as usize % 6]
                }
                _ => loop {
                    if self.order.is_empty() {
                        return if grid.is_joined(Side::First) {
                            Side::First
                        } else {
                            Side::Second
                        };
                    }
                    let spot = self
                        .order
                        .swap_remove(rng.u32(..self.order.len() as u32) as usize);
                    if grid.marks[usize::from(spot)] == 0 {
                        break spot;
                    }
                },
            };
            grid.marks[usize::from(spot)] = mark(mover);
            (mover, last) = (mover.other(), Some(spot.into()));
        }
    }
}
