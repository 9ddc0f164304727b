use fastrand::Rng;

use super::check::{Fault, faults};
use super::exact::Exact;
use super::graph::Graph;
use super::relaxation::Relaxation;
use super::*;
use crate::budget::{Budget, Meter};

const SAMPLE: &str = include_str!("../web/static/maps/sample.dat");

fn within(nodes: u64) -> Budget<'static> {
    Budget { nodes, clock: None }
}

fn random_map(cities: usize, size: u32, rng: &mut Rng) -> Map {
    let line = |_| {
        format!(
            "{} {} {} {} {}\n",
            rng.u32(..size),
            rng.u32(..size),
            rng.u32(1..3),
            rng.u32(1..5),
            &"abc"[rng.usize(..3)..]
        )
    };
    Map::read(
        &format!("{cities}\n{}", (0..cities).map(line).collect::<String>()),
        size,
    )
    .unwrap()
}

/// Tries every place of each city from `next` on, and asks the checker.
fn most_by_brute_force(map: &Map, placing: &mut Placing, next: usize, best: &mut usize) {
    let answer = map.answer(placing);
    if answer.count() + placing.len() - next <= *best || !faults(map, &answer).is_empty() {
        return;
    }
    *best = answer.count().max(*best);
    if next < placing.len() {
        let pin = placing[next];
        for corner in Corner::ALL
            .map(Some)
            .into_iter()
            .chain([None])
            .filter(|&corner| pin.is_none() || pin == corner)
        {
            placing[next] = corner;
            most_by_brute_force(map, placing, next + 1, best);
        }
        placing[next] = pin;
    }
}

#[test]
fn the_count_and_the_bound_agree_with_brute_force() {
    let mut rng = Rng::with_seed(1);
    for round in 0..300 {
        let (map, mut best) = (random_map(round % 11, rng.u32(8..20), &mut rng), 0);
        most_by_brute_force(&map, &mut vec![None; map.cities.len()], 0, &mut best);
        for nodes in [0, 100, u64::MAX] {
            let mut check = |solution: &Solution| {
                assert_eq!(faults(&map, &map.answer(&solution.placing)), [], "{map}");
                assert!((solution.count()..=solution.bound).contains(&best), "{map}");
            };
            let solution = solve(&map, &Wishes::default(), 1, within(nodes), &mut check);
            check(&solution);
            assert!(solution.is_optimal() || nodes < u64::MAX);
        }
    }
}

/// Small maps seldom outlast the reductions, so this tries the bound and the branching on graphs that do.
#[test]
fn branching_finds_the_largest_set_in_any_graph() {
    fn largest(neighbours: &[u32], left: u32) -> u32 {
        let Some(&around) = neighbours.get(left.trailing_zeros() as usize) else {
            return 0;
        };
        largest(neighbours, left & (left - 1))
            .max(1 + largest(neighbours, left & (left - 1) & !around))
    }
    let mut rng = Rng::with_seed(2);
    for _ in 0..150 {
        let (count, mut graph) = (rng.usize(10..30), Graph::default());
        let mut neighbours = vec![0_u32; count];
        for (a, b) in (0..count * rng.usize(2..6))
            .map(|index| (index % count, rng.usize(..count)))
            .filter(|(a, b)| a != b)
        {
            (neighbours[a], neighbours[b]) = (neighbours[a] | 1 << b, neighbours[b] | 1 << a);
        }
        (0..count).for_each(|vertex| {
            graph.push(
                vertex,
                (0..count).filter(|other| neighbours[vertex] >> other & 1 == 1),
            )
        });
        let (best, mut meter, mut relaxation) = (
            largest(&neighbours, (1 << count) - 1) as usize,
            Meter::new(within(u64::MAX)),
            Relaxation::new(&graph),
        );
        relaxation.tighten(&graph, 0, 5, &mut meter);
        assert!(relaxation.bound() >= best);
        for wanted in [1, best, best + 1] {
            let found = Exact::new(&mut meter, u64::MAX)
                .connected(&graph, &relaxation, wanted, 0)
                .ok()
                .unwrap();
            assert_eq!(
                found.as_ref().map(Vec::len),
                (wanted <= best).then_some(best)
            );
            assert!(
                found
                    .iter()
                    .flatten()
                    .all(|&a| found.iter().flatten().all(|b| neighbours[a] >> b & 1 == 0))
            );
        }
    }
}

#[test]
fn a_pin_is_kept_and_the_rest_is_best_around_it() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..100 {
        let (map, mut pins, mut best) = (random_map(8, 16, &mut rng), vec![None; 8], 0);
        pins[0] = rng.choice(Corner::ALL);
        let solution = solve(
            &map,
            &Wishes {
                pins: pins.clone(),
                earlier: Vec::new(),
            },
            1,
            within(u64::MAX),
            &mut |_| {},
        );
        if faults(&map, &map.answer(&pins)).is_empty() {
            assert_eq!(solution.placing[0], pins[0]);
        } else {
            pins[0] = None;
        }
        most_by_brute_force(&map, &mut pins, 0, &mut best);
        assert_eq!((solution.count(), solution.bound), (best, best), "{map}");
    }
}

#[test]
fn a_seed_and_a_budget_repeat_a_legal_answer_on_a_crowded_map() {
    let map = random_map(2500, 330, &mut Rng::with_seed(4));
    let [first, again, other] =
        [1, 1, 2].map(|seed| solve(&map, &Wishes::default(), seed, within(150_000), &mut |_| {}));
    assert_eq!(faults(&map, &map.answer(&first.placing)), []);
    assert!(
        first == again && first != other && first.count() > greedy(&map).iter().flatten().count()
    );
}

