//! The solver. It reduces the conflict graph, and then gives each open component more and more
//! effort, in rounds. Wherever it stops, its answer is legal and its bound is sound.

use std::mem::take;

use fastrand::Rng;

use super::anneal::{Schedule, anneal, merge};
use super::branch_and_bound::{BranchAndBound, Unfinished};
use super::graph::{Graph, VISITS_PER_NODE, Vertex};
use super::places::Places;
use super::reduce::reduce;
use super::relaxation::Relaxation;
use super::{Area, Corner, Map, Placing};
use crate::budget::{Budget, Meter};

/// This bounds the memory. A map with more conflicts keeps the greedy's answer.
const MAX_TOTAL_DEGREE: usize = 40_000_000;
/// What a search of the spatial index costs, and what each conflict that it finds adds.
const NODES_PER_QUERY: u64 = 2;
const VISITS_PER_CONFLICT: usize = 4;

const FIRST_SWEEPS: usize = 24;
/// The heats at which annealing starts.
const HOT: f64 = 0.3;
const WARM: f64 = 0.03;

/// A component is proven, or its bound lowered, once in so many rounds.
const ROUNDS_PER_PROOF: usize = 6;
const MAX_TIGHTENINGS: usize = 8;
const ROUNDS_PER_TIGHTENING: usize = 2;
/// While the gap is wide, tightening gets one node for so many of the local search's.
const SEARCH_NODES_PER_TIGHTENING_NODE: u64 = 8;
const BRANCHING_NODES_PER_SEARCH_NODE: u64 = 3;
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

/// What an answer should respect, besides the rules.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct SolveOptions {
    /// The places that some labels must have. One that is illegal, or in the way of another, is
    /// dropped.
    pub pins: Placing,
    /// An earlier answer's labels. They stay wherever moving them would gain nothing.
    pub earlier: Vec<(Area, Corner)>,
}

/// The best answer that it finds within the budget. `report` hears of the answers on the way.
pub fn solve(
    map: &Map,
    options: &SolveOptions,
    seed: u64,
    budget: Budget,
    report: &mut dyn FnMut(&Solution),
) -> Solution {
    let places = Places::of(map);
    let mut meter = Meter::new(budget);
    let mut rng = Rng::with_seed(seed);

    let mut alive = vec![true; places.all.len()];
    let pinned = places.take(places.pinned_by(&options.pins), &mut alive);
    let placing_of = |chosen: &[usize]| {
        let taken = pinned.iter().chain(chosen).copied();
        places.placing(map.cities.len(), taken)
    };
    let earlier = places.matching(&options.earlier);
    let mut chosen = places.take(earlier.chain(places.in_greedy_order()), &mut alive.clone());
    let open_places = (0..alive.len()).filter(|&place| alive[place]);
    let mut solution = Solution {
        placing: placing_of(&chosen),
        bound: pinned.len() + places.count_cities(open_places),
    };
    report(&solution);

    meter.allow_until(1.0);
    let Some(graph) = conflict_graph(&places, &mut meter) else {
        return solution;
    };
    // The reductions may take half of what is left.
    meter.allow_until(meter.used().midpoint(1.0));
    let mut kernel = Kernel::new(&places, &graph, alive, &mut meter);

    meter.allow_until(1.0);
    let mut sweeps = FIRST_SWEEPS;
    let mut previous_count = 0;
    for round in 0.. {
        kernel.run_round(round, sweeps, &mut rng, &mut meter);
        let chosen_before = chosen.len();
        let bound_before = solution.bound;
        let count = kernel.count();
        if round == 0 || count > previous_count {
            chosen = merge(&graph, &kernel.best_places(), &chosen);
            solution.placing = placing_of(&chosen);
        }
        previous_count = count;
        solution.bound = solution.bound.min(pinned.len() + kernel.bound());
        if solution.is_optimal() || meter.tick() {
            break;
        }
        if chosen.len() != chosen_before || solution.bound != bound_before {
            report(&solution);
        }
        // Each round is about an eighth longer than the last.
        sweeps = sweeps.saturating_add(sweeps / 8 + 2);
    }
    solution
}

