//! Reading one line, whatever bytes it holds. Its numbers are not yet checked against a board.

use super::command::{Command, Line, Verb};
use super::plain::plain_line;
use super::problem::{Problem, quoted};

pub(crate) const MAX_LINE_BYTES: usize = 64 << 10;

/// The longest come first. That one is CRLF after Windows has converted it once more.
const LINE_ENDINGS: [&str; 4] = ["\r\r\n", "\r\n", "\r", "\n"];

/// The last three are the no-break spaces that come with text copied from a PDF.
const SPACES: [char; 5] = [' ', '\t', '\u{a0}', '\u{2007}', '\u{202f}'];

/// Reads up to the first line ending, or to the end if there is none.
pub fn first_line(input: &[u8]) -> Line<'_> {
    match plain_line(input) {
        Some(plain) => plain.line(input),
        None => any_line(input),
    }
}

/// The same text with every line ending as a line feed.
pub fn with_line_feeds(text: &str) -> String {
    let mut converted = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.find('\r') {
        converted += &rest[..start];
        converted.push('\n');
        rest = &rest[start + ending_length(&rest.as_bytes()[start..])..];
    }
    converted + rest
}

fn ending_length(rest: &[u8]) -> usize {
    let ending = LINE_ENDINGS
        .iter()
        .find(|ending| rest.starts_with(ending.as_bytes()));
    ending.map_or(0, |ending| ending.len())
}

/// Every line of some text.
pub fn lines(mut input: &[u8]) -> impl Iterator<Item = Line<'_>> {
    std::iter::from_fn(move || {
        if input.is_empty() {
            return None;
        }
        let line = first_line(input);
        input = &input[line.length..];
        Some(line)
    })
}

/// The first line's text, and its length with its ending.
pub(super) fn split_line(input: &[u8]) -> (&[u8], usize) {
    let end = memchr::memchr2(b'\n', b'\r', input).unwrap_or(input.len());
    let (text, rest) = input.split_at(end);
    (text, end + ending_length(rest))
}

/// The general way, which also finds what is wrong with a line.
#[inline(never)]
pub(super) fn any_line(input: &[u8]) -> Line<'_> {
    let (text, length) = split_line(input);
    Line {
        text,
        length,
        command: any_command(text).map_err(Box::new),
    }
}

fn any_command(line: &[u8]) -> Result<Option<Command>, Problem> {
    if line.len() > MAX_LINE_BYTES {
        return Err(Problem::LineTooLong);
    }
    let line = String::from_utf8_lossy(line);

    let mut words = line.split(SPACES).filter(|word| !word.is_empty());
    let name = match words.next() {
        Some(name) if !name.starts_with('#') => name,
        _ => return Ok(None),
    };
    if line.contains('\0') {
        return Err(Problem::ZeroByte);
    }
    let known = match name.as_bytes() {
        &[letter] => Verb::of_letter(letter),
        _ => None,
    };
    let (verb, arity) = known.ok_or_else(|| Problem::UnknownCommand(quoted(name)))?;
    let found = words.clone().count();
    if found != arity {
        return Err(Problem::ArgumentCount {
            found,
            form: verb.form(),
        });
    }
    let mut numbers = [0; 3];
    for (number, word) in numbers.iter_mut().zip(words) {
        *number = number_of(word)?;
    }
    Ok(Some(Command { verb, numbers }))
}

fn number_of(word: &str) -> Result<u64, Problem> {
    if !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Problem::NotANumber(quoted(word)));
    }
    word.parse().map_err(|_| Problem::TooLarge(quoted(word)))
}
