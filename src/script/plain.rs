//! The fast way through a correct line with single spaces, as programs write them.
//!
//! It may decline any line. A line that it does read, it reads as the general parser would.

use super::command::{Command, Line, Verb};

/// The most that `plain_line` looks at: a letter, three numbers of three words each, and the
/// ending.
const LOOKAHEAD: usize = 96;
/// Digits are read a `u64` at a time.
const WORD_BYTES: usize = 8;
/// A number that fills three words is left to the general parser.
const TOO_MANY_DIGITS: usize = 3 * WORD_BYTES;

/// A line that `plain_line` has read. It does not borrow the input.
#[derive(Clone, Copy)]
pub(super) struct PlainLine {
    pub command: Command,
    /// Without its ending.
    text_length: u8,
    /// With its ending.
    pub length: u8,
}

impl PlainLine {
    /// The line, given the input that it was read from.
    #[inline(always)]
    pub fn line(self, input: &[u8]) -> Line<'_> {
        Line {
            text: &input[..self.text_length as usize],
            length: self.length as usize,
            command: Ok(Some(self.command)),
        }
    }
}

/// The first line of `input`, if it is plain and the input has at least `LOOKAHEAD` bytes.
#[inline]
pub(super) fn plain_line(input: &[u8]) -> Option<PlainLine> {
    let input: &[u8; LOOKAHEAD] = input.first_chunk()?;
    let (verb, arity) = Verb::of_letter(input[0])?;
    let mut numbers = [0; 3];
    let mut at = 1;
    for number in numbers.iter_mut().take(arity) {
        if input[at] != b' ' {
            return None;
        }
        let (value, end) = plain_number(input, at + 1)?;
        *number = value;
        at = end;
    }
    let line_feed = at + usize::from(input[at] == b'\r');
    (input[line_feed] == b'\n').then_some(PlainLine {
        command: Command { verb, numbers },
        text_length: at as u8,
        length: line_feed as u8 + 1,
    })
}

/// Reads up to 23 digits, a word at a time, and returns their value and where they end.
#[inline(always)]
fn plain_number(input: &[u8; LOOKAHEAD], start: usize) -> Option<(u64, usize)> {
    const POWERS_OF_TEN: [u64; WORD_BYTES + 1] = [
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
    let mut digits = leading_digits(*input.get(start..)?.first_chunk()?);
    let mut value = digits.value;
    let mut end = start + digits.count;
    while digits.count == WORD_BYTES {
        if end - start == TOO_MANY_DIGITS {
            return None;
        }
        digits = leading_digits(*input.get(end..)?.first_chunk()?);
        value = value.checked_mul(POWERS_OF_TEN[digits.count])?;
        value = value.checked_add(digits.value)?;
        end += digits.count;
    }
    (end > start).then_some((value, end))
}

struct Digits {
    value: u64,
    count: usize,
}

/// The digits that a word starts with, converted all at once.
#[inline(always)]
fn leading_digits(bytes: [u8; WORD_BYTES]) -> Digits {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    const TOP_BIT: u64 = 0x80;
    let values = u64::from_le_bytes(bytes) ^ (EACH_BYTE * b'0' as u64);
    // A byte's top bit is set here if it is above 9. A carry can only spoil the bytes after the
    // first such one.
    let above_nine = values.wrapping_add(EACH_BYTE * (TOP_BIT - 10)) | values;
    let count = (above_nine & (EACH_BYTE * TOP_BIT)).trailing_zeros() / 8;
    // The shift drops what follows the digits, and gives them leading zeros.
    let digits = values.unbounded_shl(64 - 8 * count);
    // Each multiplication joins neighbouring groups of digits into groups twice as long.
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    Digits {
        value: fours.wrapping_mul(10_000 << 32 | 1) >> 32,
        count: count as usize,
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::script::parse::{any_line, first_line};

    /// A line that is plain or nearly so, with enough after it for the fast way to try it.
    fn random_input(rng: &mut Rng) -> Vec<u8> {
        const LETTERS: &[u8] = b"cielstbvfIx";
        let mut input = vec![LETTERS[rng.usize(..LETTERS.len())]];
        for _ in 0..rng.usize(..4) {
            let number = match rng.u8(..3) {
                0 => u128::from(u64::MAX) - 5 + rng.u128(..10),
                _ => rng.u128(..) >> rng.u32(40..128),
            };
            let width = rng.usize(..27);
            input.extend(format!(" {number:0width$}").bytes());
        }
        if rng.u8(..4) == 0 {
            input.insert(rng.usize(..=input.len()), rng.u8(..));
        }
        let ending = if rng.bool() { "\n" } else { "\r\n" };
        input.extend(ending.bytes());
        input.extend([b'7'; LOOKAHEAD]);
        input
    }

    #[test]
    fn the_fast_way_agrees_with_the_general_one() {
        let mut rng = Rng::with_seed(1);
        let mut taken = 0;
        for _ in 0..100_000 {
            let input = random_input(&mut rng);
            if plain_line(&input).is_some() {
                taken += 1;
            }
            let fast = first_line(&input);
            let general = any_line(&input);
            assert_eq!(fast.text, general.text);
            assert_eq!(fast.length, general.length);
            assert_eq!(fast.command, general.command);
        }
        assert!(taken > 5_000, "the fast way took only {taken} lines");
    }
}
