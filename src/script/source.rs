//! Cutting a stream into batches of whole lines, in memory that does not depend on its length.

use std::io::{self, ErrorKind, Read};

use super::batch::Batch;
use super::parse::{MAX_LINE_BYTES, split_line};

/// Waking another thread costs little beside the work of so many bytes.
pub(super) const READ_BYTES: usize = 1 << 18;
/// So many carriage returns may yet turn out to be the start of one line ending.
const UNDECIDED_RETURNS: usize = 2;

pub(super) struct Source<R> {
    input: R,
    buffer: Vec<u8>,
    /// How much of the buffer holds the start of the next line.
    filled: usize,
    /// Whether that line is too long, and has been handed on without its end.
    is_in_long_line: bool,
    pub has_ended: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            buffer: vec![0; MAX_LINE_BYTES + UNDECIDED_RETURNS + READ_BYTES],
            filled: 0,
            is_in_long_line: false,
            has_ended: false,
        }
    }

    /// Reads once, and returns the lines that this completes, in the memory of a `spent` batch.
    pub fn next_batch(&mut self, spent: Batch) -> io::Result<Option<Batch>> {
        if self.has_ended {
            return Ok(None);
        }
        self.read()?;
        let mut batch = spent;
        batch.text.clear();
        self.take_lines(&mut batch.text);
        batch.parse();
        Ok(Some(batch))
    }

    fn read(&mut self) -> io::Result<()> {
        let room = &mut self.buffer[self.filled..][..READ_BYTES];
        let count = loop {
            match self.input.read(room) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.filled += count;
        self.has_ended = count == 0;
        Ok(())
    }

    fn take_lines(&mut self, text: &mut Vec<u8>) {
        let input = &self.buffer[..self.filled];
        // The last line needs no ending.
        let mut taken = if self.has_ended {
            input.len()
        } else {
            end_of_whole_lines(input)
        };
        let mut lines = &input[..taken];
        if !lines.is_empty() && std::mem::take(&mut self.is_in_long_line) {
            lines = &lines[split_line(lines).1..];
        }
        text.extend(lines);
        if input.len() - taken > MAX_LINE_BYTES + UNDECIDED_RETURNS {
            // Its end may never come, so its start is handed on to be rejected. Only what may be
            // its ending is kept.
            let unfinished = &input[taken..];
            if !std::mem::replace(&mut self.is_in_long_line, true) {
                text.extend(&unfinished[..=MAX_LINE_BYTES]);
            }
            taken = input.len() - UNDECIDED_RETURNS;
        }
        self.buffer.copy_within(taken..self.filled, 0);
        self.filled -= taken;
    }
}

fn end_of_whole_lines(input: &[u8]) -> usize {
    let last_bytes = input.iter().rev().take(UNDECIDED_RETURNS);
    let undecided = last_bytes.take_while(|&&byte| byte == b'\r').count();
    let decided = &input[..input.len() - undecided];
    memchr::memrchr2(b'\n', b'\r', decided).map_or(0, |ending| ending + 1)
}
