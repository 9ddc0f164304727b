//! Playing at a table on a server.
//!
//! While the open document is a table's, it is only a picture of what the server has sent, with the
//! player's own unacknowledged move on top. Only the server changes it.

mod calls;
mod leaving;
mod links;
mod listing;
mod messages;
mod original;
mod phrases;
mod session;
pub mod timing;

pub use calls::{Answer, RETRY_MS};
pub use links::{HOST_PREFIX, SEAT_PREFIX, TABLE_PREFIX, word_after};
pub use listing::ListedStatus;
pub use messages::{
    ApiReply, ApiRequest, Credentials, LiveAction, LiveEffect, LiveEvent, TableRequest,
};
pub use phrases::words_of;
pub use session::{Offer, Session, TableStatus};

use super::game::PageRules;
use super::library::Library;
use super::screen::Screen;
use super::storage::DocumentId;
use super::{Dialog, Effect, Outbox, ScreenAction, Timer};
use crate::live::request::Created;
use crate::live::{Setup, Table};
use crate::play::Game;
use crate::play::history::record::from_json;
use crate::text;
use listing::ListedTables;
use messages::{Call, CredentialsFor, Purpose};
use original::{Original, POLL_MS};

/// It also paces the clocks on the screen.
const TICK_MS: u32 = 250;

#[derive(Default)]
pub struct Live<R: PageRules> {
    session: Option<Session<R>>,
    is_creating: bool,
    listed: ListedTables,
    original: Option<Original>,
    is_tick_awaited: bool,
    is_watch_awaited: bool,
}

impl<R: PageRules> Live<R> {
    pub(super) fn update(
        &mut self,
        action: LiveAction,
        library: &Library<Game<R>>,
        screen: &Screen,
        out: &mut Outbox,
    ) -> Vec<LiveEvent> {
        match action {
            LiveAction::Open { table, offered } => return vec![self.open(table, offered, out)],
            LiveAction::ShowLatestMove => return vec![LiveEvent::LatestWanted],
            LiveAction::ShowTable => out.show(ScreenAction::OpenDialog(Dialog::Table)),
            LiveAction::ChooseGame => out.show(ScreenAction::OpenDialog(Dialog::ChangeGame)),
            LiveAction::Create(setup) => self.create(setup, out),
            LiveAction::ChangeGame(setup) if let Some(session) = &self.session => {
                session.change_game(&setup.with_opening::<R>(out.random.u64(..)), out)
            }
            LiveAction::Leave {
                table,
                was_finished,
            } => {
                let session = self
                    .session
                    .as_ref()
                    .filter(|session| session.id() == table);
                leaving::leave(table, was_finished, session.map(Session::credentials), out);
            }
            LiveAction::CredentialsLoaded {
                table,
                stored,
                purpose: CredentialsFor::List,
            } => {
                listing::ask_for_status(&table, stored.seat, out);
            }
            LiveAction::CredentialsLoaded {
                table,
                stored,
                purpose: CredentialsFor::Leaving,
            } => {
                leaving::give_up_seat(table, stored, out);
            }
            LiveAction::Answered {
                call: Call { table, purpose },
                reply,
            } if !purpose.is_about_session() => {
                return Vec::from_iter(self.on_answer(
                    table,
                    purpose,
                    Answer::of(reply),
                    library,
                    screen,
                    out,
                ));
            }
            LiveAction::Watch => {
                self.is_watch_awaited = false;
                return self.update_session(LiveAction::Tick, library.document(), out);
            }
            LiveAction::Tick => {
                self.is_tick_awaited = false;
                if let Some(original) = self.original_of_mut(&library.open().id) {
                    original.poll(out);
                }
                return self.update_session(action, library.document(), out);
            }
            _ => return self.update_session(action, library.document(), out),
        }
        Vec::new()
    }

    fn update_session(
        &mut self,
        action: LiveAction,
        shown: &Game<R>,
        out: &mut Outbox,
    ) -> Vec<LiveEvent> {
        let Some(session) = &mut self.session else {
            return Vec::new();
        };
        let mut events = session.update(action, shown, out);
        if let Some(rematch) = session.take_table_to_go_to() {
            let offered = session.credentials().carried_over();
            // What the old table has last shown must not go into the new one's game.
            events.retain(|event| matches!(event, LiveEvent::Lost(_)));
            events.push(self.open(rematch, offered, out));
        }
        events
    }

