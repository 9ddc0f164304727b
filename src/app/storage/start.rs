//! Brings back what a tab had open, or else what was played last.

use super::journal::Journal;
use super::request::StoredSession;
use super::session::TabSession;
use super::{Bookmark, StorageRequest};
use crate::app::library::Arrival;
use crate::app::{Model, Page};
use crate::play::history::record::from_json;

/// What a page knows of its tab when it starts.
#[derive(Clone, Debug, Default)]
pub struct Tab {
    pub id: String,
    /// The id of the tab that the browser has copied to make this one.
    pub duplicate_of: Option<String>,
    /// What it had not stored when it was reloaded.
    pub journal: Option<String>,
    /// What other tabs had not stored. They may have been closed, so this one stores their documents.
    pub other_journals: Vec<String>,
}

impl<P: Page> Model<P> {
    pub(in crate::app) fn start(&mut self, tab: Tab) {
        self.autosave.tab = tab.clone();
        self.request(StorageRequest::ReadSession(tab));
    }

    /// It goes on under another id, so that a reload can still find the session that it has stored.
    pub(super) fn start_without_session(&mut self) {
        self.autosave.tab.id += "-unread";
        self.autosave.was_session_unreadable = true;
        self.restore_session(None);
    }

    pub(super) fn restore_session(&mut self, stored: Option<StoredSession>) {
        let mut session = TabSession::default();
        let mut texts = Vec::new();
        if let Some(stored) = stored {
            session = from_json(&stored.session).unwrap_or_default();
            texts = stored.texts;
            // Texts that are taken over from another tab have yet to be stored as this one's.
            if stored.tab == self.autosave.tab.id {
                self.autosave.stored_texts = texts.clone();
            }
        }
        let journal = self.autosave.tab.journal.take();
        if let Some(Ok(journal)) = journal.as_deref().map(from_json::<Journal<P::Settings>>) {
            self.library.parked = journal.documents();
            journal.update_texts(&mut texts);
            session = journal.session.unwrap_or(session);
        }

        for journal in std::mem::take(&mut self.autosave.tab.other_journals) {
            if let Ok(journal) = from_json::<Journal<P::Settings>>(&journal) {
                for mut document in journal.documents() {
                    document.is_taken_over = true;
                    self.library.parked.push(document);
                }
            }
        }

        self.page.restore(session.settings, &texts);
        self.autosave.texts = self.page.texts();
        self.autosave.played_at = session.played_at.unwrap_or(session.saved_at);
        self.autosave.has_read_session = true;

        self.library.earlier = session.earlier;
        self.library.later = session.later;
        if let Some(id) = session.document {
            let bookmark = Bookmark {
                shown: session.shown,
                view: session.view,
            };
            self.open_by_id(id, Arrival::Replacement(bookmark));
        }
    }
}
