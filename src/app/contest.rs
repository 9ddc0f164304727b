//! Who still plays, who may resign, and who has which place.

use super::live::TableRequest;
use super::{GamePage, Model};
use crate::Player;
use crate::play::{Contest, Exit};
use crate::text;

impl<P: GamePage> Model<P> {
    /// Those who still take turns. There are none unless the game is a contest.
    fn contestants(&self) -> Vec<Player> {
        let standings = self.document().standings();
        let everyone = standings.places().into_iter().map(|placing| placing.player);
        everyone
            .filter(|&player| standings.is_playing(player))
            .collect()
    }

    /// Whether the people have all retired, and must wait for bots to settle the other places.
    pub(super) fn are_only_bots_left(&self) -> bool {
        let is_bot = |player| P::is_bot(self, player);
        let standings = self.document().standings();
        !standings.retired().all(is_bot) && self.contestants().into_iter().all(is_bot)
    }

    /// Whom Resign is for: the only person who still plays, or else a person who is to move.
    pub fn player_to_resign(&self) -> Option<Player> {
        if self.is_live() {
            return self.own_player_to_resign();
        }
        let mover = P::mover(self)?.player;
        let mut people = self.contestants();
        people.retain(|&player| !P::is_bot(self, player));
        match people[..] {
            [only] => Some(only),
            _ => people.contains(&mover).then_some(mover),
        }
    }

    pub(super) fn resign(&mut self) {
        if self.is_live() {
            self.update_live(TableRequest::Resign.into());
        } else if let Some(player) = self.player_to_resign() {
            self.page.bots_mut().is_paused = false;
            self.put_out(player, Exit::Resigned);
        }
    }

    pub(super) fn put_out(&mut self, player: Player, exit: Exit) {
        if self.open.document.put_out(player, exit) {
            self.stopwatch.end_turn();
            P::on_exit(self);
            if !self.document().is_over() {
                self.remark(text::exit(&P::name_of_player(self, player), exit));
            }
        }
    }

    /// In a copy of a live game, it would be taken for a rematch with the others.
    pub fn offers_local_rematch(&self) -> bool {
        !self.reviewer().is_open && self.offer_to_return().is_none()
    }

    /// A player's place, once it can no longer change.
    pub fn place_of(&self, player: Player) -> Option<u64> {
        let game = self.document();
        let standings = game.standings();
        if !game.is_over() {
            return standings.settled_place_of(player);
        }
        let places = standings.places();
        let placing = places.iter().find(|placing| placing.player == player)?;
        // Those who have merely not won have no place worth showing, unless they played for one.
        let is_shown = standings.winners_retire() || standings.leader() == Some(player);
        standings
            .settled_place_of(player)
            .or(is_shown.then_some(placing.place))
    }
}
