//! Finding the first answer in which two outputs differ, and what kind of difference it is.

use crate::Cell;
use crate::board::sorted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Ignores line endings, trailing space, and the spacing of a list's first line.
    Lenient,
    Exact,
}

impl Strictness {
    /// Whether a line that was found passes for the expected one.
    pub fn accepts(self, expected: &str, found: &str) -> bool {
        expected == found
            || self == Self::Lenient
                && (expected == found.trim_end()
                    || starts_list(expected)
                        && expected.split_whitespace().eq(found.split_whitespace()))
    }

    fn cell(self, line: &str) -> Option<Cell> {
        cell_of(if self == Self::Lenient {
            line.trim_end()
        } else {
            line
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The index of the first line of the answer, which is the same in both outputs.
    pub answer: usize,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A list has the wrong set of cells.
    Cells {
        missing: Vec<Cell>,
        extra: Vec<Cell>,
    },
    /// It has the right set, with this cell more than once.
    Repeated(Cell),
    /// It has the right cells, each once, and the first of these comes just before the second.
    Order(Cell, Cell),
    /// Any other line differs. `None` is the end of an output.
    Line {
        expected: Option<String>,
        found: Option<String>,
    },
}

/// The cell on a line of a list, if it is written just as the specification says.
pub fn cell_of(line: &str) -> Option<Cell> {
    let number = |word: &str| {
        word.parse()
            .ok()
            .filter(|_| word == "0" || !word.starts_with(['0', '+']))
    };
    let (x, y) = line.split_once(' ')?;
    Some(Cell::new(number(x)?, number(y)?))
}

/// Whether a line is a cell with a negative coordinate, as a solution that forgets the edge prints.
pub fn is_below_zero(line: &str) -> bool {
    let numbers = line
        .trim()
        .split_once(' ')
        .and_then(|(x, y)| x.parse::<i64>().ok().zip(y.parse::<i64>().ok()));
    numbers.is_some_and(|(x, y)| x < 0 || y < 0)
}

/// Of the lines of a right output, only a list's first has both a letter and a digit.
fn starts_list(line: &str) -> bool {
    line != "f" && !line.starts_with(|first: char| first.is_ascii_digit())
}

type Lines<'a> = &'a mut dyn Iterator<Item = String>;

/// Compares two outputs, whose lines come without their line feeds.
pub fn first_difference(
    expected: Lines,
    found: Lines,
    strictness: Strictness,
) -> Option<Difference> {
    let (mut wanted, mut given, mut answer) = (expected.next(), found.next(), 0);
    loop {
        let head = match (wanted, given) {
            (Some(wanted), Some(given)) if strictness.accepts(&wanted, &given) => wanted,
            (expected, given) => {
                let blank =
                    |line: &String| strictness == Strictness::Lenient && line.trim().is_empty();
                let more = given
                    .clone()
                    .into_iter()
                    .chain(found)
                    .find(|line| !blank(line));
                let found = if expected.is_some() && more.is_some() {
                    given
                } else {
                    more
                };
                return (expected != found).then_some(Difference {
                    answer,
                    fault: Fault::Line { expected, found },
                });
            }
        };
        let take_list = |lines: Lines| {
            let (mut cells, mut next) = (Vec::new(), lines.next());
            while let Some(cell) = next
                .as_deref()
                .filter(|_| starts_list(&head))
                .and_then(|line| strictness.cell(line))
            {
                cells.push(cell);
                next = lines.next();
            }
            (cells, next)
        };
        let (right, listed);
        ((right, wanted), (listed, given)) = (take_list(expected), take_list(found));
        if right != listed {
            // A list that stops short at a line which belongs nowhere is badly written, rather than wrong.
            let is_stray = |line: &String| {
                !line.trim().is_empty()
                    && !wanted
                        .as_ref()
                        .is_some_and(|wanted| strictness.accepts(wanted, line))
            };
            let fault = match right.strip_prefix(&listed[..]) {
                Some([Cell { x, y }, ..]) if given.as_ref().is_some_and(is_stray) => Fault::Line {
                    expected: Some(format!("{x} {y}")),
                    found: given,
                },
                _ => list_fault(&right, &listed),
            };
            return Some(Difference { answer, fault });
        }
        answer += 1 + right.len();
    }
}

/// What is wrong with a list that is not the `right` one, which is sorted.
fn list_fault(right: &[Cell], listed: &[Cell]) -> Fault {
    let (mut seen, mut extra, mut repeated) = (vec![false; right.len()], Vec::new(), None);
    for &cell in listed {
        match right.binary_search(&cell) {
            Ok(index) if std::mem::replace(&mut seen[index], true) => {
                repeated = repeated.or(Some(cell))
            }
            Ok(_) => {}
            Err(_) => extra.push(cell),
        }
    }
    let missing: Vec<Cell> = right
        .iter()
        .zip(seen)
        .filter(|(_, seen)| !seen)
        .map(|(&cell, _)| cell)
        .collect();
    let swapped = listed.windows(2).find(|pair| pair[0] > pair[1]);
    match (missing.is_empty() && extra.is_empty(), repeated, swapped) {
        (true, Some(cell), _) => Fault::Repeated(cell),
        (true, None, Some(pair)) => Fault::Order(pair[0], pair[1]),
        _ => {
            let mut extra = sorted(extra);
            extra.dedup();
            Fault::Cells { missing, extra }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RIGHT: &str = "0\ns  1\n2 2\n2 10\n1\nl 2\nf";

    fn compare(found: &str, strictness: Strictness) -> Option<(usize, Fault)> {
        let lines = |text: &str| {
            text.split_terminator('\n')
                .map(String::from)
                .collect::<Vec<_>>()
                .into_iter()
        };
        first_difference(&mut lines(RIGHT), &mut lines(found), strictness)
            .map(|found| (found.answer, found.fault))
    }

    #[test]
    fn spacing_and_line_endings_matter_only_to_an_exact_comparison() {
        assert_eq!(compare(RIGHT, Strictness::Exact), None);
        let spaced = [
            RIGHT.replace('\n', "\r\n"),
            RIGHT.replace('\n', " \t\n"),
            RIGHT.replace("s  1", "s 1"),
            RIGHT.replace("l 2", " l\t2"),
            format!("{RIGHT}\n\n \n"),
        ];
        for found in spaced {
            assert_eq!(compare(&found, Strictness::Lenient), None, "{found:?}");
            assert!(compare(&found, Strictness::Exact).is_some(), "{found:?}");
        }
    }

    #[test]
    fn each_kind_of_fault_is_told_from_the_others() {
        let (a, b, stranger) = (Cell::new(2, 2), Cell::new(2, 10), Cell::new(0, 7));
        let line = |expected: Option<&str>, found: Option<&str>| Fault::Line {
            expected: expected.map(String::from),
            found: found.map(String::from),
        };
        let cases = [
            ("2 2\n2 10", "2 10\n2 2", 1, Fault::Order(b, a)),
            ("2 2\n2 10", "2 10\n2 2\n2 10", 1, Fault::Repeated(b)),
            (
                "2 2\n",
                "",
                1,
                Fault::Cells {
                    missing: vec![a],
                    extra: vec![],
                },
            ),
            (
                "2 10\n",
                "",
                1,
                Fault::Cells {
                    missing: vec![b],
                    extra: vec![],
                },
            ),
            (
                "2 2\n",
                "0 7\n0 7\n",
                1,
                Fault::Cells {
                    missing: vec![a],
                    extra: vec![stranger],
                },
            ),
            (
                "l 2\n",
                "l 2\n0 7\n",
                5,
                Fault::Cells {
                    missing: vec![],
                    extra: vec![stranger],
                },
            ),
            ("2 10", "(2, 10)", 1, line(Some("2 10"), Some("(2, 10)"))),
            ("2 2", "-1 7\n2 2", 1, line(Some("2 2"), Some("-1 7"))),
            ("2 2", "02 2", 1, line(Some("2 2"), Some("02 2"))),
            ("\n1\n", "\n0\n", 4, line(Some("1"), Some("0"))),
            ("l 2\n", "", 5, line(Some("l 2"), Some("f"))),
            ("l 2\n", "l 2\n\n", 6, line(Some("f"), Some(""))),
            ("\nf", "", 6, line(Some("f"), None)),
            ("\nf", "\n\n", 6, line(Some("f"), None)),
            ("\nf", "\nf\n\nbye", 7, line(None, Some("bye"))),
        ];
        for (right, wrong, answer, fault) in cases {
            assert_eq!(
                compare(&RIGHT.replace(right, wrong), Strictness::Lenient),
                Some((answer, fault)),
                "{wrong:?}"
            );
        }
    }
}
