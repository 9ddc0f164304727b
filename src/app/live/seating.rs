//! Taking a seat, and what a host does with the others.

use super::messages::Purpose;
use super::requests::{Outcome, RETRY_MS};
use crate::app::{GamePage, Model};
use crate::live::request::{Join, Joined, SeatBot};
use crate::live::{LONGEST_NAME, SeatNumber};
use crate::play::history::record::{from_json, to_json};
use crate::text;

impl<P: GamePage> Model<P> {
    pub(super) fn sit(&mut self, join: Join) {
        if !(1..=LONGEST_NAME).contains(&join.name.trim().chars().count()) {
            return self.fail(text::bad_player_name(LONGEST_NAME));
        }
        self.page.live_mut().fault = None;
        if let Some(session) = self
            .session_mut()
            .filter(|session| session.credentials.joining.is_none())
        {
            session.credentials.joining = Some(join);
            self.remember_credentials();
            self.send_join();
        }
    }

    pub(super) fn send_join(&mut self) {
        let join = self
            .session()
            .and_then(|session| session.credentials.joining.as_ref());
        if let Some(body) = join.map(to_json) {
            self.call("POST", "/seats", Some(body), Purpose::Join);
        }
    }

    pub(super) fn on_joined(&mut self, outcome: &Outcome) {
        let again_at = self.now + RETRY_MS;
        let Some(session) = self.session_mut() else {
            return;
        };
        if let Outcome::Unanswered | Outcome::TooMany = outcome {
            session.join_again_at = Some(again_at);
            return;
        }
        session.credentials.joining = None;
        let bot_to_seat = session.bot_to_seat.take();
        match outcome {
            Outcome::Done(body) if let Ok(Joined { seat, token }) = from_json(body) => {
                session.credentials.seat = Some(seat);
                session.credentials.token = Some(token);
                // The socket has yet to show the token.
                self.connect();
                if let Some(level) = bot_to_seat {
                    self.seat_bot(SeatBot { level, seat: None });
                }
            }
            Outcome::Refused(409) => self.fail(text::table_is_full()),
            Outcome::Refused(422) => self.fail(text::bad_player_name(LONGEST_NAME)),
            _ => self.fail(outcome.failure()),
        }
        self.remember_credentials();
    }

    /// A bot could fill the table and start the game, so a host who means to play sits down first.
    pub(super) fn add_bot(&mut self, level: u8, host: Option<Join>) {
        self.page.live_mut().fault = None;
        let Some(session) = self.session_mut() else {
            return;
        };
        let table = session.table();
        let free_seats: Vec<SeatNumber> =
            table.iter().flat_map(|table| table.free_seats()).collect();
        let Some(mut host) = host.filter(|_| session.credentials.token.is_none()) else {
            let seat = free_seats.first().copied();
            return self.seat_bot(SeatBot { level, seat });
        };
        session.bot_to_seat = (free_seats.len() > 1).then_some(level);
        if host.name.trim().is_empty() {
            host.name = text::host().into();
        }
        self.sit(host);
    }

    fn seat_bot(&mut self, request: SeatBot) {
        self.call_as_host("POST", "/bots", Some(to_json(&request)), Purpose::Asked);
    }

    pub(super) fn unseat(&mut self, seat: SeatNumber) {
        self.call_as_host("DELETE", &format!("/seats/{seat}"), None, Purpose::Asked);
        if let Some(session) = self.session_mut() {
            session.is_leaving |= session.credentials.seat == Some(seat);
        }
    }

    /// Whether this browser's host can give a seat a new token: it is another person's, who is away.
    pub fn may_reissue(&self, seat: SeatNumber) -> bool {
        let (Some(session), Some(table)) = (self.session(), self.table()) else {
            return false;
        };
        let is_host = session.credentials.host_token.is_some();
        let is_there = self.own_seat() == Some(seat) || session.connected.contains(&seat);
        is_host && table.is_person(seat) && !is_there
    }

    pub(super) fn on_reissued(&mut self, body: &str) {
        if let Some(session) = self.session_mut() {
            session.reissued = from_json(body).ok();
        }
    }
}
