//! The upper bound. An answer has at most one vertex of each clique, so any prices of cliques that
//! cover each vertex's weight add up to a bound. A vertex that gets less adds what it lacks, so the
//! bound is sound for any prices.
//!
//! Good prices come from the linear programme, solved by the primal-dual method of Chambolle and
//! Pock.

use std::cmp::Reverse;
use std::mem::take;

use fastrand::Rng;

use super::graph::{Graph, VISITS_PER_NODE, Vertex, VertexSet};
use crate::labels::Weight;
use crate::search::budget::Meter;

const STEPS_BETWEEN_CUTS: usize = 40;
/// The greater of these is far more than all the rounding in a sum of prices.
const ABSOLUTE_ROUNDING: f64 = 1e-6;
const RELATIVE_ROUNDING: f64 = 1e-10;
/// Tightening has stalled if so many more rounds like the last would not lower the whole bound.
const STALL_ROUNDS: f64 = 4.0;
/// A clique's load is the sum of its members' shares. Above this, the clique is worth adding.
const VIOLATED_LOAD: f64 = 1.02;
/// A clique that has no price is dropped unless its load is above this.
const SLACK_LOAD: f64 = 0.7;
/// No cut is sought around a vertex with only this share.
const NEGLIGIBLE_SHARE: f64 = 0.02;
const SHARE_NOISE: f64 = 0.3;

#[derive(Clone)]
struct Clique {
    members: Vec<u32>,
    price: f64,
    /// The mean weight of its members, which sets the size of the steps that its price takes.
    scale: f64,
}

impl Clique {
    fn new(graph: &Graph, members: Vec<u32>, price: f64) -> Self {
        let weights = members.iter().map(|&member| graph.weights[member as usize]);
        let scale = weights.sum::<Weight>() as f64 / members.len() as f64;
        Self {
            members,
            price,
            scale,
        }
    }
}

#[derive(Clone)]
pub struct Relaxation {
    cliques: Vec<Clique>,
    /// How much of each vertex the fractional answer has.
    pub shares: Vec<f64>,
    /// The least bound so far.
    value: f64,
    /// For each vertex, the total price of its cliques when that bound was found.
    coverage: Vec<f64>,
}

/// Where a vertex has gone when its graph is split.
#[derive(Clone, Copy)]
struct Destination {
    component: usize,
    vertex: u32,
}

impl Relaxation {
    /// Starts from a cover of the graph by cliques, around the heaviest vertices first.
    pub fn new(graph: &Graph) -> Self {
        let weights = Vec::from_iter(graph.weights.iter().map(|&weight| weight as f64));
        let mut heaviest_first = Vec::from_iter(graph.vertices());
        heaviest_first.sort_by_key(|&vertex| Reverse(graph.weights[vertex]));
        let mut finder = CliqueFinder::new(graph);
        let mut uncovered = weights.clone();
        let mut cliques = Vec::new();
        for vertex in heaviest_first {
            let price = uncovered[vertex];
            if price > 0.0 {
                let members = finder.grow(vertex, &uncovered);
                for &member in &members {
                    uncovered[member as usize] = (uncovered[member as usize] - price).max(0.0);
                }
                cliques.push(Clique::new(graph, members, price));
            }
        }
        Self {
            value: cliques.iter().map(|clique| clique.price).sum(),
            cliques,
            shares: vec![0.5; graph.vertex_count()],
            coverage: weights,
        }
    }

