//! Whole lines that are parsed before any is carried out. Another thread can do that, and the board
//! can fetch what the next lines will need.

use std::hint::select_unpredictable;

use super::command::{Command, Line, Verb};
use super::parse::{any_line, split_line};
use super::plain::{PlainLine, plain_line};
use crate::board::Prefetch;
use crate::{Board, Cell};

const LINES_FETCHED_AT_ONCE: usize = 48;

#[derive(Default)]
pub(super) struct Batch {
    pub text: Vec<u8>,
    /// `None` for a line that is not plain, which is parsed when its turn comes.
    lines: Vec<Option<PlainLine>>,
}

/// Where a line of a batch starts.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    line: usize,
    byte: usize,
}

impl Cursor {
    #[inline(always)]
    pub fn pass(&mut self, line: &Line) {
        self.line += 1;
        self.byte += line.length;
    }
}

impl Batch {
    /// Finds the lines of `text`, which is new.
    pub fn parse(&mut self) {
        self.lines.clear();
        let mut rest = &self.text[..];
        while !rest.is_empty() {
            let plain = plain_line(rest);
            self.lines.push(plain);
            let length = match plain {
                Some(plain) => plain.length.into(),
                None => split_line(rest).1,
            };
            rest = &rest[length..];
        }
    }

    /// `None` after the last line. `board` is the one that the line will act on.
    #[inline(always)]
    pub fn line_at(&self, cursor: Cursor, board: Option<&Board>) -> Option<Line<'_>> {
        let plain = self.lines.get(cursor.line)?;
        if cursor.line.is_multiple_of(LINES_FETCHED_AT_ONCE)
            && let Some(board) = board
        {
            let end = self.lines.len().min(cursor.line + LINES_FETCHED_AT_ONCE);
            prefetch_for(&self.lines[cursor.line..end], board);
        }
        let rest = &self.text[cursor.byte..];
        Some(match plain {
            Some(plain) => plain.line(rest),
            None => any_line(rest),
        })
    }
}

#[inline(never)]
fn prefetch_for(lines: &[Option<PlainLine>], board: &Board) {
    let Some(mut prefetch) = Prefetch::worthwhile(board) else {
        return;
    };
    let commands = lines.iter().flatten().map(|line| line.command);
    let with_question = commands.clone().any(needs_upkeep);
    for command in commands {
        let Command {
            verb,
            numbers: [first, second, third],
        } = command;
        // Chosen without a branch: a needless fetch costs less than a wrong guess at the verb.
        let cell = select_unpredictable(
            verb == Verb::Insert,
            Cell::new(second, third),
            Cell::new(first, second),
        );
        // With a question each cell costs nine fetches, so needless ones are worth a branch.
        let names_no_cell = matches!(verb, Verb::List | Verb::Good | Verb::Bad | Verb::Won);
        if !(with_question & names_no_cell) {
            prefetch.add_cell(board, cell, with_question);
        }
        prefetch.add_player(board, first);
    }
    prefetch.fetch(board);
}

fn needs_upkeep(command: Command) -> bool {
    matches!(command.verb, Verb::Good | Verb::Bad | Verb::BlockGood)
}
