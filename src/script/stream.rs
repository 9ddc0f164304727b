//! Running a script that arrives as a stream, in memory that does not depend on its length.

use std::io::{self, ErrorKind, Read, Write};
use std::ops::ControlFlow;

use super::command::{Command, Verb};
use super::execute::Reply;
use super::parse::MAX_LINE_BYTES;
use super::print::print_cells;
use super::reader::Reader;
use super::{Diagnostic, Problem};
use crate::{Board, Rules};

/// Room for the longest line with its ending, and for a useful read after it.
const INPUT_BYTES: usize = 2 * MAX_LINE_BYTES;
/// How much is kept of an unfinished line that is too long even without its ending.
const OVERLONG_BYTES: usize = MAX_LINE_BYTES + 2;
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
    mut input: impl Read,
    mut output: impl Write,
    mut reject: impl FnMut(Diagnostic),
) -> Result<(), StreamError> {
    let mut session = Session {
        board: None,
        line: 0,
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
        let whole_lines = match memchr::memrchr(b'\n', &buffer[start..filled]) {
            Some(line_feed) => start + line_feed + 1,
            // The last line needs no ending.
            None if at_end => filled,
            None => 0,
        };
        let flow = session
            .run_lines(&buffer[..whole_lines])
            .map_err(StreamError::Write)?;
        if flow.is_break() || at_end {
            return Ok(());
        }
        buffer.copy_within(whole_lines..filled, 0);
        filled -= whole_lines;
        if filled > OVERLONG_BYTES {
            // Only its length matters now, so keep just enough of the line for it to be too long.
            filled = OVERLONG_BYTES;
            buffer[filled - 1] = b' ';
        }
    }
}

struct Session<'a> {
    board: Option<Board>,
    /// The number of the line that was read last.
    line: u64,
    /// Those that are not yet written to `output`.
    answers: Vec<u8>,
    output: &'a mut dyn Write,
    reject: &'a mut dyn FnMut(Diagnostic),
}

impl Session<'_> {
    /// Runs whole lines, flushes their answers, and breaks if one of them was `f`.
    fn run_lines(&mut self, mut input: &[u8]) -> io::Result<ControlFlow<()>> {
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
