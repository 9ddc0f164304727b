//! Playing at a table on a server, for the pages that have a game.
//!
//! While the open document is a table's, it is only a picture of what the server has sent, with the
//! player's own unacknowledged move on top. Only the server changes it.

mod connection;
mod credentials;
mod events;
mod leaving;
mod listing;
mod messages;
mod notes;
mod original;
mod playing;
mod requests;
mod seating;
mod showing;
mod status;

pub use credentials::Credentials;
pub use listing::ListedStatus;
pub use messages::{ApiReply, ApiRequest, LiveAction, LiveEffect, TableRequest};
pub use playing::Intent;
pub use status::TableStatus;

use super::storage::DocumentId;
use super::{Dialog, Effect, GamePage, Model, Travel};
use crate::live::request::{Joined, Overview};
use crate::live::{Phase, SeatNumber, Table};
use crate::play::history::PositionId;
use connection::{Connection, SyncProblem};
use messages::CredentialsFor;
use original::Original;
use playing::PendingMove;

pub struct Live<G> {
    pub session: Option<TableSession<G>>,
    pub is_creating: bool,
    /// Why the last request from a dialog has failed.
    pub fault: Option<String>,
    /// The statuses of the listed games that have come so far. `None` while the list is closed.
    listed: Option<Vec<(DocumentId, ListedStatus)>>,
    original: Option<Original>,
    /// Counts the attempts to connect, so that a reply to an earlier one is recognised.
    attempts: u64,
    is_tick_awaited: bool,
}

impl<G> Default for Live<G> {
    fn default() -> Self {
        Self {
            session: None,
            is_creating: false,
            fault: None,
            listed: None,
            original: None,
            attempts: 0,
            is_tick_awaited: false,
        }
    }
}

impl<G> Live<G> {
    pub fn listed_status(&self, id: &DocumentId) -> Option<ListedStatus> {
        let found = self
            .listed
            .iter()
            .flatten()
            .find(|(listed, _)| listed == id);
        found.map(|&(_, status)| status)
    }
}

/// All that a page knows of the table that it is at.
pub struct TableSession<G> {
    pub id: String,
    pub credentials: Credentials,
    pub overview: Overview,
    pub connected: Vec<SeatNumber>,
    /// Whether the browser has refused to keep the credentials.
    pub is_seat_unsaved: bool,
    /// The seat that the host has last given a new token, with that token.
    pub reissued: Option<Joined>,
    /// What came with a link or a rematch. It is used only where nothing else is stored.
    offered: Credentials,
    /// Whether the player has asked to give up their seat.
    is_leaving: bool,
    /// As it is, or was when the connection broke. `None` until the first connection has caught up.
    table: Option<Table<G>>,
    /// A new connection gets every event from the first. They make this, until it has caught up.
    replayed: Option<Table<G>>,
    /// The last position that this browser had from the server, until the replay has passed it.
    not_yet_replayed: Option<PositionId>,
    has_caught_up: bool,
    /// Whether the game has moved on since the player went to an earlier move.
    has_unseen_move: bool,
    connection: Connection,
    /// It stays until the connection works again.
    problem: Option<SyncProblem>,
    turn_began_at: f64,
    pending_move: Option<PendingMove>,
    /// When a request for a seat that got no answer is sent again.
    join_again_at: Option<f64>,
    /// The level of the bot that the host has asked for, while they wait for their own seat.
    bot_to_seat: Option<u8>,
}

impl<G> TableSession<G> {
    pub fn table(&self) -> Option<&Table<G>> {
        self.table.as_ref()
    }

    /// The one that the socket's events go to.
    fn receiving_table(&mut self) -> &mut Option<Table<G>> {
        if self.has_caught_up {
            &mut self.table
        } else {
            &mut self.replayed
        }
    }
}

impl<P: GamePage> Model<P> {
    pub fn session(&self) -> Option<&TableSession<P::Document>> {
        self.page.live().session.as_ref()
    }

