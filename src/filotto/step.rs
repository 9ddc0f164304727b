//! What one Undo takes back.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Edit;
use crate::play::history::{self, Fingerprint};
use crate::play::{Exit, Standings};
use crate::{Cell, Player, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    New,
    Move,
    Edit,
    Script,
    /// A player resigns, or runs out of time.
    Exit,
}

impl StepKind {
    pub fn is_by_hand(self) -> bool {
        matches!(self, Self::Move | Self::Edit | Self::Exit)
    }
}

/// Some edits of the log, and what is known of the position after them without a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub kind: StepKind,
    /// The log's indices of its edits. Only an exit has none.
    pub edits: Range<usize>,
    pub rules: Rules,
    pub stone_count: u64,
    /// Who is to move.
    pub turn: Player,
    /// Whether the players chose to go on after the wins that stand here.
    pub played_on: bool,
    /// The last stone placed on the current board, by this step or an earlier one.
    pub last_placed: Option<(Player, Cell)>,
    /// Most steps share their parent's.
    pub standings: Arc<Standings>,
    is_for_places: bool,
    edits_fingerprint: Fingerprint,
}

impl Step {
    /// A game's first step, before its `Create`.
    pub(super) fn first(kind: StepKind, rules: Rules, is_for_places: bool) -> Self {
        Self {
            kind,
            edits: 0..0,
            rules,
            stone_count: 0,
            turn: Player::FIRST,
            played_on: false,
            last_placed: None,
            standings: Arc::new(Standings::new(rules.players(), is_for_places)),
            is_for_places,
            edits_fingerprint: Fingerprint::default(),
        }
    }

    /// A step after this one, whose edits will start at this index of the log.
    pub(super) fn child(&self, kind: StepKind, first_edit: usize) -> Self {
        Self {
            kind,
            edits: first_edit..first_edit,
            played_on: false,
            edits_fingerprint: Fingerprint::default(),
            standings: self.standings.clone(),
            ..*self
        }
    }

    pub(super) fn child_for_exit(&self, player: Player, exit: Exit, next_edit: usize) -> Self {
        let mut child = self.child(StepKind::Exit, next_edit);
        Arc::make_mut(&mut child.standings).put_out(player, exit);
        child.turn = child.standings.first_playing_from(self.turn);
        child.played_on = self.played_on;
        child.edits_fingerprint = Fingerprint::default()
            .with(player.number())
            .with(exit as u64);
        child
    }

    /// Who has gone out in this step, and why.
    pub fn exit(&self) -> Option<(Player, Exit)> {
        self.standings
            .last_out()
            .filter(|_| self.kind == StepKind::Exit)
    }

    pub(super) fn set_winners(&mut self, winners: &[Player]) {
        let mut standings = Standings::clone(&self.standings);
        standings.set_winners(winners);
        if standings != *self.standings {
            self.standings = Arc::new(standings);
        }
    }

    #[inline]
    pub(super) fn add(&mut self, edit: Edit) {
        self.edits.end += 1;
        self.edits_fingerprint = edit.mixed_into(self.edits_fingerprint);
        match edit {
            Edit::Create(rules) => {
                self.rules = rules;
                self.stone_count = 0;
                self.last_placed = None;
                self.standings = Arc::new(Standings::new(rules.players(), self.is_for_places));
            }
            Edit::Place(player, cell) => {
                self.stone_count += 1;
                self.last_placed = Some((player, cell));
            }
            Edit::Erase(..) => self.stone_count -= 1,
        }
        self.turn = self.player_after_last_stone();
    }

    /// Who is to move unless someone says otherwise.
    pub fn usual_turn(&self) -> Player {
        self.standings
            .first_playing_from(self.player_after_last_stone())
    }

    #[inline]
    fn player_after_last_stone(&self) -> Player {
        match self.last_placed {
            Some((player, _)) => self.rules.after(player),
            None => Player::FIRST,
        }
    }
}

impl history::Step for Step {
    fn fingerprint(&self) -> Fingerprint {
        self.edits_fingerprint.with(self.kind as u64)
    }
}
