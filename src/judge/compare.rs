//! Finding the first answer in which two outputs differ, and what kind of difference it is.
//!
//! An answer is all that one command prints: a single line, or a list with a line for each cell.
//! Its first line is its header, which for a list echoes the command.

use crate::sorting;
use std::collections::VecDeque;
use std::ops::Range;

use super::output_line::{
    Strictness, cell_of, cell_off_any_board, is_blank, is_win_or_not, starts_list,
};
use crate::Cell;
use crate::script::{Command, Verb, first_line};

/// How far it looks past a difference to tell what kind it is.
const LINES_LOOKED_AHEAD: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The indexes of the answer's lines in the right output.
    pub answer: Range<usize>,
    pub fault: Fault,
    /// Whether the answer itself is whole and right, and the fault is a line that comes after it.
    pub is_after_answer: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A list has the wrong set of cells.
    Cells {
        missing: Vec<Cell>,
        extra: Vec<Cell>,
        /// The extra ones that no [`Cell`] can hold, such as `(6, -1)`.
        off_board: Vec<String>,
    },
    /// It has the right set, with this cell more than once.
    Repeated(Cell),
    /// It has the right cells, each once, and the first of these comes just before the second.
    Order(Cell, Cell),
    /// This line is no part of the answer, and stands in it or next to it.
    Stray(String),
    /// A `t` on a free cell has printed its own line.
    EchoOfFreeCell,
    /// Another line has the place of the expected one. `None` is the end of the output.
    Line {
        expected: String,
        found: Option<String>,
    },
}

impl Difference {
    pub fn new(answer: Range<usize>, fault: Fault) -> Self {
        Self {
            answer,
            fault,
            is_after_answer: false,
        }
    }

    /// For outputs whose lines are the same. Only an exact comparison minds it.
    pub fn missing_last_line_feed(index: usize, last_line: &str) -> Self {
        let fault = Fault::Line {
            expected: format!("{last_line}\n"),
            found: Some(last_line.into()),
        };
        Self::new(index..index + 1, fault)
    }

    /// A `t` on a free cell has no answer, so only the script shows that it is to blame. Given the
    /// script's commands, each with the lines that it prints, this returns the index of such a `t`.
    pub fn echo_of_free_cell(
        &self,
        commands: impl Iterator<Item = (Option<Command>, Range<usize>)>,
    ) -> Option<usize> {
        let (Fault::Stray(line)
        | Fault::Line {
            found: Some(line), ..
        }) = &self.fault
        else {
            return None;
        };
        let echoed = first_line(line.as_bytes()).command.ok()??;
        if echoed.verb != Verb::BlockGood {
            return None;
        }
        let place = if self.is_after_answer {
            self.answer.end
        } else {
            self.answer.start
        };
        commands
            .take_while(|(_, printed)| printed.start <= place)
            .position(|(command, printed)| command == Some(echoed) && printed == (place..place))
    }
}

type Lines<'a> = &'a mut dyn Iterator<Item = String>;

/// An output in which one can look ahead.
struct Reader<'a> {
    ahead: VecDeque<String>,
    rest: Lines<'a>,
    strictness: Strictness,
}

impl Reader<'_> {
    fn peek(&mut self, distance: usize) -> Option<&str> {
        while self.ahead.len() <= distance {
            self.ahead.push_back(self.rest.next()?);
        }
        Some(&self.ahead[distance])
    }

    /// The line that comes now, unless only lines that count for nothing are left.
    fn current(&mut self) -> Option<String> {
        let is_lenient = self.strictness == Strictness::Lenient;
        let mut distance = 0;
        while is_blank(self.peek(distance)?) && is_lenient {
            distance += 1;
        }
        self.ahead.front().cloned()
    }

    fn advance(&mut self) {
        self.peek(0);
        self.ahead.pop_front();
    }

    fn is_cell_at(&mut self, distance: usize) -> bool {
        let line = self.peek(distance);
        line.is_some_and(|line| Strictness::Lenient.cell(line).is_some())
    }

    /// Whether the wanted line follows after some that are no answer, such as `DEBUG`.
    fn has_strays_before(&mut self, wanted: &str) -> bool {
        for distance in 0..LINES_LOOKED_AHEAD {
            match self.peek(distance) {
                Some(line) if Strictness::Lenient.accepts(wanted, line) => return distance > 0,
                Some(line) if !is_win_or_not(line) && line != "f" => {}
                _ => break,
            }
        }
        false
    }

    /// Reads up to the first line that is not a pair of numbers.
    fn read_list(&mut self) -> List {
        let strictness = self.strictness;
        let mut list = List::default();
        while let Some(line) = self.peek(0) {
            if let Some(cell) = strictness.cell(line) {
                list.cells.push(cell);
            } else if let Some(cell) = cell_off_any_board(line) {
                if list.off_board.is_empty() {
                    list.first_off_board = Some((list.cells.len(), line.into()));
                }
                list.off_board.push(cell);
            } else {
                break;
            }
            self.advance();
        }
        list
    }
}

