//! The upper bound. An answer has at most one vertex of each clique, so any weights on cliques that give each vertex
//! a total of 1 add up to a bound. A vertex that gets less adds what it lacks, so the bound is sound for any weights.
//!
//! Good weights come from the linear programme, solved by the primal-dual method of Chambolle and Pock.

use super::graph::{Graph, Marks, Vertex};
use super::reduce::LOOKS_PER_NODE;
use crate::budget::Meter;

const STEPS_BETWEEN_CUTS: usize = 40;
/// Far more than all the rounding in a sum of weights.
const ROUNDING: f64 = 1e-6;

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
    /// The least bound so far, and each vertex's total weight when that was found.
    value: f64,
    totals: Vec<f64>,
}

impl Relaxation {
    /// It starts from a partition into cliques.
    pub fn new(graph: &Graph) -> Self {
        let (count, mut marks) = (graph.vertices().len(), Marks::new(graph));
        let (mut uncovered, mut cliques) = (vec![1.0; count], Vec::new());
        for vertex in graph.vertices() {
            if uncovered[vertex] > 0.0 {
                let members = clique_around(graph, vertex, &uncovered, &mut marks, &mut 0);
                members
                    .iter()
                    .for_each(|&member| uncovered[member as usize] = 0.0);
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
            totals: vec![1.0; count],
        }
    }

    /// The same cliques and weights, in each of some parts of the graph.
    pub fn split(&self, parts: &[Graph]) -> Vec<Self> {
        let mut homes = vec![None; self.shares.len()];
        let start = |(index, part): (usize, &Graph)| {
            part.vertices()
                .for_each(|vertex| homes[part.names[vertex]] = Some((index, vertex as u32)));
            let shares: Vec<f64> = part.names.iter().map(|&name| self.shares[name]).collect();
            Self {
                cliques: Vec::new(),
                value: shares.len() as f64,
                totals: vec![0.0; shares.len()],
                shares,
            }
        };
        let mut split: Vec<Self> = parts.iter().enumerate().map(start).collect();
        for Clique { members, weight } in &self.cliques {
            let left = members.iter().filter_map(|&member| homes[member as usize]);
            if let Some((part, _)) = left.clone().nth(1) {
                split[part].cliques.push(Clique {
                    members: left.map(|(_, member)| member).collect(),
                    weight: *weight,
                });
            }
        }
        split
    }

    pub fn bound(&self) -> usize {
        (self.value + ROUNDING) as usize
    }

    /// Whether an answer with this vertex is bound to have fewer than `wanted`.
    pub fn rules_out(&self, vertex: Vertex, wanted: usize) -> bool {
        self.value - (self.totals[vertex] - 1.0).max(0.0) + ROUNDING < wanted as f64
    }

    /// Lowers the bound, until it is `enough` or the rounds stop paying.
    pub fn tighten(&mut self, graph: &Graph, enough: usize, rounds: usize, meter: &mut Meter) {
        for round in 0..rounds {
            let before = self.value;
            self.descend(enough, meter);
            if self.bound() <= enough || meter.is_spent() {
                return;
            }
            // At this pace, it would not lose another whole one.
            let stalls = (before - self.value) * 4.0 < self.value.fract();
            if !self.cut(graph, meter) && stalls && round > 0 {
                return;
            }
        }
    }

    fn descend(&mut self, enough: usize, meter: &mut Meter) {
        let count = self.shares.len();
        let (mut totals, mut degrees, mut ahead) =
            (vec![0.0; count], vec![0.0_f64; count], vec![0.0; count]);
        let mut weights: f64 = self.cliques.iter().map(|clique| clique.weight).sum();
        for clique in &self.cliques {
            for &member in &clique.members {
                totals[member as usize] += clique.weight;
                degrees[member as usize] += 1.0;
            }
        }
        let (looks, paces) = (
            degrees.iter().sum::<f64>() as usize,
            Vec::from_iter(degrees.iter().map(|degree| 1.0 / degree.max(1.0))),
        );
        for _ in 0..STEPS_BETWEEN_CUTS {
            let value = weights
                + totals
                    .iter()
                    .map(|total| (1.0 - total).max(0.0))
                    .sum::<f64>();
            if value < self.value {
                self.value = value;
                self.totals.copy_from_slice(&totals);
            }
            if self.bound() <= enough || meter.spend((2 * looks / LOOKS_PER_NODE) as u64 + 1) {
                return;
            }
            for vertex in 0..count {
                let share =
                    (self.shares[vertex] + (1.0 - totals[vertex]) * paces[vertex]).clamp(0.0, 1.0);
                ahead[vertex] = 2.0 * share - std::mem::replace(&mut self.shares[vertex], share);
            }
            totals.fill(0.0);
            weights = 0.0;
            for Clique { members, weight } in &mut self.cliques {
                let excess = members
                    .iter()
                    .map(|&member| ahead[member as usize])
                    .sum::<f64>()
                    - 1.0;
                *weight = (*weight + excess / members.len() as f64).max(0.0);
                if *weight > 0.0 {
                    weights += *weight;
                    members
                        .iter()
                        .for_each(|&member| totals[member as usize] += *weight);
                }
            }
        }
    }

    /// Drops cliques that are idle, adds some of which the fractional answer has too much, and returns whether there were any.
    fn cut(&mut self, graph: &Graph, meter: &mut Meter) -> bool {
        let load = |members: &[u32]| {
            members
                .iter()
                .map(|&member| self.shares[member as usize])
                .sum::<f64>()
        };
        self.cliques
            .retain(|clique| clique.weight > 0.0 || load(&clique.members) > 0.7);
        let mut known: foldhash::HashSet<Vec<u32>> = self
            .cliques
            .iter()
            .map(|clique| clique.members.clone())
            .collect();
        let (before, mut marks, mut served) =
            (self.cliques.len(), Marks::new(graph), Marks::new(graph));
        for vertex in graph
            .vertices()
            .filter(|&vertex| self.shares[vertex] > 0.02)
        {
            let mut looks = 0;
            if served.contains(vertex)
                || self.shares[vertex]
                    + graph
                        .neighbours(vertex)
                        .map(|other| self.shares[other])
                        .sum::<f64>()
                    <= 1.02
            {
                continue;
            }
            let members = clique_around(graph, vertex, &self.shares, &mut marks, &mut looks);
            if load(&members) > 1.02 && known.insert(members.clone()) {
                members
                    .iter()
                    .for_each(|&member| _ = served.insert(member as usize));
                self.cliques.push(Clique {
                    members,
                    weight: 0.0,
                });
            }
            if meter.spend((looks / LOOKS_PER_NODE) as u64 + 1) {
                break;
            }
        }
        self.cliques.len() > before
    }
}

/// A clique that cannot grow, in order. It takes the worthiest vertices first.
fn clique_around(
    graph: &Graph,
    vertex: Vertex,
    worths: &[f64],
    marks: &mut Marks,
    looks: &mut usize,
) -> Vec<u32> {
    let (mut members, mut options) = (
        vec![vertex as u32],
        Vec::from_iter(graph.neighbours(vertex)),
    );
    while let Some(&next) = options
        .iter()
        .max_by(|&&a, &&b| worths[a].total_cmp(&worths[b]))
    {
        members.push(next as u32);
        marks.clear();
        graph
            .neighbours(next)
            .for_each(|other| _ = marks.insert(other));
        *looks += graph.neighbours(next).len() + 2 * options.len();
        options.retain(|&option| marks.contains(option));
    }
    members.sort_unstable();
    members
}
