//! What is not stored yet, as one text that outlasts its tab.
//!
//! A write to the database takes some milliseconds, and a reload or a closing tab aborts it. The
//! journal is written before the page shows a change, so neither comes in between. Large things are
//! left out of it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::open_document::Base;
use super::session::TabSession;
use super::{DocumentId, NamedText, OpenDocument, Revision};
use crate::app::document::load_at_once;
use crate::app::{Document, Effect, Model, Page};
use crate::play::history::record::to_json;

/// Writing more than these at every change would be felt.
const MAX_RECORD_SIZE: usize = 2000;
const MAX_TEXT_BYTES: usize = 100_000;

#[derive(Serialize, Deserialize)]
pub struct Journal<Settings: Default> {
    documents: Vec<DocumentEntry>,
    pub session: Option<TabSession<Settings>>,
    texts: Vec<TextEntry>,
}

#[derive(Serialize, Deserialize)]
struct DocumentEntry {
    id: DocumentId,
    /// The stored revision that it was changed from.
    revision: Option<Revision>,
    record: String,
    #[serde(default)]
    is_taken_over: bool,
}

#[derive(Serialize, Deserialize)]
struct TextEntry {
    name: String,
    text: String,
}

/// Differs whenever the journal would, and is quicker to make.
#[derive(Default, PartialEq)]
pub struct JournalStamp {
    documents: Vec<DocumentStamp>,
    session_changes: Option<u64>,
}

#[derive(PartialEq)]
struct DocumentStamp {
    id: DocumentId,
    revision: Option<Revision>,
    changes: u64,
}

impl<Settings: Default> Journal<Settings> {
    /// Its documents, each of which has yet to be stored.
    pub fn documents<D: Document>(&self) -> Vec<OpenDocument<D>> {
        let recover = |entry: &DocumentEntry| {
            let mut loader = D::load(&entry.record, Vec::new()).ok()?;
            let mut open = OpenDocument::new(entry.id.clone(), load_at_once(&mut *loader).ok()?);
            open.base = Base::unknown(entry.revision);
            open.is_taken_over = entry.is_taken_over;
            open.mark_unsaved();
            Some(open)
        };
        self.documents.iter().filter_map(recover).collect()
    }

    /// Puts its texts in place of the stored ones.
    pub fn update_texts(&self, texts: &mut Vec<NamedText>) {
        for entry in &self.texts {
            texts.retain(|stored| stored.name != entry.name);
            texts.extend(NamedText::unless_empty(
                &entry.name,
                &Rc::new(entry.text.clone()),
            ));
        }
    }
}

impl<P: Page> Model<P> {
    pub(super) fn write_journal(&mut self) {
        if self.page.is_changing_document() {
            return;
        }
        let session_state = &self.autosave.session_state;
        let stamp_of = |open: &OpenDocument<_>| DocumentStamp {
            id: open.id.clone(),
            revision: open.base.revision,
            changes: open.save_state.changes(),
        };
        let stamp = JournalStamp {
            documents: self.documents_for_journal().map(stamp_of).collect(),
            session_changes: (!session_state.is_saved()).then(|| session_state.changes()),
        };
        if stamp == self.autosave.journal {
            return;
        }
        let is_all_saved = stamp == JournalStamp::default();
        self.autosave.journal = stamp;
        let journal = (!is_all_saved).then(|| to_json(&self.journal()));
        self.emit(Effect::Journal(journal));
    }

    fn documents_for_journal(&self) -> impl Iterator<Item = &OpenDocument<P::Document>> {
        let unsaved = self.documents_in_memory().filter(|open| !open.is_saved());
        unsaved.filter(|open| open.document.record_size() <= MAX_RECORD_SIZE)
    }

    fn journal(&self) -> Journal<P::Settings> {
        let document_entry = |open: &OpenDocument<P::Document>| DocumentEntry {
            id: open.id.clone(),
            revision: open.base.revision,
            record: open.document.to_json(),
            is_taken_over: open.is_taken_over,
        };
        Journal {
            documents: self.documents_for_journal().map(document_entry).collect(),
            session: Some(self.autosave.session.clone()),
            texts: self.unsaved_texts(),
        }
    }

    /// A text that is gone has an empty entry.
    fn unsaved_texts(&self) -> Vec<TextEntry> {
        let entry = |name: String| {
            let text = NamedText::find(&self.autosave.texts, &name);
            let is_small = text.len() <= MAX_TEXT_BYTES;
            is_small.then(|| TextEntry {
                name,
                text: text.to_string(),
            })
        };
        self.autosave
            .changed_texts()
            .into_iter()
            .filter_map(entry)
            .collect()
    }
}