/// What follows an answer's first line.
#[derive(Default, PartialEq)]
struct List {
    cells: Vec<Cell>,
    off_board: Vec<String>,
    /// How many cells come before the first of those, and its line.
    first_off_board: Option<(usize, String)>,
}

struct Comparison<'a> {
    expected: Reader<'a>,
    found: Reader<'a>,
    /// How many lines of the right output have been read.
    position: usize,
}

/// Compares two outputs, whose lines come without their line feeds.
pub fn first_difference<'a>(
    expected: Lines<'a>,
    found: Lines<'a>,
    strictness: Strictness,
) -> Option<Difference> {
    let reader = |rest| Reader {
        ahead: VecDeque::new(),
        rest,
        strictness,
    };
    let mut comparison = Comparison {
        expected: reader(expected),
        found: reader(found),
        position: 0,
    };
    while let Some(header) = comparison.expected.current() {
        if let Some(difference) = comparison.compare_answer(header) {
            return Some(difference);
        }
    }
    let end = comparison.position;
    Some(Difference::new(
        end..end,
        Fault::Stray(comparison.found.current()?),
    ))
}

impl Comparison<'_> {
    /// Reads the next right answer, and returns its cells and its lines' indexes.
    fn read_answer(&mut self) -> (Vec<Cell>, Range<usize>) {
        self.expected.advance();
        let cells = self.expected.read_list().cells;
        let start = self.position;
        self.position += 1 + cells.len();
        (cells, start..self.position)
    }

    /// `header` is the first line of the right answer.
    fn compare_answer(&mut self, header: String) -> Option<Difference> {
        let (right, answer) = self.read_answer();
        if let Some(fault) = self.fault_of_header(&header) {
            return Some(Difference::new(answer, fault));
        }
        self.found.advance();
        let listed = if starts_list(&header) {
            self.found.read_list()
        } else {
            List::default()
        };
        let next_header = self.expected.current();
        let next_header = next_header.as_deref();
        if listed.cells == right && listed.off_board.is_empty() {
            let fault = self.trailing_stray(&header, next_header)?;
            return Some(Difference {
                answer,
                fault,
                is_after_answer: true,
            });
        }
        if let Some(difference) = self.missing_header(&right, &listed, next_header) {
            return Some(difference);
        }
        let is_right_so_far = right.starts_with(&listed.cells) && listed.off_board.is_empty();
        let is_wrong_at_end = self.found.current().is_none() && !is_right_so_far;
        let fault = if is_wrong_at_end || self.ends_list_properly(&header, next_header) {
            list_fault(&right, listed)
        } else {
            self.fault_of_broken_list(&right, listed)
        };
        Some(Difference::new(answer, fault))
    }

    fn fault_of_header(&mut self, header: &str) -> Option<Fault> {
        match self.found.current() {
            Some(line) if self.found.strictness.accepts(header, &line) => None,
            Some(line) if self.found.has_strays_before(header) && !self.found.is_cell_at(1) => {
                Some(Fault::Stray(line))
            }
            found => {
                let expected = header.into();
                Some(Fault::Line { expected, found })
            }
        }
    }

    /// A line between two answers could belong to either. Other text is left to the next one,
    /// since debugging messages usually come first.
    fn trailing_stray(&mut self, header: &str, next_header: Option<&str>) -> Option<Fault> {
        let line = self.found.current()?;
        let belongs_to_this_answer = match next_header {
            None => true,
            Some(next) if Strictness::Lenient.accepts(next, &line) => false,
            Some("f") if self.found.has_strays_before("f") => true,
            Some(_) => {
                let repeats_header =
                    starts_list(header) && Strictness::Lenient.accepts(header, &line);
                is_blank(&line) || (repeats_header && self.fits_as_extra_line())
            }
        };
        belongs_to_this_answer.then_some(Fault::Stray(line))
    }

    /// `t / t / b` is `t / b` with a line too many, or `t / b / t / b` with one too few. What
    /// follows decides.
    fn fits_as_extra_line(&mut self) -> bool {
        let if_extra = self.agreement(0, 1);
        let if_missing = self.agreement(1, 0);
        if_extra > if_missing
    }

    /// For how many lines the outputs agree from here, once so many of each are skipped.
    fn agreement(&mut self, expected_skipped: usize, found_skipped: usize) -> usize {
        let agrees = |&distance: &usize| {
            let expected = self.expected.peek(expected_skipped + distance);
            let found = self.found.peek(found_skipped + distance);
            expected
                .zip(found)
                .is_some_and(|(expected, found)| Strictness::Lenient.accepts(expected, found))
        };
        (0..LINES_LOOKED_AHEAD).take_while(agrees).count()
    }

    /// A right list that runs on into the cells of the next one is that one's fault.
    fn missing_header(
        &mut self,
        right: &[Cell],
        listed: &List,
        next_header: Option<&str>,
    ) -> Option<Difference> {
        let surplus = listed.cells.strip_prefix(right)?;
        let Cell { x, y } = surplus.first()?;
        let next_header = next_header.filter(|header| starts_list(header))?;
        let (next_cells, answer) = self.read_answer();
        let goes_on_alike = match (self.expected.current(), self.found.current()) {
            (Some(expected), Some(found)) => Strictness::Lenient.accepts(&expected, &found),
            (expected, found) => expected == found,
        };
        let fault = Fault::Line {
            expected: next_header.into(),
            found: Some(format!("{x} {y}")),
        };
        (surplus == next_cells && goes_on_alike).then_some(Difference::new(answer, fault))
    }

    /// Only then is it certain that a cell which is not in the list was never printed.
    fn ends_list_properly(&mut self, header: &str, next_header: Option<&str>) -> bool {
        let (line, next_header) = match (self.found.current(), next_header) {
            (Some(line), Some(next_header)) => (line, next_header),
            (line, next_header) => return line.is_none() && next_header.is_none(),
        };
        let has_cells = self.found.is_cell_at(1);
        if is_win_or_not(next_header) {
            return is_win_or_not(&line) && !has_cells;
        }
        let may_go_on =
            has_cells && (next_header == "f" || Strictness::Lenient.accepts(header, &line));
        Strictness::Lenient.accepts(next_header, &line) && !may_go_on
    }

    /// For a wrong list that stops at a line which should not be there, or at the output's end.
    fn fault_of_broken_list(&mut self, right: &[Cell], listed: List) -> Fault {
        let text = |cell: &Cell| format!("{} {}", cell.x, cell.y);
        let pairs = right.iter().zip(&listed.cells);
        let agreed = pairs.take_while(|(one, other)| one == other).count();
        let (agreed, in_its_place) = match listed.first_off_board.clone() {
            Some((before, line)) if before <= agreed => (before, Some(line)),
            _ => (agreed, listed.cells.get(agreed).map(text)),
        };
        let fault = list_fault(right, listed);
        let lacks_cells = matches!(&fault, Fault::Cells { missing, .. } if !missing.is_empty());
        let Some(expected) = right.get(agreed).map(text).filter(|_| lacks_cells) else {
            return fault;
        };
        match in_its_place.or_else(|| self.found.current()) {
            Some(line) if cell_of(&line).is_none() && self.found.has_strays_before(&expected) => {
                Fault::Stray(line)
            }
            found => Fault::Line { expected, found },
        }
    }
}

/// What is wrong with a list that is not the `right` one, which is sorted.
fn list_fault(
    right: &[Cell],
    List {
        cells: listed,
        off_board,
        ..
    }: List,
) -> Fault {
    let mut is_listed = vec![false; right.len()];
    let mut extra = Vec::new();
    let mut first_repeated = None;
    for &cell in &listed {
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
    if missing.is_empty() && extra.is_empty() && off_board.is_empty() {
        if let Some(cell) = first_repeated {
            return Fault::Repeated(cell);
        }
        if let Some(&[first, second]) = listed.windows(2).find(|pair| !pair.is_sorted()) {
            return Fault::Order(first, second);
        }
    }
    sorting::sort(&mut extra);
    extra.dedup();
    Fault::Cells {
        missing,
        extra,
        off_board,
    }
}
