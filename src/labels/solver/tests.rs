//! The solver with weights, against brute force.
#![cfg(feature = "cli")]

use super::branch_and_bound::BranchAndBound;
use super::graph::Vertex;
use super::relaxation::Relaxation;
use super::*;
use crate::labels::Feature;
use crate::labels::{Area, Line, Placing, Position, greedy, legal_part};

/// A graph of fewer than 32 vertices, with the neighbours of each as a set of bits.
struct SmallGraph {
    neighbours: Vec<u32>,
    weights: Vec<Weight>,
}

impl SmallGraph {
    fn random(heaviest: Weight, rng: &mut Rng) -> Self {
        let count = rng.usize(10..30);
        let mut neighbours = vec![0; count];
        for index in 0..count * rng.usize(2..6) {
            let one = index % count;
            let other = rng.usize(..count);
            if one != other {
                neighbours[one] |= 1 << other;
                neighbours[other] |= 1 << one;
            }
        }
        let weights = (0..count).map(|_| rng.u64(1..=heaviest)).collect();
        Self {
            neighbours,
            weights,
        }
    }

    fn has_edge(&self, one: Vertex, other: Vertex) -> bool {
        self.neighbours[one] & (1 << other) != 0
    }

    fn is_independent(&self, set: &[Vertex]) -> bool {
        set.iter()
            .all(|&one| set.iter().all(|&other| !self.has_edge(one, other)))
    }

    fn to_graph(&self) -> Graph {
        let vertices = 0..self.neighbours.len();
        let mut graph = Graph::default();
        for vertex in vertices.clone() {
            let is_neighbour = |&other: &Vertex| self.has_edge(vertex, other);
            let new = NewVertex {
                origin: vertex,
                weight: self.weights[vertex],
                is_sibling_of_previous: false,
            };
            graph.push(new, vertices.clone().filter(is_neighbour));
        }
        graph
    }

    /// The weight of a heaviest independent set among some vertices.
    fn heaviest_among(&self, vertices: u32) -> Weight {
        if vertices == 0 {
            return 0;
        }
        let first = vertices.trailing_zeros() as usize;
        let rest = vertices & !(1 << first);
        let with_first = self.weights[first] + self.heaviest_among(rest & !self.neighbours[first]);
        with_first.max(self.heaviest_among(rest))
    }
}

/// Small maps seldom outlast the reductions, so this tries the bound and the branching on graphs
/// that do.
#[test]
fn branching_finds_the_heaviest_set_in_any_graph() {
    let mut rng = Rng::with_seed(2);
    for heaviest in [1, 4, 10_000].repeat(100) {
        let small = SmallGraph::random(heaviest, &mut rng);
        let graph = small.to_graph();
        let best = small.heaviest_among((1 << graph.vertex_count()) - 1);

        let mut meter = Meter::new(Budget::of_nodes(u64::MAX));
        let mut relaxation = Relaxation::new(&graph);
        relaxation.tighten(&graph, 0, 5, &mut meter);
        assert!(relaxation.bound() >= best);

        let mut search = BranchAndBound::new(&mut meter, u64::MAX);
        for wanted in [1, best] {
            let set = search.solve(&graph, &relaxation, wanted).unwrap().unwrap();
            assert_eq!(graph.weight_of(&set), best);
            assert!(small.is_independent(&set));
        }
        assert_eq!(search.solve(&graph, &relaxation, best + 1).unwrap(), None);
    }
}

/// Its weights are all alike, a few alike, or far apart.
fn random_instance(count: usize, side: u32, rng: &mut Rng) -> Instance {
    let heaviest = rng.choice([1, 3, 1000]).unwrap();
    let covers_equals = rng.u8(..4) == 0;
    let feature = |_| Feature {
        x: rng.u32(..side),
        y: rng.u32(..side),
        radius: rng.u32(..2),
        width: rng.u32(3..12),
        height: rng.u32(2..7),
        weight: rng.u64(1..=heaviest),
        reach: 0,
    };
    Instance {
        unit_of_cost: 0,
        line_height: 0,
        spares_dots: false,
        width: side,
        height: side,
        room: Area::new(0, 0, side.into(), side.into()),
        convention: Convention::Cartography,
        covers_equals,
        features: (0..count).map(feature).collect(),
    }
}

/// Whether a label can join a placing, by the rules as the page tells them.
fn fits(instance: &Instance, placing: &Placing, feature: usize, position: Position) -> bool {
    instance.obstacles(feature, position, placing).is_empty()
}

fn is_legal(instance: &Instance, placing: &Placing) -> bool {
    let mut labels = placing.iter().enumerate();
    labels.all(|(feature, position)| {
        position.is_none_or(|position| fits(instance, placing, feature, position))
    })
}