    fn session_mut(&mut self) -> Option<&mut TableSession<P::Document>> {
        self.page.live_mut().session.as_mut()
    }

    pub fn table(&self) -> Option<&Table<P::Document>> {
        self.session()?.table()
    }

    pub(super) fn is_at_unfinished_table(&self) -> bool {
        self.table()
            .is_some_and(|table| table.phase() != Phase::Over)
    }

    /// `None` for a watcher.
    pub fn own_seat(&self) -> Option<SeatNumber> {
        self.session()?.credentials.seat
    }

    pub(super) fn update_live(&mut self, action: LiveAction) {
        match action {
            LiveAction::Open { table, offered } => self.open_table(table, offered),
            LiveAction::CredentialsLoaded {
                table,
                stored,
                purpose,
            } => match purpose {
                CredentialsFor::Session => self.on_credentials_loaded(&table, stored),
                CredentialsFor::List => self.ask_for_listed_status(table, stored.seat),
                CredentialsFor::Leaving => self.give_up_seat(table, stored),
            },
            LiveAction::NotRemembered { table, stored } => self.on_not_remembered(&table, &stored),
            LiveAction::SocketMessage { attempt, text } => self.on_socket(attempt, text.as_deref()),
            LiveAction::Answered { call, reply } => self.on_answer(call, reply),
            LiveAction::Tick => self.on_tick(),
            LiveAction::ShowTable => self.dialog = Some(Dialog::Table),
            LiveAction::ShowLatestMove => self.travel(Travel::ToEnd),
            LiveAction::Create(setup) => self.create_table(&setup),
            LiveAction::Sit(join) => self.sit(join),
            LiveAction::AddBot { level, host } => self.add_bot(level, host),
            LiveAction::Play(wanted) => self.play_at_table(wanted),
            LiveAction::AskTakeback => self.ask_for_takeback(),
            LiveAction::Leave(table) => self.leave_table(table),
            LiveAction::Ask(request) => self.ask(request),
        }
    }

    fn open_table(&mut self, table: String, offered: Credentials) {
        if self.has_long_job() {
            self.stop();
        }
        let id = DocumentId::of_table(&table);
        if id != self.open.id {
            self.open_stored_or_stand_in(id);
        }
        self.start_session(table, offered);
    }

    fn start_session(&mut self, table: String, offered: Credentials) {
        self.end_session();
        self.emit(Effect::Live(LiveEffect::LoadCredentials(
            table.clone(),
            CredentialsFor::Session,
        )));
        self.page.live_mut().session = Some(TableSession {
            id: table,
            credentials: Credentials::default(),
            overview: Overview::default(),
            connected: Vec::new(),
            is_seat_unsaved: false,
            reissued: None,
            offered,
            is_leaving: false,
            table: None,
            replayed: None,
            not_yet_replayed: None,
            has_caught_up: false,
            has_unseen_move: false,
            connection: Connection::LoadingCredentials,
            problem: None,
            turn_began_at: self.now,
            pending_move: None,
            join_again_at: None,
            bot_to_seat: None,
        });
    }

    fn end_session(&mut self) {
        if self.page.live_mut().session.take().is_some() {
            self.disconnect();
        }
    }

    /// Keeps the session in step with the open document. Every action ends with it.
    pub(super) fn refresh_table(&mut self) {
        let joined = self.session().map(|session| session.id.as_str());
        match self.open.id.table() {
            wanted if wanted == joined => {}
            Some(table) => self.start_session(table.into(), Credentials::default()),
            None => self.end_session(),
        }
        let connection = self.session().map(|session| session.connection);
        if connection == Some(Connection::LoadingGame) && !self.library.is_opening() {
            self.connect();
        }
        self.note_latest_move_seen();
        self.await_live_tick();
        self.refresh_listed_tables();
        if self.dialog.is_none() {
            self.page.live_mut().fault = None;
        }
    }
}
