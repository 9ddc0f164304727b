//! A script to try a solution on, and the ways in which its lines may be spelled.

use std::fmt;

use crate::script::{Command, Reply, Verb};
use crate::{Board, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Plain,
    /// The only one besides `Plain` that the exam itself allows.
    Spaced,
    Tabs,
    Indented,
    Capital,
    Zeros,
    CarriageReturn,
    AfterComment,
    AfterBlankLine,
}

impl Spelling {
    pub(super) const UNUSUAL: [Self; 8] = [
        Self::Spaced,
        Self::Tabs,
        Self::Indented,
        Self::Capital,
        Self::Zeros,
        Self::CarriageReturn,
        Self::AfterComment,
        Self::AfterBlankLine,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub command: Command,
    pub spelling: Spelling,
}

/// A line is written with its ending, and with whatever comes before it.
impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = self.command.to_string();
        match self.spelling {
            Spelling::Plain => writeln!(formatter, "{plain}"),
            Spelling::Spaced => writeln!(formatter, "{}", plain.replace(' ', "  ")),
            Spelling::Tabs => writeln!(formatter, "{}", plain.replace(' ', "\t")),
            Spelling::Indented => writeln!(formatter, " {plain} "),
            Spelling::Capital => writeln!(formatter, "{}", plain.to_uppercase()),
            Spelling::Zeros => writeln!(formatter, "{}", plain.replace(' ', " 0")),
            Spelling::CarriageReturn => writeln!(formatter, "{plain}\r"),
            Spelling::AfterComment => writeln!(formatter, "# a comment\n{plain}"),
            Spelling::AfterBlankLine => writeln!(formatter, "\n{plain}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    pub(super) lines: Vec<Line>,
}

impl fmt::Display for Trial {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| line.fmt(formatter))
    }
}

impl FromIterator<Line> for Trial {
    fn from_iter<Lines: IntoIterator<Item = Line>>(lines: Lines) -> Self {
        Self {
            lines: lines.into_iter().collect(),
        }
    }
}

/// The script is empty, or one of its lines would be rejected.
pub(super) struct Invalid;

/// Where a line of the output came from.
pub(super) struct Source {
    /// The index of the script's line that printed it.
    pub index: usize,
    /// The board at that moment.
    pub board: Board,
}

/// Whether the exam itself allows these rules, and not only this project's reading of it.
fn is_ordinary(rules: Rules) -> bool {
    rules.players() >= 2 && rules.win_length() <= rules.size()
}

impl Line {
    /// Whether it rests on what the exam leaves open, given what it did.
    fn is_unspecified(self, board: &Board, printed: usize) -> bool {
        if !matches!(self.spelling, Spelling::Plain | Spelling::Spaced) {
            return true;
        }
        match self.command.verb {
            Verb::Create => !is_ordinary(board.rules()),
            // It prints nothing for a free cell.
            Verb::BlockGood => printed == 0,
            _ => false,
        }
    }
}

impl Trial {
    /// The right output.
    pub fn expected_output(&self) -> String {
        let mut output = Vec::new();
        // Neither reading nor writing memory can fail.
        let _ = crate::script::run(self.to_string().as_bytes(), &mut output, drop);
        String::from_utf8_lossy(&output).into()
    }

    fn first_rules(&self) -> Option<Rules> {
        let Command { verb, numbers } = self.lines.first()?.command;
        if verb != Verb::Create {
            return None;
        }
        let [n, k, h] = numbers;
        Rules::new(n, k, h).ok()
    }

    /// Carries out the lines, and calls `visit` after each with its index, the board, and how many
    /// lines it printed.
    pub(super) fn replay(
        &self,
        mut visit: impl FnMut(usize, &Board, usize),
    ) -> Result<(), Invalid> {
        let mut board = Board::new(self.first_rules().ok_or(Invalid)?);
        for (index, line) in self.lines.iter().enumerate() {
            let mut first_line = Vec::new();
            let cells = match line.command.execute(&mut board, b"", &mut first_line) {
                Ok(Reply::List(cells)) => cells.count(),
                Ok(Reply::Done | Reply::Finish) => 0,
                Err(_) => return Err(Invalid),
            };
            visit(index, &board, usize::from(!first_line.is_empty()) + cells);
        }
        Ok(())
    }

    /// How many of its lines rest on what the exam leaves open, or `None` if it is invalid. A
    /// missing `f` counts as one.
    pub(super) fn unspecified_lines(&self) -> Option<usize> {
        let lacks_finish = self.lines.last()?.command.verb != Verb::Finish;
        let mut count = usize::from(lacks_finish);
        let replayed = self.replay(|index, board, printed| {
            if self.lines[index].is_unspecified(board, printed) {
                count += 1;
            }
        });
        replayed.is_ok().then_some(count)
    }

    /// What printed the output's line with the index `answer`.
    pub(super) fn source_of(&self, answer: usize) -> Option<Source> {
        let mut source = None;
        let mut printed_before = 0;
        let replayed = self.replay(|index, board, printed| {
            if (printed_before..printed_before + printed).contains(&answer) {
                let board = board.clone();
                source = Some(Source { index, board });
            }
            printed_before += printed;
        });
        if replayed.is_ok() { source } else { None }
    }

    /// The number that a command's line has in the text, where comments and blank lines count too.
    pub(super) fn line_number(&self, index: usize) -> usize {
        let so_far = self.lines[..=index].iter();
        so_far.map(|line| line.to_string().lines().count()).sum()
    }
}
