//! Playing out a proof. It needs no more search, so a win that has been proven is never let go.
//!
//! The proof's positions may hold more of the other side's stones than the board does, and never fewer that matter.

use super::analysis::Verdict;
use super::links::{Half, LinkId, Way};
use super::solver::{NodeId, Solver};
use super::{Side, Spot};

/// Each method gives the move that the proof asks for. With `None`, or a cell that is taken, any move will do.
pub trait Strategy: Send {
    fn open(&mut self) -> Option<Spot>;
    fn reply(&mut self, theirs: Spot) -> Option<Spot>;
}

pub struct Proof<const W: usize> {
    solver: Solver<W>,
    side: Side,
    /// Cells of which it must get one.
    pairs: Vec<[Spot; 2]>,
    /// The position that is lost for the other side, until the proof goes on in links alone.
    node: Option<NodeId>,
    links: Vec<LinkId>,
}

impl<const W: usize> Proof<W> {
    /// The solver's root must be won.
    pub fn new(solver: Solver<W>) -> Self {
        let side = solver.nodes[0].mover;
        Self {
            pairs: solver.root_pairs.pairs(side).to_vec(),
            solver,
            side,
            node: None,
            links: Vec::new(),
        }
    }

    fn enter(&mut self, id: NodeId, spot: Spot) {
        self.pairs
            .extend(self.solver.make(id, spot).pairs(self.side));
    }

    /// The move from a position that is won.
    fn win_from(&mut self, id: NodeId) -> Option<Spot> {
        self.node = None;
        if let Some(&choice) = self.solver.nodes[id].moves.first() {
            self.enter(id, choice.spot.into());
            self.node = choice.child.map(|child| child as NodeId);
            return Some(choice.spot.into());
        }
        self.solver.grid.load(self.solver.nodes[id].stones);
        let carrier = self
            .solver
            .analyst
            .quick_win(&self.solver.grid, self.side)?;
        let links = &self.solver.analyst.links;
        if let Some(link) = links.winning {
            self.links.push(link);
            return None;
        }
        let half = *links
            .winning_halves()
            .iter()
            .find(|half| half.carrier == carrier)?;
        Some(self.take(half))
    }

    fn take(&mut self, half: Half<W>) -> Spot {
        self.node = None;
        self.links.extend(half.parts);
        half.key
    }

    fn reply_in_tree(&mut self, id: NodeId, theirs: Spot) -> Option<Spot> {
        // The links come out the same as when the node was solved.
        self.solver.grid.load(self.solver.nodes[id].stones);
        let verdict = self
            .solver
            .analyst
            .judge(&self.solver.grid, self.side.other());
        let links = &self.solver.analyst.links;
        if let Some(link) = links.winning {
            (self.node, self.links) = (None, vec![link]);
            return self.reply_in_links(theirs);
        }
        let halves = links
            .winning_halves()
            .iter()
            .filter(|half| !half.carrier.contains(theirs));
        let (Verdict::Open { carrier, .. } | Verdict::Lost { carrier } | Verdict::Won { carrier }) =
            verdict;
        // Only those within the proof's carrier are sure to be untouched.
        if let Some(&half) = halves
            .filter(|half| half.carrier.is_subset(carrier))
            .min_by_key(|half| half.carrier.count())
        {
            return Some(self.take(half));
        }
        let Verdict::Lost { carrier } = self.solver.nodes[id].verdict else {
            return None;
        };
        for choice in self.solver.nodes[id].moves.clone() {
            if self
                .solver
                .refutation(id, choice)
                .is_some_and(|needed| !needed.contains(theirs) && needed.is_subset(carrier))
            {
                self.enter(id, choice.spot.into());
                return self.win_from(choice.child? as NodeId);
            }
        }
        self.solver.grid.load(self.solver.nodes[id].stones);
        self.solver
            .grid
            .killer(theirs, self.side)
            .filter(|_| self.solver.grid.marks[theirs] == 0)
    }

    fn reply_in_links(&mut self, theirs: Spot) -> Option<Spot> {
        loop {
            let known = &self.solver.analyst.links;
            let index = self
                .links
                .iter()
                .position(|&id| known.all[id as usize].carrier.contains(theirs))?;
            match known.all[self.links.swap_remove(index) as usize].way {
                Way::Touching => return None,
                Way::Bridge([a, b]) => return Some(a + b - theirs),
                Way::Both(parts) => self.links.extend(parts),
                Way::Any(first, end) => {
                    let half = *known.choices[first as usize..end as usize]
                        .iter()
                        .find(|half| !half.carrier.contains(theirs))?;
                    return Some(self.take(half));
                }
            }
        }
    }
}

impl<const W: usize> Strategy for Proof<W> {
    fn open(&mut self) -> Option<Spot> {
        self.win_from(0)
    }

    fn reply(&mut self, theirs: Spot) -> Option<Spot> {
        if let Some(index) = self.pairs.iter().position(|pair| pair.contains(&theirs)) {
            let [a, b] = self.pairs.swap_remove(index);
            return Some(a + b - theirs);
        }
        match self.node {
            Some(id) => self.reply_in_tree(id, theirs),
            None => self.reply_in_links(theirs),
        }
    }
}
