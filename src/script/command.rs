//! The commands, and the table that describes them.

use std::fmt;

use super::Problem;
use crate::{Board, Cell, Player};

/// A line as it was written, before its numbers are checked against a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Command {
    pub verb: Verb,
    /// Those that the verb does not take are 0.
    pub numbers: [u64; 3],
}

impl Command {
    pub const FINISH: Self = Self {
        verb: Verb::Finish,
        numbers: [0; 3],
    };

    /// The cell that it names.
    pub fn cell(self) -> Option<Cell> {
        match (self.verb, self.numbers) {
            (Verb::Insert, [_, x, y]) | (Verb::Erase | Verb::BlockGood, [x, y, _]) => {
                Some(Cell::new(x, y))
            }
            _ => None,
        }
    }

    /// The player whom it is about: the one that it names, or for `t` the owner of its stone.
    pub fn player(self, board: &Board) -> Option<Player> {
        match self.verb {
            Verb::Create | Verb::Erase | Verb::Finish => None,
            Verb::BlockGood => board.owner(self.cell()?),
            _ => board.rules().player(self.numbers[0]).ok(),
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usage = self.verb.usage();
        write!(f, "{}", self.verb.letter())?;
        for number in &self.numbers[..usage.arity()] {
            write!(f, " {number}")?;
        }
        Ok(())
    }
}

/// The first line of some text.
pub struct Line<'a> {
    /// As typed, without its ending.
    pub text: &'a [u8],
    /// With its ending.
    pub length: usize,
    /// `None` for a blank line or a comment.
    pub command: Result<Option<Command>, Box<Problem>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Create,
    Insert,
    Erase,
    List,
    Good,
    BlockGood,
    Bad,
    Won,
    Finish,
}

pub struct Usage {
    pub verb: Verb,
    /// The letter and a name for each argument, such as `e x y`.
    pub form: &'static str,
    pub summary: &'static str,
}

impl Usage {
    const fn letter(&self) -> u8 {
        self.form.as_bytes()[0]
    }

    /// How many numbers the command takes. Each adds a space and a letter to its form.
    const fn arity(&self) -> usize {
        self.form.len() / 2
    }
}

/// In the order of `Verb`.
pub const COMMANDS: [Usage; 9] = [
    Usage {
        verb: Verb::Create,
        form: "c n k h",
        summary: "Start an n × n board for k players; h in a row wins",
    },
    Usage {
        verb: Verb::Insert,
        form: "i m x y",
        summary: "Put player m's stone on (x, y), if it is free",
    },
    Usage {
        verb: Verb::Erase,
        form: "e x y",
        summary: "Free the cell (x, y)",
    },
    Usage {
        verb: Verb::List,
        form: "l m",
        summary: "List m's stones",
    },
    Usage {
        verb: Verb::Good,
        form: "s m",
        summary: "List the cells that are good for m",
    },
    Usage {
        verb: Verb::BlockGood,
        form: "t x y",
        summary: "List the good cells of the stone's owner, for its block",
    },
    Usage {
        verb: Verb::Bad,
        form: "b m",
        summary: "List the cells that are bad for m",
    },
    Usage {
        verb: Verb::Won,
        form: "v m",
        summary: "Print 1 if m has a winning row, else 0",
    },
    Usage {
        verb: Verb::Finish,
        form: "f",
        summary: "Print f and stop",
    },
];

impl Verb {
    /// The verb that a letter of either case stands for, and how many numbers it takes.
    #[inline]
    pub fn of_letter(letter: u8) -> Option<(Self, usize)> {
        static BY_LETTER: [Option<(Verb, u8)>; 256] = {
            let mut table = [None; 256];
            let mut index = 0;
            while index < COMMANDS.len() {
                let usage = &COMMANDS[index];
                let entry = Some((usage.verb, usage.arity() as u8));
                table[usage.letter() as usize] = entry;
                table[usage.letter().to_ascii_uppercase() as usize] = entry;
                index += 1;
            }
            table
        };
        let (verb, arity) = BY_LETTER[usize::from(letter)]?;
        Some((verb, arity.into()))
    }

    pub fn letter(self) -> char {
        self.usage().letter().into()
    }

    pub fn form(self) -> &'static str {
        self.usage().form
    }

    fn usage(self) -> &'static Usage {
        &COMMANDS[self as usize]
    }
}
