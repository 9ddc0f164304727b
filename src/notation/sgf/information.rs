//! What SGF says of a whole game: its board, players, rules, result, and facts such as its date.

use super::SWAP_RULE;
use super::syntax::{Node, Property};
use crate::hex::Side;
use crate::notation::transcript::{DRAW, RESULT};
use crate::notation::{Error, Kind, Transcript};
use crate::play::Exit;

/// The properties that are kept as they are written, in the order in which they are shown.
pub const FACTS: [&str; 16] = [
    "GN", "EV", "RO", "DT", "PC", RESULT, "BR", "WR", "TM", "OT", "ON", "GC", "SO", "AN", "US",
    "CP",
];

/// From `15`, `15:15` or `15x15`.
pub fn size_in(root: &Node) -> Result<Option<u64>, Error> {
    let written = root.text("SZ");
    if written.is_empty() {
        return Ok(None);
    }
    let (width, height) = written.split_once([':', 'x']).unwrap_or((written, written));
    match (width.trim().parse::<u8>(), height.trim().parse::<u8>()) {
        (Ok(width), Ok(height)) if width == height => Ok(Some(width.into())),
        (Ok(width), Ok(height)) => Err(Error::NotSquare {
            width: width.into(),
            height: height.into(),
        }),
        _ => Err(Error::Value(format!("SZ[{written}]"))),
    }
}

/// Takes a property into the transcript, and returns whether it could. It cannot take one twice.
pub fn read_information(property: &Property, transcript: &mut Transcript) -> bool {
    let text = property.text();
    let has_result = transcript.loser.is_some() || transcript.fact(RESULT).is_some();
    match property.identifier.as_str() {
        _ if property.values.len() > 1 => return false,
        "PB" if transcript.names[0].is_empty() => transcript.names[0] = on_one_line(text),
        "PW" if transcript.names[1].is_empty() => transcript.names[1] = on_one_line(text),
        "RU" => return read_rules(text, transcript),
        RESULT if has_result => return false,
        RESULT => read_result(text, transcript),
        fact if FACTS.contains(&fact) && transcript.fact(fact).is_none() => {
            transcript.add_fact(fact, text);
        }
        _ => return false,
    }
    true
}

fn on_one_line(text: &str) -> String {
    text.replace(['\n', '\t'], " ")
}

/// From a result such as `B+R`, or Little Golem's `B`. It names the colour as `PB` and `PW` do.
fn read_result(result: &str, transcript: &mut Transcript) {
    let lowercase = result.to_ascii_lowercase();
    let (winner, how) = lowercase.split_once('+').unwrap_or((&lowercase, ""));
    let exit = match how.trim().chars().next() {
        Some('r') => Exit::Resigned,
        Some('t') => Exit::OutOfTime,
        _ => Exit::Forfeited,
    };
    match winner.trim() {
        "b" | "black" | "1-0" => transcript.loser = Some((Side::Second, exit)),
        "w" | "white" | "0-1" => transcript.loser = Some((Side::First, exit)),
        "0" | "d" | "draw" | "jigo" | "1/2-1/2" => transcript.add_fact(RESULT, DRAW),
        // It is not known.
        "?" => {}
        _ => transcript.add_fact(RESULT, result),
    }
}

/// Returns whether the name means anything here.
pub fn read_rules(rules: &str, transcript: &mut Transcript) -> bool {
    if transcript.kind == Kind::Hex {
        let is_swap = rules.eq_ignore_ascii_case(SWAP_RULE);
        transcript.has_swap_rule |= is_swap;
        return is_swap;
    }
    if !rules.is_empty() {
        transcript.take_rules_named(rules);
    }
    true
}
