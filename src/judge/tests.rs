//! The comparison, on chosen outputs and on outputs that are damaged at random.

use super::{Difference, Fault, Strictness, cell_of, first_difference, visible};
use crate::Cell;

const RIGHT: &str = "0\ns  1\n2 2\n2 10\n1\nl 2\nf";

fn difference(expected: &str, found: &str, strictness: Strictness) -> Option<Difference> {
    let mut expected = expected.split_terminator('\n').map(String::from);
    let mut found = found.split_terminator('\n').map(String::from);
    first_difference(&mut expected, &mut found, strictness)
}

/// Checks the difference that comes of writing `wrong` for `right`.
#[track_caller]
fn assert_fault(right: &str, wrong: &str, answer: usize, fault: Fault) {
    let found = difference(RIGHT, &RIGHT.replace(right, wrong), Strictness::Lenient).unwrap();
    assert_eq!((found.answer.start, found.fault), (answer, fault));
}

#[test]
fn spacing_and_line_endings_matter_only_to_an_exact_comparison() {
    assert_eq!(difference(RIGHT, RIGHT, Strictness::Exact), None);
    let spaced = [
        RIGHT.replace('\n', "\r\n"),
        RIGHT.replace('\n', " \t\n"),
        RIGHT.replace("s  1", "s 1"),
        RIGHT.replace("l 2", " l\t2"),
        format!("{RIGHT}\n\n \n"),
    ];
    for found in spaced {
        assert_eq!(
            difference(RIGHT, &found, Strictness::Lenient),
            None,
            "{found:?}"
        );
        assert!(
            difference(RIGHT, &found, Strictness::Exact).is_some(),
            "{found:?}"
        );
    }
}

#[test]
fn each_fault_of_a_list_is_told_from_the_others() {
    let low = Cell::new(2, 2);
    let high = Cell::new(2, 10);
    let stranger = Cell::new(0, 7);
    let cells = |missing: &[Cell], extra: &[Cell], off_board: &[&str]| Fault::Cells {
        missing: missing.to_vec(),
        extra: extra.to_vec(),
        off_board: off_board.iter().map(|&cell| cell.into()).collect(),
    };
    assert_fault("2 2\n2 10", "2 10\n2 2", 1, Fault::Order(high, low));
    assert_fault("2 2\n2 10", "2 10\n2 2\n2 10", 1, Fault::Repeated(high));
    assert_fault("2 2\n", "", 1, cells(&[low], &[], &[]));
    assert_fault("2 10\n", "", 1, cells(&[high], &[], &[]));
    assert_fault("2 10\n1", "0", 1, cells(&[high], &[], &[]));
    assert_fault("2 2\n", "0 7\n0 7\n", 1, cells(&[low], &[stranger], &[]));
    assert_fault("l 2\n", "l 2\n0 7\n", 5, cells(&[], &[stranger], &[]));
    assert_fault("2 10", "2 10\n6 -1", 1, cells(&[], &[], &["(6, -1)"]));
    assert_fault(
        "2 2",
        "0 7\n-1 7\n2 2",
        1,
        cells(&[], &[stranger], &["(-1, 7)"]),
    );
}

#[test]
fn any_other_fault_quotes_the_line() {
    let line = |expected: &str, found: Option<&str>| Fault::Line {
        expected: expected.into(),
        found: found.map(String::from),
    };
    let stray = |line: &str| Fault::Stray(line.into());
    assert_fault("2 10", "(2, 10)", 1, line("2 10", Some("(2, 10)")));
    assert_fault("2 2", "02 2", 1, line("2 2", Some("02 2")));
    assert_fault("\n1\n", "\n0\n", 4, line("1", Some("0")));
    assert_fault("l 2\n", "", 5, line("l 2", Some("f")));
    assert_fault("\nf", "", 6, line("f", None));
    assert_fault("\nf", "\n\n", 6, line("f", None));
    assert_fault("2 2\n", "2 2\n\n", 1, stray(""));
    assert_fault("l 2\n", "l 2\n\n", 5, stray(""));
    assert_fault("l 2\n", "l 2\ndone\n", 5, stray("done"));
    assert_fault("l 2\n", "listing\nl 2\n", 5, stray("listing"));
    assert_fault("\nf", "\nf\nbye", 6, stray("bye"));
    assert_eq!(visible(" 2\t6  7\u{a0} "), r"␣2\t6 ␣7\u{a0}␣");
}

