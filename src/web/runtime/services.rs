//! What a page holds of the browser between one effect and the next.

use super::sound::Speaker;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use web_sys::File;

use super::database::IndexedDb;
use super::network::Network;
use super::other_tabs::OtherTabs;
use super::tab::JournalFile;
use super::worker::SearchWorker;
use crate::app::FocusTarget;
use crate::app::storage::StorageRequest;

pub struct Services {
    pub database: IndexedDb,
    pub journal: JournalFile,
    /// The requests that wait for the one which is being carried out.
    pub storage_queue: RefCell<VecDeque<StorageRequest>>,
    pub is_storage_busy: Cell<bool>,
    pub worker: RefCell<Option<SearchWorker>>,
    pub network: Network,
    pub speaker: Speaker,
    pub other_tabs: Rc<OtherTabs>,
    /// It may have to be read again, in another encoding.
    pub last_file: RefCell<Option<File>>,
    /// Its element may be hidden, or behind a dialog, until the page has been rendered.
    pub pending_focus: Cell<Option<FocusTarget>>,
}

impl Services {
    pub fn new(format: &'static str, journal: JournalFile) -> Self {
        Self {
            journal,
            database: IndexedDb::named(format),
            storage_queue: RefCell::default(),
            is_storage_busy: Cell::new(false),
            worker: RefCell::default(),
            network: Network::default(),
            speaker: Speaker::default(),
            other_tabs: OtherTabs::named(format),
            last_file: RefCell::default(),
            pending_focus: Cell::default(),
        }
    }

    pub fn next_storage_request(&self) -> Option<StorageRequest> {
        self.storage_queue.borrow_mut().pop_front()
    }
}
