//! The solver. It reduces the conflict graph, and then gives each open component more and more
//! effort, in rounds. Wherever it stops, its answer is legal and its bound is sound.

mod anneal;
mod branch_and_bound;
mod graph;
mod kernel;
mod leaders;
mod reduce;
mod relaxation;
mod scout;
#[cfg(test)]
mod tests;
mod tidy;

use fastrand::Rng;

use super::deadline::Deadline;
use super::places::{Dots, Places};
use super::{Convention, Instance, Solution, SolveOptions, Weight};
use crate::search::budget::{Budget, Meter};
use anneal::merge;
use graph::{Graph, NewVertex, VISITS_PER_NODE};
use kernel::Kernel;
use scout::scout;
use tidy::tidy;

/// This bounds the memory. A map with more conflicts keeps the greedy's answer.
const MAX_TOTAL_DEGREE: usize = 40_000_000;
/// What a search of the spatial index costs, and what each conflict that it finds adds.
const NODES_PER_QUERY: u64 = 2;
const VISITS_PER_CONFLICT: usize = 4;

/// The share of the time that scouting leaves, after which no more legal places are sought.
const PLACES_DEADLINE: f64 = 0.5;
/// The share of the budget that the search for leaders may take.
const SCOUTING_SHARE: f64 = 0.7;
const FIRST_SWEEPS: usize = 24;

/// The best answer that it finds within the budget. `report` hears of the answers on the way.
pub fn solve(
    instance: &Instance,
    options: &SolveOptions,
    seed: u64,
    budget: Budget,
    report: &mut dyn FnMut(&Solution),
) -> Solution {
    let has_preferences = instance.convention == Convention::Cartography;
    let mut meter = Meter::new(budget);
    let mut rng = Rng::with_seed(seed);
    let dots = Dots::of(instance);
    let scouted = scout(&dots, options, SCOUTING_SHARE, &mut rng, &mut meter);
    let mut deadline = Deadline::new(
        budget.clock,
        PLACES_DEADLINE + (1.0 - PLACES_DEADLINE) * meter.used(),
    );
    let places = Places::of(&dots, &options.pins, &scouted, &mut deadline);

    let mut open = vec![true; places.all.len()];
    let pins = places.asked_by(&options.pins);
    let pinned = places.take(pins, &mut open, &mut Deadline::never());
    // The search leaves these alone, so every bound counts them whole.
    let weight_apart = places.weight_skipped + places.weight_of_features(pinned.iter().copied());
    let solution_of = |chosen: &[usize], bound: Weight| {
        let taken = pinned.iter().chain(chosen).copied();
        let weight = taken.clone().map(|place| places.weight(place)).sum();
        let placing = places.placing(taken);
        // The bound is for the leaders that were tried, and others might have made room for these.
        let features = instance.features.iter().zip(&placing);
        let left_out =
            features.filter(|(feature, position)| feature.may_be_led() && position.is_none());
        let weight_left_out: Weight = left_out.map(|(feature, _)| feature.weight).sum();
        Solution {
            weight,
            bound: bound.max(weight + weight_left_out),
            placing,
        }
    };

    let greedy_order = places.in_greedy_order();
    let earlier = places.matching(&options.earlier);
    let scouted = places.asked_by(&scouted).into_iter();
    let wanted = scouted.chain(earlier).chain(greedy_order.iter().copied());
    let mut deadline = Deadline::new(budget.clock, 1.0);
    let mut chosen = places.take(wanted, &mut open.clone(), &mut deadline);
    // The greedy's own labels are in their best places already.
    if has_preferences && !options.earlier.is_empty() && !deadline.has_passed() {
        let conflicts = |place| places.conflicts(place);
        tidy(&places, &open, conflicts, &mut chosen, &[]);
    }
    let weight_open = places.weight_of_features((0..open.len()).filter(|&place| open[place]));
    let mut bound = weight_apart + weight_open;
    let mut solution = solution_of(&chosen, bound);
    report(&solution);

    meter.allow_until(1.0);
    let Some(graph) = conflict_graph(&places, &mut meter) else {
        return solution;
    };
    // The reductions may take half of what is left.
    meter.allow_until(meter.used().midpoint(1.0));
    let mut kernel = Kernel::new(&places, &graph, open.clone(), &mut meter);

    meter.allow_until(1.0);
    let mut sweeps = FIRST_SWEEPS;
    let mut previous_weight = 0;
    for round in 0.. {
        kernel.run_round(round, sweeps, &mut rng, &mut meter);
        let weight_before = solution.weight;
        let bound_before = bound;
        bound = bound.min(weight_apart + kernel.bound());
        let is_better = round == 0 || kernel.weight() > previous_weight;
        if is_better {
            chosen = merge(&graph, &kernel.best_places(), &chosen);
            if has_preferences {
                let conflicts = |place| graph.neighbours(place);
                tidy(&places, &open, conflicts, &mut chosen, &greedy_order);
            }
        }
        if is_better || bound < bound_before {
            solution = solution_of(&chosen, bound);
        }
        previous_weight = kernel.weight();
        let is_settled = kernel.weight() == kernel.bound();
        if solution.weight == bound || is_settled || meter.tick() {
            break;
        }
        if solution.weight != weight_before || bound != bound_before {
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
        let vertex = NewVertex {
            origin: place,
            weight: places.weight(place),
            is_sibling_of_previous: places.siblings(place).start < place,
        };
        graph.push(vertex, places.conflicts(place));
        let visits = VISITS_PER_CONFLICT * graph.degree(place);
        let nodes = NODES_PER_QUERY + (visits / VISITS_PER_NODE) as u64;
        if graph.total_degree() > MAX_TOTAL_DEGREE || meter.spend(nodes) {
            return None;
        }
    }
    Some(graph)
}
