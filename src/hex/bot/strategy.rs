//! Playing out a proof. It needs no more search, so a win that has been proven is never let go.
//!
//! The proof's positions may hold more of the other side's stones than the board does, and never
//! fewer that matter.

use super::analysis::Verdict;
use super::connection::{ConnectionId, Rule, SemiConnection};
use super::solver::{Move, NodeId, ROOT, Solver};
use crate::hex::{Side, Spot};

/// A [`Proof`] for a board of any size. Each method gives the move that the proof asks for. With
/// `None`, or a cell that is taken, any move will do.
pub trait Strategy: Send {
    fn first_move(&mut self) -> Option<Spot>;
    fn reply(&mut self, their_move: Spot) -> Option<Spot>;
}

pub struct Proof<const W: usize> {
    solver: Solver<W>,
    side: Side,
    /// It must get one cell of each.
    captured_pairs: Vec<[Spot; 2]>,
    /// The position that is lost for the other side, until the proof goes on in connections alone.
    node: Option<NodeId>,
    /// The virtual connections that it must keep from then on.
    connections: Vec<ConnectionId>,
}

impl<const W: usize> Proof<W> {
    /// The solver's root must be won.
    pub fn new(solver: Solver<W>) -> Self {
        let side = solver.nodes[ROOT].mover;
        Self {
            captured_pairs: solver.captured_at_root.pairs(side).to_vec(),
            solver,
            side,
            node: None,
            connections: Vec::new(),
        }
    }

    /// Takes on the pairs that its side has captured after a move of the solver's tree.
    fn add_captures(&mut self, id: NodeId, choice: Move) {
        let captured = self.solver.play(id, choice.spot());
        self.captured_pairs.extend(captured.pairs(self.side));
    }

    /// The move from a position that is won.
    fn win_from(&mut self, id: NodeId) -> Option<Spot> {
        if let Some(&choice) = self.solver.nodes[id].moves.first() {
            self.add_captures(id, choice);
            self.node = choice.child();
            return Some(choice.spot());
        }
        self.node = None;
        self.solver.load(id);
        let Solver { analyser, grid, .. } = &mut self.solver;
        let carrier = analyser.find_quick_win(grid, self.side)?;
        if let Some(connection) = analyser.hsearch.winning_connection() {
            self.connections.push(connection);
            return None;
        }
        let semis = analyser.hsearch.winning_semis();
        let semi = *semis.iter().find(|semi| semi.carrier == carrier)?;
        Some(self.play_key(semi))
    }

    /// Returns a semi-connection's key, after which its two parts are what must be kept.
    fn play_key(&mut self, semi: SemiConnection<W>) -> Spot {
        self.node = None;
        self.connections.extend(semi.parts);
        semi.key
    }

    fn reply_in_tree(&mut self, id: NodeId, their_move: Spot) -> Option<Spot> {
        // The connections come out the same as when the node was solved.
        self.solver.load(id);
        let Solver { analyser, grid, .. } = &mut self.solver;
        let carrier = analyser.analyse(grid, self.side.other()).carrier();
        if let Some(connection) = analyser.hsearch.winning_connection() {
            self.node = None;
            self.connections = vec![connection];
            return self.reply_in_connections(their_move);
        }
        // Only those within the proof's carrier are sure to be untouched.
        let semis = analyser.hsearch.winning_semis().iter();
        let intact = semis
            .filter(|semi| !semi.carrier.contains(their_move) && semi.carrier.is_subset(carrier));
        if let Some(&semi) = intact.min_by_key(|semi| semi.carrier.count()) {
            return Some(self.play_key(semi));
        }
        self.reply_in_must_play(id, their_move)
    }

    /// Answers by a refutation that the move does not touch, or else by leaving its stone dead.
    fn reply_in_must_play(&mut self, id: NodeId, their_move: Spot) -> Option<Spot> {
        let Verdict::Lost { carrier } = self.solver.nodes[id].verdict else {
            return None;
        };
        for choice in self.solver.nodes[id].moves.clone() {
            if let Some(refutation) = self.solver.replay_refutation(id, choice)
                && !refutation.contains(their_move)
                && refutation.is_subset(carrier)
            {
                self.add_captures(id, choice);
                return self.win_from(choice.child()?);
            }
        }
        self.solver.load(id);
        if !self.solver.grid.is_free(their_move) {
            return None;
        }
        self.solver.grid.killer(their_move, self.side)
    }

    /// Takes apart the connection that the move intrudes on, down to the part that answers it.
    fn reply_in_connections(&mut self, their_move: Spot) -> Option<Spot> {
        loop {
            let hsearch = &self.solver.analyser.hsearch;
            let is_intruded =
                |&id: &ConnectionId| hsearch.connection(id).carrier.contains(their_move);
            let index = self.connections.iter().position(is_intruded)?;
            let intruded = self.connections.swap_remove(index);
            match hsearch.connection(intruded).rule {
                Rule::Adjacent => return None,
                Rule::Bridge(cells) => return Some(other_of(cells, their_move)),
                Rule::And(parts) => self.connections.extend(parts),
                Rule::Or { first, end } => {
                    let semis = hsearch.alternatives(first, end);
                    let intact = *semis
                        .iter()
                        .find(|semi| !semi.carrier.contains(their_move))?;
                    return Some(self.play_key(intact));
                }
            }
        }
    }
}

impl<const W: usize> Strategy for Proof<W> {
    fn first_move(&mut self) -> Option<Spot> {
        self.win_from(ROOT)
    }

    fn reply(&mut self, their_move: Spot) -> Option<Spot> {
        let is_intruded = |pair: &[Spot; 2]| pair.contains(&their_move);
        if let Some(index) = self.captured_pairs.iter().position(is_intruded) {
            let pair = self.captured_pairs.swap_remove(index);
            return Some(other_of(pair, their_move));
        }
        match self.node {
            Some(id) => self.reply_in_tree(id, their_move),
            None => self.reply_in_connections(their_move),
        }
    }
}

fn other_of([first, second]: [Spot; 2], taken: Spot) -> Spot {
    if taken == first { second } else { first }
}
