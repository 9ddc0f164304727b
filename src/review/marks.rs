//! Which moves were mistakes.

use super::{Effort, Entry, PlayedMove, Review};
use crate::Player;
use crate::play::Move;
use crate::play::analysis::{Evaluation, Slip};

/// How much of a chance a move must give away to earn each mark, with two players.
const INACCURACY: f32 = 0.12;
const BLUNDER: f32 = 0.3;
/// One of two players has lost who has less than this chance. Gomoku's second starts with twice it.
const LOST_IN_A_DUEL: f32 = 0.1;
/// One of more players has lost who has less than this part of a fair share.
const LOST_SHARE: f32 = 0.4;
/// A forced win is not missed by a move that keeps this much of a chance, and may win too.
const STILL_WINNING: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Inaccuracy,
    Blunder,
    MissedWin,
}

#[derive(Clone, Copy)]
pub struct Mistake<'a> {
    pub entry: &'a Entry,
    pub played: &'a PlayedMove,
    pub mark: Mark,
    /// The move to make instead, and how the game may go on.
    pub better: &'a [Move],
    /// `None` with two players, whose mistakes are measured in chances.
    pub slip: Option<Slip>,
}

/// Whether a player has as good as lost.
pub fn is_lost(evaluation: &Evaluation, player: Player, players_left: u64) -> bool {
    let least_chance = match players_left {
        ..=2 => LOST_IN_A_DUEL,
        _ => LOST_SHARE / players_left as f32,
    };
    evaluation
        .chance_of(player)
        .is_some_and(|chance| chance < least_chance)
}

impl Entry {
    pub fn is_lost(&self, evaluation: &Evaluation, player: Player) -> bool {
        is_lost(evaluation, player, self.players_left)
    }

    /// The mover's chance with the best move, and with the one that was played.
    pub fn chances_before_and_after(&self) -> Option<(f32, f32)> {
        let after = self
            .played
            .as_ref()?
            .evaluation
            .as_ref()?
            .chance_of(self.mover)?;
        Some((self.chance_of(self.mover)?, after))
    }

    pub(super) fn goes_from_playable_to_lost(&self) -> bool {
        let is_lost = |evaluation: &Option<Evaluation>| {
            evaluation
                .as_ref()
                .map(|evaluation| self.is_lost(evaluation, self.mover))
        };
        let after = self
            .played
            .as_ref()
            .and_then(|played| is_lost(&played.evaluation));
        (is_lost(&self.evaluation), after) == (Some(false), Some(true))
    }

    /// The least that a mistake gives away. With more players, each has less of a chance to give.
    pub fn least_mistake(&self) -> f32 {
        INACCURACY * (2.0 / self.players_left as f32).clamp(0.5, 1.0)
    }

    pub fn mistake(&self) -> Option<Mistake<'_>> {
        if self.effort == Some(Effort::Glance) {
            None
        } else if self.is_of_group() {
            self.mistake_in_group()
        } else {
            self.mistake_in_duel()
        }
    }

    fn mistake_in_group(&self) -> Option<Mistake<'_>> {
        let finding = self.finding.as_ref()?;
        Some(Mistake {
            entry: self,
            played: self.played.as_ref()?,
            mark: match finding.slip {
                Slip::MissedWin => Mark::MissedWin,
                Slip::MissedBlock { .. } | Slip::Gift { .. } => Mark::Blunder,
            },
            better: &finding.better,
            slip: Some(finding.slip),
        })
    }

    fn mistake_in_duel(&self) -> Option<Mistake<'_>> {
        let (played, better) = (self.played.as_ref()?, self.better.as_ref()?);
        let (before, after) = self.chances_before_and_after()?;
        let is_mistake = before - after >= INACCURACY || self.goes_from_playable_to_lost();
        let mark = if better.evaluation.is_proven_win_for(self.mover) && after < STILL_WINNING {
            Mark::MissedWin
        } else if !is_mistake {
            return None;
        } else if before - after >= BLUNDER || played.evaluation.as_ref()?.is_proven() {
            Mark::Blunder
        } else {
            Mark::Inaccuracy
        };
        Some(Mistake {
            entry: self,
            played,
            mark,
            better: &better.line,
            slip: None,
        })
    }
}

impl Mistake<'_> {
    pub fn better_move(&self) -> Option<Move> {
        self.better.first().copied()
    }
}

impl Review {
    pub fn mistakes(&self) -> impl Iterator<Item = Mistake<'_>> {
        self.entries.iter().filter_map(Entry::mistake)
    }
}
