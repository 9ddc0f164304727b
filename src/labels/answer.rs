//! Answers, and the `MAPS.OUT` format.

use std::fmt;

use super::map::{excerpt, lines};
use super::{Map, Misread, Problem};

/// For each city, the top-left cell of its label. It may break any rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer(pub Vec<Option<(i32, i32)>>);

/// A map starts with one number, and an answer with two.
pub fn looks_like_an_answer(text: &str) -> bool {
    lines(text).next().is_some_and(|(_, line)| {
        line.split_whitespace()
            .map(|word| word.parse::<i32>().is_ok())
            .eq([true; 2])
    })
}

impl Answer {
    pub fn read(text: &str, map: &Map) -> Result<Self, Misread> {
        let read = |(line, text): (usize, &str)| match text
            .split_whitespace()
            .take(3)
            .map(str::parse)
            .collect::<Vec<_>>()[..]
        {
            [Ok(-1), Ok(-1)] => Ok(None),
            [Ok(x), Ok(y)] => Ok(Some((x, y))),
            _ => Err(Misread {
                line,
                problem: Problem::NotALabel(excerpt(text)),
            }),
        };
        let (cities, lines) = (map.cities.len(), lines(text));
        let labels = lines
            .clone()
            .take(cities)
            .map(read)
            .collect::<Result<_, _>>()?;
        match lines.clone().count() {
            found if found == cities => Ok(Self(labels)),
            found => {
                let line = lines.take(cities + 1).last().map_or(1, |(line, _)| line);
                Err(Misread {
                    line,
                    problem: Problem::WrongLength { cities, found },
                })
            }
        }
    }

    pub fn count(&self) -> usize {
        self.0.iter().flatten().count()
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .map(|label| label.unwrap_or((-1, -1)))
            .try_for_each(|(x, y)| writeln!(f, "{x} {y}"))
    }
}
