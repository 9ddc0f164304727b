//! The board as the searches hold it, and the cells whose colour is as good as settled.
//!
//! A cell is *dead* if its colour cannot matter. Two cells are *captured* by a side if, when the other
//! side takes either, the reply on the second leaves that stone dead. Both kinds can be filled in.

use super::set::Set;
use super::{Board, MAX_SIZE, Side, Spot};

/// What a cell holds: 0 if it is free, or a side's [`mark`].
pub type Mark = u8;

pub const fn mark(side: Side) -> Mark {
    side as Mark + 1
}

/// The marks round a cell, two bits each.
pub type Ring = usize;
pub const RINGS: usize = 1 << 12;

/// Whatever fills the ring, each side's stones in it touch each other, so neither needs the centre.
static DEAD: [bool; RINGS] = {
    let (mut dead, mut ring) = ([true; RINGS], 0);
    while ring < RINGS {
        let mut filling: u32 = 0;
        while filling < 64 && dead[ring] {
            let (mut fits, mut way) = (true, 0);
            while way < 6 {
                let known = ring >> (2 * way) & 3;
                fits &= known == 0 || known == 1 + (filling >> way & 1) as usize;
                way += 1;
            }
            dead[ring] = !fits || (filling ^ (filling >> 1 | (filling & 1) << 5)).count_ones() <= 2;
            filling += 1;
        }
        ring += 1;
    }
    dead
};

/// Each side's stones.
pub type Stones<const W: usize> = [Set<W>; 2];

/// Captured cells, two by two, for each side.
pub type Pairs = [Vec<[Spot; 2]>; 2];

#[derive(Clone)]
pub struct Grid {
    pub size: usize,
    /// For each cell, the six round it. The two indices after the board's stand for the sides' edges.
    pub around: Vec<[u16; 6]>,
    pub marks: Vec<Mark>,
}

impl Grid {
    pub fn of(board: &Board) -> Self {
        let index = |place: Result<Spot, Side>| {
            place.unwrap_or_else(|side| board.spots().len() + side as usize) as u16
        };
        let marks = board
            .spots()
            .map(|spot| board.owner(spot).map_or(0, mark))
            .chain(Side::BOTH.map(mark));
        Self {
            size: board.size(),
            around: board
                .spots()
                .map(|spot| board.ring(spot).map(index))
                .collect(),
            marks: marks.collect(),
        }
    }

    pub fn cells(&self) -> usize {
        self.around.len()
    }

    pub fn free(&self) -> impl Iterator<Item = Spot> {
        (0..self.cells()).filter(|&spot| self.marks[spot] == 0)
    }

    pub fn stones<const W: usize>(&self) -> Stones<W> {
        Side::BOTH.map(|side| {
            (0..self.cells())
                .filter(|&spot| self.marks[spot] == mark(side))
                .collect()
        })
    }

    pub fn load<const W: usize>(&mut self, [first, second]: Stones<W>) {
        (0..self.cells()).for_each(|spot| {
            self.marks[spot] =
                Mark::from(first.contains(spot)) | Mark::from(second.contains(spot)) << 1
        });
    }

    /// The cells along a side's first edge, or along its last.
    pub fn edge(&self, side: Side, last: bool) -> impl Iterator<Item = Spot> + use<> {
        let (along, across) = if side == Side::First {
            (self.size, 1)
        } else {
            (1, self.size)
        };
        let start = usize::from(last) * (self.size - 1) * across;
        (0..self.size).map(move |index| start + index * along)
    }

    /// Whether a side has a chain between its edges.
    pub fn is_joined(&self, side: Side) -> bool {
        let (mut unseen, mut stack, mut height) = (
            [false; MAX_SIZE * MAX_SIZE + 2],
            [0_u16; MAX_SIZE * MAX_SIZE + 1],
            0,
        );
        unseen
            .iter_mut()
            .zip(&self.marks[..self.cells()])
            .for_each(|(unseen, &held)| *unseen = held == mark(side));
        for start in self.edge(side, false) {
            stack[height] = start as u16;
            height += usize::from(std::mem::take(&mut unseen[start]));
        }
        while height > 0 {
            height -= 1;
            for next in self.around[usize::from(stack[height])] {
                stack[height] = next;
                height += usize::from(std::mem::take(&mut unseen[usize::from(next)]));
            }
        }
        self.edge(side, true)
            .any(|spot| self.marks[spot] == mark(side) && !unseen[spot])
    }

    #[inline]
    pub fn ring(&self, spot: Spot) -> Ring {
        self.around[spot].iter().rev().fold(0, |ring, &next| {
            ring << 2 | Ring::from(self.marks[usize::from(next)])
        }) % RINGS
    }

    /// The free cells beside a free one on which `side`'s stone would leave it dead, with the ways to them.
    fn killers_of(&self, spot: Spot, side: Side) -> impl Iterator<Item = (usize, Spot)> {
        let ring = self.ring(spot);
        let kills = move |way: &usize| {
            ring >> (2 * way) & 3 == 0 && DEAD[ring | Ring::from(mark(side)) << (2 * way)]
        };
        (0..6)
            .filter(kills)
            .map(move |way| (way, usize::from(self.around[spot][way])))
    }

    /// Where `side` replies to the other's stone on `spot`, to leave it dead.
    pub fn killer(&self, spot: Spot, side: Side) -> Option<Spot> {
        self.killers_of(spot, side).next().map(|(_, killer)| killer)
    }

    /// Fills in what is dead or captured, which leaves the winner the same whoever is to move.
    pub fn fill_in(&mut self) -> Pairs {
        let (mut pairs, mut changed) = (Pairs::default(), true);
        while std::mem::take(&mut changed) {
            for spot in 0..self.cells() {
                let ring = self.ring(spot);
                if self.marks[spot] != 0 || ring.count_ones() < 3 {
                    continue;
                }
                if DEAD[ring] {
                    let firsts = (ring & 0x555).count_ones();
                    (self.marks[spot], changed) = (
                        mark(Side::BOTH[usize::from(2 * firsts < ring.count_ones())]),
                        true,
                    );
                    continue;
                }
                for side in Side::BOTH {
                    let mutual = |&(way, other): &(usize, Spot)| {
                        DEAD[self.ring(other) | Ring::from(mark(side)) << (2 * ((way + 3) % 6))]
                    };
                    let Some((_, other)) = self.killers_of(spot, side).find(mutual) else {
                        continue;
                    };
                    (self.marks[spot], self.marks[other], changed) = (mark(side), mark(side), true);
                    pairs[side as usize].push([spot, other]);
                    break;
                }
            }
        }
        pairs
    }
}
