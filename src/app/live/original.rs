//! A finished live game is reviewed or studied in a copy. The copy keeps a way back to the original's
//! table, and asks the server now and then whether a rematch has begun there.

use super::calls::Answer;
use super::messages::Purpose;
use super::{ApiRequest, Credentials, LiveAction, Offer};
use crate::app::Outbox;
use crate::app::storage::DocumentId;
use crate::live::request::Overview;
use crate::play::history::record::from_json;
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

impl Original {
    pub fn new(copy: DocumentId, table: &str, credentials: &Credentials) -> Self {
        Self {
            copy,
            table: table.into(),
            credentials: credentials.carried_over(),
            rematch: None,
            polls_left: POLLS,
        }
    }

    pub fn is_of(&self, copy: &DocumentId) -> bool {
        self.copy == *copy
    }

    pub fn has_rematch(&self) -> bool {
        self.rematch.is_some()
    }

    pub fn is_awaiting_rematch(&self) -> bool {
        self.rematch.is_none() && self.polls_left > 0
    }

    pub fn poll(&mut self, out: &mut Outbox) {
        if self.is_awaiting_rematch() {
            self.polls_left -= 1;
            ApiRequest::new("GET", &self.table, "", Purpose::PollForRematch).send(out);
        }
    }

    pub fn on_polled(&mut self, table: &str, answer: &Answer, out: &mut Outbox) {
        if table == self.table
            && self.rematch.is_none()
            && let Answer::Done(body) = answer
            && let Ok(Overview {
                rematch: Some(id), ..
            }) = from_json(body)
        {
            self.rematch = Some(id);
            out.remark(text::rematch_has_begun());
        }
    }

    pub fn offer(&self) -> Offer {
        let (label, table) = match &self.rematch {
            Some(rematch) => (text::next_game(), rematch),
            None => (text::back_to_table(), &self.table),
        };
        Offer {
            label,
            action: LiveAction::Open {
                table: table.clone(),
                offered: self.credentials.clone(),
            },
            is_primary: self.rematch.is_some(),
        }
    }
}
