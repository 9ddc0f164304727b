//! The board as the searches hold it.
//!
//! The two entries after the board's cells stand for the sides' edges, and always hold their
//! stones. So every cell has six neighbours, and no search has to ask where the board ends.

use super::ring::{BITS_PER_MARK, FREE, Mark, RINGS, Ring, mark};
use super::set::Set;
use crate::hex::board::{DIRECTIONS, transposed};
use crate::hex::{Board, MAX_SIZE, Side, Spot};

const MAX_CELLS: usize = MAX_SIZE * MAX_SIZE;

/// Each side's stones.
pub type Stones<const W: usize> = [Set<W>; 2];

/// One of the two edges that a side must join.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    First,
    Last,
}

#[derive(Clone)]
pub struct Grid {
    pub size: usize,
    /// For each cell, the six round it.
    pub neighbours: Vec<[u16; DIRECTIONS]>,
    pub marks: Vec<Mark>,
}

impl Grid {
    pub fn of(board: &Board) -> Self {
        let index = |place: Result<Spot, Side>| match place {
            Ok(spot) => spot as u16,
            Err(side) => (board.spots().len() + side as usize) as u16,
        };
        let neighbours = board.spots().map(|spot| board.ring(spot).map(index));
        let cell_marks = board
            .spots()
            .map(|spot| board.owner(spot).map_or(FREE, mark));
        let edge_marks = Side::BOTH.map(mark);
        Self {
            size: board.size(),
            neighbours: neighbours.collect(),
            marks: cell_marks.chain(edge_marks).collect(),
        }
    }

    pub fn cell_count(&self) -> usize {
        self.neighbours.len()
    }

    #[inline]
    pub fn neighbour(&self, spot: Spot, direction: usize) -> Spot {
        self.neighbours[spot][direction].into()
    }

    #[inline]
    pub fn is_free(&self, spot: Spot) -> bool {
        self.marks[spot] == FREE
    }

    #[inline]
    pub fn has_stone(&self, spot: Spot, side: Side) -> bool {
        self.marks[spot] == mark(side)
    }

    #[inline]
    pub fn place(&mut self, spot: Spot, side: Side) {
        self.marks[spot] = mark(side);
    }

    pub fn free_spots(&self) -> impl Iterator<Item = Spot> {
        (0..self.cell_count()).filter(|&spot| self.is_free(spot))
    }

    pub fn stones_of(&self, side: Side) -> impl Iterator<Item = Spot> {
        (0..self.cell_count()).filter(move |&spot| self.has_stone(spot, side))
    }

    pub fn stones<const W: usize>(&self) -> Stones<W> {
        Side::BOTH.map(|side| self.stones_of(side).collect())
    }

    /// Replaces the position.
    pub fn load<const W: usize>(&mut self, [first, second]: Stones<W>) {
        for spot in 0..self.cell_count() {
            let first_mark = Mark::from(first.contains(spot)) * mark(Side::First);
            let second_mark = Mark::from(second.contains(spot)) * mark(Side::Second);
            self.marks[spot] = first_mark | second_mark;
        }
    }

    /// The same game with the sides exchanged.
    pub fn mirrored(&self) -> Self {
        let mut mirrored = self.clone();
        mirrored.marks[..self.cell_count()].fill(FREE);
        for side in Side::BOTH {
            for spot in self.stones_of(side) {
                mirrored.place(transposed(spot, self.size), side.other());
            }
        }
        mirrored
    }

    /// The cells along one of a side's edges.
    pub fn edge(&self, side: Side, edge: Edge) -> impl Iterator<Item = Spot> + use<> {
        let (step_along, step_across) = match side {
            Side::First => (self.size, 1),
            Side::Second => (1, self.size),
        };
        let start = match edge {
            Edge::First => 0,
            Edge::Last => (self.size - 1) * step_across,
        };
        (0..self.size).map(move |index| start + index * step_along)
    }

    /// Whether a side has a chain between its edges.
    pub fn has_won(&self, side: Side) -> bool {
        // The side's stones that the flood from its first edge has not reached.
        let mut unreached = [false; MAX_CELLS + Side::BOTH.len()];
        for (unreached, &held) in unreached.iter_mut().zip(&self.marks[..self.cell_count()]) {
            *unreached = held == mark(side);
        }
        // Every playout ends here, so a push has no branch: the cell is always written, and the
        // stack grows over it only if it is a new stone.
        let mut stack = [0_u16; MAX_CELLS + 1];
        let mut height = 0;
        for start in self.edge(side, Edge::First) {
            stack[height] = start as u16;
            height += usize::from(unreached[start]);
            unreached[start] = false;
        }
        while height > 0 {
            height -= 1;
            for next in self.neighbours[usize::from(stack[height])] {
                stack[height] = next;
                height += usize::from(unreached[usize::from(next)]);
                unreached[usize::from(next)] = false;
            }
        }
        self.edge(side, Edge::Last)
            .any(|spot| self.has_stone(spot, side) && !unreached[spot])
    }

    #[inline]
    pub fn ring(&self, spot: Spot) -> Ring {
        let mut ring = 0;
        for &next in self.neighbours[spot].iter().rev() {
            ring = ring << BITS_PER_MARK | Ring::from(self.marks[usize::from(next)]);
        }
        // The remainder changes nothing, but it spares the tables a bounds check.
        ring % RINGS
    }
}
