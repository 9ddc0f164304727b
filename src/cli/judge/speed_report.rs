//! The speed test's results, as text and as JSON.

use serde_json::{Value, json};

use super::outcome::{Outcome, shown};
use super::speed::{SpeedResult, SpeedVerdict};
use crate::judge::speed::{Cost, Sample, growth_in_words};

/// One operation's table and verdict.
pub fn section(result: &SpeedResult, seed: u64) -> String {
    let SpeedResult {
        operation,
        last_size,
        ..
    } = result;
    let mut text = format!("{}: {}\n", operation.name, operation.about);
    text += &row(["stones", "CPU time", "peak memory", "Filotto's time"].map(String::from));
    text.extend(result.series.samples.iter().map(sample_row));
    match &result.failure {
        Some(failure) => {
            text += &format!("  At {last_size} stones: {}\n", failure.verdict);
            text.extend(failure.explanation().last().map(shown));
        }
        None => text += &format!("  {}\n", growth(result)),
    }
    if result.verdict().is_failure() {
        let name = operation.name;
        text += &format!(
            "  Its script: filotto gen --speed {name} --stones {last_size} --seed {seed}\n"
        );
    }
    text + "\n"
}

fn row([stones, time, memory, filotto]: [String; 4]) -> String {
    format!("  {stones:>8} {time:>20} {memory:>13} {filotto:>16}\n")
}

fn sample_row(sample: &Sample) -> String {
    let milliseconds = |cost: Cost| format!("{:.1} ms", cost.cpu_seconds * 1000.0);
    let at_least = if sample.has_finished {
        ""
    } else {
        "stopped at "
    };
    row([
        sample.stones.to_string(),
        format!("{at_least}{}", milliseconds(sample.cost)),
        format!("{:.1} MB", sample.cost.peak_bytes as f64 / 1e6),
        sample.filotto.map_or("-".into(), milliseconds),
    ])
}

fn growth(result: &SpeedResult) -> String {
    let allowed = result.operation.allowed_exponent;
    let Some(exponent) = result.series.exponent() else {
        return if result.series.is_within_allowed() {
            "Too quick for its growth to show. Fine.".into()
        } else {
            "The time ran out before its growth showed.".into()
        };
    };
    let judgement = match result.verdict() {
        SpeedVerdict::TooSlow => "TOO SLOW.",
        SpeedVerdict::Unmeasured => "The time ran out before that was certain.",
        _ if result.operation.may_be_quadratic() => "This one is only reported.",
        _ => "Fine.",
    };
    let words = growth_in_words(exponent);
    format!("The time grows {words}: exponent {exponent:.2}, allowed {allowed}. {judgement}")
}

pub fn summary(results: &[SpeedResult]) -> String {
    let mut summary = String::new();
    for (verdict, opening) in [
        (
            SpeedVerdict::TooSlow,
            "The time grows clearly faster than allowed for",
        ),
        (SpeedVerdict::Failed, "The program fails on the script for"),
        (
            SpeedVerdict::Unmeasured,
            "The growth could not be measured for",
        ),
    ] {
        let chosen = results.iter().filter(|result| result.verdict() == verdict);
        let names: Vec<&str> = chosen.map(|result| result.operation.name).collect();
        if !names.is_empty() {
            summary += &format!("{opening}: {}.\n", names.join(", "));
        }
        if verdict == SpeedVerdict::TooSlow && names.len() > 1 && names[0] == "insert" {
            summary += "Every script inserts stones, so mend that first.\n";
        }
    }
    if summary.is_empty() {
        summary += "The outputs agree, and no time grows faster than allowed.\n";
    }
    summary
}

pub fn to_json(results: &[SpeedResult]) -> Value {
    let operation = |result: &SpeedResult| {
        json!({
            "operation": result.operation.name,
            "verdict": result.verdict().word(),
            "exponent": result.series.exponent(),
            "growth": result.series.exponent().map(growth_in_words),
            "allowed_exponent": result.operation.allowed_exponent,
            "samples": result.series.samples,
            "failure": result.failure.as_ref().map(Outcome::to_json),
        })
    };
    json!({
        "verdict": SpeedVerdict::of_all(results).word(),
        "operations": Vec::from_iter(results.iter().map(operation)),
    })
}
