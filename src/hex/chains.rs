//! What stones make together: groups, bridges, and chains from edge to edge.

use std::collections::VecDeque;

use super::board::{DIRECTIONS, next_direction};
use super::{Board, Side, Spot};

/// Two free cells, either of which joins the same two things of a side: groups, or a group and an
/// edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bridge {
    pub side: Side,
    pub stone: Spot,
    pub cells: [Spot; 2],
}

/// The cheapest known path from a side's first edge to a cell.
#[derive(Clone, Copy)]
struct Path {
    cost: usize,
    previous: Option<Spot>,
}

impl Board {
    /// A chain between a side's edges with the fewest free cells, and then the fewest stones.
    /// `None` once the side has lost.
    pub fn best_chain(&self, side: Side) -> Option<Vec<Spot>> {
        let paths = self.shortest_paths(side);
        let on_last_edge = |&spot: &Spot| self.progress(spot, side) == self.size() - 1;
        let ends = self.spots().filter(on_last_edge);
        let (_, last) = ends
            .filter_map(|spot| Some((paths[spot]?.cost, spot)))
            .min()?;
        let chain = std::iter::successors(Some(last), |&spot| paths[spot]?.previous);
        Some(chain.collect())
    }

    /// For each cell, the cheapest path to it that avoids the other side's stones, if there is one.
    fn shortest_paths(&self, side: Side) -> Vec<Option<Path>> {
        // One free cell costs more than any number of stones.
        let cost_of = |spot| match self.owner(spot) {
            None => self.spots().len() + 1,
            Some(_) => 1,
        };
        let is_usable = |spot| self.owner(spot) != Some(side.other());
        let mut paths = vec![None; self.spots().len()];
        let mut queue = VecDeque::new();
        for spot in self.spots() {
            if self.progress(spot, side) == 0 && is_usable(spot) {
                paths[spot] = Some(Path {
                    cost: cost_of(spot),
                    previous: None,
                });
                queue.push_back(spot);
            }
        }
        while let Some(spot) = queue.pop_front() {
            let path = paths[spot].expect("a queued cell has a path");
            for next in self.neighbours(spot).filter(|&next| is_usable(next)) {
                let cost = path.cost + cost_of(next);
                if paths[next].is_none_or(|known| cost < known.cost) {
                    paths[next] = Some(Path {
                        cost,
                        previous: Some(spot),
                    });
                    queue.push_back(next);
                }
            }
        }
        paths
    }

    /// The fewest free cells that would win for a side.
    pub fn cells_to_win(&self, side: Side) -> Option<Vec<Spot>> {
        let mut cells = self.best_chain(side)?;
        cells.retain(|&spot| self.owner(spot).is_none());
        Some(cells)
    }

    /// The one that is halfway along those.
    pub fn middle_cell_to_win(&self, side: Side) -> Option<Spot> {
        let cells = self.cells_to_win(side)?;
        cells.get(cells.len() / 2).copied()
    }

    pub fn winner(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| {
            self.cells_to_win(side)
                .is_some_and(|cells| cells.is_empty())
        })
    }

    /// For each cell, the first stone of its group. A free cell is a group of its own.
    pub fn groups(&self) -> Vec<Spot> {
        let mut groups: Vec<Spot> = self.spots().collect();
        for first in self.spots() {
            if self.owner(first).is_none() || groups[first] != first {
                continue;
            }
            let mut stack = vec![first];
            while let Some(spot) = stack.pop() {
                for next in self.neighbours(spot) {
                    if self.owner(next) == self.owner(first) && groups[next] != first {
                        groups[next] = first;
                        stack.push(next);
                    }
                }
            }
        }
        groups
    }

    pub fn bridges(&self) -> Vec<Bridge> {
        let groups = self.groups();
        let mut bridges = Vec::new();
        for stone in self.spots() {
            for direction in 0..DIRECTIONS {
                if let Some(bridge) = self.bridge_from(stone, direction, &groups) {
                    bridges.push(bridge);
                }
            }
        }
        bridges
    }

    /// The bridge whose cells are a stone's neighbours in this direction and the next.
    fn bridge_from(&self, stone: Spot, direction: usize, groups: &[Spot]) -> Option<Bridge> {
        let side = self.owner(stone)?;
        let ring = self.ring(stone);
        let cells = [ring[direction].ok()?, ring[next_direction(direction)].ok()?];
        if cells.iter().any(|&cell| self.owner(cell).is_some()) {
            return None;
        }
        let lies_along = |line| cells.iter().all(|&cell| self.progress(cell, side) == line);
        let joins = match self.ring(cells[0])[next_direction(direction)] {
            // A bridge between two stones is listed once, from the earlier.
            Ok(far) => far > stone && self.owner(far) == Some(side) && groups[far] != groups[stone],
            Err(_) => lies_along(0) || lies_along(self.size() - 1),
        };
        joins.then_some(Bridge { side, stone, cells })
    }
}
