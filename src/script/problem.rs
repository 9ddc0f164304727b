//! Why a line is rejected.

use crate::RuleError;

/// A rejected line. It changed nothing and printed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
#[non_exhaustive]
pub struct Diagnostic {
    /// The line's number, from 1.
    pub line: u64,
    /// What is wrong with it.
    pub problem: Problem,
}

/// What is wrong with a line. Its text gives the cause and what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The first word, which is no command.
    #[error("unknown command \"{0}\"; expected c, i, e, l, s, t, b, v or f")]
    UnknownCommand(String),
    /// Too few or too many arguments.
    #[error("wrong number of arguments ({found}); expected \"{form}\"")]
    ArgumentCount {
        /// How many there were.
        found: usize,
        /// How the command is written.
        form: &'static str,
    },
    /// An argument that has something other than digits.
    #[error("\"{0}\" is not a natural number; expected only the digits 0 to 9")]
    NotANumber(String),
    /// An argument beyond `u64`.
    #[error("{0} is too large; expected at most {max}", max = u64::MAX)]
    TooLarge(String),
    /// A command came before the first `c`.
    #[error("there is no board yet; expected \"c n k h\" first")]
    NoBoard,
    /// The numbers make no game, or do not fit this one.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// The line is over 64 KiB.
    #[error("the line is too long; expected at most 64 KiB")]
    LineTooLong,
    /// No line is rejected for this, since a carriage return alone ends a line.
    #[error("a carriage return inside the line; expected lines that end in LF or CRLF")]
    CarriageReturn,
    /// The line has a zero byte, as UTF-16 text without a byte-order mark does.
    #[error("a zero byte in the line; expected UTF-8 text, or UTF-16 with a byte-order mark")]
    ZeroByte,
}

/// A word of the input, made safe and short enough for a message.
pub(super) fn quoted(word: &str) -> String {
    const LETTERS_SHOWN: usize = 32;
    let mut shown = String::new();
    for (index, letter) in word.chars().enumerate() {
        if index == LETTERS_SHOWN {
            shown.push('…');
            break;
        }
        if needs_escape(letter) {
            shown.extend(letter.escape_unicode());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// Whether a character is invisible, or would act on a terminal or on the direction of the text.
fn needs_escape(letter: char) -> bool {
    matches!(
        letter,
        '\0'..='\u{1f}'
            | '\u{7f}'..='\u{ad}'
            | '\u{2000}'..='\u{200f}'
            | '\u{2028}'..='\u{206f}'
            | '\u{feff}'
    )
}
