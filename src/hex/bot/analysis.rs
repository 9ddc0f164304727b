//! What can be told of a position without looking ahead: who has won, or else which moves are worth
//! trying. Every verdict is a proof, and never a guess.

use super::grid::Grid;
use super::hsearch::{Goal, HSearch};
use super::set::Set;
use crate::hex::Side;

/// Finding this many connections counts as one node of a budget.
const CONNECTIONS_PER_NODE: u64 = 16;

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

impl<const W: usize> Verdict<W> {
    pub fn carrier(self) -> Set<W> {
        match self {
            Self::Won { carrier } | Self::Lost { carrier } | Self::Open { carrier, .. } => carrier,
        }
    }
}

/// The cells outside which a move loses to one of the other side's winning semi-connections.
struct MustPlay<const W: usize> {
    region: Set<W>,
    /// The union of the semi-connections that narrow it.
    carrier: Set<W>,
}

#[derive(Default)]
pub struct Analyser<const W: usize> {
    /// The connections of the side that was searched last.
    pub hsearch: HSearch<W>,
    /// The work that has not been charged to a budget yet.
    connections_found: u64,
}

impl<const W: usize> Analyser<W> {
    /// The carrier of a win that the mover's own connections show. It leaves those in `hsearch`.
    ///
    /// After a move that [`Self::analyse`] has allowed there is hardly ever one, so the searches
    /// ask only at their roots.
    pub fn find_quick_win(&mut self, grid: &Grid, mover: Side) -> Option<Set<W>> {
        self.run_hsearch(grid, mover, Goal::SemiConnection);
        if let Some(id) = self.hsearch.winning_connection() {
            return Some(self.hsearch.connection(id).carrier);
        }
        let carriers = self.hsearch.winning_semis().iter().map(|semi| semi.carrier);
        carriers.min_by_key(|carrier| carrier.count())
    }

    /// `grid` must be filled in. Unless the mover has won, it leaves the other side's connections
    /// in `hsearch`.
    pub fn analyse(&mut self, grid: &Grid, mover: Side) -> Verdict<W> {
        if grid.has_won(mover) {
            return Verdict::Won {
                carrier: Set::EMPTY,
            };
        }
        self.run_hsearch(grid, mover.other(), Goal::Connection);
        if let Some(id) = self.hsearch.winning_connection() {
            let carrier = self.hsearch.connection(id).carrier;
            return Verdict::Lost { carrier };
        }
        let must_play = self.must_play(grid);
        // A semi-connection as large as the board narrows nothing, but the cells that were tried
        // belong to the proof.
        let mut carrier = must_play.carrier | must_play.region;
        let mut moves = Set::EMPTY;
        for spot in must_play.region.iter() {
            match grid.killer(spot, mover.other()) {
                Some(killer) => carrier = carrier.with(killer),
                None => moves = moves.with(spot),
            }
        }
        if moves.is_empty() {
            Verdict::Lost { carrier }
        } else {
            Verdict::Open { moves, carrier }
        }
    }

    /// The work since the last call, in nodes of a budget.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.connections_found) / CONNECTIONS_PER_NODE
    }

    /// It takes the semi-connections that narrow the region most, to keep the carrier small.
    fn must_play(&self, grid: &Grid) -> MustPlay<W> {
        let mut region: Set<W> = grid.free_spots().collect();
        let mut carrier = Set::EMPTY;
        loop {
            let threats = self.hsearch.winning_semis().iter().map(|semi| semi.carrier);
            let narrowest = threats
                .filter(|&threat| !region.is_subset(threat))
                .min_by_key(|&threat| ((region & threat).count(), threat.count()));
            let Some(threat) = narrowest else {
                return MustPlay { region, carrier };
            };
            region = region & threat;
            carrier = carrier | threat;
        }
    }

    fn run_hsearch(&mut self, grid: &Grid, side: Side, goal: Goal) {
        self.hsearch.run(grid, side, goal);
        self.connections_found += self.hsearch.connection_count() as u64;
    }
}
