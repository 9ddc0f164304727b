use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::check::{faults, key};
use super::language::plural_form;
use super::message::messages;
use crate::script::Problem;
use crate::text::{self, Language, Texts};
use crate::{Cell, RuleError};

const SAMPLE: &str = "\
# A comment
plural_forms = 1:1 *:2
stop = Stop
wins(name) = {name} wins
has(name, #count) = {name} has a stone | {name} has {count} stones
";

fn english() -> &'static str {
    Language::of_tag("en").unwrap().file()
}

#[test]
fn every_language_has_the_keys_and_arguments_of_english() {
    for language in Language::all() {
        assert_eq!(faults(language.file(), english()), [""; 0], "{language:?}");
    }
}

#[test]
fn each_fault_of_a_file_is_named() {
    let as_windows_saves_it = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    assert_eq!(faults(&as_windows_saves_it, SAMPLE), [""; 0]);
    for (sound, faulty, fault) in [
        ("stop = Stop\n", "", "stop: it is missing"),
        (
            "Stop",
            "Stop\ngo = Go",
            "line 4: go: English has no such key",
        ),
        (
            "Stop",
            "Stop\nstop = Halt",
            "line 4: stop: it is there twice",
        ),
        ("Stop", "Stop\nand more", "line 4: expected key = text"),
        ("{name} wins", "Won", "line 4: wins: {name} is missing"),
        ("{name} has a", "A", "line 5: has: {name} is missing"),
        (
            "{name} wins",
            "{nome} wins",
            "line 4: wins: {nome} is no argument of it",
        ),
        (
            "{name} wins",
            "{name wins",
            "line 4: wins: a { is not closed",
        ),
        ("(name)", "(nome)", "line 4: wins: expected wins(name)"),
        (
            "1:1 *:2",
            "1:1 2:2 *:3",
            "line 5: has: its forms are 2; expected 3",
        ),
        (
            "1:1 *:2",
            "1:1 2:2",
            "plural_forms: expected rules such as 1:1 *:2, the last for *",
        ),
        (
            "stop = Stop\nwins(name) = {name} wins",
            "wins(name) = {name} wins\nstop = Stop",
            "wins: expected stop before it",
        ),
    ] {
        assert_eq!(faults(&SAMPLE.replace(sound, faulty), SAMPLE), [fault]);
    }
}

/// The words that follow `text::` in a folder's code, tests aside.
/// It passes over the files and folders that have one of some words in their names.
fn collect_uses(folder: &Path, skipped: &[&str], used: &mut BTreeSet<String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy();
        if skipped.iter().any(|word| name.contains(word)) {
            continue;
        }
        if path.is_dir() {
            collect_uses(&path, skipped, used);
        } else if name.ends_with(".rs") {
            for rest in fs::read_to_string(&path).unwrap().split("text::").skip(1) {
                let is_in_word = |letter: &char| letter.is_alphanumeric() || *letter == '_';
                used.insert(rest.chars().take_while(is_in_word).collect());
            }
        }
    }
}

fn uses_outside(skipped: &[&str]) -> BTreeSet<String> {
    let mut used = BTreeSet::new();
    collect_uses(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        skipped,
        &mut used,
    );
    used
}

#[test]
fn no_page_needs_a_text_that_is_left_out_of_its_download() {
    for (page, own_files) in [
        ("Filotto", &["help"][..]),
        ("Labels", &["labels", "chart"]),
        ("Puzzles", &["puzzles"]),
        ("Rooms", &["room"]),
    ] {
        let used = uses_outside(&[own_files, &["tests"]].concat());
        let heading = format!("Only {page}:");
        let sections = english()
            .split("\n## ")
            .filter(|section| section.starts_with(&heading));
        let own_keys = Vec::from_iter(sections.flat_map(messages).map(key));
        assert!(!own_keys.is_empty());
        assert_eq!(own_keys.into_iter().find(|&key| used.contains(key)), None);
    }
}

#[test]
fn the_labels_page_needs_no_text_of_the_games() {
    let of_games = [
        "game", "filotto", "hex", "live", "puzzles", "room", "review", "reasons", "script",
        "records", "figure", "cli", "tests",
    ];
    let used = uses_outside(&of_games);
    let is_left_out = |section: &&str| {
        section
            .lines()
            .next()
            .is_some_and(|heading| heading.ends_with("(not Labels)"))
    };
    let sections = english().split("\n## ").filter(is_left_out);
    let left_out = Vec::from_iter(sections.flat_map(messages).map(key));
    assert!(!left_out.is_empty());
    assert_eq!(
        Vec::from_iter(left_out.into_iter().filter(|&key| used.contains(key))),
        [""; 0]
    );
}

#[test]
fn every_key_is_used() {
    let used = uses_outside(&["tests"]);
    let by_name = [
        include_str!("build.rs"),
        include_str!("../web/static/boot.js"),
    ]
    .concat();
    let is_used = |key: &str| used.contains(key) || by_name.contains(&format!("\"{key}\""));
    let unused = Vec::from_iter(messages(english()).map(key).filter(|key| !is_used(key)));
    assert_eq!(unused, [""; 0]);
}

#[test]
fn the_current_language_gives_the_words_the_numbers_and_the_plural() {
    let said = || {
        [
            text::wins("{name}"),
            text::stones(1),
            text::stones(12_000),
            text::decimal(0.5),
        ]
    };
    assert_eq!(said(), ["{name} wins", "1 stone", "12,000 stones", "0.5"]);
    let italian = Language::of_tag("it").unwrap();
    Texts::read(italian, italian.file()).unwrap().make_current();
    assert_eq!(said(), ["Vince {name}", "1 pedina", "12.000 pedine", "0,5"]);
    assert_eq!(Language::current().own_name, "Italiano");
    assert!(Texts::read(italian, "<html>Log in = here</html>").is_none());
}

#[test]
fn plural_rules_can_go_by_the_last_digits() {
    let polish = "1:1 *12:3 *13:3 *14:3 *2:2 *3:2 *4:2 *:3";
    let forms = [0, 1, 2, 5, 12, 21, 22, 113].map(|count| plural_form(polish, count));
    assert_eq!(forms, [3, 1, 2, 3, 3, 3, 2, 3]);
}

#[test]
fn the_switch_goes_through_every_language_and_back() {
    let first = Language::current();
    let round = std::iter::successors(Some(first), |language| Some(language.next()));
    let expected = Vec::from_iter(Language::all().chain([first]));
    assert_eq!(Vec::from_iter(round.take(expected.len())), expected);
}

#[test]
fn in_english_a_script_gets_the_command_lines_own_words() {
    let word = || String::from("x");
    for problem in [
        Problem::UnknownCommand(word()),
        Problem::ArgumentCount {
            found: 2,
            form: "l m",
        },
        Problem::NotANumber(word()),
        Problem::TooLarge(word()),
        Problem::NoBoard,
        Problem::LineTooLong,
        Problem::CarriageReturn,
        Problem::ZeroByte,
        RuleError::NoCells.into(),
        RuleError::NoPlayers.into(),
        RuleError::ShortWin(2).into(),
        RuleError::NoSuchPlayer {
            number: 3,
            players: 2,
        }
        .into(),
        RuleError::OffBoard {
            cell: Cell::new(9, 1),
            size: 5,
        }
        .into(),
    ] {
        assert_eq!(text::script::problem(&problem), problem.to_string());
    }
}
