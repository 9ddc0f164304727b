//! Carrying out one command. A command that is rejected changes nothing and prints nothing.

use super::command::{Command, Verb};
use crate::{Board, Cell, Cells, Player, RuleError, Rules};

/// What a script acts on: a bare board, or a game that also remembers the edits.
pub trait ScriptTarget {
    /// For questions. Edits go through the other methods.
    fn board_mut(&mut self) -> &mut Board;
    /// How many remembered edits lead to the board.
    fn edit_count(&self) -> usize {
        0
    }
    fn create(&mut self, rules: Rules);
    fn place(&mut self, player: Player, cell: Cell) -> Result<bool, RuleError>;
    fn erase(&mut self, cell: Cell);
}

impl ScriptTarget for Board {
    fn board_mut(&mut self) -> &mut Board {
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
pub enum Reply {
    Done,
    /// Print these after the line's echo.
    List(Cells),
    Finish,
}

impl Command {
    /// Carries the command out. `line` is its text, which a list begins with.
    #[inline(always)]
    pub fn execute(
        self,
        target: &mut impl ScriptTarget,
        line: &[u8],
        out: &mut Vec<u8>,
    ) -> Result<Reply, RuleError> {
        let rules = target.board_mut().rules();
        let cells = match (self.verb, self.numbers) {
            (Verb::Create, [n, k, h]) => {
                target.create(Rules::new(n, k, h)?);
                return Ok(Reply::Done);
            }
            (Verb::Insert, [player, x, y]) => {
                target.place(rules.player(player)?, Cell::new(x, y))?;
                return Ok(Reply::Done);
            }
            (Verb::Erase, [x, y, _]) => {
                target.erase(rules.cell(x, y)?);
                return Ok(Reply::Done);
            }
            (Verb::Won, [player, ..]) => {
                let has_won = target.board_mut().has_won(rules.player(player)?);
                out.extend(if has_won { b"1\n" } else { b"0\n" });
                return Ok(Reply::Done);
            }
            (Verb::Finish, _) => {
                out.extend(b"f\n");
                return Ok(Reply::Finish);
            }
            (Verb::List, [player, ..]) => target.board_mut().stones(rules.player(player)?),
            (Verb::Good, [player, ..]) => target.board_mut().good_cells(rules.player(player)?),
            (Verb::Bad, [player, ..]) => target.board_mut().bad_cells(rules.player(player)?),
            (Verb::BlockGood, [x, y, _]) => {
                let Some(cells) = target.board_mut().block_good_cells(rules.cell(x, y)?) else {
                    // On a free cell, `t` does not even echo its line.
                    return Ok(Reply::Done);
                };
                cells
            }
        };
        out.extend(line);
        out.push(b'\n');
        Ok(Reply::List(cells))
    }
}
