//! A script to try a solution on, and the ways in which its lines may be spelled.

use std::fmt;
use std::ops::Range;

use super::{Difference, Fault};
use crate::script::{self, Command, Reply, Verb};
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

impl From<Command> for Line {
    fn from(command: Command) -> Self {
        let spelling = Spelling::Plain;
        Self { command, spelling }
    }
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

/// Someone's own script, spelled plainly and ended by `f`. An error names the line at fault.
impl std::str::FromStr for Trial {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        script::final_board(text.as_bytes())?;
        let commands = script::lines(text.as_bytes()).filter_map(|line| line.command.ok()?);
        let before_finish = commands.take_while(|command| command.verb != Verb::Finish);
        Ok(before_finish
            .chain([Command::FINISH])
            .map(Line::from)
            .collect())
    }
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
        let _ = script::run(self.to_string().as_bytes(), &mut output, drop);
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
    /// lines it printed. `None` if the script is empty, or one of its lines would be rejected.
    pub(super) fn replay(&self, mut visit: impl FnMut(usize, &Board, usize)) -> Option<()> {
        let mut board = Board::new(self.first_rules()?);
        for (index, line) in self.lines.iter().enumerate() {
            let mut first_line = Vec::new();
            let reply = line.command.execute(&mut board, b"", &mut first_line);
            let cells = match reply.ok()? {
                Reply::List(cells) => cells.count(),
                Reply::Done | Reply::Finish => 0,
            };
            visit(index, &board, usize::from(!first_line.is_empty()) + cells);
        }
        Some(())
    }

    /// How many of its lines rest on what the exam leaves open, or `None` if it is invalid. A
    /// missing `f` counts as one.
    pub(super) fn unspecified_lines(&self) -> Option<usize> {
        let lacks_finish = self.lines.last()?.command.verb != Verb::Finish;
        let mut count = usize::from(lacks_finish);
        self.replay(|index, board, printed| {
            if self.lines[index].is_unspecified(board, printed) {
                count += 1;
            }
        })?;
        Some(count)
    }

    /// For each of its lines, the indexes of the output's lines that it prints.
    pub(super) fn printed(&self) -> Vec<Range<usize>> {
        let mut ranges = Vec::new();
        let mut end = 0;
        let _ = self.replay(|_, _, count| {
            ranges.push(end..end + count);
            end += count;
        });
        ranges
    }

    /// The index of the line that is to blame for a difference, if one is, and its fault.
    pub fn blame(&self, difference: Difference) -> (Option<usize>, Fault) {
        let printed = self.printed();
        let commands = self.lines.iter().map(|line| Some(line.command));
        if let Some(index) = difference.echo_of_free_cell(commands.zip(printed.iter().cloned())) {
            return (Some(index), Fault::EchoOfFreeCell);
        }
        let is_source = |range: &Range<usize>| range.contains(&difference.answer.start);
        (printed.iter().position(is_source), difference.fault)
    }

    pub fn command(&self, index: usize) -> Command {
        self.lines[index].command
    }

    pub fn verbs(&self) -> impl DoubleEndedIterator<Item = Verb> {
        self.lines.iter().map(|line| line.command.verb)
    }

    pub fn board_after(&self, last: usize) -> Option<Board> {
        let mut found = None;
        let _ = self.replay(|index, board, _| {
            if index == last {
                found = Some(board.clone());
            }
        });
        found
    }

    /// The number that a command's line has in the text, where comments and blank lines count too.
    pub fn line_number(&self, index: usize) -> usize {
        let so_far = self.lines[..=index].iter();
        so_far.map(|line| line.to_string().lines().count()).sum()
    }
}
