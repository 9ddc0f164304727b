//! Reading one line.

use super::command::{Command, Verb};
use super::problem::{Problem, quoted};

pub(crate) const MAX_LINE_BYTES: usize = 64 << 10;

/// The first line of some text.
pub(crate) struct Line<'a> {
    /// As typed, without its ending.
    pub text: &'a [u8],
    /// With its ending.
    pub length: usize,
    /// `None` for a blank line or a comment.
    pub command: Result<Option<Command>, Box<Problem>>,
}

/// Reads up to the first line feed, or to the end if there is none.
pub(crate) fn first_line(input: &[u8]) -> Line<'_> {
    plain_command(input).map_or_else(|| any_line(input), |plain| plain.line(input))
}

/// A line that `plain_command` has read.
#[derive(Clone, Copy)]
pub(super) struct Plain {
    pub command: Command,
    text_length: u8,
    pub length: u8,
}

impl Plain {
    #[inline(always)]
    pub fn line(self, input: &[u8]) -> Line<'_> {
        Line {
            text: &input[..self.text_length as usize],
            length: self.length as usize,
            command: Ok(Some(self.command)),
        }
    }
}

#[inline(never)]
pub(super) fn any_line(input: &[u8]) -> Line<'_> {
    let length = memchr::memchr(b'\n', input).map_or(input.len(), |end| end + 1);
    let mut text = &input[..length];
    while let [rest @ .., b'\r' | b'\n'] = text {
        text = rest;
    }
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
    if line.contains('\r') {
        return Err(Problem::CarriageReturn);
    }
    // The last three are the no-break spaces that come with text copied from a PDF.
    let mut words = line
        .split([' ', '\t', '\u{a0}', '\u{2007}', '\u{202f}'])
        .filter(|word| !word.is_empty());
    let Some(name) = words.next().filter(|name| !name.starts_with('#')) else {
        return Ok(None);
    };
    if line.contains('\0') {
        return Err(Problem::ZeroByte);
    }
    let known = if let &[letter] = name.as_bytes() {
        Verb::of_letter(letter)
    } else {
        None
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
        if !word.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Problem::NotANumber(quoted(word)));
        }
        *number = word.parse().map_err(|_| Problem::TooLarge(quoted(word)))?;
    }
    Ok(Some(Command { verb, numbers }))
}

/// The most that `plain_command` looks at: a letter, three numbers of three words each, and the ending.
const LOOKAHEAD: usize = 96;

/// The fast way through a correct line with single spaces, as programs write them.
#[inline]
pub(super) fn plain_command(input: &[u8]) -> Option<Plain> {
    let input: &[u8; LOOKAHEAD] = input.first_chunk()?;
    let (verb, arity) = Verb::of_letter(input[0])?;
    let (mut numbers, mut at) = ([0; 3], 1);
    for number in numbers.iter_mut().take(arity) {
        if input[at] != b' ' {
            return None;
        }
        (*number, at) = plain_number(input, at + 1)?;
    }
    let ending = at + usize::from(input[at] == b'\r');
    (input[ending] == b'\n').then_some(Plain {
        command: Command { verb, numbers },
        text_length: at as u8,
        length: ending as u8 + 1,
    })
}

/// Reads up to 23 digits, eight at a time, and returns their value and where they end.
#[inline(always)]
fn plain_number(input: &[u8; LOOKAHEAD], start: usize) -> Option<(u64, usize)> {
    const POWERS: [u64; 9] = [
        1,
        10,
        100,
        1_000,
        10_000,
        100_000,
        1_000_000,
        10_000_000,
        100_000_000,
    ];
    let (mut value, mut count) = leading_digits(*input.get(start..)?.first_chunk()?);
    let mut end = start + count;
    while count == 8 {
        if end - start == 24 {
            return None;
        }
        let more;
        (more, count) = leading_digits(*input.get(end..)?.first_chunk()?);
        value = value.checked_mul(POWERS[count])?.checked_add(more)?;
        end += count;
    }
    (end > start).then_some((value, end))
}

/// The value and the number of the digits that eight bytes start with.
#[inline(always)]
fn leading_digits(bytes: [u8; 8]) -> (u64, usize) {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let values = u64::from_le_bytes(bytes) ^ (EACH * b'0' as u64);
    // A byte's top bit is set here if it is above 9. A carry can only spoil the bytes after the first such one.
    let others = (values.wrapping_add(EACH * 0x76) | values) & (EACH * 0x80);
    let count = others.trailing_zeros() / 8;
    let digits = values.unbounded_shl(64 - 8 * count);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32, count as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_way_agrees_with_the_general_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut taken = 0;
        for _ in 0..100_000 {
            let mut line = vec![b"cielstbvfIx"[rng.usize(..11)]];
            for _ in 0..rng.usize(..4) {
                let number = match rng.u8(..3) {
                    0 => u128::from(u64::MAX) - 5 + rng.u128(..10),
                    _ => rng.u128(..) >> rng.u32(40..128),
                };
                line.extend(format!(" {number:0width$}", width = rng.usize(..27)).bytes());
            }
            if rng.u8(..4) == 0 {
                line.insert(rng.usize(..=line.len()), rng.u8(..));
            }
            line.extend(if rng.bool() { &b"\n"[..] } else { b"\r\n" });
            line.extend([b'7'; LOOKAHEAD]);
            taken += usize::from(plain_command(&line).is_some());
            let (fast, general) = (first_line(&line), any_line(&line));
            assert_eq!(
                (fast.text, fast.length, fast.command),
                (general.text, general.length, general.command)
            );
        }
        assert!(taken > 5_000, "the fast way took only {taken} lines");
    }
}
