//! Exact reductions: vertices that some best answer does without, and those that it then must have.

use super::graph::{Graph, Marks, Vertex};
use crate::budget::Meter;

const MOST_PASSES: usize = 12;
/// So many looks at a neighbour count as a node.
pub const LOOKS_PER_NODE: usize = 64;

/// Takes what it can out of `alive`, and returns the vertices that join the answer. It is sound wherever it stops.
pub fn reduce(graph: &Graph, alive: &mut [bool], meter: &mut Meter) -> Vec<Vertex> {
    let mut test = Confinement {
        covered: Marks::new(graph),
        shared: Marks::new(graph),
        rim: Vec::new(),
        looks: 0,
    };
    let (mut taken, mut order) = (Vec::new(), Vec::from_iter(graph.vertices()));
    for _ in 0..MOST_PASSES {
        let before = order.len();
        order.retain(|&vertex| {
            if !alive[vertex]
                || meter.spend((std::mem::take(&mut test.looks) / LOOKS_PER_NODE) as u64 + 1)
            {
                return false;
            }
            let is_alone = !graph.neighbours(vertex).any(|other| alive[other]);
            taken.extend(is_alone.then_some(vertex));
            alive[vertex] = !is_alone && test.is_confined(graph, alive, vertex);
            alive[vertex]
        });
        if order.len() == before {
            break;
        }
        order.reverse();
    }
    taken
}

/// Xiao and Nagamochi's test. Suppose that every best answer has some set of vertices. A neighbour of just one
/// of them could be swapped in, unless the answer has one of its other neighbours. If it has only one other, that
/// joins the set. If it has none, the supposition is false.
struct Confinement {
    /// The set and its neighbours.
    covered: Marks,
    /// Neighbours of more than one in the set.
    shared: Marks,
    rim: Vec<Vertex>,
    looks: usize,
}

impl Confinement {
    fn is_confined(&mut self, graph: &Graph, alive: &[bool], vertex: Vertex) -> bool {
        self.covered.clear();
        self.shared.clear();
        self.rim.clear();
        let mut forced = Some(vertex);
        while let Some(member) = forced.take() {
            self.covered.insert(member);
            for other in graph.neighbours(member).filter(|&other| alive[other]) {
                if self.covered.insert(other) {
                    self.rim.push(other)
                } else {
                    _ = self.shared.insert(other)
                }
            }
            self.looks += graph.neighbours(member).len();
            for &swap in self.rim.iter().filter(|&&swap| !self.shared.contains(swap)) {
                let others = graph.neighbours(swap).inspect(|_| self.looks += 1);
                let mut outside =
                    others.filter(|&other| alive[other] && !self.covered.contains(other));
                match (outside.next(), outside.next()) {
                    (None, _) => return false,
                    (Some(only), None) => forced = forced.or(Some(only)),
                    _ => {}
                }
            }
        }
        true
    }
}
