//! A finished live game is reviewed or studied in a copy. The copy keeps a way back to the original's
//! table, and asks the server now and then whether a rematch has begun there.

use super::messages::Purpose;
use super::requests::Outcome;
use super::status::Offer;
use super::{Credentials, LiveAction};
use crate::app::storage::DocumentId;
use crate::app::{Document, GamePage, Model};
use crate::live::request::Overview;
use crate::play::history::record::{MAX_NAME_LENGTH, from_json};
use crate::text;

pub(super) const POLL_MS: u32 = 3000;
/// After half an hour, the others are taken to have gone.
const POLLS: u32 = 600;

pub(super) struct Original {
    copy: DocumentId,
    table: String,
    credentials: Credentials,
    /// The table of its rematch, once there is one.
    rematch: Option<String>,
    polls_left: u32,
}

impl<P: GamePage> Model<P> {
    pub(super) fn open_copy_of_live_game(&mut self) {
        let session = self.session();
        let seat = session.map(|session| (session.id.clone(), session.credentials.clone()));
        // The step that is shown is a part of the content, and must not make another copy.
        let shown = self.document().history().shown_position();
        let mut copy = self.document().clone();
        copy.show(copy.history().tip());
        copy.set_title(
            text::copy_of(copy.name())
                .chars()
                .take(MAX_NAME_LENGTH)
                .collect(),
        );
        self.open_by_content(copy);
        if let Some(step) = self.document().history().find(shown) {
            self.show_step(step);
        }
        self.remark(text::studying_a_copy());
        let copy = self.open.id.clone();
        self.page.live_mut().original = seat.map(|(table, credentials)| Original {
            copy,
            table,
            credentials,
            rematch: None,
            polls_left: POLLS,
        });
    }

    fn original(&self) -> Option<&Original> {
        let original = self.page.live().original.as_ref();
        original.filter(|original| original.copy == self.open.id)
    }

    pub(super) fn is_awaiting_rematch(&self) -> bool {
        self.original()
            .is_some_and(|original| original.polls_left > 0)
    }

    pub(super) fn poll_for_rematch(&mut self) {
        if self.is_awaiting_rematch()
            && let Some(original) = &mut self.page.live_mut().original
        {
            original.polls_left -= 1;
            let table = original.table.clone();
            self.send(table, Purpose::PollForRematch, "GET", "", None, None);
        }
    }

    pub(super) fn on_rematch_polled(&mut self, table: &str, outcome: &Outcome) {
        let is_wanted = self
            .original()
            .is_some_and(|original| original.table == table && original.rematch.is_none());
        if is_wanted
            && let Outcome::Done(body) = outcome
            && let Ok(Overview {
                rematch: Some(id), ..
            }) = from_json(body)
            && let Some(original) = &mut self.page.live_mut().original
        {
            original.rematch = Some(id);
            original.polls_left = 0;
            self.remark(text::rematch_has_begun());
        }
    }

    /// The way back to the other players. `None` unless the open game is a copy of a live one.
    pub fn offer_to_return(&self) -> Option<Offer> {
        let original = self.original()?;
        let (label, table) = match &original.rematch {
            Some(rematch) => (text::next_game(), rematch),
            None => (text::back_to_table(), &original.table),
        };
        Some(Offer {
            label,
            action: LiveAction::Open {
                table: table.clone(),
                offered: original.credentials.for_rematch(),
            },
            is_primary: original.rematch.is_some(),
        })
    }
}
