//! What has become of the live games in the list, which is stored only as this browser last saw them.

use super::calls::Answer;
use super::messages::{CredentialsFor, Purpose};
use super::{ApiRequest, LiveEffect};
use crate::app::library::Library;
use crate::app::storage::{DocumentId, Listed};
use crate::app::{Document, Effect, Facts, Outbox};
use crate::live::request::Overview;
use crate::live::{Phase, SeatNumber};
use crate::play::history::record::from_json;
use crate::text;

/// Of the finished games, only the latest are asked about, for a rematch.
const FINISHED_ASKED_ABOUT: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListedStatus {
    NotStarted,
    YourTurn,
    /// Someone asks this browser's player for a take-back, or to end the game.
    YourAnswer,
    OthersTurn,
    Over,
    /// This browser has not been at its rematch.
    Rematch,
    Expired,
}

impl ListedStatus {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::NotStarted => text::waiting_for_host(),
            Self::YourTurn => text::your_turn(),
            Self::YourAnswer => text::answer_awaited(),
            Self::OthersTurn => text::being_played(),
            Self::Over => text::has_ended(),
            Self::Rematch => text::rematch_has_begun(),
            Self::Expired => text::table_expired(),
        }
    }

    pub fn is_urgent(self) -> bool {
        matches!(self, Self::YourTurn | Self::YourAnswer | Self::Rematch)
    }
}

/// It is empty while the list is closed.
#[derive(Default)]
pub(super) struct ListedTables {
    /// Those that have come so far.
    statuses: Vec<(DocumentId, ListedStatus)>,
    asked: Vec<DocumentId>,
}

impl ListedTables {
    /// Asks once about each table, each time that the list opens.
    pub fn follow(&mut self, listing: Option<&[Listed<impl Facts>]>, out: &mut Outbox) {
        let Some(listing) = listing else {
            *self = Self::default();
            return;
        };

        let mut finished = 0;
        for listed in listing {
            let Some(table) = listed.id.table() else {
                continue;
            };
            finished += usize::from(listed.is_finished());
            let is_of_interest = !listed.is_finished() || finished <= FINISHED_ASKED_ABOUT;
            if is_of_interest && !self.asked.contains(&listed.id) {
                self.asked.push(listed.id.clone());
                out.emit(Effect::Live(LiveEffect::LoadCredentials(
                    table.into(),
                    CredentialsFor::List,
                )));
            }
        }
    }

    pub fn on_status(
        &mut self,
        table: &str,
        seat: Option<SeatNumber>,
        answer: &Answer,
        library: &Library<impl Document>,
    ) {
        let listed = |table: &str| library.listed(&DocumentId::of_table(table));
        let status = match answer {
            Answer::Done(body) if let Ok(overview) = from_json(body) => {
                status_in(&overview, seat, |table| library.has_table(table))
            }
            Answer::Refused(404) => ListedStatus::Expired,
            _ => return,
        };
        // The list has a finished game's result already.
        let is_news =
            status == ListedStatus::Rematch || !listed(table).is_some_and(Listed::is_finished);
        let id = DocumentId::of_table(table);
        if is_news && self.asked.contains(&id) {
            self.statuses.push((id, status));
        }
    }

    pub fn status_of(&self, id: &DocumentId) -> Option<ListedStatus> {
        let found = self.statuses.iter().find(|(listed, _)| listed == id);
        found.map(|&(_, status)| status)
    }
}

pub(super) fn ask_for_status(table: &str, seat: Option<SeatNumber>, out: &mut Outbox) {
    ApiRequest::new("GET", table, "", Purpose::ListedStatus { seat }).send(out);
}

fn status_in(
    overview: &Overview,
    seat: Option<SeatNumber>,
    is_stored: impl Fn(&str) -> bool,
) -> ListedStatus {
    let rematch = overview.rematch.as_ref().filter(|_| seat.is_some());
    let is_asked = seat.is_some_and(|seat| overview.awaited_voters.contains(&seat));
    match overview.phase {
        Phase::Waiting => ListedStatus::NotStarted,
        Phase::Playing if is_asked => ListedStatus::YourAnswer,
        Phase::Playing if overview.turn == seat => ListedStatus::YourTurn,
        Phase::Playing => ListedStatus::OthersTurn,
        Phase::Over if rematch.is_some_and(|table| !is_stored(table)) => ListedStatus::Rematch,
        Phase::Over => ListedStatus::Over,
    }
}
