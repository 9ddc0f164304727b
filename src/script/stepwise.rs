//! Running a script in short steps, for a caller that must stay responsive.

use super::command::{Command, Verb};
use super::execute::{Reply, ScriptTarget};
use super::parse::first_line;
use super::print::print_cells;
use super::reader::Reader;
use super::transcript::Transcript;
use super::{Diagnostic, Problem};
use crate::{Board, Cell, Cells, Rect, Rules};

/// Each of these takes about a millisecond.
const LINES_AT_ONCE: usize = 2048;
const QUESTIONS_AT_ONCE: usize = 16;
const TILES_AT_ONCE: usize = 2048;
const BYTES_AT_ONCE: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Working,
    /// It has run all that it was fed.
    Hungry,
    /// It has met `f`.
    Finished,
}

/// How far a run has got, in the table's edits and the transcript's lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub edits: u32,
    pub printed: u32,
}

impl Mark {
    pub fn of(table: &impl ScriptTarget, transcript: &mut Transcript) -> Self {
        transcript.index_new_lines();
        Self {
            edits: table.edit_count() as u32,
            printed: transcript.line_count() as u32,
        }
    }
}

#[derive(Default)]
pub(crate) struct Run {
    lines: Vec<u8>,
    read: usize,
    reader: Reader,
    line: u64,
    /// A list that is partly printed.
    list: Option<Cells>,
    /// Around the stones that it has placed since its last `c`.
    pub placed: Option<Rect>,
    pub created: bool,
    /// If there is one, it gains a mark before each line.
    pub trace: Option<Vec<Mark>>,
}

/// The rules that a script starts by creating, if it does.
pub(crate) fn opening_rules(mut script: &[u8]) -> Option<Rules> {
    while !script.is_empty() {
        let line = first_line(script);
        match line.command {
            Ok(Some(Command {
                verb: Verb::Create,
                numbers: [n, k, h],
            })) => return Rules::new(n, k, h).ok(),
            Ok(Some(_)) => break,
            _ => script = &script[line.length..],
        }
    }
    None
}

impl Run {
    /// Gives a hungry run more lines, which must be whole.
    pub fn feed(&mut self, lines: Vec<u8>) {
        (self.lines, self.read) = (lines, 0);
    }

    /// How many lines it has carried out.
    pub fn lines_done(&self) -> u64 {
        self.line
    }

    /// Works for about a millisecond.
    pub fn advance(
        &mut self,
        table: &mut impl ScriptTarget,
        transcript: &mut Transcript,
    ) -> Status {
        let status = self.work(table, transcript);
        transcript.index_new_lines();
        status
    }

    fn work(&mut self, table: &mut impl ScriptTarget, transcript: &mut Transcript) -> Status {
        let (full, mut questions) = (transcript.tail().len() + BYTES_AT_ONCE, 0);
        for _ in 0..LINES_AT_ONCE {
            if let Some(cells) = &mut self.list {
                if !print_cells(cells, transcript.tail(), full) {
                    break;
                }
                (self.list, questions) = (None, questions + 1);
                if questions == QUESTIONS_AT_ONCE {
                    break;
                }
            }
            if self.read == self.lines.len() {
                return Status::Hungry;
            }
            let line = self
                .reader
                .next_line(&self.lines[self.read..], Some(table.board()));
            if matches!(line.command, Ok(Some(command)) if !is_ready(table.board(), command)) {
                self.reader.forget();
                break;
            }
            if let Some(trace) = &mut self.trace {
                trace.push(Mark::of(table, transcript));
            }
            (self.read, self.line) = (self.read + line.length, self.line + 1);
            let Some(command) = line.command.transpose() else {
                continue;
            };
            let outcome = command.map_err(|problem| *problem).and_then(|command| {
                Ok((
                    command,
                    command
                        .execute(table, line.text, transcript.tail())
                        .map_err(Problem::Rule)?,
                ))
            });
            match outcome {
                Ok((command, Reply::Done)) => self.note_edit(command),
                Ok((_, Reply::List(cells))) => self.list = Some(cells),
                Ok((_, Reply::Finish)) => return Status::Finished,
                Err(problem) => transcript.reject(Diagnostic {
                    line: self.line,
                    problem,
                }),
            }
        }
        Status::Working
    }

    #[inline]
    fn note_edit(
        &mut self,
        Command {
            verb,
            numbers: [_, x, y],
        }: Command,
    ) {
        let cell = Rect::from(Cell::new(x, y));
        match verb {
            Verb::Create => (self.placed, self.created) = (None, true),
            Verb::Insert => {
                self.placed = Some(self.placed.map_or(cell, |placed| placed.union(cell)))
            }
            _ => {}
        }
    }
}

/// Does a little of the upkeep that a command would do all at once, and returns whether none is left.
#[inline]
fn is_ready(
    board: &mut Board,
    Command {
        verb,
        numbers: [x, y, _],
    }: Command,
) -> bool {
    match verb {
        Verb::Good | Verb::Bad => board.catch_up(TILES_AT_ONCE),
        Verb::BlockGood => board.prepare_block(Cell::new(x, y), TILES_AT_ONCE),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use super::*;

    #[test]
    fn a_run_in_steps_prints_what_the_stream_prints() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut script = String::from("# opening\n\nc 900 3 4\n");
        for line in 0..120_000 {
            let (m, x, y) = (rng.u8(1..=3), rng.u16(..901), rng.u16(..300));
            match line % 30_000 {
                29_999 => writeln!(script, "t {x} {y}\nb {m}\r\nl  {m}\nv {m}\n?").unwrap(),
                _ => writeln!(script, "i {m} {x} {y}").unwrap(),
            }
        }
        script += "f\nl 1";
        let (mut expected, mut diagnostics) = (Vec::new(), Vec::new());
        crate::script::run(script.as_bytes(), &mut expected, |diagnostic| {
            diagnostics.push(diagnostic)
        })
        .unwrap();

        let mut board = Board::new(opening_rules(script.as_bytes()).unwrap());
        let (mut run, mut transcript, lines) = (
            Run::default(),
            Transcript::default(),
            Vec::from_iter(script.split_inclusive('\n')),
        );
        let mut portions = lines.chunks(777);
        loop {
            match run.advance(&mut board, &mut transcript) {
                Status::Working => {}
                Status::Hungry => run.feed(portions.next().unwrap().concat().into()),
                Status::Finished => break,
            }
        }
        assert_eq!(transcript.pages().collect::<Vec<_>>().concat(), expected);
        assert_eq!(
            (transcript.diagnostics(), transcript.rejected()),
            (&diagnostics[..100], diagnostics.len() as u64)
        );
        let expected: Vec<&str> = str::from_utf8(&expected).unwrap().lines().collect();
        assert_eq!(transcript.line_count(), expected.len());
        for start in (0..expected.len()).step_by(4099) {
            assert!(
                transcript
                    .lines_from(start)
                    .take(9000)
                    .eq(expected[start..].iter().take(9000).copied())
            );
        }
    }
}