    fn on_answer(
        &mut self,
        table: String,
        purpose: Purpose,
        answer: Answer,
        library: &Library<Game<R>>,
        screen: &Screen,
        out: &mut Outbox,
    ) -> Option<LiveEvent> {
        match purpose {
            Purpose::Create => {
                self.is_creating = false;
                // Whoever has closed the form wants the table no more.
                return screen
                    .shows(&Dialog::New)
                    .then(|| self.on_created(&answer, out))?;
            }
            Purpose::ListedStatus { seat } => self.listed.on_status(&table, seat, &answer, library),
            Purpose::PollForRematch => self
                .original_of_mut(&library.open().id)?
                .on_polled(&table, &answer, out),
            Purpose::ResignToLeave(held) => leaving::on_resigned(table, held, &answer, out),
            _ => leaving::on_left(table, &answer, out),
        }
        None
    }

    fn create(&mut self, setup: Setup, out: &mut Outbox) {
        if !std::mem::replace(&mut self.is_creating, true) {
            out.show(ScreenAction::ClearFault);
            ApiRequest::new("POST", "", "", Purpose::Create)
                .with_body(&setup.with_opening::<R>(out.random.u64(..)))
                .send(out);
        }
    }

    fn on_created(&mut self, answer: &Answer, out: &mut Outbox) -> Option<LiveEvent> {
        if let Answer::Done(body) = answer
            && let Ok(Created { id, host_token }) = from_json(body)
        {
            let offered = Credentials {
                host_token: Some(host_token),
                ..Credentials::default()
            };
            return Some(self.open(id, offered, out));
        }
        out.show(ScreenAction::Fail(answer.failure_to_make().into()));
        None
    }

    fn open(&mut self, table: String, offered: Credentials, out: &mut Outbox) -> LiveEvent {
        self.end_session(out);
        self.session = Some(Session::new(table.clone(), offered, out));
        LiveEvent::Opened(table)
    }

    fn end_session(&mut self, out: &mut Outbox) {
        if self.session.take().is_some() {
            out.emit(Effect::Live(LiveEffect::Disconnect));
        }
    }

    /// Keeps the session in step with the open document, and the statuses with the list of games.
    pub(super) fn follow(&mut self, library: &Library<Game<R>>, screen: &Screen, out: &mut Outbox) {
        match library.open().id.table() {
            wanted if wanted == self.session.as_ref().map(Session::id) => {}
            Some(table) => _ = self.open(table.into(), Credentials::default(), out),
            None => self.end_session(out),
        }
        if let Some(session) = &mut self.session {
            session.follow(library.document(), library.is_opening(), out);
        }
        let listing = library.listing().filter(|_| screen.shows(&Dialog::Library));
        self.listed.follow(listing, out);

        if let Some(deadline) = self.session.as_ref().and_then(Session::quiet_until) {
            if !std::mem::replace(&mut self.is_watch_awaited, true) {
                out.set_timer((deadline - out.now).ceil() as u32, Timer::LiveWatch);
            }
            return;
        }
        let delay = match (&self.session, self.original_of(&library.open().id)) {
            (Some(session), _) if !session.has_given_up() => TICK_MS,
            (_, Some(original)) if original.is_awaiting_rematch() => POLL_MS,
            _ => return,
        };
        if !std::mem::replace(&mut self.is_tick_awaited, true) {
            out.set_timer(delay, Timer::LiveTick);
        }
    }

    /// The table's game has been copied, and this is the copy's id.
    pub(super) fn remember_original_of(&mut self, copy: DocumentId) {
        let session = self.session.as_ref();
        self.original =
            session.map(|session| Original::new(copy, session.id(), session.credentials()));
    }

    fn original_of(&self, id: &DocumentId) -> Option<&Original> {
        self.original.as_ref().filter(|original| original.is_of(id))
    }

    fn original_of_mut(&mut self, id: &DocumentId) -> Option<&mut Original> {
        self.original.as_mut().filter(|original| original.is_of(id))
    }

    /// The way back to the other players. `None` unless this is the id of a live game's copy.
    pub fn offer_to_return(&self, id: &DocumentId) -> Option<Offer> {
        self.original_of(id).map(Original::offer)
    }

    /// What the table waits for the player for, even while they study a copy of its game.
    pub(super) fn call_to_player(&self, open: &DocumentId) -> Option<&'static str> {
        match self.original_of(open) {
            Some(original) => original.has_rematch().then(text::rematch_has_begun),
            None => self.session()?.call_to_player(),
        }
    }

    pub fn session(&self) -> Option<&Session<R>> {
        self.session.as_ref()
    }

    pub fn table(&self) -> Option<&Table<R>> {
        self.session()?.table()
    }

    /// The table's game, with the player's move that is on its way.
    pub(super) fn game(&self) -> Option<Game<R>> {
        self.session()?.game()
    }

    pub fn is_creating(&self) -> bool {
        self.is_creating
    }

    pub(super) fn listed_status(&self, id: &DocumentId) -> Option<ListedStatus> {
        self.listed.status_of(id)
    }
}
