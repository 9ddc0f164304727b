//! What someone at a table may do, and their move on its way to the server.

use super::TableSession;
use super::connection::SyncProblem;
use super::messages::Purpose;
use super::requests::{Outcome, RETRY_MS};
use crate::Player;
use crate::app::{BoardInput, Document, GamePage, Model, Travel};
use crate::live::request::MakeMove;
use crate::live::{LiveGame, Move, Phase, Table};
use crate::play::Contest;
use crate::play::history::record::to_json;
use crate::text;

/// A move that is on the board, though the server has not sent it back yet.
#[derive(Clone, Copy)]
pub(super) struct PendingMove {
    request: MakeMove,
    /// `None` while it is on its way, and once it is acknowledged.
    send_again_at: Option<f64>,
    pub has_failed: bool,
}

impl PendingMove {
    /// One that is sent at the next tick.
    pub(super) fn due(request: MakeMove, now: f64) -> Self {
        Self {
            request,
            send_again_at: Some(now),
            has_failed: false,
        }
    }
}

/// What one of a page's own actions would mean for a live game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Harmless,
    /// It shows marks or a hint.
    Assist,
    /// It leads to editing, scripts or the inspector.
    Study,
    /// It would change what only the server may.
    Alter,
}

impl<G: LiveGame> TableSession<G> {
    pub(super) fn game_with_pending_move(&self, table: &Table<G>) -> G {
        let mut game = table.game.clone();
        if let Some(wanted) = self
            .pending_move
            .and_then(|pending| pending.request.wanted())
        {
            game.make_checked(wanted);
        }
        game
    }

    /// In milliseconds.
    pub(super) fn turn_has_lasted(&self, now: f64) -> u64 {
        (now - self.turn_began_at) as u64
    }
}

impl<P: GamePage> Model<P> {
    /// Whether an action may go ahead. One that leads to Study gets a copy of a finished game.
    pub(in crate::app) fn admit(&mut self, intent: Intent) -> bool {
        match intent {
            _ if !self.is_live() => return true,
            Intent::Harmless => return true,
            Intent::Assist if self.may_assist() => return true,
            Intent::Study if self.has_table_ended() => {
                self.open_copy_of_live_game();
                return true;
            }
            Intent::Assist => self.remark(text::no_assist()),
            Intent::Study => self.remark(text::study_later()),
            Intent::Alter => self.remark(text::only_the_server()),
        }
        false
    }

    /// Without a connection, the stored game has to say.
    pub fn has_table_ended(&self) -> bool {
        let Some(session) = self.session() else {
            return false;
        };
        match session.table() {
            _ if session.problem == Some(SyncProblem::NoSuchTable) => !self.open.is_unused(),
            Some(table) => table.phase() == Phase::Over,
            None => self.document().is_over(),
        }
    }

    /// Whether marks and hints may be shown.
    pub fn may_assist(&self) -> bool {
        let is_allowed = self.table().is_some_and(|table| table.setup.assist);
        !self.is_live() || is_allowed || self.has_table_ended()
    }

    pub fn is_own_turn(&self) -> bool {
        let has_moved = self
            .session()
            .is_some_and(|session| session.pending_move.is_some());
        let turn = self.table().and_then(Table::turn);
        turn.is_some() && turn == self.own_seat() && !has_moved
    }

    pub fn own_move_to_take_back(&self) -> Option<usize> {
        let table = self.table()?;
        let seat = self.own_seat().filter(|&seat| !table.is_out(seat))?;
        table
            .move_to_take_back(seat)
            .filter(|_| table.takeback_request.is_none())
    }

    pub(in crate::app) fn own_player_to_resign(&self) -> Option<Player> {
        let table = self
            .table()
            .filter(|table| table.phase() == Phase::Playing)?;
        Player::new(self.own_seat()?).filter(|&player| table.game.standings().may_go_out(player))
    }

    pub(in crate::app) fn time_left_at_table(&self, player: Player) -> Option<u64> {
        let (Some(session), Some(table)) = (self.session(), self.table()) else {
            return self.document().time_left(player);
        };
        let before_this_turn = table.time_left(player.number())?;
        if !table.is_clock_running() || table.turn() != Some(player.number()) {
            return Some(before_this_turn);
        }
        Some(before_this_turn.saturating_sub(session.turn_has_lasted(self.now)))
    }

    /// Without a connection the clocks are only a guess: someone may have moved, or the server may
    /// be down, which costs no time. They run all the same, since usually the server's do.
    pub fn are_clocks_unconfirmed(&self) -> bool {
        let is_out_of_step = self
            .session()
            .is_some_and(|session| session.problem.is_some() || session.table.is_none());
        is_out_of_step && self.document().terms().clock.is_some() && !self.has_table_ended()
    }

