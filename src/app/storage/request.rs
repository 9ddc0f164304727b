//! What a model asks of storage, and how each request is carried out.

use std::rc::Rc;

use super::database::Result;
use super::session::{SessionDates, choose_session, session_to_clear};
use super::{
    Database, DocumentId, Head, Key, NamedText, Revision, Store, StoredDocument, Tab, Transaction,
};
use crate::app::{Facts, Listed};
use crate::game::Chunk;
use crate::history::record::{VERSION, from_json, to_json};

/// A long text is stored in parts of this many bytes, so that no task takes long.
const TEXT_PART_BYTES: usize = 1 << 20;

pub enum StorageRequest<F> {
    ReadSession(Tab),
    WriteSession(SessionWrite),
    ReadDocument(DocumentId),
    /// Reads a document only to download it as it is.
    RescueDocument(DocumentId),
    WriteDocument(DocumentWrite<F>),
    RenameDocument {
        id: DocumentId,
        title: String,
        revision: Revision,
    },
    DeleteDocument(DocumentId),
    ListDocuments,
}

pub struct SessionWrite {
    pub tab: String,
    pub session: String,
    pub texts: Vec<NamedText>,
    /// The names of the texts that are new, changed or gone.
    pub changed_texts: Vec<String>,
}

pub struct DocumentWrite<F> {
    pub id: DocumentId,
    /// The write is made only if the stored document has this revision, or there is none.
    pub expected: Option<Revision>,
    pub head: Head<F>,
    pub chunks: Vec<Chunk>,
    /// How many of the first chunks the expected revision has already.
    pub chunks_unchanged: usize,
}

#[derive(Clone)]
pub enum StorageReply<F> {
    SessionRead(Result<Option<StoredSession>>),
    SessionWritten(Result<()>),
    DocumentRead(DocumentId, Result<Option<StoredDocument>>),
    DocumentRescued(Result<Option<StoredDocument>>),
    DocumentWritten(Revision, Result<WriteOutcome>),
    RenamedOrDeleted(Result<()>),
    DocumentsListed(Result<Vec<Listed<F>>>),
}

#[derive(Clone)]
pub struct StoredSession {
    /// The tab that stored it.
    pub tab: String,
    pub session: String,
    pub texts: Vec<NamedText>,
}

#[derive(Clone)]
pub enum WriteOutcome {
    Written,
    /// Nothing was written, because another tab has stored this in the meantime.
    Conflict(StoredDocument),
}