/// Damages an answer in a way that no other command can be blamed for. `None` if it cannot be so.
#[cfg(feature = "cli")]
fn damaged(answer: &[&str], echo: &str, random: &mut fastrand::Rng) -> Option<Vec<String>> {
    let mut lines: Vec<String> = answer.iter().map(|&line| line.into()).collect();
    let Some(&head) = answer.first() else {
        return echo.starts_with('t').then(|| vec![echo.into()]);
    };
    let is_list = head == echo && head != "f";
    let after_head = random.usize(1..=lines.len());
    let cell = random.choice(1..lines.len());
    match random.u8(..11) {
        0 if is_list => lines.insert(after_head, "6 -1".into()),
        1 if is_list => lines.insert(after_head, "99999999999999999999999 0".into()),
        2 if is_list => lines.insert(after_head, "4294967295 0".into()),
        3 if head != "f" => lines.insert(after_head, String::new()),
        4 => lines[cell?] = lines[cell?].replace(' ', "\t"),
        5 => lines.insert(
            cell?,
            random.choice(["x=3", "1", "0", "f", "i 1 2 3"])?.into(),
        ),
        6 if head != "f" => lines.insert(0, "DEBUG".into()),
        7 if is_list => drop(lines.remove(0)),
        8 if head != "f" => lines.insert(0, echo.into()),
        9 => drop(lines.remove(cell?)),
        10 => lines[cell?] += " (new)",
        _ => return None,
    }
    Some(lines)
}

#[cfg(feature = "cli")]
#[test]
fn the_command_whose_answer_is_damaged_is_named_and_no_printed_cell_is_missing() {
    let mut cases = 0;
    for seed in 0..450 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut trial: super::Trial = super::generate(Default::default(), seed, 150)
            .unwrap()
            .collect();
        // Once its stones are gone, some of the `t`s are on free cells.
        trial
            .lines
            .retain(|line| line.command.verb != crate::script::Verb::Insert || random.u8(..5) > 0);
        let expected = trial.expected_output();
        let expected_lines: Vec<&str> = expected.lines().collect();
        let printed = trial.printed();
        for (index, range) in printed.iter().enumerate() {
            let echo = trial.lines[index].command.to_string();
            let answer = &expected_lines[range.clone()];
            // Between two answers to one question, no reader could tell whose an echo is.
            let is_twin = |other: usize| {
                let is_next_to =
                    printed[other].end == range.start || printed[other].start == range.end;
                other != index && is_next_to && trial.command(other) == trial.command(index)
            };
            if (0..printed.len()).any(is_twin) {
                continue;
            }
            let (damage, after) = match damaged(answer, &echo, &mut random) {
                Some(lines) => (lines.join("\n"), &expected_lines[range.end..]),
                None if answer.is_empty() => continue,
                None => {
                    let whole = answer.join("\n");
                    (
                        whole[..random.usize(..whole.len())].trim_end().to_owned(),
                        &[][..],
                    )
                }
            };

            let mut found = expected_lines[..range.start].to_vec();
            found.extend((!damage.is_empty()).then_some(damage.as_str()));
            found.extend(after);
            let found = found.join("\n");

            let case = format!("seed {seed}, line {index}: {answer:?} as {damage:?}");
            let difference = difference(&expected, &found, Strictness::Lenient).expect(&case);
            let (blamed, fault) = trial.blame(difference);
            assert_eq!(blamed, Some(index), "{case}: {fault:?}");
            if let Fault::Cells { missing, .. } = fault {
                let is_printed = |cell: &Cell| {
                    let words =
                        |line: &str| Vec::from_iter(line.split_whitespace().take(2)).join(" ");
                    damage
                        .lines()
                        .any(|line| cell_of(&words(line)) == Some(*cell))
                };
                assert!(!missing.iter().any(is_printed), "{case}");
            }
            cases += 1;
        }
    }
    assert!(cases > 3000, "{cases}");
}

#[test]
fn a_cell_off_the_board_is_named_however_its_list_ends() {
    let fault = |found| {
        difference("s 1\n2 2\n0\nf", found, Strictness::Lenient)
            .unwrap()
            .fault
    };
    let extra = Fault::Cells {
        missing: vec![Cell::new(2, 2)],
        extra: Vec::new(),
        off_board: vec!["(-1, -1)".into()],
    };
    assert_eq!(fault("s 1\n-1 -1"), extra);
    let in_its_place = Fault::Line {
        expected: "2 2".into(),
        found: Some("-1 -1".into()),
    };
    assert_eq!(fault("s 1\n-1 -1\nDEBUG"), in_its_place);
}