/// A vertex for each place. It is `None` if the graph outgrows the memory or the budget.
fn conflict_graph(places: &Places, meter: &mut Meter) -> Option<Graph> {
    let mut graph = Graph::default();
    for place in 0..places.all.len() {
        graph.push(place, places.conflicts(place));
        let visits = VISITS_PER_CONFLICT * graph.degree(place);
        let nodes = NODES_PER_QUERY + (visits / VISITS_PER_NODE) as u64;
        if graph.total_degree() > MAX_TOTAL_DEGREE || meter.spend(nodes) {
            return None;
        }
    }
    Some(graph)
}

/// The problem as the reductions leave it, without the pins.
struct Kernel {
    /// The places that the reductions have put in the answer.
    taken: Vec<usize>,
    components: Vec<Component>,
}

impl Kernel {
    fn new(places: &Places, graph: &Graph, mut alive: Vec<bool>, meter: &mut Meter) -> Self {
        let taken = reduce(graph, &mut alive, meter);
        let graphs = graph.components(&alive).into_iter();
        let components = graphs.map(|graph| Component::new(graph, places)).collect();
        Self { taken, components }
    }

    fn run_round(&mut self, round: usize, sweeps: usize, rng: &mut Rng, meter: &mut Meter) {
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

    fn count(&self) -> usize {
        let counts = self.components.iter().map(|component| component.best.len());
        self.taken.len() + counts.sum::<usize>()
    }

    fn bound(&self) -> usize {
        let bounds = self.components.iter().map(|component| component.bound);
        self.taken.len() + bounds.sum::<usize>()
    }

    fn best_places(&self) -> Vec<usize> {
        let mut places = Vec::new();
        for Component { graph, best, .. } in &self.components {
            places.extend(best.iter().map(|&vertex| graph.origins[vertex]));
        }
        places.extend(&self.taken);
        places
    }
}

/// A connected component of the kernel, which is solved apart from the others.
struct Component {
    graph: Graph,
    best: Vec<Vertex>,
    bound: usize,
    /// It is made for the first attempt at a proof.
    relaxation: Option<Relaxation>,
    /// The nodes that the local search has had since the last attempt at a proof.
    search_nodes: u64,
}

impl Component {
    fn new(graph: Graph, places: &Places) -> Self {
        Self {
            bound: places.count_cities(graph.origins.iter().copied()),
            graph,
            best: Vec::new(),
            relaxation: None,
            search_nodes: 0,
        }
    }

    fn is_open(&self) -> bool {
        self.best.len() < self.bound
    }

    /// In turn it starts afresh, which may find quite another layout, and reworks the best answer,
    /// hot and then warm.
    fn improve(&mut self, round: usize, sweeps: usize, rng: &mut Rng, meter: &mut Meter) {
        let start: &[Vertex] = match round % 3 {
            0 => &[],
            _ => &self.best,
        };
        let heat = if round % 3 == 2 { WARM } else { HOT };
        let schedule = Schedule { heat, sweeps };
        let nodes_before = meter.nodes;
        let found = anneal(&self.graph, start, schedule, self.bound, rng, meter);
        self.best = merge(&self.graph, &self.best, &found);
        self.search_nodes += meter.nodes - nodes_before;
    }

    /// Lowers the bound, with work in step with the local search's, and may raise the answer on
    /// the way.
    fn prove(&mut self, meter: &mut Meter) {
        let search_nodes = take(&mut self.search_nodes);
        let count = self.best.len();
        let is_gap_narrow = |relaxation: &Relaxation| relaxation.bound() <= count + WIDEST_GAP;
        let relaxation = self
            .relaxation
            .get_or_insert_with(|| Relaxation::new(&self.graph));

        let last_node = meter.nodes + search_nodes / SEARCH_NODES_PER_TIGHTENING_NODE;
        for _ in 0..MAX_TIGHTENINGS {
            relaxation.tighten(&self.graph, count, ROUNDS_PER_TIGHTENING, meter);
            let is_proven = relaxation.bound() == count;
            if is_proven || (meter.nodes > last_node && !is_gap_narrow(relaxation)) {
                break;
            }
        }
        self.bound = self.bound.min(relaxation.bound());
        if !is_gap_narrow(relaxation) {
            return;
        }

        let mut search = BranchAndBound::new(meter, BRANCHING_NODES_PER_SEARCH_NODE * search_nodes);
        match search.solve(&self.graph, relaxation, count + 1) {
            Ok(Some(largest)) => {
                self.bound = largest.len();
                self.best = largest;
            }
            Ok(None) => self.bound = count,
            Err(Unfinished) => {}
        }
    }
}
