//! Keeps the browser's storage in step with a model. `docs/reference/formats.md` says what it holds.

mod autosave;
mod conflict;
mod database;
mod details;
mod head;
mod journal;
mod listing;
mod open_document;
mod request;
mod save_state;
mod session;
mod session_requests;
mod stored_document;

pub use autosave::Autosave;
pub use conflict::Resolution;
pub use database::{Database, Key, Store, Transaction, Unavailable};
pub use head::{DocumentId, Head, Listed, RawFacts, Revision, Summary};
pub use listing::{Listing, sort_newest_first};
pub use open_document::OpenDocument;
pub use request::{LibraryReply, StorageReply, StorageRequest, WriteOutcome};
pub use session::{Bookmark, LaterDocument, NamedText, ShownStep, StoredSession, Tab, TabSession};
pub use stored_document::{StoredDocument, StoredLoader};
