//! Takes in what comes on the socket: first the game so far, then a status, then each new event.

use super::{Replay, Session, SyncProblem};
use crate::app::game::PageRules;
use crate::app::live::LiveEvent;
use crate::app::{Dialog, Outbox, ScreenAction};
use crate::live::{Event, Phase, SeatNumber, Status, Table};
use crate::text;

impl<R: PageRules> Session<R> {
    /// The one that the socket's events go to.
    fn receiving_table(&mut self) -> &mut Option<Table<R>> {
        match &mut self.replay {
            Some(replay) => &mut replay.table,
            None => &mut self.table,
        }
    }

    fn events_received(&mut self) -> u64 {
        self.receiving_table()
            .as_ref()
            .map_or(0, |table| table.events)
    }

    pub(super) fn on_event(
        &mut self,
        seq: u64,
        event: &Event,
        out: &mut Outbox,
    ) -> Result<(), SyncProblem> {
        let known = self.events_received();
        if seq <= known {
            return Ok(());
        }
        if seq > known + 1 {
            return Err(SyncProblem::Lost);
        }
        let asker = self.table().and_then(Table::takeback_asker);
        let turn = self.table().map(Table::turn_id);
        match self.receiving_table() {
            Some(table) => table.apply(event).or(Err(SyncProblem::UnknownEvent))?,
            empty => *empty = Some(Table::new(event).or(Err(SyncProblem::OtherGame))?),
        }
        if let Some(Replay {
            table,
            not_yet_reached,
        }) = &mut self.replay
        {
            let reached = table
                .as_ref()
                .map(|table| table.game.history().shown_position());
            not_yet_reached.take_if(|position| Some(*position) == reached);
            return Ok(());
        }
        if self.table().map(Table::turn_id) != turn {
            // The player's own move is on the board already, with whatever was said of it.
            let confirms_own_move =
                self.credentials.moving.is_some() && matches!(event, Event::Move { .. });
            if !confirms_own_move {
                out.clear_remark();
            }
            self.turn_began_at = out.now;
            self.settle_pending_move(out);
        }
        self.react_to(event, asker, out);
        Ok(())
    }

    /// `asker` had an open request for a take-back before the event.
    fn react_to(&mut self, event: &Event, asker: Option<SeatNumber>, out: &mut Outbox) {
        match *event {
            Event::Rematch { ref id, .. } => {
                out.show(ScreenAction::CloseIfOpen(Dialog::ChangeGame));
                self.table_to_go_to = Some(id.clone());
            }
            Event::EndAgreed { .. } | Event::TakebackAgreed { .. }
                if let Some(question) = self.question() =>
            {
                out.announce(question.sentence)
            }
            Event::EndRefused { player } => out.remark(text::plays_on(self.name_at(player))),
            Event::TakebackRefused { player } if asker == Some(player) => {
                out.remark(text::withdraws_request(self.name_at(player)))
            }
            Event::TakebackRefused { player } => out.remark(text::keeps_move(self.name_at(player))),
            Event::Reissued { player } => out.remark(text::seat_given_back(self.name_at(player))),
            Event::Started => self.close_lobby(out),
            Event::Out { player, why } => {
                self.tell_once(text::exit_from_table(&self.name_at(player), why), out)
            }
            Event::Left { player, .. } => self.tell_once(self.tell_of_leavers(&[player]), out),
            Event::Move { player, .. } => self.drop_pointings_after_move_of(player),
            Event::Takeback { number } => out.remark(text::taken_back(number)),
            _ => {}
        }
        if event.changes_game() {
            self.events.push(LiveEvent::Changed);
        }
    }

    /// A remark would cover a note that says the same.
    fn tell_once(&self, news: String, out: &mut Outbox) {
        let note = self.note(false, false, out.now);
        if note.is_some_and(|note| note.starts_with(&news)) {
            out.announce(news);
        } else {
            out.remark(news);
        }
    }

    /// It stays open while it has the only link to the player's seat.
    fn close_lobby(&self, out: &mut Outbox) {
        if !self.is_seat_unsaved {
            out.show(ScreenAction::CloseIfOpen(Dialog::Table));
        }
    }

    pub(super) fn on_status(
        &mut self,
        status: Status,
        out: &mut Outbox,
    ) -> Result<(), SyncProblem> {
        if self.events_received() != status.events {
            return Err(SyncProblem::Lost);
        }
        if let Some(replay) = self.replay.take() {
            self.take_replayed(replay, status.phase, out);
        }
        self.problem = None;
        self.connected = status.connected;
        self.turn_began_at = out.now - status.thinking as f64;
        if status.token_refused {
            self.on_token_refused(out);
        } else if status.you.is_some() && status.you != self.credentials.seat {
            self.credentials.seat = status.you;
            self.remember_credentials(out);
        }
        Ok(())
    }

    fn take_replayed(&mut self, replay: Replay<R>, phase: Phase, out: &mut Outbox) {
        let earlier = std::mem::replace(&mut self.table, replay.table);
        self.events
            .extend(replay.not_yet_reached.map(LiveEvent::Lost));
        self.pointed.clear();
        self.settle_pending_move(out);
        self.events.push(LiveEvent::Changed);
        let Some(earlier) = earlier else {
            if phase == Phase::Waiting {
                out.show(ScreenAction::OpenDialog(Dialog::Table));
            }
            return;
        };
        if earlier.phase() == Phase::Waiting && phase != Phase::Waiting {
            self.close_lobby(out);
        }
        // It may have begun while the connection was down.
        if earlier.rematch.is_none() {
            self.table_to_go_to = self.table().and_then(|table| table.rematch.clone());
        }
    }
}
