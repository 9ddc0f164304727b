//! Holds `src` to its layers, and its files to having no circles.
//!
//! A file *uses* another if it imports or names an item that the other defines. Paths are followed
//! through re-exports, and a re-export alone is no use. Every feature counts as on, and test code
//! is left out. A method's call names no file, so it counts only through its type.
//!
//! A folder is one module, whose `mod.rs` may define the type that its files use and add methods
//! to. So a file's use of a `mod.rs` above it closes no circle. Every other use does, including
//! that of the files by their `mod.rs`, and that of a `mod.rs` from outside its folder.

mod graph;
mod module;

use std::collections::{BTreeMap, BTreeSet};

use graph::{Graph, graph};

/// From the bottom. A module uses only those in earlier rows.
const LAYERS: &[&[&str]] = &[
    &["sorting"],
    &["board"],
    &["script", "escape", "sheets"],
    &["play"],
    &["network", "search"],
    &["filotto", "hex"],
    &["labels", "puzzle"],
    &["judge", "worker"],
    &["review", "live", "arena", "game"],
    &["notation", "room"],
    &["text"],
    &["figure"],
    &["app"],
    &["web", "cli", "server", "train", "ffi"],
];

/// Of the programs, only the pages have the pages' models.
const ONLY_USERS: [(&str, &str); 1] = [("app", "web")];

fn top_module(file: &str) -> &str {
    file.split(['/', '.']).next().unwrap_or(file)
}

fn layer_of(module: &str) -> usize {
    let layer = LAYERS.iter().position(|row| row.contains(&module));
    layer.unwrap_or_else(|| panic!("{module} needs a place in LAYERS"))
}

fn may_use(user: &str, used: &str) -> bool {
    let is_barred = |&(module, only_user): &(&str, &str)| used == module && user != only_user;
    let is_above = layer_of(user) > layer_of(used);
    user == used || (is_above && !ONLY_USERS.iter().any(is_barred))
}

fn forbidden_uses(graph: &Graph) -> Vec<String> {
    let mut faults = Vec::new();
    for (file, used_files) in graph.iter().filter(|&(file, _)| file != "lib.rs") {
        for used_file in used_files {
            let (user, used) = (top_module(file), top_module(used_file));
            if !may_use(user, used) {
                faults.push(format!("{user} uses {used}: {file} -> {used_file}"));
            }
        }
    }
    faults
}

/// Whether `file` is in the folder of the module that `parent` holds.
fn is_below(file: &str, parent: &str) -> bool {
    let module = parent.trim_end_matches(".rs").trim_end_matches("/mod");
    file.starts_with(&format!("{module}/"))
}

fn uses_in_circles<'a>(graph: &'a Graph, file: &'a str) -> impl Iterator<Item = &'a str> {
    let used_files = graph[file].iter().map(String::as_str);
    used_files.filter(move |used| !is_below(file, used))
}

fn reached_from<'a>(graph: &'a Graph, start: &'a str) -> BTreeSet<&'a str> {
    let mut reached = BTreeSet::new();
    let mut unvisited = vec![start];
    while let Some(file) = unvisited.pop() {
        unvisited.extend(uses_in_circles(graph, file).filter(|&used| reached.insert(used)));
    }
    reached
}

/// Each group of files that all lead to each other, with the uses among them.
fn circles(graph: &Graph) -> Vec<String> {
    let files = graph.keys().map(String::as_str);
    let reach = BTreeMap::from_iter(files.map(|file| (file, reached_from(graph, file))));
    let mut groups = BTreeSet::new();
    for (file, reached) in reach
        .iter()
        .filter(|&(file, reached)| reached.contains(file))
    {
        let leads_back = |other: &&str| reach[other].contains(file);
        groups.insert(BTreeSet::from_iter(
            reached.iter().copied().filter(leads_back),
        ));
    }
    let describe = |group: BTreeSet<&str>| {
        let uses_of = |&file: &&str| {
            let used = uses_in_circles(graph, file).filter(|used| group.contains(used));
            format!("{file} -> {}", Vec::from_iter(used).join(", "))
        };
        Vec::from_iter(group.iter().map(uses_of)).join("; ")
    };
    groups.into_iter().map(describe).collect()
}

fn sources() -> Graph {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src");
    graph(&|file| std::fs::read_to_string(format!("{folder}/{file}")).ok())
}

fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn no_module_uses_one_above_it() {
    assert_none(forbidden_uses(&sources()));
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    assert_none(circles(&sources()));
}

fn example(files: &[(&str, &str)]) -> Graph {
    graph(&|wanted| {
        let (_, text) = files.iter().find(|&&(file, _)| file == wanted)?;
        Some(text.to_string())
    })
}

#[test]
fn a_use_from_below_is_found_however_it_is_written() {
    let faults_of = |code: &str| {
        forbidden_uses(&example(&[
            ("lib.rs", "mod board; mod play; pub use play::Clock;"),
            ("board.rs", code),
            ("play/mod.rs", "mod clock; pub use clock::*;"),
            ("play/clock.rs", "pub struct Clock;"),
        ]))
    };
    for code in [
        "use crate::Clock;",
        "use crate::{play::{Clock as _}};",
        "use crate::play::clock::*;",
        "use super::play::{self as game}; fn f(_: game::Clock) {}",
        "pub use crate::Clock; fn f(_: Clock) {}",
        "fn f() { println!(\"{:?}\", 0..crate::play::Clock::MAX); }",
        "mod inner { use super::super::Clock; }",
        "#[cfg(test)] mod tests; #[cfg(not(test))] use crate::Clock;",
    ] {
        let expected = ["board uses play: board.rs -> play/clock.rs"];
        assert_eq!(faults_of(code), expected, "{code}");
    }
    for code in [
        "/// Unlike [`crate::Clock`].\nfn f(play: u8) {}",
        "#[cfg(test)] mod tests { use crate::Clock; }",
    ] {
        assert_eq!(faults_of(code), [""; 0], "{code}");
    }
}

#[test]
fn programs_use_no_other_program_and_only_the_pages_use_their_models() {
    assert!(may_use("web", "app"));
    assert!(!may_use("cli", "app"));
    assert!(!may_use("train", "cli"));
    assert!(!may_use("cli", "train"));
}

#[test]
fn a_circle_is_found_between_siblings_and_folders_but_not_with_a_parent() {
    let circles_with = |code: &str| {
        circles(&example(&[
            ("lib.rs", "mod a; mod b;"),
            ("a/mod.rs", "mod x; mod y; pub use x::X; pub struct A(X);"),
            ("a/x.rs", "pub struct X(super::y::Y);"),
            ("a/y.rs", &format!("pub struct Y; {code}")),
            ("b.rs", "pub struct B(crate::a::A);"),
        ]))
    };
    assert_eq!(circles_with("impl super::A {}"), [""; 0]);
    assert_eq!(
        circles_with("use super::X;"),
        ["a/x.rs -> a/y.rs; a/y.rs -> a/x.rs"]
    );
    assert_eq!(
        circles_with("use crate::b::B;"),
        ["a/mod.rs -> a/x.rs; a/x.rs -> a/y.rs; a/y.rs -> b.rs; b.rs -> a/mod.rs"]
    );
}
