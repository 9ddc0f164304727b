//! `filotto puzzles`, and the set that it lists, against a search that shares no code with the prover.

mod search;
mod table;

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use super::run;
use search::Search;
use table::{Table, number};

fn listed() -> Vec<Value> {
    let (status, json, _) = run(&["puzzles", "list", "--json"], "");
    assert_eq!(status, 0);
    serde_json::from_str(&json).unwrap()
}

/// Whether its first moves are exactly those that meet its goal, and no win is shorter. `None` if
/// the search runs out of nodes.
fn is_sound(item: &Value, nodes: u64) -> Option<bool> {
    let mut table = Table::of(item);
    let (solver, moves) = (number(&item["to_move"]), number(&item["moves"]));
    let first_moves = item["first_moves"].as_array().unwrap().iter();
    let mut expected = Vec::from_iter(first_moves.map(|cell| table.cell(&cell[0], &cell[1])));
    expected.sort_unstable();
    let mut cells = table.free_cells();
    cells.retain(|&cell| !table.is_foul(cell, solver));

    let is_defence = item["kind"] == "defend";
    let attacker = if is_defence { 3 - solver } else { solver };
    let mut search = Search::new(table, attacker, moves > 3, nodes);
    let is_shortest = if is_defence {
        let mut holds = |cell, threat| !search.after(cell, solver, |search| search.wins_in(threat));
        cells.retain(|&cell| holds(cell, number(&item["threat"])));
        expected.iter().all(|&cell| holds(cell, 3))
    } else {
        cells.retain(|&cell| search.wins_by(cell, moves));
        !search.wins_in(moves - 1)
    };
    (search.nodes_left > 0).then_some(is_shortest && cells == expected)
}

/// How many of each kind and length were checked, and how many were beyond the search.
fn check(items: &[&Value], nodes: u64) -> BTreeMap<(String, usize), [usize; 2]> {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let check_share = |first: usize| {
        Vec::from_iter(
            items
                .iter()
                .skip(first)
                .step_by(threads)
                .map(|&item| (item, is_sound(item, nodes))),
        )
    };
    let results = std::thread::scope(|scope| {
        let shares =
            Vec::from_iter((0..threads).map(|first| scope.spawn(move || check_share(first))));
        Vec::from_iter(shares.into_iter().flat_map(|share| share.join().unwrap()))
    });
    let unsound = results
        .iter()
        .filter(|(_, is_sound)| *is_sound == Some(false));
    assert_eq!(
        Vec::from_iter(unsound.map(|(item, _)| &item["code"])),
        [""; 0]
    );
    let mut counts = BTreeMap::<_, [usize; 2]>::new();
    for (item, is_sound) in results {
        let kind = (
            item["kind"].as_str().unwrap().into(),
            number(&item["moves"]),
        );
        counts.entry(kind).or_default()[usize::from(is_sound.is_none())] += 1;
    }
    counts
}

#[test]
fn a_seeded_sample_holds_against_the_plain_search() {
    let items = listed();
    let counts = check(
        &fastrand::Rng::with_seed(1).choose_multiple(&items, 60),
        300_000,
    );
    assert!(
        counts.values().map(|[checked, _]| checked).sum::<usize>() >= 45,
        "{counts:?}"
    );
}

#[test]
#[ignore = "it takes minutes; docs/internals/puzzles.md has its command"]
fn the_whole_set_holds_against_the_plain_search() {
    for (kind, [checked, beyond]) in check(&Vec::from_iter(&listed()), 20_000_000) {
        println!("{kind:?}: {checked} checked");
        assert_eq!(beyond, 0);
    }
}

#[test]
fn the_plain_search_finds_a_wrong_move_or_length() {
    let items = listed();
    for (kind, moves) in [("win", 2), ("win", 4), ("defend", 1)] {
        let item = items
            .iter()
            .find(|item| item["kind"] == kind && item["moves"] == moves)
            .unwrap();
        let mut moved = item.clone();
        moved["first_moves"][0][0] = 0.into();
        assert_eq!(is_sound(&moved, u64::MAX), Some(false));
        let mut longer = item.clone();
        longer["moves"] = (moves + 1).into();
        assert_eq!(is_sound(&longer, u64::MAX), Some(kind == "defend"));
    }
}

#[test]
fn the_set_has_every_kind_and_no_puzzle_twice_under_symmetry() {
    let items = listed();
    assert!(items.len() >= 3000);
    let has = |wanted: Value| {
        let fields = wanted.as_object().unwrap();
        items
            .iter()
            .any(|item| fields.iter().all(|(name, value)| item[name] == *value))
    };
    for rule in ["freestyle", "exact", "renju"] {
        assert!((1..=10).all(|moves| has(
            serde_json::json!({"rule": rule, "k": 2, "kind": "win", "moves": moves})
        )));
        assert!(has(serde_json::json!({"rule": rule, "kind": "defend"})));
    }
    for wanted in [
        r#"{"k": 3}"#,
        r#"{"k": 4}"#,
        r#"{"game": "hex"}"#,
        r#"{"forces_foul": true}"#,
    ] {
        assert!(has(serde_json::from_str(wanted).unwrap()), "{wanted}");
    }
    assert!(
        items
            .iter()
            .all(|item| item["k"].as_u64() <= Some(2) || number(&item["moves"]) <= 3)
    );

    let mut seen = HashSet::new();
    for item in &items {
        let last = number(&item["n"]) - 1;
        let image = |symmetry: usize| {
            let stones = item["stones"].as_array().unwrap().iter().map(|stone| {
                let line = |index: usize| {
                    let line = number(&stone[1 + (index ^ (symmetry & 1))]);
                    if symmetry & (2 << index) == 0 {
                        line
                    } else {
                        last - line
                    }
                };
                (stone[0] == item["to_move"], line(0), line(1))
            });
            std::collections::BTreeSet::from_iter(stones)
        };
        assert!(
            seen.insert((last, (0..8).map(image).min())),
            "{}",
            item["code"]
        );
    }
}

#[test]
fn a_seed_makes_the_same_puzzles_again() {
    let folder = tempfile::tempdir().unwrap();
    let made = [(); 2].map(|()| {
        let output = folder.path().to_str().unwrap();
        let (status, _, _) = run(
            &["puzzles", "make", "groups", "--games", "2", "-o", output],
            "",
        );
        assert_eq!(status, 0);
        std::fs::read_to_string(folder.path().join("groups.txt")).unwrap()
    });
    assert!(
        made[0] == made[1] && made[0].contains("-win1-"),
        "{}",
        made[0]
    );
}
