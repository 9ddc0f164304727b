//! Local search, by simulated annealing. Between moves, the chosen vertices are an independent set
//! to which no vertex can be added.
//!
//! A label may always push out others that weigh no more than it does. While the search is hot, it
//! may sometimes push out more, and the loss that is tolerated shrinks as it cools.

use std::mem::take;

use fastrand::Rng;

use super::graph::{Graph, VISITS_PER_NODE, Vertex};
use crate::labels::Weight;
use crate::search::budget::Meter;

const TRIES_PER_BATCH: usize = 256;
const BATCHES_PER_COOLING: usize = 16;
/// The bit that a chosen vertex has in the weight of its blockers, so that it never looks movable.
const CHOSEN: Weight = 1 << 62;

/// How hot a run starts, and how long it takes to cool.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// The chance of taking a loss at the start. It falls to 0.
    pub heat: f64,
    /// The most weight that a move may lose at the start. It falls to 1.
    pub greatest_loss: Weight,
    /// How many tries the run makes for each vertex of the graph.
    pub sweeps: usize,
}

/// Which moves that lose weight are made.
#[derive(Clone, Copy, Default)]
struct Tolerance {
    greatest_loss: Weight,
    /// The chance that such a move is made, on the scale of a `u32`.
    threshold: u32,
}

impl Schedule {
    /// `progress` is from 0 to 1.
    fn tolerance(self, progress: f64) -> Tolerance {
        let remaining = 1.0 - progress;
        Tolerance {
            greatest_loss: libm::pow(self.greatest_loss as f64, remaining) as Weight,
            threshold: (self.heat * remaining * remaining * f64::from(u32::MAX)) as u32,
        }
    }
}

struct LocalSearch<'a> {
    graph: &'a Graph,
    /// For each vertex, the weight of its neighbours that are chosen, or [`CHOSEN`].
    blocking: Vec<Weight>,
    /// The exclusive-or of those neighbours, which names the one if there is only one.
    blocked_by: Vec<u32>,
    /// The vertices that may have no blocker.
    freed: Vec<Vertex>,
    /// The weight of the chosen vertices.
    weight: Weight,
    /// For each vertex, whether the best set has it.
    in_best: Vec<bool>,
    best_weight: Weight,
    /// The vertices whose state may differ from the best set's. With this list, saving the best
    /// set costs no more than the moves did.
    changed: Vec<Vertex>,
    has_changed: Vec<bool>,
    /// The visits to neighbours that the meter has not been told of.
    visits: usize,
}

impl<'a> LocalSearch<'a> {
    /// Starts from the set `start`, filled up at random.
    fn new(graph: &'a Graph, start: &[Vertex], rng: &mut Rng) -> Self {
        let count = graph.vertex_count();
        let mut freed: Vec<Vertex> = graph.vertices().collect();
        rng.shuffle(&mut freed);
        // Filling takes vertices from the end, so these come first.
        freed.extend(start);
        let mut search = Self {
            graph,
            blocking: vec![0; count],
            blocked_by: vec![0; count],
            freed,
            weight: 0,
            in_best: vec![false; count],
            best_weight: 0,
            changed: Vec::new(),
            has_changed: vec![false; count],
            visits: 0,
        };
        search.fill();
        search
    }

    fn is_chosen(&self, vertex: Vertex) -> bool {
        self.blocking[vertex] >= CHOSEN
    }

    fn add(&mut self, vertex: Vertex) {
        let weight = self.graph.weights[vertex];
        self.weight += weight;
        self.flip(vertex);
        for other in self.graph.neighbours(vertex) {
            self.blocking[other] += weight;
            self.blocked_by[other] ^= vertex as u32;
        }
    }

    fn remove(&mut self, vertex: Vertex) {
        let weight = self.graph.weights[vertex];
        self.weight -= weight;
        self.flip(vertex);
        for other in self.graph.neighbours(vertex) {
            self.blocking[other] -= weight;
            self.blocked_by[other] ^= vertex as u32;
            if self.blocking[other] == 0 {
                self.freed.push(other);
            }
        }
    }

    fn flip(&mut self, vertex: Vertex) {
        self.blocking[vertex] ^= CHOSEN;
        self.visits += self.graph.degree(vertex);
        if !self.has_changed[vertex] {
            self.has_changed[vertex] = true;
            self.changed.push(vertex);
        }
    }

    /// Chooses a vertex in place of its blockers, and then whatever their going makes room for.
    fn swap_in(&mut self, vertex: Vertex) {
        self.add(vertex);
        let mut neighbours = self.graph.neighbours(vertex);
        loop {
            let blocker = match self.blocking[vertex] - CHOSEN {
                0 => None,
                // So little weight can only be one blocker's, which needs no search.
                1 => Some(self.blocked_by[vertex] as Vertex),
                _ => neighbours.find(|&other| self.is_chosen(other)),
            };
            let Some(blocker) = blocker else {
                return self.fill();
            };
            self.remove(blocker);
        }
    }

