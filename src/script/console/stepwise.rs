//! Running a script in short steps, for a caller that must stay responsive.

use super::transcript::Transcript;
use crate::script::batch::{Batch, Cursor};
use crate::script::command::{Command, Line, Verb};
use crate::script::execute::{Reply, ScriptTarget};
use crate::script::print::print_cells;
use crate::script::{Diagnostic, Opening, Problem};
use crate::{Board, Cell, Cells, Rect};

/// Each of these takes about a millisecond.
const LINES_AT_ONCE: usize = 2048;
const QUESTIONS_AT_ONCE: usize = 16;
const TILES_AT_ONCE: usize = 2048;
const BYTES_AT_ONCE: usize = 1 << 16;

/// With no more stones, a question costs about as much as any other line.
const SMALL_BOARD_STONES: u64 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Working,
    /// It has run all that it was fed.
    NeedsInput,
    /// It has met `f`.
    Finished,
}

/// How far a run has got, in the target's edits and the transcript's lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub edits: u32,
    pub printed: u32,
}

impl Mark {
    pub fn of(target: &impl ScriptTarget, transcript: &mut Transcript) -> Self {
        transcript.index_new_lines();
        Self {
            edits: target.edit_count() as u32,
            printed: transcript.line_count() as u32,
        }
    }
}

#[derive(Default)]
pub struct Run {
    batch: Batch,
    cursor: Cursor,
    lines_done: u64,
    /// Whether it may use the target's board yet.
    has_board: bool,
    /// A list that is partly printed.
    list: Option<Cells>,
    /// Around the stones that it has placed since its last `c`.
    pub placed: Option<Rect>,
    pub created: bool,
    /// If there is one, it gains a mark before each line.
    pub trace: Option<Vec<Mark>>,
}

impl Run {
    pub fn new(opening: Opening) -> Self {
        Self {
            has_board: opening == Opening::UsesShown,
            ..Self::default()
        }
    }

    /// Gives more lines, which must be whole, to a run that needs input.
    pub fn feed(&mut self, lines: Vec<u8>) {
        self.batch.text = lines;
        self.batch.parse();
        self.cursor = Cursor::default();
    }

    pub fn lines_done(&self) -> u64 {
        self.lines_done
    }

    /// Works for about a millisecond.
    pub fn advance(
        &mut self,
        target: &mut impl ScriptTarget,
        transcript: &mut Transcript,
    ) -> Status {
        let status = self.work(target, transcript);
        transcript.index_new_lines();
        status
    }

    fn work(&mut self, target: &mut impl ScriptTarget, transcript: &mut Transcript) -> Status {
        let output_limit = transcript.tail().len() + BYTES_AT_ONCE;
        let mut questions = 0;
        for _ in 0..LINES_AT_ONCE {
            if let Some(cells) = &mut self.list {
                let list_has_ended = print_cells(cells, transcript.tail(), output_limit);
                if !list_has_ended {
                    break;
                }
                self.list = None;

                questions += usize::from(target.board_mut().stone_count() > SMALL_BOARD_STONES);
                if questions == QUESTIONS_AT_ONCE {
                    break;
                }
            }
            let Some(line) = self.batch.line_at(self.cursor, Some(target.board_mut())) else {
                return Status::NeedsInput;
            };
            if let Ok(Some(command)) = line.command
                && !prepare_for(command, target.board_mut())
            {
                // The line is read again next time.
                break;
            }
            if let Some(trace) = &mut self.trace {
                trace.push(Mark::of(target, transcript));
            }
            self.cursor.pass(&line);
            self.lines_done += 1;
            match execute(line, self.has_board, target, transcript) {
                Ok(None) => {}
                Ok(Some((command, Reply::Done))) => self.note_edit(command),
                Ok(Some((_, Reply::List(cells)))) => self.list = Some(cells),
                Ok(Some((_, Reply::Finish))) => return Status::Finished,
                Err(problem) => transcript.reject(Diagnostic {
                    line: self.lines_done,
                    problem,
                }),
            }
        }
        Status::Working
    }

    #[inline]
    fn note_edit(&mut self, command: Command) {
        match (command.verb, command.numbers) {
            (Verb::Create, _) => {
                self.has_board = true;
                self.created = true;
                self.placed = None;
            }
            (Verb::Insert, [_, x, y]) => {
                let cell = Rect::from(Cell::new(x, y));
                self.placed = Some(self.placed.map_or(cell, |placed| placed.union(cell)));
            }
            _ => {}
        }
    }
}

/// Carries a line out, and returns its command with the reply. `None` if it has no command.
#[inline(always)]
fn execute(
    line: Line,
    has_board: bool,
    target: &mut impl ScriptTarget,
    transcript: &mut Transcript,
) -> Result<Option<(Command, Reply)>, Problem> {
    let Some(command) = line.command.map_err(|problem| *problem)? else {
        return Ok(None);
    };
    if !has_board && !matches!(command.verb, Verb::Create | Verb::Finish) {
        return Err(Problem::NoBoard);
    }
    let reply = command.execute(target, line.text, transcript.tail())?;
    Ok(Some((command, reply)))
}

/// Does a little of the upkeep that a command would do all at once. Returns whether none is left.
#[inline]
fn prepare_for(command: Command, board: &mut Board) -> bool {
    match (command.verb, command.numbers) {
        (Verb::Good | Verb::Bad, _) => board.catch_up(TILES_AT_ONCE),
        (Verb::BlockGood, [x, y, _]) => {
            board.prepare_block_good_cells(Cell::new(x, y), TILES_AT_ONCE)
        }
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
        let mut script = String::from("# opening\nc 9\ni 1 0 0\nv 1\n\nc 900 3 4\n");
        for line in 0..120_000 {
            let m = rng.u8(1..=3);
            let x = rng.u16(..901);
            let y = rng.u16(..300);
            match line % 30_000 {
                29_999 => writeln!(script, "t {x} {y}\nb {m}\r\nl  {m}\nv {m}\n?").unwrap(),
                _ => writeln!(script, "i {m} {x} {y}").unwrap(),
            }
        }
        script += "f\nl 1";
        let mut expected = Vec::new();
        let mut diagnostics = Vec::new();
        crate::script::run(script.as_bytes(), &mut expected, |diagnostic| {
            diagnostics.push(diagnostic)
        })
        .unwrap();

        let mut board = Board::new(crate::Rules::new(1, 1, 3).unwrap());
        let mut run = Run::new(Opening::of(script.as_bytes()));
        let mut transcript = Transcript::default();
        let lines = Vec::from_iter(script.split_inclusive('\n'));
        let mut portions = lines.chunks(777);
        loop {
            match run.advance(&mut board, &mut transcript) {
                Status::Working => {}
                Status::NeedsInput => run.feed(portions.next().unwrap().concat().into()),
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
