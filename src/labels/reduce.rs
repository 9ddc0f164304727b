//! Exact reductions: vertices that some best answer does without, and those that it then must have.

use std::mem::take;

use super::graph::{Graph, VISITS_PER_NODE, Vertex, VertexSet};
use crate::budget::Meter;

const MAX_PASSES: usize = 12;

/// Takes what it can out of `alive`, and returns the vertices that join the answer. It is sound
/// wherever it stops.
pub fn reduce(graph: &Graph, alive: &mut [bool], meter: &mut Meter) -> Vec<Vertex> {
    let mut confinement = Confinement::new(graph);
    let mut taken = Vec::new();
    let mut undecided: Vec<Vertex> = graph.vertices().collect();
    for _ in 0..MAX_PASSES {
        let count_before = undecided.len();
        undecided.retain(|&vertex| {
            if !alive[vertex] {
                return false;
            }
            let visits = take(&mut confinement.visits);
            if meter.spend((visits / VISITS_PER_NODE) as u64 + 1) {
                return false;
            }
            let is_isolated = !graph.neighbours(vertex).any(|other| alive[other]);
            if is_isolated {
                taken.push(vertex);
            }
            alive[vertex] = !is_isolated && confinement.test(graph, alive, vertex);
            alive[vertex]
        });
        if undecided.len() == count_before {
            break;
        }
        undecided.reverse();
    }
    taken
}

/// Xiao and Nagamochi's test. Suppose that every best answer has some set of vertices. A neighbour
/// of just one of them could be swapped in, unless the answer has one of its other neighbours. If
/// it has only one other, that joins the set. If it has none, the supposition is false.
struct Confinement {
    /// The set and its neighbours.
    covered: VertexSet,
    /// The neighbours of more than one in the set.
    shared: VertexSet,
    /// The neighbours of the set.
    boundary: Vec<Vertex>,
    /// The visits to neighbours that the meter has not been told of.
    visits: usize,
}

impl Confinement {
    fn new(graph: &Graph) -> Self {
        Self {
            covered: VertexSet::new(graph),
            shared: VertexSet::new(graph),
            boundary: Vec::new(),
            visits: 0,
        }
    }

    /// Runs the test, and returns whether the vertex is confined. If it is not, some best answer
    /// does without it.
    fn test(&mut self, graph: &Graph, alive: &[bool], vertex: Vertex) -> bool {
        self.covered.clear();
        self.shared.clear();
        self.boundary.clear();
        let mut forced = Some(vertex);
        while let Some(member) = forced.take() {
            self.add_to_set(graph, alive, member);
            for &candidate in &self.boundary {
                if self.shared.contains(candidate) {
                    continue;
                }
                let neighbours = graph.neighbours(candidate).inspect(|_| self.visits += 1);
                let mut outside =
                    neighbours.filter(|&other| alive[other] && !self.covered.contains(other));
                let Some(first) = outside.next() else {
                    return false;
                };
                let is_the_only_one = outside.next().is_none();
                if is_the_only_one && forced.is_none() {
                    forced = Some(first);
                }
            }
        }
        true
    }

    fn add_to_set(&mut self, graph: &Graph, alive: &[bool], member: Vertex) {
        self.covered.insert(member);
        for other in graph.neighbours(member).filter(|&other| alive[other]) {
            if self.covered.contains(other) {
                self.shared.insert(other);
            } else {
                self.covered.insert(other);
                self.boundary.push(other);
            }
        }
        self.visits += graph.degree(member);
    }
}
