//! Reading lines a little ahead of carrying them out, so that the board can fetch what they will need.

use std::hint::select_unpredictable;

use super::command::Verb;
use super::parse::{Line, Plain, any_line, plain_command};
use crate::board::Prefetch;
use crate::{Board, Cell};

const LINES_AHEAD: usize = 48;

#[derive(Default)]
pub(super) struct Reader {
    ahead: Vec<Plain>,
    taken: usize,
}

impl Reader {
    /// The first line of `input`, which must be what the line before left, unless `forget` was called since.
    #[inline(always)]
    pub fn next_line<'a>(&mut self, input: &'a [u8], board: Option<&Board>) -> Line<'a> {
        if self.taken >= self.ahead.len() {
            self.read_ahead(input, board);
        }
        self.taken += 1;
        match self.ahead.get(self.taken - 1) {
            Some(plain) => plain.line(input),
            None => any_line(input),
        }
    }

    pub fn forget(&mut self) {
        self.ahead.clear();
        self.taken = 0;
    }

    #[inline(never)]
    fn read_ahead(&mut self, mut input: &[u8], board: Option<&Board>) {
        self.forget();
        while self.ahead.len() < LINES_AHEAD
            && let Some(plain) = plain_command(input)
        {
            self.ahead.push(plain);
            input = &input[plain.length as usize..];
        }
        if self.ahead.len() > 1
            && let Some(board) = board
            && let Some(mut prefetch) = Prefetch::worthwhile(board)
        {
            let catches_up = |plain: &Plain| {
                matches!(plain.command.verb, Verb::Good | Verb::Bad | Verb::BlockGood)
            };
            let with_question = self.ahead.iter().any(catches_up);
            for plain in &self.ahead {
                let ([a, b, c], verb) = (plain.command.numbers, plain.command.verb);
                // Chosen without a branch: a needless fetch costs less than a wrong guess at the verb.
                let (x, y) = select_unpredictable(verb == Verb::Insert, (b, c), (a, b));
                if !(with_question
                    & matches!(verb, Verb::List | Verb::Good | Verb::Bad | Verb::Won))
                {
                    prefetch.add_cell(board, Cell::new(x, y), with_question);
                }
                prefetch.add_player(board, a);
            }
            prefetch.fetch(board);
        }
    }
}
