//! Playing at a table on a server, for the pages that have a game.
//!
//! While the open document is a table's, it is only a picture of what the server has sent, with the
//! player's own unacknowledged move on top. Every wish goes to the server as a request.

mod connection;
mod credentials;
mod messages;
mod playing;
mod requests;
mod status;
pub mod text;

pub use credentials::Credentials;
pub use messages::{ApiReply, ApiRequest, LiveAction, LiveEffect, Wish};
pub use playing::Intent;
pub use status::TableStatus;

use super::bots::GamePage;
use super::library::Arrival;
use super::storage::{DocumentId, OpenDocument};
use super::{Dialog, Document, Effect, Model};
use crate::live::request::Overview;
use crate::live::{SeatNumber, Table};
use connection::Link;
use playing::PendingMove;

pub struct Live<G> {
    pub visit: Option<Visit<G>>,
    pub is_creating: bool,
    /// Why the last request from a dialog has failed.
    pub fault: Option<String>,
    /// The listed games in which it is this browser's turn.
    pub waiting: Vec<DocumentId>,
    has_asked_about_list: bool,
    /// Counts the attempts to connect, so that news of an earlier one is known.
    attempts: u64,
    is_tick_awaited: bool,
}

impl<G> Default for Live<G> {
    fn default() -> Self {
        Self {
            visit: None,
            is_creating: false,
            fault: None,
            waiting: Vec::new(),
            has_asked_about_list: false,
            attempts: 0,
            is_tick_awaited: false,
        }
    }
}

/// All that a page knows of the table that it is at.
pub struct Visit<G> {
    pub id: String,
    pub credentials: Credentials,
    pub overview: Overview,
    pub connected: Vec<SeatNumber>,
    /// As far as its events have come.
    table: Option<Table<G>>,
    /// Whether it has had all the events that there were, at least once.
    has_caught_up: bool,
    link: Link,
    /// Whether the link has failed, and has not worked since.
    is_lost: bool,
    turn_began_at: f64,
    pending_move: Option<PendingMove>,
    /// When a request for a seat that got no answer is sent again.
    join_again_at: Option<f64>,
}

impl<G> Visit<G> {
    /// `None` until it is known as it is now, or was when the link failed.
    pub fn table(&self) -> Option<&Table<G>> {
        self.table.as_ref().filter(|_| self.has_caught_up)
    }
}

impl<P: GamePage> Model<P> {
    pub fn visit(&self) -> Option<&Visit<P::Document>> {
        self.page.live().visit.as_ref()
    }

    fn visit_mut(&mut self) -> Option<&mut Visit<P::Document>> {
        self.page.live_mut().visit.as_mut()
    }

    pub fn table(&self) -> Option<&Table<P::Document>> {
        self.visit()?.table()
    }

    /// `None` for a watcher.
    pub fn own_seat(&self) -> Option<SeatNumber> {
        self.visit()?.credentials.seat
    }

    pub(super) fn update_live(&mut self, action: LiveAction) {
        match action {
            LiveAction::Open { table, token } => {
                let credentials = Credentials {
                    token,
                    ..Credentials::default()
                };
                self.open_table(table, credentials);
            }
            LiveAction::Recalled { table, stored } => self.on_recalled(&table, stored),
            LiveAction::Heard { attempt, text } => self.on_socket(attempt, text.as_deref()),
            LiveAction::Answered { call, reply } => self.on_answer(call, reply),
            LiveAction::Tick => self.on_tick(),
            LiveAction::ShowTable => self.dialog = Some(Dialog::Table),
            LiveAction::Create(setup) => self.create_table(&setup),
            LiveAction::Sit { name, key } => self.sit(name, key),
            LiveAction::Play(wanted) => self.play_at_table(wanted),
            LiveAction::AskTakeback => {
                if self.own_move_to_take_back().is_some() {
                    self.ask(Wish::Takeback { agree: true });
                }
            }
            LiveAction::Ask(wish) => self.ask(wish),
        }
    }

    fn open_table(&mut self, table: String, credentials: Credentials) {
        if self.has_long_job() {
            self.stop();
        }
        let id = DocumentId::of_table(&table);
        if id != self.open.id {
            // The server's version will take the place of any stored one.
            self.arrive(
                OpenDocument::awaited(id, P::Document::first()),
                Arrival::Chosen,
            );
        }
        self.start_visit(table, credentials);
    }

    fn start_visit(&mut self, table: String, credentials: Credentials) {
        self.end_visit();
        self.emit(Effect::Live(LiveEffect::Recall(table.clone())));
        self.page.live_mut().visit = Some(Visit {
            id: table,
            credentials,
            overview: Overview::default(),
            connected: Vec::new(),
            table: None,
            has_caught_up: false,
            link: Link::Recalling,
            is_lost: false,
            turn_began_at: self.now,
            pending_move: None,
            join_again_at: None,
        });
    }

    fn end_visit(&mut self) {
        if self.page.live_mut().visit.take().is_some() {
            self.hang_up();
        }
    }

    /// Keeps the visit in step with the open document. Every action ends with it.
    pub(super) fn review_table(&mut self) {
        let visited = self.visit().map(|visit| visit.id.as_str());
        match self.open.id.table() {
            wanted if wanted == visited => {}
            Some(table) => self.start_visit(table.into(), Credentials::default()),
            None => self.end_visit(),
        }
        self.await_live_tick();
        self.review_listed_tables();
        if self.dialog.is_none() {
            self.page.live_mut().fault = None;
        }
    }

    /// Makes the open document show the table.
    fn show_table(&mut self) {
        let Some(visit) = self.visit() else { return };
        let Some(table) = visit.table() else { return };
        let mut game = visit.game_with_pending_move(table);
        game.set_title(self.document().title().into());
        let before = std::mem::replace(&mut self.open.document, game);
        self.open.has_guests = true;
        self.note_change();
        self.guarding_taps(|model| P::on_game_replaced(model, &before));
    }
}
