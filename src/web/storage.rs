//! The browser's IndexedDB, as a few shelves of strings. `docs/formats.md` says what each holds.

use idb::{
    Database, DatabaseEvent, Factory, KeyRange, ObjectStore, ObjectStoreParams, Query,
    TransactionMode,
};
use js_sys::{Array, JsString};
use wasm_bindgen::{JsCast, JsValue};

#[derive(Clone, Copy)]
pub enum Shelf {
    Games,
    Chunks,
    Desks,
    Texts,
}

const SHELF_NAMES: [&str; 4] = ["games", "chunks", "desks", "texts"];

/// Storage is full, denied or broken. The page does the same in each case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unavailable;

impl From<idb::Error> for Unavailable {
    fn from(_: idb::Error) -> Self {
        Self
    }
}

pub type Result<T> = std::result::Result<T, Unavailable>;

pub struct Storage(Database);

impl Storage {
    pub async fn open(name: &str) -> Result<Self> {
        let mut request = Factory::new()?.open(name, Some(1))?;
        request.on_upgrade_needed(|event| {
            for name in SHELF_NAMES {
                let _ = event
                    .database()
                    .map(|database| database.create_object_store(name, ObjectStoreParams::new()));
            }
        });
        Ok(Self(request.await?))
    }

    pub fn begin(&self) -> Result<Transaction> {
        Ok(Transaction(Some(
            self.0
                .transaction(&SHELF_NAMES, TransactionMode::ReadWrite)?,
        )))
    }
}

/// All of its writes happen, or none: unless it is committed, dropping it takes them back.
/// It must await nothing but its own methods, or the browser commits it early.
pub struct Transaction(Option<idb::Transaction>);

/// The key of one numbered part of the thing called `id`.
pub fn part_key(id: &str, part: usize) -> JsValue {
    Array::of2(&id.into(), &(part as f64).into()).into()
}

/// The keys of its parts from `first` on.
fn parts_from(id: &str, first: usize) -> Result<Query> {
    Ok(KeyRange::bound(&part_key(id, first), &part_key(id, usize::MAX), None, None)?.into())
}

impl Transaction {
    fn shelf(&self, shelf: Shelf) -> Result<ObjectStore> {
        Ok(self
            .0
            .as_ref()
            .ok_or(Unavailable)?
            .object_store(SHELF_NAMES[shelf as usize])?)
    }

    /// What is not a string reads as an empty one, which no format accepts.
    pub async fn get(&self, shelf: Shelf, key: JsValue) -> Result<Option<JsString>> {
        Ok(self
            .shelf(shelf)?
            .get(key)?
            .await?
            .map(|value| value.dyn_into().unwrap_or_else(|_| "".into())))
    }

    /// Every key and value of a shelf.
    pub async fn all(&self, shelf: Shelf) -> Result<Vec<(String, String)>> {
        let keys = self.shelf(shelf)?.get_all_keys(None, None)?.await?;
        let values = self.shelf(shelf)?.get_all(None, None)?.await?;
        let text = |value: &JsValue| value.as_string().unwrap_or_default();
        Ok(keys.iter().map(text).zip(values.iter().map(text)).collect())
    }

    pub async fn parts(&self, shelf: Shelf, id: &str) -> Result<Vec<JsString>> {
        let mut parts = Vec::new();
        while let Some(part) = self.get(shelf, part_key(id, parts.len())).await? {
            parts.push(part);
        }
        Ok(parts)
    }

    pub async fn put(&self, shelf: Shelf, key: JsValue, value: JsString) -> Result<()> {
        self.shelf(shelf)?.put(&value, Some(&key))?.await?;
        Ok(())
    }

    pub async fn delete(&self, shelf: Shelf, id: &str) -> Result<()> {
        Ok(self.shelf(shelf)?.delete(JsValue::from(id))?.await?)
    }

    pub async fn delete_parts(&self, shelf: Shelf, id: &str, first: usize) -> Result<()> {
        Ok(self.shelf(shelf)?.delete(parts_from(id, first)?)?.await?)
    }

    pub async fn commit(mut self) -> Result<()> {
        let result = self.0.take().ok_or(Unavailable)?.await?;
        if result.is_committed() {
            Ok(())
        } else {
            Err(Unavailable)
        }
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        self.0.take().map(idb::Transaction::abort);
    }
}