    pub(super) fn begin_turn(&mut self) {
        let now = self.now;
        if let Some(session) = self.session_mut() {
            session.turn_began_at = now;
        }
        self.settle_pending_move();
    }

    /// A move that was on its way is sent again if it is still the table's next. If it is not, the
    /// player is told unless it was made.
    pub(super) fn settle_pending_move(&mut self) {
        let (Some(session), Some(table)) = (self.session(), self.table()) else {
            return;
        };
        let Some(PendingMove { request, .. }) = session.pending_move else {
            return;
        };
        let is_next = request.number == table.moves.len() + 1
            && request.takebacks == table.takebacks()
            && table
                .turn()
                .is_some_and(|turn| Some(turn) == self.own_seat())
            && request
                .wanted()
                .is_some_and(|wanted| table.game.check(wanted).is_ok());
        let in_its_place = table.moves.get(request.number.wrapping_sub(1));
        let was_made = in_its_place.map(|made| made.made) == request.wanted();
        self.set_pending_move(is_next.then(|| PendingMove::due(request, self.now)));
        if !is_next && !was_made {
            self.remark(text::move_refused());
        }
    }

    fn set_pending_move(&mut self, pending: Option<PendingMove>) {
        if let Some(session) = self.session_mut() {
            session.pending_move = pending;
            session.credentials.moving = pending.map(|pending| pending.request);
        }
        self.remember_credentials();
    }

    pub(in crate::app) fn on_board_at_table(&mut self, input: BoardInput) {
        let BoardInput::Activate { cell, is_imprecise } = input else {
            return;
        };
        if self.is_looking_back() {
            // A stone must not go on a board that its player has not seen.
            self.travel(Travel::ToEnd);
            return self.remark(text::back_to_the_game());
        }
        if let Some(wanted) = self.document().move_onto(cell) {
            if self.document().check(wanted).is_err() {
                return self.remark(text::occupied_by(
                    P::name_of_cell(self, cell),
                    P::contents_of_cell(self, cell),
                ));
            }
            let needs_confirming = is_imprecise && self.is_own_turn();
            self.preview_or(cell, needs_confirming, |model| model.play_at_table(wanted));
        }
    }

    pub(in crate::app) fn play_at_table(&mut self, wanted: Move) {
        if !self.is_own_turn() {
            return self.remark(self.why_no_move());
        }
        let Some(table) = self
            .table()
            .filter(|table| table.game.check(wanted).is_ok())
        else {
            return;
        };
        let request = MakeMove::new(table.moves.len() + 1, table.takebacks(), wanted);
        self.show_step(self.document().history().tip());
        self.set_pending_move(Some(PendingMove {
            request,
            send_again_at: None,
            has_failed: false,
        }));
        self.send_move(request);
        self.clear_remark();
        self.show_table();
    }

    fn why_no_move(&self) -> &'static str {
        match (self.table().map(Table::phase), self.own_seat()) {
            (None, _) => text::not_connected(),
            (Some(Phase::Waiting), _) => text::not_started(),
            (Some(Phase::Over), _) => text::game_is_over(),
            (Some(Phase::Playing), None) => text::you_are_watching(),
            (Some(Phase::Playing), Some(_)) => text::not_your_turn(),
        }
    }

    fn send_move(&mut self, request: MakeMove) {
        self.call(
            "POST",
            "/moves",
            Some(to_json(&request)),
            Purpose::Move(request),
        );
    }

    pub(super) fn retry_move(&mut self) {
        let now = self.now;
        if let Some(pending) = self
            .session_mut()
            .and_then(|session| session.pending_move.as_mut())
            && pending.send_again_at.take_if(|at| *at <= now).is_some()
        {
            let request = pending.request;
            self.send_move(request);
        }
    }

    pub(super) fn on_move_answered(&mut self, request: MakeMove, outcome: &Outcome) {
        let again_at = self.now + RETRY_MS;
        let Some(session) = self.session_mut() else {
            return;
        };
        let Some(pending) = session
            .pending_move
            .as_mut()
            .filter(|pending| pending.request == request)
        else {
            return;
        };
        match outcome {
            Outcome::Done(_) => pending.has_failed = false,
            Outcome::Unanswered | Outcome::TooMany | Outcome::NoServer => {
                pending.has_failed = true;
                pending.send_again_at = Some(again_at);
            }
            // After a reload, its stone stays in the stored game until the table can replace that.
            Outcome::Refused(_) if session.table.is_none() => {}
            Outcome::Refused(_) => {
                self.set_pending_move(None);
                self.show_table();
                self.remark(text::move_refused());
            }
        }
    }
}
