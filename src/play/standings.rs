//! Who has won, who is out, and who still plays.

use crate::sorting;
use serde::{Deserialize, Serialize};

use crate::Player;

/// A game with more players than this has no places, clock, score or resigning.
const MAX_RANKED: u64 = 64;

/// Why a player is out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Exit {
    Resigned,
    OutOfTime,
    /// A record from elsewhere, an arena or a server says so.
    Forfeited,
    /// Their move was a foul, which only a record or an engine can make.
    Fouled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    pub player: Player,
    /// From 1. Players who tie have the best of the places that they share.
    pub place: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standings {
    players: u64,
    winners_retire: bool,
    /// Both are in the order in which it happened, and nobody is in both.
    winners: Vec<Player>,
    out: Vec<(Player, Exit)>,
    /// In a crowd, how many more winners there are than are listed.
    unlisted_winners: usize,
    /// Whether a win has come from a script or the editor, and so earns no place.
    has_unearned_win: bool,
    /// How many stones the board had when the first winner retired.
    stones_at_first_place: Option<u64>,
    /// From player 1 on. It is empty unless the game has ended on points.
    points: Vec<u64>,
}

impl Standings {
    pub fn new(players: u64, for_places: bool) -> Self {
        Self {
            players,
            winners_retire: for_places && Self::has_places_to_play_for(players),
            winners: Vec::new(),
            out: Vec::new(),
            unlisted_winners: 0,
            has_unearned_win: false,
            stones_at_first_place: None,
            points: Vec::new(),
        }
    }

    pub fn has_places_to_play_for(players: u64) -> bool {
        (3..=MAX_RANKED).contains(&players)
    }

    /// Whether so many players can have a clock, a score, and the right to resign.
    pub fn is_ranked_for(players: u64) -> bool {
        (2..=MAX_RANKED).contains(&players)
    }

    pub fn is_ranked(&self) -> bool {
        Self::is_ranked_for(self.players)
    }

    pub fn winners_retire(&self) -> bool {
        self.winners_retire
    }

    pub fn winners(&self) -> &[Player] {
        &self.winners
    }

    pub fn winner_count(&self) -> usize {
        self.winners.len() + self.unlisted_winners
    }

    pub fn has_unearned_win(&self) -> bool {
        self.has_unearned_win
    }

    /// Takes all whose stones win now, and returns whether one of them is new. Those who won before
    /// keep their order.
    pub(super) fn set_winners(&mut self, all: &[Player]) -> bool {
        let listed = &all[..all.len().min(MAX_RANKED as usize)];
        self.winners.retain(|winner| listed.contains(winner));
        self.has_unearned_win &= !self.winners.is_empty();
        let count_before = self.winner_count();
        for &winner in listed {
            if !self.winners.contains(&winner) && self.exit_of(winner).is_none() {
                self.winners.push(winner);
            }
        }
        self.unlisted_winners = all.len() - listed.len();
        self.winner_count() > count_before
    }

    /// The same, for a position that was set up. That is open to all again, if the game had ended.
    pub(super) fn set_up(&mut self, winners: &[Player]) {
        self.points.clear();
        if self.is_decided() {
            self.out.clear();
        }
        let has_new_winner = self.set_winners(winners);
        self.has_unearned_win |= has_new_winner;
    }

    /// Takes the number of stones on the board, whenever the winners may have changed.
    pub(super) fn note_stone_count(&mut self, stone_count: u64) {
        let has_retired_winner = self.winners_retire && !self.winners.is_empty();
        let earliest = self.stones_at_first_place.unwrap_or(stone_count);
        self.stones_at_first_place = has_retired_winner.then_some(earliest);
    }

    pub fn stones_at_first_place(&self) -> Option<u64> {
        self.stones_at_first_place
    }

    /// Ends the game on points, unless a win has just ended it.
    pub(super) fn count(&mut self, points: Vec<u64>) {
        let is_won = !self.winners_retire && !self.winners.is_empty();
        if !is_won && !self.is_decided() {
            self.points = points;
        }
    }

    /// `None` unless the game has ended on points.
    pub fn points_of(&self, player: Player) -> Option<u64> {
        self.points.get(player.number() as usize - 1).copied()
    }

    /// Whether the game has ended on points.
    pub fn is_counted(&self) -> bool {
        !self.points.is_empty()
    }

    /// It overrules a win on the board, unless that has earned a place already.
    pub(super) fn declare_draw(&mut self) {
        if !self.winners_retire {
            self.set_winners(&[]);
        }
    }

    pub fn exit_of(&self, player: Player) -> Option<Exit> {
        let entry = self.out.iter().find(|&&(out, _)| out == player);
        entry.map(|&(_, exit)| exit)
    }