    /// Chooses freed vertices until every vertex is chosen or blocked.
    fn fill(&mut self) {
        while let Some(vertex) = self.freed.pop() {
            if self.blocking[vertex] == 0 {
                self.add(vertex);
            }
        }
    }

    fn save_as_best(&mut self) {
        self.best_weight = self.weight;
        for &vertex in &self.changed {
            self.in_best[vertex] = self.is_chosen(vertex);
            self.has_changed[vertex] = false;
        }
        self.changed.clear();
    }

    /// Makes a batch of tries onward from `vertex`, and returns the last vertex that it tried.
    fn run_batch(
        &mut self,
        mut vertex: Vertex,
        tolerance: Tolerance,
        enough: Weight,
        rng: &mut Rng,
    ) -> Vertex {
        let count = self.graph.vertex_count();
        for _ in 0..TRIES_PER_BATCH {
            // One draw gives both the gap, in its top two bits, and the chance, in its lower half.
            let random = rng.u64(..);
            // It goes in order, since near vertices are near in memory. It leaves gaps, since
            // strict turns would go round in circles.
            vertex += 1 + (random >> 62) as usize;
            while vertex >= count {
                vertex -= count;
            }
            let loss = self.blocking[vertex].saturating_sub(self.graph.weights[vertex]);
            let is_tolerated =
                || loss <= tolerance.greatest_loss && (random as u32) < tolerance.threshold;
            if loss == 0 || is_tolerated() {
                self.swap_in(vertex);
                if self.weight >= enough {
                    break;
                }
            }
        }
        vertex
    }
}

/// An independent set from one run, which ends early if it has `enough` weight.
///
/// It starts from as much of `start` as fits, taken from the end, and filled up at random. When the
/// budget is nearly gone it cools faster, so that it ends cold.
pub fn anneal(
    graph: &Graph,
    start: &[Vertex],
    schedule: Schedule,
    enough: Weight,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Vec<Vertex> {
    let mut search = LocalSearch::new(graph, start, rng);
    let tries = schedule.sweeps.saturating_mul(graph.vertex_count());
    let batches = tries.div_ceil(TRIES_PER_BATCH);
    let used_before = meter.used();
    let mut vertex = 0;
    let mut tolerance = Tolerance::default();
    for batch in 0..=batches {
        // Halfway, it forgets the best so far. What it started from is known already, and may be
        // better than what a short run leads to.
        if search.weight > search.best_weight || batch == batches / 2 {
            search.save_as_best();
        }
        if search.best_weight >= enough || batch == batches {
            break;
        }
        let visits = TRIES_PER_BATCH + take(&mut search.visits);
        if meter.spend((visits / VISITS_PER_NODE) as u64) {
            break;
        }
        if batch % BATCHES_PER_COOLING == 0 {
            let share_of_run = batch as f64 / batches as f64;
            let share_of_budget = (meter.used() - used_before) / (1.0 - used_before);
            tolerance = schedule.tolerance(share_of_run.max(share_of_budget).min(1.0));
        }
        vertex = search.run_batch(vertex, tolerance, enough, rng);
    }
    graph
        .vertices()
        .filter(|&vertex| search.in_best[vertex])
        .collect()
}

/// The best of two independent sets. Where they differ, each connected component goes to the set
/// with more weight in it, or to the `preferred` one if they have as much.
pub fn merge(graph: &Graph, other: &[Vertex], preferred: &[Vertex]) -> Vec<Vertex> {
    // A vertex has 1 if only `preferred` has it, and -1 if only `other` does.
    let mut balance = vec![0_i8; graph.vertex_count()];
    for &vertex in other {
        balance[vertex] -= 1;
    }
    for &vertex in preferred {
        balance[vertex] += 1;
    }
    let is_in_both = |vertex: &Vertex| balance[*vertex] == 0;
    let mut merged: Vec<Vertex> = preferred.iter().copied().filter(is_in_both).collect();
    let differs: Vec<bool> = balance.iter().map(|&side| side != 0).collect();
    graph.for_each_component(&differs, |members| {
        let signed_weight =
            |&vertex: &Vertex| i64::from(balance[vertex]) * graph.weights[vertex].cast_signed();
        let lead: i64 = members.iter().map(signed_weight).sum();
        let winner = if lead >= 0 { 1 } else { -1 };
        merged.extend(members.iter().filter(|&&vertex| balance[vertex] == winner));
    });
    merged
}
