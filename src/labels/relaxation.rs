//! The upper bound. An answer has at most one vertex of each clique, so any weights on cliques that
//! cover each vertex with a total of 1 add up to a bound. A vertex that gets less adds what it
//! lacks, so the bound is sound for any weights.
//!
//! Good weights come from the linear programme, solved by the primal-dual method of Chambolle and
//! Pock.

use std::mem::take;

use super::graph::{Graph, VISITS_PER_NODE, Vertex, VertexSet};
use crate::budget::Meter;

const STEPS_BETWEEN_CUTS: usize = 40;
/// This is far more than all the rounding in a sum of weights.
const ROUNDING: f64 = 1e-6;
/// Tightening has stalled if so many more rounds like the last would not lower the whole bound.
const STALL_ROUNDS: f64 = 4.0;
/// A clique's load is the sum of its members' shares. Above this, the clique is worth adding.
const VIOLATED_LOAD: f64 = 1.02;
/// A clique that has no weight is dropped unless its load is above this.
const SLACK_LOAD: f64 = 0.7;
/// No cut is sought around a vertex with only this share.
const NEGLIGIBLE_SHARE: f64 = 0.02;

#[derive(Clone)]
struct Clique {
    members: Vec<u32>,
    weight: f64,
}

#[derive(Clone)]
pub struct Relaxation {
    cliques: Vec<Clique>,
    /// How much of each vertex the fractional answer has.
    pub shares: Vec<f64>,
    /// The least bound so far.
    value: f64,
    /// For each vertex, the total weight of its cliques when that bound was found.
    coverage: Vec<f64>,
}

/// Where a vertex has gone when its graph is split.
#[derive(Clone, Copy)]
struct Destination {
    component: usize,
    vertex: u32,
}

impl Relaxation {
    /// Starts from a cover of the graph by cliques.
    pub fn new(graph: &Graph) -> Self {
        let count = graph.vertex_count();
        let mut finder = CliqueFinder::new(graph);
        let mut uncovered = vec![1.0; count];
        let mut cliques = Vec::new();
        for vertex in graph.vertices() {
            if uncovered[vertex] > 0.0 {
                let members = finder.grow(vertex, &uncovered);
                for &member in &members {
                    uncovered[member as usize] = 0.0;
                }
                cliques.push(Clique {
                    members,
                    weight: 1.0,
                });
            }
        }
        Self {
            value: cliques.len() as f64,
            cliques,
            shares: vec![0.5; count],
            coverage: vec![1.0; count],
        }
    }

    /// The same cliques and weights, in each of some components of the graph.
    pub fn split(&self, components: &[Graph]) -> Vec<Self> {
        let mut destinations = vec![None; self.shares.len()];
        let mut relaxations = Vec::with_capacity(components.len());
        for (index, component) in components.iter().enumerate() {
            for (vertex, &origin) in component.origins.iter().enumerate() {
                destinations[origin] = Some(Destination {
                    component: index,
                    vertex: vertex as u32,
                });
            }
            let origins = component.origins.iter();
            relaxations.push(Self {
                cliques: Vec::new(),
                shares: origins.map(|&origin| self.shares[origin]).collect(),
                value: component.vertex_count() as f64,
                coverage: vec![0.0; component.vertex_count()],
            });
        }
        for Clique { members, weight } in &self.cliques {
            let survivors = members
                .iter()
                .filter_map(|&member| destinations[member as usize]);
            // The survivors are neighbours, so they share a component. One alone limits nothing.
            if let Some(second) = survivors.clone().nth(1) {
                relaxations[second.component].cliques.push(Clique {
                    members: survivors.map(|survivor| survivor.vertex).collect(),
                    weight: *weight,
                });
            }
        }
        relaxations
    }

    pub fn bound(&self) -> usize {
        (self.value + ROUNDING) as usize
    }

    /// Whether an answer with this vertex is bound to have fewer than `wanted`.
    pub fn rules_out(&self, vertex: Vertex, wanted: usize) -> bool {
        let reduced_cost = (self.coverage[vertex] - 1.0).max(0.0);
        self.value - reduced_cost + ROUNDING < wanted as f64
    }

    /// Lowers the bound, until it is `enough` or the rounds stop paying.
    pub fn tighten(&mut self, graph: &Graph, enough: usize, rounds: usize, meter: &mut Meter) {
        for round in 0..rounds {
            let value_before = self.value;
            self.descend(enough, meter);
            if self.bound() <= enough || meter.is_spent() {
                return;
            }
            let has_stalled = (value_before - self.value) * STALL_ROUNDS < self.value.fract();
            self.drop_slack_cliques();
            let cuts = self.add_violated_cliques(graph, meter);
            if cuts == 0 && has_stalled && round > 0 {
                return;
            }
        }
    }

