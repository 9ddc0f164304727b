//! Running a script that arrives as a stream, in memory that does not depend on its length.

use std::io::{self, ErrorKind, Read, Write};
use std::ops::ControlFlow;

use super::command::{Command, Verb};
use super::execute::Reply;
use super::parse::{MAX_LINE_BYTES, any_line};
use super::print::print_cells;
use super::reader::Reader;
use super::{Diagnostic, Problem};
use crate::{Board, Rules};

/// Room for the longest line with its ending, and for a useful read after it.
const INPUT_BYTES: usize = 2 * MAX_LINE_BYTES;
/// So many carriage returns may yet turn out to be the start of one line ending.
const UNDECIDED_RETURNS: usize = 2;
const OUTPUT_BYTES: usize = 1 << 16;

/// Why a script could not be run to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StreamError {
    /// Reading the script failed.
    #[error("cannot read the script: {0}")]
    Read(io::Error),
    /// Writing the answers failed.
    #[error("cannot write the answers: {0}")]
    Write(io::Error),
}

/// Runs a UTF-8 script up to its `f` or its end, and calls `reject` for each line that it cannot
/// carry out.
///
/// Every answer so far is flushed before it waits for more input.
///
/// ```
/// let mut answers = Vec::new();
/// let script = "c 9 2 3\ni 1 0 0\ni 1 2 0\ns 1\nv 3\n";
/// let mut rejected = Vec::new();
/// filotto::script::run(script.as_bytes(), &mut answers, |diagnostic| {
///     rejected.push(diagnostic.to_string())
/// })?;
/// assert_eq!(answers, b"s 1\n1 0\n");
/// assert_eq!(rejected, ["line 5: there is no player 3; expected 1 to 2"]);
/// # Ok::<(), filotto::script::StreamError>(())
/// ```
///
/// # Errors
/// If reading or writing fails.
pub fn run(
    input: impl Read,
    output: impl Write,
    reject: impl FnMut(Diagnostic),
) -> Result<(), StreamError> {
    run_to_board(input, output, reject).map(drop)
}

/// Like [`run`], and returns the board as it is at the end, if there is one.
fn run_to_board(
    mut input: impl Read,
    mut output: impl Write,
    mut reject: impl FnMut(Diagnostic),
) -> Result<Option<Board>, StreamError> {
    let mut session = Session {
        board: None,
        line: 0,
        is_in_long_line: false,
        answers: Vec::new(),
        output: &mut output,
        reject: &mut reject,
    };
    let mut buffer = vec![0; INPUT_BYTES];
    let mut filled = 0;
    loop {
        let start = filled;
        filled += match input.read(&mut buffer[start..]) {
            Ok(count) => count,
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) => return Err(StreamError::Read(error)),
        };
        let at_end = filled == start;
        // The last line needs no ending.
        let whole_lines = if at_end {
            filled
        } else {
            end_of_whole_lines(&buffer[..filled])
        };
        let flow = session
            .run_lines(&buffer[..whole_lines])
            .map_err(StreamError::Write)?;
        if flow.is_break() || at_end {
            return Ok(session.board);
        }
        buffer.copy_within(whole_lines..filled, 0);
        filled -= whole_lines;
        if filled > MAX_LINE_BYTES + UNDECIDED_RETURNS {
            // Its end may never come, so it is rejected now. Only what may be its ending is kept.
            session.reject_long_line();
            buffer.copy_within(filled - UNDECIDED_RETURNS..filled, 0);
            filled = UNDECIDED_RETURNS;
        }
    }
}

/// The board that a script ends with, if it makes one and no line is rejected.
#[doc(hidden)]
pub fn final_board(input: impl Read) -> Result<Board, String> {
    let mut first_rejected = None;
    let reject = |diagnostic| {
        first_rejected.get_or_insert(diagnostic);
    };
    let board = run_to_board(input, io::sink(), reject)
        .map_err(|(StreamError::Read(error) | StreamError::Write(error))| error.to_string())?;
    match first_rejected {
        Some(diagnostic) => Err(diagnostic.to_string()),
        None => board.ok_or("it makes no board".into()),
    }
}

fn end_of_whole_lines(input: &[u8]) -> usize {
    let last_bytes = input.iter().rev().take(UNDECIDED_RETURNS);
    let undecided = last_bytes.take_while(|&&byte| byte == b'\r').count();
    let decided = &input[..input.len() - undecided];
    memchr::memrchr2(b'\n', b'\r', decided).map_or(0, |ending| ending + 1)
}

