//! Taking a seat, and what a host does with the others.

use super::{Session, fail};
use crate::app::game::PageRules;
use crate::app::live::calls::{Answer, RETRY_MS};
use crate::app::live::messages::Purpose;
use crate::app::{Outbox, ScreenAction};
use crate::live::request::{Join, Joined, SeatBot};
use crate::live::{LONGEST_NAME, SeatNumber};
use crate::play::history::record::from_json;
use crate::text;

impl<R: PageRules> Session<R> {
    pub(super) fn sit(&mut self, join: Join, out: &mut Outbox) {
        if !(1..=LONGEST_NAME).contains(&join.name.trim().chars().count()) {
            return fail(text::bad_player_name(LONGEST_NAME), out);
        }
        out.show(ScreenAction::ClearFault);
        if self.credentials.joining.is_none() {
            self.credentials.joining = Some(join);
            self.remember_credentials(out);
            self.send_join(out);
        }
    }

    pub(super) fn send_join(&self, out: &mut Outbox) {
        if let Some(join) = &self.credentials.joining {
            self.request("POST", "/seats", Purpose::Join)
                .with_body(join)
                .send(out);
        }
    }

    pub(super) fn retry_join(&mut self, out: &mut Outbox) {
        if self.join_again_at.take_if(|at| *at <= out.now).is_some() {
            self.send_join(out);
        }
    }

    pub(super) fn on_joined(&mut self, answer: &Answer, out: &mut Outbox) {
        if let Answer::Unanswered | Answer::TooMany = answer {
            self.join_again_at = Some(out.now + RETRY_MS);
            return;
        }
        self.credentials.joining = None;
        let bot_to_seat = self.bot_to_seat.take();
        match answer {
            Answer::Done(body) if let Ok(Joined { seat, token }) = from_json(body) => {
                self.credentials.seat = Some(seat);
                self.credentials.token = Some(token);
                // The socket has yet to show the token.
                self.connect(out);
                if let Some(level) = bot_to_seat {
                    self.seat_bot(SeatBot { level, seat: None }, out);
                }
            }
            Answer::Refused(409) => fail(text::table_is_full(), out),
            Answer::Refused(422) => fail(text::bad_player_name(LONGEST_NAME), out),
            _ => fail(answer.failure(), out),
        }
        self.remember_credentials(out);
    }

    /// A bot could fill the table and start the game, so a host who means to play sits down first.
    pub(super) fn add_bot(&mut self, level: u8, host: Option<Join>, out: &mut Outbox) {
        out.show(ScreenAction::ClearFault);
        let free_seats = Vec::from_iter(self.table.iter().flat_map(|table| table.free_seats()));
        let Some(mut host) = host.filter(|_| self.credentials.token.is_none()) else {
            let seat = free_seats.first().copied();
            return self.seat_bot(SeatBot { level, seat }, out);
        };
        self.bot_to_seat = (free_seats.len() > 1).then_some(level);
        if host.name.trim().is_empty() {
            host.name = text::host().into();
        }
        self.sit(host, out);
    }

    fn seat_bot(&self, request: SeatBot, out: &mut Outbox) {
        self.request_as_host("POST", "/bots", Purpose::Asked)
            .with_body(&request)
            .send(out);
    }

    /// Whether this browser's host can give a seat a new token: it is another person's, who is away.
    pub fn may_reissue(&self, seat: SeatNumber) -> bool {
        let is_there = self.seat() == Some(seat) || self.connected.contains(&seat);
        let is_person = self.table().is_some_and(|table| table.is_person(seat));
        self.credentials.host_token.is_some() && is_person && !is_there
    }

    pub(super) fn on_reissued(&mut self, body: &str) {
        self.reissued = from_json(body).ok();
    }
}
