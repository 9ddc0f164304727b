//! Printing a list's cells.

use crate::Cells;

/// A number's *tail* is its last eight digits, which fill one word. Its *head* is the rest.
const TAIL_LIMIT: u64 = 100_000_000;
const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// Appends one `x y` line for each cell until `out` holds `limit` bytes, and returns whether the
/// list has ended.
pub(crate) fn print_cells(cells: &mut Cells, out: &mut Vec<u8>, limit: usize) -> bool {
    let mut x = NumberPrinter::default();
    let mut y = NumberPrinter::default();
    while out.len() < limit {
        let Some(cell) = cells.next() else {
            return true;
        };
        x.print(cell.x, out);
        out.push(b' ');
        y.print(cell.y, out);
        out.push(b'\n');
    }
    false
}

/// Prints numbers that mostly have the same head as the one before, as a sorted list's coordinates
/// do.
#[derive(Default)]
struct NumberPrinter {
    head: u64,
    head_text: [u8; 16],
    head_length: usize,
}

impl NumberPrinter {
    #[inline(always)]
    fn print(&mut self, number: u64, out: &mut Vec<u8>) {
        if number < TAIL_LIMIT {
            return print_short(number, out);
        }
        if number / TAIL_LIMIT != self.head {
            self.set_head(number / TAIL_LIMIT);
        }
        append_start(out, self.head_text, self.head_length);
        let tail = eight_digits(number % TAIL_LIMIT) | ASCII_ZEROS;
        out.extend_from_slice(&tail.to_le_bytes());
    }

    #[inline(never)]
    fn set_head(&mut self, head: u64) {
        let mut buffer = itoa::Buffer::new();
        let text = buffer.format(head).as_bytes();
        self.head = head;
        self.head_length = text.len();
        self.head_text[..text.len()].copy_from_slice(text);
    }
}

/// Prints a number that has no head, without leading zeros.
#[inline(always)]
fn print_short(number: u64, out: &mut Vec<u8>) {
    // The last digit is kept even if it is 0.
    const LAST_DIGIT: u64 = 1 << 56;
    let digits = eight_digits(number);
    let zeros = (digits | LAST_DIGIT).trailing_zeros() as usize / 8;
    let text = (digits | ASCII_ZEROS) >> (8 * zeros);
    append_start(out, text.to_le_bytes(), 8 - zeros);
}

/// A tail's digits, one in each byte, with the first in the lowest. It takes no branch.
#[inline(always)]
fn eight_digits(tail: u64) -> u64 {
    // Each step splits every group of digits in two. Its multiplication and shift divide all the
    // groups at once, by 100 and then by 10.
    let fours = (tail / 10_000) | ((tail % 10_000) << 32);
    let hundreds = ((fours * 5243) >> 19) & 0x0000_007f_0000_007f;
    let pairs = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | ((pairs - 10 * tens) << 8)
}

/// Appends the first `length` of `bytes`. Copying them all and cutting is faster, since a copy of a
/// fixed length needs no call.
#[inline(always)]
fn append_start<const N: usize>(out: &mut Vec<u8>, bytes: [u8; N], length: usize) {
    let end = out.len() + length;
    out.extend_from_slice(&bytes);
    out.truncate(end);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_printed_as_the_standard_library_prints_them() {
        let mut rng = fastrand::Rng::with_seed(1);
        let random = (0..10_000).map(|_| rng.u64(..) >> rng.u32(..64));
        let powers = (0..20).map(|exponent| 10u64.pow(exponent));
        let every_four_digits = (0..10_000).flat_map(|four| [four, four * 10_001]);
        let numbers = every_four_digits
            .chain(random)
            .chain(powers.flat_map(|power| [power - 1, power]))
            .chain([u64::MAX, 0]);
        let mut printer = NumberPrinter::default();
        for number in numbers {
            let mut out = b"x".to_vec();
            printer.print(number, &mut out);
            assert_eq!(out, format!("x{number}").as_bytes());
        }
    }
}
