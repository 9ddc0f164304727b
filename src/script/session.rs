//! Carrying out batches of lines on one board, and writing what they answer.

use std::io::{self, Write};
use std::mem::take;

use super::batch::{Batch, Cursor};
use super::command::{Command, Verb};
use super::execute::Reply;
use super::print::print_cells;
use super::{Diagnostic, Problem};
use crate::{Board, Cells, Rules};

const OUTPUT_BYTES: usize = 1 << 16;
/// A list of fewer parts than this is printed sooner than it is handed over.
const LONG_LIST_PARTS: usize = 512;

/// What some lines have answered, which is yet to be written.
#[derive(Default)]
pub(super) struct Answers {
    text: Vec<u8>,
    /// Each with the length of the text before it.
    rejections: Vec<(usize, Diagnostic)>,
    /// It follows the text, and is not yet sorted.
    long_list: Cells,
}

impl Answers {
    pub fn write(
        mut self,
        output: &mut dyn Write,
        reject: &mut dyn FnMut(Diagnostic),
    ) -> io::Result<()> {
        let mut written = 0;
        for (position, diagnostic) in self.rejections {
            // On a terminal, a diagnostic should follow the answers to earlier lines.
            output.write_all(&self.text[written..position])?;
            output.flush()?;
            reject(diagnostic);
            written = position;
        }
        self.text.drain(..written);
        while !print_cells(&mut self.long_list, &mut self.text, OUTPUT_BYTES) {
            output.write_all(&self.text)?;
            self.text.clear();
        }
        output.write_all(&self.text)?;
        output.flush()
    }
}

#[derive(Default)]
pub(super) struct Session {
    pub board: Option<Board>,
    /// Whether it has met `f`.
    pub is_finished: bool,
    /// The number of the line that was read last.
    line: u64,
    answers: Answers,
}

impl Session {
    /// Every answer of the batch has been delivered when it returns.
    pub fn run(
        &mut self,
        batch: &Batch,
        deliver: &mut dyn FnMut(Answers) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut cursor = Cursor::default();
        while let Some(line) = batch.line_at(cursor, self.board.as_ref()) {
            cursor.pass(&line);
            self.line += 1;
            let reply = match (line.command, &mut self.board) {
                (Ok(Some(command)), Some(board)) => command
                    .execute(board, line.text, &mut self.answers.text)
                    .map_err(Problem::Rule),
                (Ok(Some(command)), None) => self.start(command),
                (Ok(None), _) => continue,
                (Err(problem), _) => Err(*problem),
            };
            match reply {
                Ok(Reply::Done) => {}
                Ok(Reply::List(mut cells)) => {
                    let is_printed = cells.part_count() < LONG_LIST_PARTS
                        && print_cells(&mut cells, &mut self.answers.text, OUTPUT_BYTES);
                    if !is_printed {
                        self.answers.long_list = cells;
                        deliver(take(&mut self.answers))?;
                    }
                }
                Ok(Reply::Finish) => {
                    self.is_finished = true;
                    break;
                }
                Err(problem) => self.reject(problem),
            }
        }
        if self.answers.text.is_empty() && self.answers.rejections.is_empty() {
            return Ok(());
        }
        deliver(take(&mut self.answers))
    }

    #[cold]
    fn reject(&mut self, problem: Problem) {
        let line = self.line;
        let position = self.answers.text.len();
        self.answers
            .rejections
            .push((position, Diagnostic { line, problem }));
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
                self.answers.text.extend(b"f\n");
                Ok(Reply::Finish)
            }
            _ => Err(Problem::NoBoard),
        }
    }
}
