//! A table in words, with what can be done about it just now.

use super::messages::TableRequest;
use super::{LiveAction, TableSession};
use crate::Player;
use crate::app::{GamePage, Model};
use crate::live::{LiveGame, Move, Pace, Phase, SeatNumber, Table};
use crate::text;

pub struct TableStatus {
    /// Whose stone stands before the sentence.
    pub player: Option<Player>,
    pub sentence: String,
    pub is_problem: bool,
    /// What else the player should know. Unlike a remark, it stays for as long as it holds.
    pub note: Option<String>,
    pub offers: Vec<Offer>,
}

pub struct Offer {
    pub label: &'static str,
    pub action: LiveAction,
    pub is_primary: bool,
}

impl TableStatus {
    fn new(sentence: impl Into<String>) -> Self {
        Self {
            player: None,
            sentence: sentence.into(),
            is_problem: false,
            note: None,
            offers: Vec::new(),
        }
    }

    fn problem(sentence: &str) -> Self {
        Self {
            is_problem: true,
            ..Self::new(sentence)
        }
    }

    fn about(seat: SeatNumber, sentence: impl Into<String>) -> Self {
        Self {
            player: Player::new(seat),
            ..Self::new(sentence)
        }
    }

    fn offer(&mut self, label: &'static str, action: impl Into<LiveAction>, is_primary: bool) {
        let action = action.into();
        self.offers.push(Offer {
            label,
            action,
            is_primary,
        });
    }
}

impl From<TableRequest> for LiveAction {
    fn from(request: TableRequest) -> Self {
        Self::Ask(request)
    }
}

impl<P: GamePage> Model<P> {
    pub fn name_at(&self, seat: SeatNumber) -> String {
        let player = Player::new(seat).unwrap_or(Player::FIRST);
        P::name_of_player(self, player)
    }

    /// `None` unless the page is at a table.
    pub fn table_status(&self) -> Option<TableStatus> {
        let session = self.session()?;
        let mut status = self.status_of_game(session);
        status.note = self.note(session);
        let is_behind = self.is_looking_back() && !self.has_table_ended();
        if is_behind || session.has_unseen_move {
            let action = LiveAction::ShowLatestMove;
            status.offer(text::latest_move(), action, session.has_unseen_move);
        }
        Some(status)
    }

    /// What the tab's title says when the table waits for this browser's player.
    pub fn call_to_player(&self) -> Option<&'static str> {
        let seat = self.own_seat()?;
        if self.table()?.awaited_voters().contains(&seat) {
            return Some(text::answer_awaited());
        }
        self.is_own_turn().then(text::your_turn)
    }

    fn status_of_game(&self, session: &TableSession<P::Document>) -> TableStatus {
        let is_seat_unknown =
            session.credentials.token.is_some() && session.credentials.seat.is_none();
        let is_move_stuck = session
            .pending_move
            .is_some_and(|pending| pending.has_failed);
        // A finished game is worth looking at, with or without a connection.
        let finished = self.table().filter(|table| table.phase() == Phase::Over);
        match (session.problem, session.table()) {
            _ if let Some(table) = finished => self.result_status(session, table),
            (Some(problem), _) => TableStatus::problem(problem.sentence()),
            _ if is_move_stuck => TableStatus::problem(text::sending_again()),
            (_, Some(table)) if !is_seat_unknown => match table.turn() {
                Some(turn) => {
                    let takeback = self.takeback_status(table);
                    let mut status =
                        takeback.unwrap_or_else(|| self.turn_status(session, table, turn));
                    self.offer_ways_on(&mut status, session, table, turn);
                    status
                }
                None => waiting_status(table),
            },
            _ => TableStatus::new(text::connecting()),
        }
    }

    fn result_status(
        &self,
        session: &TableSession<P::Document>,
        table: &Table<P::Document>,
    ) -> TableStatus {
        let mut status = match table.winners().first() {
            Some(&winner) => TableStatus::about(winner, text::wins(self.name_at(winner))),
            None => TableStatus::new(text::draw()),
        };
        let has_a_say =
            session.credentials.token.is_some() || session.credentials.host_token.is_some();
        if table.rematch.is_some() {
            status.offer(text::next_game(), TableRequest::Rematch, true);
        } else if has_a_say {
            status.offer(text::rematch(), TableRequest::Rematch, true);
        }
        status
    }

    fn takeback_status(&self, table: &Table<P::Document>) -> Option<TableStatus> {
        let request = table.takeback_request.as_ref()?;
        let own_seat = self
            .own_seat()
            .filter(|&own| table.voters(request.number).any(|voter| voter == own))?;
        let asker = table.takeback_asker()?;
        if request.agreed.contains(&own_seat) {
            let mut status = TableStatus::new(text::awaiting_consent());
            status.offer(
                text::cancel(),
                TableRequest::Takeback { agree: false },
                false,
            );
            return Some(status);
        }
        let moves = table.moves.len() - request.number + 1;
        let question = text::asks_to_take_back(self.name_at(asker), moves as u64);
        let mut status = TableStatus::about(asker, question);
        status.offer(text::allow(), TableRequest::Takeback { agree: true }, false);
        status.offer(
            text::refuse(),
            TableRequest::Takeback { agree: false },
            false,
        );
        Some(status)
    }

    fn turn_status(
        &self,
        session: &TableSession<P::Document>,
        table: &Table<P::Document>,
        turn: SeatNumber,
    ) -> TableStatus {
        if let Some(advice) = &self.page.bots().hint {
            return TableStatus::new(self.describe_hint(advice));
        }
        if self.is_own_turn() {
            let mut status = TableStatus::about(turn, text::your_turn());
            if table.game.check(Move::Swap).is_ok() {
                status.offer(text::swap(), LiveAction::Play(Move::Swap), false);
            }
            return status;
        }
        if session.pending_move.is_some() {
            return TableStatus::about(turn, text::sending_move());
        }
        let name = self.name_at(turn);
        if !table.is_in_person(turn) {
            return TableStatus::about(turn, text::thinking(name));
        }
        if session.connected.contains(&turn) {
            return TableStatus::about(turn, text::to_move(name));
        }
        TableStatus::about(turn, text::to_move_but_away(name))
    }

    /// What a player can do about another who does not move.
    fn offer_ways_on(
        &self,
        status: &mut TableStatus,
        session: &TableSession<P::Document>,
        table: &Table<P::Document>,
        turn: SeatNumber,
    ) {
        let is_waiting = self
            .own_seat()
            .is_some_and(|own| own != turn && table.is_playing(own));
        if !is_waiting || !table.is_in_person(turn) {
            return;
        }
        if table.setup.pace() == Pace::Now && !session.connected.contains(&turn) {
            status.offer(text::lend_seat(), TableRequest::Lend(turn), false);
        }
        if session.may_be_claimed(self.now) {
            status.offer(text::claim(), TableRequest::Claim(turn), false);
        }
    }
}

fn waiting_status<G: LiveGame>(table: &Table<G>) -> TableStatus {
    let mut status = match table.free_seats().count() {
        0 => TableStatus::new(text::waiting_for_host()),
        free => TableStatus::new(text::seats_free(free)),
    };
    status.offer(text::table(), LiveAction::ShowTable, true);
    status
}
