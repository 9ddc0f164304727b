//! Tests of the solver against brute force, of the checker against plain sets of cells, and of
//! reading maps.

use fastrand::Rng;

use super::check::{Fault, faults};
use super::*;
use crate::labels::Answer;
use crate::labels::{MAX_SIZE, Placing, Position, Solution, SolveOptions, greedy, solve};
use crate::search::budget::Budget;

const SAMPLE: &str = include_str!("../../web/static/maps/sample.dat");
const SOUTH_AFRICA: &str = include_str!("../../web/static/maps/south-africa.dat");
const UNLIMITED: u64 = u64::MAX;

fn within(nodes: u64) -> Budget<'static> {
    Budget { nodes, clock: None }
}

fn solve_within(map: &Map, seed: u64, nodes: u64) -> Solution {
    solve(
        &map.instance(),
        &SolveOptions::default(),
        seed,
        within(nodes),
        &mut |_| {},
    )
}

fn random_map(cities: usize, size: u32, rng: &mut Rng) -> Map {
    let mut text = format!("{cities}\n");
    for _ in 0..cities {
        let x = rng.u32(..size);
        let y = rng.u32(..size);
        let width = rng.u32(1..3);
        let height = rng.u32(1..5);
        let name = &"abc"[rng.usize(..3)..];
        text += &format!("{x} {y} {width} {height} {name}\n");
    }
    Map::read(&text, size).unwrap()
}

/// The most labels in an answer that keeps the pins, which are legal.
fn most_by_brute_force(map: &Map, mut pins: Placing) -> usize {
    let mut best = 0;
    try_every_place(map, &mut pins, 0, &mut best);
    best
}

/// Tries every place of each city from `next` on, and asks the checker.
fn try_every_place(map: &Map, placing: &mut Placing, next: usize, best: &mut usize) {
    let answer = map.instance().answer(placing);
    let most_possible = answer.count() + placing.len() - next;
    if most_possible <= *best || !faults(map, &answer).is_empty() {
        return;
    }
    *best = answer.count().max(*best);
    if next == placing.len() {
        return;
    }
    let is_pinned = placing[next].is_some();
    if !is_pinned {
        for corner in Position::CORNERS {
            placing[next] = Some(corner);
            try_every_place(map, placing, next + 1, best);
        }
        placing[next] = None;
    }
    try_every_place(map, placing, next + 1, best);
}

#[test]
fn the_count_and_the_bound_agree_with_brute_force() {
    let mut rng = Rng::with_seed(1);
    for round in 0..300 {
        let map = random_map(round % 11, rng.u32(8..20), &mut rng);
        let best = most_by_brute_force(&map, vec![None; map.cities.len()]);
        for nodes in [0, 100, UNLIMITED] {
            let mut check = |solution: &Solution| {
                assert_eq!(
                    faults(&map, &map.instance().answer(&solution.placing)),
                    [],
                    "{map}"
                );
                assert!(
                    (solution.count()..=solution.bound as usize).contains(&best),
                    "{map}"
                );
            };
            let solution = solve(
                &map.instance(),
                &SolveOptions::default(),
                1,
                within(nodes),
                &mut check,
            );
            check(&solution);
            assert!(solution.is_optimal() || nodes < UNLIMITED);
        }
    }
}

#[test]
fn a_pin_is_kept_and_the_rest_is_best_around_it() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..100 {
        let map = random_map(8, 16, &mut rng);
        let mut pins = vec![None; 8];
        pins[0] = rng.choice(Position::CORNERS);
        let options = SolveOptions {
            pins: pins.clone(),
            earlier: Vec::new(),
        };
        let solution = solve(&map.instance(), &options, 1, within(UNLIMITED), &mut |_| {});
        if faults(&map, &map.instance().answer(&pins)).is_empty() {
            assert_eq!(solution.placing[0], pins[0]);
        } else {
            pins[0] = None;
        }
        let best = most_by_brute_force(&map, pins);
        assert_eq!(solution.count(), best, "{map}");
        assert_eq!(solution.bound, best as u64, "{map}");
    }
}

#[test]
fn a_seed_and_a_budget_repeat_a_legal_answer_on_a_crowded_map() {
    let map = random_map(2500, 330, &mut Rng::with_seed(4));
    let with_seed = |seed| solve_within(&map, seed, 150_000);
    let first = with_seed(1);
    assert_eq!(faults(&map, &map.instance().answer(&first.placing)), []);
    assert!(first == with_seed(1));
    assert!(first != with_seed(2));
    assert!(first.count() > map.instance().answer(&greedy(&map.instance())).count());
}

#[test]
fn labels_stay_where_moving_them_gains_nothing() {
    let map = random_map(300, 120, &mut Rng::with_seed(5));
    let first = solve_within(&map, 1, UNLIMITED);
    let options = SolveOptions {
        pins: Vec::new(),
        earlier: map.instance().labels(&first.placing),
    };
    let again = solve(&map.instance(), &options, 2, within(UNLIMITED), &mut |_| {});
    assert_eq!(again, first);
}

#[test]
fn cities_on_one_cell_have_four_labels_at_most() {
    let text = format!("200\n{}", "50 50 1 2 Same\n".repeat(200));
    let map = Map::read(&text, 100).unwrap();
    let solution = solve_within(&map, 1, 3_000_000);
    assert_eq!(solution.count(), 4);
    assert_eq!(solution.bound, 4);
}

#[test]
fn south_africa_has_its_known_counts() {
    let map = Map::read(SOUTH_AFRICA, DEFAULT_SIZE).unwrap();
    assert_eq!(map.instance().answer(&greedy(&map.instance())).count(), 584);
    let solution = solve_within(&map, 1, 10_000_000);
    assert_eq!(solution.count(), 657);
    assert_eq!(solution.bound, 657);
}

