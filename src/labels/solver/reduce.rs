//! Exact reductions: vertices that some best answer does without, and those that it then must have.

use std::mem::take;

use super::graph::{Graph, VISITS_PER_NODE, Vertex, VertexSet};
use crate::labels::Weight;
use crate::search::budget::Meter;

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

/// Xiao and Nagamochi's test, with weights. Suppose that every best answer has some set of vertices.
/// A neighbour's surplus is its weight, less that of the members which it meets. If that is not
/// negative, it could be swapped in, unless its other neighbours in the answer outweigh the surplus.
/// If only one vertex could, that joins the set. If none could, the supposition is false.
struct Confinement {
    /// The set and its neighbours.
    covered: VertexSet,
    /// The neighbours of the set.
    boundary: Vec<Vertex>,
    /// For each of those, the weight of its neighbours in the set.
    weight_met: Vec<Weight>,
    /// The features that have been counted among one vertex's other neighbours.
    counted: VertexSet,
    /// The visits to neighbours that the meter has not been told of.
    visits: usize,
}

/// What could keep a vertex from being swapped into an answer.
enum Opposition {
    TooLight,
    Only(Vertex),
    Several,
}

impl Confinement {
    fn new(graph: &Graph) -> Self {
        Self {
            covered: VertexSet::new(graph),
            boundary: Vec::new(),
            weight_met: vec![0; graph.vertex_count()],
            counted: VertexSet::new(graph),
            visits: 0,
        }
    }

    /// Runs the test, and returns whether the vertex is confined. If it is not, some best answer
    /// does without it.
    fn test(&mut self, graph: &Graph, alive: &[bool], vertex: Vertex) -> bool {
        self.covered.clear();
        self.boundary.clear();
        let mut forced = Some(vertex);
        while let Some(member) = forced.take() {
            self.add_to_set(graph, alive, member);
            for index in 0..self.boundary.len() {
                let candidate = self.boundary[index];
                let weight = graph.weights[candidate];
                let Some(surplus) = weight.checked_sub(self.weight_met[candidate]) else {
                    continue;
                };
                match self.opposition(graph, alive, candidate, surplus) {
                    Opposition::TooLight => return false,
                    Opposition::Only(vertex) => forced = forced.or(Some(vertex)),
                    Opposition::Several => {}
                }
            }
        }
        true
    }

    /// Weighs the candidate's neighbours that the set does not rule out against its surplus.
    fn opposition(
        &mut self,
        graph: &Graph,
        alive: &[bool],
        candidate: Vertex,
        surplus: Weight,
    ) -> Opposition {
        self.counted.clear();
        let mut weight = 0;
        let mut first = None;
        for other in graph.neighbours(candidate) {
            self.visits += 1;
            if !alive[other] || self.covered.contains(other) {
                continue;
            }
            // An answer has only one of a feature's places, and the first is the heaviest.
            let feature = graph.first_siblings[other];
            if !self.counted.contains(feature) {
                self.counted.insert(feature);
                weight += graph.weights[feature];
            }
            if weight > surplus && first.is_some() {
                return Opposition::Several;
            }
            first = first.or(Some(other));
        }
        match first {
            Some(only) if weight > surplus => Opposition::Only(only),
            _ => Opposition::TooLight,
        }
    }

    fn add_to_set(&mut self, graph: &Graph, alive: &[bool], member: Vertex) {
        self.covered.insert(member);
        for other in graph.neighbours(member).filter(|&other| alive[other]) {
            if !self.covered.contains(other) {
                self.covered.insert(other);
                self.boundary.push(other);
                self.weight_met[other] = 0;
            }
            self.weight_met[other] += graph.weights[member];
        }
        self.visits += graph.degree(member);
    }
}
