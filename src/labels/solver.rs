//! The solver: it reduces the conflict graph, and then gives each open part more and more effort, in rounds.

use fastrand::Rng;

use super::anneal::{anneal, merge};
use super::exact::{Exact, Unfinished};
use super::graph::{Graph, Vertex};
use super::places::Places;
use super::reduce::{LOOKS_PER_NODE, reduce};
use super::relaxation::Relaxation;
use super::{Area, Corner, Map, Placing};
use crate::budget::{Budget, Meter};

/// It bounds the memory. A map with more conflicts keeps the greedy's answer.
const MOST_EDGES: usize = 40_000_000;
const FIRST_SWEEPS: usize = 24;
/// A part is proven, or its bound lowered, once in so many rounds.
const ROUNDS_PER_PROOF: usize = 6;
/// Branching is tried only where the bound is at most this far above the answer.
const WIDEST_GAP: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Solution {
    pub placing: Placing,
    /// No legal answer that keeps the pins has more labels.
    pub bound: usize,
}

impl Solution {
    pub fn count(&self) -> usize {
        self.placing.iter().flatten().count()
    }

    pub fn is_optimal(&self) -> bool {
        self.count() == self.bound
    }
}

struct Part {
    graph: Graph,
    best: Vec<Vertex>,
    bound: usize,
    relaxation: Option<Relaxation>,
    /// The nodes that the local search has had since the last attempt at a proof.
    searched: u64,
}

impl Part {
    fn is_open(&self) -> bool {
        self.best.len() < self.bound
    }

    /// In turn it starts afresh, which may find quite another layout, and reworks the best answer, hot and then warm.
    fn improve(&mut self, round: usize, sweeps: usize, rng: &mut Rng, meter: &mut Meter) {
        let (first, heat) = [(&[][..], 0.3), (&self.best, 0.3), (&self.best, 0.03)][round % 3];
        let start = meter.nodes;
        let found = anneal(&self.graph, first, (heat, sweeps), self.bound, rng, meter);
        self.best = merge(&self.graph, &self.best, &found);
        self.searched += meter.nodes - start;
    }

    /// Lowers the bound, with work in step with the local search's, and may raise the answer on the way.
    fn prove(&mut self, meter: &mut Meter) {
        let nodes = std::mem::take(&mut self.searched);
        let (relaxation, last_node) = (
            self.relaxation
                .get_or_insert_with(|| Relaxation::new(&self.graph)),
            meter.nodes + nodes / 8,
        );
        let is_near = |relaxation: &Relaxation| relaxation.bound() <= self.best.len() + WIDEST_GAP;
        for _ in 0..8 {
            relaxation.tighten(&self.graph, self.best.len(), 2, meter);
            if relaxation.bound() == self.best.len()
                || meter.nodes > last_node && !is_near(relaxation)
            {
                break;
            }
        }
        self.bound = self.bound.min(relaxation.bound());
        if is_near(relaxation) {
            match Exact::new(meter, 3 * nodes).connected(
                &self.graph,
                relaxation,
                self.best.len() + 1,
                0,
            ) {
                Ok(Some(best)) => (self.bound, self.best) = (best.len(), best),
                Ok(None) => self.bound = self.best.len(),
                Err(Unfinished) => {}
            }
        }
    }
}

/// What an answer should respect, besides the rules.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Wishes {
    /// The places that some labels must have. One that is illegal, or in the way of another, is dropped.
    pub pins: Placing,
    /// An earlier answer's labels. They stay wherever moving them would gain nothing.
    pub earlier: Vec<(Area, Corner)>,
}

/// The best answer that it finds within the budget. `report` hears of the answers on the way.
pub fn solve(
    map: &Map,
    Wishes { pins, earlier }: &Wishes,
    seed: u64,
    budget: Budget,
    report: &mut dyn FnMut(&Solution),
) -> Solution {
    let (places, mut meter, mut rng) = (Places::of(map), Meter::new(budget), Rng::with_seed(seed));
    let mut alive = vec![true; places.all.len()];
    let is_pinned =
        |&place: &usize| pins.get(places.all[place].city) == Some(&Some(places.all[place].corner));
    let pinned = places.take((0..places.all.len()).filter(is_pinned), &mut alive);
    let mut chosen = places.take(
        places.among(earlier).chain(places.in_greedy_order()),
        &mut alive.clone(),
    );
    let placing =
        |chosen: &[usize]| places.placing(map.cities.len(), pinned.iter().chain(chosen).copied());
    let bound =
        pinned.len() + cities_among(&places, (0..alive.len()).filter(|&place| alive[place]));
    let mut solution = Solution {
        placing: placing(&chosen),
        bound,
    };
    report(&solution);

    meter.allow_until(1.0);
    let Some(graph) = conflict_graph(&places, &mut meter) else {
        return solution;
    };
    meter.allow_until(meter.used().midpoint(1.0));
    let taken = reduce(&graph, &mut alive, &mut meter);
    let part = |graph: Graph| Part {
        bound: cities_among(&places, graph.names.iter().copied()),
        graph,
        best: Vec::new(),
        relaxation: None,
        searched: 0,
    };
    let mut parts: Vec<Part> = graph.parts(&alive).into_iter().map(part).collect();
    let mut record = None;

    meter.allow_until(1.0);
    for (round, sweeps) in std::iter::successors(Some(FIRST_SWEEPS), |sweeps| {
        Some(sweeps.saturating_add(sweeps / 8 + 2))
    })
    .enumerate()
    {
        for part in parts.iter_mut().filter(|part| part.is_open()) {
            if round == 0 || !meter.is_spent() {
                part.improve(round, sweeps, &mut rng, &mut meter);
            }
            if round % ROUNDS_PER_PROOF == 1 && part.is_open() && !meter.is_spent() {
                part.prove(&mut meter);
            }
        }
        let (count, bound) = parts
            .iter()
            .fold((0, pinned.len() + taken.len()), |(count, bound), part| {
                (count + part.best.len(), bound + part.bound)
            });
        let before = (chosen.len(), solution.bound);
        if record.replace(count) < Some(count) {
            let found = parts
                .iter()
                .flat_map(|part| part.best.iter().map(|&vertex| part.graph.names[vertex]));
            chosen = merge(
                &graph,
                &Vec::from_iter(found.chain(taken.iter().copied())),
                &chosen,
            );
            solution.placing = placing(&chosen);
        }
        solution.bound = solution.bound.min(bound);
        if solution.is_optimal() || meter.tick() {
            break;
        }
        if (chosen.len(), solution.bound) != before {
            report(&solution);
        }
    }
    solution
}

/// The places are in order.
fn cities_among(places: &Places, some: impl Iterator<Item = usize>) -> usize {
    let mut last = None;
    some.map(|place| places.all[place].city)
        .filter(|&city| last.replace(city) != Some(city))
        .count()
}

fn conflict_graph(places: &Places, meter: &mut Meter) -> Option<Graph> {
    let mut graph = Graph::default();
    for place in 0..places.all.len() {
        graph.push(place, places.conflicts(place));
        if graph.edges() > MOST_EDGES
            || meter.spend(2 + (4 * graph.neighbours(place).len() / LOOKS_PER_NODE) as u64)
        {
            return None;
        }
    }
    Some(graph)
}
