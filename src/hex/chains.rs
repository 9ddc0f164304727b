//! What stones make together: groups, bridges, and chains from edge to edge.

use std::collections::VecDeque;

use super::{Board, Side, Spot};

/// Two free cells, either of which joins the same two things of a side: groups, or a group and an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bridge {
    pub side: Side,
    pub stone: Spot,
    pub cells: [Spot; 2],
}

impl Board {
    /// A chain between a side's edges with the fewest free cells, and then the fewest stones. `None` once it has lost.
    pub fn best_chain(&self, side: Side) -> Option<Vec<Spot>> {
        let cost = |spot| {
            if self.owner(spot).is_none() {
                self.spots().len() + 1
            } else {
                1
            }
        };
        let usable = |&spot: &Spot| self.owner(spot) != Some(side.other());
        let mut best: Vec<Option<(usize, Option<Spot>)>> = vec![None; self.spots().len()];
        let mut queue: VecDeque<Spot> = self
            .spots()
            .filter(|&spot| self.progress(spot, side) == 0)
            .filter(usable)
            .collect();
        queue
            .iter()
            .for_each(|&spot| best[spot] = Some((cost(spot), None)));
        while let Some(spot) = queue.pop_front() {
            for next in self.neighbours(spot).filter(usable) {
                let total = best[spot]?.0 + cost(next);
                if best[next].is_none_or(|(known, _)| total < known) {
                    best[next] = Some((total, Some(spot)));
                    queue.push_back(next);
                }
            }
        }
        let ends = self
            .spots()
            .filter(|&spot| self.progress(spot, side) == self.size() - 1);
        let (_, last) = ends.filter_map(|spot| Some((best[spot]?.0, spot))).min()?;
        Some(std::iter::successors(Some(last), |&spot| best[spot]?.1).collect())
    }

    /// The fewest free cells that would win for a side.
    pub fn cells_to_win(&self, side: Side) -> Option<Vec<Spot>> {
        Some(
            self.best_chain(side)?
                .into_iter()
                .filter(|&spot| self.owner(spot).is_none())
                .collect(),
        )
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
        for first in self.spots().filter(|&spot| self.owner(spot).is_some()) {
            let mut stack = Vec::from_iter((groups[first] == first).then_some(first));
            while let Some(spot) = stack.pop() {
                for next in self.neighbours(spot) {
                    if self.owner(next) == self.owner(first)
                        && std::mem::replace(&mut groups[next], first) != first
                    {
                        stack.push(next);
                    }
                }
            }
        }
        groups
    }

    pub fn bridges(&self) -> Vec<Bridge> {
        let (groups, mut bridges) = (self.groups(), Vec::new());
        for (stone, side) in self
            .spots()
            .filter_map(|spot| Some((spot, self.owner(spot)?)))
        {
            let ring = self.ring(stone);
            for way in 0..6 {
                let (Ok(a), Ok(b)) = (ring[way], ring[(way + 1) % 6]) else {
                    continue;
                };
                let joins = match self.ring(a)[(way + 1) % 6] {
                    Ok(far) => {
                        far > stone && self.owner(far) == Some(side) && groups[far] != groups[stone]
                    }
                    Err(_) => [0, self.size() - 1]
                        .iter()
                        .any(|&edge| [a, b].map(|cell| self.progress(cell, side)) == [edge; 2]),
                };
                if joins && self.owner(a).is_none() && self.owner(b).is_none() {
                    bridges.push(Bridge {
                        side,
                        stone,
                        cells: [a, b],
                    });
                }
            }
        }
        bridges
    }
}
