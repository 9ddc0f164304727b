//! Listing the newest documents without reading the others.
//!
//! Their ids say nothing of their age, so their *order* is stored too, the newest first. It is made
//! for the first list, and made again whenever it does not fit the documents, since a tab of an
//! earlier version may have written some.

use super::database::Result;
use super::{Database, DocumentId, Head, Key, Listed, RawFacts, Store, Transaction};
use crate::sorting;

const ORDER_STORE: Store = Store::Chunks;
const ORDER_NAME: &str = "order";

#[derive(Clone, Default)]
pub struct Listing {
    /// The newest first.
    pub documents: Vec<Listed<RawFacts>>,
    /// Whether older ones are left out.
    pub has_more: bool,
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

/// The `count` newest that are worth listing.
pub(super) async fn list_documents(database: &impl Database, count: usize) -> Result<Listing> {
    let mut transaction = database.begin().await?;
    if let Some(listing) = list_by_order(&transaction, count).await? {
        return Ok(listing);
    }
    let mut documents = read_all(&transaction).await?;
    let order: String = documents.iter().map(|listed| line_of(&listed.id)).collect();
    // Storage that is full can still be listed.
    if write_order(&mut transaction, &order).await.is_ok() {
        let _ = transaction.commit().await;
    }
    documents.retain(Listed::is_worth_listing);
    let has_more = documents.len() > count;
    documents.truncate(count);
    Ok(Listing {
        documents,
        has_more,
    })
}

/// `None` if there is no order that fits the documents.
async fn list_by_order(transaction: &impl Transaction, count: usize) -> Result<Option<Listing>> {
    let stored_count = transaction.count(Store::Documents).await?;
    // A few are read sooner all at once.
    if stored_count <= count {
        return Ok(None);
    }
    let order = transaction
        .get(ORDER_STORE, ORDER_NAME)
        .await?
        .unwrap_or_default();
    if order.lines().count() != stored_count {
        return Ok(None);
    }
    let mut listing = Listing::default();
    for id in order.lines() {
        let Some(head) = transaction.get(Store::Documents, id).await? else {
            return Ok(None);
        };
        let listed = listed(id.into(), &head);
        if !listed.is_worth_listing() {
            continue;
        }
        if listing.documents.len() == count {
            listing.has_more = true;
            break;
        }
        listing.documents.push(listed);
    }
    Ok(Some(listing))
}

async fn read_all(transaction: &impl Transaction) -> Result<Vec<Listed<RawFacts>>> {
    let keys = transaction.keys(Store::Documents).await?;
    let heads = transaction.values(Store::Documents).await?;
    let entries = keys.into_iter().zip(heads);
    let mut documents: Vec<_> = entries.map(|(key, head)| listed(key.name, &head)).collect();
    sort_newest_first(&mut documents);
    Ok(documents)
}

pub fn sort_newest_first(documents: &mut [Listed<RawFacts>]) {
    sorting::sort_by_key(documents, |listed| std::cmp::Reverse(listed.saved_at()));
}

fn listed(id: String, head: &str) -> Listed<RawFacts> {
    Listed {
        id: DocumentId(id),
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
