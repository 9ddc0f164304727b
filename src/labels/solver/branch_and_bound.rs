//! Branch and bound. At each node it reduces the graph, splits it into connected components, and
//! bounds each. A result is exact, since a search that cannot finish gives none.

use super::graph::{Graph, Vertex};
use super::reduce::reduce;
use super::relaxation::Relaxation;
use crate::labels::Weight;
use crate::search::budget::Meter;

/// This bounds the recursion. A search that goes so deep would not finish anyway.
const MAX_DEPTH: usize = 150;
/// How many rounds of tightening the bound gets at each node.
const ROUNDS_PER_NODE: usize = 4;
/// This lets the neighbours decide between vertices whose own shares are whole.
const MIN_FRACTIONALITY: f64 = 1e-3;

/// The search ran out of its budget.
#[derive(Debug)]
pub struct Unfinished;

/// A heaviest independent set, or `None` if that weighs less than was wanted.
type Outcome = Result<Option<Vec<Vertex>>, Unfinished>;

pub struct BranchAndBound<'a, 'b> {
    meter: &'a mut Meter<'b>,
    /// The meter's count of nodes at which the search gives up.
    last_node: u64,
}

impl<'a, 'b> BranchAndBound<'a, 'b> {
    /// A search that may spend this many more of the meter's nodes.
    pub fn new(meter: &'a mut Meter<'b>, nodes: u64) -> Self {
        Self {
            last_node: meter.nodes.saturating_add(nodes),
            meter,
        }
    }

    /// Seeks a heaviest set, which weighs `wanted` or more, in a connected graph whose bound has
    /// been tightened.
    pub fn solve(&mut self, graph: &Graph, relaxation: &Relaxation, wanted: Weight) -> Outcome {
        self.branch(graph, relaxation, wanted, 0)
    }

    /// Tries the sets that have one vertex, and then those that do not.
    fn branch(
        &mut self,
        graph: &Graph,
        relaxation: &Relaxation,
        mut wanted: Weight,
        depth: usize,
    ) -> Outcome {
        if relaxation.bound() < wanted {
            return Ok(None);
        }
        let mut alive: Vec<bool> = graph
            .vertices()
            .map(|vertex| !relaxation.rules_out(graph, vertex, wanted))
            .collect();
        let Some(pivot) = choose_pivot(graph, relaxation, &alive) else {
            return Ok(None);
        };
        alive[pivot] = false;

        let mut compatible = alive.clone();
        for other in graph.neighbours(pivot) {
            compatible[other] = false;
        }
        let others_wanted = wanted.saturating_sub(graph.weights[pivot]);
        let mut with_pivot =
            self.solve_subgraph(graph, compatible, relaxation, others_wanted, depth + 1)?;
        if let Some(set) = &mut with_pivot {
            set.push(pivot);
            wanted = graph.weight_of(set) + 1;
        }
        if relaxation.bound() < wanted {
            return Ok(with_pivot);
        }
        let without_pivot = self.solve_subgraph(graph, alive, relaxation, wanted, depth + 1)?;
        Ok(without_pivot.or(with_pivot))
    }

    /// Seeks a heaviest set among the vertices that are `alive`.
    fn solve_subgraph(
        &mut self,
        graph: &Graph,
        mut alive: Vec<bool>,
        relaxation: &Relaxation,
        wanted: Weight,
        depth: usize,
    ) -> Outcome {
        if self.meter.is_spent() || self.meter.nodes > self.last_node || depth > MAX_DEPTH {
            return Err(Unfinished);
        }
        let mut taken = reduce(graph, &mut alive, self.meter);
        let components = graph.components(&alive);
        let mut relaxations = relaxation.split(&components);

        // In this bound on the whole, a component counts first for all its vertices, then for its
        // own bound, and at last for its heaviest set.
        let weight_left: Weight = components.iter().map(Graph::total_weight).sum();
        let mut bound = graph.weight_of(&taken) + weight_left;
        for (component, relaxation) in components.iter().zip(&mut relaxations) {
            let elsewhere = bound - component.total_weight();
            let low_enough_to_prune = wanted.saturating_sub(elsewhere + 1);
            relaxation.tighten(component, low_enough_to_prune, ROUNDS_PER_NODE, self.meter);
            bound = elsewhere + relaxation.bound();
        }
        for (component, relaxation) in components.iter().zip(&relaxations) {
            let elsewhere = bound - relaxation.bound();
            let wanted_here = wanted.saturating_sub(elsewhere);
            let Some(set) = self.branch(component, relaxation, wanted_here, depth)? else {
                return Ok(None);
            };
            bound = elsewhere + component.weight_of(&set);
            taken.extend(set.into_iter().map(|vertex| component.origins[vertex]));
        }
        if graph.weight_of(&taken) < wanted {
            return Ok(None);
        }
        Ok(Some(taken))
    }
}

/// The vertex to branch on: one around which the relaxation's shares are far from 0 and 1.
fn choose_pivot(graph: &Graph, relaxation: &Relaxation, alive: &[bool]) -> Option<Vertex> {
    let fractionality = |vertex: Vertex| {
        let share = relaxation.shares[vertex];
        share * (1.0 - share)
    };
    let mut pivot = None;
    let mut best_score = f64::NEG_INFINITY;
    for vertex in graph.vertices().filter(|&vertex| alive[vertex]) {
        let around: f64 = graph.neighbours(vertex).map(fractionality).sum();
        let score = (fractionality(vertex) + MIN_FRACTIONALITY) * (1.0 + around);
        if score >= best_score {
            best_score = score;
            pivot = Some(vertex);
        }
    }
    pivot
}
