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
use crate::app::{Document, Form};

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

impl JournalStamp {
    /// `session_changes` is `None` if the session is stored.
    pub fn new<D: Document>(documents: &[&OpenDocument<D>], session_changes: Option<u64>) -> Self {
        let stamp_of = |open: &&OpenDocument<D>| DocumentStamp {
            id: open.id.clone(),
            revision: open.base.revision,
            changes: open.save_state.changes(),
        };
        Self {
            documents: documents.iter().map(stamp_of).collect(),
            session_changes,
        }
    }
}

pub fn fits_journal(document: &impl Document) -> bool {
    document.record_size() <= MAX_RECORD_SIZE
}

impl<Settings: Default> Journal<Settings> {
    /// `changed` names those of the texts that are not stored. One that is gone gets an empty entry.
    pub fn new<D: Document>(
        documents: &[&OpenDocument<D>],
        session: TabSession<Settings>,
        texts: &[NamedText],
        changed: Vec<String>,
    ) -> Self {
        let document_entry = |open: &&OpenDocument<D>| DocumentEntry {
            id: open.id.clone(),
            revision: open.base.revision,
            record: open.document.to_json(Form::Whole),
            is_taken_over: open.is_taken_over,
        };
        let text_entry = |name: String| {
            let text = NamedText::find(texts, &name);
            (text.len() <= MAX_TEXT_BYTES).then(|| TextEntry {
                name,
                text: text.to_string(),
            })
        };
        Self {
            documents: documents.iter().map(document_entry).collect(),
            session: Some(session),
            texts: changed.into_iter().filter_map(text_entry).collect(),
        }
    }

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