#[test]
fn the_checker_names_each_broken_rule() {
    let map = Map::read(SAMPLE, DEFAULT_SIZE).unwrap();
    let faults_of = |answer| faults(&map, &Answer::read(answer, &map).unwrap());
    assert_eq!(faults_of("1 4\n0 0\n8 2"), []);
    assert_eq!(faults_of("1 5\n-1 -1\n-1 -1"), [Fault::NotAtCorner(0)]);
    assert_eq!(faults_of("-6 4\n-1 -1\n-1 -1"), [Fault::OffMap(0)]);
    assert_eq!(faults_of("1 4\n-1 -1\n1 5"), [Fault::Overlap(0, 2)]);
    assert_eq!(faults_of("-1 -1\n-1 -1\n1 2"), [Fault::Covers(2, 1)]);
    assert_eq!(
        faults_of("-1 -1\n6 1\n-1 -1"),
        [Fault::NotAtCorner(1), Fault::Covers(1, 1)]
    );
}

fn cells_of_label(map: &Map, answer: &Answer, city: usize) -> Vec<(i64, i64)> {
    let Some(top_left) = answer.0[city] else {
        return Vec::new();
    };
    let area = map.cities[city].feature().label_from(top_left);
    let mut cells = Vec::new();
    for x in area.left..=area.right {
        for y in area.bottom..=area.top {
            cells.push((x, y));
        }
    }
    cells
}

#[test]
fn the_checker_finds_what_comparing_cell_by_cell_finds() {
    const CITIES: usize = 8;
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let map = random_map(CITIES, 12, &mut rng);
        let mut answer = Answer(vec![None; CITIES]);
        for top_left in &mut answer.0 {
            if rng.bool() {
                *top_left = Some((rng.i32(0..12), rng.i32(0..12)));
            }
        }
        let found = faults(&map, &answer);
        for one in 0..CITIES {
            let cells = cells_of_label(&map, &answer, one);
            for (other, city) in map.cities.iter().enumerate() {
                let other_cells = cells_of_label(&map, &answer, other);
                let overlaps = one < other && other_cells.iter().any(|cell| cells.contains(cell));
                let covers = cells.contains(&(city.x.into(), city.y.into()));
                assert_eq!(found.contains(&Fault::Overlap(one, other)), overlaps);
                assert_eq!(found.contains(&Fault::Covers(one, other)), covers);
            }
        }
    }
}

#[test]
fn maps_are_read_as_people_save_them() {
    let clean = Map::read(SAMPLE, DEFAULT_SIZE);
    for text in [
        SAMPLE.replace('\n', "\r\n\r\n") + "\u{1a}",
        SAMPLE.replace('\n', "\r"),
        format!("\u{feff}{}", SAMPLE.replace(' ', " \t")),
    ] {
        assert_eq!(Map::read(&text, DEFAULT_SIZE), clean);
    }
}

#[test]
fn a_letter_is_a_grapheme() {
    let letters = |name| {
        let city = City::read(&format!("1 1 1 1 {name} "), 9).unwrap();
        city.letters()
    };
    assert_eq!(letters("München"), 7);
    assert_eq!(letters("Mu\u{308}nchen"), 7);
    assert_eq!(letters("Cape Town"), 9);
    assert_eq!(letters("🇮🇹"), 1);
}

#[test]
fn a_bad_map_is_refused_with_its_line_and_the_reason() {
    let message = |right: &str, wrong: &str| {
        let parse_error = Map::read(&SAMPLE.replace(right, wrong), DEFAULT_SIZE).unwrap_err();
        crate::text::labels::parse_error(&parse_error)
    };
    assert_eq!(
        message("3\n0", "4\n0"),
        "line 1: the count of cities is 4, but the file has 3"
    );
    assert_eq!(
        message("3\n0", "2\n0"),
        "line 1: the count of cities is 2, but the file has 3"
    );
    assert_eq!(
        message("6 1 1 1", "\n1000 1 1 1"),
        "line 4: the city at (1000, 1) is off the map; expected X and Y from 0 to 999, \
         or a larger size for the map"
    );
    assert_eq!(
        message("1 2 Paarl", "1 0 Paarl"),
        "line 4: the letter size H is 0; expected 1 to 1000000"
    );
    assert_eq!(
        message("0 3", "0.5 3"),
        "line 2: X is \"0.5\"; expected a whole number"
    );
    assert_eq!(
        message("Ceres", &"\u{301}".repeat(40_000)),
        "line 3: the name is over 1000 letters or 64 kB"
    );
    assert_eq!(
        message(" Ceres", ""),
        "line 3: expected \"X Y W H Name\", but found \"6 1 1 1\""
    );
}

#[test]
fn with_no_time_left_a_huge_map_of_crossing_labels_is_soon_given_up() {
    let mut rng = Rng::with_seed(6);
    let mut text = String::from("60000\n");
    for letter_size in ["100000 1", "1 200000"].repeat(30_000) {
        text += &format!(
            "{} {} {letter_size} A\n",
            rng.u32(..MAX_SIZE),
            rng.u32(..MAX_SIZE)
        );
    }
    let map = Map::read(&text, MAX_SIZE).unwrap();
    let instance = map.instance();
    let budget = Budget::timed(&|| 1.0);
    let solution = solve(&instance, &SolveOptions::default(), 1, budget, &mut |_| {});
    assert_eq!(faults(&map, &instance.answer(&solution.placing)), []);
    // Given the time, the greedy would label over 10,000.
    assert!(
        (1..10_000).contains(&solution.count()),
        "{}",
        solution.count()
    );
    // The cities that there was no time for are still counted in the bound.
    assert!(solution.bound > 59_000, "{}", solution.bound);
}
