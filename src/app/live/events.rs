//! Takes in what comes on the socket: first the game so far, then a status, then each new event.

use super::connection::SyncProblem;
use crate::app::{Dialog, Document, GamePage, Model};
use crate::live::{Event, Phase, SeatNumber, Status, Table};
use crate::text;

impl<P: GamePage> Model<P> {
    pub(super) fn on_event(&mut self, seq: u64, event: &Event) -> Result<(), SyncProblem> {
        let asker = self.table().and_then(Table::takeback_asker);
        let turn = self.table().map(Table::turn_id);
        let session = self.session_mut().ok_or(SyncProblem::Lost)?;
        let is_new = session.has_caught_up;
        // The player's own move is on the board already, with whatever was said of it.
        let confirms_own_move =
            session.pending_move.is_some() && matches!(event, Event::Move { .. });
        let receiving = session.receiving_table();
        let known = receiving.as_ref().map_or(0, |table| table.events);
        if seq <= known {
            return Ok(());
        }
        if seq > known + 1 {
            return Err(SyncProblem::Lost);
        }
        match receiving {
            Some(table) => table.apply(event).or(Err(SyncProblem::UnknownEvent))?,
            None => *receiving = Some(Table::new(event).or(Err(SyncProblem::OtherGame))?),
        }
        if !is_new {
            let replayed = session.replayed.as_ref();
            let reached = replayed.map(|table| table.game.history().shown_position());
            session
                .not_yet_replayed
                .take_if(|position| Some(*position) == reached);
            return Ok(());
        }
        if self.table().map(Table::turn_id) != turn {
            if !confirms_own_move {
                self.clear_remark();
            }
            self.begin_turn();
        }
        self.react_to(event, asker);
        Ok(())
    }

    /// `asker` had an open request for a take-back before the event.
    fn react_to(&mut self, event: &Event, asker: Option<SeatNumber>) {
        match *event {
            Event::Rematch { ref id } => self.go_to_rematch(id.clone()),
            Event::TakebackRefused { player } if asker == Some(player) => {
                self.remark(text::withdraws_request(self.name_at(player)));
            }
            Event::TakebackRefused { player } => {
                self.remark(text::keeps_move(self.name_at(player)));
            }
            Event::Reissued { player } => self.remark(text::seat_given_back(self.name_at(player))),
            Event::TakebackAgreed { .. } | Event::Lent { .. } | Event::Returned { .. } => {}
            Event::Started => {
                self.close_lobby();
                self.show_table();
            }
            Event::Out { player, why } => {
                self.show_table();
                self.remark(text::exit_from_table(&self.name_at(player), why));
            }
            Event::Takeback { number } => {
                self.show_table();
                self.remark(text::taken_back(number));
            }
            Event::Created { .. }
            | Event::Seated { .. }
            | Event::Unseated { .. }
            | Event::Move { .. } => self.show_table(),
        }
    }

    /// It stays open while it has the only link to the player's seat.
    fn close_lobby(&mut self) {
        if self
            .session()
            .is_some_and(|session| !session.is_seat_unsaved)
        {
            self.dialog.take_if(|dialog| *dialog == Dialog::Table);
        }
    }

    pub(super) fn go_to_rematch(&mut self, id: String) {
        if let Some(session) = self.session() {
            let credentials = session.credentials.for_rematch();
            self.open_table(id, credentials);
        }
    }

    pub(super) fn on_status(&mut self, status: Status) -> Result<(), SyncProblem> {
        let session = self.session_mut().ok_or(SyncProblem::Lost)?;
        let received = session.receiving_table().as_ref();
        if received.map_or(0, |table| table.events) != status.events {
            return Err(SyncProblem::Lost);
        }
        let had_no_rematch = session.table().is_some_and(|table| table.rematch.is_none());
        if !session.has_caught_up {
            self.show_replayed_table(status.phase);
        }
        let now = self.now;
        let session = self.session_mut().ok_or(SyncProblem::Lost)?;
        session.problem = None;
        session.connected = status.connected;
        session.turn_began_at = now - status.thinking as f64;
        if status.token_refused {
            self.on_token_refused();
        } else if status
            .you
            .is_some_and(|you| session.credentials.seat != Some(you))
        {
            session.credentials.seat = status.you;
            self.remember_credentials();
        }
        // It has begun while the connection was down.
        if had_no_rematch && let Some(id) = self.table().and_then(|table| table.rematch.clone()) {
            self.go_to_rematch(id);
        }
        Ok(())
    }

    fn show_replayed_table(&mut self, phase: Phase) {
        let earlier_phase = self.table().map(Table::phase);
        let Some(session) = self.session_mut() else {
            return;
        };
        session.table = session.replayed.take();
        session.has_caught_up = true;
        if let Some(lost) = session.not_yet_replayed.take() {
            self.keep_copy_with_lost_moves(lost);
        }
        self.settle_pending_move();
        self.show_table();
        if earlier_phase.is_none() && phase == Phase::Waiting {
            self.dialog = Some(Dialog::Table);
        } else if earlier_phase == Some(Phase::Waiting) && phase != Phase::Waiting {
            self.close_lobby();
        }
    }
}
