//! What has become of the live games in the list, which is stored only as this browser last saw them.

use super::LiveEffect;
use super::messages::{CredentialsFor, Purpose};
use super::requests::Outcome;
use crate::app::preview::Progress;
use crate::app::storage::DocumentId;
use crate::app::{Dialog, Effect, Facts, GamePage, Model};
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
    /// Someone asks this browser's player for a take-back.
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

impl<P: GamePage> Model<P> {
    /// Asks once each time that the list opens.
    pub(super) fn refresh_listed_tables(&mut self) {
        let listing = self.library.listing.as_ref();
        let Some(listing) = listing.filter(|_| self.dialog == Some(Dialog::Library)) else {
            self.page.live_mut().listed = None;
            return;
        };
        if self.page.live().listed.is_some() {
            return;
        }
        let mut finished = 0;
        let mut tables = Vec::new();
        for table in listing.iter().filter_map(|listed| listed.id.table()) {
            let is_finished = self.is_listed_as_finished(table) == Some(true);
            finished += usize::from(is_finished);
            if !is_finished || finished <= FINISHED_ASKED_ABOUT {
                tables.push(table.to_owned());
            }
        }
        self.page.live_mut().listed = Some(Vec::new());
        for table in tables {
            self.emit(Effect::Live(LiveEffect::LoadCredentials(
                table,
                CredentialsFor::List,
            )));
        }
    }

    /// `None` if it is not listed.
    pub(super) fn is_listed_as_finished(&self, table: &str) -> Option<bool> {
        let mut listing = self.library.listing.iter().flatten();
        let listed = listing.find(|listed| listed.id.table() == Some(table))?;
        let progress = &listed.summary.as_ref()?.facts.preview()?.progress;
        Some(matches!(progress, Some(Progress::Won(_) | Progress::Drawn)))
    }

    pub(super) fn ask_for_listed_status(&mut self, table: String, seat: Option<SeatNumber>) {
        self.send(table, Purpose::ListedStatus { seat }, "GET", "", None, None);
    }

    pub(super) fn on_listed_status(
        &mut self,
        table: &str,
        seat: Option<SeatNumber>,
        outcome: &Outcome,
    ) {
        let was_finished = self.is_listed_as_finished(table) == Some(true);
        let status = match outcome {
            Outcome::Done(body) if let Ok(overview) = from_json(body) => {
                self.listed_status_in(&overview, seat)
            }
            Outcome::Refused(404) => ListedStatus::Expired,
            _ => return,
        };
        // The list has a finished game's result already.
        if let Some(statuses) = &mut self.page.live_mut().listed
            && (!was_finished || status == ListedStatus::Rematch)
        {
            statuses.push((DocumentId::of_table(table), status));
        }
    }

    fn listed_status_in(&self, overview: &Overview, seat: Option<SeatNumber>) -> ListedStatus {
        let rematch = overview.rematch.as_ref().filter(|_| seat.is_some());
        let is_asked = seat.is_some_and(|seat| overview.awaited_voters.contains(&seat));
        match overview.phase {
            Phase::Waiting => ListedStatus::NotStarted,
            Phase::Playing if is_asked => ListedStatus::YourAnswer,
            Phase::Playing if overview.turn == seat => ListedStatus::YourTurn,
            Phase::Playing => ListedStatus::OthersTurn,
            Phase::Over if rematch.is_some_and(|id| self.is_listed_as_finished(id).is_none()) => {
                ListedStatus::Rematch
            }
            Phase::Over => ListedStatus::Over,
        }
    }
}
