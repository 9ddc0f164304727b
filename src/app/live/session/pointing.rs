//! Showing one's team a cell, while it is someone else's turn.

use super::Session;
use crate::app::Outbox;
use crate::app::game::PageRules;
use crate::app::live::LiveEvent;
use crate::app::live::messages::Purpose;
use crate::live::{MoveFields, Phase, Pointing, SeatNumber};
use crate::play::{Move, Point};
use crate::{Cell, text};

impl<R: PageRules> Session<R> {
    /// Whether this browser's player is in the game, and other people are in their team.
    pub fn has_team_mates(&self) -> bool {
        self.table().zip(self.seat()).is_some_and(|(table, own)| {
            let is_in_game = table.phase() == Phase::Playing && table.is_playing(own);
            is_in_game && !table.team_mates_of(own).is_empty()
        })
    }

    /// The mark appears when the server sends it back.
    pub(super) fn point(&self, at: Move, out: &mut Outbox) {
        if let Some(table) = self.table() {
            let fields = MoveFields::of(at, table.game.rules());
            self.request("POST", "/point", Purpose::Asked)
                .with_body(&fields)
                .send(out);
        }
    }

    pub(super) fn on_pointing(&mut self, Pointing { player, x, y }: Pointing) {
        let point = Point {
            letter: x,
            number: y,
        };
        if let Some(cell) = self
            .table()
            .and_then(|table| table.game.rules().cell_at(point))
        {
            self.pointed.retain(|&(seat, _)| seat != player);
            self.pointed.push((player, cell));
            self.events.push(LiveEvent::Pointed(player, cell));
        }
    }

    /// Advice holds until the team has moved, or the cell is taken.
    pub(super) fn drop_pointings_after_move_of(&mut self, mover: SeatNumber) {
        let Some(table) = &self.table else {
            return;
        };
        let game = &table.game;
        self.pointed.retain(|&(seat, cell)| {
            game.player_at(seat) != game.player_at(mover) && game.check(cell.into()).is_ok()
        });
    }

    /// The cells that the team's members point at, each with who does.
    pub fn pointed(&self) -> &[(SeatNumber, Cell)] {
        &self.pointed
    }

    /// It is said while a team-mate has the turn, until someone points.
    pub(super) fn note_on_pointing(&self) -> Option<String> {
        let table = self.table()?;
        let is_mates_turn = table.team_mates_of(self.seat()?).contains(&table.turn()?);
        (is_mates_turn && self.has_team_mates() && self.pointed.is_empty())
            .then(|| text::tap_to_point().into())
    }
}
