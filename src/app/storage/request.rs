//! What a model asks of storage, and how each request is carried out.

use super::database::Result;
use super::listing::{Change, Listing, list_documents, reorder};
use super::session::{SessionWrite, StoredSession};
use super::session_requests::{read_other_texts, read_session, write_session};
use super::{
    Database, DocumentId, Head, Key, NamedText, Revision, Store, StoredDocument, Tab, Transaction,
};
use crate::play::Chunk;
use crate::play::history::record::{VERSION, to_json};

pub enum StorageRequest {
    ReadSession(Tab),
    WriteSession(SessionWrite),
    /// Reads the short texts of every tab but this one.
    ReadOtherTexts {
        tab: String,
    },
    ReadDocument(DocumentId),
    /// Reads a document unless it still has this revision.
    ReadNewerDocument(DocumentId, Revision),
    /// Reads a document only to download it as it is.
    RescueDocument(DocumentId),
    WriteDocument(DocumentWrite),
    RenameDocument {
        id: DocumentId,
        title: String,
        revision: Revision,
    },
    DeleteDocument(DocumentId),
    /// One page, from a place in their order.
    ListDocuments {
        start: usize,
        open: DocumentId,
    },
}

pub struct DocumentWrite {
    pub id: DocumentId,
    /// The write is made only if the stored document has this revision, or there is none.
    pub expected: Option<Revision>,
    pub head: Head,
    pub chunks: Vec<Chunk>,
    /// How many of the first chunks the expected revision has already.
    pub chunks_unchanged: usize,
}

#[derive(Clone)]
pub enum StorageReply {
    SessionRead(Result<Option<StoredSession>>),
    SessionWritten(Result<()>),
    OtherTextsRead(Result<Vec<NamedText>>),
    Library(LibraryReply),
}

#[derive(Clone)]
pub enum LibraryReply {
    Read(DocumentId, Result<Option<StoredDocument>>),
    /// With the revision that it has replaced.
    NewerRead(Revision, Result<Option<StoredDocument>>),
    Rescued(Result<Option<StoredDocument>>),
    Written(Revision, Result<WriteOutcome>),
    RenamedOrDeleted(Result<()>),
    Listed(Result<Listing>),
}

#[derive(Clone)]
pub enum WriteOutcome {
    Written,
    /// Nothing was written, because another tab has stored this in the meantime.
    Conflict(StoredDocument),
}

impl StorageRequest {
    pub async fn carry_out(self, database: &impl Database) -> StorageReply {
        StorageReply::Library(match self {
            Self::ReadSession(tab) => {
                return StorageReply::SessionRead(read_session(database, &tab).await);
            }
            Self::WriteSession(write) => {
                return StorageReply::SessionWritten(write_session(database, write).await);
            }
            Self::ReadOtherTexts { tab } => {
                return StorageReply::OtherTextsRead(read_other_texts(database, &tab).await);
            }
            Self::ReadDocument(id) => {
                let stored = read_document(database, &id).await;
                LibraryReply::Read(id, stored)
            }
            Self::ReadNewerDocument(id, known) => {
                LibraryReply::NewerRead(known, read_newer_document(database, &id, known).await)
            }
            Self::RescueDocument(id) => LibraryReply::Rescued(read_document(database, &id).await),
            Self::WriteDocument(write) => {
                let revision = write.head.revision;
                LibraryReply::Written(revision, write_document(database, write).await)
            }
            Self::RenameDocument {
                id,
                title,
                revision,
            } => LibraryReply::RenamedOrDeleted(
                rename_document(database, &id, title, revision).await,
            ),
            Self::DeleteDocument(id) => {
                LibraryReply::RenamedOrDeleted(delete_document(database, &id).await)
            }
            Self::ListDocuments { start, open } => {
                LibraryReply::Listed(list_documents(database, start, &open).await)
            }
        })
    }
}

async fn read_document(
    database: &impl Database,
    id: &DocumentId,
) -> Result<Option<StoredDocument>> {
    let transaction = database.begin().await?;
    let Some(head) = transaction.get(Store::Documents, &id.0).await? else {
        return Ok(None);
    };
    let chunks = transaction.get_parts(Store::Chunks, &id.0).await?;
    Ok(Some(StoredDocument { head, chunks }))
}

async fn read_newer_document(
    database: &impl Database,
    id: &DocumentId,
    known: Revision,
) -> Result<Option<StoredDocument>> {
    let head = database.begin().await?.get(Store::Documents, &id.0).await?;
    match head.as_deref().map(Head::read) {
        Some(Ok(head)) if head.revision != known => read_document(database, id).await,
        _ => Ok(None),
    }
}

async fn write_document(database: &impl Database, write: DocumentWrite) -> Result<WriteOutcome> {
    let mut transaction = database.begin().await?;
    let id = &write.id.0;
    let is_expected =
        |head: &str| Head::read(head).is_ok_and(|head| Some(head.revision) == write.expected);
    let chunks_unchanged = match transaction.get(Store::Documents, id).await? {
        Some(head) if is_expected(&head) => write.chunks_unchanged,
        Some(head) => {
            let chunks = transaction.get_parts(Store::Chunks, id).await?;
            return Ok(WriteOutcome::Conflict(StoredDocument { head, chunks }));
        }
        // It is new, or another tab has deleted it.
        None => 0,
    };
    for (index, chunk) in write.chunks.iter().enumerate().skip(chunks_unchanged) {
        let key = Key::part(id, index);
        transaction
            .put(Store::Chunks, key, &chunk.to_string())
            .await?;
    }
    transaction
        .delete_parts(Store::Chunks, id, write.chunks.len())
        .await?;
    transaction
        .put(Store::Documents, Key::whole(id), &to_json(&write.head))
        .await?;
    reorder(&mut transaction, &write.id, Change::Written).await?;
    transaction.commit().await?;
    Ok(WriteOutcome::Written)
}

async fn rename_document(
    database: &impl Database,
    id: &DocumentId,
    title: String,
    revision: Revision,
) -> Result<()> {
    let mut transaction = database.begin().await?;
    let stored = transaction.get(Store::Documents, &id.0).await?;
    if let Some(Ok(mut head)) = stored.as_deref().map(Head::read) {
        head.version = VERSION;
        head.revision = revision;
        head.summary.title = title;
        transaction
            .put(Store::Documents, Key::whole(&id.0), &to_json(&head))
            .await?;
    }
    transaction.commit().await
}

async fn delete_document(database: &impl Database, id: &DocumentId) -> Result<()> {
    let mut transaction = database.begin().await?;
    transaction.delete(Store::Documents, &id.0).await?;
    transaction.delete_parts(Store::Chunks, &id.0, 0).await?;
    reorder(&mut transaction, id, Change::Deleted).await?;
    transaction.commit().await
}
