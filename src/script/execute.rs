//! Carrying out one command.

use super::command::{Command, Verb};
use crate::{Board, Cell, Cells, Player, RuleError, Rules};

/// What a script acts on: a bare board, or a game that also remembers the edits.
pub(crate) trait Table {
    /// For questions. Edits go through the other methods.
    fn board(&mut self) -> &mut Board;
    /// How many remembered edits lead to the board.
    fn edit_count(&self) -> usize {
        0
    }
    fn create(&mut self, rules: Rules);
    fn place(&mut self, player: Player, cell: Cell) -> Result<bool, RuleError>;
    fn erase(&mut self, cell: Cell);
}

impl Table for Board {
    fn board(&mut self) -> &mut Board {
        self
    }

    fn create(&mut self, rules: Rules) {
        *self = Self::new(rules);
    }

    #[inline]
    fn place(&mut self, player: Player, cell: Cell) -> Result<bool, RuleError> {
        Self::place(self, player, cell)
    }

    #[inline]
    fn erase(&mut self, cell: Cell) {
        Self::erase(self, cell);
    }
}

/// What is left to do after a command.
pub(crate) enum Reply {
    Done,
    /// Print these after the line's echo.
    List(Cells),
    Finish,
}

impl Command {
    /// Carries the command out. `line` is its text, which a list begins with.
    #[inline(always)]
    pub(crate) fn execute(
        self,
        table: &mut impl Table,
        line: &[u8],
        out: &mut Vec<u8>,
    ) -> Result<Reply, RuleError> {
        let (rules, [a, b, c]) = (table.board().rules(), self.numbers);
        let list = match self.verb {
            Verb::Create => {
                table.create(Rules::new(a, b, c)?);
                None
            }
            Verb::Insert => {
                table.place(rules.player(a)?, Cell::new(b, c))?;
                None
            }
            Verb::Erase => {
                table.erase(rules.cell(a, b)?);
                None
            }
            Verb::List => Some(table.board().stones(rules.player(a)?)),
            Verb::Good => Some(table.board().good_cells(rules.player(a)?)),
            Verb::BlockGood => table.board().block_good_cells(rules.cell(a, b)?),
            Verb::Bad => Some(table.board().bad_cells(rules.player(a)?)),
            Verb::Won => {
                out.extend([
                    b'0' + u8::from(table.board().has_won(rules.player(a)?)),
                    b'\n',
                ]);
                None
            }
            Verb::Finish => {
                out.extend(b"f\n");
                return Ok(Reply::Finish);
            }
        };
        Ok(list.map_or(Reply::Done, |cells| {
            out.extend(line);
            out.push(b'\n');
            Reply::List(cells)
        }))
    }
}
