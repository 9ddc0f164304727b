//! Listing the newest documents without reading the others.
//!
//! Their ids say nothing of their age, so their *order* is stored too, the newest first. It is made
//! for the first list, and made again if a tab of an earlier version has added or deleted any. One that
//! such a tab only changes keeps its place. Renaming leaves a document's age, and so its place, as it is.

use super::database::Result;
use super::head::TABLE_PREFIX;
use super::{Database, DocumentId, Head, Key, Listed, RawFacts, Store, Transaction, Unavailable};
use crate::sorting;

const ORDER_STORE: Store = Store::Chunks;
const ORDER_NAME: &str = "order";
const PAGE_LENGTH: usize = 15;

/// One page of the list.
#[derive(Clone, Default)]
pub struct Listing {
    pub documents: Vec<Listed<RawFacts>>,
    /// The place in the order at which the next page starts.
    pub next_start: Option<usize>,
    /// For the first page: the open document and the live games, if they are too old for it.
    pub older: Vec<Listed<RawFacts>>,
    /// The ids of all live games.
    pub tables: Vec<DocumentId>,
}

impl<F> Listed<F> {
    /// An untouched board is stored only so that Undo can return to it.
    pub fn is_worth_listing(&self) -> bool {
        let summary = self.summary.as_ref();
        let is_touched = summary.is_none_or(|summary| !summary.blank || !summary.title.is_empty());
        is_touched || self.id.table().is_some()
    }

    /// What cannot be read counts as the newest.
    pub fn saved_at(&self) -> u64 {
        let summary = self.summary.as_ref();
        summary.map_or(u64::MAX, |summary| summary.saved_at as u64)
    }
}

pub(super) async fn list_documents(
    database: &impl Database,
    start: usize,
    open: &DocumentId,
) -> Result<Listing> {
    if let Some(order) = stored_order(database).await?
        && let Some(listing) = read_page(database, &order, start, open).await?
    {
        return Ok(listing);
    }
    let order = make_order(database).await?;
    read_page(database, &order, start, open)
        .await?
        .ok_or(Unavailable)
}

/// `None` unless it has as many ids as there are documents.
async fn stored_order(database: &impl Database) -> Result<Option<String>> {
    let transaction = database.begin().await?;
    let count = transaction.count(Store::Documents).await?;
    let order = transaction.get(ORDER_STORE, ORDER_NAME).await?;
    let line_count = |order: &String| memchr::memchr_iter(b'\n', order.as_bytes()).count();
    Ok(order.filter(|order| line_count(order) == count))
}

async fn make_order(database: &impl Database) -> Result<String> {
    let mut transaction = database.begin().await?;
    let keys = transaction.keys(Store::Documents).await?;
    let heads = transaction.values(Store::Documents).await?;
    let entries = keys.into_iter().zip(heads);
    let mut documents: Vec<_> = entries
        .map(|(key, head)| listed(DocumentId(key.name), &head))
        .collect();
    sort_newest_first(&mut documents);
    let order: String = documents.iter().map(|listed| line_of(&listed.id)).collect();
    // Storage that is full can still be listed.
    if write_order(&mut transaction, &order).await.is_ok() {
        let _ = transaction.commit().await;
    }
    Ok(order)
}

/// `None` if the order names a document that is gone.
async fn read_page(
    database: &impl Database,
    order: &str,
    start: usize,
    open: &DocumentId,
) -> Result<Option<Listing>> {
    let transaction = database.begin().await?;
    let read = async |id: DocumentId| -> Result<_> {
        let head = transaction.get(Store::Documents, &id.0).await?;
        Ok(head.map(|head| listed(id, &head)))
    };
    let mut listing = Listing {
        tables: tables_in(order),
        ..Listing::default()
    };
    for (place, id) in order.lines().enumerate().skip(start) {
        let Some(listed) = read(DocumentId(id.into())).await? else {
            return Ok(None);
        };
        if !listed.is_worth_listing() {
            continue;
        }
        if listing.documents.len() == PAGE_LENGTH {
            listing.next_start = Some(place);
            break;
        }
        listing.documents.push(listed);
    }
    if start == 0 {
        let open = open.table().is_none().then_some(open);
        for id in listing.tables.iter().chain(open) {
            if !listing.documents.iter().any(|listed| listed.id == *id) {
                listing.older.extend(read(id.clone()).await?);
            }
        }
    }
    Ok(Some(listing))
}

/// It searches the text, which is faster than taking thousands of lines apart.
fn tables_in(order: &str) -> Vec<DocumentId> {
    let starts = order.match_indices(TABLE_PREFIX);
    let lines = starts.filter_map(|(start, _)| order[start..].lines().next());
    lines.map(|id| DocumentId(id.into())).collect()
}

pub fn sort_newest_first(documents: &mut [Listed<RawFacts>]) {
    sorting::sort_by_key(documents, |listed| std::cmp::Reverse(listed.saved_at()));
}

fn listed(id: DocumentId, head: &str) -> Listed<RawFacts> {
    Listed {
        id,
        summary: Head::read(head).ok().map(|head| head.summary),
    }
}

pub(super) enum Change {
    Written,
    Deleted,
}

/// Keeps the order right, if there is one.
pub(super) async fn reorder(
    transaction: &mut impl Transaction,
    id: &DocumentId,
    change: Change,
) -> Result<()> {
    let Some(order) = transaction.get(ORDER_STORE, ORDER_NAME).await? else {
        return Ok(());
    };
    let line = line_of(id);
    let mut reordered = match change {
        Change::Written if order.starts_with(&line) => return Ok(()),
        Change::Written => line.clone(),
        Change::Deleted => String::new(),
    };
    reordered.extend(order.split_inclusive('\n').filter(|other| *other != line));
    write_order(transaction, &reordered).await
}

fn line_of(id: &DocumentId) -> String {
    format!("{}\n", id.0)
}

async fn write_order(transaction: &mut impl Transaction, order: &str) -> Result<()> {
    transaction
        .put(ORDER_STORE, Key::whole(ORDER_NAME), order)
        .await
}
