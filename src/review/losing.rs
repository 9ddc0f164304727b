//! The move that lost the game: the one from which a player never recovered.

use super::{Entry, PlayedMove, Review};
use crate::Player;
use crate::play::Placing;
use crate::sorting;

#[derive(Clone, Copy)]
pub struct LosingMove<'a> {
    pub entry: &'a Entry,
    pub played: &'a PlayedMove,
    pub loss: Loss,
    /// Whether every position after it is proven to be lost, and not only estimated.
    pub is_proven: bool,
    /// If so, the others' moves lost it, and this was only the last from a playable position,
    /// or else the first.
    pub is_through_others: bool,
    /// The other player's move after which the position was lost for good, if it was another's.
    pub turning_move: Option<(Player, &'a PlayedMove)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Game,
    /// In a game for places, the one that the players were contesting.
    Place(u64),
    /// The game is not over.
    Pending,
}

impl Entry {
    /// `None` unless the player's chance is known.
    pub fn is_lost_for(&self, player: Player) -> Option<bool> {
        self.chance_of(player)?;
        Some(self.is_lost(self.evaluation.as_ref()?, player))
    }
}

impl Review {
    /// Each loser's, from the best placed to the last. Losers who tie go by their moves, the latest
    /// last. A game that is not over has as its losers those who have as good as lost.
    pub fn losing_moves(&self) -> Vec<LosingMove<'_>> {
        let losers: Vec<(u64, Player)> = match (&self.places, self.entries.last()) {
            (Some(places), _) if places.len() > 1 => {
                let losers = places.iter().filter(|placing| placing.place > 1);
                losers
                    .map(|placing| (placing.place, placing.player))
                    .collect()
            }
            (_, Some(last)) => {
                let players = self.players().into_iter();
                let losers = players.filter(|&player| last.is_lost_for(player) == Some(true));
                losers.map(|player| (0, player)).collect()
            }
            (_, None) => Vec::new(),
        };
        let with_place = |(place, player)| Some((place, self.losing_move_of(player)?));
        let mut moves: Vec<(u64, LosingMove)> = losers.into_iter().filter_map(with_place).collect();
        sorting::sort_by_key(&mut moves, |(place, losing)| (*place, losing.played.number));
        moves.into_iter().map(|(_, losing)| losing).collect()
    }

    /// The positions until a player went out, or until the move that beat them. In a game for
    /// places, that is the one that took the place just above theirs.
    fn entries_until_defeat_of(&self, player: Player) -> &[Entry] {
        let retirement = self
            .entries
            .iter()
            .position(|entry| entry.has_retired(player));
        let entries = &self.entries[..retirement.unwrap_or(self.entries.len())];
        let is_own = |placing: &&Placing| placing.player == player;
        let Some(placing) = self.final_places().iter().find(is_own) else {
            return entries;
        };
        let is_beaten = |entry: &Entry| {
            entry.mover != player && entry.played.as_ref().is_some_and(|played| played.wins)
        };
        let defeat = if self.is_for_places() {
            entries
                .iter()
                .rposition(|entry| entry.contests_place_above(placing.place))
        } else {
            entries.iter().position(is_beaten)
        };
        defeat.map_or(entries, |defeat| &entries[..=defeat])
    }

    fn losing_move_of(&self, player: Player) -> Option<LosingMove<'_>> {
        let entries = self.entries_until_defeat_of(player);
        let is_playable = |entry: &Entry| entry.is_lost_for(player) == Some(false);
        // One who gives up a playable position has lost by no move, and neither has one who is outscored.
        let is_outscored = entries
            .iter()
            .filter_map(|entry| entry.played.as_ref())
            .any(|played| played.is_counted && !played.wins);
        if is_outscored || !entries.last()?.is_lost_for(player)? {
            return None;
        }
        let last_playable = entries.iter().rposition(is_playable)?;
        let own_moves = entries.iter().enumerate().filter_map(|(index, entry)| {
            let played = entry.played.as_ref().filter(|_| entry.mover == player)?;
            Some((index, entry, played))
        });
        let from_playable = own_moves.clone().rfind(|(_, entry, _)| is_playable(entry));
        let first = own_moves
            .clone()
            .next()
            .filter(|&(index, ..)| index > last_playable);
        let (index, entry, played) = from_playable.or(first)?;
        let is_blameless = entry.is_of_group() && entry.finding.is_none();
        let is_through_others =
            index != last_playable || !entry.goes_from_playable_to_lost() || is_blameless;
        if is_through_others && self.entries[0].players_left <= 2 {
            return None;
        }
        let is_proven_lost = |entry: &Entry| entry.is_proven() && !is_playable(entry);
        let turning = &entries[last_playable];
        Some(LosingMove {
            entry,
            played,
            loss: match entries[last_playable].contested_place() {
                _ if !self.is_game_over() => Loss::Pending,
                Some(place) => Loss::Place(place),
                None => Loss::Game,
            },
            is_proven: !is_through_others && entries[index + 1..].iter().all(is_proven_lost),
            is_through_others,
            turning_move: Some(turning.mover)
                .filter(|&mover| mover != player)
                .zip(turning.played.as_ref()),
        })
    }
}
