//! Answers, and the `MAPS.OUT` format. An answer that has been read has an entry for each city.

use std::fmt;

use super::map::{Line, lines};
use super::{Map, ParseError, Problem};
use crate::escape::message::shortened;
use crate::labels::Answer;

/// What the file has for a city without a label.
const NO_LABEL: (i32, i32) = (-1, -1);

/// An answer starts with two numbers.
pub fn looks_like_an_answer(text: &str) -> bool {
    let first = lines(text).next();
    first.is_some_and(|line| two_numbers(line.text).is_some())
}

/// The numbers of a line that holds two and nothing else.
fn two_numbers(text: &str) -> Option<(i32, i32)> {
    let mut words = text.split_whitespace();
    let x = words.next()?.parse().ok()?;
    let y = words.next()?.parse().ok()?;
    if words.next().is_some() {
        return None;
    }
    Some((x, y))
}

fn read_label(line: Line) -> Result<Option<(i32, i32)>, ParseError> {
    match two_numbers(line.text) {
        Some(NO_LABEL) => Ok(None),
        Some(top_left) => Ok(Some(top_left)),
        None => Err(line.parse_error(Problem::NotALabel(shortened(line.text)))),
    }
}

impl Answer {
    pub fn read(text: &str, map: &Map) -> Result<Self, ParseError> {
        let cities = map.cities.len();
        let mut labels = Vec::new();
        for line in lines(text).take(cities) {
            labels.push(read_label(line)?);
        }
        let found = lines(text).count();
        if found != cities {
            // The blame goes to the first line too many, or else to the last line.
            let blamed = lines(text).take(cities + 1).last().unwrap_or(Line::NONE);
            return Err(blamed.parse_error(Problem::WrongLength { cities, found }));
        }
        Ok(Self(labels))
    }

    /// How many cities have a label.
    pub fn count(&self) -> usize {
        self.0.iter().flatten().count()
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for label in &self.0 {
            let (x, y) = label.unwrap_or(NO_LABEL);
            writeln!(formatter, "{x} {y}")?;
        }
        Ok(())
    }
}