    /// The same cliques and prices, in each of some components of the graph.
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
                value: component.total_weight() as f64,
                coverage: vec![0.0; component.vertex_count()],
            });
        }
        for clique in &self.cliques {
            let survivors = clique
                .members
                .iter()
                .filter_map(|&member| destinations[member as usize]);
            // The survivors are neighbours, so they share a component. One alone limits nothing.
            if let Some(second) = survivors.clone().nth(1) {
                relaxations[second.component].cliques.push(Clique {
                    members: survivors.map(|survivor| survivor.vertex).collect(),
                    ..*clique
                });
            }
        }
        relaxations
    }

    fn rounding(&self) -> f64 {
        ABSOLUTE_ROUNDING.max(RELATIVE_ROUNDING * self.value)
    }

    pub fn bound(&self) -> Weight {
        (self.value + self.rounding()) as Weight
    }

    /// Whether an answer with this vertex is bound to weigh less than `wanted`.
    pub fn rules_out(&self, graph: &Graph, vertex: Vertex, wanted: Weight) -> bool {
        let reduced_cost = (self.coverage[vertex] - graph.weights[vertex] as f64).max(0.0);
        self.value - reduced_cost + self.rounding() < wanted as f64
    }

    /// The vertices that the fractional answer has some of, the most favoured last. Each call
    /// shuffles those whose shares are close.
    pub fn favourites(&self, rng: &mut Rng) -> Vec<Vertex> {
        let blur = |share: &f64| share * (1.0 + SHARE_NOISE * rng.f64());
        let shares = Vec::from_iter(self.shares.iter().map(blur));
        let vertices = (0..shares.len()).filter(|&vertex| shares[vertex] > NEGLIGIBLE_SHARE);
        let mut favourites = Vec::from_iter(vertices);
        favourites.sort_by(|&one, &other| shares[one].total_cmp(&shares[other]));
        favourites
    }

    /// Lowers the bound, until it is `enough` or the rounds stop paying.
    pub fn tighten(&mut self, graph: &Graph, enough: Weight, rounds: usize, meter: &mut Meter) {
        for round in 0..rounds {
            let value_before = self.value;
            self.descend(graph, enough, meter);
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
    fn descend(&mut self, graph: &Graph, enough: Weight, meter: &mut Meter) {
        let count = self.shares.len();
        let mut coverage = vec![0.0; count];
        let mut total_scales = vec![0.0_f64; count];
        let mut memberships = 0;
        for clique in &self.cliques {
            for &member in &clique.members {
                coverage[member as usize] += clique.price;
                total_scales[member as usize] += clique.scale;
            }
            memberships += clique.members.len();
        }
        let step_sizes: Vec<f64> = total_scales
            .iter()
            .map(|total| 1.0 / total.max(1.0))
            .collect();
        let visits_per_step = 2 * memberships;
        let nodes_per_step = (visits_per_step / VISITS_PER_NODE) as u64 + 1;

        let mut total_price: f64 = self.cliques.iter().map(|clique| clique.price).sum();
        let mut extrapolated = vec![0.0; count];
        for _ in 0..STEPS_BETWEEN_CUTS {
            self.keep_if_lower(graph, total_price, &coverage);
            if self.bound() <= enough || meter.spend(nodes_per_step) {
                return;
            }
            // The primal step raises the shares of the vertices that are not covered enough.
            for vertex in 0..count {
                let old = self.shares[vertex];
                let lacking = graph.weights[vertex] as f64 - coverage[vertex];
                let new = (old + lacking * step_sizes[vertex]).clamp(0.0, 1.0);
                self.shares[vertex] = new;
                extrapolated[vertex] = 2.0 * new - old;
            }
            total_price = self.dual_step(&extrapolated, &mut coverage);
        }
    }

    /// Keeps the bound that some prices give, if it is the least so far.
    fn keep_if_lower(&mut self, graph: &Graph, total_price: f64, coverage: &[f64]) {
        let lack = |(&weight, total): (&Weight, &f64)| (weight as f64 - total).max(0.0);
        let lacking: f64 = graph.weights.iter().zip(coverage).map(lack).sum();
        let value = total_price + lacking;
        if value < self.value {
            self.value = value;
            self.coverage.copy_from_slice(coverage);
        }
    }

    /// Raises the prices of the cliques that `shares` overload. It fills `coverage` anew, and returns
    /// the total price.
    fn dual_step(&mut self, shares: &[f64], coverage: &mut [f64]) -> f64 {
        coverage.fill(0.0);
        let mut total_price = 0.0;
        for Clique {
            members,
            price,
            scale,
        } in &mut self.cliques
        {
            let excess = load(members, shares) - 1.0;
            *price = (*price + *scale * excess / members.len() as f64).max(0.0);
            if *price > 0.0 {
                total_price += *price;
                for &member in members.iter() {
                    coverage[member as usize] += *price;
                }
            }
        }
        total_price
    }

    fn drop_slack_cliques(&mut self) {
        let shares = &self.shares;
        self.cliques
            .retain(|clique| clique.price > 0.0 || load(&clique.members, shares) > SLACK_LOAD);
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
                self.cliques.push(Clique::new(graph, members, 0.0));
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
