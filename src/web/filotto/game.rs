//! A game, as the shell keeps it.

use crate::Cell;
use crate::game::record::Record;
use crate::game::{Chunk, Edit, Game, Preset, StepKind};
use crate::web::link::MAX_LINK_LENGTH;
use crate::web::shell::Saved;

impl Saved for Game {
    fn first() -> Self {
        Self::new(Preset::Gomoku.rules())
    }

    fn blank(&self) -> Self {
        Self::new(self.rules())
    }

    fn is_blank(&self) -> bool {
        self.log().len() == 1
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn set_title(&mut self, title: String) {
        self.title = title;
    }

    fn facts(&self) -> Vec<u64> {
        let rules = self.rules();
        vec![
            rules.size(),
            rules.players(),
            rules.win_length(),
            self.position().stone_count(),
        ]
    }

    fn to_json(&self) -> String {
        Record::of(self).to_json()
    }

    fn shown(&self) -> usize {
        self.history().depth(self.history().shown())
    }

    fn last_step(&self) -> usize {
        self.history().depth(self.history().tip())
    }

    fn last_cell(&self) -> Option<Cell> {
        self.last_move()
    }

    fn is_bots_move(&self, step: usize) -> bool {
        let step = self.history().at_depth(step);
        let by_bot = matches!(self.only_edit_of(step), Some(Edit::Place(player, _)) if self.seats.bot(player).is_some());
        by_bot && self.history().step(step).kind == StepKind::Move
    }

    fn is_settled(&self) -> bool {
        Self::is_settled(self)
    }

    /// No edit packs into less than half a character.
    fn may_fit_a_link(&self) -> bool {
        self.log().len() <= 2 * MAX_LINK_LENGTH
    }

    fn outline(&self) -> (String, Vec<Chunk>) {
        (Record::outline(self).to_json(), self.log().chunks())
    }
}
