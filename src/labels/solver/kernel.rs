//! What the reductions leave: connected components, each with its best answer and its bound.

use std::mem::take;

use fastrand::Rng;

use super::anneal::{Schedule, anneal, merge};
use super::branch_and_bound::{BranchAndBound, Unfinished};
use super::graph::{Graph, Vertex};
use super::reduce::reduce;
use super::relaxation::Relaxation;
use crate::labels::Weight;
use crate::labels::places::Places;
use crate::search::budget::Meter;

/// The heats at which annealing starts.
const HOT: f64 = 0.3;
const WARM: f64 = 0.03;

/// A component is proven, or its bound lowered, once in so many rounds.
const ROUNDS_PER_PROOF: usize = 6;
const MAX_TIGHTENINGS: usize = 8;
const ROUNDS_PER_TIGHTENING: usize = 2;
/// While the gap is wide, tightening gets one node for so many of the local search's. With
/// weights it gets as many, since the local search then follows its fractional answer.
const SEARCH_NODES_PER_TIGHTENING_NODE: u64 = 8;
const BRANCHING_NODES_PER_SEARCH_NODE: u64 = 3;
/// Branching is tried only where the bound is at most this far above the answer, or as far as a
/// middling label weighs.
const WIDEST_GAP: Weight = 6;

/// The problem as the reductions leave it, without the pins.
pub(super) struct Kernel {
    /// The places that the reductions have put in the answer.
    taken: Vec<usize>,
    weight_taken: Weight,
    components: Vec<Component>,
}

impl Kernel {
    pub fn new(places: &Places, graph: &Graph, mut alive: Vec<bool>, meter: &mut Meter) -> Self {
        let taken = reduce(graph, &mut alive, meter);
        let graphs = graph.components(&alive).into_iter();
        let components = graphs.map(|graph| Component::new(graph, places)).collect();
        Self {
            weight_taken: graph.weight_of(&taken),
            taken,
            components,
        }
    }

    pub fn run_round(&mut self, round: usize, sweeps: usize, rng: &mut Rng, meter: &mut Meter) {
        for component in &mut self.components {
            // The first round gives every component an answer, even with no budget left.
            if component.is_open() && (round == 0 || !meter.is_spent()) {
                component.improve(round, sweeps, rng, meter);
            }
            if round % ROUNDS_PER_PROOF == 1 && component.is_open() && !meter.is_spent() {
                component.prove(meter);
            }
        }
    }

    pub fn weight(&self) -> Weight {
        let weights = self.components.iter().map(Component::weight);
        self.weight_taken + weights.sum::<Weight>()
    }

    pub fn bound(&self) -> Weight {
        let bounds = self.components.iter().map(|component| component.bound);
        self.weight_taken + bounds.sum::<Weight>()
    }

    pub fn best_places(&self) -> Vec<usize> {
        let mut places = Vec::new();
        for Component { graph, best, .. } in &self.components {
            places.extend(best.iter().map(|&vertex| graph.origins[vertex]));
        }
        places.extend(&self.taken);
        places
    }
}

/// The kinds of run that the annealing makes.
#[derive(Clone, Copy)]
enum Run {
    /// It starts afresh, and may find quite another layout.
    Fresh,
    /// These two rework the best answer.
    Hot,
    Warm,
}

impl Run {
    const IN_TURN: [Self; 3] = [Self::Fresh, Self::Hot, Self::Warm];
}

/// A connected component of the kernel, which is solved apart from the others.
struct Component {
    graph: Graph,
    best: Vec<Vertex>,
    bound: Weight,
    median_weight: Weight,
    greatest_weight: Weight,
    /// It is made for the first attempt at a proof.
    relaxation: Option<Relaxation>,
    /// The nodes that the local search has had since the last attempt at a proof.
    search_nodes: u64,
}

impl Component {
    fn new(graph: Graph, places: &Places) -> Self {
        Self {
            bound: places.weight_of_features(graph.origins.iter().copied()),
            median_weight: graph.median_weight(),
            greatest_weight: graph.weights.iter().copied().max().unwrap_or(1),
            graph,
            best: Vec::new(),
            relaxation: None,
            search_nodes: 0,
        }
    }

    fn weight(&self) -> Weight {
        self.graph.weight_of(&self.best)
    }

    fn is_open(&self) -> bool {
        self.weight() < self.bound
    }

    /// Where no point has a priority, every weight is 1.
    fn is_weighted(&self) -> bool {
        self.greatest_weight > 1
    }

    /// With weights, annealing seldom finds the best places for the heavy labels, and the
    /// relaxation nearly always does. So most runs then start from its favourites, and tolerate too
    /// little loss to move a heavy label far.
    fn improve(&mut self, round: usize, sweeps: usize, rng: &mut Rng, meter: &mut Meter) {
        let run = Run::IN_TURN[round % Run::IN_TURN.len()];
        let guide = self.relaxation.as_ref().filter(|_| self.is_weighted());
        let (start, greatest_loss) = match (run, guide) {
            (Run::Fresh | Run::Warm, Some(guide)) => (guide.favourites(rng), self.median_weight),
            (Run::Fresh, None) => (Vec::new(), self.greatest_weight),
            (Run::Hot, _) | (Run::Warm, None) => (self.best.clone(), self.greatest_weight),
        };
        let heat = match run {
            Run::Fresh | Run::Hot => HOT,
            Run::Warm => WARM,
        };
        let schedule = Schedule {
            heat,
            greatest_loss,
            sweeps,
        };
        let nodes_before = meter.nodes;
        let found = anneal(&self.graph, &start, schedule, self.bound, rng, meter);
        self.best = merge(&self.graph, &self.best, &found);
        self.search_nodes += meter.nodes - nodes_before;
    }

    /// Lowers the bound, with work in step with the local search's, and may raise the answer on
    /// the way.
    fn prove(&mut self, meter: &mut Meter) {
        let search_nodes = take(&mut self.search_nodes);
        let weight = self.weight();
        let widest_gap = WIDEST_GAP.max(self.median_weight);
        let is_gap_narrow = |relaxation: &Relaxation| relaxation.bound() <= weight + widest_gap;
        let nodes_to_tighten = if self.is_weighted() {
            search_nodes
        } else {
            search_nodes / SEARCH_NODES_PER_TIGHTENING_NODE
        };
        let relaxation = self
            .relaxation
            .get_or_insert_with(|| Relaxation::new(&self.graph));

        let last_node = meter.nodes + nodes_to_tighten;
        for _ in 0..MAX_TIGHTENINGS {
            relaxation.tighten(&self.graph, weight, ROUNDS_PER_TIGHTENING, meter);
            let is_proven = relaxation.bound() == weight;
            if is_proven || (meter.nodes > last_node && !is_gap_narrow(relaxation)) {
                break;
            }
        }
        self.bound = self.bound.min(relaxation.bound());
        if !is_gap_narrow(relaxation) {
            return;
        }

        let mut search = BranchAndBound::new(meter, BRANCHING_NODES_PER_SEARCH_NODE * search_nodes);
        match search.solve(&self.graph, relaxation, weight + 1) {
            Ok(Some(heaviest)) => {
                self.bound = self.graph.weight_of(&heaviest);
                self.best = heaviest;
            }
            Ok(None) => self.bound = weight,
            Err(Unfinished) => {}
        }
    }
}
