//! Finding the first answer in which two outputs differ, and what kind of difference it is.
//!
//! An answer is all that one command prints: a single line, or a list with a line for each cell.

use crate::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Ignores line endings, trailing space, and the spacing of a list's first line.
    Lenient,
    Exact,
}

impl Strictness {
    /// Whether a line that was found passes for the expected one.
    pub fn accepts(self, expected: &str, found: &str) -> bool {
        if expected == found {
            return true;
        }
        if self == Self::Exact {
            return false;
        }
        let has_same_words = || expected.split_whitespace().eq(found.split_whitespace());
        expected == found.trim_end() || (starts_list(expected) && has_same_words())
    }

    fn cell(self, line: &str) -> Option<Cell> {
        match self {
            Self::Lenient => cell_of(line.trim_end()),
            Self::Exact => cell_of(line),
        }
    }

    /// Whether a line counts for nothing at the end of an output.
    fn ignores_at_end(self, line: &str) -> bool {
        self == Self::Lenient && is_blank(line)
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
    let (x, y) = line.split_once(' ')?;
    Some(Cell::new(plain_number(x)?, plain_number(y)?))
}

/// A number with no sign and no leading zero.
fn plain_number(word: &str) -> Option<u64> {
    if word != "0" && word.starts_with(['0', '+']) {
        return None;
    }
    word.parse().ok()
}

/// Whether a line is a cell with a negative coordinate, as a solution that forgets the edge prints.
pub fn is_below_zero(line: &str) -> bool {
    let Some((x, y)) = line.trim().split_once(' ') else {
        return false;
    };
    match (x.parse::<i64>(), y.parse::<i64>()) {
        (Ok(x), Ok(y)) => x < 0 || y < 0,
        _ => false,
    }
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// Of the lines of a right output, only a list's first has both a letter and a digit.
fn starts_list(line: &str) -> bool {
    line != "f" && !line.starts_with(|first: char| first.is_ascii_digit())
}

type Lines<'a> = &'a mut dyn Iterator<Item = String>;

/// An output, read one line ahead.
struct Reader<'a> {
    /// This is `None` at the end.
    line: Option<String>,
    rest: Lines<'a>,
}

impl<'a> Reader<'a> {
    fn new(lines: Lines<'a>) -> Self {
        Self {
            line: lines.next(),
            rest: lines,
        }
    }

    fn advance(&mut self) {
        self.line = self.rest.next();
    }