    /// Takes some steps of the primal-dual method with the cliques that there are.
    fn descend(&mut self, enough: usize, meter: &mut Meter) {
        let count = self.shares.len();
        let mut coverage = vec![0.0; count];
        let mut memberships = vec![0.0_f64; count];
        for clique in &self.cliques {
            for &member in &clique.members {
                coverage[member as usize] += clique.weight;
                memberships[member as usize] += 1.0;
            }
        }
        let step_sizes: Vec<f64> = memberships
            .iter()
            .map(|cliques| 1.0 / cliques.max(1.0))
            .collect();
        let visits_per_step = 2 * memberships.iter().sum::<f64>() as usize;
        let nodes_per_step = (visits_per_step / VISITS_PER_NODE) as u64 + 1;

        let mut total_weight: f64 = self.cliques.iter().map(|clique| clique.weight).sum();
        let mut extrapolated = vec![0.0; count];
        for _ in 0..STEPS_BETWEEN_CUTS {
            self.keep_if_lower(total_weight, &coverage);
            if self.bound() <= enough || meter.spend(nodes_per_step) {
                return;
            }
            // The primal step raises the shares of the vertices that are not covered enough.
            for vertex in 0..count {
                let old = self.shares[vertex];
                let new = (old + (1.0 - coverage[vertex]) * step_sizes[vertex]).clamp(0.0, 1.0);
                self.shares[vertex] = new;
                extrapolated[vertex] = 2.0 * new - old;
            }
            total_weight = self.dual_step(&extrapolated, &mut coverage);
        }
    }

    /// Keeps the bound that some weights give, if it is the least so far.
    fn keep_if_lower(&mut self, total_weight: f64, coverage: &[f64]) {
        let lacking: f64 = coverage.iter().map(|total| (1.0 - total).max(0.0)).sum();
        let value = total_weight + lacking;
        if value < self.value {
            self.value = value;
            self.coverage.copy_from_slice(coverage);
        }
    }

    /// Moves weight to the cliques that `shares` overload. It fills `coverage` anew, and returns
    /// the total weight.
    fn dual_step(&mut self, shares: &[f64], coverage: &mut [f64]) -> f64 {
        coverage.fill(0.0);
        let mut total_weight = 0.0;
        for Clique { members, weight } in &mut self.cliques {
            let excess = load(members, shares) - 1.0;
            *weight = (*weight + excess / members.len() as f64).max(0.0);
            if *weight > 0.0 {
                total_weight += *weight;
                for &member in members.iter() {
                    coverage[member as usize] += *weight;
                }
            }
        }
        total_weight
    }

    fn drop_slack_cliques(&mut self) {
        let shares = &self.shares;
        self.cliques
            .retain(|clique| clique.weight > 0.0 || load(&clique.members, shares) > SLACK_LOAD);
    }

    /// Adds cliques of which the fractional answer has too much, and returns how many.
    fn add_violated_cliques(&mut self, graph: &Graph, meter: &mut Meter) -> usize {
        let shares = &self.shares;
        let count_before = self.cliques.len();
        let mut known: foldhash::HashSet<Vec<u32>> = self
            .cliques
            .iter()
            .map(|clique| clique.members.clone())
            .collect();
        let mut finder = CliqueFinder::new(graph);
        let mut in_a_new_clique = VertexSet::new(graph);
        for vertex in graph.vertices() {
            if shares[vertex] <= NEGLIGIBLE_SHARE || in_a_new_clique.contains(vertex) {
                continue;
            }
            let around: f64 = graph.neighbours(vertex).map(|other| shares[other]).sum();
            if shares[vertex] + around <= VIOLATED_LOAD {
                continue;
            }
            let members = finder.grow(vertex, shares);
            if load(&members, shares) > VIOLATED_LOAD && known.insert(members.clone()) {
                for &member in &members {
                    in_a_new_clique.insert(member as usize);
                }
                self.cliques.push(Clique {
                    members,
                    weight: 0.0,
                });
            }
            let visits = take(&mut finder.visits);
            if meter.spend((visits / VISITS_PER_NODE) as u64 + 1) {
                break;
            }
        }
        self.cliques.len() - count_before
    }
}

fn load(members: &[u32], shares: &[f64]) -> f64 {
    members.iter().map(|&member| shares[member as usize]).sum()
}

/// A greedy search for maximal cliques.
struct CliqueFinder<'a> {
    graph: &'a Graph,
    /// The neighbours of the clique's newest member.
    adjacent: VertexSet,
    /// The visits to neighbours that the meter has not been told of.
    visits: usize,
}

impl<'a> CliqueFinder<'a> {
    fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            adjacent: VertexSet::new(graph),
            visits: 0,
        }
    }

    /// A maximal clique around a vertex, in order. It takes those of the highest priority first.
    fn grow(&mut self, vertex: Vertex, priorities: &[f64]) -> Vec<u32> {
        let by_priority =
            |one: &&Vertex, other: &&Vertex| priorities[**one].total_cmp(&priorities[**other]);
        let mut members = vec![vertex as u32];
        let mut candidates: Vec<Vertex> = self.graph.neighbours(vertex).collect();
        while let Some(&next) = candidates.iter().max_by(by_priority) {
            members.push(next as u32);
            self.adjacent.clear();
            for other in self.graph.neighbours(next) {
                self.adjacent.insert(other);
            }
            self.visits += self.graph.degree(next) + 2 * candidates.len();
            candidates.retain(|&candidate| self.adjacent.contains(candidate));
        }
        members.sort_unstable();
        members
    }
}
