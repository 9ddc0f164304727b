//! What only a game of Filotto can do: show the engine's board, and be a script's target.

use super::Variant;
use crate::play::{self, Edit};
use crate::script::ScriptTarget;
use crate::{Board, Cell, Player, RuleError, Rules};

pub type Game = play::Game<Variant>;

impl Game {
    pub fn board(&self) -> &Board {
        &self.position().board
    }

    /// The n, k and h of that board.
    pub fn shape(&self) -> Rules {
        self.rules().shape
    }

    /// The position as a script that any solution accepts.
    pub fn position_script(&self) -> String {
        let mut script = format!("{}\n", Edit::Create(self.rules()));
        for (cell, player) in self.board().stones_in(self.shape().area()) {
            script += &format!("{}\n", Edit::<Variant>::Place(player, cell));
        }
        script + "f\n"
    }
}

impl ScriptTarget for Game {
    fn board_mut(&mut self) -> &mut Board {
        &mut self.position_mut().board
    }

    fn edit_count(&self) -> usize {
        self.log().edit_count()
    }

    fn create(&mut self, shape: Rules) {
        // A game that was made for a script already begins with that script's first `c`.
        let is_recorded =
            self.is_making_first_step() && self.edit_count() == 1 && shape == self.shape();
        if !is_recorded {
            Self::create(self, shape.into());
        }
    }

    #[inline]
    fn place(&mut self, player: Player, cell: Cell) -> Result<bool, RuleError> {
        let cell = self.shape().cell(cell.x, cell.y)?;
        Ok(Self::place(self, player, cell))
    }

    #[inline]
    fn erase(&mut self, cell: Cell) {
        Self::erase(self, cell);
    }
}
