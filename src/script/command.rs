//! The commands, and how each is written.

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
        write!(f, "{}", self.verb.letter())?;
        for number in &self.numbers[..self.verb.arity()] {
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

impl Verb {
    /// In the order in which they are declared.
    pub const ALL: [Self; 9] = [
        Self::Create,
        Self::Insert,
        Self::Erase,
        Self::List,
        Self::Good,
        Self::BlockGood,
        Self::Bad,
        Self::Won,
        Self::Finish,
    ];

    /// The verb that a letter of either case stands for, and how many numbers it takes.
    #[inline]
    pub fn of_letter(letter: u8) -> Option<(Self, usize)> {
        static BY_LETTER: [Option<(Verb, u8)>; 256] = {
            let mut table = [None; 256];
            let mut index = 0;
            while index < Verb::ALL.len() {
                let verb = Verb::ALL[index];
                let entry = Some((verb, verb.arity() as u8));
                table[verb.letter() as usize] = entry;
                table[verb.letter().to_ascii_uppercase() as usize] = entry;
                index += 1;
            }
            table
        };
        let (verb, arity) = BY_LETTER[usize::from(letter)]?;
        Some((verb, arity.into()))
    }

    /// The letter and a name for each argument.
    pub const fn form(self) -> &'static str {
        match self {
            Self::Create => "c n k h",
            Self::Insert => "i m x y",
            Self::Erase => "e x y",
            Self::List => "l m",
            Self::Good => "s m",
            Self::BlockGood => "t x y",
            Self::Bad => "b m",
            Self::Won => "v m",
            Self::Finish => "f",
        }
    }

    pub const fn letter(self) -> char {
        self.form().as_bytes()[0] as char
    }

    /// How many numbers the command takes. Each adds a space and a letter to its form.
    const fn arity(self) -> usize {
        self.form().len() / 2
    }
}
