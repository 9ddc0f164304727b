//! Reading one line of an output, and quoting it.

use crate::Cell;

const CHARACTERS_QUOTED: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Ignores line endings, trailing space, and the spacing of a list's first line.
    Lenient,
    Exact,
}

impl Strictness {
    pub fn exact_if(is_strict: bool) -> Self {
        if is_strict {
            Self::Exact
        } else {
            Self::Lenient
        }
    }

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

    pub(super) fn cell(self, line: &str) -> Option<Cell> {
        match self {
            Self::Lenient => cell_of(line.trim_end()),
            Self::Exact => cell_of(line),
        }
    }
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

/// Such as `(6, -1)`, for a line with two numbers of which one is negative or beyond a `u64`.
pub(super) fn cell_off_any_board(line: &str) -> Option<String> {
    let (x, y) = line.trim_end().split_once(' ')?;
    let is_integer = |word: &str| {
        let digits = word.strip_prefix('-').unwrap_or(word);
        let is_short = (1..CHARACTERS_QUOTED).contains(&digits.len());
        is_short && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let fits = |word: &str| word.parse::<u64>().is_ok();
    (is_integer(x) && is_integer(y) && !(fits(x) && fits(y))).then(|| format!("({x}, {y})"))
}

pub(super) fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// Whether it is the answer to a `v`.
pub(super) fn is_win_or_not(line: &str) -> bool {
    matches!(line.trim(), "0" | "1")
}

/// Of the lines of a right output, only a list's first has both a letter and a digit.
pub(super) fn starts_list(line: &str) -> bool {
    line != "f" && !line.starts_with(|first: char| first.is_ascii_digit())
}

/// The start of a line, written so that two lines which differ never look the same.
pub fn visible(line: &str) -> String {
    let mut shown = String::new();
    let mut previous = ' ';
    for (index, character) in line.char_indices().take(CHARACTERS_QUOTED) {
        match character {
            ' ' if previous == ' ' || index + 1 == line.len() => shown.push('␣'),
            ' ' => shown.push(' '),
            _ if character.is_whitespace() || character.is_control() => {
                shown.extend(character.escape_default());
            }
            _ => shown.push(character),
        }
        previous = character;
    }
    shown
}
