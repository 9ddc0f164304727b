//! What can be told of a position without looking ahead: who has won, or else which moves are worth trying.

use super::grid::Grid;
use super::links::Links;
use super::set::Set;
use super::{Side, Spot};

/// For the side to move. A carrier holds every free cell that the winner's strategy needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict<const W: usize> {
    Won {
        carrier: Set<W>,
    },
    Lost {
        carrier: Set<W>,
    },
    /// Any move but these loses, or is no better than one of these. `carrier` is what shows that.
    Open {
        moves: Set<W>,
        carrier: Set<W>,
    },
}

#[derive(Default)]
pub struct Analyst<const W: usize> {
    /// Those of the side that was searched last.
    pub links: Links<W>,
    /// How much it has done, in links.
    pub effort: u64,
}

impl<const W: usize> Analyst<W> {
    /// The carrier of a win that the mover's own links show. It leaves those in `links`.
    ///
    /// After a move that [`Self::judge`] has allowed there is hardly ever one, so the searches ask only at their roots.
    pub fn quick_win(&mut self, grid: &Grid, mover: Side) -> Option<Set<W>> {
        self.search(grid, mover, true);
        let links = &self.links;
        let smallest = links
            .winning_halves()
            .iter()
            .map(|half| half.carrier)
            .min_by_key(|carrier| carrier.count());
        links
            .winning
            .map(|id| links.all[id as usize].carrier)
            .or(smallest)
    }

    /// `grid` must be filled in. Unless the mover has won, it leaves the other side's links in `links`.
    pub fn judge(&mut self, grid: &Grid, mover: Side) -> Verdict<W> {
        if grid.has_won(mover) {
            return Verdict::Won {
                carrier: Set::EMPTY,
            };
        }
        self.search(grid, mover.other(), false);
        if let Some(id) = self.links.winning {
            return Verdict::Lost {
                carrier: self.links.all[id as usize].carrier,
            };
        }
        let (mut must, mut carrier): (Set<W>, _) = (grid.free_spots().collect(), Set::EMPTY);
        let halves = self.links.winning_halves().iter().map(|half| half.carrier);
        while let Some(half) = halves
            .clone()
            .filter(|&half| !must.is_subset(half))
            .min_by_key(|&half| ((must & half).count(), half.count()))
        {
            (must, carrier) = (must & half, carrier | half);
        }
        let mut moves = Set::EMPTY;
        for spot in must.iter() {
            match grid.killer(spot, mover.other()) {
                Some(killer) => carrier = carrier.with(spot).with(killer),
                None => moves = moves.with(spot),
            }
        }
        // A half link as large as the board narrows nothing, but the cells that were tried belong to the proof.
        carrier = carrier | must;
        if moves.is_empty() {
            Verdict::Lost { carrier }
        } else {
            Verdict::Open { moves, carrier }
        }
    }

    fn search(&mut self, grid: &Grid, side: Side, to_move: bool) {
        self.links.search(grid, side, to_move);
        self.effort += self.links.all.len() as u64;
    }
}