    pub fn last_out(&self) -> Option<(Player, Exit)> {
        self.out.last().copied()
    }

    pub fn may_go_out(&self, player: Player) -> bool {
        let exists = player.number() <= self.players;
        self.is_ranked() && exists && self.is_playing(player) && !self.is_decided()
    }

    /// Someone who has played on after a win gives that win up.
    pub(super) fn put_out(&mut self, player: Player, exit: Exit) {
        self.winners.retain(|&winner| winner != player);
        self.out.push((player, exit));
    }

    /// Those who take no more turns.
    pub fn retired(&self) -> impl Iterator<Item = Player> {
        let winners = self.winners.iter().filter(|_| self.winners_retire);
        winners.chain(self.out.iter().map(|(out, _)| out)).copied()
    }

    pub fn is_playing(&self, player: Player) -> bool {
        self.retired().all(|retired| retired != player)
    }

    pub fn players(&self) -> u64 {
        self.players
    }

    pub fn players_left(&self) -> u64 {
        self.players - self.retired().count() as u64
    }

    /// Whether so many have retired that nobody has an opponent.
    pub fn is_decided(&self) -> bool {
        self.is_ranked() && self.players_left() <= 1
    }

    /// This player, or else the next in turn who is playing.
    pub fn first_playing_from(&self, player: Player) -> Player {
        let numbers = (player.number()..=self.players).chain(1..player.number());
        let mut in_turn = numbers.filter_map(Player::new);
        in_turn
            .find(|&player| self.is_playing(player))
            .unwrap_or(player)
    }

    /// The place of a player who has retired. No later move changes it, though an edit may.
    pub fn settled_place_of(&self, player: Player) -> Option<u64> {
        let mut winners = self.winners.iter().filter(|_| self.winners_retire);
        if let Some(earlier_winners) = winners.position(|&winner| winner == player) {
            return Some(earlier_winners as u64 + 1);
        }
        let earlier_out = self.out.iter().position(|&(out, _)| out == player)?;
        Some(self.players - earlier_out as u64)
    }

    /// How many of those who still play have more points.
    fn rivals_ahead_of(&self, player: Player) -> u64 {
        let everyone = (1..=self.players).filter_map(Player::new);
        let rivals = everyone.filter(|&rival| self.is_playing(rival));
        let ahead = rivals.filter(|&rival| self.points_of(rival) > self.points_of(player));
        ahead.count() as u64
    }

    /// The places if the game ended now: the winners, then all who still play, by their points, and
    /// then those who are out. It is empty unless the game is ranked.
    pub fn places(&self) -> Vec<Placing> {
        let place_of = |player| match self.winners.iter().position(|&winner| winner == player) {
            Some(earlier_winners) => earlier_winners as u64 + 1,
            None => self
                .settled_place_of(player)
                .unwrap_or(self.winners.len() as u64 + self.rivals_ahead_of(player) + 1),
        };
        let count = if self.is_ranked() { self.players } else { 0 };
        let placing = |player| Placing {
            player,
            place: place_of(player),
        };
        let mut places: Vec<Placing> = (1..=count).filter_map(Player::new).map(placing).collect();
        sorting::sort_by_key(&mut places, |placing| (placing.place, placing.player));
        places
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn player(number: u64) -> Player {
        Player::new(number).unwrap()
    }

    /// Each player's number with their place.
    fn places(standings: &Standings) -> Vec<(u64, u64)> {
        let pair = |placing: Placing| (placing.player.number(), placing.place);
        standings.places().into_iter().map(pair).collect()
    }

    #[test]
    fn winners_take_the_places_from_the_top_and_those_who_are_out_from_the_bottom() {
        let mut standings = Standings::new(5, true);
        standings.set_winners(&[player(4)]);
        standings.put_out(player(5), Exit::Resigned);
        standings.set_winners(&[player(1), player(4)]);
        assert_eq!(standings.first_playing_from(player(4)), player(2));
        assert_eq!(places(&standings), [(4, 1), (1, 2), (2, 3), (3, 3), (5, 5)]);
        assert!(!standings.is_decided());

        standings.put_out(player(2), Exit::OutOfTime);
        assert_eq!(places(&standings), [(4, 1), (1, 2), (3, 3), (2, 4), (5, 5)]);
        assert!(standings.is_decided() && !standings.may_go_out(player(3)));
    }

    #[test]
    fn a_crowd_is_not_ranked() {
        let standings = Standings::new(u64::MAX, true);
        assert!(!standings.winners_retire() && !standings.may_go_out(player(1)));
        assert_eq!(standings.places(), []);
        assert_eq!(
            standings.first_playing_from(player(u64::MAX)),
            player(u64::MAX)
        );
    }
}