struct Session<'a> {
    board: Option<Board>,
    /// The number of the line that was read last.
    line: u64,
    /// Whether that line was too long, and the rest of it is still to come.
    is_in_long_line: bool,
    /// Those that are not yet written to `output`.
    answers: Vec<u8>,
    output: &'a mut dyn Write,
    reject: &'a mut dyn FnMut(Diagnostic),
}

impl Session<'_> {
    /// Runs whole lines, flushes their answers, and breaks if one of them was `f`.
    fn run_lines(&mut self, mut input: &[u8]) -> io::Result<ControlFlow<()>> {
        if !input.is_empty() && std::mem::take(&mut self.is_in_long_line) {
            input = &input[any_line(input).length..];
        }
        let mut reader = Reader::default();
        while !input.is_empty() {
            let line = reader.next_line(input, self.board.as_ref());
            input = &input[line.length..];
            self.line += 1;
            let reply = match (line.command, &mut self.board) {
                (Ok(Some(command)), Some(board)) => command
                    .execute(board, line.text, &mut self.answers)
                    .map_err(Problem::Rule),
                (Ok(Some(command)), None) => self.start(command),
                (Ok(None), _) => continue,
                (Err(problem), _) => Err(*problem),
            };
            match reply {
                Ok(Reply::Done) => {}
                Ok(Reply::List(mut cells)) => {
                    while !print_cells(&mut cells, &mut self.answers, OUTPUT_BYTES) {
                        self.flush()?;
                    }
                }
                Ok(Reply::Finish) => {
                    self.flush()?;
                    return Ok(ControlFlow::Break(()));
                }
                Err(problem) => {
                    // On a terminal, a diagnostic should follow the answers to earlier lines.
                    self.flush()?;
                    (self.reject)(Diagnostic {
                        line: self.line,
                        problem,
                    });
                }
            }
        }
        self.flush()?;
        Ok(ControlFlow::Continue(()))
    }

    fn reject_long_line(&mut self) {
        if !std::mem::replace(&mut self.is_in_long_line, true) {
            self.line += 1;
            (self.reject)(Diagnostic {
                line: self.line,
                problem: Problem::LineTooLong,
            });
        }
    }

    /// Carries out a command that comes before there is a board.
    #[cold]
    fn start(&mut self, command: Command) -> Result<Reply, Problem> {
        match command.verb {
            Verb::Create => {
                let [n, k, h] = command.numbers;
                self.board = Some(Board::new(Rules::new(n, k, h)?));
                Ok(Reply::Done)
            }
            Verb::Finish => {
                self.answers.extend(b"f\n");
                Ok(Reply::Finish)
            }
            _ => Err(Problem::NoBoard),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.write_all(&self.answers)?;
        self.answers.clear();
        self.output.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands over so many bytes at a time.
    struct Trickle<'a>(&'a [u8], usize);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let count = buffer.len().min(self.1);
            self.0.read(&mut buffer[..count])
        }
    }

    #[test]
    fn every_line_ending_gives_the_same_however_the_input_is_cut() {
        let long = "x".repeat(3 * MAX_LINE_BYTES);
        for (rejected_line, sizes) in [("?", [1, 2, 3]), (&long, [999, 4096, INPUT_BYTES])] {
            let script = format!("c 9 2 3\n\n\n\ni 1 0 0\n{rejected_line}\nl 1\n?\nf\n");
            for ending in ["\n", "\r\n", "\r", "\r\r\n"] {
                for size in sizes {
                    let script = script.replace('\n', ending);
                    let mut answers = Vec::new();
                    let mut rejected = Vec::new();
                    let reject = |diagnostic: Diagnostic| rejected.push(diagnostic.line);
                    run(Trickle(script.as_bytes(), size), &mut answers, reject).unwrap();
                    assert_eq!(answers, b"l 1\n0 0\nf\n", "{ending:?}, {size}");
                    assert_eq!(rejected, [6, 8], "{ending:?}, {size}");
                }
            }
        }
    }

    #[test]
    fn an_endless_line_is_rejected_before_its_end() {
        struct Broken;
        impl Read for Broken {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(ErrorKind::Other.into())
            }
        }
        let input = io::repeat(b'x').take(1 << 20).chain(Broken);
        let mut problems = Vec::new();
        let result = run(input, io::sink(), |diagnostic| {
            problems.push(diagnostic.problem)
        });
        assert!(result.is_err());
        assert_eq!(problems, [Problem::LineTooLong]);
    }
}
