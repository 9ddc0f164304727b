//! A database in memory, which can be made to fail.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use crate::app::storage::{Database, Key, Store, Transaction, Unavailable};

pub type Entries = BTreeMap<(Store, Key), String>;

#[derive(Default)]
pub struct FakeDatabase {
    pub entries: RefCell<Entries>,
    pub is_down: Cell<bool>,
    /// How many more values can be put before one fails, if that is limited.
    pub puts_left: Cell<Option<usize>>,
    pub chunks_put: Cell<usize>,
    pub values_read: Cell<usize>,
}

impl FakeDatabase {
    pub fn values(&self, store: Store) -> Vec<String> {
        let entries = self.entries.borrow();
        let in_store = entries.iter().filter(|((own, _), _)| *own == store);
        in_store.map(|(_, value)| value.clone()).collect()
    }

    pub fn set(&self, store: Store, key: Key, value: &str) {
        self.entries.borrow_mut().insert((store, key), value.into());
    }
}

impl Database for FakeDatabase {
    async fn begin(&self) -> Result<impl Transaction, Unavailable> {
        if self.is_down.get() {
            return Err(Unavailable);
        }
        Ok(FakeTransaction {
            database: self,
            entries: self.entries.borrow().clone(),
        })
    }
}

/// It works on a copy, which a commit puts in place.
struct FakeTransaction<'a> {
    database: &'a FakeDatabase,
    entries: Entries,
}

impl Transaction for FakeTransaction<'_> {
    async fn keys(&self, store: Store) -> Result<Vec<Key>, Unavailable> {
        let in_store = self.entries.keys().filter(|(own, _)| *own == store);
        Ok(in_store.map(|(_, key)| key.clone()).collect())
    }

    async fn count(&self, store: Store) -> Result<usize, Unavailable> {
        Ok(self.keys(store).await?.len())
    }

    async fn values(&self, store: Store) -> Result<Vec<String>, Unavailable> {
        let in_store = self.entries.iter().filter(|((own, _), _)| *own == store);
        let values: Vec<String> = in_store.map(|(_, value)| value.clone()).collect();
        self.database
            .values_read
            .update(|count| count + values.len());
        Ok(values)
    }

    async fn get(&self, store: Store, name: &str) -> Result<Option<String>, Unavailable> {
        self.database.values_read.update(|count| count + 1);
        Ok(self.entries.get(&(store, Key::whole(name))).cloned())
    }

    async fn get_parts(&self, store: Store, name: &str) -> Result<Vec<String>, Unavailable> {
        let part = |index| self.entries.get(&(store, Key::part(name, index))).cloned();
        Ok((0..).map_while(part).collect())
    }

    async fn put(&mut self, store: Store, key: Key, value: &str) -> Result<(), Unavailable> {
        let database = self.database;
        if let Some(left) = database.puts_left.get() {
            database
                .puts_left
                .set(Some(left.checked_sub(1).ok_or(Unavailable)?));
        }
        if store == Store::Chunks && key.part.is_some() {
            database.chunks_put.update(|count| count + 1);
        }
        self.entries.insert((store, key), value.into());
        Ok(())
    }

    async fn delete(&mut self, store: Store, name: &str) -> Result<(), Unavailable> {
        self.entries.remove(&(store, Key::whole(name)));
        Ok(())
    }

    async fn delete_parts(
        &mut self,
        store: Store,
        name: &str,
        first: usize,
    ) -> Result<(), Unavailable> {
        self.entries
            .retain(|(own, key), _| *own != store || key.name != name || key.part < Some(first));
        Ok(())
    }

    async fn commit(self) -> Result<(), Unavailable> {
        self.database.entries.replace(self.entries);
        Ok(())
    }
}
