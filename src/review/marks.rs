//! Which moves were mistakes, and which one lost the game.

use super::{Entry, PlayedMove, Review};
use crate::Player;
use crate::analysis::{Candidate, Evaluation};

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
    pub better: &'a Candidate,
}

#[derive(Clone, Copy)]
pub struct LosingMove<'a> {
    pub entry: &'a Entry,
    pub played: &'a PlayedMove,
    /// Whether the position after it is proven to be lost, and not only estimated.
    pub is_proven: bool,
    /// If so, the others' moves lost it, and this was only the last from a playable position.
    pub is_stand_in: bool,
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

    fn goes_from_playable_to_lost(&self) -> bool {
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

    /// With more players, each has less of a chance to give away.
    fn scale(&self) -> f32 {
        (2.0 / self.players_left as f32).clamp(0.5, 1.0)
    }

    /// The least that a mistake gives away.
    pub fn least_mistake(&self) -> f32 {
        INACCURACY * self.scale()
    }

    pub fn mistake(&self) -> Option<Mistake<'_>> {
        let (played, better) = (self.played.as_ref()?, self.better.as_ref()?);
        let (before, after) = self.chances_before_and_after()?;
        let is_mistake =
            before - after >= self.least_mistake() || self.goes_from_playable_to_lost();
        let mark = if better.evaluation.is_proven_win_for(self.mover) && after < STILL_WINNING {
            Mark::MissedWin
        } else if !is_mistake {
            return None;
        } else if before - after >= BLUNDER * self.scale()
            || played.evaluation.as_ref()?.is_proven()
        {
            Mark::Blunder
        } else {
            Mark::Inaccuracy
        };
        Some(Mistake {
            entry: self,
            played,
            mark,
            better,
        })
    }
}

impl Review {
    pub fn mistakes(&self) -> impl Iterator<Item = Mistake<'_>> {
        self.entries.iter().filter_map(Entry::mistake)
    }

    /// Each loser's, from the best placed to the last. Losers who tie go by their moves, the latest
    /// last. A game that is not over has as its losers those who have as good as lost.
    pub fn losing_moves(&self) -> Vec<LosingMove<'_>> {
        let losers: Vec<(u64, Player)> = match (&self.places, self.entries.last()) {
            (Some(places), _) if !places.is_empty() => {
                let losers = places.iter().filter(|placing| placing.place > 1);
                losers
                    .map(|placing| (placing.place, placing.player))
                    .collect()
            }
            (_, Some(last)) => {
                let is_lost = |&player: &Player| {
                    last.evaluation.as_ref().is_some_and(|evaluation| {
                        last.is_lost(evaluation, player) && !last.retired.contains(&player)
                    })
                };
                self.players()
                    .into_iter()
                    .filter(is_lost)
                    .map(|player| (0, player))
                    .collect()
            }
            (_, None) => Vec::new(),
        };
        let with_place = |(place, player)| Some((place, self.losing_move_of(player)?));
        let mut moves: Vec<(u64, LosingMove)> = losers.into_iter().filter_map(with_place).collect();
        moves.sort_by_key(|(place, losing)| (*place, losing.played.number));
        moves.into_iter().map(|(_, losing)| losing).collect()
    }

    /// The number of the move that took the place just above a player who went on to win one too.
    fn move_that_beat(&self, player: Player) -> Option<usize> {
        let wins = Vec::from_iter(self.moves().filter(|(_, played)| played.wins));
        let own_win = wins.iter().position(|(entry, _)| entry.mover == player)?;
        let (_, played) = wins[..own_win].last()?;
        Some(played.number)
    }

    /// The last move that took the player from a playable position to a lost one.
    fn losing_move_of(&self, player: Player) -> Option<LosingMove<'_>> {
        let beaten_at = self.move_that_beat(player).unwrap_or(usize::MAX);
        let own_moves = || {
            self.moves()
                .filter(|(entry, played)| entry.mover == player && played.number < beaten_at)
        };
        let is_duel = self.entries.first()?.players_left <= 2;
        // One who gives up a good position has lost by no move.
        if is_duel && self.entries.last()?.chance_of(player) > Some(0.5) {
            return None;
        }
        if let Some((entry, played)) =
            own_moves().rfind(|(entry, _)| entry.goes_from_playable_to_lost())
        {
            let is_proven = played.evaluation.as_ref()?.is_proven();
            return Some(LosingMove {
                entry,
                played,
                is_proven,
                is_stand_in: false,
            });
        }
        if is_duel {
            return None;
        }
        // With more players, the others' moves can lose a player the game.
        let is_playable = |entry: &Entry| {
            entry
                .evaluation
                .as_ref()
                .is_some_and(|evaluation| !entry.is_lost(evaluation, player))
        };
        let last_playable = own_moves().rfind(|(entry, _)| is_playable(entry));
        let (entry, played) = last_playable.or(own_moves().next())?;
        Some(LosingMove {
            entry,
            played,
            is_proven: false,
            is_stand_in: true,
        })
    }
}
