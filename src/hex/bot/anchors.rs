//! A side's anchors, from which H-search starts: its two edges, and then its groups.
//!
//! A group that touches an edge is a part of that edge's anchor.

use super::grid::{Edge, Grid};
use crate::hex::{Side, Spot};

pub const FIRST_EDGE: usize = 0;
pub const LAST_EDGE: usize = 1;

/// A free cell beside an anchor.
pub struct Liberty {
    pub anchor: usize,
    pub spot: Spot,
}

pub struct Anchors {
    pub count: usize,
    /// A liberty is listed once for each time that its anchor touches it.
    pub liberties: Vec<Liberty>,
    /// Whether a chain of stones already joins the edges.
    pub edges_are_joined: bool,
    /// For each cell, its stone's anchor, or [`Self::NONE`].
    anchor_of: Vec<usize>,
}

impl Anchors {
    const NONE: usize = usize::MAX;

    pub fn find(grid: &Grid, side: Side) -> Self {
        let mut anchors = Self {
            count: 0,
            liberties: Vec::new(),
            edges_are_joined: false,
            anchor_of: vec![Self::NONE; grid.cell_count()],
        };
        let mut stack = Vec::new();
        for edge in [Edge::First, Edge::Last] {
            stack.extend(grid.edge(side, edge));
            anchors.flood(grid, side, &mut stack);
        }
        for stone in grid.stones_of(side) {
            if anchors.anchor_of[stone] == Self::NONE {
                stack.push(stone);
                anchors.flood(grid, side, &mut stack);
            }
        }
        anchors
    }

    /// Makes a new anchor of the stones that can be reached from the stack, which it empties.
    fn flood(&mut self, grid: &Grid, side: Side, stack: &mut Vec<Spot>) {
        let anchor = self.count;
        self.count += 1;
        while let Some(spot) = stack.pop() {
            if grid.is_free(spot) {
                self.liberties.push(Liberty { anchor, spot });
            } else if grid.has_stone(spot, side) && self.anchor_of[spot] == Self::NONE {
                self.anchor_of[spot] = anchor;
                let neighbours = grid.neighbours[spot].into_iter().map(Spot::from);
                stack.extend(neighbours.filter(|&next| next < grid.cell_count()));
            } else if anchor == LAST_EDGE && self.anchor_of[spot] == FIRST_EDGE {
                self.edges_are_joined = true;
            }
        }
    }
}