    /// Reads up to the first line that is not a cell.
    fn read_cells(&mut self, strictness: Strictness) -> Vec<Cell> {
        let mut cells = Vec::new();
        while let Some(cell) = self.line.as_deref().and_then(|line| strictness.cell(line)) {
            cells.push(cell);
            self.advance();
        }
        cells
    }
}

/// Compares two outputs, whose lines come without their line feeds.
pub fn first_difference(
    expected: Lines,
    found: Lines,
    strictness: Strictness,
) -> Option<Difference> {
    let mut expected = Reader::new(expected);
    let mut found = Reader::new(found);
    let mut answer = 0;
    while let Some(first_line) = &expected.line
        && let Some(found_line) = &found.line
        && strictness.accepts(first_line, found_line)
    {
        let is_list = starts_list(first_line);
        expected.advance();
        found.advance();
        if is_list {
            let right = expected.read_cells(strictness);
            let listed = found.read_cells(strictness);
            if right != listed {
                let fault = stray_line_fault(&right, &listed, &expected, &found, strictness)
                    .unwrap_or_else(|| list_fault(&right, &listed));
                return Some(Difference { answer, fault });
            }
            answer += right.len();
        }
        answer += 1;
    }
    let fault = line_fault(expected.line, found, strictness)?;
    Some(Difference { answer, fault })
}

/// What is wrong where two outputs stop agreeing. Nothing is, if both have ended.
fn line_fault(
    expected: Option<String>,
    mut found: Reader,
    strictness: Strictness,
) -> Option<Fault> {
    let line_here = found.line.clone();
    while let Some(line) = &found.line
        && strictness.ignores_at_end(line)
    {
        found.advance();
    }
    let found = match (&expected, found.line) {
        (None, None) => return None,
        // Both outputs go on, so even a blank line is in the way.
        (Some(_), Some(_)) => line_here,
        (_, next_line) => next_line,
    };
    Some(Fault::Line { expected, found })
}

/// A list that stops short at a line which belongs nowhere is badly written, rather than wrong.
/// The readers are at the lines after the two lists.
fn stray_line_fault(
    right: &[Cell],
    listed: &[Cell],
    expected: &Reader,
    found: &Reader,
    strictness: Strictness,
) -> Option<Fault> {
    let Cell { x, y } = right.strip_prefix(listed)?.first()?;
    let line = found.line.as_ref()?;
    let next_answer = expected.line.as_ref();
    let starts_next_answer = next_answer.is_some_and(|next| strictness.accepts(next, line));
    if is_blank(line) || starts_next_answer {
        return None;
    }
    Some(Fault::Line {
        expected: Some(format!("{x} {y}")),
        found: Some(line.clone()),
    })
}

/// What is wrong with a list that is not the `right` one, which is sorted.
fn list_fault(right: &[Cell], listed: &[Cell]) -> Fault {
    let mut is_listed = vec![false; right.len()];
    let mut extra = Vec::new();
    let mut first_repeated = None;
    for &cell in listed {
        match right.binary_search(&cell) {
            Ok(index) if is_listed[index] => first_repeated = first_repeated.or(Some(cell)),
            Ok(index) => is_listed[index] = true,
            Err(_) => extra.push(cell),
        }
    }
    let mut missing = Vec::new();
    for (&cell, is_listed) in right.iter().zip(is_listed) {
        if !is_listed {
            missing.push(cell);
        }
    }
    if missing.is_empty() && extra.is_empty() {
        if let Some(cell) = first_repeated {
            return Fault::Repeated(cell);
        }
        if let Some(&[first, second]) = listed.windows(2).find(|pair| !pair.is_sorted()) {
            return Fault::Order(first, second);
        }
    }
    extra.sort_unstable();
    extra.dedup();
    Fault::Cells { missing, extra }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RIGHT: &str = "0\ns  1\n2 2\n2 10\n1\nl 2\nf";

    fn compare(found: &str, strictness: Strictness) -> Option<Difference> {
        let mut expected = RIGHT.split_terminator('\n').map(String::from);
        let mut found = found.split_terminator('\n').map(String::from);
        first_difference(&mut expected, &mut found, strictness)
    }

    /// Checks the difference that comes of writing `wrong` for `right`.
    #[track_caller]
    fn assert_fault(right: &str, wrong: &str, answer: usize, fault: Fault) {
        let difference = compare(&RIGHT.replace(right, wrong), Strictness::Lenient);
        assert_eq!(difference, Some(Difference { answer, fault }));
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
    fn each_fault_of_a_list_is_told_from_the_others() {
        let low = Cell::new(2, 2);
        let high = Cell::new(2, 10);
        let stranger = Cell::new(0, 7);
        let cells = |missing: &[Cell], extra: &[Cell]| Fault::Cells {
            missing: missing.to_vec(),
            extra: extra.to_vec(),
        };
        assert_fault("2 2\n2 10", "2 10\n2 2", 1, Fault::Order(high, low));
        assert_fault("2 2\n2 10", "2 10\n2 2\n2 10", 1, Fault::Repeated(high));
        assert_fault("2 2\n", "", 1, cells(&[low], &[]));
        assert_fault("2 10\n", "", 1, cells(&[high], &[]));
        assert_fault("2 2\n", "0 7\n0 7\n", 1, cells(&[low], &[stranger]));
        assert_fault("l 2\n", "l 2\n0 7\n", 5, cells(&[], &[stranger]));
    }

    #[test]
    fn any_other_fault_gives_the_two_lines() {
        let line = |expected: Option<&str>, found: Option<&str>| Fault::Line {
            expected: expected.map(String::from),
            found: found.map(String::from),
        };
        assert_fault("2 10", "(2, 10)", 1, line(Some("2 10"), Some("(2, 10)")));
        assert_fault("2 2", "-1 7\n2 2", 1, line(Some("2 2"), Some("-1 7")));
        assert_fault("2 2", "02 2", 1, line(Some("2 2"), Some("02 2")));
        assert_fault("\n1\n", "\n0\n", 4, line(Some("1"), Some("0")));
        assert_fault("l 2\n", "", 5, line(Some("l 2"), Some("f")));
        assert_fault("l 2\n", "l 2\n\n", 6, line(Some("f"), Some("")));
        assert_fault("\nf", "", 6, line(Some("f"), None));
        assert_fault("\nf", "\n\n", 6, line(Some("f"), None));
        assert_fault("\nf", "\nf\n\nbye", 7, line(None, Some("bye")));
    }
}
