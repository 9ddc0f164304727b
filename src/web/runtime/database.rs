//! The browser's IndexedDB, as the database that the models' storage needs.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use idb::{DatabaseEvent, Factory, KeyRange, ObjectStore, ObjectStoreParams, TransactionMode};
use js_sys::{Array, JsString};
use wasm_bindgen::{JsCast, JsValue};

use super::back_cache::TransactionSlot;
use crate::app::storage::{Database, Key, Store, Transaction, Unavailable};
use crate::web::browser;

type Result<T> = std::result::Result<T, Unavailable>;

impl From<idb::Error> for Unavailable {
    fn from(_: idb::Error) -> Self {
        Self
    }
}

pub struct IndexedDb {
    name: &'static str,
    connection: RefCell<Option<idb::Database>>,
    slot: Rc<TransactionSlot>,
    has_asked_to_persist: Cell<bool>,
}

impl IndexedDb {
    pub fn named(name: &'static str) -> Self {
        Self {
            name,
            connection: RefCell::default(),
            slot: TransactionSlot::new(),
            has_asked_to_persist: Cell::new(false),
        }
    }

    /// Asks the browser, once, not to clear the site's data away when it is short of room.
    pub fn ask_to_persist(&self) {
        // A page that is not a secure context has no storage manager.
        let manager = browser::window().navigator().storage();
        if !self.has_asked_to_persist.replace(true) && !manager.is_undefined() {
            let _ = manager.persist();
        }
    }

    /// IndexedDB's own version is never raised: that would wait for ever behind a tab of version 1,
    /// which does not close its connection.
    async fn connect(&self) -> Result<idb::Database> {
        let mut request = Factory::new()?.open(self.name, None)?;
        request.on_upgrade_needed(|event| {
            if let Ok(database) = event.database() {
                for store in Store::ALL {
                    let _ = database.create_object_store(store.name(), ObjectStoreParams::new());
                }
            }
        });
        let mut connection = request.await?;
        connection.on_version_change(|event| {
            if let Ok(connection) = event.database() {
                connection.close();
            }
        });
        Ok(connection)
    }

    fn begin_if_connected(&self) -> Result<IdbTransaction> {
        let connection = self.connection.borrow();
        let connection = connection.as_ref().ok_or(Unavailable)?;
        let stores = Store::ALL.map(Store::name);
        let transaction = connection.transaction(&stores, TransactionMode::ReadWrite)?;
        self.slot.open.replace(Some(transaction));
        Ok(IdbTransaction(self.slot.clone()))
    }
}

impl Database for IndexedDb {
    /// A browser may close the connection at any time, as iOS does in the background.
    async fn begin(&self) -> Result<impl Transaction> {
        self.slot.wait_until_shown().await;
        if let Ok(transaction) = self.begin_if_connected() {
            return Ok(transaction);
        }
        let connection = self.connect().await?;
        self.connection.replace(Some(connection));
        self.slot.wait_until_shown().await;
        self.begin_if_connected()
    }
}

/// Its slot is empty once it has been committed or aborted.
struct IdbTransaction(Rc<TransactionSlot>);

impl IdbTransaction {
    fn store(&self, store: Store) -> Result<ObjectStore> {
        let open = self.0.open.borrow();
        Ok(open
            .as_ref()
            .ok_or(Unavailable)?
            .object_store(store.name())?)
    }

    /// What is not a string reads as an empty one, which no format accepts.
    async fn get_string(&self, store: Store, key: &Key) -> Result<Option<JsString>> {
        let value = self.store(store)?.get(key_to_js(key))?.await?;
        Ok(value.map(|value| value.dyn_into().unwrap_or_else(|_| "".into())))
    }
}

impl Transaction for IdbTransaction {
    async fn keys(&self, store: Store) -> Result<Vec<Key>> {
        let keys = self.store(store)?.get_all_keys(None, None)?.await?;
        Ok(keys.iter().filter_map(key_from_js).collect())
    }

    async fn count(&self, store: Store) -> Result<usize> {
        Ok(self.store(store)?.count(None)?.await? as usize)
    }

    async fn values(&self, store: Store) -> Result<Vec<String>> {
        let values = self.store(store)?.get_all(None, None)?.await?;
        let text_of = |value: &JsValue| value.dyn_ref().map(browser::copy_text).unwrap_or_default();
        Ok(values.iter().map(text_of).collect())
    }

    async fn get(&self, store: Store, name: &str) -> Result<Option<String>> {
        let value = self.get_string(store, &Key::whole(name)).await?;
        Ok(value.as_ref().map(browser::copy_text))
    }

    /// One part a task, so that a large document does not freeze the page.
    async fn get_parts(&self, store: Store, name: &str) -> Result<Vec<String>> {
        let mut parts = Vec::new();
        // Version 1 could end a part in the middle of a character.
        let mut left_over = JsString::from("");
        while let Some(part) = self
            .get_string(store, &Key::part(name, parts.len()))
            .await?
        {
            let part = left_over.concat(&part);
            let end = browser::end_of_whole_characters(&part, part.length());
            parts.push(browser::copy_text(&part.slice(0, end)));
            left_over = part.slice(end, part.length());
        }
        Ok(parts)
    }

    async fn put(&mut self, store: Store, key: Key, value: &str) -> Result<()> {
        self.store(store)?
            .put(&value.into(), Some(&key_to_js(&key)))?
            .await?;
        Ok(())
    }

    async fn delete(&mut self, store: Store, name: &str) -> Result<()> {
        Ok(self.store(store)?.delete(JsValue::from(name))?.await?)
    }

    async fn delete_parts(&mut self, store: Store, name: &str, first: usize) -> Result<()> {
        let lowest = key_to_js(&Key::part(name, first));
        let highest = key_to_js(&Key::part(name, usize::MAX));
        let range = KeyRange::bound(&lowest, &highest, None, None)?;
        Ok(self.store(store)?.delete(range)?.await?)
    }

    async fn commit(self) -> Result<()> {
        let result = self.0.open.take().ok_or(Unavailable)?.await?;
        result.is_committed().then_some(()).ok_or(Unavailable)
    }
}

impl Drop for IdbTransaction {
    fn drop(&mut self) {
        self.0.abort();
    }
}

fn key_to_js(key: &Key) -> JsValue {
    let name = JsValue::from(&key.name);
    match key.part {
        Some(part) => Array::of2(&name, &(part as f64).into()).into(),
        None => name,
    }
}

fn key_from_js(key: &JsValue) -> Option<Key> {
    match key.dyn_ref::<Array>() {
        Some(pair) => Some(Key::part(
            &pair.get(0).as_string()?,
            pair.get(1).as_f64()? as usize,
        )),
        None => Some(Key::whole(&key.as_string()?)),
    }
}