/// Tries every position of each feature from `next` on. Those that have one already are pinned.
fn try_every_place(instance: &Instance, placing: &mut Placing, next: usize, best: &mut Weight) {
    let weight: Weight = instance
        .labelled(placing)
        .map(|(feature, _)| feature.weight)
        .sum();
    *best = weight.max(*best);
    let weight_left: Weight = instance.features[next..]
        .iter()
        .map(|feature| feature.weight)
        .sum();
    if weight + weight_left <= *best {
        return;
    }
    if placing[next].is_none() {
        for position in Position::ALL {
            if fits(instance, placing, next, position) {
                placing[next] = Some(position);
                try_every_place(instance, placing, next + 1, best);
                placing[next] = None;
            }
        }
    }
    try_every_place(instance, placing, next + 1, best);
}

#[test]
fn the_weight_and_the_bound_agree_with_brute_force_with_and_without_a_pin() {
    let mut rng = Rng::with_seed(1);
    let mut beats_the_greedy = 0;
    for round in 0..600 {
        let instance = random_instance(1 + round % 9, rng.u32(10..26), &mut rng);
        let mut wishes = vec![None; instance.features.len()];
        wishes[0] = rng.choice(Position::ALL).filter(|_| round % 2 == 0);
        let pins = legal_part(&instance, &wishes);
        assert_eq!(pins == wishes, is_legal(&instance, &wishes));
        let mut best = 0;
        try_every_place(&instance, &mut pins.clone(), 0, &mut best);

        let mut check = |solution: &Solution| {
            assert!(is_legal(&instance, &solution.placing), "{instance:?}");
            assert!(pins[0].is_none() || solution.placing[0] == pins[0]);
            assert_eq!(
                solution.weight,
                Dots::of(&instance).weight_of(&solution.placing)
            );
            assert!(
                (solution.weight..=solution.bound).contains(&best),
                "{instance:?}"
            );
        };
        let options = SolveOptions {
            pins: wishes,
            earlier: Vec::new(),
        };
        for nodes in [0, 200, u64::MAX] {
            let solution = solve(&instance, &options, 1, Budget::of_nodes(nodes), &mut check);
            check(&solution);
            assert!(solution.is_optimal() || nodes < u64::MAX);
        }
        beats_the_greedy += usize::from(best > Dots::of(&instance).weight_of(&greedy(&instance)));
    }
    assert!(beats_the_greedy > 50, "the instances are too easy");
}

fn solved(instance: &Instance, seed: u64) -> Solution {
    let budget = Budget::of_nodes(3_000_000);
    solve(
        instance,
        &SolveOptions::default(),
        seed,
        budget,
        &mut |_| {},
    )
}

/// These are too large for brute force, and reach the annealing and the branching.
#[test]
fn no_answer_outweighs_the_bound_of_another_run() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..25 {
        let instance = random_instance(70, 60, &mut rng);
        let first = solved(&instance, 1);
        // The same problem, on which the search takes another course.
        let mut scaled = instance.clone();
        for feature in &mut scaled.features {
            feature.weight *= 3;
        }
        scaled.features.reverse();
        let second = solved(&scaled, 2);
        assert!(is_legal(&instance, &first.placing));
        assert!(3 * first.weight <= second.bound && second.weight <= 3 * first.bound);
    }
}

#[test]
fn no_label_could_move_to_a_position_that_is_preferred() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..20 {
        let mut instance = random_instance(40, 70, &mut rng);
        // With equal weights no label covers a dot, so the position alone decides.
        instance
            .features
            .iter_mut()
            .for_each(|feature| feature.weight = 1);
        instance.covers_equals = false;
        let placing = solved(&instance, 1).placing;
        for (feature, &position) in placing.iter().enumerate() {
            let first_free = Position::ALL
                .into_iter()
                .find(|&other| fits(&instance, &placing, feature, other));
            assert_eq!(position, first_free);
        }
    }
}

#[test]
fn a_label_covers_a_lighter_dot_only_if_it_must() {
    let feature = |x, y, weight| Feature {
        x,
        y,
        radius: 0,
        width: 9,
        height: 3,
        weight,
        reach: 0,
    };
    let mut instance = Instance {
        unit_of_cost: 0,
        line_height: 0,
        spares_dots: false,
        width: 60,
        height: 60,
        room: Area::new(0, 0, 60, 60),
        convention: Convention::Cartography,
        covers_equals: false,
        features: vec![feature(30, 30, 100), feature(35, 32, 1)],
    };
    assert_eq!(solved(&instance, 1).placing[0], Some(Position::TopLeft));
    let all_round = [
        (25, 32),
        (25, 28),
        (35, 28),
        (35, 30),
        (25, 30),
        (30, 32),
        (30, 28),
    ];
    instance
        .features
        .extend(all_round.map(|(x, y)| feature(x, y, 1)));
    assert!(solved(&instance, 1).placing[0].is_some());
}

