//! All that a page knows of the table that it is at.

mod connection;
mod credentials;
mod events;
mod notes;
mod playing;
mod pointing;
mod requests;
mod seating;
mod status;

pub use status::{Offer, TableStatus};

use super::calls::Answer;
use super::messages::{Call, CredentialsFor, Purpose};
use super::{Credentials, LiveAction, LiveEffect, LiveEvent};
use crate::app::game::PageRules;
use crate::app::{Effect, Outbox, ScreenAction};
use crate::live::request::{Joined, Overview};
use crate::live::{SeatNumber, Table};
use crate::play::history::PositionId;
use crate::play::{Game, Rules};
use crate::{Cell, text};

#[derive(Default)]
pub struct Session<R: Rules> {
    id: String,
    credentials: Credentials,
    overview: Overview,
    connected: Vec<SeatNumber>,
    pointed: Vec<(SeatNumber, Cell)>,
    is_seat_unsaved: bool,
    reissued: Option<Joined>,
    /// What came with a link or a rematch. It is used only where nothing else is stored.
    offered: Credentials,
    /// Whether the player has asked to give up their seat.
    is_leaving: bool,
    /// As it is, or was when the connection broke. `None` until the first connection has caught up.
    table: Option<Table<R>>,
    /// `None` once a new connection has caught up.
    replay: Option<Replay<R>>,
    /// The end of the game when the player last looked at its end.
    last_seen: PositionId,
    connection: Connection,
    /// Names the latest attempt to connect, so that a reply to an earlier one is recognised.
    attempt: u64,
    /// It stays until the connection works again.
    problem: Option<SyncProblem>,
    turn_began_at: f64,
    /// When the move in the credentials is sent again, if it is not on its way.
    move_again_at: Option<f64>,
    has_move_failed: bool,
    /// When a request for a seat that got no answer is sent again.
    join_again_at: Option<f64>,
    /// The level of the bot that the host has asked for, while they wait for their own seat.
    bot_to_seat: Option<u8>,
    /// The rematch, once the page should go on to it.
    table_to_go_to: Option<String>,
    events: Vec<LiveEvent>,
}

/// A new connection gets every event from the first.
struct Replay<R: Rules> {
    table: Option<Table<R>>,
    /// The last position that this browser had from the server, until the replay has passed it.
    not_yet_reached: Option<PositionId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Connection {
    /// It waits for the stored credentials.
    #[default]
    LoadingCredentials,
    /// It waits for the stored game, which may have moves that the server has lost.
    LoadingGame,
    /// It is being made, or is open. It counts as broken if nothing is heard by the deadline.
    Listening {
        deadline: f64,
    },
    Pausing {
        until: f64,
    },
    Ended,
}

/// Why a page is not in step with its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SyncProblem {
    Lost,
    /// Something else has answered, such as a plain host of files.
    NoServer,
    TooManyWatchers,
    NoSuchTable,
    OtherGame,
    UnknownEvent,
}

impl SyncProblem {
    fn sentence(self) -> &'static str {
        match self {
            Self::Lost => text::reconnecting(),
            Self::NoServer => text::needs_server(),
            Self::TooManyWatchers => text::too_many_watchers(),
            Self::NoSuchTable => text::no_such_table(),
            Self::OtherGame => text::table_of_other_game(),
            Self::UnknownEvent => text::unknown_event(),
        }
    }
}

impl<R: PageRules> Session<R> {
    pub(super) fn new(id: String, offered: Credentials, out: &mut Outbox) -> Self {
        out.emit(Effect::Live(LiveEffect::LoadCredentials(
            id.clone(),
            CredentialsFor::Session,
        )));
        Self {
            id,
            offered,
            turn_began_at: out.now,
            ..Self::default()
        }
    }

    /// `shown` is the open game, which may have moves that the server has lost.
    pub(super) fn update(
        &mut self,
        action: LiveAction,
        shown: &Game<R>,
        out: &mut Outbox,
    ) -> Vec<LiveEvent> {
        match action {
            LiveAction::CredentialsLoaded { table, stored, .. } if table == self.id => {
                self.on_credentials_loaded(stored, out)
            }
            LiveAction::NotRemembered { table, stored } if table == self.id => {
                self.on_not_remembered(&stored, out)
            }
            LiveAction::SocketMessage { attempt, text } if attempt == self.attempt => {
                self.on_socket(text.as_deref(), out)
            }
            LiveAction::Answered {
                call: Call { table, purpose },
                reply,
            } if table == self.id => {
                self.on_answer(purpose, Answer::of(reply), shown, out);
            }
            LiveAction::Tick => {
                self.mind_connection(out);
                self.retry_join(out);
                self.retry_move(out);
            }
            LiveAction::Sit(join) => self.sit(join, out),
            LiveAction::AddBot { level, host } => self.add_bot(level, host, out),
            LiveAction::Play(wanted) => self.play(wanted, out),
            LiveAction::AskTakeback => self.ask_for_takeback(out),
            LiveAction::Ask(request) => self.ask(request, out),
            _ => {}
        }
        std::mem::take(&mut self.events)
    }

    fn on_answer(&mut self, purpose: Purpose, answer: Answer, shown: &Game<R>, out: &mut Outbox) {
        match (purpose, &answer) {
            (Purpose::FetchOverview { attempt }, _) if attempt != self.attempt => {}
            (Purpose::FetchOverview { .. }, _) => self.on_overview(answer, shown, out),
            (Purpose::Join, _) => self.on_joined(&answer, out),
            (Purpose::Move(request), _) => self.on_move_answered(request, &answer, out),
            (Purpose::Reissue, Answer::Done(body)) => self.on_reissued(body),
            (_, Answer::Done(_)) => {}
            _ => fail(answer.failure(), out),
        }
    }

    /// Connects once the stored game is open, and notes what the player has seen of it.
    pub(super) fn follow(&mut self, shown: &Game<R>, is_opening: bool, out: &mut Outbox) {
        let history = shown.history();
        if history.shown() == history.tip() || self.connection == Connection::LoadingGame {
            self.last_seen = history.position_id(history.tip());
        }
        if self.connection == Connection::LoadingGame && !is_opening {
            self.connect(out);
        }
    }

    pub(super) fn take_table_to_go_to(&mut self) -> Option<String> {
        self.table_to_go_to.take()
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.connection == Connection::Ended
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn credentials(&self) -> &Credentials {
        &self.credentials
    }

    /// `None` for a watcher.
    pub fn seat(&self) -> Option<SeatNumber> {
        self.credentials.seat
    }

    pub fn table(&self) -> Option<&Table<R>> {
        self.table.as_ref()
    }

    /// Where the pages are, if the server has been told.
    pub fn public_url(&self) -> Option<&str> {
        self.overview.public_url.as_deref()
    }

    /// Whether the browser has refused to keep the credentials.
    pub fn is_seat_unsaved(&self) -> bool {
        self.is_seat_unsaved
    }

    /// The seat that the host has last given a new token, with that token.
    pub fn reissued(&self) -> Option<&Joined> {
        self.reissued.as_ref()
    }

    pub fn is_table_gone(&self) -> bool {
        self.problem == Some(SyncProblem::NoSuchTable)
    }

    pub fn is_out_of_step(&self) -> bool {
        self.problem.is_some() || self.table.is_none()
    }
}

/// Says why a request has failed, where its sender is looking.
fn fail(why: impl Into<String>, out: &mut Outbox) {
    out.show(ScreenAction::Fail(why.into()));
}