#[test]
fn labels_stay_where_moving_them_gains_nothing() {
    let map = random_map(300, 120, &mut Rng::with_seed(5));
    let first = solve(&map, &Wishes::default(), 1, within(u64::MAX), &mut |_| {});
    let wishes = Wishes {
        pins: Vec::new(),
        earlier: map.labels(&first.placing),
    };
    let again = solve(&map, &wishes, 2, within(u64::MAX), &mut |_| {});
    assert_eq!(again, first);
}

#[test]
fn cities_on_one_cell_have_four_labels_at_most() {
    let map = Map::read(&format!("200\n{}", "50 50 1 2 Same\n".repeat(200)), 100).unwrap();
    let solution = solve(&map, &Wishes::default(), 1, within(3_000_000), &mut |_| {});
    assert_eq!((solution.count(), solution.bound), (4, 4));
}

#[test]
fn south_africa_has_its_known_counts() {
    let map = Map::read(
        include_str!("../web/static/maps/south-africa.dat"),
        DEFAULT_SIZE,
    )
    .unwrap();
    let solution = solve(&map, &Wishes::default(), 1, within(10_000_000), &mut |_| {});
    assert_eq!(
        (
            map.answer(&greedy(&map)).count(),
            solution.count(),
            solution.bound
        ),
        (584, 657, 657)
    );
}

#[test]
fn the_checker_names_each_broken_rule() {
    let map = Map::read(SAMPLE, DEFAULT_SIZE).unwrap();
    for (answer, expected) in [
        ("1 4\n0 0\n8 2", &[][..]),
        ("1 5\n-1 -1\n-1 -1", &[Fault::Adrift(0)]),
        ("-6 4\n-1 -1\n-1 -1", &[Fault::OffMap(0)]),
        ("1 4\n-1 -1\n1 5", &[Fault::Overlap(0, 2)]),
        ("-1 -1\n-1 -1\n1 2", &[Fault::Covers(2, 1)]),
        (
            "-1 -1\n6 1\n-1 -1",
            &[Fault::Adrift(1), Fault::Covers(1, 1)],
        ),
    ] {
        assert_eq!(
            faults(&map, &Answer::read(answer, &map).unwrap()),
            expected,
            "{answer}"
        );
    }
}

#[test]
fn the_checker_finds_what_comparing_cell_by_cell_finds() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let map = random_map(8, 12, &mut rng);
        let answer = Answer(Vec::from_iter(
            (0..8).map(|_| rng.bool().then(|| (rng.i32(0..12), rng.i32(0..12)))),
        ));
        let cells = |city: usize| {
            let area = answer.0[city].map(|at| map.cities[city].label_from(at));
            let columns = area
                .into_iter()
                .flat_map(|area| (area.left..=area.right).map(move |x| (x, area)));
            Vec::from_iter(
                columns.flat_map(|(x, area)| (area.bottom..=area.top).map(move |y| (x, y))),
            )
        };
        let found = faults(&map, &answer);
        for (one, other) in (0..8).flat_map(|one| (0..8).map(move |other| (one, other))) {
            let (own, city) = (cells(one), &map.cities[other]);
            let overlap = one < other && cells(other).iter().any(|cell| own.contains(cell));
            assert_eq!(found.contains(&Fault::Overlap(one, other)), overlap);
            assert_eq!(
                found.contains(&Fault::Covers(one, other)),
                own.contains(&(city.x.into(), city.y.into()))
            );
        }
    }
}

#[test]
fn maps_are_read_as_people_save_them() {
    let clean = Map::read(SAMPLE, DEFAULT_SIZE);
    let saved = [
        SAMPLE.replace('\n', "\r\n\r\n") + "\u{1a}",
        SAMPLE.replace('\n', "\r"),
        format!("\u{feff}{}", SAMPLE.replace(' ', " \t")),
    ];
    saved
        .iter()
        .for_each(|text| assert_eq!(Map::read(text, DEFAULT_SIZE), clean));
    let letters = |name| {
        City::read(&format!("1 1 1 1 {name} "), 9)
            .unwrap()
            .letters()
    };
    assert_eq!(
        ["München", "Mu\u{308}nchen", "Cape Town", "🇮🇹"].map(letters),
        [7, 7, 9, 1]
    );
    for (right, wrong, message) in [
        (
            "3\n0",
            "4\n0",
            "line 1: the count of cities is 4, but the file has 3",
        ),
        (
            "3\n0",
            "2\n0",
            "line 1: the count of cities is 2, but the file has 3",
        ),
        (
            "6 1 1 1",
            "\n1000 1 1 1",
            "line 4: the city at (1000, 1) is off the map; expected X and Y from 0 to 999, or a larger size for the map",
        ),
        (
            "1 2 Paarl",
            "1 0 Paarl",
            "line 4: the letter size H is 0; expected 1 to 1000000",
        ),
        (
            "0 3",
            "0.5 3",
            "line 2: X is \"0.5\"; expected a whole number",
        ),
        (
            "Ceres",
            &"\u{301}".repeat(40_000),
            "line 3: the name is over 1000 letters or 64 kB",
        ),
        (
            " Ceres",
            "",
            "line 3: expected \"X Y W H Name\", but found \"6 1 1 1\"",
        ),
    ] {
        assert_eq!(
            Map::read(&SAMPLE.replace(right, wrong), DEFAULT_SIZE)
                .unwrap_err()
                .to_string(),
            message
        );
    }
}