/// Two labels that have leaders are compared point by point, with none of the solver's geometry.
fn assert_leaders_are_clear(instance: &Instance, placing: &Placing) {
    let footprints = Vec::from_iter(
        instance
            .labelled(placing)
            .map(|(feature, position)| feature.footprint_at(position)),
    );
    let ends = |line: Line| [line.from, line.to].map(|end| end.map(f64::from));
    for (index, own) in footprints.iter().enumerate() {
        let Some([from, to]) = own.leader.map(ends) else {
            continue;
        };
        let along = |share: f64| [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]));
        for (_, other) in footprints
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != index)
        {
            let Area {
                left,
                bottom,
                right,
                top,
            } = other.label;
            let is_inside = |[x, y]: [f64; 2]| {
                left as f64 + 1.0 < x
                    && x < right as f64
                    && bottom as f64 + 1.0 < y
                    && y < top as f64
            };
            assert!(
                !(0..200)
                    .map(|step| along(f64::from(step) / 200.0))
                    .any(is_inside)
            );
            if let Some([start, end]) = other.leader.map(ends) {
                let cross = |one: [f64; 2], other: [f64; 2]| one[0] * other[1] - one[1] * other[0];
                let [own_run, other_run, gap] = [[from, to], [start, end], [from, start]]
                    .map(|[a, b]| [b[0] - a[0], b[1] - a[1]]);
                let shares =
                    [other_run, own_run].map(|run| cross(gap, run) / cross(own_run, other_run));
                assert!(!shares.iter().all(|share| (0.0..=1.0).contains(share)));
            }
        }
    }
}

/// Forty points in a huddle, in the middle of a wide frame.
fn huddle(rng: &mut Rng) -> Instance {
    let mut instance = random_instance(40, 12_000, rng);
    instance.unit_of_cost = 1;
    instance.line_height = 140;
    instance.spares_dots = rng.bool();
    for feature in &mut instance.features {
        *feature = Feature {
            x: rng.u32(5700..6300),
            y: rng.u32(5700..6300),
            radius: 20,
            width: rng.u32(300..600),
            height: 140,
            weight: rng.u64(1000..3000),
            reach: 6000,
        };
    }
    instance
}

#[test]
fn leaders_name_a_whole_huddle_and_cross_nothing() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..6 {
        let instance = huddle(&mut rng);
        let solution = solved(&instance, 1);
        assert!(greedy(&instance).iter().flatten().count() < 15);
        assert_eq!(solution.count(), 40);
        assert!(is_legal(&instance, &solution.placing));
        assert_leaders_are_clear(&instance, &solution.placing);
        assert_eq!(
            solution.weight,
            Dots::of(&instance).weight_of(&solution.placing)
        );
    }
}

#[test]
fn a_dragged_label_stays_and_an_answer_that_leaves_a_led_one_out_is_not_optimal() {
    let mut instance = huddle(&mut Rng::with_seed(5));
    instance
        .features
        .iter_mut()
        .for_each(|feature| feature.reach = 100);
    let pin = Some(Position::Dragged([150, 0]));
    let options = SolveOptions {
        pins: vec![pin],
        earlier: Vec::new(),
    };
    let solution = solve(
        &instance,
        &options,
        1,
        Budget::of_nodes(3_000_000),
        &mut |_| {},
    );
    assert_eq!(solution.placing[0], pin);
    assert!(is_legal(&instance, &solution.placing));
    assert!(solution.count() < 40 && !solution.is_optimal());
}

#[test]
fn the_bound_holds_where_a_features_places_differ_in_weight() {
    fn heaviest(places: &Places, open: &[bool]) -> Weight {
        let Some(first) = open.iter().position(|&is_open| is_open) else {
            return 0;
        };
        let mut rest = open.to_vec();
        rest[first] = false;
        let without = heaviest(places, &rest);
        places
            .conflicts(first)
            .for_each(|other| rest[other] = false);
        without.max(places.weight(first) + heaviest(places, &rest))
    }

    let mut rng = Rng::with_seed(6);
    for _ in 0..200 {
        let mut instance = random_instance(6, 22, &mut rng);
        instance.unit_of_cost = 1;
        instance.spares_dots = true;
        instance.covers_equals = true;
        for feature in &mut instance.features {
            feature.weight = rng.u64(8..20);
            feature.reach = 1;
        }
        let places = Places::of(&Dots::of(&instance), &[], &[], &mut Deadline::never());
        let open = vec![true; places.all.len()];
        let mut meter = Meter::new(Budget::of_nodes(u64::MAX));
        let graph = conflict_graph(&places, &mut meter).unwrap();
        let mut kernel = Kernel::new(&places, &graph, open.clone(), &mut meter);
        (0..8).for_each(|round| kernel.run_round(round, 50, &mut rng, &mut meter));
        assert!((kernel.weight()..=kernel.bound()).contains(&heaviest(&places, &open)));
    }
}
