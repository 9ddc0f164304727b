//! Keeps the browser's storage in step with a model. `docs/formats.md` says what it holds.

mod autosave;
mod conflict;
mod database;
mod head;
mod journal;
mod open_document;
mod request;
mod save_state;
mod session;
mod session_requests;
mod start;
mod stored_document;

pub use autosave::Autosave;
pub use database::{Database, Key, Store, Transaction, Unavailable};
pub use head::{DocumentId, Head, Revision, Summary};
pub use open_document::OpenDocument;
pub use request::{StorageReply, StorageRequest};
pub use session::{Bookmark, NamedText};
pub use start::Tab;
pub use stored_document::{StoredDocument, StoredLoader};
