//! Running a script that arrives as a stream, in memory that does not depend on its length.

use std::io::{self, Read, Write};

use super::Diagnostic;
use super::batch::Batch;
use super::session::{Answers, Session};
use super::source::Source;
use crate::Board;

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
    input: impl Read,
    mut output: impl Write,
    mut reject: impl FnMut(Diagnostic),
) -> Result<Option<Board>, StreamError> {
    let mut session = Session::default();
    let mut write = |answers: Answers| answers.write(&mut output, &mut reject);
    run_while(&mut Source::new(input), &mut session, &mut write, |_| true)?;
    Ok(session.board)
}

/// Runs batches until the script ends, or until one has been run that `goes_on` refuses.
pub(super) fn run_while(
    source: &mut Source<impl Read>,
    session: &mut Session,
    deliver: &mut dyn FnMut(Answers) -> io::Result<()>,
    goes_on: fn(&Batch) -> bool,
) -> Result<(), StreamError> {
    let mut spent = Batch::default();
    while let Some(batch) = source.next_batch(spent).map_err(StreamError::Read)? {
        session.run(&batch, deliver).map_err(StreamError::Write)?;
        if session.is_finished || !goes_on(&batch) {
            break;
        }
        spent = batch;
    }
    Ok(())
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

#[cfg(test)]
mod tests {
    use std::io::ErrorKind;

    use super::*;
    use crate::script::Problem;
    use crate::script::parse::MAX_LINE_BYTES;
    use crate::script::source::READ_BYTES;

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
        for (rejected_line, sizes) in [("?", [1, 2, 3]), (&long, [999, 4096, READ_BYTES])] {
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
