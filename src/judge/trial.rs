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

/// With its ending, and with whatever comes before it.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = self.command.to_string();
        match self.spelling {
            Spelling::Plain => writeln!(f, "{plain}"),
            Spelling::Spaced => writeln!(f, "{}", plain.replace(' ', "  ")),
            Spelling::Tabs => writeln!(f, "{}", plain.replace(' ', "\t")),
            Spelling::Indented => writeln!(f, " {plain} "),
            Spelling::Capital => writeln!(f, "{}", plain.to_uppercase()),
            Spelling::Zeros => writeln!(f, "{}", plain.replace(' ', " 0")),
            Spelling::CarriageReturn => writeln!(f, "{plain}\r"),
            Spelling::AfterComment => writeln!(f, "# a comment\n{plain}"),
            Spelling::AfterBlankLine => writeln!(f, "\n{plain}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial(pub(super) Vec<Line>);

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|line| line.fmt(f))
    }
}

/// Whether the exam itself allows these rules, and not only this project's reading of it.
pub(super) fn is_ordinary(rules: Rules) -> bool {
    rules.players() >= 2 && rules.win_length() <= rules.size()
}

impl Trial {
    /// The right output.
    pub fn answers(&self) -> String {
        let mut answers = Vec::new();
        // Neither reading nor writing memory can fail.
        let _ = crate::script::run(self.to_string().as_bytes(), &mut answers, drop);
        String::from_utf8_lossy(&answers).into()
    }

    /// Carries out the lines, and calls `visit` after each with its index, the board, and how many lines it printed.
    /// `None` if a line would be rejected.
    pub(super) fn replay(&self, mut visit: impl FnMut(usize, &mut Board, usize)) -> Option<()> {
        let Command {
            verb: Verb::Create,
            numbers: [n, k, h],
        } = self.0.first()?.command
        else {
            return None;
        };
        let mut board = Board::new(Rules::new(n, k, h).ok()?);
        for (index, line) in self.0.iter().enumerate() {
            let mut head = Vec::new();
            let cells = match line.command.execute(&mut board, b"", &mut head).ok()? {
                Reply::List(cells) => cells.count(),
                Reply::Done | Reply::Finish => 0,
            };
            visit(index, &mut board, usize::from(!head.is_empty()) + cells);
        }
        Some(())
    }

    /// How many of its lines rest on what the exam leaves open, or `None` if one would be rejected.
    pub(super) fn liberties(&self) -> Option<usize> {
        let mut count = usize::from(self.0.last()?.command.verb != Verb::Finish);
        self.replay(|index, board, printed| {
            let Line { command, spelling } = self.0[index];
            count += usize::from(match command.verb {
                _ if !matches!(spelling, Spelling::Plain | Spelling::Spaced) => true,
                Verb::Create => !is_ordinary(board.rules()),
                Verb::BlockGood => printed == 0,
                _ => false,
            });
        })?;
        Some(count)
    }

    /// The index of the line that printed line `answer` of the output, and the board at that moment.
    pub(super) fn source_of(&self, answer: usize) -> Option<(usize, Board)> {
        let (mut source, mut before) = (None, 0);
        self.replay(|index, board, printed| {
            if (before..before + printed).contains(&answer) {
                source = Some((index, board.clone()));
            }
            before += printed;
        })?;
        source
    }
}

impl FromIterator<Line> for Trial {
    fn from_iter<Lines: IntoIterator<Item = Line>>(lines: Lines) -> Self {
        Self(lines.into_iter().collect())
    }
}
