//! The player's turn, and their move on its way to the server.

use super::Session;
use crate::app::Outbox;
use crate::app::game::PageRules;
use crate::app::live::LiveEvent;
use crate::app::live::calls::{Answer, RETRY_MS};
use crate::app::live::messages::Purpose;
use crate::live::request::MakeMove;
use crate::live::{MoveFields, Phase, SeatNumber, Table};
use crate::play::{Game, Move};
use crate::{Player, text};

impl<R: PageRules> Session<R> {
    /// The table's game, with the player's move that the server has not sent back yet.
    pub(in crate::app::live) fn game(&self) -> Option<Game<R>> {
        let mut game = self.table()?.game.clone();
        if let Some(Ok(pending)) = self
            .credentials
            .moving
            .map(|request| request.wanted().checked_in(&game))
        {
            game.play(pending).ok()?;
        }
        Some(game)
    }

    /// In milliseconds.
    pub(super) fn turn_has_lasted(&self, now: f64) -> u64 {
        (now - self.turn_began_at) as u64
    }

    pub fn is_own_turn(&self) -> bool {
        let turn = self.table().and_then(Table::turn);
        let is_in_game =
            |&seat: &SeatNumber| self.table().is_some_and(|table| !table.has_left(seat));
        turn.is_some()
            && turn == self.seat().filter(is_in_game)
            && self.credentials.moving.is_none()
    }

    pub fn move_to_take_back(&self) -> Option<usize> {
        let table = self
            .table()
            .filter(|table| table.takeback_request.is_none())?;
        table.move_to_take_back(self.seat().filter(|&seat| !table.is_out(seat))?)
    }

    pub(in crate::app) fn time_left(&self, player: Player, now: f64) -> Option<u64> {
        let table = self.table()?;
        let is_losing_time = table.is_clock_running() && table.game.turn() == player;
        let thinking = if is_losing_time {
            self.turn_has_lasted(now)
        } else {
            0
        };
        let seat = *table.game.seats_of(player).first()?;
        Some(table.time_left(seat)?.saturating_sub(thinking))
    }

    pub(super) fn play(&mut self, wanted: Move, out: &mut Outbox) {
        if !self.is_own_turn() && self.has_team_mates() && self.credentials.moving.is_none() {
            return self.point(wanted, out);
        }
        if !self.is_own_turn() {
            return out.remark(self.why_no_move());
        }
        let Some(table) = self
            .table()
            .filter(|table| table.game.check(wanted).is_ok())
        else {
            return;
        };
        let fields = MoveFields::of(wanted, table.game.rules());
        let request = MakeMove::new(table.moves.len() + 1, table.takebacks(), fields);
        self.set_pending_move(Some(request), out);
        self.send_move(request, out);
        out.clear_remark();
        self.events
            .extend([LiveEvent::LatestWanted, LiveEvent::Changed]);
    }

    fn why_no_move(&self) -> &'static str {
        match (self.table().map(Table::phase), self.seat()) {
            (None, _) => text::not_connected(),
            (Some(Phase::Waiting), _) => text::not_started(),
            (Some(Phase::Over), _) => text::game_is_over(),
            (Some(Phase::Playing), None) => text::you_are_watching(),
            (Some(Phase::Playing), Some(_)) => text::not_your_turn(),
        }
    }

    /// A move that was on its way is sent again if it is still the table's next. If it is not, the
    /// player is told unless it was made.
    pub(super) fn settle_pending_move(&mut self, out: &mut Outbox) {
        let (Some(request), Some(table)) = (self.credentials.moving, self.table()) else {
            return;
        };
        let is_next = request.number == table.moves.len() + 1
            && request.takebacks == table.takebacks()
            && table.turn().is_some_and(|turn| Some(turn) == self.seat())
            && request.wanted().checked_in(&table.game).is_ok();
        let in_its_place = table.moves.get(request.number.wrapping_sub(1));
        let was_made = in_its_place.is_some_and(|made| made.made == request.wanted());
        self.set_pending_move(is_next.then_some(request), out);
        if !is_next && !was_made {
            out.remark(text::move_refused());
        }
    }

    /// It is sent at the next tick.
    fn set_pending_move(&mut self, request: Option<MakeMove>, out: &mut Outbox) {
        self.credentials.moving = request;
        self.move_again_at = Some(out.now);
        self.has_move_failed = false;
        self.remember_credentials(out);
    }

    fn send_move(&mut self, request: MakeMove, out: &mut Outbox) {
        self.move_again_at = None;
        self.request("POST", "/moves", Purpose::Move(request))
            .with_body(&request)
            .send(out);
    }

    pub(super) fn retry_move(&mut self, out: &mut Outbox) {
        let is_due = self.move_again_at.is_some_and(|at| at <= out.now);
        if let Some(request) = self.credentials.moving.filter(|_| is_due) {
            self.send_move(request, out);
        }
    }

    pub(super) fn on_move_answered(
        &mut self,
        request: MakeMove,
        answer: &Answer,
        out: &mut Outbox,
    ) {
        match answer {
            _ if self.credentials.moving != Some(request) => {}
            Answer::Done(_) => self.has_move_failed = false,
            Answer::Unanswered | Answer::TooMany | Answer::NoServer => {
                self.has_move_failed = true;
                self.move_again_at = Some(out.now + RETRY_MS);
            }
            // After a reload, its stone stays in the stored game until the table can replace that.
            Answer::Refused(_) if self.table.is_none() => {}
            Answer::Refused(_) => {
                self.set_pending_move(None, out);
                self.events.push(LiveEvent::Changed);
                out.remark(text::move_refused());
            }
        }
    }
}
