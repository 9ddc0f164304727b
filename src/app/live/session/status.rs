//! A table in words, with what can be done about it just now.

use super::Session;
use crate::app::game::offer_of;
use crate::app::game::{Names, PageRules, name_of_seat_in};
use crate::app::live::{LiveAction, TableRequest};
use crate::live::{EarlyEnd, Phase, SeatNumber, Table};
use crate::play::{Outcome, Rules};
use crate::worker::protocol::Advice;
use crate::{Player, text};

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

    fn about(player: Option<Player>, sentence: impl Into<String>) -> Self {
        Self {
            player,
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

impl<R: PageRules> Session<R> {
    pub fn name_at(&self, seat: SeatNumber) -> String {
        match self.table() {
            Some(table) => name_of_seat_in(&table.game, seat),
            None => text::player(seat),
        }
    }

    /// `names` are those of the open game.
    pub fn status(
        &self,
        names: Names<R>,
        hint: Option<&Advice>,
        are_clocks_unconfirmed: bool,
        now: f64,
    ) -> TableStatus {
        let history = names.game.history();
        let has_unseen_move = history.position_id(history.tip()) != self.last_seen;
        let is_over = names.game.outcome().is_some() || self.is_table_gone();

        let mut status = self.status_of_game(names, hint.map(|hint| names.hint(hint)), now);
        let final_count = self.table().and_then(|table| {
            Names {
                game: &table.game,
                ..names
            }
            .final_count()
        });
        // A question has taken the place of the turn.
        let hides_turn = self.is_own_turn() && self.question().is_some();
        let own_turn = hides_turn.then(|| text::your_turn().into());
        status.note = self
            .note(has_unseen_move, are_clocks_unconfirmed, now)
            .or(final_count)
            .or(own_turn);
        if has_unseen_move || (history.shown() != history.tip() && !is_over) {
            status.offer(
                text::latest_move(),
                LiveAction::ShowLatestMove,
                has_unseen_move,
            );
        }
        status
    }

    /// What the tab's title says when the table waits for this browser's player.
    pub fn call_to_player(&self) -> Option<&'static str> {
        let seat = self.seat()?;
        if self.table()?.awaited_voters().contains(&seat) {
            return Some(text::answer_awaited());
        }
        self.is_own_turn().then(text::your_turn)
    }

    fn status_of_game(&self, names: Names<R>, hint: Option<String>, now: f64) -> TableStatus {
        let is_seat_unknown = self.credentials.token.is_some() && self.credentials.seat.is_none();
        let is_move_stuck = self.credentials.moving.is_some() && self.has_move_failed;
        // A finished game is worth looking at, with or without a connection.
        let finished = self.table().filter(|table| table.phase() == Phase::Over);
        match (self.problem, self.table()) {
            _ if let Some(table) = finished => self.result_status(names, table),
            (Some(problem), _) => TableStatus::problem(problem.sentence()),
            _ if is_move_stuck => TableStatus::problem(text::sending_again()),
            (_, Some(table)) if !is_seat_unknown => match table.turn() {
                Some(turn) => {
                    let question = self.question().or(hint.map(TableStatus::new));
                    let mut status = question.unwrap_or_else(|| self.turn_status(table, turn));
                    self.offer_ways_on(&mut status, now);
                    status
                }
                None => waiting_status(table),
            },
            _ => TableStatus::new(text::connecting()),
        }
    }

    fn result_status(&self, names: Names<R>, table: &Table<R>) -> TableStatus {
        let names = Names {
            game: &table.game,
            ..names
        };
        let mut status = match table.game.outcome().and_then(Outcome::winner) {
            Some(winner) => TableStatus::about(Some(winner), names.who_has_won(winner)),
            None if table.early_end == Some(EarlyEnd::Abandon) => {
                TableStatus::new(text::abandoned())
            }
            None => TableStatus::new(text::draw()),
        };
        let has_a_say = self.credentials.token.is_some() || self.credentials.host_token.is_some();
        if table.rematch.is_some() {
            status.offer(
                text::next_game(),
                TableRequest::Rematch { shuffle: false },
                true,
            );
        } else if has_a_say && !self.overview.is_in_room {
            status.offer(
                text::rematch(),
                TableRequest::Rematch { shuffle: false },
                true,
            );
            if table.game.teams().is_some() {
                status.offer(
                    text::rematch_with_new_teams(),
                    TableRequest::Rematch { shuffle: true },
                    false,
                );
            }
            status.offer(text::change_game(), LiveAction::ChooseGame, false);
        }
        status
    }

    /// What the player is asked, or has asked the others.
    pub(in crate::app) fn question(&self) -> Option<TableStatus> {
        let table = self.table()?;
        self.takeback_status(table)
            .or_else(|| self.end_offer_status(table))
    }

    fn takeback_status(&self, table: &Table<R>) -> Option<TableStatus> {
        let request = table.takeback_request.as_ref()?;
        let own_seat = self
            .seat()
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
        let mut status = TableStatus::about(table.game.player_at(asker), question);
        status.offer(text::allow(), TableRequest::Takeback { agree: true }, false);
        status.offer(
            text::refuse(),
            TableRequest::Takeback { agree: false },
            false,
        );
        Some(status)
    }

    fn end_offer_status(&self, table: &Table<R>) -> Option<TableStatus> {
        let offer = table.end_offer.as_ref()?;
        let own_seat = table
            .end_voters()
            .find(|&voter| Some(voter) == self.seat())?;
        let vote = |agree| TableRequest::End {
            end: offer.end,
            agree,
        };
        if offer.agreed.contains(&own_seat) {
            let mut status = TableStatus::new(text::offer_is_open());
            status.offer(text::cancel(), vote(false), false);
            return Some(status);
        }
        let proposer = *offer.agreed.first()?;
        let question = match offer.end {
            EarlyEnd::Draw => text::offers_a_draw(self.name_at(proposer)),
            EarlyEnd::Abandon => text::offers_to_abandon(self.name_at(proposer)),
        };
        let mut status = TableStatus::about(table.game.player_at(proposer), question);
        status.offer(text::agree(), vote(true), false);
        status.offer(text::refuse(), vote(false), false);
        Some(status)
    }

    fn turn_status(&self, table: &Table<R>, turn: SeatNumber) -> TableStatus {
        let mover = table.game.player_at(turn);
        if self.is_own_turn() {
            let mut status = TableStatus::about(mover, text::your_turn());
            for offered in table.game.moves_on_offer() {
                status.offer(
                    offer_of(offered, table.game.rules()),
                    LiveAction::Play(offered),
                    false,
                );
            }
            return status;
        }
        if self.credentials.moving.is_some() {
            return TableStatus::about(mover, text::sending_move());
        }
        let name = self.name_at(turn);
        if !table.is_in_person(turn) {
            return TableStatus::about(mover, text::thinking(name));
        }
        if self.connected.contains(&turn) {
            return TableStatus::about(mover, text::to_move(name));
        }
        TableStatus::about(mover, text::to_move_but_away(name))
    }

    /// What a player can do about another who does not move.
    fn offer_ways_on(&self, status: &mut TableStatus, now: f64) {
        let Some(awaited) = self.awaited_person() else {
            return;
        };
        if self.wait_for_stand_in(now) == Some(0) {
            status.offer(text::lend_seat(), TableRequest::Lend(awaited), false);
        }
        if self.may_be_claimed(now) {
            status.offer(text::claim(), TableRequest::Claim(awaited), false);
        }
    }
}

fn waiting_status(table: &Table<impl Rules>) -> TableStatus {
    let mut status = match table.free_seats().count() {
        0 => TableStatus::new(text::waiting_for_host()),
        free => TableStatus::new(text::seats_free(free)),
    };
    status.offer(text::table(), LiveAction::ShowTable, true);
    status
}