impl<F: Facts> StorageRequest<F> {
    pub async fn carry_out(self, database: &impl Database) -> StorageReply<F> {
        match self {
            Self::ReadSession(tab) => StorageReply::SessionRead(read_session(database, &tab).await),
            Self::WriteSession(write) => {
                StorageReply::SessionWritten(write_session(database, write).await)
            }
            Self::ReadDocument(id) => {
                let stored = read_document(database, &id).await;
                StorageReply::DocumentRead(id, stored)
            }
            Self::RescueDocument(id) => {
                StorageReply::DocumentRescued(read_document(database, &id).await)
            }
            Self::WriteDocument(write) => {
                let revision = write.head.revision;
                StorageReply::DocumentWritten(revision, write_document(database, write).await)
            }
            Self::RenameDocument {
                id,
                title,
                revision,
            } => {
                let renamed = rename_document::<F>(database, &id, title, revision).await;
                StorageReply::RenamedOrDeleted(renamed)
            }
            Self::DeleteDocument(id) => {
                StorageReply::RenamedOrDeleted(delete_document(database, &id).await)
            }
            Self::ListDocuments => StorageReply::DocumentsListed(list_documents(database).await),
        }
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

async fn write_document<F: Facts>(
    database: &impl Database,
    write: DocumentWrite<F>,
) -> Result<WriteOutcome> {
    let mut transaction = database.begin().await?;
    let id = &write.id.0;
    let is_expected =
        |head: &str| Head::<F>::read(head).is_ok_and(|head| Some(head.revision) == write.expected);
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
    transaction.commit().await?;
    Ok(WriteOutcome::Written)
}

async fn rename_document<F: Facts>(
    database: &impl Database,
    id: &DocumentId,
    title: String,
    revision: Revision,
) -> Result<()> {
    let mut transaction = database.begin().await?;
    let stored = transaction.get(Store::Documents, &id.0).await?;
    if let Some(Ok(mut head)) = stored.as_deref().map(Head::<F>::read) {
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
    transaction.commit().await
}

async fn list_documents<F: Facts>(database: &impl Database) -> Result<Vec<Listed<F>>> {
    let transaction = database.begin().await?;
    let mut listing = Vec::new();
    for key in transaction.keys(Store::Documents).await? {
        let head = transaction.get(Store::Documents, &key.name).await?;
        let head = head.and_then(|head| Head::read(&head).ok());
        listing.push(Listed {
            id: DocumentId(key.name),
            summary: head.map(|head| head.summary),
        });
    }
    Ok(listing)
}

/// Reads the session that a tab should start from, and clears the oldest away if there are many.
async fn read_session(database: &impl Database, tab: &Tab) -> Result<Option<StoredSession>> {
    let mut transaction = database.begin().await?;
    let mut sessions: Vec<(String, SessionDates)> = Vec::new();
    for key in transaction.keys(Store::Sessions).await? {
        let json = transaction.get(Store::Sessions, &key.name).await?;
        if let Some(Ok(dates)) = json.as_deref().map(from_json) {
            sessions.push((key.name, dates));
        }
    }
    let Some(chosen) = choose_session(&sessions, tab) else {
        return Ok(None);
    };
    let session = transaction.get(Store::Sessions, chosen).await?;
    let mut texts = Vec::new();
    for name in text_names(&transaction, chosen).await? {
        let parts = transaction
            .get_parts(Store::Texts, &text_key(chosen, &name))
            .await?;
        let text = Rc::new(parts.concat());
        texts.push(NamedText { name, text });
    }

    if let Some(oldest) = session_to_clear(&sessions, chosen) {
        // What was read is of use even if this fails.
        if delete_session(&mut transaction, oldest).await.is_ok() {
            let _ = transaction.commit().await;
        }
    }
    Ok(session.map(|session| StoredSession {
        tab: chosen.into(),
        session,
        texts,
    }))
}

async fn delete_session(transaction: &mut impl Transaction, tab: &str) -> Result<()> {
    for name in text_names(transaction, tab).await? {
        transaction
            .delete_parts(Store::Texts, &text_key(tab, &name), 0)
            .await?;
    }
    transaction.delete(Store::Sessions, tab).await
}

/// The texts have a transaction of their own, so that one too large does not cost the session.
async fn write_session(database: &impl Database, write: SessionWrite) -> Result<()> {
    let mut transaction = database.begin().await?;
    transaction
        .put(Store::Sessions, Key::whole(&write.tab), &write.session)
        .await?;
    transaction.commit().await?;

    let mut transaction = database.begin().await?;
    for name in &write.changed_texts {
        transaction
            .delete_parts(Store::Texts, &text_key(&write.tab, name), 0)
            .await?;
    }
    // A text is also missing if another tab took this one for closed, and cleared it away.
    let stored = text_names(&transaction, &write.tab).await?;
    for missing in write
        .texts
        .iter()
        .filter(|text| !stored.contains(&text.name))
    {
        write_text(
            &mut transaction,
            &text_key(&write.tab, &missing.name),
            &missing.text,
        )
        .await?;
    }
    transaction.commit().await
}

async fn write_text(transaction: &mut impl Transaction, key: &str, mut text: &str) -> Result<()> {
    let mut parts_written = 0;
    while !text.is_empty() {
        let (part, rest) = text.split_at(text.floor_char_boundary(TEXT_PART_BYTES));
        transaction
            .put(Store::Texts, Key::part(key, parts_written), part)
            .await?;
        parts_written += 1;
        text = rest;
    }
    Ok(())
}

fn text_key(tab: &str, name: &str) -> String {
    format!("{tab} {name}")
}

async fn text_names(transaction: &impl Transaction, tab: &str) -> Result<Vec<String>> {
    let prefix = text_key(tab, "");
    let keys = transaction.keys(Store::Texts).await?;
    let first_parts = keys.iter().filter(|key| key.part == Some(0));
    let names = first_parts.filter_map(|key| key.name.strip_prefix(&prefix));
    Ok(names.map(String::from).collect())
}
