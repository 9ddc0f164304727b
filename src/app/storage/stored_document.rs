//! A document as it comes out of storage, and reading it.

use super::{Head, Revision};
use crate::app::Document;
use crate::app::document::Loader;
use crate::text;

#[derive(Clone)]
pub struct StoredDocument {
    pub head: String,
    pub chunks: Vec<String>,
}

pub struct StoredLoader<D> {
    pub revision: Revision,
    pub has_guests: bool,
    /// The head's, which outranks the record's.
    title: String,
    record: Box<dyn Loader<D>>,
}

impl StoredDocument {
    /// An error is a reason to show.
    pub fn load<D: Document>(self) -> Result<StoredLoader<D>, String> {
        let head = Head::read(&self.head);
        let head = head.map_err(|error| text::unreadable_record(&error))?;
        Ok(StoredLoader {
            revision: head.revision,
            has_guests: head.has_guests,
            title: head.summary.title,
            record: D::load(&head.record, self.chunks)?,
        })
    }
}

impl<D: Document> Loader<D> for StoredLoader<D> {
    fn advance(&mut self) -> Result<Option<D>, String> {
        let mut loaded = self.record.advance()?;
        if let Some(document) = &mut loaded {
            document.set_title(self.title.clone());
        }
        Ok(loaded)
    }

    fn progress(&self) -> f64 {
        self.record.progress()
    }
}
