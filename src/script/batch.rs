//! Reading lines a little ahead of carrying them out, so that the board can fetch what they will
//! need.
//!
//! Only plain lines are read ahead. Reading ahead stops before any other line.

use std::hint::select_unpredictable;

use super::command::{Command, Line, Verb};
use super::parse::any_line;
use super::plain::{PlainLine, plain_line};
use crate::board::Prefetch;
use crate::{Board, Cell};

const LINES_AHEAD: usize = 48;

#[derive(Default)]
pub(super) struct Reader {
    ahead: Vec<PlainLine>,
    /// How many lines have been handed out since `ahead` was filled.
    taken: usize,
}

impl Reader {
    /// The first line of `input`, which must be what the line before left, unless `forget` was
    /// called since.
    #[inline(always)]
    pub fn next_line<'a>(&mut self, input: &'a [u8], board: Option<&Board>) -> Line<'a> {
        if self.taken >= self.ahead.len() {
            self.read_ahead(input, board);
        }
        let index = self.taken;
        self.taken += 1;
        match self.ahead.get(index) {
            Some(plain) => plain.line(input),
            None => any_line(input),
        }
    }

    /// Drops the lines that were read ahead.
    pub fn forget(&mut self) {
        self.ahead.clear();
        self.taken = 0;
    }

    #[inline(never)]
    fn read_ahead(&mut self, mut input: &[u8], board: Option<&Board>) {
        self.forget();
        while self.ahead.len() < LINES_AHEAD
            && let Some(plain) = plain_line(input)
        {
            self.ahead.push(plain);
            input = &input[plain.length as usize..];
        }
        if self.ahead.len() > 1
            && let Some(board) = board
        {
            self.prefetch(board);
        }
    }

    #[inline(always)]
    fn prefetch(&self, board: &Board) {
        let Some(mut prefetch) = Prefetch::worthwhile(board) else {
            return;
        };
        let with_question = self.ahead.iter().any(|line| needs_upkeep(line.command));
        for line in &self.ahead {
            let Command {
                verb,
                numbers: [first, second, third],
            } = line.command;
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
}

fn needs_upkeep(command: Command) -> bool {
    matches!(command.verb, Verb::Good | Verb::Bad | Verb::BlockGood)
}
