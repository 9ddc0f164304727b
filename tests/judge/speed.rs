//! `judge --speed`. How measurements become verdicts is tested beside that code, with no clock.

use serde_json::Value;

use super::{filotto, judge};

#[test]
fn a_solution_that_searches_every_stone_fails_and_the_operation_is_named() {
    let (code, report) = judge(&["--speed", "--operation", "v"], &[]);
    let summary = "The time grows clearly faster than allowed for: v.\n";
    assert!(code == 1 && report.ends_with(summary), "{report}");
    assert!(
        report.contains("filotto gen --speed v --stones"),
        "{report}"
    );
}

#[test]
fn each_size_has_its_costs_and_a_quadratic_operation_is_only_reported() {
    let (code, json) = judge(&["--speed", "--operation", "t-giant", "--json"], &[]);
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((code, &json["verdict"]), (0, &"ok".into()));
    let samples = json["operations"][0]["samples"].as_array().unwrap();
    assert!(samples.len() > 1);
    for cost in [&samples[0], &samples[0]["filotto"]] {
        assert!(
            cost["cpu_seconds"].as_f64() > Some(0.0) && cost["peak_bytes"].as_u64() > Some(1 << 19),
            "{cost}"
        );
    }
}

#[test]
fn the_outputs_are_still_checked() {
    let (code, report) = judge(&["--speed", "--operation", "insert"], &["overwrites"]);
    assert!(
        code == 1 && report.contains("At 32 stones: Wrong answer."),
        "{report}"
    );
}

#[test]
fn gen_writes_the_same_scripts() {
    let script = filotto(&["gen", "--speed", "erase", "--stones", "100"]).1;
    let count = |letter| {
        script
            .lines()
            .filter(|line| line.starts_with(letter))
            .count()
    };
    assert_eq!([count('i'), count('e'), count('l')], [100, 92, 2]);
}
