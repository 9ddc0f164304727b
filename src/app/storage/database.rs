//! What a model needs of a database: a few stores of strings, and transactions over them.

use std::future::Future;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Store {
    /// Each document's head.
    Documents,
    /// The bulk of large documents, in numbered parts.
    Chunks,
    Sessions,
    /// Tabs' long texts, in numbered parts.
    Texts,
}

impl Store {
    pub const ALL: [Self; 4] = [Self::Documents, Self::Chunks, Self::Sessions, Self::Texts];

    pub fn name(self) -> &'static str {
        match self {
            Self::Documents => "games",
            Self::Chunks => "chunks",
            Self::Sessions => "desks",
            Self::Texts => "texts",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub name: String,
    /// In the stores that have parts.
    pub part: Option<usize>,
}

impl Key {
    pub fn whole(name: &str) -> Self {
        Self {
            name: name.into(),
            part: None,
        }
    }

    pub fn part(name: &str, part: usize) -> Self {
        Self {
            name: name.into(),
            part: Some(part),
        }
    }
}

/// Storage is full, denied or broken. A model does the same in each case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unavailable;

pub type Result<T> = std::result::Result<T, Unavailable>;

#[allow(async_fn_in_trait, reason = "a page has one thread")]
pub trait Database {
    fn begin(&self) -> impl Future<Output = Result<impl Transaction>>;
}

/// All of its writes happen, or none: unless it is committed, dropping it takes them back.
/// Nothing but its own methods may be awaited while it lives, or the browser commits it early.
#[allow(async_fn_in_trait, reason = "a page has one thread")]
pub trait Transaction {
    async fn count(&self, store: Store) -> Result<usize>;
    async fn keys(&self, store: Store) -> Result<Vec<Key>>;
    /// In the order of their keys.
    async fn values(&self, store: Store) -> Result<Vec<String>>;
    async fn get(&self, store: Store, name: &str) -> Result<Option<String>>;
    /// The parts under a name, in order.
    async fn get_parts(&self, store: Store, name: &str) -> Result<Vec<String>>;
    async fn put(&mut self, store: Store, key: Key, value: &str) -> Result<()>;
    async fn delete(&mut self, store: Store, name: &str) -> Result<()>;
    /// Deletes the parts under a name, from `first` on.
    async fn delete_parts(&mut self, store: Store, name: &str, first: usize) -> Result<()>;
    async fn commit(self) -> Result<()>;
}
